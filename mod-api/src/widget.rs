//! Widgets: trees of boxes, texts, images, lines, bars and maps.

use glam::Vec3;

use crate::host::hud::{self as host, Anchor, Color, Form, Style};
use crate::{Object, point};

/// A node, with all that is inside it. x is to the right and y is down. A field that its form has no use
/// for stops the mod.
#[derive(Clone, Debug)]
#[must_use]
pub struct Node(Vec<host::Node>);

/// Where a label is, and who sees it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pin {
    /// The object that it follows, and goes with.
    pub object: Option<Object>,
    /// From the top of that object; or with no object, its place in the world.
    pub at: Option<Vec3>,
    /// The one player who sees it. With `None`, all do.
    pub player: Option<Object>,
    /// How long it lasts. It fades at the end.
    pub seconds: Option<f32>,
    /// Metres a second at which it floats up.
    pub rise: f32,
    /// Metres from the camera within which it is seen. The default is 30.
    pub reach: Option<f32>,
    /// Whether it is seen when a solid is in the way.
    pub through_walls: bool,
}

/// Declares methods that each set the field of their name.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident($($name:ident: $type:ty),*) = $value:expr;)*) => {$(
        $(#[$doc])*
        pub fn $field(mut self $(, $name: $type)*) -> Self {
            self.0[0].$field = Some($value);
            self
        }
    )*};
}

impl Node {
    fn new(form: Form, children: impl IntoIterator<Item = Self>) -> Self {
        let mut nodes = vec![host::Node {
            form,
            children: 0,
            anchor: None,
            offset: None,
            size: None,
            color: None,
            border: None,
            radius: None,
            padding: None,
            crops: None,
            angle: None,
            gap: None,
            text: None,
            style: None,
            image: None,
            to: None,
            thickness: None,
            fill: None,
            range: None,
            walls: None,
            turns: None,
            object: None,
            tag: None,
            foes: None,
            at: None,
            keeps_to_edge: None,
        }];
        for child in children {
            nodes[0].children += 1;
            nodes.extend(child.0);
        }
        Self(nodes)
    }

    setters! {
        /// Where it is in the picture or in its parent. In a row or a column it only says which side it keeps to.
        anchor(anchor: Anchor) = anchor;
        /// Moves it from there. A whole widget with no offset stacks with the other elements at its anchor.
        offset(x: f32, y: f32) = (x, y);
        /// With none, or with 0 for either, it fits what it holds.
        size(width: f32, height: f32) = (width, height);
        /// A box's background, a bar's fill, an image's tint, or the ink of a text or a line.
        color(color: Color) = color;
        /// Draws a thin line round it.
        border(color: Color) = color;
        /// Rounds its corners. Half of its size makes a disc.
        radius(pixels: f32) = pixels;
        /// The space between its edges and its children.
        padding(pixels: f32) = pixels;
        /// Cuts its children off at its edges.
        crops() = true;
        /// Turns it clockwise.
        angle(degrees: f32) = degrees;
        /// Of a row or a column: the space between its children.
        gap(pixels: f32) = pixels;
        /// Of a text: how it is set.
        style(style: Style) = style;
        /// Of a line. The default is 1.
        thickness(pixels: f32) = pixels;
        /// Of a bar: how full it is, from 0 to 1.
        fill(share: f32) = share;
        /// Of a map: the metres from its middle to its top edge. The default is 20.
        range(metres: f32) = metres;
        /// Of a map: draws the solids that are in the player's way.
        walls(color: Color) = color;
        /// Has a map turn with the camera, or a mark with its object.
        turns() = true;
        /// Makes a child of a map a mark, which follows an object.
        object(object: Object) = object.0;
        /// Makes it a mark with a copy for each object whose kind has this tag, except the dead.
        tag(tag: &str) = tag.into();
        /// Makes it a mark with a copy for each living body that isn't on the player's team.
        foes() = true;
        /// Makes it a mark at a place.
        at(place: Vec3) = point(place);
        /// Keeps a mark at the map's edge while it is out of range.
        keeps_to_edge() = true;
    }
}

/// A box. Each of its children is put at its own anchor in it.
pub fn rectangle(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(Form::Rectangle, children)
}

/// A box whose children stand side by side.
pub fn row(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(Form::Row, children)
}

/// A box whose children stand one above another.
pub fn column(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(Form::Column, children)
}

/// The room from above, with the player in the middle. It needs a size.
pub fn map(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(Form::Map, children)
}

/// A box that is filled from the left. With no fill, it keeps to the health of what it follows, or of the player.
pub fn bar() -> Node {
    Node::new(Form::Bar, [])
}

/// A line from its own place to another.
pub fn line(x: f32, y: f32) -> Node {
    let mut node = Node::new(Form::Line, []);
    node.0[0].to = Some((x, y));
    node
}

/// A text.
pub fn text(text: &str) -> Node {
    let mut node = Node::new(Form::Text, []);
    node.0[0].text = Some(text.into());
    node
}

/// A texture, as `mod:name`, or `name` for one of this mod's.
pub fn image(texture: &str) -> Node {
    let mut node = Node::new(Form::Image, []);
    node.0[0].image = Some(texture.into());
    node
}

/// Shows a widget. Bars and marks follow their objects by themselves, so it needs showing again only when it changes.
pub fn show(player: Object, name: &str, widget: &Node) {
    host::show(player.0, name, &widget.0);
}

/// Shows a widget in the world, in place of this mod's label of that name. One that has `seconds` can have an
/// empty name, and then replaces none.
pub fn show_label(name: &str, pin: Pin, widget: &Node) {
    let pin = host::Pin {
        object: pin.object.map(|object| object.0),
        at: pin.at.map(point),
        player: pin.player.map(|player| player.0),
        seconds: pin.seconds,
        rise: Some(pin.rise),
        reach: pin.reach,
        through_walls: Some(pin.through_walls),
    };
    host::show_label(name, pin, &widget.0);
}
