//! Placing what was picked in the palette: a click for one, a drag for a line or a rectangle.

use std::sync::Arc;

use authoring::{Sketch, figure_of};
use content::{Entry, Kind, Placement};
use egui::{Painter, PointerButton, Pos2, Response, Ui, vec2};
use glam::Vec3;

use super::{Flow, Mode, Tool, snapped};
use crate::editor::Editor;
use crate::style::theme;
use crate::viewport::overlay;

/// Metres. A shorter drag is a click that slipped.
const SHORTEST: f32 = 0.3;

/// What a tile of the palette places.
#[derive(Clone, Debug)]
pub enum Stamp {
    One(Arc<Kind>),
    /// Four of a kind that is drawn, round a rectangle.
    Four(Arc<Kind>),
    /// A copy of the prefab with this name.
    Copy(String),
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::One(a), Self::One(b)) | (Self::Four(a), Self::Four(b)) => a.id == b.id,
            (Self::Copy(a), Self::Copy(b)) => a == b,
            _ => false,
        }
    }
}

impl Stamp {
    pub fn caption(&self) -> String {
        match self {
            Self::One(kind) => kind.name.clone(),
            Self::Four(kind) => format!("{} ×4", kind.name),
            Self::Copy(name) => name.clone(),
        }
    }

    fn kind(&self) -> Option<&Arc<Kind>> {
        match self {
            Self::One(kind) | Self::Four(kind) => Some(kind),
            _ => None,
        }
    }

    /// What it makes at `to`, after a drag `from` elsewhere or with none.
    fn sketches(&self, from: Option<Vec3>, to: Vec3, yaw: f32, is_done: bool) -> Vec<Sketch> {
        match (self, from.filter(|from| from.distance(to) >= SHORTEST)) {
            (Self::One(kind), Some(from)) => vec![Sketch::line(kind, from, to)],
            (Self::One(kind), None) => vec![Sketch::on(kind, to, yaw)],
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

#[derive(Default)]
pub struct Place {
    stamp: Option<Stamp>,
    /// The yaw of the next thing to be placed.
    yaw: f32,
    drag: Option<Drag>,
}

enum Drag {
    /// From a point of the floor.
    Draw(Vec3),
    /// One thing, to where the button is let go.
    Carry,
}

impl Place {
    /// A stamp that `is_carried` is placed where the drag from the palette ends.
    pub fn load(&mut self, stamp: Stamp, is_carried: bool) {
        *self = Self {
            stamp: Some(stamp),
            yaw: 0.0,
            drag: is_carried.then_some(Drag::Carry),
        };
    }

    pub fn holds(&self, stamp: &Stamp) -> bool {
        self.stamp.as_ref() == Some(stamp)
    }
}

impl Tool for Place {
    /// It is taken up in the palette.
    fn modes(&self) -> &'static [Mode] {
        &[]
    }

    fn hint(&self) -> &'static str {
        match &self.stamp {
            Some(Stamp::Four(_)) => {
                "Drag a rectangle on the floor to wall it in · Esc stops placing"
            }
            Some(Stamp::One(kind)) if kind.editor.drawn => {
                "Drag a line on the floor, or click to place one · Esc stops placing"
            }
            _ => "Click to place · R turns it, Ctrl+R by a quarter · Esc stops placing",
        }
    }

    fn paint(&self, editor: &Editor, painter: &Painter) {
        if let (Some(Drag::Draw(_)), Some(point)) = (&self.drag, editor.viewport.pointer) {
            let metres = |ghost: &Placement| format!("{:.1}", ghost.size().x);
            let sides: Vec<_> = editor
                .viewport
                .ghosts
                .iter()
                .step_by(2)
                .map(metres)
                .collect();
            let text = format!("{} m", sides.join(" × "));
            overlay::caption(painter, point + vec2(0.0, -26.0), &text, theme::GHOST);
        }
    }

    fn let_go(&mut self) -> bool {
        self.drag.take().is_some()
    }

    fn turn(&mut self, degrees: f32) {
        self.yaw += degrees;
    }

    fn act(&mut self, editor: &mut Editor, ui: &Ui, response: &Response, _: bool) -> Flow {
        let prefabs = &editor.bench().document().room().prefabs;
        let is_gone =
            |stamp: &Stamp| matches!(stamp, Stamp::Copy(name) if !prefabs.contains_key(name));
        let Some(stamp) = self.stamp.clone().filter(|stamp| !is_gone(stamp)) else {
            return Flow::PutDown;
        };
        let is_drawn = stamp.kind().is_some_and(|kind| kind.editor.drawn);
        let snap = |editor: &Editor, at: Vec3| {
            at.map(|metres| snapped(metres, editor.preferences.grid_metres, editor, ui))
                .with_y(at.y)
        };
        let floor = |editor: &Editor, point: Pos2| {
            // Walls meet walls, so they are drawn through one another on the floor that both stand on.
            if let Some(kind) = stamp.kind().filter(|_| is_drawn) {
                let (lens, bench) = (editor.viewport.lens(), editor.bench());
                let is_floor = |thing: &authoring::SceneObject| {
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
            let margin = stamp
                .kind()
                .map_or(1.0, |kind| kind.usual_size.0.z / 2.0 + 0.3);
            Some(snap(
                editor,
                editor.viewport.floor_at(editor.bench(), point, margin)?,
            ))
        };

        // What was typed in a field is no part of this, and Esc mustn't take it back.
        editor.room.bench.commit();
        if response.drag_started_by(PointerButton::Primary) {
            let from = ui
                .input(|input| input.pointer.press_origin())
                .and_then(|point| floor(editor, point));
            self.drag = Some(from.filter(|_| is_drawn).map_or(Drag::Carry, Drag::Draw));
        }
        let from = match self.drag {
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
        let Some(to) = to else { return Flow::Keep };
        let is_let_go = self.drag.is_some() && ui.input(|input| input.pointer.primary_released());
        // The second click of a double would stack another on the first.
        let is_click =
            response.clicked() && !response.double_clicked() && !response.triple_clicked();
        let (is_done, yaw) = (is_click || is_let_go, self.yaw);
        let sketches = stamp.sketches(from, to, yaw, is_done);
        if is_done {
            editor.edit_and_select(
                &format!("Place {}", stamp.caption()),
                |draft| match &stamp {
                    Stamp::Copy(name) => Ok(vec![draft.place_copy(name, to, yaw)?]),
                    _ => sketches.iter().map(|sketch| draft.place(sketch)).collect(),
                },
            );
            // One room is usually all that is wanted, and a second click would make another.
            return if matches!(stamp, Stamp::Four(_)) {
                Flow::PutDown
            } else {
                Flow::Keep
            };
        }
        let ghosts = sketches
            .iter()
            .map(Sketch::placement)
            .chain(parts(editor, &stamp, to, yaw));
        editor.viewport.ghosts = ghosts
            .map(|ghost| figure_of(&ghost, &editor.bench().available_mods().catalogue))
            .collect();
        Flow::Keep
    }
}

/// The parts of a copy that stood there.
fn parts(editor: &Editor, stamp: &Stamp, at: Vec3, yaw: f32) -> Vec<Placement> {
    let Stamp::Copy(name) = stamp else {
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
