//! The pause menu's page for co-op: the code to read out and who has come, or the code to type.

use bevy::input_focus::{AutoFocus, FocusCause, InputFocus};
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, observe};
use browser::{Act, Job, Tab};
use content::Problems;
use net::{Presence, Standing};
use sim::{Face, TextStyle};

use super::company::{Company, Role};
use super::menu::{self, VALUE};
use super::pause::Play;
use super::screens;
use super::session::Session;
use super::typing::{Keystroke, append};
use super::widgets::{LABEL, sized_row};
use crate::hud::lettering::{Fonts, style};
use crate::showing::Step;

const CODE: TextStyle = style(Face::Sans, 64.0, 16.0, 0xff7aa8);
const TYPED: TextStyle = style(Face::Sans, 19.0, 2.0, 0xe6dfe8);
const TEXT: TextStyle = style(Face::Sans, 16.0, 0.3, 0xbdb9c2);
const BAD: TextStyle = style(Face::Sans, 16.0, 0.3, 0xffb4a0);
const WIDTH: f32 = 560.0;
/// Bytes of each field.
const MOST_TYPED: [usize; 2] = [12, 120];

pub fn plugin(app: &mut App) {
    let work = (type_in, draw, show_typed).chain().in_set(Step::Dress);
    app.init_resource::<Typed>()
        .add_systems(Update, work.run_if(in_state(Play::Gathering)));
}

/// The code and the relay's address.
#[derive(Resource, Default)]
struct Typed([String; 2]);

/// On one of those fields' rows, and on its text.
#[derive(Component, Clone, Copy)]
struct Field(usize);

#[derive(Component, Clone, PartialEq)]
pub enum Wish {
    /// Just this page.
    Look,
    Host,
    TurnTheLatch,
    Remove(usize),
    Join,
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
    buttons: Vec<(String, String, Wish)>,
}

impl Page {
    fn of(company: &Company) -> Self {
        let mut page = Self::default();
        match &company.role {
            Role::Alone => page.alone(company),
            Role::Host(hosting) => page.hosting(hosting),
            Role::Guest(joining) => {
                let (title, line) = match (!company.is_unseated(), joining.guest.is_welcomed()) {
                    (true, _) => (
                        "CO-OP",
                        "You are a guest, and the game goes on. Your own waits for you.",
                    ),
                    (false, true) => (
                        "JOINING",
                        "Loading the host's room, and waiting for a seat…",
                    ),
                    (false, false) => ("JOINING", "Looking for the host…"),
                };
                (page.title, page.lines) = (title, vec![(line.into(), TEXT)]);
                page.button(
                    if company.is_visiting {
                        "LEAVE"
                    } else {
                        "CANCEL"
                    },
                    "",
                    Wish::Part,
                );
            }
        }
        if !company.is_unseated() {
            page.button("BACK", "", Wish::Back);
        }
        page
    }

    fn button(&mut self, label: &str, value: &str, wish: Wish) {
        self.buttons.push((label.into(), value.into(), wish));
    }

    fn alone(&mut self, company: &Company) {
        (self.title, self.has_fields) = ("CO-OP", true);
        self.button("JOIN", "", Wish::Join);
        let Some((problem, installs)) = &company.setback else {
            return self.lines.push((
                "Type or paste the code and the relay's address that the host gives you.".into(),
                TEXT,
            ));
        };
        let mut sentence = content::brief(&problem.sentence(), 600);
        sentence
            .get_mut(..1)
            .into_iter()
            .for_each(str::make_ascii_uppercase);
        self.lines.push((sentence, BAD));
        if !installs.is_empty() {
            self.button(
                "INSTALL THE HOST'S MODS",
                "",
                Wish::Install(installs.clone()),
            );
        }
    }

    fn hosting(&mut self, hosting: &net::Hosting) {
        self.title = "HOSTING";
        let line = if hosting.standing() == Standing::Joined {
            self.code = Some(hosting.host.code().to_string());
            format!("Relay: {}", hosting.address())
        } else {
            format!("Reaching the relay at {}…", hosting.address())
        };
        self.lines.push((line, TYPED));
        if let Some(is_open) = hosting.is_open() {
            self.button(
                "OPEN TO",
                if is_open {
                    "YOUR NETWORK"
                } else {
                    "THIS COMPUTER"
                },
                Wish::TurnTheLatch,
            );
        }
        // Every seat has its row, so that no button moves under the pointer as guests come and go.
        let members = hosting.members();
        for number in 2..=net::MOST_PLAYERS {
            let (label, wish) = (format!("PLAYER {number}"), Wish::Remove(number));
            match members
                .iter()
                .find(|member| member.number == number)
                .map(|member| member.presence)
            {
                None => self.button(&label, "FREE", Wish::Look),
                Some(Presence::Loading) => self.button(&format!("REMOVE {label}"), "LOADING", wish),
                Some(Presence::Here) => self.button(&format!("REMOVE {label}"), "PLAYING", wish),
                Some(Presence::Away) => self.button(&format!("REMOVE {label}"), "AWAY", wish),
            }
        }
        self.button("STOP HOSTING", "", Wish::Part);
    }
}

fn draw(
    mut commands: Commands,
    (fonts, play): (Res<Fonts>, Res<State<Play>>),
    session: NonSend<Session>,
    old: Query<Entity, With<DespawnOnExit<Play>>>,
    mut drawn: Local<Page>,
) {
    let page = Page::of(&session.company);
    if page == *drawn && !play.is_changed() {
        return;
    }
    old.iter().for_each(|old| commands.entity(old).despawn());
    menu::panel(&mut commands, &fonts, Play::Gathering, page.title).with_children(|panel| {
        page.code
            .iter()
            .for_each(|code| _ = panel.spawn(fonts.line(code, CODE)));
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
        for (place, label) in ["CODE", "RELAY"]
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
        for (place, (label, value, wish)) in page.buttons.iter().enumerate() {
            let parts = children![fonts.line(label, LABEL), fonts.line(value, VALUE)];
            let mut button = panel.spawn((
                sized_row(px(WIDTH), 44.0),
                Button,
                wish.clone(),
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
    (mut focus, play): (ResMut<InputFocus>, Res<State<Play>>),
    fields: Query<(Entity, &Field), Without<Text>>,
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
            Keystroke::Enter if lit.is_some() => commands.run_system_cached_with(grant, Wish::Join),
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
    session: NonSend<Session>,
    mut texts: Query<(&Field, &ChildOf, &mut Text, &mut TextColor)>,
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
            _ if typed.is_empty() => session.company.usual_relay(),
            _ => typed.clone(),
        };
        text.set_if_neq(Text(shown + caret));
        color.0.set_alpha(if typed.is_empty() { 0.45 } else { 1.0 });
    }
}

pub fn activate(pressed: On<Activate>, wishes: Query<&Wish>, mut commands: Commands) {
    if let Ok(wish) = wishes.get(pressed.entity) {
        commands.run_system_cached_with(grant, wish.clone());
    }
}

fn grant(
    In(wish): In<Wish>,
    mut commands: Commands,
    typed: Res<Typed>,
    mut session: NonSendMut<Session>,
    mut next: ResMut<NextState<Play>>,
) {
    let Session {
        company,
        playthrough,
        onlooker,
        ..
    } = &mut *session;
    let (mut play, mut problems) = (Play::Gathering, Problems::default());
    match wish {
        Wish::Look => company.setback = None,
        Wish::Host => company.host(),
        Wish::TurnTheLatch => company.turn_the_latch(),
        Wish::Remove(number) => {
            if let Role::Host(hosting) = &mut company.role {
                hosting.host.remove(hosting.now(), number);
            }
        }
        Wish::Join => company.join(&typed.0[0], &typed.0[1], &mut problems),
        Wish::Install(sources) => {
            for act in [
                Act::Open(Tab::Installed),
                Act::Propose(Job::Install(sources)),
            ] {
                commands.run_system_cached_with(screens::send, act);
            }
        }
        Wish::Part => {
            company.part(playthrough);
            play = Play::Paused;
        }
        Wish::Back => play = Play::Paused,
    }
    problems
        .iter()
        .for_each(|problem| onlooker.problem(problem.clone()));
    NextState::set_if_neq(&mut *next, play);
}
