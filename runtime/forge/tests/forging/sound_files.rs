use content::Problem;
use forge::Samples;

use crate::*;

/// 16-bit samples, at 8,000 frames a second.
pub fn wav(channels: u16, samples: &[i16]) -> Vec<u8> {
    let data: Vec<u8> = samples
        .iter()
        .flat_map(|sample| sample.to_le_bytes())
        .collect();
    let (length, block) = (data.len() as u32, channels * 2);
    let parts: [&[u8]; 13] = [
        b"RIFF",
        &(length + 36).to_le_bytes(),
        b"WAVEfmt ",
        &16u32.to_le_bytes(),
        &1u16.to_le_bytes(),
        &channels.to_le_bytes(),
        &8000u32.to_le_bytes(),
        &(8000 * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &16u16.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        &data,
    ];
    parts.concat()
}

fn decode(bytes: &[u8]) -> Result<Samples, Problem> {
    let made = Forge::default()
        .everything(&package(&[("sounds/hum.WAV", bytes)]))
        .remove(0);
    match &made.thing {
        Some(BuiltAsset::Sound(cue)) => Ok(Samples {
            rate: cue.takes[0].samples.rate,
            frames: cue.takes[0].samples.frames.clone(),
        }),
        _ => Err(made.problems.first()),
    }
}

#[test]
fn mono_is_heard_in_both_ears_and_stereo_in_each() {
    let mono = decode(&wav(1, &[16384, -32768])).unwrap();
    assert_eq!(
        (mono.rate, mono.frames),
        (8000, vec![[0.5, 0.5], [-1.0, -1.0]])
    );
    assert_eq!(
        decode(&wav(2, &[16384, -32768])).unwrap().frames,
        [[0.5, -1.0]]
    );
}

#[test]
fn a_sound_that_is_damaged_too_wide_or_too_long_is_an_error_that_names_it() {
    assert!(decode(&wav(1, &vec![0; 8000 * 120])).is_ok());
    for (bytes, cause) in [
        (b"ID3 an MP3".to_vec(), "can't be played"),
        (wav(1, &[0; 50])[..30].to_vec(), "can't be played"),
        (wav(4, &[0; 8]), "more than two channels"),
        (wav(1, &vec![0; 8000 * 3600 + 1]), "too long"),
    ] {
        let message = decode(&bytes).err().unwrap().message;
        assert!(
            message.contains("toy/sounds/hum.WAV") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn no_damage_to_a_header_makes_reading_it_panic() {
    let whole = wav(2, &[1; 64]);
    for (place, byte) in (0..44).flat_map(|place| [0, 1, 0x7f, 0xff].map(|byte| (place, byte))) {
        let mut damaged = whole.clone();
        damaged[place] = byte;
        assert!(decode(&damaged).map_or(true, |samples| samples.frames.len() <= 128));
    }
}

#[test]
fn a_file_that_was_written_to_a_pipe_is_read_to_its_end() {
    let mut piped = wav(1, &[900; 3000]);
    piped[4..8].fill(0xff);
    piped[40..44].fill(0xff);
    assert_eq!(
        decode(&piped).unwrap(),
        decode(&wav(1, &[900; 3000])).unwrap()
    );
}

#[test]
fn a_recording_of_over_two_minutes_is_kept_as_its_file_and_its_first_ten_seconds() {
    let whole = wav(1, &vec![900; 8000 * 600]);
    let BuiltAsset::Sound(cue) = sound(&[("sounds/a.wav", &whole)]) else {
        panic!()
    };
    assert_eq!(cue.stream.as_deref(), Some(&whole[..]));
    assert_eq!(cue.takes[0].samples.seconds(), 10.0);

    let recipe = r#"(layers: [(source: Sound("a"))])"#.into();
    let made = made(&[("sounds/b.ron", recipe), ("sounds/a.wav", whole)]);
    assert!(said(&made.problems).contains("`a` is longer than 120 s"));
}

#[test]
fn an_mp3_whose_bit_rate_falls_and_which_states_no_length_is_read_to_its_end() {
    // Silent frames of 1,152 samples at 44.1 kHz: at 320 kbit/s, and at 32.
    let frame =
        |rate: u8, bytes: usize| [vec![0xff, 0xfb, rate << 4, 0], vec![0; bytes - 4]].concat();
    let file = [frame(14, 1044).repeat(40), frame(1, 104).repeat(200)].concat();
    assert_eq!(decode(&file).unwrap().frames.len(), 240 * 1152);
}
