//! Wires between switches: drawing them all, and making one with two clicks.

use authoring::{Target, Thing};
use content::{Problem, Switch, Value, WorkedBy};
use egui::{Painter, Pos2, Response, Shape};

use super::{Tool, overlay, selecting};
use crate::editor::Editor;
use crate::theme;

/// More would only hide the room.
const MOST: usize = 400;

/// The property that names what it is wired to.
fn socket(thing: &Thing) -> Option<&str> {
    thing
        .placement
        .as_ref()?
        .kind
        .switch
        .as_ref()?
        .target
        .followed()
}

fn takes_wires(thing: &Thing) -> bool {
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

/// `from` is the switch that was clicked first.
pub fn act(editor: &mut Editor, response: &Response, from: Option<Target>) {
    if response.secondary_clicked() {
        return editor.viewport.take_up(Tool::Select, false);
    }
    let Some(point) = editor.viewport.pointer.filter(|_| response.clicked()) else {
        return;
    };
    let scene = editor.bench().scene();
    let clicked =
        selecting::pick(editor, point).and_then(|(target, _)| scene.things_of(target).next());
    let Some((from, property)) =
        from.and_then(|from| Some((from, socket(scene.things_of(from).next()?)?.to_owned())))
    else {
        return match clicked.filter(|thing| socket(thing).is_some()) {
            Some(thing) => editor.viewport.tool = Tool::Wire(Some(thing.target)),
            None => editor.tell(
                &Problem::warning("a wire begins at a switch")
                    .help("click something that is used, stepped on or moved"),
            ),
        };
    };
    let document = editor.bench().document();
    let (name, to) = match clicked {
        Some(thing) if thing.target == from => (format!("Unwire {}", document.name(from)), None),
        Some(thing) if takes_wires(thing) => {
            // Within one copy of a prefab, a part is named by its own id.
            let sibling = document
                .entry(thing.target)
                .filter(|_| thing.target.key == from.key);
            let id = sibling.map_or_else(|| document.name(thing.target), |part| part.id.clone());
            (
                format!("Wire {} to {id}", document.name(from)),
                Some(Value::Object(id)),
            )
        }
        _ => {
            return editor.tell(
                &Problem::warning("no wire works that")
                    .help("click something that opens, moves or relays"),
            );
        }
    };
    editor.edit(&name, |draft| draft.set_prop(from, &property, to.as_ref()));
    editor.viewport.tool = Tool::Wire(None);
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

pub fn paint(editor: &Editor, painter: &Painter) {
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
    wires.take(MOST).for_each(|ends| arrow(painter, ends));
    if let Tool::Wire(Some(from)) = editor.viewport.tool
        && let Some(from) = bench
            .scene()
            .things_of(from)
            .next()
            .and_then(|thing| lens.project(thing.badge()))
        && let Some(to) = editor.viewport.pointer
    {
        arrow(painter, [from, to]);
    }
}
