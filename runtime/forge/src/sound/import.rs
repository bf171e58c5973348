//! Reading a WAV or Ogg Vorbis file.

use std::io::Cursor;
use std::sync::Arc;

use content::{Asset, Problem, limits};
use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::samples::Samples;

/// Samples a second.
const RATES: std::ops::RangeInclusive<u32> = 1_000..=192_000;

pub(super) fn decode(file: &Asset) -> Result<Samples, Problem> {
    read(file.bytes.clone()).map_err(|reason| {
        Problem::error(format!(
            "the sound `{}` can't be played: {reason}",
            file.path
        ))
        .help(format!(
            "save it as WAV or Ogg Vorbis, in mono or stereo, and up to {} seconds long",
            limits::SOUND_SECONDS
        ))
    })
}

fn read(bytes: Arc<[u8]>) -> Result<Samples, Box<dyn std::error::Error>> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let (hint, options, tags) = Default::default();
    let mut reader = symphonia::default::get_probe().probe(&hint, stream, options, tags)?;
    let track = (reader.default_track(TrackType::Audio)).ok_or("it holds no sound")?;
    let (id, Some(CodecParameters::Audio(codec))) = (track.id, &track.codec_params) else {
        return Err("it holds no sound".into());
    };
    let has_length = track.num_frames.is_some();
    let rate = codec.sample_rate.filter(|rate| RATES.contains(rate));
    let rate = rate.ok_or("its sample rate is not from 1 to 192 kHz")?;
    let codecs = symphonia::default::get_codecs();
    let mut decoder = codecs.make_audio_decoder(codec, &Default::default())?;

    let (mut frames, mut samples) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) => packet,
            // A file that was written to a pipe states no length, and just ends.
            Err(Error::IoError(_)) if !has_length => break,
            other => {
                other?;
                break;
            }
        };
        if packet.track_id != id {
            continue;
        }
        let decoded = decoder.decode(&packet)?;
        let channels @ 1..=2 = decoded.num_planes() else {
            return Err("it has more than two channels".into());
        };
        decoded.copy_to_vec_interleaved(&mut samples);
        let level = |sample: f32| {
            if sample.is_nan() {
                0.0
            } else {
                sample.clamp(-1.0, 1.0)
            }
        };
        let pairs = samples.chunks_exact(channels);
        frames.extend(pairs.map(|pair| [pair[0], pair[channels - 1]].map(level)));
        if frames.len() > (limits::SOUND_SECONDS * rate) as usize {
            return Err("it is too long".into());
        }
    }
    if frames.is_empty() {
        return Err("it holds no sound".into());
    }
    Ok(Samples { rate, frames })
}
