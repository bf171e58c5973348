//! Asking cargo about a mod's crate, and having it compiled.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use super::BuildError;

pub(super) const TARGET: &str = "wasm32-unknown-unknown";

#[derive(Deserialize)]
pub(super) struct Crate {
    name: String,
    manifest_path: PathBuf,
    pub dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
pub(super) struct Dependency {
    pub path: Option<PathBuf>,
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
fn tool(name: &str) -> PathBuf {
    match std::env::var_os("NIGHTFALLS_GUEST_RUST").filter(|root| !root.is_empty()) {
        Some(root) => Path::new(&root).join("bin").join(name),
        None => name.into(),
    }
}

fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(tool("cargo"));
    command.current_dir(folder).env("RUSTC", tool("rustc"));
    command
}

fn output_of(command: &mut Command) -> Result<Vec<u8>, BuildError> {
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|e| BuildError::NoCompiler(command.get_program().into(), e))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    Err(BuildError::Cargo(
        match String::from_utf8_lossy(&output.stderr).trim() {
            "" => "; its errors are above".into(),
            said => format!(
                ": {}",
                said.split_whitespace().collect::<Vec<_>>().join(" ")
            ),
        },
    ))
}

pub(super) fn crates(folder: &Path, options: &[&str]) -> Result<Vec<Crate>, BuildError> {
    let json = output_of(
        cargo(folder)
            .args(["metadata", "--format-version=1"])
            .args(options),
    )?;
    let metadata = serde_json::from_slice::<Metadata>(&json);
    Ok(metadata
        .map_err(|error| BuildError::Cargo(format!(": {error}")))?
        .packages)
}

/// The path of the core module. The compiler's messages go straight to standard error.
pub(super) fn compile(folder: &Path, scratch: &Path) -> Result<PathBuf, BuildError> {
    let mut rustc = Command::new(tool("rustc"));
    let libraries =
        output_of(
            rustc
                .current_dir(folder)
                .args(["--print=target-libdir", "--target", TARGET]),
        )?;
    if !Path::new(String::from_utf8_lossy(&libraries).trim()).exists() {
        return Err(BuildError::NoTarget);
    }

    // Panic messages name source files, and a mod that is shared shouldn't carry its author's paths.
    let renames = crates(folder, &["--filter-platform", TARGET])?
        .into_iter()
        .filter_map(|used| {
            let from = used.manifest_path.parent()?.display();
            Some(format!("--remap-path-prefix={from}={}", used.name))
        });
    let scratch = std::path::absolute(scratch).map_err(|e| BuildError::File(scratch.into(), e))?;
    let messages = output_of(
        cargo(folder)
            .args(["build", "--release", "--lib", "--target", TARGET])
            .arg("--message-format=json-render-diagnostics")
            .env(
                "CARGO_ENCODED_RUSTFLAGS",
                renames.collect::<Vec<_>>().join("\x1f"),
            )
            .env("CARGO_TARGET_DIR", &scratch)
            .env("CARGO_BUILD_BUILD_DIR", &scratch)
            .stderr(Stdio::inherit()),
    )?;
    let lines = messages.split(|&byte| byte == b'\n');
    let artifacts = lines.filter_map(|line| serde_json::from_slice::<Artifact>(line).ok());
    let mut files = artifacts.flat_map(|artifact| artifact.filenames);
    files
        .rfind(|file| file.extension().is_some_and(|e| e == "wasm"))
        .ok_or(BuildError::NoModule)
}
