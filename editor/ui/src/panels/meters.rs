//! Each running mod's time, fuel, memory and log, as a part of the Live panel.

use content::printable;
use egui::{CollapsingHeader, Ui};

use crate::play_mode::PlayMode;
use crate::style::theme;

const LINES_SHOWN: usize = 12;

pub fn show(ui: &mut Ui, play_mode: &mut PlayMode) {
    let playthrough = play_mode.session.playthrough();
    for fault in &playthrough.world().mods.faults {
        ui.colored_label(theme::ERROR, printable(&fault.to_string()));
    }
    for path in &play_mode.reports {
        ui.add(
            egui::Label::new(printable(&format!("A bug report is in {}", path.display())))
                .selectable(true)
                .wrap(),
        );
    }
    if let Some(tick) = playthrough
        .checkpoint_before_fault()
        .map(playthrough::Snapshot::tick)
        && ui
            .button(format!("Back to the checkpoint at {:.0} s", tick.seconds()))
            .clicked()
    {
        play_mode.seek(tick);
    }
    for meter in play_mode.session.playthrough().monitor().meters() {
        CollapsingHeader::new(format!("Mod {}", meter.id)).show(ui, |ui| {
            for figure in meter.figures() {
                _ = ui.label(figure);
            }
            for line in meter
                .log
                .iter()
                .skip(meter.log.len().saturating_sub(LINES_SHOWN))
            {
                ui.colored_label(
                    theme::GOOD,
                    printable(&format!("{:.2}  {}", line.tick.seconds(), line.text)),
                );
            }
        });
    }
}
