//! Whom the player is playing with: no one, their guests, or a host.

use std::sync::Arc;

use content::{Catalogue, Problem, Problems, text};
use net::{Code, Hosting, Joining, LinkState, NetError, OwnMods, RelayChoice, Replica, Settings};
use playthrough::Playthrough;

use crate::event::Event;

#[derive(Default)]
pub enum Role {
    #[default]
    Alone,
    Host(Box<Hosting>),
    /// The player's own run waits meanwhile.
    Guest(Box<Joining>),
}

#[derive(Default)]
pub struct NetSession {
    pub(crate) role: Role,
    /// Why hosting or joining last failed or ended, and the mods whose install would mend that.
    pub failure: Option<(Problem, Vec<String>)>,
    /// The catalogue of the host's world, while that world is in view. Each room has its own.
    visited: Option<Arc<Catalogue>>,
    /// Whether the connection was down when it was last looked at; `None` until it has been up.
    was_cut_off: Option<bool>,
}

impl NetSession {
    pub fn role(&self) -> &Role {
        &self.role
    }

    /// Whether the world in view is a host's. It still is while the host's next room loads.
    pub fn is_visiting(&self) -> bool {
        self.visited.is_some()
    }

    /// The host's world, once the player has a seat in it.
    pub fn replica(&self) -> Option<&Replica> {
        match &self.role {
            Role::Guest(joining) => joining.guest.replica(),
            _ => None,
        }
    }

    /// Whether the player is a guest with no world to play in yet.
    pub fn is_unseated(&self) -> bool {
        matches!(self.role, Role::Guest(_)) && self.replica().is_none()
    }

    /// Goes on with hosting or joining that has been begun already.
    pub fn take_role(&mut self, role: Role) {
        (self.role, self.failure, self.was_cut_off) = (role, None, None);
    }

    fn fail(&mut self, problem: Problem) {
        self.take_role(Role::Alone);
        self.failure = Some((problem, Vec::new()));
    }

    /// Hosts on the relay in `settings`, or else on its own, which only this computer can reach.
    pub fn host(&mut self, settings: &Settings) {
        let begin =
            |relay_choice| Hosting::begin(&relay_choice, true).map_err(|error| error.problem());
        match settings.relay_choice(None).and_then(begin) {
            Ok(hosting) => self.take_role(Role::Host(hosting.into())),
            Err(problem) => self.fail(problem),
        }
    }

    /// Lets other computers reach the host's own relay, or stops letting them.
    pub fn toggle_lan_access(&mut self) {
        if let Role::Host(hosting) = &mut self.role {
            let is_open = hosting.is_open() == Some(false);
            self.was_cut_off = None;
            if let Err(error) = hosting.move_to(&RelayChoice::Own { is_open }) {
                self.fail(error.problem());
            }
        }
    }

    /// Sends away the guest with this number.
    pub fn remove_guest(&mut self, number: usize) {
        if let Role::Host(hosting) = &mut self.role {
            hosting.host.remove(hosting.now(), number);
        }
    }

    /// The host's word on a newcomer who waits to be let in.
    pub fn answer_newcomer(&mut self, number: usize, lets_in: bool) {
        if let Role::Host(hosting) = &mut self.role {
            hosting.host.answer_newcomer(hosting.now(), number, lets_in);
        }
    }

    /// A guest's word on the host's mods that they lack.
    pub fn answer_offer(&mut self, agrees: bool) {
        if let Role::Guest(joining) = &mut self.role {
            joining.guest.answer(agrees);
        }
    }

    /// `code` and `address` are as the player typed them.
    pub fn join(
        &mut self,
        (code, address): (&str, &str),
        settings: &Settings,
        own_mods: OwnMods,
        problems: &mut Problems,
    ) {
        let code = code.parse::<Code>().map_err(Problem::error);
        match (code, settings.relay_to_join(Some(address))) {
            (Ok(code), Ok(relay)) => {
                let joining = Joining::begin(&relay, code, settings.identity(problems), own_mods);
                self.take_role(Role::Guest(joining.into()));
            }
            (Err(problem), _) | (_, Err(problem)) => self.fail(problem),
        }
    }

    /// Tells the other side. `own` is the player's own run.
    pub(crate) fn leave(&mut self, own: &Playthrough) {
        if let Role::Host(hosting) = std::mem::take(&mut self.role) {
            hosting.close(own);
        }
    }

    pub(crate) fn receive(&mut self) -> Result<(), NetError> {
        match &mut self.role {
            Role::Alone => Ok(()),
            Role::Host(hosting) => hosting.receive(),
            Role::Guest(joining) => joining.receive(),
        }
    }

    pub(crate) fn send(&mut self, own: &Playthrough) {
        match &mut self.role {
            Role::Alone => {}
            Role::Host(hosting) => hosting.transmit(own),
            Role::Guest(joining) => _ = joining.transmit(),
        }
    }

    /// Notes which world is in view, and says whether that is another than before.
    pub(crate) fn follow_view(&mut self) -> bool {
        if !matches!(self.role, Role::Guest(_)) {
            return self.visited.take().is_some();
        }
        let Some(now) = self.replica().map(|replica| replica.catalogue().clone()) else {
            return false;
        };
        let before = self.visited.replace(now.clone());
        before.is_none_or(|before| !Arc::ptr_eq(&before, &now))
    }

    /// The next thing that the player should be told, if there is one.
    pub(crate) fn next_event(&mut self) -> Option<Event> {
        let (is_cut_off, lost) = match &mut self.role {
            Role::Alone => return None,
            Role::Host(hosting) => match (hosting.news(), hosting.link_state(), self.was_cut_off) {
                (Some(news), ..) => return Some(Event::CoOp(news)),
                // The relay's own words have been shown, and mustn't be covered.
                (_, LinkState::Connecting | LinkState::Reconnecting(Some(_)), _) => return None,
                (_, _, None) => {
                    self.was_cut_off = Some(false);
                    return Some(Event::Hosting(hosting.invitation()));
                }
                (_, link, _) => (
                    link != LinkState::Joined,
                    text!("The relay is out of reach; trying again"),
                ),
            },
            Role::Guest(joining) => match joining.news() {
                Some(news) => return Some(Event::CoOp(news)),
                None if joining.has_a_complaint() => return None,
                None => (
                    joining.is_cut_off(),
                    text!("Nothing is coming from the host; trying again"),
                ),
            },
        };
        let has_changed = self.was_cut_off.replace(is_cut_off) == Some(!is_cut_off);
        has_changed.then(|| {
            Event::CoOp(
                if is_cut_off {
                    lost
                } else {
                    text!("Connected again")
                }
                .into(),
            )
        })
    }
}
