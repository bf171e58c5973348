//! `nightfalls run`

use content::{Problem, Problems, printable};
use playthrough::{Report, Rounded};

use crate::arguments::unattended::Unattended;
use crate::terminal::printing;

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    unattended: Unattended,
    /// Print the whole state as one JSON object
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let ending = self.unattended.play(problems)?;
        problems.note(print(
            &ending.translator.render(&ending.playthrough.world().room),
            &ending.report,
            self.json,
        ))
    }
}

pub fn print(room: &str, report: &Report, as_json: bool) -> Result<(), Problem> {
    if as_json {
        printing::json(report)
    } else {
        printing::result(&summary(room, report))
    }
}

pub fn summary(room: &str, report: &Report) -> String {
    let outcome = report.outcome;
    let place = |[x, y, z]: [Rounded; 3]| format!("({x}, {y}, {z})");
    let (seconds, ticks, hash) = (report.ticks.seconds(), report.ticks.0, &report.hash);
    let mut lines = vec![format!(
        "{room}: {outcome} after {seconds:.2} s ({ticks} ticks, state {hash})"
    )];
    lines.extend(report.players.iter().map(|player| {
        let (at, health, effort) = (place(player.at), player.health, player.effort);
        format!("  player at {at}, health {health}, effort {effort}")
    }));
    lines.extend(report.objects.iter().filter_map(|object| {
        let (at, health) = (place(object.at), object.health?);
        Some(format!(
            "  {} ({}) at {at}, health {health}",
            object.id, object.kind
        ))
    }));
    lines.extend(
        report
            .values
            .iter()
            .map(|(name, value)| format!("  {name} = {value}")),
    );
    let toasts = report.toasts.iter();
    lines.extend(toasts.map(|toast| format!("  {:7.2} s  {}", toast.tick.seconds(), toast.text)));
    lines
        .iter()
        .map(|line| printable(line))
        .collect::<Vec<_>>()
        .join("\n")
}
