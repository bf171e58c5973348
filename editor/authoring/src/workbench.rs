//! A document with all that follows from it: the mods that it runs with, its scene, and what is
//! selected, hidden and locked.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use content::{Catalogue, Entry, Kind, ModId, Placement, Problem, Problems};

use crate::available_mods::AvailableMods;
use crate::document::{Document, Draft, Key, Target};
use crate::scene::{Scene, SceneObject};

pub type Revision = (u64, u64);

pub struct Workbench {
    document: Document,
    available_mods: AvailableMods,
    restocks: u64,
    /// The catalogue of the mods that the room runs with.
    active: Arc<Catalogue>,
    /// What `active` and the scene were made from.
    mods: Option<Vec<ModId>>,
    prefabs: BTreeMap<String, Vec<(usize, Entry)>>,
    scene: Scene,
    selection: BTreeSet<Target>,
    hidden: BTreeSet<Key>,
    locked: BTreeSet<Key>,
    /// Objects that stand at this height or over it aren't shown.
    ceiling: Option<f32>,
}

impl Workbench {
    pub fn new(document: Document, available_mods: AvailableMods) -> Self {
        let mut bench = Self {
            document,
            available_mods,
            restocks: 0,
            active: Arc::default(),
            mods: None,
            prefabs: BTreeMap::new(),
            scene: Scene::default(),
            selection: BTreeSet::new(),
            hidden: BTreeSet::new(),
            locked: BTreeSet::new(),
            ceiling: None,
        };
        bench.follow();
        bench
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn available_mods(&self) -> &AvailableMods {
        &self.available_mods
    }

    pub fn set_available_mods(&mut self, available_mods: AvailableMods) {
        (self.available_mods, self.mods) = (available_mods, None);
        self.restocks += 1;
        self.follow();
    }

    /// Changes whenever the document or its mods do.
    pub fn revision(&self) -> Revision {
        (self.document.revision(), self.restocks)
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// An entry's kind, with the defaults that it has in this room.
    /// Of the mods that the room runs with.
    pub fn catalogue(&self) -> &Arc<Catalogue> {
        &self.active
    }

    pub fn kind_of(&self, entry: &Entry) -> Option<&Arc<Kind>> {
        self.available_mods.kind_in(&self.active, entry)
    }

    /// `entry` as it would be played, if its kind is at hand.
    pub fn placement_of(&self, entry: &Entry) -> Option<Placement> {
        Some(Placement::lenient(entry, self.kind_of(entry)?))
    }

    /// Makes a change, all of it or none. Changes with one `name` are one step of the history
    /// until [`Workbench::commit`].
    pub fn edit<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Draft) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let result = self.document.edit(name, &self.available_mods, change);
        self.follow();
        result
    }

    /// Makes a change in place of the step that is being made, as each moment of a drag does.
    pub fn redo_as<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Draft) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.document.cancel();
        self.edit(name, change)
    }

    /// Replaces the whole room, as one step. What was selected, hidden or locked stays so, by id.
    pub fn replace(&mut self, name: &str, path: &str, bytes: &[u8]) -> Result<(), Problem> {
        let names = |targets: &mut dyn Iterator<Item = Target>| -> Vec<_> {
            targets.map(|target| self.document.name(target)).collect()
        };
        let selected = names(&mut self.selection.iter().copied());
        let [hidden, locked] = [&self.hidden, &self.locked]
            .map(|keys| names(&mut keys.iter().map(|key| (*key).into())));
        self.commit();
        self.edit(name, |draft| draft.replace_all(path, bytes))?;
        self.commit();
        let find = |names: Vec<String>| -> Vec<_> {
            names
                .iter()
                .flat_map(|name| self.document.named(name))
                .collect()
        };
        let [selected, hidden, locked] = [selected, hidden, locked].map(find);
        for target in hidden.iter() {
            self.set_hidden(target.key, true);
        }
        for target in locked.iter() {
            self.set_locked(target.key, true);
        }
        self.select(selected);
        Ok(())
    }

    pub fn commit(&mut self) {
        self.document.commit();
    }

    /// Takes back the step that is being made.
    pub fn cancel(&mut self) {
        self.document.cancel();
        self.follow();
    }

    /// Undoes or redoes until this many steps are done. The objects that this changes or brings
    /// back are selected, to show what happened, unless that is all of them.
    pub fn go_to(&mut self, done: usize) {
        self.document.go_to(done);
        let changed = self
            .document
            .touched_rows()
            .filter(|key| self.document.row(*key).is_some());
        let changed: Vec<_> = changed.map(Target::from).collect();
        if (1..self.document.count()).contains(&changed.len()) {
            self.select(changed);
        }
        self.follow();
    }

    pub fn undo(&mut self) {
        self.commit();
        self.go_to(self.document.history().done().saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.commit();
        self.go_to(self.document.history().done() + 1);
    }

    fn follow(&mut self) {
        let mut touched = self.document.take_touched();
        let room = self.document.room();
        if touched.head || self.mods.is_none() {
            let packages = self
                .available_mods
                .library
                .active_in(room, &mut Problems::ignored());
            let mods = Some(packages.iter().map(|p| p.manifest.id.clone()).collect());
            if self.mods != mods {
                (self.mods, self.active) = (
                    mods,
                    crate::available_mods::with_assets(&packages, &self.available_mods.library)
                        .into(),
                );
                touched.rows.extend(self.document.keys());
            }
            if self.prefabs != room.prefabs {
                let names = self.prefabs.keys().chain(room.prefabs.keys());
                let changed =
                    names.filter(|name| self.prefabs.get(*name) != room.prefabs.get(*name));
                touched
                    .rows
                    .extend(changed.flat_map(|name| self.document.copies_of(name)));
                self.prefabs = room.prefabs.clone();
            }
        }
        for &key in &touched.rows {
            self.scene
                .follow(key, &self.document, &self.active, &self.available_mods);
        }
        self.selection
            .retain(|target| self.document.text(*target).is_some());
    }

    /// In the room's order.
    pub fn selection(&self) -> Vec<Target> {
        self.selection.iter().copied().collect()
    }

    pub fn selected(&self) -> &BTreeSet<Target> {
        &self.selection
    }

    pub fn is_selected(&self, target: Target) -> bool {
        self.selection.contains(&target)
    }

    /// Selects these and nothing else, less those that are locked.
    pub fn select(&mut self, targets: impl IntoIterator<Item = Target>) {
        self.selection.clear();
        self.add_to_selection(targets);
    }

    pub fn add_to_selection(&mut self, targets: impl IntoIterator<Item = Target>) {
        let free = targets
            .into_iter()
            .filter(|target| !self.locked.contains(&target.key));
        self.selection.extend(free);
    }

    pub fn toggle(&mut self, target: Target) {
        if !self.selection.remove(&target) {
            self.add_to_selection([target]);
        }
    }

    pub fn selected_things(&self) -> impl Iterator<Item = &SceneObject> {
        self.selection
            .iter()
            .flat_map(|target| self.scene.things_of(*target))
    }

    pub fn is_hidden(&self, key: Key) -> bool {
        self.hidden.contains(&key)
    }

    pub fn is_locked(&self, key: Key) -> bool {
        self.locked.contains(&key)
    }

    /// Whether the viewport draws it: it isn't hidden, and stands under the ceiling.
    pub fn is_shown(&self, key: Key) -> bool {
        !self.is_hidden(key) && !self.is_above_ceiling(key)
    }

    pub fn is_above_ceiling(&self, key: Key) -> bool {
        /// Metres, for what is a little sunk in a floor.
        const SLACK: f32 = 0.05;
        self.ceiling
            .zip(self.document.entry(key.into()))
            .is_some_and(|(ceiling, entry)| entry.at.0.y >= ceiling - SLACK)
    }

    pub fn ceiling(&self) -> Option<f32> {
        self.ceiling
    }

    /// Stops showing what stands at this height or over it, or with `None` shows every storey.
    pub fn set_ceiling(&mut self, ceiling: Option<f32>) {
        let [old, new] = [std::mem::replace(&mut self.ceiling, ceiling), ceiling]
            .map(|height| height.unwrap_or(f32::INFINITY));
        if old == new {
            return;
        }
        let keys: BTreeSet<_> = self
            .scene
            .between(old.min(new), old.max(new))
            .map(|thing| thing.target.key)
            .collect();
        for key in keys {
            self.scene.touch(key);
            if self.is_above_ceiling(key) {
                self.deselect(key);
            }
        }
    }

    /// Whether it can be clicked in the viewport.
    pub fn is_pickable(&self, key: Key) -> bool {
        self.is_shown(key) && !self.is_locked(key)
    }

    /// A hidden object is still saved and played.
    pub fn set_hidden(&mut self, key: Key, hidden: bool) {
        self.scene.touch(key);
        if hidden {
            self.hidden.insert(key);
            self.deselect(key);
        } else {
            self.hidden.remove(&key);
        }
    }

    /// A locked object can't be selected, and so can't be changed.
    pub fn set_locked(&mut self, key: Key, locked: bool) {
        if locked {
            self.locked.insert(key);
            self.deselect(key);
        } else {
            self.locked.remove(&key);
        }
    }

    fn deselect(&mut self, key: Key) {
        self.selection.remove(&key.into());
        for part in self.document.parts(key) {
            _ = self.selection.remove(&part);
        }
    }

    pub fn show_and_unlock_all(&mut self) {
        self.locked.clear();
        for key in std::mem::take(&mut self.hidden) {
            self.scene.touch(key);
        }
    }

    /// Has [`Workbench::take_redrawn`] give everything next time.
    pub fn redraw_all(&mut self) {
        for key in self.document.keys() {
            self.scene.touch(key);
        }
    }

    /// Each of the scene's slots that looks different since this was last called, with what to
    /// draw there now.
    pub fn take_redrawn(&mut self) -> Vec<(u32, Option<Placement>)> {
        let changed = self.scene.take_changed().into_iter();
        let drawn = |slot| {
            self.scene
                .in_slot(slot)
                .filter(|thing| self.is_shown(thing.target.key))?
                .figure
                .clone()
        };
        changed.map(|slot| (slot, drawn(slot))).collect()
    }
}
