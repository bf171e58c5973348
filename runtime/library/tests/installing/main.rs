//! Installing mods, into a home of each test's own.
#![cfg(test)]

mod downloads;
mod indexes;
mod solving;
mod sources;
mod surviving;
mod zips;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use content::{Catalogue, Problems};
use library::{Home, InstallHooks, InstallProgress, Installer, Library, Plan, Stage};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `release` is like `a 1.0.0`, and `terms` is more of its manifest.
fn zip_of(release: &str, terms: &str, files: &[(&str, &str)]) -> Vec<u8> {
    let (id, version) = release.split_once(' ').unwrap();
    let manifest = format!(r#"(id: "{id}", name: "", version: "{version}", api: "1.0", {terms})"#);
    let files = files.iter().map(|(name, text)| (*name, text.as_bytes()));
    zipped(&Vec::from_iter(
        files.chain([("mod.ron", manifest.as_bytes())]),
    ))
}

fn said(problems: &Problems) -> String {
    problems
        .iter()
        .map(|problem| problem.sentence() + "\n")
        .collect()
}

fn patient(tell: &dyn Fn(Stage)) -> InstallProgress<'_> {
    InstallProgress {
        tell,
        patience: Duration::from_secs(120),
        ..InstallProgress::default()
    }
}

/// One sitting with the installer. Gives all that was said, if it failed.
fn sitting(
    root: &Path,
    progress: InstallProgress,
    work: impl FnOnce(&mut Installer, &mut Problems) -> Option<()>,
) -> Result<(), String> {
    let helpers = InstallHooks {
        code: &|_| Ok(()),
        check: &|package, library, problems| {
            _ = Catalogue::merge(&library.active_with(package, problems), problems)
        },
        progress,
    };
    let (home, mut problems) = (Home::within(root), Problems::default());
    let done = Installer::open(&home, helpers, &mut problems)
        .and_then(|mut installer| work(&mut installer, &mut problems));
    done.ok_or_else(|| said(&problems))
}

/// A home, with a local index that it installs from.
struct Player(tempfile::TempDir);

impl Player {
    /// Each is a release, and its terms.
    fn with_index(mods: &[(&str, &str)]) -> Self {
        let player = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(player.path("index")).unwrap();
        player.publish("filler 0.0.1", "", &[]);
        mods.iter()
            .for_each(|(release, terms)| player.publish(release, terms, &[]));
        player
            .does(|installer, problems| {
                installer
                    .add_index(player.path("index").to_str()?, problems)
                    .map(drop)
            })
            .unwrap();
        player
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn publish(&self, release: &str, terms: &str, files: &[(&str, &str)]) {
        std::fs::write(
            self.path(&format!("index/{release}.zip")),
            zip_of(release, terms, files),
        )
        .unwrap();
        library::write_index(&self.path("index"), &mut Problems::default()).unwrap();
    }

    fn does(
        &self,
        work: impl FnOnce(&mut Installer, &mut Problems) -> Option<()>,
    ) -> Result<(), String> {
        sitting(self.0.path(), patient(&|_| ()), work)
    }

    fn applies(
        &self,
        plan: impl FnOnce(&Installer, &mut Problems) -> Option<Plan>,
    ) -> Result<(), String> {
        self.does(|installer, problems| {
            let plan = plan(installer, problems)?;
            problems.note(installer.apply(plan))
        })
    }

    fn installs(&self, sources: &str) -> Result<(), String> {
        self.applies(|installer, problems| installer.plan_install(&words(sources), problems))
    }

    fn updates(&self) -> Result<(), String> {
        self.applies(|installer, problems| installer.plan_update(&[], problems))
    }

    /// The installed mods that a game would start with, in load order, and its warnings.
    fn starts(&self) -> (String, String) {
        let mut problems = Problems::default();
        let mut library = Library::built_in(&mut problems);
        library.add_installed(&Home::within(self.0.path()), None, &mut problems);
        for (id, reason) in library.vet(&|_| Ok(())) {
            problems.push(library::left_out(&id, &reason));
        }
        let all = library.all();
        let installed = all
            .iter()
            .map(|package| &package.manifest)
            .filter(|manifest| {
                !["base", "keep", "serpent", "valley"].contains(&manifest.id.as_ref())
            });
        let names: Vec<_> = installed
            .map(|manifest| format!("{} {}", manifest.id, manifest.version))
            .collect();
        (names.join(", "), said(&problems))
    }

    #[track_caller]
    fn has(&self, mods: &str) {
        assert_eq!(self.starts(), (mods.into(), String::new()));
    }

    /// Each version's folder, by the id in its name.
    fn folders_of(&self, id: &str) -> Vec<PathBuf> {
        let all = self
            .path("data/mods")
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path());
        all.filter(|path| {
            path.file_name()
                .unwrap()
                .to_str()
                .unwrap()
                .starts_with(&format!("{id}-"))
        })
        .collect()
    }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

#[track_caller]
fn is_refused(result: Result<(), String>, reasons: &[&str]) {
    let said = result.unwrap_err();
    assert!(reasons.iter().all(|reason| said.contains(reason)), "{said}");
}
