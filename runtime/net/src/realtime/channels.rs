//! The channels of one room on a relay. Everyone is on the room's own. On a metered relay each guest
//! also has an uplink that only the host listens to, since a broadcast costs more the more hear it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Endpoint, Link, LinkState};
use crate::error::NetError;
use crate::protocol::code::Code;
use crate::protocol::packets::{EVENT, MOST_PLAYERS};
use crate::protocol::timing::HOST_LOST;

/// The same complaint isn't news again until it has been absent for this long.
const COMPLAINT_LASTS: Duration = HOST_LOST;

pub(crate) struct Channels {
    endpoint: Endpoint,
    name: String,
    room: Link,
    /// By the number of the guest.
    uplinks: BTreeMap<usize, Link>,
    /// Why the relay last closed or refused any of them, and when that was last seen.
    complaint: Option<(NetError, Instant)>,
    is_complaint_new: bool,
}

impl Channels {
    pub fn open(endpoint: &Endpoint, code: &Code) -> Self {
        Self {
            room: Link::open(endpoint, &code.channel()),
            endpoint: endpoint.clone(),
            name: code.channel(),
            uplinks: BTreeMap::new(),
            complaint: None,
            is_complaint_new: false,
        }
    }

    /// Joins that guest's uplink, unless it has already.
    pub fn open_uplink(&mut self, number: usize) {
        if (1..=MOST_PLAYERS).contains(&number) {
            let open = || Link::open(&self.endpoint, &format!("{}-{number}", self.name));
            self.uplinks.entry(number).or_insert_with(open);
        }
    }

    /// The state of the room's own channel.
    pub fn link_state(&self) -> LinkState {
        self.room.link_state()
    }

    /// The guests whose uplinks it is on now.
    pub fn joined_uplinks(&self) -> impl Iterator<Item = usize> {
        let joined =
            (self.uplinks.iter()).filter(|(_, link)| link.link_state() == LinkState::Joined);
        joined.map(|(number, _)| *number)
    }

    /// On that uplink if it has joined it, and otherwise on the room's own channel.
    pub fn send(&self, uplink: Option<usize>, payload: Value) {
        let link = uplink.and_then(|number| self.uplinks.get(&number));
        let link = link.filter(|link| link.link_state() == LinkState::Joined);
        link.unwrap_or(&self.room).send(EVENT, payload);
    }

    /// The payloads that have come on any of them.
    pub fn receive(&mut self) -> Vec<Value> {
        let mut payloads = Vec::new();
        for link in [&mut self.room]
            .into_iter()
            .chain(self.uplinks.values_mut())
        {
            payloads.extend(std::iter::from_fn(|| link.receive()).map(|(_, payload)| payload));
            if let LinkState::Reconnecting(Some(error)) = link.link_state() {
                let before = self.complaint.replace((error.clone(), Instant::now()));
                self.is_complaint_new |= before
                    .is_none_or(|(old, seen)| old != error || seen.elapsed() > COMPLAINT_LASTS);
            }
        }
        payloads
    }

    /// Why the relay has closed or refused a channel lately, if it has.
    pub fn complaint(&self) -> Option<&NetError> {
        let (error, seen) = self.complaint.as_ref()?;
        (seen.elapsed() <= COMPLAINT_LASTS).then_some(error)
    }

    /// The relay's latest complaint in a sentence, once.
    pub fn news(&mut self) -> Option<String> {
        if !std::mem::take(&mut self.is_complaint_new) {
            return None;
        }
        let mut sentence = format!("{}; trying again", self.complaint()?);
        sentence[..1].make_ascii_uppercase();
        Some(sentence)
    }
}
