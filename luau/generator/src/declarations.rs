//! What the SDK's own files declare. After lines of `---` that describe it, each is either a function whose
//! signature is on one line, or a line such as `--: nf.run.TICK_SECONDS: number`.

use anyhow::{Context, Result, ensure};

pub struct Declaration {
    /// The table or the type that has it, such as `nf.space` or `Object`.
    pub owner: String,
    pub name: String,
    pub doc: String,
    pub of_type: String,
}

pub fn in_source(source: &str) -> Result<Vec<Declaration>> {
    let (mut found, mut doc) = (Vec::new(), Vec::new());
    for line in source.lines().map(str::trim) {
        if let Some(words) = line.strip_prefix("--- ") {
            doc.push(words);
        } else if doc.is_empty() {
            ensure!(
                !line.starts_with("function nf."),
                "this needs a `---` line above it: {line}"
            );
        } else {
            let (owner, name, of_type) = (declared(line))
                .with_context(|| format!("this declares nothing on one line: {line}"))?;
            let doc = std::mem::take(&mut doc).join("\n");
            found.push(Declaration {
                owner: owner.into(),
                name: name.into(),
                doc,
                of_type,
            });
        }
    }
    Ok(found)
}

fn declared(line: &str) -> Option<(&str, &str, String)> {
    let (path, of_type) = match line.strip_prefix("--: ") {
        Some(rest) => rest
            .split_once(": ")
            .map(|(path, of_type)| (path, of_type.into()))?,
        None => {
            let rest = line.strip_prefix("function ")?;
            let (path, signature) = rest.split_at(rest.find(['<', '('])?);
            let (parameters, result) = signature.rsplit_once(')')?;
            let result = result.strip_prefix(": ").unwrap_or("()");
            (
                path,
                format!("{}) -> {result}", parameters.replace("...: ", "")),
            )
        }
    };
    let (owner, name) = path.rsplit_once('.')?;
    Some((owner, name, of_type))
}
