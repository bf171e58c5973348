//! The WIT's nodes, which have every field, as the simulation's, which have only those of their form.

use content::ModId;
use glam::Vec2;
use sim::{
    Face, Mark, Marked, ModError, Node, NodeShape, ObjectId, Rgba, TextStyle, Widget, ensure,
};
use wasmtime::Result;

use super::hud::{anchor, rgba, text_style};
use super::place;
use crate::bindings::nightfalls::api::hud::{self, Form};
use crate::host::Host;

const WORK_PER_NODE: usize = 30;
const PLAIN: TextStyle = TextStyle {
    face: Face::Sans,
    size: 15.0,
    spacing: 0.6,
    color: Rgba([0xe8, 0xe2, 0xd8, 0xff]),
};

impl Host {
    pub(super) fn widget(&mut self, nodes: Vec<hud::Node>) -> Result<Widget> {
        let texts = nodes
            .iter()
            .flat_map(|node| [&node.text, &node.image, &node.tag]);
        self.charge(nodes.len() * WORK_PER_NODE + texts.flatten().map(String::len).sum::<usize>())?;
        let nodes = nodes.into_iter().map(|given| node(given, &self.id));
        Ok(Widget(nodes.collect::<Result<_, _>>()?))
    }
}

fn name_of(form: Form) -> &'static str {
    match form {
        Form::Rectangle => "rectangle",
        Form::Row => "row",
        Form::Column => "column",
        Form::Text => "text",
        Form::Image => "image",
        Form::Line => "line",
        Form::Bar => "bar",
        Form::Map => "map",
    }
}

/// It takes out of `given` the fields that it uses.
fn shape(given: &mut hud::Node, owner: &ModId) -> Result<NodeShape, ModError> {
    let form = name_of(given.form);
    let lacks = |field: &str| ModError(format!("gave no `{field}` to a node that is a {form}"));
    Ok(match given.form {
        Form::Rectangle => NodeShape::Rectangle,
        Form::Row => NodeShape::Row(given.gap.take().unwrap_or(0.0)),
        Form::Column => NodeShape::Column(given.gap.take().unwrap_or(0.0)),
        Form::Text => NodeShape::Text(
            given.text.take().ok_or_else(|| lacks("text"))?,
            given.style.take().map_or(PLAIN, text_style),
        ),
        Form::Image => {
            NodeShape::Image(owner.qualify(&given.image.take().ok_or_else(|| lacks("image"))?))
        }
        Form::Line => NodeShape::Line {
            to: given.to.take().ok_or_else(|| lacks("to"))?.into(),
            thickness: given.thickness.take().unwrap_or(1.0),
        },
        Form::Bar => NodeShape::Bar(given.fill.take().map(|fill| fill.clamp(0.0, 1.0))),
        Form::Map => {
            given.size.ok_or_else(|| lacks("size"))?;
            NodeShape::Map {
                range: given.range.take().unwrap_or(20.0),
                turns: given.turns.take().unwrap_or(false),
                walls: given.walls.take().map(rgba),
            }
        }
    })
}

/// Likewise.
fn mark(given: &mut hud::Node) -> Result<Option<Mark>, ModError> {
    let subjects = [
        given.object.map(|id| Marked::Object(ObjectId(id))),
        given.tag.take().map(Marked::Tag),
        (given.foes == Some(true)).then_some(Marked::Foes),
        given.at.map(|at| Marked::Place(place(at))),
    ];
    let mut subjects = subjects.into_iter().flatten();
    let Some(of) = subjects.next() else {
        return Ok(None);
    };
    ensure(subjects.next().is_none(), || {
        "gave one mark more than one of `object`, `tag`, `foes` and `at`".into()
    })?;
    Ok(Some(Mark {
        of,
        turns: given.turns.take().unwrap_or(false),
        keeps_to_edge: given.keeps_to_edge.take().unwrap_or(false),
    }))
}

fn node(mut given: hud::Node, owner: &ModId) -> Result<Node, ModError> {
    let (shape, mark) = (shape(&mut given, owner)?, mark(&mut given)?);
    for (field, is_left) in [
        ("gap", given.gap.is_some()),
        ("text", given.text.is_some()),
        ("style", given.style.is_some()),
        ("image", given.image.is_some()),
        ("to", given.to.is_some()),
        ("thickness", given.thickness.is_some()),
        ("fill", given.fill.is_some()),
        ("range", given.range.is_some()),
        ("walls", given.walls.is_some()),
        ("turns", given.turns.is_some()),
        ("keeps_to_edge", given.keeps_to_edge.is_some()),
        ("size", given.size.is_some() && given.form == Form::Line),
    ] {
        ensure(!is_left, || {
            format!(
                "gave `{field}` to a node that is a {}, and has no use for it",
                name_of(given.form)
            )
        })?;
    }
    Ok(Node {
        shape,
        children: given.children,
        anchor: given.anchor.map(anchor),
        offset: given.offset.map(Vec2::from),
        size: given.size.map(Vec2::from),
        color: given.color.map(rgba),
        border: given.border.map(rgba),
        radius: given.radius.unwrap_or(0.0),
        padding: given.padding.unwrap_or(0.0),
        clips: given.crops.unwrap_or(false),
        angle: given.angle.unwrap_or(0.0),
        mark,
    })
}
