//! Whom the player is playing with: no one, their guests, or a host. In company the game goes on
//! behind every menu.

use std::sync::Arc;

use bevy::prelude::*;
use content::{Problem, Problems};
use net::{Code, Host, Hosting, Joining, Mirror, Standing, Trouble, Venue};
use playthrough::Playthrough;
use sim::{Frame, Input};

use super::CoOp;
use super::controls::Controls;
use super::notice::Notice;
use super::pause::Play;
use super::session::{self, Session};
use crate::showing::{Played, Showing};

pub enum Role {
    Alone,
    Host(Box<Hosting>),
    /// Their own run waits meanwhile.
    Guest(Box<Joining>),
}

pub struct Company {
    pub role: Role,
    settings: net::Settings,
    prepare: net::Prepare,
    /// Why hosting or joining last failed or ended, and the mods whose install would mend that.
    pub setback: Option<(Problem, Vec<String>)>,
    /// Whether the picture is of a host's world.
    pub is_visiting: bool,
    /// Whether the line was down when it was last looked at; `None` until it has been up.
    was_cut_off: Option<bool>,
}

impl Company {
    pub fn of(
        CoOp {
            settings,
            prepare,
            joining,
        }: CoOp,
    ) -> Self {
        let role = joining.map_or(Role::Alone, |joining| Role::Guest(joining.into()));
        Self {
            role,
            settings,
            prepare,
            setback: None,
            is_visiting: false,
            was_cut_off: None,
        }
    }

    /// The host's world, if that is what is shown.
    pub fn mirror(&self) -> Option<&Mirror> {
        match &self.role {
            Role::Guest(joining) => joining.guest.mirror(),
            _ => None,
        }
    }

    /// Whether the player is a guest with no world to play in yet.
    pub fn is_unseated(&self) -> bool {
        matches!(self.role, Role::Guest(_)) && self.mirror().is_none()
    }

    /// Tells the other side. `own` is the player's own run.
    pub fn part(&mut self, own: &Playthrough) {
        if let Role::Host(hosting) = std::mem::replace(&mut self.role, Role::Alone) {
            hosting.close(own);
        }
    }

    fn take_up(&mut self, role: Result<Role, Problem>) {
        self.setback = role
            .as_ref()
            .err()
            .map(|problem| (problem.clone(), Vec::new()));
        (self.role, self.was_cut_off) = (role.unwrap_or(Role::Alone), None);
    }

    /// On the relay in the settings, or else on one of its own that only this computer can reach.
    pub fn host(&mut self) {
        let hosting = self
            .settings
            .venue(None)
            .and_then(|venue| Hosting::begin(&venue, true).map_err(|trouble| trouble.problem()));
        self.take_up(hosting.map(|hosting| Role::Host(hosting.into())));
    }

    /// Lets other computers reach its own relay, or stops letting them.
    pub fn turn_the_latch(&mut self) {
        if let Role::Host(hosting) = &mut self.role {
            let venue = Venue::Own {
                is_open: hosting.is_open() == Some(false),
            };
            self.was_cut_off = None;
            if let Err(trouble) = hosting.move_to(&venue) {
                self.take_up(Err(trouble.problem()));
            }
        }
    }

    pub fn join(&mut self, code: &str, address: &str, problems: &mut Problems) {
        let joining = code
            .parse::<Code>()
            .map_err(Problem::error)
            .and_then(|code| {
                let relay = self.settings.relay_to_join(Some(address))?;
                Ok(Joining::begin(
                    &relay,
                    code,
                    self.settings.identity(problems),
                    self.prepare.clone(),
                ))
            });
        self.take_up(joining.map(|joining| Role::Guest(joining.into())));
    }

    /// Where a guest looks if they type no address.
    pub fn usual_relay(&self) -> String {
        self.settings
            .relay_to_join(None)
            .map(|relay| relay.to_string())
            .unwrap_or_default()
    }

    fn listen(&mut self) -> Result<(), Trouble> {
        match &mut self.role {
            Role::Alone => Ok(()),
            Role::Host(hosting) => hosting.listen(),
            Role::Guest(joining) => joining.listen(),
        }
    }

    /// The next thing that the player should be told, if there is one.
    fn news(&mut self) -> Option<String> {
        let (is_cut_off, lost) = match &mut self.role {
            Role::Host(hosting) => {
                match (hosting.news(), hosting.standing(), self.was_cut_off) {
                    (Some(news), ..) => return Some(news),
                    // The relay's own words have been shown, and mustn't be covered.
                    (_, Standing::Connecting | Standing::Reconnecting(Some(_)), _) => return None,
                    (_, _, None) => {
                        self.was_cut_off = Some(false);
                        return Some(hosting.invitation());
                    }
                    (_, standing, _) => (
                        standing != Standing::Joined,
                        "The relay is out of reach; trying again",
                    ),
                }
            }
            Role::Guest(joining) => match joining.news() {
                Some(news) => return Some(news),
                None if joining.has_a_complaint() => return None,
                None => (
                    joining.is_cut_off(),
                    "Nothing is coming from the host; trying again",
                ),
            },
            Role::Alone => return None,
        };
        let has_changed = self
            .was_cut_off
            .replace(is_cut_off)
            .is_some_and(|was| was != is_cut_off);
        has_changed.then(|| if is_cut_off { lost } else { "Connected again" }.into())
    }
}

impl Played for Mirror {
    fn tick(&mut self, input: Input) {
        self.play(input);
    }

    fn frame(&self) -> Frame {
        self.frame()
    }
}

impl Played for (&mut Host, &mut Playthrough) {
    fn tick(&mut self, input: Input) {
        self.0.step(self.1, Some(input));
    }

    fn frame(&self) -> Frame {
        self.1.frame()
    }
}

/// Takes in what the others have sent, and shows whichever world the player is now in.
pub fn listen(world: &mut World) {
    let now = *world.resource::<State<Play>>().get();
    let (is_in_lobby, shown) = (
        now == Play::Gathering,
        world.resource::<Showing>().catalogue.clone(),
    );
    let Session {
        company,
        onlooker,
        playthrough,
        ..
    } = world.non_send_mut::<Session>().into_inner();
    let (mut notice, mut play) = (None, None);
    if let Err(trouble) = company.listen() {
        company.part(playthrough);
        onlooker.news(&trouble.to_string());
        (company.setback, play) = (
            Some((trouble.problem(), trouble.installs())),
            Some(Play::Gathering),
        );
    }
    while let Some(news) = company.news() {
        onlooker.news(&news);
        notice = (!is_in_lobby).then_some(Notice::Good(news));
    }
    let has_come_home = matches!(company.role, Role::Alone | Role::Host(_))
        && std::mem::take(&mut company.is_visiting);
    let has_arrived = company
        .mirror()
        .is_some_and(|mirror| !Arc::ptr_eq(mirror.catalogue(), &shown));
    company.is_visiting |= has_arrived;
    if company.is_unseated() && now != Play::Waiting {
        play = Some(Play::Gathering);
    } else if has_arrived && is_in_lobby {
        play = Some(Play::Running);
    }
    if has_come_home || has_arrived {
        session::show_new_run(world);
    }
    world.write_message_batch(notice);
    if let Some(play) = play {
        NextState::set_if_neq(&mut *world.resource_mut::<NextState<Play>>(), play);
    }
}

/// Bevy caps a picture's time at a quarter of a second, so a stall slows the game for a moment
/// and doesn't make it leap.
pub fn advance(
    time: Res<Time>,
    play: Res<State<Play>>,
    mut session: NonSendMut<Session>,
    mut controls: ResMut<Controls>,
    mut showing: ResMut<Showing>,
) {
    let Session {
        company,
        playthrough,
        ..
    } = &mut *session;
    let (is_running, seconds) = (*play.get() == Play::Running, time.delta_secs());
    match &mut company.role {
        Role::Host(hosting) => {
            if is_running || hosting.guests_here() > 0 {
                showing.advance(
                    &mut (&mut hosting.host, &mut *playthrough),
                    &mut controls,
                    seconds,
                );
            }
            hosting.speak(playthrough);
        }
        Role::Guest(joining) => {
            if let Some(mirror) = joining.guest.mirror_mut() {
                showing.advance(mirror, &mut controls, seconds);
            }
            joining.speak();
        }
        Role::Alone if is_running => showing.advance(playthrough, &mut controls, seconds),
        Role::Alone => {}
    }
}
