//! Reading a sound's file: all of a short one, and the beginning of a long one.

use content::{Asset, Problem, limits};

use super::decoder::{Decoder, Reason};
use super::samples::Samples;

/// Of a long file, for the editor to show and play.
const EXCERPT_SECONDS: u32 = 10;

/// With whether it is long, and so is to be decoded as it plays.
pub(super) fn decode(file: &Asset) -> Result<(Samples, bool), Problem> {
    read(file).map_err(|reason| {
        let minutes = limits::STREAM_SECONDS / 60;
        Problem::error(format!("the sound `{}` can't be played: {reason}", file.path)).help(format!(
            "save it as WAV, Ogg Vorbis, MP3 or FLAC, in mono or stereo, and up to {minutes} minutes long"
        ))
    })
}

fn read(file: &Asset) -> Result<(Samples, bool), Reason> {
    let (mut decoder, mut frames) = (Decoder::open(&file.bytes)?, Vec::new());
    let (rate, stated) = (decoder.rate, decoder.length.unwrap_or(0));
    let frames_in = |seconds: u32| u64::from(seconds) * u64::from(rate);
    if stated > frames_in(limits::STREAM_SECONDS) {
        return Err("it is too long".into());
    }
    let is_known_to_be_long = stated > frames_in(limits::SOUND_SECONDS);
    let most = frames_in(if is_known_to_be_long {
        EXCERPT_SECONDS
    } else {
        limits::SOUND_SECONDS
    }) as usize;
    while frames.len() <= most && decoder.read(&mut frames)? {}
    let is_long = frames.len() > most;
    if is_long {
        frames.truncate(frames_in(EXCERPT_SECONDS) as usize);
        frames.shrink_to_fit();
    } else if frames.is_empty() {
        return Err("it holds no sound".into());
    }
    Ok((Samples { rate, frames }, is_long))
}
