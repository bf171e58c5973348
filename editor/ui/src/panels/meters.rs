//! Each running mod's time, fuel, memory and log, as a part of the Live panel.

use content::printable;
use egui::{CollapsingHeader, Ui};
use playthrough::Playthrough;

use crate::theme;

const LINES_SHOWN: usize = 12;

pub fn show(ui: &mut Ui, playthrough: &mut Playthrough) {
    for fault in &playthrough.world().faults {
        ui.colored_label(theme::ERROR, printable(&fault.to_string()));
    }
    let back = playthrough
        .way_back()
        .map(|checkpoint| checkpoint.tick().seconds());
    if back.is_some_and(|seconds| {
        ui.button(format!("Back to the checkpoint at {seconds:.0} s"))
            .clicked()
    }) {
        playthrough.go_back();
    }
    for meter in playthrough.monitor().meters() {
        CollapsingHeader::new(format!("Mod {}", meter.id)).show(ui, |ui| {
            meter
                .figures()
                .into_iter()
                .for_each(|figure| _ = ui.label(figure));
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
