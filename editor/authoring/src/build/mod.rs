//! `mod build`: a mod's Rust, compiled and wrapped as the component in its `mod.wasm`.

mod cargo;
mod sources;

use std::io;
use std::path::{Path, PathBuf};

use content::{CODE_FILE, MANIFEST_FILE, write_file};
use wasm_encoder::{ComponentSection, CustomSection};
use wasmparser::{Parser, Payload};
use wit_component::ComponentEncoder;

/// The custom section that holds the hash of the sources that a component was built from.
const STAMP: &str = "nightfalls:sources";

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error("`{0}` is not a mod: it has no `{MANIFEST_FILE}`")]
    NotAMod(PathBuf),
    #[error("can't run `{0}`: {1}; install Rust from https://rustup.rs")]
    NoCompiler(PathBuf, io::Error),
    #[error(
        "Rust can't build for WebAssembly yet; run `rustup target add {}`",
        cargo::TARGET
    )]
    NoTarget,
    #[error("cargo failed{0}")]
    Cargo(String),
    #[error(
        "cargo built no WebAssembly; add `crate-type = [\"cdylib\"]` under `[lib]` in Cargo.toml"
    )]
    NoModule,
    #[error("the code can't be made into a component: {0}")]
    Wrap(String),
    #[error("can't use `{0}`: {1}")]
    File(PathBuf, io::Error),
}

/// Builds the mod in `folder`, with the compiler's own files under `scratch`, and gives the path
/// of its code. `None` for a mod of data alone. On failure, the last good code stays.
pub fn build(folder: &Path, scratch: &Path) -> Result<Option<PathBuf>, BuildError> {
    if !folder.join(MANIFEST_FILE).is_file() {
        return Err(BuildError::NotAMod(folder.into()));
    }
    if !folder.join("Cargo.toml").is_file() {
        return Ok(None);
    }
    let module = cargo::compile(folder, scratch)?;
    let module = std::fs::read(&module).map_err(|error| BuildError::File(module, error))?;
    let mut component = (ComponentEncoder::default().validate(true).module(&module))
        .and_then(|mut encoder| encoder.encode())
        .map_err(|error| BuildError::Wrap(format!("{error:#}")))?;
    let stamp = CustomSection {
        name: STAMP.into(),
        data: sources::hash(folder)?.as_bytes().to_vec().into(),
    };
    stamp.append_to_component(&mut component);

    let path = folder.join(CODE_FILE);
    write_file(&path, &component).map_err(|error| BuildError::File(path.clone(), error))?;
    Ok(Some(path))
}

/// Whether the code in `folder` was built from other sources than are there now. It compiles
/// nothing, and needs no WebAssembly target.
pub fn is_stale(folder: &Path) -> Result<bool, BuildError> {
    let path = folder.join(CODE_FILE);
    let code = std::fs::read(&path).map_err(|error| BuildError::File(path, error))?;
    let sources = sources::hash(folder)?;
    let mut sections = Parser::new(0).parse_all(&code).map_while(Result::ok);
    Ok(!sections.any(|section| {
        matches!(section, Payload::CustomSection(s) if s.name() == STAMP && s.data() == sources.as_bytes())
    }))
}
