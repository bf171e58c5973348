//! `mod build`: a mod's Rust or C, compiled and wrapped as the component in its `mod.wasm`.

mod cargo;
mod clang;
mod includes;
mod sources;
mod stamp;
mod tool;
mod trust;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::texts::marks::{MarkedText, marked_in};
use content::{CODE_FILE, MANIFEST_FILE, Problem, Problems};
use library::Home;
use wit_component::ComponentEncoder;

use super::{file_problem, sdk, write};
use includes::Includes;
use stamp::Stamp;
use tool::Verbosity;
use trust::TrustedFolders;

#[derive(Clone)]
pub struct Builder {
    /// For the compiler's own files. Mods share it, so that the SDK's dependencies are compiled once.
    scratch: Option<PathBuf>,
    trusted: Option<TrustedFolders>,
}

/// What a compiler made.
struct Compiled {
    /// The path of the core module.
    module: PathBuf,
    /// The files that it read: whole paths, or from the mod's folder.
    read: Vec<PathBuf>,
}

impl Builder {
    pub fn new(home: Option<&Home>) -> Self {
        Self {
            scratch: home.map(|home| home.cache.join("build")),
            trusted: home.map(TrustedFolders::of),
        }
    }

    /// Lets `folder` be built from now on without asking. Call it only at the user's word.
    pub fn trust(&self, folder: &Path) -> Result<(), Problem> {
        is_a_mod(folder)?;
        let kept = self.trusted.as_ref().map(|trusted| trusted.insert(folder));
        kept.unwrap_or(Ok(())).map_err(|error| {
            let shown = folder.display();
            Problem::warning(format!("can't note that you trust `{shown}`: {error}"))
        })
    }

    /// Builds the mod in `folder`, whoever made it, and gives the path of its code; `None` for a mod
    /// with no sources. The compiler's messages go to standard error. On failure, the last good code stays.
    pub fn build(&self, folder: &Path) -> Result<Option<PathBuf>, Problems> {
        self.build_with(folder, Verbosity::Aloud)
    }

    /// Builds it unless its code is up to date, which needs no WebAssembly target to tell. A folder
    /// that isn't trusted is built only if the user `agrees`, and is trusted from then on.
    pub fn rebuild_if_stale(
        &self,
        folder: &Path,
        agrees: impl FnOnce() -> bool,
    ) -> Result<(), Problems> {
        self.rebuild_with(folder, Verbosity::Aloud, agrees)
    }

    /// The same with no one to ask, and with each of the compiler's errors as a problem.
    pub fn rebuild_quietly_if_stale(&self, folder: &Path) -> Result<(), Problems> {
        self.rebuild_with(folder, Verbosity::Quiet, || false)
    }

    fn rebuild_with(
        &self,
        folder: &Path,
        voice: Verbosity,
        agrees: impl FnOnce() -> bool,
    ) -> Result<(), Problems> {
        is_a_mod(folder)?;
        if !library::has_sources(folder) || !is_stale(folder).unwrap_or(true) {
            return Ok(());
        }
        if !self.trusted.iter().any(|trusted| trusted.contains(folder)) {
            if !agrees() {
                return Err(untrusted(folder).into());
            }
            // If that can't be noted, they are only asked again.
            _ = self.trust(folder);
        }
        self.build_with(folder, voice).map(drop)
    }

    fn build_with(&self, folder: &Path, voice: Verbosity) -> Result<Option<PathBuf>, Problems> {
        is_a_mod(folder)?;
        if !library::has_sources(folder) {
            if folder.join(content::MAIN_SCRIPT).is_file() {
                sdk::write_types_into(folder)?;
            }
            return Ok(None);
        }
        let scratch = self
            .scratch
            .clone()
            .unwrap_or_else(|| folder.join("target"));
        let scratch =
            std::path::absolute(&scratch).map_err(|error| file_problem(&scratch, error))?;
        // Two mods' crates can share a name, and so the path of their module.
        let turn =
            std::fs::create_dir_all(&scratch).and_then(|()| File::create(scratch.join("turn")));
        let _turn = (turn.and_then(|turn| turn.lock().map(|()| turn)))
            .map_err(|error| file_problem(&scratch, error))?;

        let is_rust = folder.join("Cargo.toml").is_file();
        if is_rust {
            sdk::restore(folder)?;
            cargo::prepare(folder, voice)?;
        }
        // Before compiling, so that an edit made meanwhile leaves the code stale.
        let (began, sources) = (SystemTime::now(), sources::hash(folder)?);
        let Compiled { module, read } = if is_rust {
            let included = includes_of(folder).hash(folder);
            cargo::compile(folder, &scratch, &sources, included, voice)?
        } else {
            clang::compile(folder, voice)?
        };
        let module = std::fs::read(&module).map_err(|error| file_problem(&module, error))?;
        let mut component = wrap(&module)?;
        let includes = Includes::of(folder, read, &sources.files, &scratch, began);
        Stamp::append(
            &mut component,
            sources.all,
            &includes,
            &marked_texts(Some(folder), None)?,
        );
        let path = folder.join(CODE_FILE);
        write(&path, &component)?;
        Ok(Some(path))
    }
}

fn untrusted(folder: &Path) -> Problem {
    let shown = folder.display();
    Problem::error(format!(
        "the code in `{shown}` needs building, and you have never built that folder"
    ))
    .help(format!(
        "a build runs the folder's own programs outside the sandbox; if you trust its author, run `nightfalls mod build {shown}`"
    ))
}

fn is_a_mod(folder: &Path) -> Result<(), Problem> {
    let shown = folder.display();
    let reason = match (folder.is_dir(), folder.exists()) {
        _ if folder.join(MANIFEST_FILE).is_file() => return Ok(()),
        (true, _) => format!("`{shown}` is not a mod: it has no `{MANIFEST_FILE}`"),
        (false, true) => format!("`{shown}` is not a folder"),
        (false, false) => format!("there is no folder `{shown}`"),
    };
    Err(Problem::error(reason)
        .help("give a mod's folder: unpack a zip, or begin one with `nightfalls mod new DIR`"))
}

fn wrap(module: &[u8]) -> Result<Vec<u8>, Problem> {
    let wrapped = ComponentEncoder::default().validate(true).module(module);
    wrapped.and_then(|mut encoder| encoder.encode()).map_err(|error| {
        let cause = error.root_cause().to_string();
        let help = if cause.contains("wasi") || cause.contains("wbindgen") {
            "mods have no files, clock, network or outside randomness: take out what asks for them"
        } else {
            "in Rust, name your mod's type in `export_mod!`; in C, define every `exports_` function"
        };
        Problem::error(format!("the code can't be made into a mod: {cause}")).help(help)
    })
}

/// Whether the code in `folder` was built from other sources than are there now. It compiles nothing.
pub fn is_stale(folder: &Path) -> Result<bool, Problems> {
    let stamp = Stamp::read(folder)?;
    if !library::has_sources(folder) {
        return Ok(false);
    }
    Ok(stamp.sources != Some(sources::hash(folder)?.all)
        || match stamp.includes {
            Some(includes) => includes.have_changed(folder),
            None => includes::may_have_any(folder),
        })
}

fn includes_of(folder: &Path) -> Includes {
    let stamp = Stamp::read(folder).ok();
    stamp.and_then(|stamp| stamp.includes).unwrap_or_default()
}

/// The files in `folder` that are compiled.
pub(super) fn sources_of(folder: &Path) -> Vec<PathBuf> {
    sources::files(folder)
}

/// The other files that the last build of `folder` read.
pub(super) fn included_by(folder: &Path) -> Vec<PathBuf> {
    includes_of(folder).paths(folder).collect()
}

/// The texts that the sources in a mod's `folder` mark. With none there, its `code` says what they marked.
pub(super) fn marked_texts(
    folder: Option<&Path>,
    code: Option<&[u8]>,
) -> Result<Vec<MarkedText>, Problem> {
    match folder.map(|folder| (folder, sources::files(folder))) {
        Some((folder, files)) if !files.is_empty() => marked_in(folder, &files),
        _ => Ok(code
            .and_then(|code| Stamp::of(code).texts)
            .unwrap_or_default()),
    }
}
