//! A guest on a relay's channel, in real time.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use playthrough::{Origin, Setup};

use crate::code::Code;
use crate::guest::Guest;
use crate::letters::EVENT;
use crate::pace::{BEAT, PARTING};
use crate::realtime::{Endpoint, Link, Standing};
use crate::sealing::Identity;
use crate::trouble::Trouble;

/// Loads a host's room with the guest's own copies of its mods. It is called on a thread of its own.
pub type Prepare = Arc<dyn Fn(&Origin) -> Result<Setup, Trouble> + Send + Sync>;

/// Dropping it tells the host, which takes a moment.
pub struct Joining {
    pub guest: Guest,
    link: Link,
    /// When the channel was first joined.
    began: Option<Instant>,
    prepare: Prepare,
    loading: Option<JoinHandle<Result<Setup, Trouble>>>,
}

impl Joining {
    pub fn begin(endpoint: &Endpoint, code: Code, identity: Identity, prepare: Prepare) -> Self {
        Self {
            link: Link::open(endpoint, &code.channel()),
            guest: Guest::new(code, identity, endpoint.is_metered()),
            began: None,
            prepare,
            loading: None,
        }
    }

    fn now(&self) -> Duration {
        self.began.map(|began| began.elapsed()).unwrap_or_default()
    }

    /// Whether the host has been silent for a while, though not yet for good.
    pub fn is_cut_off(&self) -> bool {
        self.guest.is_cut_off(self.now())
    }

    /// Takes in what has come, and loads any new room. An error is the end. Call it before playing.
    pub fn listen(&mut self) -> Result<(), Trouble> {
        match self.link.standing() {
            Standing::Failed(trouble) => return Err(trouble),
            Standing::Connecting => return Ok(()),
            Standing::Joined | Standing::Reconnecting => {
                self.began.get_or_insert_with(Instant::now)
            }
        };
        self.hear();
        if let Some(loading) = self.loading.take_if(|loading| loading.is_finished()) {
            let loaded = loading
                .join()
                .unwrap_or_else(|_| Err(Trouble::Room("the game failed as it read it".into())));
            self.guest.enter(loaded?);
        }
        if self.loading.is_none()
            && let Some(origin) = self.guest.invitation()
        {
            let prepare = self.prepare.clone();
            self.loading = Some(std::thread::spawn(move || prepare(&origin)));
        }
        self.guest.trouble(self.now()).map_or(Ok(()), Err)
    }

    fn hear(&mut self) {
        while let Some((_, payload)) = self.link.receive() {
            self.guest.hear(self.now(), &payload);
        }
    }

    /// Sends what is due, and gives whether anything was. Call it after playing.
    pub fn speak(&mut self) -> bool {
        let payload = self.began.and_then(|_| self.guest.speak(self.now()));
        payload
            .map(|payload| self.link.send(EVENT, payload))
            .is_some()
    }
}

impl Drop for Joining {
    fn drop(&mut self) {
        let (deadline, mut has_said) = (Instant::now() + PARTING, !self.guest.is_welcomed());
        self.guest.leave();
        while !(has_said && self.guest.is_excused(self.now())) && Instant::now() < deadline {
            has_said |= self.speak();
            std::thread::sleep(BEAT / 4);
            self.hear();
        }
    }
}
