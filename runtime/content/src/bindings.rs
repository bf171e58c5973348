//! The keys that a player has given to actions, in place of those that mods gave them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::action::{Action, Key};

/// By actions' ids, so one binding holds in every room that has that action.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<String, Vec<Key>>);

impl Bindings {
    pub fn keys<'a>(&'a self, action: &'a Action) -> &'a [Key] {
        self.0.get(&action.id).unwrap_or(&action.keys)
    }

    /// The one to name in a prompt.
    pub fn first(&self, action: &Action, is_on_a_pad: bool) -> Option<Key> {
        self.keys(action)
            .iter()
            .copied()
            .min_by_key(|key| key.is_on_a_pad() != is_on_a_pad)
    }

    /// `key` takes the place of `action`'s on the same device. Any other of `actions` that had it
    /// loses it, and if it then has none on that device, gets those that `action` had.
    pub fn bind(&mut self, action: &Action, key: Key, actions: &[Action]) {
        let is_alike = |other: &Key| other.is_on_a_pad() == key.is_on_a_pad();
        let (old, kept): (Vec<_>, Vec<_>) = self.keys(action).iter().copied().partition(is_alike);
        for other in actions.iter().filter(|other| other.id != action.id) {
            let mut keys = self.keys(other).to_vec();
            if keys.contains(&key) {
                keys.retain(|own| *own != key);
                if !keys.iter().any(is_alike) {
                    keys.extend(old.iter().filter(|old| **old != key));
                }
                self.0.insert(other.id.clone(), keys);
            }
        }
        self.0
            .insert(action.id.clone(), [key].into_iter().chain(kept).collect());
    }

    /// Gives `actions` their mods' keys again.
    pub fn reset(&mut self, actions: &[Action]) {
        self.0
            .retain(|id, _| actions.iter().all(|action| action.id != *id));
    }
}
