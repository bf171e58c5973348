//! Widgets that follow an object, or stand at a place in the world.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{ModId, limits};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::widget::Widget;
use crate::mods::command::{in_the_world, short, within};
use crate::mods::{ModError, ensure};
use crate::world::object::ObjectId;
use crate::world::tick::Tick;
use crate::world::{Player, World};

/// For each mod, at any one time.
pub(crate) const MOST_LABELS: usize = 2_000;
/// In one label.
const MOST_NODES: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub owner: ModId,
    /// The owner's name for it.
    pub name: String,
    pub shown: Tick,
    pub pin: Pin,
    pub widget: Widget,
}

/// Where a label is, and who sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    pub object: Option<ObjectId>,
    /// From the top of that object, or with none, in the world.
    pub at: Vec3,
    /// `None` for every player.
    pub player: Option<ObjectId>,
    /// After which it goes by itself.
    pub seconds: Option<f32>,
    /// Metres a second.
    pub rise: f32,
    /// Metres from the camera within which it is seen.
    pub reach: f32,
    pub through_walls: bool,
}

impl Label {
    pub(crate) fn check(&self) -> Result<(), ModError> {
        let Pin {
            at,
            seconds,
            rise,
            reach,
            ..
        } = self.pin;
        short(&self.name).and(in_the_world(at))?;
        within(
            "a label's seconds",
            seconds.unwrap_or(0.0),
            0.0,
            limits::SECONDS,
        )?;
        within("a label's rise", rise, -limits::SPEED, limits::SPEED)?;
        within("a label's reach", reach, 0.0, limits::METRES)?;
        ensure(!self.name.is_empty() || seconds.is_some(), || {
            "showed a label with neither a name nor `seconds`, which could never be taken down"
                .into()
        })?;
        ensure(
            self.widget.0.len() <= MOST_NODES && self.widget.maps() == 0,
            || format!("showed a label with a map, or with more than {MOST_NODES} nodes"),
        )?;
        self.widget.check()
    }

    fn ends(&self) -> Option<Tick> {
        Some(self.shown.after(self.pin.seconds?))
    }
}

/// By owner and name. Snapshots share them.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Labels(Arc<BTreeMap<ModId, BTreeMap<String, Arc<Label>>>>);

impl Labels {
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Label>> {
        self.0.values().flat_map(BTreeMap::values)
    }

    pub fn names_of(&self, owner: &ModId) -> impl Iterator<Item = &String> {
        self.0.get(owner).into_iter().flat_map(BTreeMap::keys)
    }

    pub fn count_of(&self, owner: &ModId) -> usize {
        self.0.get(owner).map_or(0, BTreeMap::len)
    }

    /// One with no name is given its own, or is passed over if its owner has the most that it can.
    pub fn show(&mut self, mut label: Label) {
        let own = Arc::make_mut(&mut self.0)
            .entry(label.owner.clone())
            .or_default();
        if label.name.is_empty() {
            if own.len() >= MOST_LABELS {
                return;
            }
            let names = (own.len()..).map(|number| format!("\0{}-{number}", label.shown.0));
            let unused = names.into_iter().find(|name| !own.contains_key(name));
            label.name = unused.unwrap_or_default();
        }
        own.insert(label.name.clone(), label.into());
    }

    pub fn hide(&mut self, owner: &ModId, name: &str) {
        if self.0.get(owner).is_some_and(|own| own.contains_key(name)) {
            let all = Arc::make_mut(&mut self.0);
            all.entry(owner.clone()).or_default().remove(name);
            all.retain(|_, own| !own.is_empty());
        }
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Label) -> bool) {
        if !self.iter().all(|label| is_kept(label)) {
            Arc::make_mut(&mut self.0).retain(|_, own| {
                own.retain(|_, label| is_kept(label));
                !own.is_empty()
            });
        }
    }

    pub fn forget_ended(&mut self, now: Tick) {
        self.retain(|label| label.ends().is_none_or(|end| end > now));
    }
}

impl FromIterator<Arc<Label>> for Labels {
    fn from_iter<I: IntoIterator<Item = Arc<Label>>>(labels: I) -> Self {
        let mut all = BTreeMap::<_, BTreeMap<_, _>>::new();
        for label in labels {
            all.entry(label.owner.clone())
                .or_default()
                .insert(label.name.clone(), label);
        }
        Self(all.into())
    }
}

impl World {
    /// Those that the mods that are running show to `player`.
    pub fn labels_of<'a>(&'a self, player: &'a Player) -> impl Iterator<Item = &'a Arc<Label>> {
        let running =
            (self.presentation.labels.0.iter()).filter(|(owner, _)| self.is_running(owner));
        let labels = running.flat_map(|(_, own)| own.values());
        labels.filter(|label| label.pin.player.is_none_or(|body| body == player.body))
    }
}
