//! Placing what was picked in the palette: a click for one, a drag for a line or a rectangle.

use std::sync::Arc;

use authoring::{Sketch, SnapBox, Target, figure_of};
use content::{Entry, Kind, Placement, Role};
use egui::{Painter, PointerButton, Pos2, Response, Ui, vec2};
use glam::Vec3;

use super::snapping::Move;
use super::{Flow, Mode, Tool, building};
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

    /// Its kind, if a drag makes one that fills a rectangle.
    fn slab(&self) -> Option<&Arc<Kind>> {
        self.kind().filter(|kind| {
            matches!(kind.editor.role, Some(Role::Floor | Role::Block))
                && matches!(self, Self::One(_))
        })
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
            Some(stamp) if stamp.slab().is_some() => {
                "Drag a rectangle, or click to place one · Begin on top of a wall for a roof or an upper floor · Esc stops placing"
            }
            Some(Stamp::One(kind)) if kind.editor.role == Some(Role::Door) => {
                "Click a doorway to fill it, or the floor · R turns it · Esc stops placing"
            }
            Some(Stamp::One(kind)) if kind.patrol_point.is_some() => {
                "Click each point in turn. Each is linked from the selected foe or point · Esc stops placing"
            }
            _ => "Click to place · R turns it, Ctrl+R by a quarter · Esc stops placing",
        }
    }

    fn paint(&self, editor: &Editor, painter: &Painter) {
        if let (Some(Drag::Draw(_)), Some(point)) = (&self.drag, editor.viewport.pointer) {
            let ghosts = &editor.viewport.ghosts;
            let sides: Vec<_> = match self.stamp.as_ref().and_then(Stamp::slab) {
                Some(_) => ghosts
                    .iter()
                    .take(1)
                    .flat_map(|ghost| [ghost.size().x, ghost.size().z])
                    .collect(),
                None => ghosts
                    .iter()
                    .step_by(2)
                    .map(|ghost| ghost.size().x)
                    .collect(),
            };
            let text = format!(
                "{} m",
                Vec::from_iter(sides.iter().map(|metres| format!("{metres:.1}"))).join(" × ")
            );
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
        // What was typed in a field is no part of this, and Esc mustn't take it back.
        editor.room.bench.commit();
        let is_drawn = stamp.slab().is_some() || stamp.kind().is_some_and(|kind| kind.editor.drawn);
        if response.drag_started_by(PointerButton::Primary) {
            let origin = ui
                .input(|input| input.pointer.press_origin())
                .filter(|_| is_drawn);
            self.drag = Some(
                origin
                    .and_then(|point| spot(editor, ui, &stamp, point, None))
                    .map_or(Drag::Carry, Drag::Draw),
            );
        }
        let from = match self.drag {
            Some(Drag::Draw(from)) => Some(from),
            _ => None,
        };
        let Some((point, to)) = editor
            .viewport
            .pointer
            .and_then(|point| Some((point, spot(editor, ui, &stamp, point, from)?)))
        else {
            return Flow::Keep;
        };
        let is_let_go = self.drag.is_some() && ui.input(|input| input.pointer.primary_released());
        let (is_done, yaw) = (super::is_a_single_click(response) || is_let_go, self.yaw);
        let name = format!("Place {}", stamp.caption());
        if let Some(kind) = stamp.kind().filter(|_| is_done) {
            editor.preferences.note_kind(kind.id.as_ref());
        }
        let sketches = match (&stamp, from.filter(|from| from.distance(to) >= SHORTEST)) {
            (_, Some(from)) if let Some(kind) = stamp.slab() => {
                match editor
                    .bench()
                    .plan_rectangle(&Sketch::on(kind, from, 0.0), from, to)
                {
                    Ok(plan) if is_done => editor.build(&name, &plan),
                    Ok(plan) => {
                        editor.viewport.ghosts = plan.added.iter().map(Sketch::placement).collect()
                    }
                    Err(problem) if is_done => editor.show_problem(&problem),
                    Err(_) => {}
                }
                return Flow::Keep;
            }
            (Stamp::One(kind), None) => vec![fitted(editor, ui, Sketch::on(kind, to, yaw), point)],
            _ => stamp.sketches(from, to, yaw, is_done),
        };
        if is_done {
            let leader = leader(editor, &stamp);
            editor.edit_and_select(&name, |draft| match &stamp {
                Stamp::Copy(name) => Ok(vec![draft.place_copy(name, to, yaw)?]),
                _ => sketches.iter().map(|sketch| draft.place(sketch)).collect(),
            });
            if let (Some((leader, property)), &[point]) = (leader, &editor.bench().selection()[..])
            {
                let id = content::Value::Object(editor.bench().id_from(leader, point));
                editor.edit(&name, |draft| {
                    draft.set_prop(leader, &property, Some(&id).filter(|_| point != leader))
                });
            }
            return Flow::Keep;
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

/// The place on a floor, and on the grid, that a point of the panel stands for. A drag `from` another keeps to that one's height.
fn spot(editor: &Editor, ui: &Ui, stamp: &Stamp, point: Pos2, from: Option<Vec3>) -> Option<Vec3> {
    let (lens, bench) = (editor.viewport.lens(), editor.bench());
    let at = match (stamp.kind(), from) {
        (Some(kind), _) if kind.editor.role == Some(Role::Floor) => {
            return building::corner(editor, ui, point, from);
        }
        (_, Some(from)) => lens.on_level(point, from.y)?,
        // Walls meet walls, so they are drawn through one another on the floor that both stand on.
        (Some(kind), None) if kind.editor.drawn => {
            let is_floor = |thing: &authoring::SceneObject| {
                let is_alike = thing
                    .placement
                    .as_ref()
                    .is_some_and(|other| other.kind.editor.drawn);
                let is_wall =
                    is_alike && thing.size.z.min(thing.size.x) <= 2.0 * kind.usual_size.0.z;
                !is_wall && bench.is_shown(thing.target.key)
            };
            bench
                .scene()
                .floor(lens.eye, lens.through(point), 0.0, is_floor)?
        }
        (kind, None) => editor.viewport.floor_at(
            bench,
            point,
            kind.map_or(1.0, |kind| kind.usual_size.0.z / 2.0 + 0.3),
        )?,
    };
    Some(building::on_grid(editor, ui, at))
}

/// One object, fitted in the doorway at `point` if it is a door, or else against the solids beside it.
fn fitted(editor: &Editor, ui: &Ui, mut sketch: Sketch, point: Pos2) -> Sketch {
    let lens = editor.lens();
    if sketch.kind.editor.role == Some(Role::Door)
        && let Some(door) = editor
            .bench()
            .fit_in_doorway(&sketch, (lens.eye, lens.through(point)))
    {
        return door;
    }
    let moving = (!sketch.kind.solids.is_empty())
        .then(|| SnapBox::round(sketch.yaw, authoring::corners_of(&sketch.placement())));
    // It is wanted where the pointer is, unless that is on the side of something.
    let wanted = lens
        .on_level(point, sketch.at.y - sketch.kind.editor.lift.0)
        .map(|at| (at - sketch.at).with_y(0.0));
    let wanted = wanted
        .filter(|off| off.abs().max_element() <= editor.preferences.grid_metres)
        .unwrap_or_default();
    let free = &[Vec3::X, Vec3::Z];
    sketch.at += Move {
        moving: moving.flatten(),
        at: sketch.at,
        wanted,
        on_grid: Vec3::ZERO,
        free,
        skips_selection: false,
    }
    .snapped(editor, ui);
    sketch
}

/// If `stamp` is a patrol point: the one selected foe or point, and its property that is to name the new one.
fn leader(editor: &Editor, stamp: &Stamp) -> Option<(Target, String)> {
    stamp.kind()?.patrol_point.as_ref()?;
    let &[target] = &editor.bench().selection()[..] else {
        return None;
    };
    let kind = editor
        .bench()
        .kind_of(editor.bench().document().entry(target)?)?;
    Some((target, kind.patrol_field()?.followed()?.into()))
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
