//! Links between objects: drawing them all, and making one with two clicks.

use authoring::{Link, SceneObject, Target};
use content::Problem;
use egui::{Color32, Key, Painter, Pos2, Rect, Response, Shape, Ui, Vec2};

use super::{Flow, Mode, Tool, select};
use crate::editor::Editor;
use crate::style::theme;
use crate::viewport::overlay;

/// More would only hide the room.
const MOST: usize = 400;

#[derive(Default)]
pub struct Wire {
    /// What was clicked first.
    from: Option<Target>,
}

impl Tool for Wire {
    fn modes(&self) -> &'static [Mode] {
        &[("Wire", Key::Num4)]
    }

    fn hint(&self) -> &'static str {
        match self.from {
            None => {
                "Click the switch, the key or the foe that the wire begins at · Esc stops wiring"
            }
            Some(_) => {
                "Click the object to trigger or unlock, or the source again to remove its wires · Esc stops wiring"
            }
        }
    }

    fn take_up(&mut self, _: usize) {
        self.from = None;
    }

    fn act(&mut self, editor: &mut Editor, _: &Ui, response: &Response, _: bool) -> Flow {
        if let Some(point) = editor.viewport.pointer.filter(|_| response.clicked())
            && let Err(problem) = self.click(editor, point)
        {
            editor.show_problem(&problem);
        }
        Flow::Keep
    }

    fn paint(&self, editor: &Editor, painter: &Painter) {
        let Some(to) = editor.viewport.pointer else {
            return;
        };
        if let Some(pointed) = pointed(editor, to) {
            select::outline_picked(editor, painter, pointed);
        }
        let source = self
            .from
            .and_then(|from| editor.bench().scene().things_of(from).next());
        if let Some(from) = source.and_then(|source| editor.lens().project(source.badge())) {
            arrow(painter, [from, to], theme::WARNING);
        }
    }
}

impl Wire {
    fn click(&mut self, editor: &mut Editor, point: Pos2) -> Result<(), Problem> {
        let clicked = pointed(editor, point);
        let bench = &mut editor.room.bench;
        let Some(from) = self.from.filter(|from| bench.can_link_from(*from)) else {
            self.from = clicked.filter(|target| bench.can_link_from(*target));
            let problem = || {
                Problem::warning("a wire begins at a switch")
                    .help("click something that is used, stepped on, taken or killed")
            };
            return self.from.map(drop).ok_or_else(problem);
        };
        match clicked {
            Some(to) if to == from => bench.unlink_all(from)?,
            Some(to) => {
                let done = bench.link(from, to)?;
                editor.show_notice(done);
            }
            None => {
                return Err(Problem::warning("that can't be wired to")
                    .help("click something that opens, moves, relays or is locked"));
            }
        }
        self.from = None;
        Ok(())
    }
}

/// What shows at `point` if it can be linked, or else the nearest that can: from above, a door is under its lintel.
fn pointed(editor: &Editor, point: Pos2) -> Option<Target> {
    let (lens, bench) = (editor.viewport.lens(), editor.bench());
    let seen = select::pick(editor, point).map(|(target, _)| target);
    seen.filter(|target| bench.can_link(*target)).or_else(|| {
        let around = lens.planes(
            Rect::from_center_size(point, Vec2::splat(overlay::BADGE)),
            overlay::icon_range(&lens),
        );
        let near = bench
            .scene()
            .within(&around)
            .filter(|thing| bench.is_pickable(thing.target.key) && bench.can_link(thing.target));
        let near = near
            .filter_map(|thing| Some((lens.project(thing.badge())?.distance(point), thing.target)));
        near.min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, target)| target)
    })
}

fn arrow(painter: &Painter, [from, to]: [Pos2; 2], color: Color32) {
    let (way, middle) = ((to - from).normalized() * 7.0, from.lerp(to, 0.6));
    painter.line_segment([from, to], (3.5, theme::NIGHT));
    painter.line_segment([from, to], (1.5, color));
    painter.circle_filled(from, 3.5, color);
    let head = vec![
        middle + way,
        middle - way + way.rot90() * 0.7,
        middle - way - way.rot90() * 0.7,
    ];
    painter.add(Shape::convex_polygon(head, color, (1.0, theme::NIGHT)));
}

/// Where each of the links of `thing` leads, and its colour.
fn ends<'a>(editor: &'a Editor, thing: &SceneObject) -> Vec<(&'a SceneObject, Color32)> {
    let bench = editor.bench();
    let named = |id: &str| {
        bench
            .scene()
            .things_of(*bench.document().named(id).first()?)
            .next()
    };
    // A story's flags would be a tangle, so only those of keys and foes are always drawn.
    let is_a_key = (thing.placement.iter()).any(|placed| {
        placed.kind.death.is_some()
            || placed.kind.spawner.is_some()
            || placed.kind.switch.iter().any(|switch| switch.vanishes)
    });
    let mut ends = Vec::new();
    for link in thing.links() {
        match link {
            Link::Wire(id) => ends.extend(named(&id).map(|other| (other, theme::WARNING))),
            Link::Patrol(id) => ends.extend(named(&id).map(|other| (other, theme::ERROR))),
            Link::Flag(flag) if is_a_key || bench.is_selected(thing.target) => {
                ends.extend(
                    bench
                        .scene()
                        .needing(&flag)
                        .take(MOST)
                        .map(|other| (other, theme::GOOD)),
                );
            }
            Link::Flag(_) => {}
        }
    }
    ends
}

/// All the links in view, whichever tool is in hand.
pub fn paint_wires(editor: &Editor, painter: &Painter) {
    let (lens, bench) = (editor.viewport.lens(), editor.bench());
    let planes = lens.planes(lens.rect, overlay::icon_range(&lens));
    let sources = bench
        .scene()
        .linked_within(&planes)
        .filter(|thing| bench.is_shown(thing.target.key));
    let lines = sources.take(MOST).flat_map(|thing| {
        ends(editor, thing)
            .into_iter()
            .filter_map(|(other, color)| {
                Some((lens.project_line(thing.badge(), other.badge())?, color))
            })
    });
    for (ends, color) in lines.take(MOST) {
        arrow(painter, ends, color);
    }
}
