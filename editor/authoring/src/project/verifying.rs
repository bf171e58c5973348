//! Checking, testing and packing the project as the commands do. It reads the disk, and can be done on any thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use content::{Package, Problem, Problems};
use library::Library;
use playthrough::{Inputs, Progress};
use sandbox::Sandbox;

use super::Project;
use crate::checks::files::{check_mod, check_proofs};
use crate::modding::{Builder, RecordedTest, Tested, check_tests, pack, test_files, test_one};

pub struct Verifier {
    folder: PathBuf,
    library: Library,
    builder: Builder,
    sandbox: Arc<Sandbox>,
}

#[derive(Default)]
pub struct TestReport {
    /// What `check` finds. If there are errors, no test is played.
    pub problems: Problems,
    /// By their paths within the mod.
    pub tests: Vec<(String, Tested)>,
}

impl Project {
    /// `others` are the other mods at hand.
    pub fn verifier(&self, others: &Library, sandbox: &Arc<Sandbox>) -> Verifier {
        let mut library = others.clone();
        library.quieten();
        Verifier {
            folder: self.folder.clone(),
            library,
            builder: Builder::new(self.home.as_ref()),
            sandbox: sandbox.clone(),
        }
    }
}

impl Verifier {
    fn read(&mut self, problems: &mut Problems) -> Option<Arc<Package>> {
        problems.note_all(self.builder.rebuild_quietly_if_stale(&self.folder))?;
        self.library.add_path(&self.folder, problems)
    }

    fn checked(&mut self, problems: &mut Problems) -> Option<Arc<Package>> {
        problems.unless_errors(|problems| {
            let package = self.read(problems)?;
            check_mod(&package, &self.library, &self.sandbox, problems);
            check_tests(&self.folder, problems);
            Some(package)
        })
    }

    pub fn test(mut self, progress: &Progress) -> TestReport {
        let mut report = TestReport::default();
        let Some(package) = self.checked(&mut report.problems) else {
            return report;
        };
        let built_in = self
            .library
            .all()
            .into_iter()
            .filter(|other| self.library.is_built_in(other));
        let usual_room = built_in
            .into_iter()
            .find_map(|other| Some(other.manifest.id.qualify(other.room_names().next()?)))
            .unwrap_or_default();
        let files = test_files(&self.folder);
        progress.expect(files.len() as u64);
        for file in files.iter().take_while(|_| !progress.is_cancelled()) {
            let tested = test_one(file, &package, &usual_room, &self.library, &self.sandbox);
            report
                .tests
                .push((library::path_within(&self.folder, file), tested));
            progress.advance();
        }
        report
    }

    /// Gives the files that it left out, unless there are errors.
    pub fn pack(mut self, out: &Path, problems: &mut Problems) -> Option<Vec<String>> {
        let package = self.packable(problems)?;
        problems.note(pack(&package, &self.folder, out))
    }

    fn packable(&mut self, problems: &mut Problems) -> Option<Arc<Package>> {
        let package = self.checked(problems)?;
        problems.note(self.library.check_may_keep_id(&package.manifest))?;
        check_proofs(&package, &self.library, &self.sandbox, problems);
        Some(package)
    }

    /// As [`Self::pack`]. If the author has `won` one of its rooms, and that run still wins, it goes in the zip as
    /// that room's proof, unless the folder has one.
    pub fn pack_with_proof(
        mut self,
        won: Option<&Inputs>,
        out: &Path,
        progress: &Progress,
        problems: &mut Problems,
    ) -> Option<()> {
        let mut package = self.packable(problems)?;
        let room = won.and_then(|won| {
            package
                .room_names()
                .find(|room| package.manifest.id.qualify(room) == won.room())
        });
        if let Some(room) = room.filter(|room| !package.files.has(&Package::proof_path(room)))
            && let Some(proof) = bot::find_proof(
                (&package, room),
                won,
                &self.library,
                &self.sandbox,
                progress,
            )
        {
            let files = problems.note(
                package
                    .files
                    .changed(&[(Package::proof_path(room), Some(proof.bytes()))]),
            )?;
            package = self.library.add(files, &mut Problems::ignored())?;
        }
        problems.note(pack(&package, &self.folder, out)).map(drop)
    }

    /// `inputs` began at the start of the room with the id `room`.
    pub fn record(
        mut self,
        inputs: &Inputs,
        room: &str,
        progress: &Progress,
    ) -> Result<RecordedTest, Problem> {
        let mut problems = Problems::default();
        let package = problems
            .unless_errors(|problems| self.read(problems))
            .ok_or_else(|| problems.first())?;
        RecordedTest::of(
            inputs,
            (room, &package.manifest.id),
            &self.library,
            &self.sandbox,
            progress,
        )
    }
}
