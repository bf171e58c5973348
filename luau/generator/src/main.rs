//! Two steps of `script/build-luau`, run in the folder `luau`:
//! `bind OUT` writes the bindings into `OUT` and the types into `built`, and
//! `wrap MODULE` makes that core module the component in `built`.

mod api;
mod bindings;
mod declarations;
mod types;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use wit_component::{ComponentEncoder, StringEncoding, embed_component_metadata};

use api::Api;

/// A file of the SDK: its name and its text.
type SdkFile = (String, String);

fn main() -> Result<()> {
    let api = Api::read()?;
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [step, out] if step == "bind" => bind(&api, Path::new(out)),
        [step, module] if step == "wrap" => wrap(&api, fs::read(module)?),
        _ => bail!("give `bind OUT` or `wrap MODULE`"),
    }
}

fn bind(api: &Api, out: &Path) -> Result<()> {
    let mut sdk = Vec::<SdkFile>::new();
    for entry in fs::read_dir("sdk")? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into();
        sdk.push((name, fs::read_to_string(entry.path())?));
    }
    sdk.sort();
    let (header, source) = bindings::write(api, &sdk)?;
    write_if_changed(&out.join("bindings.h"), &header)?;
    write_if_changed(&out.join("bindings.cpp"), &source)?;
    write_if_changed(
        Path::new("built/nightfalls.luau"),
        &types::write(api, &sdk)?,
    )
}

/// So that `make` compiles only what needs it.
fn write_if_changed(path: &Path, text: &str) -> Result<()> {
    if fs::read_to_string(path).ok().as_deref() != Some(text) {
        fs::write(path, text)?;
    }
    Ok(())
}

fn wrap(api: &Api, mut module: Vec<u8>) -> Result<()> {
    embed_component_metadata(&mut module, &api.wit, api.world, StringEncoding::UTF8)?;
    let mut encoder = ComponentEncoder::default().validate(true).module(&module)?;
    Ok(fs::write("built/interpreter.wasm", encoder.encode()?)?)
}
