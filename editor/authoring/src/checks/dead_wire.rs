//! A wire to something which no wire works, something that needs more wires than it has, or a patrol that leads to no patrol point.

use std::collections::{BTreeMap, BTreeSet};

use content::{Fix, Mode, Problems, WorkedBy};

use super::CheckInput;

pub(super) fn check(survey: &CheckInput, problems: &mut Problems) {
    let placements = &survey.layout.placements;
    let kinds: BTreeMap<_, _> = placements
        .iter()
        .map(|placed| (&*placed.name, &placed.kind))
        .collect();
    let mut wires = BTreeMap::<String, u32>::new();
    // Those that one wire can signal over and over.
    let mut repeated = BTreeSet::new();
    let cleared = || Fix::Write("\"\"".into());
    for placed in placements {
        for field in placed.kind.wire_fields() {
            for target in field.of(&placed.props).0 {
                if kinds.get(&*target).is_none_or(|kind| !kind.takes_wires()) {
                    let spot = survey.property_spot(placed, field).string(&target);
                    let problem = spot.warning(format!(
                        "`{}` is wired to `{target}`, which ignores wires",
                        placed.name
                    ));
                    let help = "wire it to a kind whose `switch` has `by: Wires(...)`, or have it set a flag that is in the target's `when`";
                    problems.push(problem.help(help).fix(cleared()));
                }
                let switch = placed
                    .kind
                    .switch
                    .as_ref()
                    .filter(|switch| std::ptr::eq(&switch.target, field));
                if switch.is_some_and(|switch| {
                    switch.mode.of(&placed.props) != Mode::Once
                        || switch.seconds.of(&placed.props).0 > 0.0
                }) {
                    repeated.insert(target.clone());
                }
                *wires.entry(target).or_default() += 1;
            }
        }
        if let Some(field) = placed.kind.patrol_field() {
            let next = field.of(&placed.props);
            if kinds
                .get(&*next)
                .is_some_and(|kind| kind.patrol_point.is_none())
            {
                let problem = survey.property_spot(placed, field).warning(format!(
                    "the patrol from `{}` leads to `{next}`, which isn't a patrol point",
                    placed.name
                ));
                problems.push(
                    problem
                        .help("name an object whose kind has a `patrol_point`")
                        .fix(cleared()),
                );
            }
        }
    }
    for placed in placements {
        if let Some(by @ (WorkedBy::Wires(field) | WorkedBy::Count(field))) =
            placed.kind.switch.as_ref().map(|switch| &switch.by)
            && (matches!(by, WorkedBy::Wires(_)) || !repeated.contains(&*placed.name))
            && let Some(&count) = wires.get(&*placed.name)
            && let needed = field.of(&placed.props).0
            && (count as f32) < needed
        {
            let spot = survey.property_spot(placed, field);
            let fix = spot
                .read::<f32>()
                .ok()
                .map(|_| Fix::Write(count.to_string()));
            let problem = spot.warning(format!(
                "`{}` needs {needed} wires to be on, but has only {count}",
                placed.name
            ));
            problems.push(
                problem
                    .help("add wires to it, or lower the number")
                    .fix(fix),
            );
        }
    }
}
