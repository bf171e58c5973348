//! Painting a material and a tint on whatever is clicked or dragged over.

use authoring::Paint;
use content::{Color, Problem};
use egui::{Key, Painter, Response, Ui};

use super::{Flow, Mode, Tool, select};
use crate::editor::Editor;
use crate::style::widgets;

#[derive(Default)]
pub struct PaintBrush {
    /// `None` until one is chosen.
    material: Option<String>,
    tint: Option<Color>,
    is_stroking: bool,
}

impl PaintBrush {
    /// Until a material is chosen, it is the first that is offered.
    fn material(&mut self, editor: &Editor) -> &mut String {
        self.material.get_or_insert_with(|| {
            editor
                .bench()
                .available_mods()
                .building_materials()
                .into_iter()
                .next()
                .unwrap_or_default()
        })
    }
}

impl Tool for PaintBrush {
    fn modes(&self) -> &'static [Mode] {
        &[("Paint", Key::P)]
    }

    fn hint(&self) -> &'static str {
        "Click or drag to paint · Shift paints all that match · Alt+click takes a material · Esc stops"
    }

    fn act(&mut self, editor: &mut Editor, ui: &Ui, response: &Response, _: bool) -> Flow {
        let (keys, is_pressed) = ui.input(|input| {
            (
                input.modifiers,
                input.pointer.primary_pressed() && response.contains_pointer(),
            )
        });
        if is_pressed {
            editor.room.bench.commit();
            self.is_stroking = true;
        }
        let picked = editor
            .viewport
            .pointer
            .filter(|_| self.is_stroking)
            .and_then(|point| select::pick_drawn(editor, point));
        let thing = picked.and_then(|(target, _)| editor.bench().scene().things_of(target).next());
        let Some((thing, old)) = thing.and_then(|thing| Some((thing, Paint::of(thing)?))) else {
            if is_pressed {
                editor.show_problem(
                    &Problem::warning("there is nothing here that has a material")
                        .help("click a wall, a floor, a block or stairs"),
                );
            }
            return Flow::Keep;
        };
        if keys.alt {
            (self.material, self.tint) = (Some(old.material), old.tint);
            return Flow::Keep;
        }
        let paint = Paint {
            material: self.material(editor).clone(),
            tint: self.tint,
        };
        let mut targets = vec![thing.target];
        if keys.shift && old != paint {
            let (lens, bench) = (editor.lens(), editor.bench());
            let planes = lens.planes(lens.rect, crate::viewport::overlay::icon_range(&lens));
            let alike = bench.scene().within(&planes).filter(|other| {
                bench.is_pickable(other.target.key) && Paint::of(other).as_ref() == Some(&old)
            });
            targets = alike.map(|other| other.target).collect();
        }
        if old != paint {
            editor.edit(&format!("Paint with {}", paint.material), |draft| {
                targets
                    .iter()
                    .try_for_each(|target| draft.paint(*target, &paint))
            });
        }
        Flow::Keep
    }

    fn paint(&self, editor: &Editor, painter: &Painter) {
        if let Some(point) = editor.viewport.pointer {
            select::outline_pointed(editor, painter, point);
        }
    }

    fn options(&mut self, editor: &Editor, ui: &mut Ui) {
        let material = self.material(editor);
        if let Some(chosen) = widgets::choice(ui, "Material to paint", material, || {
            editor.bench().available_mods().building_materials()
        }) {
            *material = chosen;
        }
        let own = editor
            .bench()
            .available_mods()
            .catalogue
            .material_by_id(material)
            .map(content::Material::base);
        ui.label("Tint");
        self.tint = widgets::optional_color(
            ui,
            "Tint to paint",
            self.tint,
            own.unwrap_or_default(),
            false,
        )
        .unwrap_or(self.tint);
    }

    fn let_go(&mut self) -> bool {
        std::mem::take(&mut self.is_stroking)
    }
}
