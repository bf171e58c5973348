//! The strip above a room in play: drag back to any moment, and take over from there.

use egui::{Align, Layout, Slider, Ui};
use playthrough::clock;
use sim::Tick;

use crate::commands::Command;
use crate::commands::menus;
use crate::editor::Editor;
use crate::style::{theme, widgets};

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        menus::button(editor, ui, Command::ReplayToHere);
        let Some(play_mode) = &mut editor.play_mode else {
            return;
        };
        let (now, ends) = (
            play_mode.session.world().run_tick(),
            play_mode.timeline().ends(),
        );
        let take_over = ui.add_enabled(
            play_mode.session.is_rewound(),
            egui::Button::new("Take over"),
        );
        if take_over
            .on_hover_text("Play on from here. What came after is dropped.")
            .clicked()
        {
            play_mode.session.is_paused = false;
        }
        ui.monospace(format!(
            "{} / {}",
            clock(now.seconds()),
            clock(ends.max(now).seconds())
        ));
        ui.spacing_mut().slider_width = ui.available_width().max(40.0);
        let mut tick = now.0;
        let slider = Slider::new(&mut tick, 0..=ends.0.max(now.0).max(1))
            .show_value(false)
            .trailing_fill(true)
            .smart_aim(false);
        let response = ui.add_enabled(play_mode.session.is_paused, slider);
        widgets::name(&response, "Timeline");
        let rail = response
            .rect
            .shrink2(egui::vec2(response.rect.height() / 2.5, 0.0));
        let faults = play_mode
            .timeline()
            .faults()
            .map(|fault| (fault.tick, theme::ERROR));
        for (mark, color) in faults.chain(
            play_mode
                .timeline()
                .reloads()
                .map(|tick| (tick, theme::GOOD)),
        ) {
            let x = egui::lerp(rail.x_range(), mark.0 as f32 / ends.0.max(1) as f32);
            ui.painter().vline(x, rail.y_range(), (2.0, color));
        }
        if tick != now.0 {
            play_mode.seek(Tick(tick));
        }
    });
}
