//! Decoding a WAV, Ogg Vorbis, MP3 or FLAC file, a packet at a time.

use std::error::Error as StdError;
use std::io::Cursor;
use std::ops::RangeInclusive;

use content::FileBytes;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::well_known as codec;
use symphonia::core::codecs::audio::{AudioCodecId, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};

/// Samples a second.
const RATES: RangeInclusive<u32> = 1_000..=192_000;

/// For naming what can't be played: the codecs that the library can tell, and what the first bytes of other files hold.
const OTHER_CODECS: [(AudioCodecId, &str); 6] = [
    (codec::CODEC_ID_OPUS, "Opus"),
    (codec::CODEC_ID_ADPCM_MS, "Microsoft ADPCM"),
    (codec::CODEC_ID_ADPCM_IMA_WAV, "IMA ADPCM"),
    (codec::CODEC_ID_MP1, "MP1"),
    (codec::CODEC_ID_MP2, "MP2"),
    (codec::CODEC_ID_AAC, "AAC"),
];
const OTHER_FORMATS: [(&[u8], &str); 7] = [
    (b"ftyp", "MP4, which usually holds AAC"),
    (b"\x1aE\xdf\xa3", "WebM or Matroska"),
    (b"AIFF", "AIFF"),
    (b"Speex   ", "Speex"),
    (b"\x30\x26\xb2\x75", "WMA"),
    (b"\0\0\0\x31\0", "GSM in a WAV file"),
    (b"\0\0\0\x55\0", "MP3 in a WAV file"),
];

pub type Reason = Box<dyn StdError>;

pub struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// Frames a second.
    pub rate: u32,
    /// Its frames, if it says.
    pub length: Option<u64>,
    /// Such files are often cut from others, and begin or end in the middle of a packet.
    is_mp3: bool,
    samples: Vec<f32>,
}

fn lacked(name: &str) -> Reason {
    format!("it is {name}, which the game can't decode").into()
}

impl Decoder {
    pub fn open(bytes: &FileBytes) -> Result<Self, Reason> {
        let mut opened = Self::of(Box::new(Cursor::new(bytes.clone())));
        // Where the library can seek, it guesses the length of an MP3 that states none from the first frames, and stops there.
        if opened.as_ref().is_ok_and(|decoder| decoder.is_mp3) {
            opened = Self::of(Box::new(ReadOnlySource::new(Cursor::new(bytes.clone()))));
        }
        opened.map_err(|reason| {
            let head = &bytes[..bytes.len().min(40)];
            let holds = |mark: &[u8]| head.windows(mark.len()).any(|some| some == mark);
            let other = OTHER_FORMATS.iter().find(|(mark, _)| holds(mark));
            other.map_or(reason, |(_, name)| lacked(name))
        })
    }

    fn of(source: Box<dyn MediaSource>) -> Result<Self, Reason> {
        let stream = MediaSourceStream::new(source, Default::default());
        let (hint, options, tags) = Default::default();
        let reader = symphonia::default::get_probe().probe(&hint, stream, options, tags)?;
        let track = (reader.default_track(TrackType::Audio)).ok_or("it holds no sound")?;
        let Some(CodecParameters::Audio(audio)) = &track.codec_params else {
            return Err("it holds no sound".into());
        };
        if let Some((_, name)) = OTHER_CODECS.iter().find(|(id, _)| *id == audio.codec) {
            return Err(lacked(name));
        }
        let rate = audio.sample_rate.filter(|rate| RATES.contains(rate));
        Ok(Self {
            rate: rate.ok_or("its sample rate is not from 1 to 192 kHz")?,
            codec: symphonia::default::get_codecs()
                .make_audio_decoder(audio, &Default::default())?,
            track: track.id,
            length: track.num_frames,
            is_mp3: audio.codec == codec::CODEC_ID_MP3,
            samples: Vec::new(),
            reader,
        })
    }

    /// Adds the next packet's frames, each left and right, to `frames`. Says whether there was one.
    pub fn read(&mut self, frames: &mut Vec<[f32; 2]>) -> Result<bool, Reason> {
        let packet = match self.reader.next_packet() {
            Ok(Some(packet)) => packet,
            Ok(None) => return Ok(false),
            // A file that was written to a pipe states no length, and just ends.
            Err(Error::IoError(_)) if self.length.is_none() || self.is_mp3 => return Ok(false),
            Err(error) => return Err(error.into()),
        };
        if packet.track_id != self.track {
            return Ok(true);
        }
        let decoded = match self.codec.decode(&packet) {
            Err(Error::DecodeError(_)) if self.is_mp3 => return Ok(true),
            decoded => decoded?,
        };
        let channels @ 1..=2 = decoded.num_planes() else {
            return Err("it has more than two channels".into());
        };
        decoded.copy_to_vec_interleaved(&mut self.samples);
        let level = |sample: f32| {
            if sample.is_nan() {
                0.0
            } else {
                sample.clamp(-1.0, 1.0)
            }
        };
        let pairs = self.samples.chunks_exact(channels);
        frames.extend(pairs.map(|pair| [pair[0], pair[channels - 1]].map(level)));
        Ok(true)
    }
}
