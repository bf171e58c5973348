//! How two RON values differ, whatever their spelling and the order of their fields.

use std::collections::BTreeSet;

use content::ValueRef;

use super::path::{ValuePath, variant_of};

/// A value that isn't there is `None`.
#[derive(Debug, PartialEq, Eq)]
pub struct Difference {
    pub path: ValuePath,
    pub before: Option<String>,
    pub after: Option<String>,
}

pub(crate) fn are_same(one: Option<ValueRef>, other: Option<ValueRef>) -> bool {
    differences(one, other, &ValuePath::default()).is_empty()
}

pub(super) fn differences(
    before: Option<ValueRef>,
    after: Option<ValueRef>,
    path: &ValuePath,
) -> Vec<Difference> {
    let whole = || {
        let [before, after] = [before, after]
            .map(|spot| Some(Vec::from_iter(spot?.written().split_whitespace()).join(" ")));
        Vec::from_iter((before != after).then(|| Difference {
            path: path.clone(),
            before,
            after,
        }))
    };
    let (Some(one), Some(other)) = (before, after) else {
        return whole();
    };
    let [closer, other_closer] =
        [one, other].map(|spot| spot.written().chars().last().filter(|c| ")]}".contains(*c)));
    let is_named = |spot: ValueRef| spot.names().next().is_some() || spot.items().len() == 0;
    if one.written() == other.written()
        || are_equal_atoms(one, other)
        || path.to_string() == "tags" && are_equal_sets(one, other)
    {
        Vec::new()
    } else if closer.is_none() || closer != other_closer || variant_of(one) != variant_of(other) {
        whole()
    } else if is_named(one) && is_named(other) {
        let names = BTreeSet::from_iter(one.names().chain(other.names()));
        let within = |name| {
            if closer == Some('}') {
                path.key(name)
            } else {
                path.field(name)
            }
        };
        names
            .into_iter()
            .flat_map(|name| differences(one.get(name), other.get(name), &within(name)))
            .collect()
    } else if one.items().len() == other.items().len() {
        let pairs = one.items().zip(other.items()).enumerate();
        pairs
            .flat_map(|(index, (one, other))| {
                differences(Some(one), Some(other), &path.item(index))
            })
            .collect()
    } else {
        whole()
    }
}

fn are_equal_atoms(one: ValueRef, other: ValueRef) -> bool {
    fn are_equal<T: serde::de::DeserializeOwned + PartialEq>(
        one: ValueRef,
        other: ValueRef,
    ) -> bool {
        one.read::<T>()
            .is_ok_and(|value| other.read::<T>().is_ok_and(|other| other == value))
    }
    one.items().len() == 0 && (are_equal::<f32>(one, other) || are_equal::<String>(one, other))
}

fn are_equal_sets(one: ValueRef, other: ValueRef) -> bool {
    let [one, other] =
        [one, other].map(|list| BTreeSet::from_iter(list.items().map(ValueRef::written)));
    one == other
}
