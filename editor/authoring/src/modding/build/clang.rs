//! A mod in C: its bindings are written from the WIT, and clang compiles them with its sources.

use std::path::Path;
use std::process::Command;

use content::{Problem, Problems};

use super::tool::{self, Verbosity};
use super::{Compiled, includes};
use crate::modding::{sdk, write};

/// Within the mod's folder, where an editor can find the header.
const MADE: &str = "target";
const INSTALL: &str = "on Debian or Ubuntu, run `sudo apt install clang lld wasi-libc libclang-rt-dev-wasm32`; elsewhere, put the `bin` of https://github.com/WebAssembly/wasi-sdk first on the path";
/// What clang says when it is there, but a part that WebAssembly needs isn't.
const LACKS: [&str; 6] = [
    "wasm-ld\" doesn't exist",
    "'stdlib.h' file not",
    "crt1-reactor",
    "libclang_rt",
    "-lc",
    "No available targets",
];

/// Its C library is WASI's, of which only what needs no system is usable.
pub(super) fn compile(folder: &Path, voice: Verbosity) -> Result<Compiled, Problems> {
    let mut inputs = Vec::new();
    for (name, bytes) in bindings().iter() {
        write(&folder.join(MADE).join(name), bytes)?;
        inputs.extend((!name.ends_with(".h")).then(|| format!("{MADE}/{name}")));
    }
    let own = library::c_sources(folder).into_iter();
    inputs.extend(own.map(|path| library::path_within(folder, &path)));
    let module = format!("{MADE}/module.wasm");
    let clang = |voice| {
        let mut clang = Command::new("clang");
        clang.current_dir(folder).args([
            "--target=wasm32-wasi",
            "-mexec-model=reactor",
            "-O2",
            "-Wall",
            "-s",
        ]);
        // A stack that overflows then traps, and doesn't run over the mod's data.
        clang
            .args(["-Wl,--stack-first", "-I", MADE, "-o", &module])
            .args(&inputs);
        tool::run(&mut clang, voice, INSTALL)
    };
    if let Err(problems) = clang(Verbosity::Quiet) {
        let lacks = |problem: &&Problem| LACKS.iter().any(|words| problem.message.contains(words));
        return Err(match problems.iter().find(lacks) {
            Some(problem) => problem.clone().help(INSTALL).into(),
            None => clang(voice).err().unwrap_or(problems),
        });
    }
    let mut listing = Command::new("clang");
    listing
        .current_dir(folder)
        .args(["--target=wasm32-wasi", "-O2", "-MM", "-I", MADE])
        .args(inputs.iter().filter(|input| input.ends_with(".c")));
    let rules = tool::run(&mut listing, Verbosity::Quiet, INSTALL)?;
    Ok(Compiled {
        module: folder.join(module),
        read: includes::prerequisites(&String::from_utf8_lossy(&rules)),
    })
}

fn bindings() -> wit_bindgen_core::Files {
    let (mut wit, mut files) = (wit_parser::Resolve::new(), Default::default());
    (wit.push_str("api.wit", sdk::WIT))
        .and_then(|package| wit.select_world(&[package], None))
        .and_then(|world| {
            wit_bindgen_c::Opts::default()
                .build()
                .generate(&mut wit, world, &mut files)
        })
        .expect("the program's own WIT is sound");
    files
}
