//! The choice of class, and the Pyre's menus.

use mod_api::menus::{self, Item, Menu};
use mod_api::tables::{self, Row};
use mod_api::{Object, plural, run, settings, sounds, text, texts};

use crate::pilgrim::{Pilgrim, SLOTS, known};
use crate::rules::is_the_church;

const BACK: &str = "back";
/// Bytes in a list of gains, which leaves room in its line for the words round it.
const MOST_GAINS: usize = 700;

/// A new player's pilgrim, who is asked for a class unless the settings name one.
pub fn welcome(body: Object) -> Pilgrim {
    let (mut pilgrim, class) = (Pilgrim::default(), settings::text("class"));
    if class == "ask" {
        menus::show_with(body, &classes(), &menus::Options::SHELTER);
    } else {
        pilgrim.take_class(&class, settings::number("level") as usize);
    }
    pilgrim.restore(body);
    pilgrim
}

/// Acts on what the player has just chosen, if anything, and shows the menu that follows.
pub fn answer(body: Object, pilgrim: &mut Pilgrim) {
    let Some(menus::Choice { menu, item }) = menus::chosen(body) else {
        return;
    };
    let (mut sound, is_gear) = ("tick", |name: &str| {
        SLOTS.iter().any(|(_, table)| *table == name)
    });
    let next = match (menu.as_str(), item.as_str()) {
        ("class", class) => {
            pilgrim.take_class(class, settings::number("level") as usize);
            None
        }
        ("pyre", "level") => {
            if let Some((_, cost)) = pilgrim.next_level().filter(|_| pilgrim.can_level()) {
                (pilgrim.ash, pilgrim.level, sound) =
                    (pilgrim.ash - cost, pilgrim.level + 1, "rise");
            }
            Some(pyre(pilgrim))
        }
        ("pyre", "skills") | ("tree", BACK) => Some(trees(pilgrim)),
        ("pyre", table) => is_gear(table).then(|| gear(pilgrim, table)),
        (_, BACK) => Some(pyre(pilgrim)),
        ("trees", id) => Some(tree(pilgrim, id)),
        ("tree", skill) => {
            pilgrim.skills.insert(skill.into());
            sound = "rise";
            Some(tree(pilgrim, &tables::row("skills", skill).text("tree")))
        }
        (table, id) => {
            pilgrim.ash = pilgrim
                .ash
                .saturating_sub(pilgrim.price(table, &tables::row(table, id)));
            pilgrim.wear(table, id);
            Some(gear(pilgrim, table))
        }
    };
    pilgrim.restore(body);
    sounds::play(sound, 1.0);
    next.iter().for_each(|menu| menus::show(body, menu));
}

pub fn pyre(pilgrim: &Pilgrim) -> Menu {
    let level = match pilgrim.next_level() {
        Some((level, cost)) => Item {
            note: text!("$ash ash", ash = cost),
            detail: text!("$gains, and a skill.", gains = gains(&level)),
            enabled: cost <= pilgrim.ash,
            ..Item::new(
                "level",
                &text!("Rise to level $level", level = pilgrim.level + 1),
            )
        },
        None => Item {
            enabled: false,
            ..Item::new("level", text!("You can rise no higher"))
        },
    };
    let items = vec![
        level,
        Item {
            note: points(pilgrim),
            ..Item::new("skills", text!("Learn"))
        },
        Item::new("weapons", text!("Weapons")),
        Item::new("armours", text!("Armour")),
        Item::new("leave", text!("Leave")),
    ];
    let suggestion = match pilgrim.suggested_skill() {
        _ if pilgrim.can_level() => "level",
        Some(_) => "skills",
        None => "leave",
    };
    Menu {
        text: standing(pilgrim),
        ..Menu::new("pyre", text!("THE PYRE"), items)
    }
    .suggesting(suggestion)
}

fn classes() -> Menu {
    let classes = tables::rows("classes");
    let items = classes.iter().map(|class| {
        let gear = SLOTS
            .iter()
            .filter_map(|(slot, table)| known(table, &class.text(slot)));
        let gear = gear.map(|row| texts::format(&row.text("name"), &[]));
        Item {
            note: gear.collect::<Vec<_>>().join(", "),
            detail: class.text("about"),
            ..Item::new(&class.id, &class.text("name"))
        }
    });
    let question = match is_the_church() {
        true => text!("The Bishop let it in. Who comes to put it to rest?"),
        false => text!("Who comes?"),
    };
    let title: String = run::room_name().to_uppercase().chars().take(64).collect();
    Menu {
        text: question.into(),
        closable: false,
        ..Menu::new("class", &title, items.collect())
    }
}

fn trees(pilgrim: &Pilgrim) -> Menu {
    let trees = tables::rows("trees");
    let items = trees.iter().map(|tree| {
        let all = skills_of(&tree.id);
        let learnt = all
            .iter()
            .filter(|skill| pilgrim.skills.contains(&skill.id))
            .count();
        Item {
            note: format!("{learnt} / {}", all.len()),
            detail: tree.text("about"),
            ..Item::new(&tree.id, &tree.text("name"))
        }
    });
    let suggestion = pilgrim
        .suggested_skill()
        .map_or(BACK.into(), |skill| skill.text("tree"));
    within("trees", text!("LEARN"), points(pilgrim), items).suggesting(&suggestion)
}

fn tree(pilgrim: &Pilgrim, id: &str) -> Menu {
    let skills = skills_of(id);
    let items = skills.iter().map(|skill| {
        let needs = skill.text("needs");
        let note = match () {
            () if pilgrim.skills.contains(&skill.id) => text!("learnt").into(),
            () if needs.is_empty() || pilgrim.skills.contains(&needs) => String::new(),
            () => text!(
                "after $skill",
                skill = tables::row("skills", &needs).text("name")
            ),
        };
        Item {
            note,
            detail: text!("$gains.", gains = gains(skill)),
            enabled: pilgrim.can_learn(skill),
            ..Item::new(&skill.id, &skill.text("name"))
        }
    });
    let suggestion = pilgrim
        .suggested_skill()
        .filter(|skill| skill.text("tree") == id);
    let title = tables::row("trees", id).text("name").to_uppercase();
    within("tree", &title, points(pilgrim), items)
        .suggesting(suggestion.as_ref().map_or(BACK, |skill| &skill.id))
}

fn gear(pilgrim: &Pilgrim, table: &str) -> Menu {
    let all = tables::rows(table);
    let items = all.iter().map(|gear| {
        let price = pilgrim.price(table, gear);
        let note = match price {
            _ if pilgrim.wears(table, &gear.id) => text!("in use").into(),
            0 => text!("owned").into(),
            _ => text!("$ash ash", ash = price),
        };
        Item {
            note,
            detail: text!(
                "$about $gains.",
                about = gear.text("about"),
                gains = gains(gear)
            ),
            enabled: price <= pilgrim.ash,
            ..Item::new(&gear.id, &gear.text("name"))
        }
    });
    within(table, text!("EQUIPMENT"), standing(pilgrim), items).suggesting(BACK)
}

/// A menu with a way back.
fn within(name: &str, title: &str, text: String, items: impl Iterator<Item = Item>) -> Menu {
    Menu {
        text,
        ..Menu::new(
            name,
            title,
            items.chain([Item::new(BACK, text!("Back"))]).collect(),
        )
    }
}

fn skills_of(tree: &str) -> Vec<Row> {
    let all = tables::rows("skills").into_iter();
    all.filter(|skill| skill.text("tree") == tree).collect()
}

fn standing(pilgrim: &Pilgrim) -> String {
    text!(
        "$class · level $level · $ash ash",
        class = pilgrim.class_name(),
        level = pilgrim.level,
        ash = pilgrim.ash
    )
}

fn points(pilgrim: &Pilgrim) -> String {
    plural!("$count to learn", "$count to learn", pilgrim.points())
}

/// What a row `adds`, in the words of `tables/stats.ron`.
fn gains(row: &Row) -> String {
    let adds = row.amounts("adds");
    let gains = tables::rows("stats").into_iter().filter_map(|stat| {
        let (_, amount) = adds.iter().find(|(name, _)| *name == stat.id)?;
        let amount = if stat.flag("percent") {
            (amount * 100.0).round()
        } else {
            *amount
        };
        Some(texts::format(
            &stat.text("words"),
            &[("amount", &format!("{amount:+}"))],
        ))
    });
    let (mut gains, mut all) = (gains.peekable(), String::new());
    while let Some(gain) = gains.next_if(|gain| all.len() + gain.len() < MOST_GAINS) {
        all += &gain;
        all += if gains.peek().is_some() { ", " } else { "" };
    }
    all + if gains.peek().is_some() { "…" } else { "" }
}
