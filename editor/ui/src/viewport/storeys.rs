//! The storey slider, which stops showing what is over one storey, so that clicks land inside a building.

use egui::{Slider, Ui};

use crate::editor::Editor;
use crate::style::widgets;

impl Editor {
    /// The heights of the ceilings of the room's storeys, and how many of those are under the one that is shown.
    fn storeys(&self) -> (Vec<f32>, usize) {
        let ceilings = self.bench().scene().storeys();
        let shown = self.bench().ceiling().map_or(ceilings.len(), |ceiling| {
            ceilings.partition_point(|height| *height < ceiling - 0.01)
        });
        (ceilings, shown)
    }

    /// Shows so many storeys more, or fewer.
    pub(crate) fn change_storey(&mut self, by: isize) {
        let (ceilings, shown) = self.storeys();
        self.room
            .bench
            .set_ceiling(ceilings.get(shown.saturating_add_signed(by)).copied());
    }

    /// Hides a roof that has just been built at this height.
    pub(crate) fn look_under(&mut self, roof: f32) {
        self.room.bench.set_ceiling(Some(roof));
        self.show_notice("The roof is there, but isn't shown. The Storey slider brings it back");
    }

    /// Shows enough storeys for all that is selected to be seen.
    pub(crate) fn reveal_selection(&mut self) {
        let bench = self.bench();
        let hidden = bench
            .selected()
            .iter()
            .filter(|target| bench.is_above_ceiling(target.key));
        let highest = hidden
            .filter_map(|target| Some(bench.document().entry(target.key.into())?.at.0.y))
            .reduce(f32::max);
        if let Some(highest) = highest {
            let above = bench
                .scene()
                .storeys()
                .into_iter()
                .find(|ceiling| *ceiling > highest + 0.1);
            self.room.bench.set_ceiling(above);
        }
    }
}

pub fn slider(editor: &mut Editor, ui: &mut Ui) {
    let (ceilings, shown) = editor.storeys();
    if shown == ceilings.len() {
        // The floor that it was set under may have gone.
        editor.room.bench.set_ceiling(None);
    }
    let mut wanted = shown;
    ui.spacing_mut().slider_width = 48.0;
    let response = ui.add_enabled(
        !ceilings.is_empty(),
        Slider::new(&mut wanted, 0..=ceilings.len().max(1)).show_value(false),
    );
    widgets::name(&response, "Storey");
    response.on_hover_text("Hides what is over one storey. [ and ] move it.");
    let name = match shown == ceilings.len() {
        true => "All storeys".into(),
        false => format!("Storey {}", shown + 1),
    };
    ui.add(egui::Label::new(name).extend());
    if wanted != shown {
        editor.room.bench.set_ceiling(ceilings.get(wanted).copied());
    }
}
