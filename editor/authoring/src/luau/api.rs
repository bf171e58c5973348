//! The API's names and docs, read from the types that the SDK ships. That file is generated, with a tab for each level.

use std::sync::LazyLock;

use crate::modding::sdk::TYPES;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ApiEntry {
    /// `nf` and its modules, with dots; or a type's name.
    pub owner: String,
    pub name: String,
    /// Empty for a module.
    pub signature: String,
    pub doc: String,
}

pub(super) static API: LazyLock<Vec<ApiEntry>> = LazyLock::new(|| {
    let (mut all, mut owners, mut doc) = (Vec::new(), Vec::new(), Vec::new());
    for line in TYPES.lines() {
        let text = line.trim_start_matches('\t');
        if let Some(words) = text.strip_prefix("---") {
            doc.push(words.trim());
            continue;
        }
        let doc = std::mem::take(&mut doc).join(" ");
        owners.truncate(line.len() - text.len());
        if let Some(name) = text
            .trim_start_matches("export ")
            .strip_prefix("type ")
            .and_then(|rest| rest.strip_suffix(" = {"))
        {
            owners.push(if name == "Api" { "nf" } else { name });
        } else if let Some((name, signature)) = text.split_once(": ").filter(|_| !owners.is_empty())
        {
            let signature = signature.trim_end_matches([',', '{']).into();
            all.push(ApiEntry {
                owner: owners.join("."),
                name: name.into(),
                signature,
                doc,
            });
            owners.push(name);
        }
    }
    all
});
