//! A switch that is wired to something which no wire works.

use std::collections::BTreeSet;

use content::{Fix, Problems, Switch, WorkedBy};

use super::CheckInput;

pub(super) fn check(survey: &CheckInput, problems: &mut Problems) {
    let placements = &survey.layout.placements;
    let wired = placements.iter().filter(|placed| {
        matches!(
            placed.kind.switch,
            Some(Switch {
                by: WorkedBy::Wires(_),
                ..
            })
        )
    });
    let wired: BTreeSet<_> = wired.map(|placed| &*placed.name).collect();
    for placed in placements {
        let Some(dial) = placed.kind.switch.as_ref().map(|switch| &switch.target) else {
            continue;
        };
        let target = dial.of(&placed.props);
        if !target.is_empty() && !wired.contains(target.as_str()) {
            let spot = survey
                .room
                .spot(placed.index)
                .field("props")
                .field(dial.followed().unwrap_or_default());
            let problem = spot.warning(format!(
                "`{}` is wired to `{target}`, which no wire works",
                placed.name
            ));
            problems.push(
                problem
                    .help("wire it to a kind whose `switch` is worked by `Wires`")
                    .fix(Fix::Write("\"\"".into())),
            );
        }
    }
}
