//! libFuzzer, on the reader that `READER` names. `script/fuzz` builds and runs it.
#![no_main]

use std::sync::LazyLock;

use fuzz::{Dice, READERS, Reader};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = std::env::var("READER").unwrap_or_default();
    let reader = READERS.iter().find(|reader| reader.name == name);
    reader.unwrap_or_else(|| panic!("`READER` is one of {:?}", READERS.map(|reader| reader.name)))
});

fn write_samples() -> std::io::Result<()> {
    let corpus = std::path::PathBuf::from(std::env::var_os("CORPUS").unwrap_or_default());
    for (number, sample) in (READER.samples)().iter().enumerate() {
        // What is built once for all inputs is built here, outside any one's time.
        (READER.read)(sample);
        std::fs::write(corpus.join(format!("sample-{number}")), sample)?;
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(init: write_samples().expect("`CORPUS` is a folder"), |bytes: &[u8]| {
    (READER.read)(bytes);
});

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut dice = Dice::new(seed.into());
    if dice.below(4) == 0 {
        return libfuzzer_sys::fuzzer_mutate(bytes, size, most);
    }
    let mangled = (READER.mangle)(&bytes[..size], &mut dice);
    let size = mangled.len().min(most);
    bytes[..size].copy_from_slice(&mangled[..size]);
    size
});
