//! Who may stay, who has gone, and which body is whose.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;
use std::time::Duration;

use content::text;
use sim::{ObjectId, SeatChange, World};

use super::peer::{Peer, Status};
use crate::protocol::encryption::PublicKey;
use crate::protocol::packets::{BUILD, DisconnectReason, MOST_PLAYERS};
use crate::protocol::timing::{AWAY, GUEST_LOST, HOST_LOST, PARTING};

/// Counting those who are arriving or parting.
const MOST_VISITORS: usize = 16;
const MOST_NEWS: usize = 64;
/// Newcomers who wait for the host's yes.
const MOST_HELD: usize = 4;

/// A number is that of a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RosterEvent {
    Joined(usize),
    Returned(usize),
    Left(usize),
    Lost(usize),
    /// The newcomer with this number waits to be let in.
    Held(usize),
    /// Someone with this other build has knocked.
    TurnedAway(String),
}

impl fmt::Display for RosterEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Joined(number) => text!("Player $number has joined", number),
            Self::Returned(number) => text!("Player $number is back", number),
            Self::Left(number) => text!("Player $number has left", number),
            Self::Held(number) => text!(
                "Newcomer $number asks to join; answer under Co-op in the menu",
                number
            ),
            Self::TurnedAway(build) => text!(
                "Someone with Night Falls $build can't join, as this is $own",
                build,
                own = BUILD
            ),
            Self::Lost(number) => text!(
                "Player $number has been silent for a minute, and is out",
                number
            ),
        })
    }
}

#[derive(Default)]
pub(super) struct Roster {
    /// Whether the first seat is the host's.
    pub host_plays: bool,
    /// In the order that they came.
    pub peers: Vec<Peer>,
    removed: BTreeSet<PublicKey>,
    /// Once anyone has been removed, only these come in unasked, since the removed can make a new key.
    known: BTreeSet<PublicKey>,
    /// How many have had to wait.
    newcomers: usize,
    /// Each is news only once.
    other_builds: BTreeSet<String>,
    pub news: VecDeque<RosterEvent>,
}

impl Roster {
    pub fn new(host_plays: bool) -> Self {
        Self {
            host_plays,
            ..Self::default()
        }
    }

    pub fn has_standing_room(&self) -> bool {
        self.peers.len() < MOST_VISITORS
    }

    pub fn staying(&self) -> impl Iterator<Item = &Peer> {
        self.peers.iter().filter(|peer| peer.number().is_some())
    }

    fn tell(&mut self, news: RosterEvent) {
        self.news.truncate(MOST_NEWS);
        self.news.push_back(news);
    }

    pub fn reject(&mut self, build: String) {
        if self.other_builds.len() < MOST_VISITORS && self.other_builds.insert(build.clone()) {
            self.tell(RosterEvent::TurnedAway(build));
        }
    }

    /// They can't come back under this code.
    pub fn remove(&mut self, now: Duration, number: usize) {
        if let Some(peer) = self
            .peers
            .iter_mut()
            .find(|peer| peer.number() == Some(number))
        {
            peer.status = Status::Parting(now, DisconnectReason::Removed);
            self.removed.insert(peer.key);
        }
    }

    /// The numbers of the newcomers who wait.
    pub fn held(&self) -> impl Iterator<Item = usize> {
        self.peers.iter().filter_map(|peer| match peer.status {
            Status::Held(number) => Some(number),
            _ => None,
        })
    }

    pub fn answer(&mut self, now: Duration, newcomer: usize, lets_in: bool) {
        if let Some(peer) = self
            .peers
            .iter_mut()
            .find(|peer| peer.status == Status::Held(newcomer))
        {
            let (keys, status) = match lets_in {
                true => (&mut self.known, Status::Arriving(now)),
                false => (
                    &mut self.removed,
                    Status::Parting(now, DisconnectReason::TurnedAway),
                ),
            };
            keys.insert(peer.key);
            peer.status = status;
        }
    }

    /// Lets in those who have arrived, and lets go of those who have gone.
    pub fn review(&mut self, now: Duration) {
        for place in 0..self.peers.len() {
            let Peer {
                status,
                is_leaving,
                heard,
                ..
            } = self.peers[place];
            let news = match status {
                Status::Arriving(since) => {
                    self.peers[place].status = self.judge(now, place, since);
                    continue;
                }
                Status::Held(_) if is_leaving || now >= heard + HOST_LOST => {
                    self.peers[place].status = Status::Parting(now, DisconnectReason::Closed);
                    continue;
                }
                Status::Staying(number) if is_leaving => RosterEvent::Left(number),
                Status::Staying(number) if now >= heard + GUEST_LOST => RosterEvent::Lost(number),
                _ => continue,
            };
            if self.peers[place].body.is_some() {
                self.tell(news);
            }
            self.peers[place].status = Status::Parting(now, DisconnectReason::Closed);
        }
        self.peers.retain(
            |peer| !matches!(peer.status, Status::Parting(since, _) if now >= since + PARTING),
        );
    }

    /// One who has the key of a guest who has fallen silent is that guest, come back. If that guest
    /// goes on talking, the two just have copies of one key.
    fn judge(&mut self, now: Duration, place: usize, since: Duration) -> Status {
        let key = self.peers[place].key;
        if self.removed.contains(&key) {
            return Status::Parting(now, DisconnectReason::Removed);
        } else if !self.removed.is_empty() && !self.known.contains(&key) {
            if self.held().count() >= MOST_HELD {
                return Status::Parting(now, DisconnectReason::TurnedAway);
            }
            self.newcomers += 1;
            self.tell(RosterEvent::Held(self.newcomers));
            return Status::Held(self.newcomers);
        }
        let mut twins = self
            .peers
            .iter_mut()
            .filter(|other| other.key == key && other.number().is_some())
            .peekable();
        let has_twin = twins.peek().is_some();
        if let Some(old) = twins.find(|old| old.is_away(now)) {
            let status = std::mem::replace(
                &mut old.status,
                Status::Parting(now, DisconnectReason::Replaced),
            );
            self.peers[place].body = old.body.take();
            if let Status::Staying(number) = status {
                self.tell(RosterEvent::Returned(number));
            }
            return status;
        } else if has_twin && now < since + AWAY {
            return Status::Arriving(since);
        }
        let mut numbers = 1 + usize::from(self.host_plays)..=MOST_PLAYERS;
        let free =
            numbers.find(|number| self.staying().all(|other| other.number() != Some(*number)));
        self.known.extend(free.map(|_| key));
        free.map_or(
            Status::Parting(now, DisconnectReason::Full),
            Status::Staying,
        )
    }

    /// Gives each guest who is ready a body that is no one's, and says what else must change for
    /// the seats to fit the guests. Those whose bodies are yet to be made get them next time.
    pub fn seat(&mut self, world: &World) -> Vec<SeatChange> {
        let bodies = world.players.iter().map(|player| player.body);
        let mut spare: VecDeque<ObjectId> = bodies.skip(self.host_plays.into()).collect();
        for peer in &mut self.peers {
            let own = spare
                .iter()
                .position(|body| peer.number().is_some() && Some(*body) == peer.body);
            peer.body = own.and_then(|place| spare.remove(place));
        }
        let (mut seat_changes, mut loading) = (Vec::new(), 0);
        for place in 0..self.peers.len() {
            let peer = &mut self.peers[place];
            match (peer.number(), peer.body) {
                (Some(number), None) if peer.is_ready => {
                    peer.body = spare.pop_front();
                    match peer.body {
                        Some(_) => self.tell(RosterEvent::Joined(number)),
                        None => seat_changes.push(SeatChange::Join),
                    }
                }
                (Some(_), None) => loading += 1,
                _ => {}
            }
        }
        // One is kept for each guest who is still loading, and the world keeps its last player.
        let kept = loading.max(usize::from(spare.len() == world.players.len()));
        let leaving = spare
            .iter()
            .skip(kept)
            .rev()
            .filter_map(|body| world.seat_of(*body));
        seat_changes.extend(leaving.map(SeatChange::Leave));
        seat_changes
    }
}
