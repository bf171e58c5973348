use forge::Cue;

use crate::*;

const PLUCK: &str = "level: [(0, 0), (0.002, 1), (0.06, 0)]";

fn cue(recipe: &str) -> Arc<Cue> {
    let BuiltAsset::Sound(cue) = sound(&[("sounds/a.ron", recipe)]) else {
        panic!()
    };
    cue
}

/// Of a 50 Hz tone, a second long at 8,000 frames a second.
fn tone(height: f32) -> Vec<u8> {
    crate::sound_files::wav(
        1,
        &Vec::from_iter(
            (0..8000).map(|frame| {
                (height * (frame as f32 * std::f32::consts::TAU / 160.0).sin()) as i16
            }),
        ),
    )
}

#[test]
fn each_lint_fails_a_sound_that_breaks_it_and_passes_one_that_does_not() {
    let takes = [
        ("sounds/loud.wav", tone(16000.0)),
        ("sounds/soft.wav", tone(11000.0)),
        ("sounds/near.wav", tone(14000.0)),
    ];
    for (words, recipe, broken, sound_one) in [
        (
            "variant 1 is 3.3 dB louder than variant 2",
            r#"(variants: 2, layers: [(source: Takes(["loud", "?"]))])"#,
            "soft",
            "near",
        ),
        (
            "louder than",
            r#"(variants: 2, ? layers: [(source: Takes(["loud", "soft"]))])"#,
            "",
            "loudness: -24,",
        ),
        (
            "through the limiter, not -6",
            &format!("(loudness: ?, layers: [(source: White, {PLUCK})])"),
            "-6",
            "-30",
        ),
        (
            "second attack",
            &format!("(is: Hit, layers: [(source: White, {PLUCK}, notes: [(0, 0), (?, 0)])])"),
            "0.03",
            "0.001",
        ),
        (
            "peaks at 0.2",
            "(is: Swing(peak: 0.1), layers: [(source: Sine(900), level: [(0, 0), (?, 1), (0.4, 0)])])",
            "0.21",
            "0.1",
        ),
        (
            "lasts 2.00 s, past its cap of 1.5 s",
            r#"(cap: 1.5, layers: [(source: Sound("soft"), bend: ?)])"#,
            "-12",
            "-2",
        ),
        (
            "clicks",
            "(is: Loop(seconds: 1, seam: ?), layers: [(source: Sine(100.3))])",
            "0",
            "0.2",
        ),
    ] {
        let files = |choice: &str| {
            [
                &[("sounds/a.ron", recipe.replace('?', choice).into_bytes())],
                &takes[..],
            ]
            .concat()
        };
        let found = said(&made(&files(broken)).problems);
        assert!(
            found.contains(words) && found.contains("sounds/a.ron:1:"),
            "wanted `{words}` in\n{found}"
        );
        sound(&files(sound_one));
    }
    assert!(
        said(&made(&[("sounds/a.wav", tone(50000.0))]).problems)
            .contains("`toy/sounds/a.wav` clips")
    );
    sound(&[("sounds/a.wav", tone(32000.0))]);
    assert!(said(&made(&[("sounds/a.wav", tone(0.0))]).problems).contains("is silent"));
}

#[test]
fn variants_of_equal_power_but_unequal_pitch_are_compared_as_they_are_heard() {
    let note = |hertz: u32| {
        format!("(layers: [(source: Sine({hertz}), gain: -12, level: [(0, 1), (1, 1)])])")
    };
    let files = [
        (
            "sounds/a.ron",
            r#"(variants: 2, layers: [(source: Takes(["low", "high"]))])"#.into(),
        ),
        ("sounds/low.ron", note(200)),
        ("sounds/high.ron", note(4000)),
    ];
    assert!(said(&made(&files).problems).contains("variant 2 is 4."));
}

#[test]
fn a_note_has_its_pitch_and_the_standards_loudness() {
    // The standard's own case: a 1 kHz tone at -23 dB in both ears reads -23 LUFS.
    let tone = cue("(layers: [(source: Sine(1000), gain: -23, level: [(0, 1), (2, 1)])])");
    assert_near(tone.takes[0].measure.loudness.unwrap(), -23.0, 0.1);
    let octave_up =
        cue(r#"(layers: [(source: Sine("A3"), notes: [(0, 12)], level: [(0, 1), (1, 1)])])"#);
    assert_near(
        octave_up.takes[0]
            .samples
            .frames
            .windows(2)
            .filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0)
            .count() as f32,
        440.0,
        1.0,
    );
}

#[test]
fn the_limiter_holds_a_loud_mix_under_full_scale_and_variants_differ() {
    let cue = cue(&format!(
        "(variants: 3, layers: [(source: White, gain: 30, {PLUCK})])"
    ));
    assert!(
        cue.takes
            .iter()
            .all(|take| (-3.0..=-0.99).contains(&take.measure.peak)
                && take.measure.clips_at.is_none())
    );
    assert_ne!(cue.takes[0].samples, cue.takes[1].samples);
}

#[test]
fn a_degenerate_circular_or_oversized_sound_is_an_error_at_its_field() {
    for (recipe, culprit, words) in [
        ("(layers: [])", "layers", "there are 0 layers"),
        (
            "(is: Loop(seconds: 2), layers: [(source: White, level: [(0, 1), (1, 0)], notes: [(3, 0)])])",
            "(3, 0)",
            "after the loop's end",
        ),
        ("(layers: [(source: White)])", "(source", "never end"),
        (
            "(layers: [(source: White, level: [(0, 0), (1, 0)])])",
            "layers",
            "no sound",
        ),
        (
            r#"(layers: [(source: Sine("H2"), level: [(0, 1), (1, 0)])])"#,
            r#""H2""#,
            "not a pitch",
        ),
        (
            r#"(layers: [(source: Sound("a"))])"#,
            r#""a""#,
            "round in a circle",
        ),
        (
            "(layers: [(source: White, level: [(0, 1), (9000, 0)])])",
            "layers",
            "the limit is 120 s",
        ),
    ] {
        assert_refused(&[("sounds/a.ron", recipe)], culprit, words);
    }
}

#[test]
fn what_is_raised_past_hearing_does_not_fold_back_into_it() {
    let raised = |hertz: u32| {
        let files = [
            (
                "sounds/a.ron",
                r#"(layers: [(source: Sound("tone"), notes: [(0, 12)])])"#.into(),
            ),
            (
                "sounds/tone.ron",
                format!(
                    "(layers: [(source: Sine({hertz}), gain: -12, level: [(0, 0), (0.5, 1), (1, 0)])])"
                ),
            ),
        ];
        let Some(BuiltAsset::Sound(cue)) = made(&files).thing else {
            return f32::MIN;
        };
        cue.takes[0].measure.peak
    };
    assert_near(raised(2000), -12.0, 0.5);
    assert!(raised(20_000) < -45.0, "{}", raised(20_000));
}

#[test]
fn a_reverb_leaves_arithmetic_as_it_was_on_every_thread() {
    for variants in [1, 8] {
        cue(&format!(
            "(variants: {variants}, reverb: (seconds: 0.2, mix: 0.5), layers: [(source: Sine(440), {PLUCK})])"
        ));
    }
    let keeps_tiny_numbers = || (std::hint::black_box(f32::MIN_POSITIVE) / 2.0).to_bits() != 0;
    assert!(keeps_tiny_numbers());
    assert!(!rayon::broadcast(|_| keeps_tiny_numbers()).contains(&false));
}
