//! The handles that move, rotate and scale the selection. There is a ring for each of an
//! object's yaw, pitch and roll, and a handle for each of its faces.

use authoring::{SceneObject, SnapBox, Target, Transform};
use egui::{Color32, Painter, Pos2, Rect, Shape, Ui, vec2};
use glam::Vec3;

use super::snapping::{Move, snapped};
use crate::editor::Editor;
use crate::style::theme;
use crate::viewport::{Lens, overlay, pivot};

/// Points: the length of an arrow, and the radius of the ring.
const REACH: f32 = 72.0;
/// The radius of the rings that tilt, as a share of that.
const TILT_RING: f32 = 0.72;
/// Points from a handle within which it is grabbed.
const SLACK: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub enum Gizmo {
    #[default]
    Move,
    Rotate,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Arrow(Vec3),
    Floor,
    Ring,
    /// A ring about this level axis.
    Tilt(Vec3),
    /// The face that looks along this axis of the object's own, its middle, and that axis in the room.
    Face(Vec3, Vec3, Vec3),
    Even,
}

struct Handle {
    grip: Grip,
    /// A knob's one point, or a line through them.
    points: Vec<Pos2>,
    color: Color32,
}

/// Knobs first, since they are the harder to hit.
fn handles(editor: &Editor, gizmo: Gizmo) -> Option<Vec<Handle>> {
    let (lens, bench) = (editor.viewport.lens(), editor.bench());
    let selection = bench.selection();
    let centre = pivot(bench.document(), &selection)?;
    let reach = REACH * lens.metres_per_point(centre);
    let handle = |grip, color, places: &[Vec3]| {
        let points = places
            .iter()
            .map(|place| lens.project(*place))
            .collect::<Option<_>>()?;
        Some(Handle {
            grip,
            points,
            color,
        })
    };
    // One that points at the eye can't be pulled along.
    let is_usable = |axis: Vec3, at: Vec3| axis.dot((at - lens.eye).normalize()).abs() < 0.97;
    let mut handles = Vec::new();
    match gizmo {
        Gizmo::Move => {
            handles.extend(handle(Grip::Floor, Color32::WHITE, &[centre]));
            for (axis, color) in Vec3::AXES
                .into_iter()
                .zip(theme::AXES)
                .filter(|(axis, _)| is_usable(*axis, centre))
            {
                handles.extend(handle(
                    Grip::Arrow(axis),
                    color,
                    &[centre + axis * reach * 0.2, centre + axis * reach],
                ));
            }
        }
        Gizmo::Rotate => {
            handles.extend(handle(
                Grip::Ring,
                theme::AXES[1],
                &overlay::circle(centre, reach, Vec3::X, Vec3::Z),
            ));
            let can_tilt = |thing: &&SceneObject| {
                thing
                    .placement
                    .iter()
                    .all(|placed| !placed.kind.stays_upright())
            };
            if let Some(thing) = bench.selected_things().next().filter(can_tilt) {
                for own in [0, 2] {
                    let axis =
                        glam::Quat::from_rotation_y(thing.yaw.to_radians()) * Vec3::AXES[own];
                    let ring =
                        overlay::circle(centre, reach * TILT_RING, Vec3::Y, axis.cross(Vec3::Y));
                    handles.extend(handle(Grip::Tilt(axis), theme::AXES[own], &ring));
                }
            }
        }
        Gizmo::Scale => {
            let mut things = bench.selected_things();
            if let (Some(thing), None) = (things.next(), things.next()) {
                for face in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::Z, Vec3::NEG_Z] {
                    // Clear of one another, however thin the object is.
                    let (axis, out) = (
                        thing.facing() * face,
                        (thing.size.dot(face.abs()) / 2.0).max(reach * 0.3),
                    );
                    let middle = thing.at + Vec3::Y * thing.size.y / 2.0 + axis * out;
                    let color = theme::AXES[face.abs().max_position()];
                    handles.extend(
                        handle(Grip::Face(face, middle, axis), color, &[middle])
                            .filter(|_| is_usable(axis, middle)),
                    );
                }
            }
            handles.extend(handle(Grip::Even, Color32::WHITE, &[centre]));
        }
    }
    Some(handles)
}

pub fn grip_at(editor: &Editor, gizmo: Gizmo, point: Pos2) -> Option<Grip> {
    let is_near = |handle: &Handle| match handle.points[..] {
        [knob] => knob.distance(point) <= SLACK,
        ref line => line.windows(2).any(|ends| {
            let along = ends[1] - ends[0];
            let share =
                ((point - ends[0]).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
            (ends[0] + along * share).distance(point) <= SLACK
        }),
    };
    handles(editor, gizmo)?
        .into_iter()
        .find(is_near)
        .map(|handle| handle.grip)
}

pub fn paint(editor: &Editor, painter: &Painter, gizmo: Gizmo, grab: Option<&Grab>) {
    let pointer = editor.viewport.pointer;
    let held = match grab {
        Some(grab) => Some(grab.grip),
        None => pointer.and_then(|point| grip_at(editor, gizmo, point)),
    };
    for Handle {
        grip,
        points,
        color,
    } in handles(editor, gizmo).into_iter().flatten().rev()
    {
        let is_held = match (held, grip) {
            (Some(Grip::Face(held, ..)), Grip::Face(face, ..)) => held == face,
            _ => held == Some(grip),
        };
        let color = if is_held { Color32::YELLOW } else { color };
        if let [knob] = points[..] {
            painter.rect(
                Rect::from_center_size(knob, vec2(11.0, 11.0)),
                2.0,
                color,
                (1.5, theme::NIGHT),
                egui::StrokeKind::Outside,
            );
            continue;
        }
        painter.line(points.clone(), (5.0, theme::NIGHT));
        painter.line(points.clone(), (3.0, color));
        if let [from, tip] = points[..] {
            let way = (tip - from).normalized();
            let head = vec![
                tip + way * 10.0,
                tip - way * 4.0 - way.rot90() * 6.0,
                tip - way * 4.0 + way.rot90() * 6.0,
            ];
            painter.add(Shape::convex_polygon(head, color, (1.0, theme::NIGHT)));
        }
    }
    if let Some((done, point)) = grab.and_then(|grab| grab.done.as_ref()).zip(pointer) {
        let text = match *done {
            Transform::Move(by) => format!("{} m", authoring::notation::triple(by)),
            Transform::Turn(_, degrees) | Transform::Tilt(_, _, degrees) => format!("{degrees}°"),
            Transform::Scale(_, factor) => format!("×{factor}"),
            Transform::Pull(_, metres) => format!("{metres:+} m"),
        };
        overlay::caption(painter, point + vec2(0.0, -26.0), &text, Color32::WHITE);
    }
}

/// A handle that is being dragged. Each moment is worked out afresh from where the drag began, so
/// nothing drifts, and coming back there leaves the room's text as it was.
pub struct Grab {
    grip: Grip,
    origin: Pos2,
    /// What things turn or grow about; or for a drag over the floor, the point that is held.
    pivot: Vec3,
    targets: Vec<Target>,
    name: String,
    /// The size of the first selected object when the drag began.
    size: Vec3,
    /// The box round those that are solid, then.
    solid: Option<SnapBox>,
    done: Option<Transform>,
}

impl Grab {
    /// Of the selection, from `origin`, `holding` a point of an object or else the gizmo.
    pub fn of(editor: &Editor, grip: Grip, origin: Pos2, holding: Option<Vec3>) -> Option<Self> {
        let targets = editor.bench().selection();
        let solids = || {
            editor
                .bench()
                .selected_things()
                .filter(|thing| thing.is_solid())
        };
        Some(Self {
            grip,
            origin,
            pivot: holding.or_else(|| pivot(editor.bench().document(), &targets))?,
            targets,
            name: editor.step_name(match grip {
                Grip::Arrow(_) | Grip::Floor => "Move",
                Grip::Ring => "Rotate",
                Grip::Tilt(_) => "Tilt",
                Grip::Face(..) | Grip::Even => "Scale",
            }),
            size: editor.bench().selected_things().next()?.size,
            solid: solids().next().and_then(|first| {
                SnapBox::round(first.yaw, solids().flat_map(SceneObject::corners))
            }),
            done: None,
        })
    }

    fn transform(&self, editor: &Editor, ui: &Ui, point: Pos2) -> Option<Transform> {
        let (lens, pivot) = (editor.viewport.lens(), self.pivot);
        let on_grid = |metres| snapped(metres, editor.preferences.grid_metres, editor, ui);
        let settled = |moving, wanted, on_grid, free: &[Vec3]| {
            Move {
                moving,
                at: pivot,
                wanted,
                on_grid,
                free,
                skips_selection: true,
            }
            .snapped(editor, ui)
        };
        let along = |moving, from, axis: Vec3| {
            let metres =
                lens.on_line(point, from, axis)? - lens.on_line(self.origin, from, axis)?;
            Some(authoring::notation::tidy(
                settled(moving, axis * metres, axis * on_grid(metres), &[axis]).dot(axis),
            ))
        };
        let level = || {
            Some([
                lens.on_level(self.origin, pivot.y)?,
                lens.on_level(point, pivot.y)?,
            ])
        };
        Some(match self.grip {
            Grip::Arrow(axis) => Transform::Move(axis * along(self.solid, pivot, axis)?),
            Grip::Face(face, middle, axis) => {
                // It stops at the last step that leaves something.
                let (pull, extent) = (
                    along(self.solid.map(|solid| solid.face(axis)), middle, axis)?,
                    self.size.dot(face.abs()),
                );
                let last = on_grid(-extent);
                let last = if extent + last < 0.01 {
                    on_grid(last + editor.preferences.grid_metres)
                } else {
                    last
                };
                Transform::Pull(face, pull.max(last.min(0.0)))
            }
            Grip::Floor => {
                let wanted = level().map(|[from, to]| to - from)?;
                Transform::Move(settled(
                    self.solid,
                    wanted,
                    wanted.map(on_grid),
                    &[Vec3::X, Vec3::Z],
                ))
            }
            Grip::Tilt(axis) => {
                let degrees = tilted(&lens, (pivot, axis), [self.origin, point])?;
                Transform::Tilt(
                    pivot,
                    axis,
                    snapped(degrees, editor.preferences.snap_degrees, editor, ui),
                )
            }
            Grip::Ring => {
                let [from, to] = level()?.map(|place| sim::yaw_of(sim::level(place - pivot)));
                Transform::Turn(
                    pivot,
                    snapped(
                        sim::turn_between(from, to),
                        editor.preferences.snap_degrees,
                        editor,
                        ui,
                    ),
                )
            }
            Grip::Even => {
                let pulled = point - self.origin;
                Transform::Scale(
                    pivot,
                    snapped(((pulled.x - pulled.y) / 120.0).exp2(), 0.1, editor, ui).max(0.1),
                )
            }
        })
    }

    pub fn follow(&mut self, editor: &mut Editor, ui: &Ui, point: Pos2) {
        let Some(transform) = self
            .transform(editor, ui, point)
            .filter(|now| Some(*now) != self.done)
        else {
            return;
        };
        self.done = Some(transform);
        let changed = editor.room.bench.redo_as(&self.name, |draft| {
            draft.transform(&self.targets, transform)
        });
        if let Err(problem) = changed {
            editor.show_problem(&problem);
        }
    }
}

/// The degrees about `axis` that a drag between two points of its ring comes to.
fn tilted(lens: &Lens, (centre, axis): (Vec3, Vec3), [from, to]: [Pos2; 2]) -> Option<f32> {
    let to_eye = (lens.eye - centre).normalize();
    if axis.dot(to_eye).abs() < 0.3 {
        // Seen edge on, it is rolled like a wheel by its near side.
        let metres = REACH * lens.metres_per_point(centre);
        let way = (lens.project(centre + axis.cross(to_eye) * metres)? - lens.project(centre)?)
            .normalized();
        return Some(((to - from).dot(way) / (REACH * TILT_RING)).to_degrees());
    }
    let [from, to] = [from, to].map(|point| {
        let along = lens.through(point);
        lens.eye + along * (centre - lens.eye).dot(axis) / along.dot(axis) - centre
    });
    Some(from.cross(to).dot(axis).atan2(from.dot(to)).to_degrees())
        .filter(|degrees| degrees.is_finite())
}
