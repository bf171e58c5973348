//! Placing what was picked in the palette: a click for one, a drag for a line or a rectangle.

use std::sync::Arc;

use authoring::{Brush, Sketch, Target, figure_of};
use content::{Entry, Kind, Placement};
use egui::{PointerButton, Pos2, Response, Ui};
use glam::Vec3;

use super::{Drag, snapped};
use crate::editor::Editor;

/// Metres. A shorter drag is a click that slipped.
const SHORTEST: f32 = 0.3;

#[derive(Clone, Debug)]
pub enum Tool {
    Select,
    Place(Arc<Kind>),
    /// Four of a kind that is drawn, round a rectangle.
    Four(Arc<Kind>),
    /// Of the prefab with this name.
    Copy(String),
    Brush(Brush),
    /// From this switch, once one has been clicked.
    Wire(Option<Target>),
}

impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Select, Self::Select) => true,
            (Self::Place(a), Self::Place(b)) | (Self::Four(a), Self::Four(b)) => a.id == b.id,
            (Self::Copy(a), Self::Copy(b)) => a == b,
            (Self::Brush(a), Self::Brush(b)) => a == b,
            (Self::Wire(a), Self::Wire(b)) => a == b,
            _ => false,
        }
    }
}

impl Tool {
    pub fn caption(&self) -> String {
        match self {
            Self::Select | Self::Brush(_) | Self::Wire(_) => String::new(),
            Self::Place(kind) => kind.name.clone(),
            Self::Four(kind) => format!("{} ×4", kind.name),
            Self::Copy(name) => name.clone(),
        }
    }

    fn kind(&self) -> Option<&Arc<Kind>> {
        match self {
            Self::Place(kind) | Self::Four(kind) => Some(kind),
            _ => None,
        }
    }

    /// What it makes at `to`, after a drag `from` elsewhere or with none.
    fn sketches(&self, from: Option<Vec3>, to: Vec3, yaw: f32, is_done: bool) -> Vec<Sketch> {
        match (self, from.filter(|from| from.distance(to) >= SHORTEST)) {
            (Self::Place(kind), Some(from)) => vec![Sketch::line(kind, from, to)],
            (Self::Place(kind), None) => vec![Sketch::on(kind, to, yaw)],
            (Self::Four(kind), Some(from)) => Sketch::rectangle(kind, from, to),
            (Self::Four(kind), None) if is_done => {
                let corner = Vec3::new(1.5, 0.0, 1.5) * kind.usual_size.0.x;
                Sketch::rectangle(kind, to - corner, to + corner)
            }
            // A post, to mark the corner that a drag would start from.
            (Self::Four(kind), None) => {
                let mut post = Sketch::on(kind, to, 0.0);
                post.size.x = post.size.z;
                vec![post]
            }
            _ => Vec::new(),
        }
    }
}

pub fn act(editor: &mut Editor, ui: &Ui, response: &Response) {
    let tool = editor.viewport.tool.clone();
    let is_gone = matches!(&tool, Tool::Copy(name) if !editor.bench().document().room().prefabs.contains_key(name));
    if response.secondary_clicked() || is_gone {
        return editor.viewport.take_up(Tool::Select, false);
    }
    let is_drawn = tool.kind().is_some_and(|kind| kind.editor.drawn);
    let snap = |editor: &Editor, at: Vec3| {
        at.map(|metres| snapped(metres, editor.preferences.grid_metres, editor, ui))
            .with_y(at.y)
    };
    let floor = |editor: &Editor, point: Pos2| {
        // Walls meet walls, so they are drawn through one another on the floor that both stand on.
        if let Some(kind) = tool.kind().filter(|_| is_drawn) {
            let (lens, bench) = (editor.viewport.lens(), editor.bench());
            let is_floor = |thing: &authoring::Thing| {
                let is_alike = thing
                    .placement
                    .as_ref()
                    .is_some_and(|other| other.kind.editor.drawn);
                let is_wall =
                    is_alike && thing.size.z.min(thing.size.x) <= 2.0 * kind.usual_size.0.z;
                !is_wall && !bench.is_hidden(thing.target.key)
            };
            return Some(snap(
                editor,
                bench
                    .scene()
                    .floor(lens.eye, lens.through(point), 0.0, is_floor)?,
            ));
        }
        let margin = tool
            .kind()
            .map_or(1.0, |kind| kind.usual_size.0.z / 2.0 + 0.3);
        Some(snap(
            editor,
            editor.viewport.floor_at(editor.bench(), point, margin)?,
        ))
    };

    if response.drag_started_by(PointerButton::Primary) {
        let from = ui
            .input(|input| input.pointer.press_origin())
            .and_then(|point| floor(editor, point));
        editor.viewport.drag = Some(from.filter(|_| is_drawn).map_or(Drag::Carry, Drag::Draw));
    }
    let from = match editor.viewport.drag {
        Some(Drag::Draw(from)) => Some(from),
        _ => None,
    };
    let to = editor.viewport.pointer.and_then(|point| match from {
        Some(from) => Some(snap(
            editor,
            editor.viewport.lens().on_level(point, from.y)?,
        )),
        None => floor(editor, point),
    });
    let Some(to) = to else { return };
    let is_let_go =
        editor.viewport.drag.is_some() && ui.input(|input| input.pointer.primary_released());
    // The second click of a double would stack another on the first.
    let is_click = response.clicked() && !response.double_clicked() && !response.triple_clicked();
    let (is_done, yaw) = (is_click || is_let_go, editor.viewport.placing_yaw);
    let sketches = tool.sketches(from, to, yaw, is_done);
    if is_done {
        editor.edit_and_select(&format!("Place {}", tool.caption()), |draft| match &tool {
            Tool::Copy(name) => Ok(vec![draft.place_copy(name, to, yaw)?]),
            _ => sketches.iter().map(|sketch| draft.place(sketch)).collect(),
        });
        // One room is usually all that is wanted, and a second click would make another.
        if matches!(tool, Tool::Four(_)) {
            editor.viewport.tool = Tool::Select;
        }
        return;
    }
    let ghosts = sketches
        .iter()
        .map(Sketch::placement)
        .chain(parts(editor, &tool, to, yaw));
    editor.viewport.ghosts = ghosts
        .map(|ghost| figure_of(&ghost, &editor.bench().stock().catalogue))
        .collect();
}

/// The parts of a copy that stood there.
fn parts(editor: &Editor, tool: &Tool, at: Vec3, yaw: f32) -> Vec<Placement> {
    let Tool::Copy(name) = tool else {
        return Vec::new();
    };
    let copy = Entry {
        at: content::Point(at),
        yaw: content::Degrees(yaw),
        ..Entry::default()
    };
    let parts = editor.bench().document().room().parts_of(name).iter();
    let placed = parts.filter_map(|(_, part)| editor.bench().placement_of(part));
    placed.map(|part| part.within(&copy, 0, &[])).collect()
}
