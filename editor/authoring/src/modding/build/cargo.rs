//! Asking cargo about a mod's crate, and having it compiled.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use content::{Problem, Problems};
use serde::Deserialize;

use super::sources::Hashes;
use super::tool::{self, Verbosity};
use super::{Compiled, includes};
use crate::modding::file_problem;

const TARGET: &str = "wasm32-unknown-unknown";
const INSTALL: &str = "install Rust with `curl https://sh.rustup.rs -sSf | sh`, or from https://rustup.rs, and then run `rustup target add wasm32-unknown-unknown`";

#[derive(Deserialize)]
struct Crate {
    name: String,
    manifest_path: PathBuf,
    /// `None` for one that is a folder on this machine.
    source: Option<String>,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

/// From the toolchain in `NIGHTFALLS_GUEST_RUST`, for a machine whose own Rust can't have the
/// WebAssembly target; otherwise from the path.
fn program(name: &str) -> PathBuf {
    match std::env::var_os("NIGHTFALLS_GUEST_RUST").filter(|root| !root.is_empty()) {
        Some(root) => Path::new(&root).join("bin").join(name),
        None => name.into(),
    }
}

fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(program("cargo"));
    command.current_dir(folder).env("RUSTC", program("rustc"));
    command
}

fn crates(folder: &Path, voice: Verbosity) -> Result<Vec<Crate>, Problems> {
    let json = tool::run(
        cargo(folder)
            .args(["metadata", "--format-version=1"])
            .args(["--filter-platform", TARGET]),
        voice,
        INSTALL,
    )?;
    let metadata = serde_json::from_slice::<Metadata>(&json);
    Ok(metadata
        .map_err(|error| Problem::error(format!("can't read cargo's answer: {error}")))?
        .packages)
}

/// Checks that the target is there, fetches the dependencies, and settles `Cargo.lock`.
pub(super) fn prepare(folder: &Path, voice: Verbosity) -> Result<(), Problems> {
    let mut rustc = Command::new(program("rustc"));
    rustc
        .current_dir(folder)
        .args(["--print=target-libdir", "--target", TARGET]);
    let libraries = tool::run(&mut rustc, Verbosity::Quiet, INSTALL)?;
    if !Path::new(String::from_utf8_lossy(&libraries).trim()).exists() {
        let problem = Problem::error("Rust can't build for WebAssembly yet");
        return Err(problem
            .help(format!("run `rustup target add {TARGET}`"))
            .into());
    }
    crates(folder, voice).map(drop)
}

/// `included` is the hash of the other files that the last build read.
pub(super) fn compile(
    folder: &Path,
    scratch: &Path,
    sources: &Hashes,
    included: blake3::Hash,
    voice: Verbosity,
) -> Result<Compiled, Problems> {
    let whole = folder
        .canonicalize()
        .map_err(|error| file_problem(folder, error))?;
    // Panic messages name source files, and a mod that is shared shouldn't carry its author's paths.
    // These flags are the same for most mods, as they must be for cargo to share what it compiles.
    let used = crates(folder, Verbosity::Quiet)?.into_iter();
    let renames = used.filter_map(|used| {
        let root = used.manifest_path.parent()?;
        match used.source {
            Some(_) => Some(rename(root.parent()?, "crates")),
            None if root.canonicalize().ok()?.starts_with(&whole) => None,
            None => Some(rename(root, &used.name)),
        }
    });
    // Cargo goes by files' dates, and takes crates of one name in two folders for the same. So each
    // hash is put in a flag that does nothing, but that has it compile again when it differs.
    let mark = |hash: blake3::Hash| rename(hash.to_hex().as_str().as_ref(), "");
    let flags: BTreeSet<_> = renames.chain([mark(sources.used)]).collect();
    let flags = Vec::from_iter(flags).join("\x1f");
    let format = match voice {
        Verbosity::Aloud => "json-render-diagnostics",
        Verbosity::Quiet => "json-render-diagnostics,json-diagnostic-short",
    };
    let mut command = cargo(folder);
    command
        .args([
            "rustc",
            "--release",
            "--lib",
            "--target",
            TARGET,
            "--message-format",
            format,
        ])
        .args([
            "--",
            &rename(&whole, "."),
            &mark(sources.all),
            &mark(included),
        ])
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .env("CARGO_TARGET_DIR", scratch)
        .env("CARGO_BUILD_BUILD_DIR", scratch);
    let messages = tool::run(&mut command, voice, INSTALL)?;
    let lines = messages.split(|&byte| byte == b'\n');
    let artifacts = lines.filter_map(|line| serde_json::from_slice::<Artifact>(line).ok());
    let mut files = artifacts.flat_map(|artifact| artifact.filenames);
    let module = files.rfind(|file| file.extension().is_some_and(|e| e == "wasm"));
    let module = module.ok_or_else(|| {
        Problem::error("cargo built no WebAssembly")
            .help("add `crate-type = [\"cdylib\"]` under `[lib]` in Cargo.toml")
    })?;
    let rules = module.with_extension("d");
    let rules = std::fs::read_to_string(&rules).map_err(|error| file_problem(&rules, error))?;
    Ok(Compiled {
        read: includes::prerequisites(&rules),
        module,
    })
}

fn rename(from: &Path, to: &str) -> String {
    format!("--remap-path-prefix={}={to}", from.display())
}
