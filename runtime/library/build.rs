//! The embedded mods are compiled in, so a file added to one must rebuild this crate.

fn main() {
    println!("cargo::rerun-if-changed=../../mods");
    println!("cargo::rerun-if-changed=../../examples/mods");
}
