//! For fuzzing: the readers of messages, with no socket or seal in front of them.

use std::sync::Arc;

use playthrough::Origin;
use serde_json::json;
use sim::{Gaze, Input};
use tokio_tungstenite::tungstenite::Message as Frame;

use crate::protocol::mod_files::{Chunk, ChunkId, ListedFile, Partial};
use crate::protocol::packets::{
    Ack, GuestUpdate, HostUpdate, Packet, Transfer, encode, envelope, packets,
};
use crate::protocol::transfers::{Receiver, Sender};
use crate::realtime::{Message, Version};

/// One of each sort that [`read`] takes.
pub fn samples(origin: Arc<Origin>) -> Vec<Vec<u8>> {
    let welcome = Transfer::Welcome { epoch: 1, origin };
    let id = ChunkId {
        package: 1,
        file: Some(2),
        chunk: 0,
    };
    let up = GuestUpdate {
        epoch: 1,
        is_ready: true,
        version: 7,
        receipt: Ack(1, vec![true]),
        first: 9,
        inputs: vec![Input::idle(Gaze::default()); 2],
        wanted: vec![id],
        is_leaving: false,
    };
    let payload = envelope(&[Packet::Knock, Packet::Hello(vec![7; 40])]).unwrap_or(json!({}));
    let broadcast = Message::broadcast("realtime:room", "play", payload.clone());
    let frames = [Version::One, Version::Two].map(|version| broadcast.write(version));
    let mut samples: Vec<_> = frames
        .into_iter()
        .flatten()
        .map(|frame| frame.into_data().into())
        .collect();
    samples.push(
        [
            b"\x03\x01\x01\x04\x04\x00\x0112roomplay",
            payload.to_string().as_bytes(),
        ]
        .concat(),
    );
    samples.extend([encode(&up), encode(&welcome)]);
    samples.push(encode(&HostUpdate::Chunks(
        1,
        Vec::from_iter(Chunk::of(id, &[7; 100])),
    )));
    samples.push(encode(&HostUpdate::Piece(
        Sender::default().next(|| welcome),
    )));
    samples
}

/// Whether `bytes` are a message of any sort.
pub fn read(bytes: &[u8]) -> bool {
    let frames = [
        Frame::binary(bytes.to_vec()),
        Frame::text(String::from_utf8_lossy(bytes).into_owned()),
    ];
    let mut is_one = false;
    for version in [Version::One, Version::Two] {
        for message in frames
            .iter()
            .filter_map(|frame| Message::read(frame, version))
        {
            packets(&message.payload["payload"]);
            message.write(Version::One);
            is_one |= message.write(Version::Two).is_some();
        }
    }
    match postcard::from_bytes(bytes) {
        Ok(HostUpdate::Piece(piece)) => is_one |= Receiver::default().take(piece).is_some(),
        Ok(HostUpdate::Chunks(_, chunks)) => {
            let mut file = Partial::of_size(100);
            chunks.iter().for_each(|chunk| file.take(chunk));
            is_one |= file.is_whole();
        }
        _ => _ = postcard::from_bytes::<Vec<ListedFile>>(bytes),
    }
    is_one
        | postcard::from_bytes::<GuestUpdate>(bytes).is_ok()
        | postcard::from_bytes::<Transfer>(bytes).is_ok()
}
