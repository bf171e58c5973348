//! Whether what a script expects is so.

use content::{Bound, Expectation};
use sim::{Element, Object, Outcome, World, level};

use playthrough::Rounded;
use playthrough::RunView;

/// The reason that it isn't so for the player in `seat`, if it isn't.
pub(crate) fn check(expected: &Expectation, scene: RunView, seat: usize) -> Result<(), String> {
    let world = scene.world;
    let player = &world.players[seat];
    let outcome = |wanted: Outcome| {
        let is = world.outcome;
        (is == wanted)
            .then_some(())
            .ok_or_else(|| format!("the run is {is}, not {wanted}"))
    };
    match expected {
        Expectation::Won => outcome(Outcome::Won),
        Expectation::Lost => outcome(Outcome::Lost),
        Expectation::Playing => outcome(Outcome::Playing),
        Expectation::Room(id) => (world.room_id == *id)
            .then_some(())
            .ok_or_else(|| format!("the run is in `{}`, not `{id}`", world.room_id)),
        Expectation::Toast(text) => among(
            "toast",
            text,
            scene.heard.toasts.iter().map(|toast| toast.text.clone()),
        ),
        Expectation::Hud(text) => {
            let texts = world
                .hud_of(player)
                .filter_map(|shown| match &shown.element {
                    Element::Text(text, _) => Some(text.clone()),
                    Element::Bar { label, readout, .. } => Some(format!("{label} {readout}")),
                    Element::Widget(widget) => Some(widget.texts().collect::<Vec<_>>().join(" ")),
                    Element::Veil(_) | Element::Mask => None,
                });
            let labels = world
                .labels_of(player)
                .map(|label| label.widget.texts().collect::<Vec<_>>().join(" "));
            let menu = world.menu_of(player).into_iter().flat_map(|menu| {
                let items = menu
                    .items
                    .iter()
                    .map(|item| format!("{} {}", item.label, item.note));
                [menu.title.clone(), menu.text.clone()]
                    .into_iter()
                    .chain(items)
            });
            let prompts = world.prompts(player).into_iter().map(|prompt| prompt.text);
            let story = world
                .shot_of(player)
                .map(|shot| shot.caption)
                .into_iter()
                .chain([world.mechanisms.story.objective.text.clone()])
                .filter(|text| !text.is_empty());
            among(
                "HUD element",
                text,
                texts.chain(labels).chain(story).chain(prompts).chain(menu),
            )
        }
        Expectation::Flags(flags) => match flags
            .iter()
            .find(|(name, is_set)| world.mechanisms.story.flags.contains(*name) != *is_set)
        {
            Some((name, is_set)) => Err(format!(
                "the flag `{name}` is {}",
                if is_set { "not set" } else { "set" }
            )),
            None => Ok(()),
        },
        Expectation::On(name) | Expectation::Off(name) => {
            let object = find(name, world, seat)?;
            match (&object.kind.switch, object.is_on(), expected) {
                (None, ..) => Err(format!("`{name}` has no switch")),
                (_, true, Expectation::Off(_)) => Err(format!("`{name}` is on")),
                (_, false, Expectation::On(_)) => Err(format!("`{name}` is off")),
                _ => Ok(()),
            }
        }
        Expectation::Log(text) => {
            let monitor = scene.monitor.ok_or("only the host has the mods' logs")?;
            let lines = monitor.lines_after(0).into_iter();
            among(
                "line of the logs",
                text,
                lines.map(|line| line.text.clone()),
            )
        }
        Expectation::Sound(id) => (scene.heard.sounds.contains(id).then_some(()))
            .ok_or_else(|| format!("the sound `{id}` hasn't been played by a mod's code")),
        Expectation::Value(name, bound) => {
            let value = world.published(name);
            bounded(
                &format!("`{name}`"),
                value.ok_or_else(|| format!("no mod has published `{name}`"))?,
                *bound,
            )
        }
        Expectation::Count(kind, bound) => {
            let count = world.with_kind(|other| other.id == *kind).count();
            bounded(&format!("the number of `{kind}`"), count as f64, *bound)
        }
        Expectation::Health(name, bound) => {
            let life = find(name, world, seat)?.life.as_ref();
            let health = life
                .ok_or_else(|| format!("`{name}` has no health"))?
                .health
                .now;
            bounded(
                &format!("the health of `{name}`"),
                Rounded::from(health).0,
                *bound,
            )
        }
        Expectation::Distance(one, other, bound) => {
            let metres = level(find(one, world, seat)?.at - find(other, world, seat)?.at).length();
            bounded(
                &format!("the distance from `{one}` to `{other}`"),
                Rounded::from(metres).0,
                *bound,
            )
        }
    }
}

fn bounded(what: &str, number: f64, bound: Bound) -> Result<(), String> {
    (bound.allows(number).then_some(())).ok_or_else(|| format!("{what} is {number}, not {bound}"))
}

fn among(what: &str, wanted: &str, texts: impl Iterator<Item = String>) -> Result<(), String> {
    const SHOWN: usize = 8;
    let mut texts: Vec<_> = texts.map(|text| content::english(&text)).collect();
    if texts.iter().any(|text| text.contains(wanted)) {
        return Ok(());
    }
    texts.dedup();
    Err(match &texts[texts.len().saturating_sub(SHOWN)..] {
        [] => format!("no {what} holds {wanted:?}, as there are none"),
        latest => format!("no {what} holds {wanted:?}; the latest are {latest:?}"),
    })
}

pub(crate) fn find<'a>(name: &str, world: &'a World, seat: usize) -> Result<&'a Object, String> {
    let player = world.body_of(seat).filter(|_| name == "player");
    let mut others = world.objects.iter();
    (player
        .or_else(|| others.find(|object| &*object.name == name || object.kind.id.as_ref() == name)))
    .ok_or_else(|| format!("there is no `{name}` in the world"))
}
