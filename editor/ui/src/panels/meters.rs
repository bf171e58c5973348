//! Each running mod's time, fuel, memory and log, as a part of the Live panel.

use content::printable;
use egui::{CollapsingHeader, Ui};

use crate::theme;
use crate::trial::Trial;

const LINES_SHOWN: usize = 12;

pub fn show(ui: &mut Ui, trial: &mut Trial) {
    let playthrough = &trial.playthrough;
    for fault in &playthrough.world().faults {
        ui.colored_label(theme::ERROR, printable(&fault.to_string()));
    }
    for path in &trial.reports {
        ui.add(
            egui::Label::new(printable(&format!("A bug report is in {}", path.display())))
                .selectable(true)
                .wrap(),
        );
    }
    if let Some(tick) = playthrough.way_back().map(playthrough::Snapshot::tick)
        && ui
            .button(format!("Back to the checkpoint at {:.0} s", tick.seconds()))
            .clicked()
    {
        trial.seek(tick);
    }
    for meter in trial.playthrough.monitor().meters() {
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
