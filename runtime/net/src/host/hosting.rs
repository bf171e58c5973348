//! A host on a relay's channel, in real time.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use content::text;
use playthrough::Playthrough;

use super::{Host, Member, Presence};
use crate::error::NetError;
use crate::protocol::packets::MOST_PLAYERS;
use crate::protocol::timing::{BEAT, PARTING};
use crate::realtime::channels::Channels;
use crate::realtime::{Endpoint, LinkState, Relay, USUAL_PORT};

/// Which relay a host uses.
#[derive(Clone)]
pub enum RelayChoice {
    Elsewhere(Endpoint),
    /// One of its own, at just this address.
    Listening(SocketAddr),
    /// One of its own, at the usual port or else at any, for this computer or for its networks too.
    Own {
        is_open: bool,
    },
}

pub struct Hosting {
    pub host: Host,
    channels: Channels,
    /// The numbers of the uplinks to open, once the relay has let the host in.
    uplinks: Vec<usize>,
    relay: Option<Relay>,
    address: String,
    began: Instant,
}

impl RelayChoice {
    /// Its relay if that is the host's own, how the host reaches it, and how guests do.
    fn open(&self, usual_port: u16) -> Result<(Option<Relay>, Endpoint, String), NetError> {
        let relay = match *self {
            Self::Elsewhere(ref endpoint) => {
                return Ok((None, endpoint.clone(), endpoint.to_string()));
            }
            Self::Listening(address) => Relay::start(address)?,
            Self::Own { is_open } => {
                let ip = if is_open {
                    Ipv4Addr::UNSPECIFIED
                } else {
                    Ipv4Addr::LOCALHOST
                };
                Relay::start((ip, usual_port).into()).or_else(|_| Relay::start((ip, 0).into()))?
            }
        };
        let (mut own, mut theirs) = (relay.address(), relay.address());
        if own.ip().is_unspecified() {
            own.set_ip(if own.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                std::net::Ipv6Addr::LOCALHOST.into()
            });
            theirs.set_ip(address_on_the_network().unwrap_or(own.ip()));
        }
        Ok((Some(relay), Endpoint::at(own), theirs.to_string()))
    }
}

/// The one that the system would send from. Nothing is sent: the other address is kept for examples.
fn address_on_the_network() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket
        .connect((Ipv4Addr::new(192, 0, 2, 1), USUAL_PORT))
        .ok()?;
    Some(socket.local_addr().ok()?.ip())
}

impl Hosting {
    /// A host that `plays` has the first seat.
    pub fn begin(relay_choice: &RelayChoice, plays: bool) -> Result<Self, NetError> {
        let (relay, endpoint, address) = relay_choice.open(USUAL_PORT)?;
        let host = Host::new(plays, endpoint.is_metered());
        let first_guest = 1 + usize::from(plays);
        Ok(Self {
            channels: Channels::open(&endpoint, host.code()),
            uplinks: Vec::from_iter((first_guest..=MOST_PLAYERS).filter(|_| endpoint.is_metered())),
            host,
            relay,
            address,
            began: Instant::now(),
        })
    }

    /// With the same code and guests, and if it can, the same port.
    pub fn move_to(&mut self, relay_choice: &RelayChoice) -> Result<(), NetError> {
        let port = self
            .relay
            .take()
            .map_or(USUAL_PORT, |relay| relay.address().port());
        let endpoint;
        (self.relay, endpoint, self.address) = relay_choice.open(port)?;
        self.channels = Channels::open(&endpoint, self.host.code());
        Ok(())
    }

    /// The relay's, as a guest should give it.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// How to join, in a sentence.
    pub fn invitation(&self) -> String {
        let (code, address) = (self.host.code(), &self.address);
        let command = format!("nightfalls join {code} --relay {address}");
        text!("The code is $code. To join: $command", code, command)
    }

    /// Whether other computers can reach its own relay, if it has one.
    pub fn is_open(&self) -> Option<bool> {
        self.relay
            .as_ref()
            .map(|relay| !relay.address().ip().is_loopback())
    }

    pub fn link_state(&self) -> LinkState {
        self.channels.link_state()
    }

    /// The next thing that the host should be told, if there is one.
    pub fn news(&mut self) -> Option<String> {
        let of_guests = self.host.news().map(|news| news.to_string());
        of_guests.or_else(|| self.channels.news())
    }

    pub fn now(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn members(&self) -> Vec<Member> {
        self.host.members(self.now())
    }

    /// How many are neither loading nor away.
    pub fn guests_here(&self) -> usize {
        self.members()
            .iter()
            .filter(|member| member.presence == Presence::Here)
            .count()
    }

    /// Takes in what has come. Call it before stepping.
    pub fn receive(&mut self) -> Result<(), NetError> {
        for payload in self.channels.receive() {
            self.host.handle_packet(self.now(), &payload);
        }
        if self.link_state() == LinkState::Joined {
            for number in self.uplinks.drain(..) {
                self.channels.open_uplink(number);
            }
        }
        self.host.set_uplinks(self.channels.joined_uplinks());
        match self.link_state() {
            LinkState::Failed(error) => Err(error),
            _ => Ok(()),
        }
    }

    /// Sends what is due. Call it after stepping, and also while the game stands still.
    pub fn transmit(&mut self, playthrough: &Playthrough) {
        if let Some(payload) = self.host.transmit(self.now(), playthrough) {
            self.channels.send(None, payload);
        }
    }

    /// Waits a moment at most, for the guests to have the world as it ended and to know that it has.
    pub fn close(mut self, playthrough: &Playthrough) {
        let deadline = self.now() + PARTING;
        self.host.close();
        while self.receive().is_ok() && !self.host.is_deserted(self.now()) && self.now() < deadline
        {
            self.transmit(playthrough);
            std::thread::sleep(BEAT / 4);
        }
    }
}
