//! The Mods and Rooms screens: passing the player's acts to the browser, and acting on its answers.

use bevy::input_focus::InputFocus;
use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use browser::{Action, Browser, Button, Page, Response, Tab};
use sim::Outcome;

use crate::game;
use crate::game::Game;
use crate::game::banner::Banner;
use crate::input::typing::{Keystroke, append};
use crate::showing::Step;
use crate::window_state::WindowState;

/// Bytes. It may be a file's path.
const MOST_TYPED: usize = 400;

pub fn plugin(app: &mut App) {
    let listen = (
        hear,
        take_drops,
        type_to_search.run_if(in_state(WindowState::Browsing)),
        offer_next.run_if(in_state(WindowState::Running)),
    );
    app.init_resource::<Screen>()
        .add_systems(Update, listen.chain().before(Step::Advance));
}

/// `None` for a player with no home folder, who can install nothing.
pub struct BrowserHandle(pub Option<Browser>);

#[derive(Resource, Default)]
pub struct Screen {
    pub page: Option<Box<Page>>,
    pub title: browser::Title,
    /// How a slow act is going.
    pub busy: Option<String>,
    /// It runs ahead of the page's.
    pub search: String,
    /// The room after this one, once this one is won.
    pub next: Option<Button>,
    has_records: bool,
    has_told_of_win: bool,
    /// From a Back until the browser, which may be waiting on a server, has caught up with it.
    is_closing: bool,
}

/// On a button.
#[derive(Component)]
pub struct OnClick(pub Action);

pub fn activate(pressed: On<Activate>, acts: Query<&OnClick>, mut commands: Commands) {
    if let Ok(OnClick(act)) = acts.get(pressed.entity) {
        commands.run_system_cached_with(send, act.clone());
    }
}

pub fn send(
    In(act): In<Action>,
    behind: NonSend<BrowserHandle>,
    mut screen: ResMut<Screen>,
    mut next: ResMut<NextState<WindowState>>,
) {
    if act == Action::Close {
        screen.is_closing = true;
        next.set(WindowState::Paused);
    }
    if matches!(
        act,
        Action::Open(_)
            | Action::Drop(_)
            | Action::OpenFolder(_)
            | Action::AddIndex(_)
            | Action::ShowRecords(_)
    ) {
        screen.search.clear();
    }
    if let Some(browser) = &behind.0 {
        browser.act(act.clone());
    }
}

fn hear(world: &mut World) {
    while let Some(answer) = world
        .non_send_mut::<BrowserHandle>()
        .0
        .as_mut()
        .and_then(Browser::answer)
    {
        let mut screen = world.resource_mut::<Screen>();
        let was_closing = screen.is_closing;
        let play = match answer {
            Response::Page(_) if was_closing => continue,
            Response::Page(page) => {
                (screen.page, screen.busy) = (Some(page), None);
                WindowState::Browsing
            }
            Response::Busy(text) => {
                screen.busy = Some(text);
                continue;
            }
            Response::Closed => {
                (screen.page, screen.is_closing) = (None, false);
                // Mods may have brought games, or taken them away.
                if world.non_send::<Game>().is_at_title() {
                    _ = world.run_system_cached_with(send, Action::Title);
                }
                if was_closing {
                    continue;
                }
                WindowState::Running
            }
            Response::Won { next, has_records } => {
                (screen.next, screen.has_records) = (next.clone(), has_records);
                if next.is_some() || has_records {
                    world
                        .insert_resource(Banner::Won(next.map(|button| button.label), has_records));
                }
                continue;
            }
            Response::Title(title) => {
                (screen.title, screen.busy) = (title, None);
                continue;
            }
            Response::Backdrop(backdrop) => {
                game::go_to_title(world, backdrop);
                // Asked only now, since leaving may have written the save that Continue is to offer.
                _ = world.run_system_cached_with(send, Action::Title);
                continue;
            }
            Response::Continue(room, setup) => {
                *screen = Screen::default();
                game::enter(world, &room, setup);
                game::resume_latest(world);
                WindowState::Running
            }
            Response::Try(setup) => {
                *screen = Screen::default();
                game::try_out(world, setup);
                WindowState::Running
            }
            Response::Reload(setup) => {
                world.non_send_mut::<Game>().changed = Some(setup);
                continue;
            }
            Response::Play(room, setup) => {
                *screen = Screen::default();
                game::enter(world, &room, setup);
                if game::arrive(world) {
                    WindowState::Saves
                } else {
                    WindowState::Running
                }
            }
        };
        NextState::set_if_neq(&mut *world.resource_mut::<NextState<WindowState>>(), play);
    }
}

fn take_drops(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.run_system_cached_with(send, Action::Drop(path_buf.clone()));
        }
    }
}

/// There is only one thing to type into, so it needs no focus.
fn type_to_search(
    mut commands: Commands,
    mut strokes: MessageReader<Keystroke>,
    mut screen: ResMut<Screen>,
    play: Res<State<WindowState>>,
    (focus, acts): (Res<InputFocus>, Query<&OnClick>),
) {
    let focused = focus.get().and_then(|entity| acts.get(entity).ok());
    let is_on_a_button = focused.is_some_and(|OnClick(act)| !matches!(act, Action::Select(_)));
    let mut text = screen.search.clone();
    for stroke in strokes.read().filter(|_| !play.is_changed()) {
        match stroke {
            Keystroke::Escape if screen.busy.is_some() => {
                commands.run_system_cached_with(send, Action::Cancel)
            }
            Keystroke::Escape if text.is_empty() => {
                commands.run_system_cached_with(send, Action::Close)
            }
            Keystroke::Escape => text.clear(),
            Keystroke::Backspace => _ = text.pop(),
            Keystroke::Text(more) => append(&mut text, more, MOST_TYPED),
            // Otherwise it presses the button that has the focus.
            Keystroke::Space if !text.is_empty() && !is_on_a_button => {
                append(&mut text, " ", MOST_TYPED)
            }
            Keystroke::Space | Keystroke::Enter => {}
        }
    }
    if text != screen.search {
        screen.search.clone_from(&text);
        commands.run_system_cached_with(send, Action::Search(text));
    }
}

fn offer_next(
    mut commands: Commands,
    game: NonSend<Game>,
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    mut screen: ResMut<Screen>,
    mut banner: ResMut<Banner>,
    play: Res<State<WindowState>>,
) {
    let is_won = game.session.playthrough().world().outcome == Outcome::Won
        && !game.session.net.is_visiting();
    if is_won != screen.has_told_of_win {
        (screen.has_told_of_win, screen.next, screen.has_records) = (is_won, None, false);
        match is_won {
            true => commands.run_system_cached_with(
                send,
                Action::Won(game.session.playthrough().journal().bytes().into()),
            ),
            false if matches!(*banner, Banner::Won(..)) => *banner = Banner::None,
            false => {}
        }
    }
    if screen.has_records && keys.just_pressed(KeyCode::F2) {
        commands.run_system_cached_with(send, Action::Open(Tab::Records));
    }
    // A pad's A button stands for Enter in menus, but in play it is Use, so the D-pad asks here.
    let is_asked = keys.just_pressed(KeyCode::Enter)
        || pads
            .iter()
            .any(|pad| pad.just_pressed(GamepadButton::DPadRight));
    if let Some(next) = screen
        .next
        .as_ref()
        .filter(|_| is_asked && !play.is_changed())
    {
        commands.run_system_cached_with(send, next.act.clone());
    }
}
