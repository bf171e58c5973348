//! Baking, linting and sketching 300 clips, against the time that they take to play; and loading them again.

mod common;

use std::error::Error;
use std::time::Instant;

use common::verdict_on;
use content::{ModFiles, Package, Problems};
use forge::{BuiltAsset, Forge};

const CLIPS: usize = 300;
const GUARD: &str = include_str!("../examples/mods/ruins/clips/guard.ron");
/// Two-handed, with a hit window, which is the most work for the solver.
const CLEAVE: &str = include_str!("../examples/mods/ruins/clips/cleave.ron");

fn main() -> Result<(), Box<dyn Error>> {
    let cleaves = (1..CLIPS).map(|number| {
        (
            format!("clips/{number}.ron"),
            CLEAVE.replace(
                "tip: 1.05",
                &format!("tip: {}", 0.8 + number as f32 / 500.0),
            ),
        )
    });
    let others = [
        (
            "mod.ron",
            r#"(id: "many", name: "", version: "1.0.0", api: "1.0")"#,
        ),
        ("clips/guard.ron", GUARD),
    ];
    let files = ModFiles::of(
        "many",
        cleaves.chain(others.map(|(name, text)| (name.into(), text.into()))),
    )?;
    let (package, cache) = (
        Package::read(files, &mut Problems::default()).ok_or("the mod can't be read")?,
        tempfile::tempdir()?,
    );
    let load = || {
        let (forge, began) = (Forge::new(Some(cache.path().into())), Instant::now());
        (
            forge.everything(&package),
            began.elapsed().as_secs_f32(),
            forge.builds(),
        )
    };

    let (all, baking, built) = load();
    let (began, mut playing) = (Instant::now(), 0.0);
    for made in &all {
        let Some(BuiltAsset::Clip(clip)) = &made.thing else {
            return Err(made.problems.first().into());
        };
        std::hint::black_box(forge::filmstrip(&made.id, clip).png());
        playing += clip.motion.seconds;
    }
    let (sketching, (_, again, rebuilt)) = (began.elapsed().as_secs_f32(), load());
    println!(
        "{built} clips that play for {playing:.0} s: baked and linted in {baking:.2} s, sketched in {sketching:.2} s"
    );
    println!("a second load: {again:.2} s, {rebuilt} built");
    let ratio = (baking + sketching) / playing;
    let is_met = ratio < 0.1 && rebuilt == 0;
    verdict_on(
        "made / played",
        ratio.into(),
        is_met,
        "under 0.1, with none built again",
    );
    Ok(())
}
