//! Wires between switches: drawing them all, and making one with two clicks.

use authoring::{SceneObject, Target};
use content::{Problem, Switch, Value, WorkedBy};
use egui::{Key, Painter, Pos2, Response, Shape, Ui};

use super::{Flow, Mode, Tool, select};
use crate::editor::Editor;
use crate::style::theme;
use crate::viewport::overlay;

/// More would only hide the room.
const MOST: usize = 400;

/// The property that names what it is wired to.
fn socket(thing: &SceneObject) -> Option<&str> {
    thing
        .placement
        .as_ref()?
        .kind
        .switch
        .as_ref()?
        .target
        .followed()
}

fn takes_wires(thing: &SceneObject) -> bool {
    thing.placement.as_ref().is_some_and(|placed| {
        matches!(
            placed.kind.switch,
            Some(Switch {
                by: WorkedBy::Wires(_),
                ..
            })
        )
    })
}

#[derive(Default)]
pub struct Wire {
    /// The switch that was clicked first.
    from: Option<Target>,
}

impl Tool for Wire {
    fn modes(&self) -> &'static [Mode] {
        &[("Wire", Key::Num4)]
    }

    fn hint(&self) -> &'static str {
        match self.from {
            None => "Click the switch that the wire begins at · Esc stops wiring",
            Some(_) => {
                "Click what it works, or the switch again to take its wire away · Esc stops wiring"
            }
        }
    }

    fn take_up(&mut self, _: usize) {
        self.from = None;
    }

    fn act(&mut self, editor: &mut Editor, _: &Ui, response: &Response, _: bool) -> Flow {
        if let Some(point) = editor.viewport.pointer.filter(|_| response.clicked()) {
            self.click(editor, point);
        }
        Flow::Keep
    }

    fn paint(&self, editor: &Editor, painter: &Painter) {
        let Some(to) = editor.viewport.pointer else {
            return;
        };
        select::outline_pointed(editor, painter, to);
        let switch = self
            .from
            .and_then(|from| editor.bench().scene().things_of(from).next());
        if let Some(from) = switch.and_then(|switch| editor.lens().project(switch.badge())) {
            arrow(painter, [from, to]);
        }
    }
}

impl Wire {
    fn click(&mut self, editor: &mut Editor, point: Pos2) {
        let scene = editor.bench().scene();
        let clicked =
            select::pick(editor, point).and_then(|(target, _)| scene.things_of(target).next());
        let Some((from, property)) = self
            .from
            .and_then(|from| Some((from, socket(scene.things_of(from).next()?)?.to_owned())))
        else {
            return match clicked.filter(|thing| socket(thing).is_some()) {
                Some(thing) => self.from = Some(thing.target),
                None => editor.show_problem(
                    &Problem::warning("a wire begins at a switch")
                        .help("click something that is used, stepped on or moved"),
                ),
            };
        };
        let document = editor.bench().document();
        let (name, to) = match clicked {
            Some(thing) if thing.target == from => {
                (format!("Unwire {}", document.name(from)), None)
            }
            Some(thing) if takes_wires(thing) => {
                // Within one copy of a prefab, a part is named by its own id.
                let sibling = document
                    .entry(thing.target)
                    .filter(|_| thing.target.key == from.key);
                let id =
                    sibling.map_or_else(|| document.name(thing.target), |part| part.id.clone());
                (
                    format!("Wire {} to {id}", document.name(from)),
                    Some(Value::Object(id)),
                )
            }
            _ => {
                return editor.show_problem(
                    &Problem::warning("no wire works that")
                        .help("click something that opens, moves or relays"),
                );
            }
        };
        editor.edit(&name, |draft| draft.set_prop(from, &property, to.as_ref()));
        self.from = None;
    }
}

fn arrow(painter: &Painter, [from, to]: [Pos2; 2]) {
    let (way, middle) = ((to - from).normalized() * 7.0, from.lerp(to, 0.6));
    painter.line_segment([from, to], (3.5, theme::NIGHT));
    painter.line_segment([from, to], (1.5, theme::WARNING));
    painter.circle_filled(from, 3.5, theme::WARNING);
    painter.add(Shape::convex_polygon(
        vec![
            middle + way,
            middle - way + way.rot90() * 0.7,
            middle - way - way.rot90() * 0.7,
        ],
        theme::WARNING,
        (1.0, theme::NIGHT),
    ));
}

/// All the wires in view, whichever tool is in hand.
pub fn paint_wires(editor: &Editor, painter: &Painter) {
    let (lens, bench) = (editor.viewport.lens(), editor.bench());
    let planes = lens.planes(lens.rect, overlay::icon_range(&lens));
    let wires = bench
        .scene()
        .wired_within(&planes)
        .filter(|thing| !bench.is_hidden(thing.target.key))
        .filter_map(|thing| {
            let named = bench.document().named(&thing.wire()?);
            let other = bench.scene().things_of(*named.first()?).next()?;
            lens.project_line(thing.badge(), other.badge())
        });
    for ends in wires.take(MOST) {
        arrow(painter, ends);
    }
}
