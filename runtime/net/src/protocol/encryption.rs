//! The keys by which a host and each guest know one another, on a channel where all hear all.
//! It is the Noise protocol's IK handshake, and then its cipher with numbered messages.

use serde::Serialize;
use serde::de::DeserializeOwned;
use snow::{Builder, HandshakeState, StatelessTransportState};

use super::packets::{Packet, encode};

const PATTERN: &str = "Noise_IK_25519_ChaChaPoly_BLAKE2s";
/// More than either message of the handshake, or than the cipher adds to another.
const OVERHEAD: usize = 128;

pub(crate) type PublicKey = [u8; 32];
/// Names one handshake, and all that is sealed after it.
pub(crate) type SessionId = [u8; 8];

/// A guest's private key. With the same one again, they get their own body back.
#[derive(Clone)]
pub struct Identity {
    pub(crate) key: [u8; 32],
    /// Keeps other guests on this computer from using it meanwhile.
    pub(crate) _lock: Option<std::sync::Arc<std::fs::File>>,
}

impl Identity {
    pub fn random() -> Self {
        let mut key = [0; 32];
        getrandom::fill(&mut key).expect("the system has random numbers");
        Self { key, _lock: None }
    }
}

fn builder<'a>() -> Builder<'a> {
    Builder::new(PATTERN.parse().expect("the pattern is sound"))
}

/// A hello begins with a fresh public key, so no one else can make one that begins as it does.
pub(crate) fn session_of(hello: &[u8]) -> Option<SessionId> {
    hello.first_chunk().copied()
}

fn write(handshake: &mut HandshakeState) -> Option<Vec<u8>> {
    let mut message = vec![0; OVERHEAD];
    let length = handshake.write_message(&[], &mut message).ok()?;
    message.truncate(length);
    Some(message)
}

pub(crate) struct HostKeys {
    private: Vec<u8>,
    pub public: PublicKey,
}

impl HostKeys {
    pub fn random() -> Self {
        let pair = builder()
            .generate_keypair()
            .expect("the system has random numbers");
        Self {
            private: pair.private,
            public: pair.public.try_into().expect("a key has 32 bytes"),
        }
    }

    /// The seal, who it is shared with, and the answer to send. Anyone can repeat a hello that they
    /// have heard, so it proves nothing until something opens with the seal.
    pub fn answer(&self, hello: &[u8]) -> Option<(SecureChannel, PublicKey, Packet)> {
        let mut handshake = builder()
            .local_private_key(&self.private)
            .ok()?
            .build_responder()
            .ok()?;
        handshake.read_message(hello, &mut []).ok()?;
        let (session, guest) = (
            session_of(hello)?,
            handshake.get_remote_static()?.try_into().ok()?,
        );
        let answer = Packet::Answer(session, write(&mut handshake)?);
        Some((SecureChannel::of(session, handshake)?, guest, answer))
    }
}

/// A guest's half of a handshake.
pub(crate) struct GuestHello {
    pub session: SessionId,
    pub hello: Packet,
    handshake: Option<HandshakeState>,
}

impl GuestHello {
    pub fn begin(identity: &Identity, host: &PublicKey) -> Option<Self> {
        let builder = builder().local_private_key(&identity.key).ok()?;
        let mut handshake = builder
            .remote_public_key(host)
            .ok()?
            .build_initiator()
            .ok()?;
        let hello = write(&mut handshake)?;
        Some(Self {
            session: session_of(&hello)?,
            hello: Packet::Hello(hello),
            handshake: Some(handshake),
        })
    }

    /// After a false answer it can still take the true one.
    pub fn finish(&mut self, answer: &[u8]) -> Option<SecureChannel> {
        self.handshake
            .as_mut()?
            .read_message(answer, &mut [])
            .ok()?;
        SecureChannel::of(self.session, self.handshake.take()?)
    }
}

pub(crate) struct SecureChannel {
    pub session: SessionId,
    cipher: StatelessTransportState,
    /// The numbers of the latest message each way.
    sent: u64,
    opened: u64,
}

impl SecureChannel {
    fn of(session: SessionId, handshake: HandshakeState) -> Option<Self> {
        let cipher = handshake.into_stateless_transport_mode().ok()?;
        Some(Self {
            session,
            cipher,
            sent: 0,
            opened: 0,
        })
    }

    /// `None` for one of more than 64 KiB.
    pub fn seal(&mut self, message: &impl Serialize) -> Option<Packet> {
        let plain = encode(message);
        let mut sealed = vec![0; plain.len() + OVERHEAD];
        self.sent += 1;
        let length = self
            .cipher
            .write_message(self.sent, &plain, &mut sealed)
            .ok()?;
        sealed.truncate(length);
        Some(Packet::Sealed(self.session, self.sent, sealed))
    }

    /// `None` for one that is forged or altered, or no newer than the last.
    pub fn open<T: DeserializeOwned>(&mut self, number: u64, sealed: &[u8]) -> Option<T> {
        if number <= self.opened {
            return None;
        }
        let mut plain = vec![0; sealed.len()];
        let length = self.cipher.read_message(number, sealed, &mut plain).ok()?;
        self.opened = number;
        postcard::from_bytes(&plain[..length]).ok()
    }
}
