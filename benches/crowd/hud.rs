//! What 200 labels and a map of 500 marks add to a tick that steers those 500 chasers.

use std::hint::black_box;

use super::*;

const CHASERS: usize = 500;

/// Seconds for a tick and the frame that is made from it.
fn time_with_frames(run: &mut Playthrough) -> f64 {
    let began = Instant::now();
    for _ in 0..TICKS_A_ROUND {
        run.step(&[]);
        black_box(run.frame());
    }
    began.elapsed().as_secs_f64() / TICKS_A_ROUND as f64
}

pub fn measure(folder: &Path, sandbox: &Sandbox) -> Outcome<()> {
    let (text, problems) = (room(CHASERS)?, &mut Problems::default());
    let prepared = problems.unless_errors(|problems| {
        let source = Source::parse("crowd".into(), text.as_bytes(), problems)?;
        let room = Room::read(source, problems)?;
        let mut library = Library::built_in(problems);
        library.add_path(folder, problems)?;
        let bare = Setup::prepare(&room, &library, sandbox, problems)?;
        let files = [
            (
                "mod.ron",
                r#"(id: "hud", name: "", version: "1.0.0", api: "1.1")"#,
            ),
            (MAIN_SCRIPT, include_str!("hud.luau")),
        ];
        library.add(problems.note(ModFiles::of("hud", files))?, problems)?;
        let labelled = Setup::prepare(&room, &library, sandbox, problems)?;
        Some([bare, labelled].map(|setup| Playthrough::begin(&setup, 0, 1)))
    });
    let mut runs = prepared.ok_or_else(|| problems.first())?;
    for run in &mut runs {
        time(run, WARM_TICKS);
    }
    let round = |_| {
        runs.each_mut()
            .map(|run| [time(run, TICKS_A_ROUND), time_with_frames(run)])
    };
    let rounds: Vec<[[f64; 2]; 2]> = (0..ROUNDS).map(round).collect();
    let frame = runs[1].frame();
    if frame.labels.len() != 200 || !frame.hud.iter().any(|entry| entry.owner.as_ref() == "hud") {
        return Err(format!("the labels or the map aren't shown: {:?}", frame.faults).into());
    }
    for (way, what) in ["a tick", "a tick and its frame"].into_iter().enumerate() {
        let [bare, labelled] = [0, 1].map(|run| {
            median(
                rounds
                    .iter()
                    .map(|round| round[run][way] * 1000.0)
                    .collect(),
            )
        });
        println!(
            "{CHASERS} chasers, {what}: {bare:.3} ms, and {labelled:.3} ms with labels and a map"
        );
        let ratios = rounds
            .iter()
            .map(|[bare, labelled]| labelled[way] / bare[way]);
        verdict(
            &format!("with / without, {what}"),
            median(ratios.collect()),
            1.25,
        );
    }
    Ok(())
}
