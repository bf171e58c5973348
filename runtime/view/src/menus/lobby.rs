//! The pause menu's page for co-op: the code to read out and who has come, or the code to type.

use crate::hud::Words;
use bevy::input_focus::{AutoFocus, FocusCause, InputFocus};
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, observe};
use browser::{Action, Job, Tab};
use content::{Problems, message, plural, text};
use net::{DownloadState, LinkState, Presence};
use sim::{Face, TextStyle};

use super::pause;
use super::pause::VALUE;
use super::screens;
use super::widgets::{LABEL, sized_row};
use crate::game::Game;
use crate::hud::fonts::{Fonts, style};
use crate::input::typing::{Keystroke, append};
use crate::showing::Step;
use crate::window_state::WindowState;
use session::{NetSession, Role};

const CODE: TextStyle = style(Face::Sans, 64.0, 16.0, 0xff7aa8);
const TYPED: TextStyle = style(Face::Sans, 19.0, 2.0, 0xe6dfe8);
const TEXT: TextStyle = style(Face::Sans, 16.0, 0.3, 0xbdb9c2);
const BAD: TextStyle = style(Face::Sans, 16.0, 0.3, 0xffb4a0);
const MOD: TextStyle = style(Face::Sans, 17.0, 0.5, 0xbba4f2);
const WIDTH: f32 = 560.0;
/// Bytes of each field.
const MOST_TYPED: [usize; 2] = [12, 120];

pub fn plugin(app: &mut App) {
    let work = (type_in, draw, show_typed).chain().in_set(Step::Decorate);
    app.init_resource::<Typed>()
        .add_systems(Update, work.run_if(in_state(WindowState::Lobby)));
}

/// The code and the relay's address.
#[derive(Resource, Default)]
struct Typed([String; 2]);

/// On one of those fields' rows, and on its text.
#[derive(Component, Clone, Copy)]
struct Field(usize);

#[derive(Component, Clone, PartialEq)]
pub enum LobbyAction {
    /// Just this page.
    Look,
    Host,
    ToggleLanAccess,
    Remove(usize),
    /// The host's word on a newcomer.
    LetIn(usize, bool),
    Join,
    /// A guest's word on the host's mods.
    TakeMods(bool),
    Install(Vec<String>),
    Part,
    Back,
}

/// All that the page shows, so that it is drawn again only when that changes.
#[derive(Default, PartialEq)]
struct Page {
    title: &'static str,
    code: Option<String>,
    lines: Vec<(String, TextStyle)>,
    has_fields: bool,
    /// Each with its label and its value.
    buttons: Vec<(String, String, LobbyAction)>,
}

impl Page {
    fn of(net: &NetSession) -> Self {
        let mut page = Self::default();
        match net.role() {
            Role::Alone => page.alone(net),
            Role::Host(hosting) => page.hosting(hosting),
            Role::Guest(joining) => page.visiting(&joining.guest, net),
        }
        if !net.is_unseated() {
            page.button(text!("BACK"), "", LobbyAction::Back);
        }
        page
    }

    fn button(&mut self, label: &str, value: &str, action: LobbyAction) {
        self.buttons.push((label.into(), value.into(), action));
    }

    fn visiting(&mut self, guest: &net::Guest, net: &NetSession) {
        const MOST_NAMED: usize = 8;
        self.title = if net.is_unseated() {
            text!("JOINING")
        } else {
            text!("CO-OP")
        };
        let line = match (guest.download(), guest.held_as()) {
            _ if !net.is_unseated() => {
                text!("You are a guest, and the game goes on. Your own waits for you.").into()
            }
            (Some(DownloadState::Offered(mut mods)), _) => {
                if mods.len() > MOST_NAMED {
                    let more = mods.drain(MOST_NAMED..).len();
                    mods.push(plural!(
                        "and $count more line",
                        "and $count more lines",
                        more
                    ));
                }
                self.lines.push((text!("The host plays with mods that you lack, and can send them. They are for this game only, and their code never runs on your computer.").into(), TEXT));
                self.lines.extend(mods.into_iter().map(|line| (line, MOD)));
                self.button(text!("GET THEM AND JOIN"), "", LobbyAction::TakeMods(true));
                return self.button(text!("NO, THANKS"), "", LobbyAction::TakeMods(false));
            }
            // In steps, since the page is drawn anew each time.
            (Some(DownloadState::Fetching { percent }), _) => {
                text!("Getting the host's mods: $share%", share = percent / 5 * 5)
            }
            (_, Some(number)) => text!(
                "You are newcomer $number. Waiting for the host to let you in…",
                number
            ),
            _ if guest.is_welcomed() => {
                text!("Loading the host's room, and waiting for a seat…").into()
            }
            _ => text!("Looking for the host…").into(),
        };
        self.lines.push((line, TEXT));
        self.button(
            if net.is_visiting() {
                text!("LEAVE")
            } else {
                text!("CANCEL")
            },
            "",
            LobbyAction::Part,
        );
    }

    fn alone(&mut self, net: &NetSession) {
        (self.title, self.has_fields) = (text!("CO-OP"), true);
        self.button(text!("JOIN"), "", LobbyAction::Join);
        let Some((problem, installs)) = &net.failure else {
            return self.lines.push((
                text!("Type or paste the code and the relay's address that the host gives you.")
                    .into(),
                TEXT,
            ));
        };
        let mut sentence = content::brief(&problem.sentence(), 600);
        if let Some(initial) = sentence.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        self.lines.push((sentence, BAD));
        if !installs.is_empty() {
            self.button(
                text!("INSTALL THE HOST'S MODS"),
                "",
                LobbyAction::Install(installs.clone()),
            );
        }
    }

    fn hosting(&mut self, hosting: &net::Hosting) {
        self.title = text!("HOSTING");
        let line = if hosting.link_state() == LinkState::Joined {
            self.code = Some(hosting.host.code().to_string());
            text!("Relay: $address", address = hosting.address())
        } else {
            text!(
                "Reaching the relay at $address…",
                address = hosting.address()
            )
        };
        self.lines.push((line, TYPED));
        if let Some(is_open) = hosting.is_open() {
            self.button(
                text!("OPEN TO"),
                if is_open {
                    text!("YOUR NETWORK")
                } else {
                    text!("THIS COMPUTER")
                },
                LobbyAction::ToggleLanAccess,
            );
        }
        // Every seat has its row, so that no button moves under the pointer as guests come and go.
        let members = hosting.members();
        for number in 2..=net::MOST_PLAYERS {
            let (label, action) = (
                text!("REMOVE PLAYER $number", number),
                LobbyAction::Remove(number),
            );
            match members
                .iter()
                .find(|member| member.number == number)
                .map(|member| member.presence)
            {
                None => self.button(
                    &text!("PLAYER $number", number),
                    text!("FREE"),
                    LobbyAction::Look,
                ),
                Some(Presence::Loading) => self.button(&label, text!("LOADING"), action),
                Some(Presence::Here) => self.button(&label, text!("PLAYING"), action),
                Some(Presence::Away) => self.button(&label, text!("AWAY"), action),
            }
        }
        if let Some(&number) = hosting.host.newcomers().first() {
            self.button(
                &text!("LET IN NEWCOMER $number", number),
                "",
                LobbyAction::LetIn(number, true),
            );
            self.button(
                &text!("TURN AWAY NEWCOMER $number", number),
                "",
                LobbyAction::LetIn(number, false),
            );
        }
        self.button(text!("STOP HOSTING"), "", LobbyAction::Part);
    }
}

fn draw(
    mut commands: Commands,
    (fonts, play): (Res<Fonts>, Res<State<WindowState>>),
    game: NonSend<Game>,
    old: Query<Entity, With<DespawnOnExit<WindowState>>>,
    mut drawn: Local<Page>,
) {
    let page = Page::of(&game.session.net);
    if page == *drawn && !play.is_changed() {
        return;
    }
    for old in old.iter() {
        commands.entity(old).despawn();
    }
    pause::panel(&mut commands, &fonts, WindowState::Lobby, page.title).with_children(|panel| {
        if let Some(code) = &page.code {
            _ = panel.spawn(fonts.line(code, CODE));
        }
        for (line, style) in &page.lines {
            panel.spawn((
                Node {
                    max_width: px(WIDTH),
                    margin: UiRect::bottom(px(14)),
                    ..default()
                },
                fonts.line(line, *style),
            ));
        }
        for (place, label) in [text!("CODE"), text!("RELAY")]
            .into_iter()
            .enumerate()
            .filter(|_| page.has_fields)
        {
            let parts = children![
                fonts.line(label, LABEL),
                (Field(place), fonts.line("", TYPED))
            ];
            panel
                .spawn((sized_row(px(WIDTH), 44.0), Field(place), parts))
                .insert_if(AutoFocus, || place == 0);
        }
        // The last is harmless, so that a key which is pressed as the page changes removes no one.
        for (place, (label, value, action)) in page.buttons.iter().enumerate() {
            let parts = children![fonts.line(label, LABEL), fonts.line(value, VALUE)];
            let mut button = panel.spawn((
                sized_row(px(WIDTH), 44.0),
                Button,
                action.clone(),
                observe(activate),
                parts,
            ));
            button.insert_if(AutoFocus, || {
                !page.has_fields && place + 1 == page.buttons.len()
            });
        }
    });
    *drawn = page;
}

fn type_in(
    mut commands: Commands,
    mut strokes: MessageReader<Keystroke>,
    (mut focus, play): (ResMut<InputFocus>, Res<State<WindowState>>),
    fields: Query<(Entity, &Field), Without<Words>>,
    mut typed: ResMut<Typed>,
) {
    for stroke in strokes.read().filter(|_| !play.is_changed()) {
        let lit = focus.get().and_then(|row| fields.get(row).ok());
        // With a button lit, what is typed is the code.
        let Some((row, &Field(place))) =
            lit.or_else(|| fields.iter().find(|(_, field)| field.0 == 0))
        else {
            continue;
        };
        match stroke {
            Keystroke::Enter if lit.is_some() => {
                commands.run_system_cached_with(run_action, LobbyAction::Join)
            }
            Keystroke::Backspace => _ = typed.0[place].pop(),
            Keystroke::Text(more) => {
                append(&mut typed.0[place], more, MOST_TYPED[place]);
                focus.set(row, FocusCause::Navigated);
            }
            _ => {}
        }
    }
}

fn show_typed(
    (typed, focus): (Res<Typed>, Res<InputFocus>),
    game: NonSend<Game>,
    mut texts: Query<(&Field, &ChildOf, &mut Words, &mut TextColor)>,
) {
    for (&Field(place), row, mut text, mut color) in &mut texts {
        let (typed, caret) = (
            &typed.0[place],
            if focus.get() == Some(row.parent()) {
                "|"
            } else {
                ""
            },
        );
        let shown = match place {
            0 => typed.to_uppercase(),
            _ if typed.is_empty() => game.co_op.usual_relay(),
            _ => typed.clone(),
        };
        text.set_if_neq(Words(message::verbatim(&(shown + caret))));
        color.0.set_alpha(if typed.is_empty() { 0.45 } else { 1.0 });
    }
}

pub fn activate(pressed: On<Activate>, on_click: Query<&LobbyAction>, mut commands: Commands) {
    if let Ok(action) = on_click.get(pressed.entity) {
        commands.run_system_cached_with(run_action, action.clone());
    }
}

fn run_action(
    In(action): In<LobbyAction>,
    mut commands: Commands,
    typed: Res<Typed>,
    mut game: NonSendMut<Game>,
    mut next: ResMut<NextState<WindowState>>,
) {
    let Game { session, co_op, .. } = &mut *game;
    let (mut play, mut problems) = (WindowState::Lobby, Problems::default());
    match action {
        LobbyAction::Look => session.net.failure = None,
        LobbyAction::Host => session.net.host(&co_op.settings),
        LobbyAction::ToggleLanAccess => session.net.toggle_lan_access(),
        LobbyAction::Remove(number) => session.net.remove_guest(number),
        LobbyAction::LetIn(number, lets_in) => session.net.answer_newcomer(number, lets_in),
        LobbyAction::TakeMods(agrees) => session.net.answer_offer(agrees),
        LobbyAction::Join => {
            let typed = (typed.0[0].as_str(), typed.0[1].as_str());
            session.net.join(
                typed,
                &co_op.settings,
                co_op.own_mods.clone(),
                &mut problems,
            );
        }
        LobbyAction::Install(sources) => {
            for act in [
                Action::Open(Tab::Installed),
                Action::Propose(Job::Install(sources)),
            ] {
                commands.run_system_cached_with(screens::send, act);
            }
        }
        LobbyAction::Part => {
            session.leave_co_op();
            play = WindowState::Paused;
        }
        LobbyAction::Back => play = WindowState::Paused,
    }
    game.complain(&problems);
    NextState::set_if_neq(&mut *next, play);
}
