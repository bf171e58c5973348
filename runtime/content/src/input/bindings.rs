//! The keys that a player has given to actions, in place of those that mods gave them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::action::{Action, Key};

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

    /// `text`, with keys in place of each `{action}`, or `{list of actions}`. Those written in capitals
    /// give capitals. Braces round anything else stay as they are. `name` says what a key is called.
    pub fn spell(
        &self,
        text: &str,
        actions: &[Action],
        is_on_a_pad: bool,
        name: &dyn Fn(&str) -> String,
    ) -> String {
        let mut pieces = text.split('{');
        let mut spelt = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let keys = piece.split_once('}').and_then(|(ids, rest)| {
                let keys = self.name(ids, actions, is_on_a_pad, name)?;
                let is_plain = ids.contains(char::is_lowercase);
                Some(if is_plain { keys } else { keys.to_uppercase() } + rest)
            });
            spelt += &keys.unwrap_or_else(|| format!("{{{piece}"));
        }
        spelt
    }

    /// All of one action's keys on the device in use, or the first of each of several.
    fn name(
        &self,
        ids: &str,
        actions: &[Action],
        is_on_a_pad: bool,
        name: &dyn Fn(&str) -> String,
    ) -> Option<String> {
        let find = |id| {
            actions
                .iter()
                .find(|action| action.id.eq_ignore_ascii_case(id))
        };
        let named: Vec<_> = ids.split(' ').map(find).collect::<Option<_>>()?;
        let firsts = named
            .iter()
            .filter_map(|action| self.first(action, is_on_a_pad));
        let firsts: Vec<_> = firsts.collect();
        let names = |keys: &[Key]| {
            keys.iter()
                .map(|key| name(&key.to_string()))
                .collect::<Vec<_>>()
        };
        Some(match (&named[..], &firsts[..]) {
            (_, []) => name(crate::text!("(no key)")),
            ([action], [first]) => {
                let mut keys = self.keys(action).to_vec();
                keys.retain(|key| key.is_on_a_pad() == first.is_on_a_pad());
                names(&keys).join(" / ")
            }
            _ if names(&firsts).iter().all(|name| name.len() == 1) => names(&firsts).concat(),
            _ => names(&firsts).join(" "),
        })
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
