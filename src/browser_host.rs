//! What the game's Mods and Rooms screens need of the program.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use content::{Package, Problem, Problems};
use library::Library;
use playthrough::{Progress, ProofError, Setup};

use crate::arguments::mods;
use crate::arguments::mods::Mods;

impl browser::Host for Mods {
    fn library(&self, problems: &mut Problems) -> Library {
        self.library(problems).0
    }

    fn prepare(&self, room: &Path, problems: &mut Problems) -> Option<Setup> {
        self.prepare(room, problems)
    }

    fn prepare_borrowed(
        &self,
        room: &Path,
        mut borrowed: Library,
        problems: &mut Problems,
    ) -> Option<Setup> {
        self.add_cache_and_translations(&mut borrowed);
        problems.unless_errors(|problems| {
            Setup::prepare(
                &borrowed.room(room, problems)?,
                &borrowed,
                &*problems.note(mods::sandbox())?,
                problems,
            )
        })
    }

    fn compile(&self, package: &Package) -> Result<(), Problem> {
        mods::compile(package)
    }

    fn check(&self, package: &Arc<Package>, library: &Library, problems: &mut Problems) {
        mods::check(package, library, problems);
    }

    fn check_proof(
        &self,
        package: &Package,
        room: &str,
        library: &Library,
    ) -> Result<f64, ProofError> {
        let sandbox = mods::sandbox().map_err(|problem| problem.message)?;
        playthrough::check_proof(package, room, library, &sandbox).map(sim::Tick::seconds)
    }

    fn find_proof(&self, package: &Package, room: &str, library: &Library) -> Option<f64> {
        let sandbox = mods::sandbox().ok()?;
        let proof = bot::find_proof(
            (package, room),
            None,
            library,
            &sandbox,
            &Progress::default(),
        )?;
        Some(proof.ends().seconds())
    }

    /// By this program's own `records`, since a process can run only one Bevy.
    fn watch(&self, room: &browser::HubRoom, replay: &str) -> Result<(), Problem> {
        let named = format!("{}@{}:{}", room.id, room.version, room.room);
        let arguments = [
            "records",
            &format!("--from={}", room.index),
            &format!("--watch={replay}"),
            "--",
            &named,
        ];
        let ended = std::env::current_exe().and_then(|program| {
            Command::new(program)
                .args(arguments)
                .stdin(Stdio::null())
                .output()
        });
        let ended =
            ended.map_err(|error| Problem::error(format!("can't open another window: {error}")))?;
        let said = String::from_utf8_lossy(&ended.stderr);
        match said.lines().find_map(|line| line.strip_prefix("error: ")) {
            Some(reason) if !ended.status.success() => Err(Problem::error(reason)),
            _ => Ok(()),
        }
    }

    /// By this program's own `shot`, since a process can run only one Bevy.
    fn photograph(&self, room: &Path, out: &Path) {
        if let Ok(program) = std::env::current_exe() {
            let mut shot = Command::new(program);
            shot.args(["shot", "--size", "480x270", "--no-hud", "--out"])
                .arg(out)
                .args(self.arguments());
            _ = shot
                .arg("--")
                .arg(room)
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status();
        }
    }
}
