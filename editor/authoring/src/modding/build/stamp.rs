//! The custom sections in which a component says what it was built from.

use std::path::Path;

use content::{CODE_FILE, Problem, limits};
use wasm_encoder::{ComponentSection, CustomSection};
use wasmparser::{Parser, Payload};

use super::includes::Includes;
use crate::modding::texts::marks::MarkedText;

const SOURCES: &str = "nightfalls:sources";
const INCLUDES: &str = "nightfalls:includes";
const TEXTS: &str = "nightfalls:texts";

/// Each is `None` if the component doesn't say.
#[derive(Default)]
pub(super) struct Stamp {
    pub sources: Option<blake3::Hash>,
    pub includes: Option<Includes>,
    /// Those that its sources mark, for translators who have only the component.
    pub texts: Option<Vec<MarkedText>>,
}

impl Stamp {
    pub fn append(
        component: &mut Vec<u8>,
        sources: blake3::Hash,
        includes: &Includes,
        texts: &[MarkedText],
    ) {
        let includes = serde_json::to_vec(includes).expect("a map of text can be written");
        let texts = serde_json::to_vec(texts).expect("a list of text can be written");
        for (name, data) in [
            (SOURCES, &sources.as_bytes()[..]),
            (INCLUDES, &includes),
            (TEXTS, &texts),
        ] {
            let (name, data) = (name.into(), data.into());
            CustomSection { name, data }.append_to_component(component);
        }
    }

    /// Reads the stamp of the code in a mod's `folder`.
    pub fn read(folder: &Path) -> Result<Self, Problem> {
        let code = content::read_file(&folder.join(CODE_FILE), limits::CODE_BYTES)?;
        Ok(Self::of(&code))
    }

    pub fn of(code: &[u8]) -> Self {
        let mut stamp = Self::default();
        for payload in Parser::new(0).parse_all(code).map_while(Result::ok) {
            let Payload::CustomSection(section) = payload else {
                continue;
            };
            match section.name() {
                SOURCES => stamp.sources = blake3::Hash::from_slice(section.data()).ok(),
                INCLUDES => stamp.includes = serde_json::from_slice(section.data()).ok(),
                TEXTS => stamp.texts = serde_json::from_slice(section.data()).ok(),
                _ => {}
            }
        }
        stamp
    }
}
