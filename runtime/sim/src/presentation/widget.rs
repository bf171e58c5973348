//! A tree of rectangles, texts, images, lines, bars and maps that a mod shows. Sizes are pixels of a
//! picture 720 high, with x to the right and y down.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::hud::{Anchor, Rgba, TextStyle};
use crate::mods::command::{in_the_world, short, within};
use crate::mods::{ModError, ensure};
use crate::world::object::ObjectId;

/// In one widget, and in all of one mod's on one player's screen.
pub(crate) const MOST_NODES: usize = 4_000;
const MOST_DEPTH: usize = 16;
/// Any size or offset.
const MOST_PIXELS: f32 = 4_096.0;
/// A map is drawn afresh in every picture.
const MOST_MAPS: usize = 4;
const MOST_MAP_PIXELS: f32 = 720.0;

/// Each node is followed by its children, each with its own. It is flat so that no file can make it too deep to read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Widget(pub Vec<Node>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub shape: NodeShape,
    pub children: u32,
    /// The place in its parent that the same place in itself is put at.
    pub anchor: Option<Anchor>,
    pub offset: Option<Vec2>,
    pub size: Option<Vec2>,
    pub color: Option<Rgba>,
    pub border: Option<Rgba>,
    /// Of its corners.
    pub radius: f32,
    pub padding: f32,
    pub clips: bool,
    /// Degrees, clockwise.
    pub angle: f32,
    /// There for a child of a map that follows something.
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NodeShape {
    Rectangle,
    /// Each with the gap between its children.
    Row(f32),
    Column(f32),
    Text(String, TextStyle),
    /// A texture, as `mod:name`.
    Image(String),
    /// From its own place.
    Line {
        to: Vec2,
        thickness: f32,
    },
    /// How full it is. With `None`, as full as the health of what it follows.
    Bar(Option<f32>),
    Map {
        /// Metres from the player, at its middle, to its top edge.
        range: f32,
        /// Whether the way that the camera faces is up, and not north.
        turns: bool,
        walls: Option<Rgba>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub of: Marked,
    /// Whether it turns as its object does.
    pub turns: bool,
    /// Whether it stays at the map's edge when its object is beyond that.
    pub keeps_to_edge: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Marked {
    Object(ObjectId),
    /// There is a copy for each object whose kind has it.
    Tag(String),
    /// There is a copy for each body that isn't on the player's team.
    Foes,
    Place(Vec3),
}

impl Widget {
    /// The place after the node at `place` and all that is inside it.
    pub fn end_of(&self, place: usize) -> usize {
        let (mut end, mut awaited) = (place, 1u64);
        while let Some(node) = self.0.get(end).filter(|_| awaited > 0) {
            (end, awaited) = (end + 1, awaited - 1 + u64::from(node.children));
        }
        end
    }

    /// The places of the children of the node at `place`.
    pub fn children_of(&self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(place + 1), |child| Some(self.end_of(*child)))
            .take(self.0[place].children as usize)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|node| match &node.shape {
            NodeShape::Text(text, _) => Some(text.as_str()),
            _ => None,
        })
    }

    /// Each as `mod:name`.
    pub(crate) fn images(&self) -> impl Iterator<Item = &String> {
        self.0.iter().filter_map(|node| match &node.shape {
            NodeShape::Image(id) => Some(id),
            _ => None,
        })
    }

    pub(crate) fn maps(&self) -> usize {
        let is_a_map = |node: &&Node| matches!(node.shape, NodeShape::Map { .. });
        self.0.iter().filter(is_a_map).count()
    }

    pub(crate) fn check(&self) -> Result<(), ModError> {
        ensure(self.0.len() <= MOST_NODES, || {
            format!("showed more than {MOST_NODES} nodes")
        })?;
        ensure(self.maps() <= MOST_MAPS, || {
            format!("showed more than {MOST_MAPS} maps in one widget")
        })?;
        let miscounted = || "gave nodes whose counts of children don't make one tree".into();
        // Each node that still awaits children, and how many.
        let mut open: Vec<(&Node, u32)> = Vec::new();
        for (place, node) in self.0.iter().enumerate() {
            node.check()?;
            ensure(place == 0 || !open.is_empty(), miscounted)?;
            let is_a_map = |node: &Node| matches!(node.shape, NodeShape::Map { .. });
            ensure(
                node.mark.is_none() || open.last().is_some_and(|(parent, _)| is_a_map(parent)),
                || {
                    "gave `object`, `tag`, `foes` or `at` to a node that isn't a child of a map"
                        .into()
                },
            )?;
            ensure(
                !is_a_map(node) || !open.iter().any(|(outer, _)| is_a_map(outer)),
                || "put a map inside a map".into(),
            )?;
            if let Some((_, awaited)) = open.last_mut() {
                *awaited -= 1;
            }
            open.push((node, node.children));
            ensure(open.len() <= MOST_DEPTH, || {
                format!("put nodes more than {MOST_DEPTH} deep")
            })?;
            while open.pop_if(|(_, awaited)| *awaited == 0).is_some() {}
        }
        ensure(!self.0.is_empty() && open.is_empty(), miscounted)
    }
}

impl Node {
    fn check(&self) -> Result<(), ModError> {
        let length = |what, pixels| within(what, pixels, 0.0, MOST_PIXELS);
        let shift = |what, Vec2 { x, y }| {
            within(what, x, -MOST_PIXELS, MOST_PIXELS).and(within(
                what,
                y,
                -MOST_PIXELS,
                MOST_PIXELS,
            ))
        };
        let size = self.size.unwrap_or_default();
        length("a node's width", size.x).and(length("a node's height", size.y))?;
        length("a node's radius", self.radius).and(length("a node's padding", self.padding))?;
        shift("a node's offset", self.offset.unwrap_or_default())?;
        within("a node's angle", self.angle, -36_000.0, 36_000.0)?;
        match self.mark.as_ref().map(|mark| &mark.of) {
            Some(Marked::Tag(tag)) => short(tag)?,
            Some(Marked::Place(at)) => in_the_world(*at)?,
            Some(Marked::Object(_) | Marked::Foes) | None => {}
        }
        let is_a_leaf = matches!(self.shape, NodeShape::Text(..) | NodeShape::Line { .. });
        ensure(!is_a_leaf || self.children == 0, || {
            "gave children to a text or a line".into()
        })?;
        match &self.shape {
            NodeShape::Rectangle | NodeShape::Bar(None) => Ok(()),
            NodeShape::Row(gap) | NodeShape::Column(gap) => length("a gap", *gap),
            NodeShape::Text(text, style) => short(text).and(style.check()),
            NodeShape::Image(id) => short(id),
            NodeShape::Line { to, thickness } => {
                shift("a line's end", *to).and(length("a line's thickness", *thickness))
            }
            NodeShape::Bar(Some(fill)) => within("a bar's fill", *fill, 0.0, 1.0),
            NodeShape::Map { range, .. } => {
                within("a map's range", *range, 1.0, content::limits::METRES)?;
                within("a map's width", size.x, 16.0, MOST_MAP_PIXELS)?;
                within("a map's height", size.y, 16.0, MOST_MAP_PIXELS)
            }
        }
    }
}
