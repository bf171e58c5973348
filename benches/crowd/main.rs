//! A whole tick with a crowd that chases the player, collides with walls and keeps apart: steered
//! by a sandboxed mod, by the same rule in native Rust, by two scripts, and, for scale, as entities in Luanti.

#[path = "../common/mod.rs"]
mod common;
mod hud;
mod luanti;
mod native;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::time::Instant;

use authoring::Builder;
use common::{median, verdict};
use content::{CODE_FILE, MAIN_SCRIPT, ModFiles, Problems, Room, Source};
use glam::Vec3;
use library::{Home, Library};
use playthrough::{Playthrough, Setup};
use sandbox::Sandbox;
use sim::{Object, level};

const COUNTS: [usize; 2] = [1_000, 10_000];
/// Long enough for the farthest to have joined the crush round the player, which is the worst case.
const WARM_TICKS: usize = 45 * 60;
/// In each round, each run takes its turn, so that a slow spell of the machine falls on them all.
const ROUNDS: usize = 15;
/// Enough to hold one of the checkpoints that a run takes as it goes.
const TICKS_A_ROUND: usize = 300;

const SCRIPTS: [&str; 2] = [
    include_str!("one-at-a-time.luau"),
    include_str!("by-lists.luau"),
];

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A walled square with a chaser to each square metre, and a short wall to each hundred.
fn room(count: usize) -> Outcome<String> {
    let side = (count as f32).sqrt().ceil();
    let (mut text, half) = (String::new(), side / 2.0);
    let mut put = |kind: &str, x: f32, z: f32, more: &str| {
        let id = text.len();
        writeln!(
            text,
            r#"(id: "{id}", kind: "{kind}", at: ({x}, 0, {z}), {more}),"#
        )
    };
    put("base:start", 0.0, 0.0, "")?;
    for (x, z, yaw) in [
        (0.0, -1.0, 0),
        (0.0, 1.0, 0),
        (-1.0, 0.0, 90),
        (1.0, 0.0, 90),
    ] {
        let shape = format!("yaw: {yaw}, size: ({}, 3, 1)", side + 3.0);
        put("base:wall", x * (half + 1.0), z * (half + 1.0), &shape)?;
    }
    let (across, walls) = (side as usize, (side / 10.0) as usize);
    for wall in 0..walls * walls {
        let [x, z] = [wall % walls, wall / walls]
            .map(|place| (place as f32 + 0.65) * side / walls as f32 - half);
        put(
            "base:wall",
            x,
            z,
            &format!("yaw: {}, size: (3, 3, 0.5)", wall * 37 % 180),
        )?;
    }
    for chaser in 0..count {
        let [x, z] = [chaser % across, chaser / across].map(|place| place as f32 + 0.5 - half);
        put("chasers:chaser", x, z, "")?;
    }
    Ok(format!(
        r#"(format: 1, name: "Crowd", mods: {{ "base": "1" }}, objects: [{text}])"#
    ))
}

/// The sandboxed run, the native one, and those of the scripts.
fn runs(count: usize, folder: &Path, sandbox: &Sandbox) -> Outcome<[Playthrough; 4]> {
    let problems = &mut Problems::default();
    let text = room(count)?;
    let prepared = problems.unless_errors(|problems| {
        let room = Room::read(
            Source::parse("crowd".into(), text.as_bytes(), problems)?,
            problems,
        )?;
        let mut library = Library::built_in(problems);
        let package = library.add_path(folder, problems)?;
        let with_code = Setup::prepare(&room, &library, sandbox, problems)?;
        let mut with = |script: Option<&str>| {
            let files = package
                .files
                .files
                .iter()
                .map(|(name, bytes)| (name.as_str(), &**bytes));
            let data = files.filter(|(name, _)| *name != CODE_FILE);
            let files = data.chain(script.map(|script| (MAIN_SCRIPT, script.as_bytes())));
            library.add(problems.note(ModFiles::of("chasers", files))?, problems)?;
            Setup::prepare(&room, &library, sandbox, problems)
        };
        let native = Box::new(native::Native(package.manifest.id.clone()));
        Some([
            Playthrough::begin(&with_code, 0, 1),
            Playthrough::begin_with(&with(None)?, 0, 1, vec![native]),
            Playthrough::begin(&with(Some(SCRIPTS[0]))?, 0, 1),
            Playthrough::begin(&with(Some(SCRIPTS[1]))?, 0, 1),
        ])
    });
    Ok(prepared.ok_or_else(|| problems.first())?)
}

/// Seconds a tick.
fn time(run: &mut Playthrough, ticks: usize) -> f64 {
    let began = Instant::now();
    (0..ticks).for_each(|_| run.step(&[]));
    began.elapsed().as_secs_f64() / ticks as f64
}

fn chasers(run: &Playthrough) -> impl Iterator<Item = &Object> {
    run.world().with_kind(|kind| kind.tags.contains("chaser"))
}

/// Says how the crowd stands, and fails unless the runs did the same, real work.
fn inspect(runs: &[Playthrough; 4]) -> Outcome<String> {
    let [sandboxed, native, ..] = runs;
    let places = |run| chasers(run).map(|chaser| chaser.at).collect::<Vec<Vec3>>();
    let world = sandboxed.world();
    if let Some(fault) = runs.iter().find_map(|run| run.world().mods.faults.first()) {
        return Err(fault.to_string().into());
    }
    if places(sandboxed) != places(native) {
        return Err("the two crowds ended in different places".into());
    }
    // A script's numbers are rounded differently, so its crowd need only have gathered as closely.
    let spread = |run| places(run).iter().map(|at| at.length()).sum::<f32>();
    if runs
        .iter()
        .any(|run| spread(run) > spread(sandboxed) * 1.05)
    {
        return Err("a script's crowd hasn't gathered".into());
    }
    let (mut gaps, mut at_walls) = (Vec::new(), 0);
    for chaser in chasers(sandboxed) {
        let others = world
            .near(level(chaser.at), 2.0)
            .filter(|other| other.id != chaser.id);
        gaps.push(
            others
                .map(|other| other.at.distance(chaser.at))
                .fold(2.0, f32::min),
        );
        let touches = |radius| {
            world
                .collision
                .solids
                .reach(chaser.at + Vec3::Y * 0.7, Vec3::Y, radius, 0.01)
                < 0.01
        };
        if touches(0.2) {
            return Err(format!("a chaser is in a wall at {}", chaser.at).into());
        }
        at_walls += usize::from(touches(0.3));
    }
    gaps.sort_by(f32::total_cmp);
    let (least, middle) = (gaps[0], gaps[gaps.len() / 2]);
    Ok(format!(
        "{at_walls} against walls; 0.5 m wide, they stand {middle:.2} m from the nearest, and {least:.2} at the least"
    ))
}

fn main() -> Outcome<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/crowd/chasers");
    let builder = Builder::new(Some(&Home::within(env!("CARGO_TARGET_TMPDIR").as_ref())));
    builder
        .rebuild_if_stale(&folder, || true)
        .map_err(|problems| problems.first())?;
    let sandbox = Sandbox::new(None)?;
    let mut pairs = [
        runs(COUNTS[0], &folder, &sandbox)?,
        runs(COUNTS[1], &folder, &sandbox)?,
    ];
    for run in pairs.as_flattened_mut() {
        time(run, WARM_TICKS);
    }
    let round = |_| {
        pairs
            .each_mut()
            .map(|pair| pair.each_mut().map(|run| time(run, TICKS_A_ROUND)))
    };
    let rounds: Vec<[[f64; 4]; 2]> = (0..ROUNDS).map(round).collect();
    let over_rounds =
        |figure: &dyn Fn(&[[f64; 4]; 2]) -> f64| median(rounds.iter().map(figure).collect());

    for (size, count) in COUNTS.into_iter().enumerate() {
        let [a, b, c, d] = [0, 1, 2, 3].map(|way| over_rounds(&|round| round[size][way] * 1000.0));
        println!(
            "{count} chasers: sandboxed {a:.3} ms a tick, native {b:.3} ms, Luau one at a time {c:.3} ms, Luau by lists {d:.3} ms; {}",
            inspect(&pairs[size])?
        );
    }
    let peer = luanti::step_seconds(COUNTS[1])?;
    println!(
        "{} chasers in Luanti: {:.1} ms a step\n",
        COUNTS[1],
        peer * 1000.0
    );
    for (what, ratio, target) in [
        (
            "sandboxed / native",
            over_rounds(&|[_, [a, b, ..]]| a / b),
            1.25,
        ),
        (
            "sandboxed / Luanti",
            over_rounds(&|[_, [a, ..]]| a / peer),
            0.2,
        ),
        (
            "10,000 / 1,000",
            over_rounds(&|[[few, ..], [many, ..]]| many / few),
            12.0,
        ),
        (
            "Luau one at a time / Luanti",
            over_rounds(&|[_, [.., c, _]]| c / peer),
            0.25,
        ),
        (
            "Luau by lists / sandboxed",
            over_rounds(&|[_, [a, .., d]]| d / a),
            2.5,
        ),
    ] {
        verdict(what, ratio, target);
    }
    hud::measure(&folder, &sandbox)
}
