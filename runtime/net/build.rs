//! Hashes the sources of all that crosses the wire or is predicted, so that builds which differ
//! in them refuse each other. It is the same on every platform.

fn main() -> std::io::Result<()> {
    let mut hasher = blake3::Hasher::new();
    for name in ["content", "forge", "net", "playthrough", "sim"] {
        let folder = format!("../{name}/src");
        println!("cargo::rerun-if-changed={folder}");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|ending| ending == "rs") {
                // A checkout on Windows has other line endings and the same code.
                hasher.update(std::fs::read_to_string(path)?.replace('\r', "").as_bytes());
            }
        }
    }
    let (version, hash) = (env!("CARGO_PKG_VERSION"), hasher.finalize().to_hex());
    println!("cargo::rustc-env=NIGHTFALLS_BUILD={version}+{}", &hash[..8]);
    Ok(())
}
