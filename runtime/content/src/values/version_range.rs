//! The versions of a mod that a room or another mod can use.

use semver::{Version, VersionReq};
use serde::Deserialize;

use crate::value_error::ValueError;

/// The versions of a mod that will do, written as Cargo writes them.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Range(pub VersionReq);

impl Range {
    /// As in Cargo, but `*` takes a pre-release too.
    pub fn allows(&self, version: &Version) -> bool {
        self.0 == VersionReq::STAR || self.0.matches(version)
    }
}

impl TryFrom<String> for Range {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, ValueError> {
        text.trim()
            .trim_start_matches(['v', 'V'])
            .parse()
            .map(Self)
            .map_err(|_| {
                ValueError::new(
                    format!("`{text}` is not a version range"),
                    "write one like \"1\" or \">=1.2, <3\"",
                )
            })
    }
}
