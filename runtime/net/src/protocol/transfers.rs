//! What is too large for one message, cut into pieces that are sent again until each has come.

use std::io::{Read, Write};

use flate2::Compression;

use super::packets::{Ack, Fragment, Transfer, encode};

/// With one for each guest, in Base64, a broadcast is still under 256 KB.
const PIECE_BYTES: usize = 32 << 10;
const MOST_PIECES: usize = 1024;
/// The largest transfer once it is unpacked, and so the most that a world's cells can take.
pub(crate) const MOST_BYTES: usize = 24 << 20;

#[derive(Default)]
pub(crate) struct Sender {
    number: u64,
    packed: Vec<u8>,
    has_come: Vec<bool>,
    /// The place of the piece that was sent last.
    place: usize,
}

impl Sender {
    /// The next piece of the transfer that is under way, or else the first of a `fresh` one. A transfer
    /// of one piece is sent just once, as a fresher one will do as well.
    pub fn next(&mut self, fresh: impl FnOnce() -> Transfer) -> Fragment {
        let count = self.has_come.len();
        let mut places = (1..=count).map(|step| (self.place + step) % count);
        match places.find(|place| count > 1 && !self.has_come[*place]) {
            Some(place) => self.place = place,
            None => self.begin(&fresh()),
        }
        Fragment {
            transfer: self.number,
            place: self.place,
            count: self.has_come.len(),
            bytes: self
                .packed
                .chunks(PIECE_BYTES)
                .nth(self.place)
                .unwrap_or_default()
                .into(),
        }
    }

    fn begin(&mut self, transfer: &Transfer) {
        let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), Compression::new(3));
        let packed = packer
            .write_all(&encode(transfer))
            .and_then(|()| packer.finish());
        self.packed = packed.expect("memory takes any bytes");
        self.has_come = vec![false; self.packed.len().div_ceil(PIECE_BYTES)];
        (self.number, self.place) = (self.number + 1, 0);
    }

    pub fn handle_packet(&mut self, Ack(number, has_come): Ack) {
        if (number, has_come.len()) == (self.number, self.has_come.len()) {
            self.has_come = has_come;
        }
    }
}

#[derive(Default)]
pub(crate) struct Receiver {
    pub receipt: Ack,
    pieces: Vec<Vec<u8>>,
}

impl Receiver {
    /// The transfer that `piece` completes, if it does.
    pub fn take(
        &mut self,
        Fragment {
            transfer,
            place,
            count,
            bytes,
        }: Fragment,
    ) -> Option<Transfer> {
        if count > MOST_PIECES || place >= count {
            return None;
        }
        let Ack(number, has_come) = &mut self.receipt;
        if (transfer, count) != (*number, has_come.len()) {
            (*number, *has_come, self.pieces) =
                (transfer, vec![false; count], vec![Vec::new(); count]);
        }
        if std::mem::replace(&mut has_come[place], true) {
            return None;
        }
        self.pieces[place] = bytes;
        if has_come.contains(&false) {
            return None;
        }
        let (packed, mut plain) = (std::mem::take(&mut self.pieces).concat(), Vec::new());
        let unpacker = flate2::bufread::DeflateDecoder::new(packed.as_slice());
        unpacker
            .take(MOST_BYTES as u64)
            .read_to_end(&mut plain)
            .ok()?;
        postcard::from_bytes(&plain).ok()
    }
}
