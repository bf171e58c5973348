//! Which panels are open and how they are docked, in a form of our own that outlasts the docking
//! library's.

use egui_dock::{DockState, Node, NodeIndex, Tree};
use serde::{Deserialize, Serialize};

use crate::panels::Panel;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arrangement {
    /// Panels that share a place, and the index of the one in front.
    Tabs(Vec<Panel>, usize),
    /// The first's share of the room, and the two.
    Beside(f32, Box<(Self, Self)>),
    Above(f32, Box<(Self, Self)>),
}

impl Default for Arrangement {
    fn default() -> Self {
        let tabs = |panels: &[Panel]| Self::Tabs(panels.into(), 0);
        let left = Self::Above(
            0.66,
            (tabs(&[Panel::Palette]), tabs(&[Panel::Outliner])).into(),
        );
        let below = tabs(&[Panel::Problems, Panel::History]);
        let middle = Self::Above(0.81, (tabs(&[Panel::Viewport, Panel::Forge]), below).into());
        let right = tabs(&[Panel::Inspector, Panel::Room, Panel::Live, Panel::Playtest]);
        Self::Beside(
            0.2,
            (left, Self::Beside(0.7, (middle, right).into())).into(),
        )
    }
}

impl Arrangement {
    pub fn of(dock: &DockState<Panel>) -> Self {
        Self::under(dock.main_surface(), NodeIndex::root()).unwrap_or_default()
    }

    fn under(tree: &Tree<Panel>, index: NodeIndex) -> Option<Self> {
        let halves = || {
            Some(Box::new((
                Self::under(tree, index.left())?,
                Self::under(tree, index.right())?,
            )))
        };
        Some(match tree.iter().nth(index.0)? {
            Node::Leaf(leaf) => Self::Tabs(leaf.tabs.clone(), leaf.active.0),
            Node::Horizontal(split) => Self::Beside(split.fraction, halves()?),
            Node::Vertical(split) => Self::Above(split.fraction, halves()?),
            Node::Empty => return None,
        })
    }

    /// One that makes no sense, as after a slip in its file, gives the usual arrangement.
    pub fn dock(&self) -> DockState<Panel> {
        let (mut dock, mut seen) = (DockState::new(vec![Panel::Viewport]), Vec::new());
        if self.is_valid(&mut seen) && seen.contains(&Panel::Viewport) {
            self.grow(dock.main_surface_mut(), NodeIndex::root());
            dock
        } else {
            Self::default().dock()
        }
    }

    fn is_valid(&self, seen: &mut Vec<Panel>) -> bool {
        match self {
            Self::Tabs(panels, front) => {
                let is_new =
                    |panel: &Panel| (!seen.contains(panel)).then(|| seen.push(*panel)).is_some();
                *front < panels.len() && panels.iter().all(is_new)
            }
            Self::Beside(share, halves) | Self::Above(share, halves) => {
                (0.0..=1.0).contains(share) && halves.0.is_valid(seen) && halves.1.is_valid(seen)
            }
        }
    }

    fn grow(&self, tree: &mut Tree<Panel>, index: NodeIndex) {
        let stand_in = vec![Panel::Viewport];
        let ([first, second], halves) = match self {
            Self::Beside(share, halves) => (tree.split_right(index, *share, stand_in), halves),
            Self::Above(share, halves) => (tree.split_below(index, *share, stand_in), halves),
            Self::Tabs(panels, front) => {
                if let Node::Leaf(leaf) = &mut tree[index] {
                    (leaf.tabs, leaf.active) = (panels.clone(), (*front).into());
                }
                return;
            }
        };
        halves.0.grow(tree, first);
        halves.1.grow(tree, second);
    }
}
