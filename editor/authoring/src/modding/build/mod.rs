//! `mod build`: a mod's Rust or C, compiled and wrapped as the component in its `mod.wasm`.

mod cargo;
mod clang;
mod sources;
mod tool;

use std::fs::File;
use std::path::{Path, PathBuf};

use content::{CODE_FILE, MANIFEST_FILE, Problem, Problems};
use library::Home;
use wasm_encoder::{ComponentSection, CustomSection};
use wasmparser::{Parser, Payload};
use wit_component::ComponentEncoder;

use super::{file_problem, sdk, write};
pub(super) use sources::files as sources_of;
use tool::Voice;

/// The custom section that holds the hash of the sources that a component was built from.
const STAMP: &str = "nightfalls:sources";

#[derive(Clone)]
pub struct Builder {
    /// For the compiler's own files. Mods share it, so that the SDK's dependencies are compiled once.
    scratch: Option<PathBuf>,
}

impl Builder {
    pub fn new(home: Option<&Home>) -> Self {
        let scratch = home.map(|home| home.cache.join("build"));
        Self { scratch }
    }

    /// Builds the mod in `folder`, and gives the path of its code; `None` for a mod with no sources.
    /// The compiler's messages go to standard error. On failure, the last good code stays.
    pub fn build(&self, folder: &Path) -> Result<Option<PathBuf>, Problems> {
        self.build_with(folder, Voice::Aloud)
    }

    /// The same, with each of the compiler's errors as a problem.
    pub fn build_quietly(&self, folder: &Path) -> Result<Option<PathBuf>, Problems> {
        self.build_with(folder, Voice::Quiet)
    }

    /// Builds it unless its code is up to date, which needs no WebAssembly target to tell.
    pub fn freshen(&self, folder: &Path) -> Result<(), Problems> {
        is_a_mod(folder)?;
        if library::has_sources(folder) && is_stale(folder).unwrap_or(true) {
            self.build(folder)?;
        }
        Ok(())
    }

    fn build_with(&self, folder: &Path, voice: Voice) -> Result<Option<PathBuf>, Problems> {
        is_a_mod(folder)?;
        if !library::has_sources(folder) {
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
        let sources = sources::hash(folder)?;
        let stamp = CustomSection {
            name: STAMP.into(),
            data: sources.all.as_bytes().to_vec().into(),
        };
        let module = if is_rust {
            cargo::compile(folder, &scratch, &sources, voice)?
        } else {
            clang::compile(folder, voice)?
        };
        let module = std::fs::read(&module).map_err(|error| file_problem(&module, error))?;
        let mut component = wrap(&module)?;
        stamp.append_to_component(&mut component);
        let path = folder.join(CODE_FILE);
        write(&path, &component)?;
        Ok(Some(path))
    }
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
    let code = content::read_file(&folder.join(CODE_FILE), content::limits::CODE_BYTES)?;
    if !library::has_sources(folder) {
        return Ok(false);
    }
    let sources = sources::hash(folder)?.all;
    let mut sections = Parser::new(0).parse_all(&code).map_while(Result::ok);
    Ok(!sections.any(|section| {
        matches!(section, Payload::CustomSection(s) if s.name() == STAMP && s.data() == sources.as_bytes())
    }))
}
