//! One entry of `patches.ron`: new defaults for a kind's properties.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::ids::KindId;
use crate::values::property::Literal;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Patch {
    pub kind: KindId,
    pub props: BTreeMap<String, Literal>,
}
