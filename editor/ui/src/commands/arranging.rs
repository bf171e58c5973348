//! The commands that arrange the selection, and Duplicate, which repeats its last offset.

use authoring::{Side, Target, Workbench};
use content::Problem;
use egui::Ui;
use glam::Vec3;

use crate::editor::Editor;
use crate::style::widgets::{self, NumberField};
use crate::viewport::pivot;

/// With the place of an axis among X, Y and Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrangement {
    Mirror(usize),
    Align(usize, Side),
    Distribute(usize),
}

impl Arrangement {
    pub fn label(self) -> String {
        const WAYS: [&str; 3] = ["west to east", "bottom to top", "north to south"];
        match self {
            Self::Mirror(axis) => format!("Mirror {}", WAYS[axis]),
            Self::Distribute(axis) => format!("Distribute {}", WAYS[axis]),
            Self::Align(axis, Side::Low) => {
                format!("Align {}", ["west sides", "bottoms", "north sides"][axis])
            }
            Self::Align(axis, Side::High) => {
                format!("Align {}", ["east sides", "tops", "south sides"][axis])
            }
            Self::Align(axis, Side::Middle) => format!("Align middles, {}", WAYS[axis]),
        }
    }

    /// How many objects it takes.
    pub fn fewest(self) -> usize {
        match self {
            Self::Mirror(_) => 1,
            Self::Align(..) => 2,
            Self::Distribute(_) => 3,
        }
    }
}

/// The latest duplicates, and where their originals stood.
pub struct Duplicates(Vec<Target>, Vec3);

/// What the array prompt holds.
pub struct Array {
    count: f32,
    step: Vec3,
}

impl Array {
    /// Of copies that stand side by side.
    pub fn of(bench: &Workbench) -> Self {
        let width = bench
            .selection_bounds()
            .map_or(1.0, |(low, high)| high.x - low.x);
        Self {
            count: 4.0,
            step: Vec3::X * authoring::notation::tidy(width),
        }
    }

    pub fn fields(&mut self, ui: &mut Ui) {
        let count = NumberField {
            is_whole: true,
            speed: 0.1,
            ..NumberField::around(4.0, 2.0..=1000.0, "")
        };
        let metres = NumberField::around(5.0, -1000.0..=1000.0, "m");
        let Self {
            count: total,
            step: Vec3 { x, y, z },
        } = self;
        widgets::form(ui, "array", |ui| {
            for (label, value, field) in [
                ("How many in all", total, &count),
                ("Step east", x, &metres),
                ("Step up", y, &metres),
                ("Step south", z, &metres),
            ] {
                let number = |ui: &mut Ui| {
                    widgets::number(
                        ui,
                        &format!("Set {}", label.to_lowercase()),
                        [*value].into_iter(),
                        field,
                    )
                };
                if let Some(Some(change)) = widgets::row(ui, label, "", false, number) {
                    *value = change.of(*value);
                }
            }
        });
    }

    pub fn make(&self, editor: &mut Editor) {
        let name = editor.step_name("Array");
        editor.change(|bench| bench.array(&name, self.count as u16, self.step));
    }
}

impl Editor {
    /// Makes a change to the room, or says why it can't be made.
    pub(crate) fn change(&mut self, change: impl FnOnce(&mut Workbench) -> Result<(), Problem>) {
        if let Err(problem) = change(&mut self.room.bench) {
            self.show_problem(&problem);
        }
    }

    pub(super) fn arrange(&mut self, how: Arrangement) {
        let name = how.label();
        self.change(|bench| match how {
            Arrangement::Mirror(axis) => bench.mirror(&name, axis),
            Arrangement::Align(axis, side) => bench.align(&name, axis, side),
            Arrangement::Distribute(axis) => bench.distribute(&name, axis),
        });
    }

    /// If the selection is the latest duplicates, the new ones are as far from them as they now are from their originals.
    pub(super) fn duplicate(&mut self) {
        let (selection, grid) = (self.bench().selection(), self.grid_step());
        let Some(here) = pivot(self.bench().document(), &selection) else {
            return;
        };
        let offset = match self.duplicates.take() {
            Some(Duplicates(latest, from)) if latest == selection && from != here => here - from,
            _ => Vec3::new(1.0, 0.0, 1.0) * (1.0 / grid).ceil() * grid,
        };
        self.edit_and_select(&self.step_name("Duplicate"), |draft| {
            draft.duplicate(&selection, offset)
        });
        self.duplicates = Some(Duplicates(self.bench().selection(), here));
    }
}
