//! Saving, and the list of saves to continue from.

use bevy::input_focus::AutoFocus;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, observe};
use content::{Problem, Problems};
use playthrough::playtest::clock;
use playthrough::{Offer, Sort, Written};
use sim::Outcome;

use super::menu::{self, VALUE};
use super::notice::Notice;
use super::pause::Play;
use super::session::{self, Session};
use super::widgets::{LABEL, sized_row};
use crate::hud::lettering::Fonts;
use crate::showing::Step;

pub fn plugin(app: &mut App) {
    let shortcuts = shortcuts.run_if(in_state(Play::Running).or_eager(in_state(Play::Paused)));
    app.add_systems(OnExit(Play::Loading), |mut commands: Commands| {
        commands.remove_resource::<Arriving>()
    });
    app.add_systems(OnEnter(Play::Loading), open).add_systems(
        Update,
        (shortcuts.before(Step::Advance), hear.after(Step::Advance)),
    );
}

/// While it is there, the list of saves is what the room opens with.
#[derive(Resource)]
pub struct Arriving;

#[derive(Component)]
struct Continues(Offer);

impl Session {
    /// Each that can't be read is told of.
    pub fn offers(&mut self) -> (Vec<Offer>, Option<Notice>) {
        let mut problems = Problems::default();
        let offers = self
            .custody
            .iter()
            .flat_map(|custody| custody.offers(&mut problems))
            .collect();
        problems
            .iter()
            .for_each(|problem| self.onlooker.problem(problem.clone()));
        let lines: Vec<_> = problems.iter().map(Problem::sentence).collect();
        (offers, (!lines.is_empty()).then_some(Notice::Bad(lines)))
    }

    /// Tells the onlooker what has been written, and gives what the player should see of it.
    pub fn hear_of_files(&mut self) -> Option<Notice> {
        let mut notice = None;
        while let Some(written) = self
            .custody
            .as_mut()
            .and_then(|custody| custody.scribe.news())
        {
            notice = Some(match written {
                Written::Save(Sort::Auto, _) => continue,
                Written::Save(Sort::Manual, _) => Notice::Good("Saved".into()),
                Written::Report(culprit, path) => {
                    self.onlooker.bug_report(&culprit, &path);
                    Notice::Bad(vec![format!(
                        "A bug report for the author of “{culprit}” is in {}",
                        path.display()
                    )])
                }
                Written::Failed(problem) => {
                    self.onlooker.problem(problem.clone());
                    Notice::Bad(vec![problem.sentence()])
                }
            });
        }
        notice
    }
}

/// Has a room that has just been entered open with its saves, if its latest run isn't over.
pub fn arrive(world: &mut World) -> bool {
    let (offers, notice) = world.non_send_mut::<Session>().offers();
    world.write_message_batch(notice);
    let is_unfinished = offers
        .first()
        .is_some_and(|offer| offer.save.outcome() == Outcome::Playing);
    if is_unfinished {
        world.insert_resource(Arriving);
    }
    is_unfinished
}

fn hear(mut session: NonSendMut<Session>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(session.hear_of_files());
}

fn shortcuts(
    keys: Res<ButtonInput<KeyCode>>,
    session: NonSend<Session>,
    mut commands: Commands,
    mut next: ResMut<NextState<Play>>,
) {
    if session.company.is_visiting {
        return;
    }
    if keys.just_pressed(KeyCode::F5) {
        commands.run_system_cached(save);
    } else if keys.just_pressed(KeyCode::F9) {
        next.set(Play::Loading);
    }
}

pub fn save(mut session: NonSendMut<Session>, mut notices: MessageWriter<Notice>) {
    let Session {
        custody,
        playthrough,
        ..
    } = &mut *session;
    match custody {
        Some(custody) => custody.save(playthrough, Sort::Manual),
        None => {
            _ = notices.write(Notice::Bad(vec![
                "There is no home folder to save in; set NIGHTFALLS_HOME".into(),
            ]))
        }
    }
}

fn open(
    mut commands: Commands,
    fonts: Res<Fonts>,
    arriving: Option<Res<Arriving>>,
    mut session: NonSendMut<Session>,
    mut notices: MessageWriter<Notice>,
) {
    let (offers, notice) = session.offers();
    notices.write_batch(notice);
    let heading = match (&arriving, offers.is_empty()) {
        (Some(_), _) => "CONTINUE",
        (None, false) => "LOAD",
        (None, true) => "NO SAVES YET",
    };
    let mut panel = menu::panel(&mut commands, &fonts, Play::Loading, heading);
    let row = || (sized_row(px(520), 44.0), Button);
    let is_empty = offers.is_empty();
    for (place, offer) in offers.into_iter().enumerate() {
        let parts = children![
            fonts.line(&label(&offer), LABEL),
            fonts.line(&age(&offer), VALUE)
        ];
        panel.with_children(|panel| {
            panel
                .spawn((row(), parts, Continues(offer), observe(load)))
                .insert_if(AutoFocus, || place == 0);
        });
    }
    let last = if arriving.is_some() {
        "NEW GAME"
    } else {
        "BACK"
    };
    panel.with_children(|panel| {
        let back = |_: On<Activate>, mut commands: Commands| commands.run_system_cached(close);
        panel
            .spawn((row(), children![fonts.line(last, LABEL)], observe(back)))
            .insert_if(AutoFocus, || is_empty);
    });
}

fn label(Offer { save, sort, .. }: &Offer) -> String {
    let sort = if *sort == Sort::Auto {
        "AUTOSAVE"
    } else {
        "SAVE"
    };
    let standing = match save.outcome() {
        Outcome::Playing => "PLAYED",
        Outcome::Won => "PLAYED · WON",
        Outcome::Lost => "PLAYED · LOST",
    };
    format!("{sort} · {} {standing}", clock(save.tick().seconds()))
}

fn age(offer: &Offer) -> String {
    let written = offer.path.metadata().and_then(|file| file.modified()).ok();
    match written
        .and_then(|time| time.elapsed().ok())
        .map(|age| age.as_secs() / 60)
    {
        None => String::new(),
        Some(0) => "JUST NOW".into(),
        Some(minutes @ ..120) => format!("{minutes} MIN AGO"),
        Some(minutes @ ..2880) => format!("{} HOURS AGO", minutes / 60),
        Some(minutes) => format!("{} DAYS AGO", minutes / 1440),
    }
}

/// To the new game, or back to the pause menu.
pub fn close(arriving: Option<Res<Arriving>>, mut next: ResMut<NextState<Play>>) {
    next.set(if arriving.is_some() {
        Play::Running
    } else {
        Play::Paused
    });
}

fn load(
    pressed: On<Activate>,
    offers: Query<&Continues>,
    mut commands: Commands,
    mut next: ResMut<NextState<Play>>,
) {
    if let Ok(Continues(offer)) = offers.get(pressed.entity) {
        let offer = offer.clone();
        commands.queue(move |world: &mut World| session::resume(world, &offer));
        next.set(Play::Running);
    }
}
