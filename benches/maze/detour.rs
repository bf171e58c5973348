//! The same maze and crowd in Recast's DetourCrowd, as Debian builds it.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use glam::Vec2;

use crate::Outcome;
use crate::rooms::{BEAT, WALL_HEIGHT, Wall};

/// The seconds that one update takes on average, over `ticks` that follow `warm_ticks`.
pub fn update_seconds(
    walls: &[Wall],
    agents: &[Vec2],
    [warm_ticks, ticks]: [usize; 2],
) -> Outcome<f64> {
    let folder = tempfile::tempdir()?;
    let (program, input) = (folder.path().join("detour"), folder.path().join("maze"));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/maze/detour.cpp");
    let mut compiler = Command::new("c++");
    compiler.arg("-O2").arg(source).arg("-o").arg(&program);
    if !compiler
        .args(["-lDetourCrowd", "-lDetour", "-lRecast"])
        .status()?
        .success()
    {
        return Err("can't build against Recast; install librecast-dev".into());
    }
    let mut text = format!(
        "{warm_ticks} {ticks} {} {} {}\n{}\n",
        BEAT[0].x,
        BEAT[1].x,
        BEAT[0].y,
        walls.len()
    );
    for (at, size) in walls {
        writeln!(
            text,
            "{} {} {} {WALL_HEIGHT} {}",
            at.x, at.y, size.x, size.y
        )?;
    }
    writeln!(text, "{}", agents.len())?;
    for at in agents {
        writeln!(text, "{} {}", at.x, at.y)?;
    }
    std::fs::write(&input, text)?;
    let output = Command::new(program)
        .stdin(std::fs::File::open(input)?)
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}
