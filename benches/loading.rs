//! Starting with 100 installed mods that have code: the first time, and then with all compiled. And later
//! starts with a kit of 200 models installed, beside those with nothing.

mod common;
#[path = "../tests/support/gltf.rs"]
mod gltf;

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use common::{median, verdict, verdict_on};
use content::Problems;
use glam::Vec3;
use library::{Home, InstallHooks, Installer, Library};
use playthrough::Setup;
use sandbox::Sandbox;

const MODS: usize = 100;
const WARM_STARTS: usize = 7;
/// A real mod's code, to which each copy adds a custom section of its own so that no two are alike.
const CODE: &[u8] = include_bytes!("../examples/mods/finesse/mod.wasm");

/// Each model has 720 triangles, so that it comes to about the 9 MB of a real kit.
fn write_kit(desk: &Path) -> Result<Vec<String>, Box<dyn Error>> {
    let folder = desk.join("kit");
    std::fs::create_dir_all(folder.join("models/Some Kit"))?;
    std::fs::write(
        folder.join("mod.ron"),
        r#"(id: "kit", name: "", version: "1.0.0", api: "1.1")"#,
    )?;
    for number in 0..200_u8 {
        let brick = |course: u8| {
            (
                Vec3::Y * f32::from(course),
                Vec3::new(f32::from(number) + 1.0, f32::from(course) + 1.0, 1.0),
            )
        };
        let model = gltf::Gltf::of(&Vec::from_iter((0..60).map(brick)));
        std::fs::write(
            folder.join(format!("models/Some Kit/Wall {number}.glb")),
            model.glb(),
        )?;
    }
    Ok(vec![folder.display().to_string()])
}

fn write_mods(desk: &Path) -> Result<Vec<String>, Box<dyn Error>> {
    let mut sources = Vec::new();
    for number in 0..MODS {
        let (id, folder) = (format!("m{number:03}"), desk.join(number.to_string()));
        std::fs::create_dir(&folder)?;
        std::fs::write(
            folder.join("mod.ron"),
            format!(
                r#"(id: "{id}", name: "", version: "1.0.0", api: "1.0", depends: {{ "base": "1" }})"#
            ),
        )?;
        std::fs::write(
            folder.join("mod.wasm"),
            [CODE, &[0, 5, 4], id.as_bytes()].concat(),
        )?;
        sources.push(folder.display().to_string());
    }
    Ok(sources)
}

fn install(home: &Home, sources: &[String]) -> Result<(), Box<dyn Error>> {
    // Nothing is compiled here, so that the first start does it all.
    let helpers = InstallHooks {
        code: &|_| Ok(()),
        check: &|_, _, _| (),
        progress: library::InstallProgress::default(),
    };
    let problems = &mut Problems::default();
    let mut installer = Installer::open(home, helpers, problems).ok_or_else(|| problems.first())?;
    let plan = installer
        .plan_install(sources, problems)
        .ok_or_else(|| problems.first())?;
    Ok(installer.apply(plan)?)
}

/// Seconds from nothing to the first room being ready to play, and how many mods were compiled.
fn start(home: &Home, installed: usize) -> Result<(f64, usize), Box<dyn Error>> {
    let (began, problems) = (Instant::now(), &mut Problems::default());
    let sandbox = Sandbox::new(Some(&home.cache.join("code")))?;
    let mut library = Library::built_in(problems);
    let built_in = library.all().len();
    library.add_installed(home, None, problems);
    library.vet(&|package| sandbox.compile(package).map(drop));
    let room = library
        .room("base:first-room".as_ref(), problems)
        .ok_or_else(|| problems.first())?;
    Setup::prepare(&room, &library, &sandbox, problems).ok_or_else(|| problems.first())?;
    let seconds = began.elapsed().as_secs_f64();
    if library.all().len() != installed + built_in || problems.iter().len() > 0 {
        return Err("some mod was left out".into());
    }
    Ok((seconds, sandbox.compilations()))
}

fn with_a_kit() -> Result<(), Box<dyn Error>> {
    let desk = tempfile::tempdir()?;
    let [bare, with_kit] = ["bare", "with-kit"].map(|name| Home::within(&desk.path().join(name)));
    install(&with_kit, &write_kit(desk.path())?)?;
    let round = |_| Ok([start(&bare, 0)?.0, start(&with_kit, 1)?.0]);
    let rounds: Result<Vec<_>, Box<dyn Error>> = (0..32).map(round).collect();
    let later = &rounds?[1..];
    let [bare, with_kit] =
        [0, 1].map(|home| median(later.iter().map(|round| round[home]).collect()));
    println!("later starts: {bare:.4} s with no mods, and {with_kit:.4} s with a kit");
    verdict(
        "with a kit / without",
        median(
            later
                .iter()
                .map(|[bare, with_kit]| with_kit / bare)
                .collect(),
        ),
        1.2,
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    with_a_kit()?;
    let desk = tempfile::tempdir()?;
    let home = Home::within(desk.path());
    install(&home, &write_mods(desk.path())?)?;
    let (cold, compiled) = start(&home, MODS)?;
    let mut warm = (0..WARM_STARTS)
        .map(|_| start(&home, MODS))
        .collect::<Result<Vec<_>, _>>()?;
    warm.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (median, again) = (
        warm[WARM_STARTS / 2].0,
        warm.iter().map(|start| start.1).sum::<usize>(),
    );
    println!(
        "first start: {cold:.2} s, {compiled} compiled; later starts: {median:.3} s, {again} compiled"
    );
    let is_met = median / cold <= 0.05 && again == 0;
    verdict_on(
        "later / first",
        median / cold,
        is_met,
        "at most 0.05, with none compiled",
    );
    Ok(())
}
