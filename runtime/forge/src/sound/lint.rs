//! What is wrong with a sound that can still be played.

use content::{Problem, ValueRef};

use super::Take;
use super::recipe::{Purpose, Recipe};

/// Decibels between the loudest variant and the softest.
const MOST_SPREAD: f32 = 2.0;
/// Decibels under its stated loudness.
const MOST_SHORTFALL: f32 = 2.0;
/// Seconds either side of its stated time within which a swing peaks.
const ON_TIME: f32 = 0.008;

pub(super) fn of_file(path: &str, take: &Take) -> Vec<Problem> {
    let clipping = take
        .measure
        .clips_at
        .map(|at| Problem::warning(format!("`{path}` clips, first at {at:.3} s")));
    let silence = take
        .samples
        .frames
        .iter()
        .all(|frame| *frame == [0.0; 2])
        .then(|| Problem::warning(format!("`{path}` is silent")).help("record or export it again"));
    clipping
        .map(|problem| problem.help("record or export it with less gain"))
        .into_iter()
        .chain(silence)
        .collect()
}

/// `top` is that of the recipe's file. Each lint speaks of the first variant that fails it.
pub(super) fn of_recipe(recipe: &Recipe, takes: &[Take], top: ValueRef) -> Vec<Problem> {
    let mut faults = Vec::from_iter(spread(takes, top));
    let mut lint = |field: &str, help: &str, fault: &dyn Fn(&Take) -> Option<String>| {
        let first = takes
            .iter()
            .zip(1..)
            .find_map(|(take, number)| Some((number, fault(take)?)));
        faults.extend(first.map(|(number, fault)| {
            let subject = if takes.len() == 1 {
                "this sound".into()
            } else {
                format!("variant {number}")
            };
            top.field(field)
                .warning(format!("{subject} {fault}"))
                .help(help)
        }));
    };
    let cap = recipe.cap();
    lint(
        "cap",
        "shorten its layers or its reverb, or raise `cap`; a recording that is lowered an octave lasts twice as long",
        &|take| {
            let seconds = take.samples.seconds();
            (seconds > cap).then(|| format!("lasts {seconds:.2} s, past its cap of {cap} s"))
        },
    );
    lint(
        "loudness",
        "lower `loudness`, or make the sound fuller around its peak",
        &|take| {
            let (wanted, is) = (recipe.loudness?.0, take.measure.loudness?);
            (wanted - is > MOST_SHORTFALL)
                .then(|| format!("reaches only {is:.1} LUFS through the limiter, not {wanted}"))
        },
    );
    match recipe.is {
        Purpose::Effect => {}
        Purpose::Hit => lint(
            "is",
            "have its layers begin together, or soften the later one",
            &|take| {
                take.measure
                    .second_attack
                    .map(|at| format!("is a hit with a second attack, at {at:.3} s"))
            },
        ),
        Purpose::Swing { peak } => lint(
            "is",
            "make its layers' `level` highest at the `peak` time",
            &|take| {
                let at = take.measure.loudest_at;
                ((at - peak.0).abs() > ON_TIME)
                    .then(|| format!("peaks at {at:.3} s, not at {} s", peak.0))
            },
        ),
        Purpose::Loop { .. } => lint(
            "is",
            "give it a `seam`, end each steady layer's curves where they begin, and fade each note in",
            &|take| {
                take.measure
                    .clicks
                    .then(|| "clicks where its end meets its beginning".into())
            },
        ),
    }
    faults
}

fn spread(takes: &[Take], top: ValueRef) -> Option<Problem> {
    let levels = || {
        takes
            .iter()
            .zip(1..)
            .filter_map(|(take, number)| Some((take.measure.loudness?, number)))
    };
    let (softest, loudest) = (
        levels().min_by(|a, b| a.0.total_cmp(&b.0))?,
        levels().max_by(|a, b| a.0.total_cmp(&b.0))?,
    );
    let apart = loudest.0 - softest.0;
    (apart > MOST_SPREAD).then(|| {
        let message = format!("variant {} is {apart:.1} dB louder than variant {}, and they may be {MOST_SPREAD} dB apart", loudest.1, softest.1);
        top.field("variants").warning(message).help("set `loudness` to even them out; if it is set, lower it until every variant reaches it")
    })
}
