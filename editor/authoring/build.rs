//! The SDK and the templates are compiled in, so a file added to them must rebuild this crate.

fn main() {
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=../../mod-api/src");
}
