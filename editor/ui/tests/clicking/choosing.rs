//! Finding kinds in the palette, and what the inspector lists and offers.

use egui_kittest::kittest::NodeT;

use crate::building::room_with;
use crate::*;

impl Builder {
    /// What follows `start` in each label that has it, in the order that they are shown.
    fn labels(&self, start: &str) -> Vec<String> {
        let nodes = self.harness.query_all_by_label_contains(start);
        nodes
            .filter_map(|node| Some(node.accesskit_node().label()?.strip_prefix(start)?.into()))
            .collect()
    }

    fn found(&mut self, search: &str) -> Vec<String> {
        self.write("Search the palette", search);
        self.labels("Place ")
    }

    /// Those of `candidates` that the list called `label` offers.
    fn offered<'a>(&mut self, label: &str, candidates: &[&'a str]) -> Vec<&'a str> {
        self.click(label);
        let mut offered = Vec::new();
        for candidate in candidates {
            self.write("Search the choices", candidate);
            offered.extend(
                self.harness
                    .query_all_by_label(candidate)
                    .next()
                    .map(|_| *candidate),
            );
        }
        self.key(Key::Escape);
        offered
    }
}

#[test]
fn the_search_knows_what_words_mean_and_puts_exact_names_first() {
    let mut builder = room_with("");
    for (search, first) in [
        ("stair", "Steps"),
        ("Stairs", "Steps"),
        ("door", "Door"),
        ("light", "Light"),
        ("gate", "Gate"),
        ("key", "Key"),
    ] {
        assert_eq!(builder.found(search)[0], first, "{search}");
    }
    for (search, wanted, unwanted) in [
        ("enemy", ["Ghoul", "Archer", "Corruption"], "Chest"),
        ("treasure", ["Chest", "Potion", "Key"], "Ghoul"),
    ] {
        let found = builder.found(search);
        assert!(
            wanted
                .iter()
                .all(|name| found.iter().take(6).any(|shown| shown == name))
                && !found.contains(&unwanted.into()),
            "{found:?}"
        );
    }
}

#[test]
fn a_category_narrows_the_palette_and_what_was_placed_is_remembered() {
    let mut builder = room_with("");
    builder.menu(&["Category", "Items"]);
    assert_eq!(
        builder.labels("Place "),
        [
            "Chest",
            "Key",
            "Lantern",
            "Potion",
            "Draught",
            "Ember blade",
            "Tome"
        ]
    );
    for (name, x) in [
        ("Place Key", 3.0),
        ("Place Chest", 6.0),
        ("Recent: Key", -3.0),
    ] {
        builder.click(name);
        builder.click_at(vec3(x, 0.0, 0.0));
    }
    assert_eq!(builder.steps(), ["Place Key", "Place Chest", "Place Key"]);
    assert_eq!(builder.again().labels("Recent: "), ["Key", "Chest"]);
}

#[test]
fn no_two_of_the_base_mods_unseen_kinds_share_an_icon() {
    let builder = room_with("");
    let own = builder
        .bench()
        .available_mods()
        .placeable()
        .filter(|kind| kind.id.owner().as_ref() == "base");
    let icons: Vec<_> = own.filter_map(|kind| authoring::Icon::of(kind)).collect();
    assert!(
        icons.len() >= 15 && (1..icons.len()).all(|place| !icons[..place].contains(&icons[place])),
        "{icons:?}"
    );
}

#[test]
fn a_platforms_properties_are_grouped_with_its_way_first() {
    let mut builder = room_with(r#"(id: "lift", kind: "base:platform", at: (4, 0, 0)),"#);
    builder.click("Select lift");
    assert_eq!(
        builder.labels("Set ").join(" "),
        "rise back aside turn takes crush on mode seconds needs target when sets objective says"
    );
    assert!(
        ["Movement", "Wiring", "Story"]
            .iter()
            .all(|heading| builder.shows(heading))
    );
}

#[test]
fn a_list_offers_only_what_fits() {
    let mut builder = room_with(
        r#"(id: "guard", kind: "base:ghoul", at: (4, 0, 0)),
        (id: "corner", kind: "base:patrol-point", at: (6, 0, 0)),
        (id: "bars", kind: "base:portcullis", at: (0, 0, -6)),
        (id: "dais", kind: "base:block", at: (-6, 0, 0)),"#,
    );
    let (objects, kinds) = (
        ["corner", "bars", "dais"],
        ["base:knight", "base:key", "base:wall", "base:arrow"],
    );
    builder.click("Select guard");
    assert_eq!(builder.offered("Set patrol", &objects), ["corner"]);
    assert_eq!(builder.offered("Set target", &objects), ["bars"]);
    assert_eq!(builder.offered("Set drops", &kinds), ["base:key"]);
    builder.click("Select start");
    assert_eq!(builder.offered("Set player", &kinds[1..]), [""; 0]);
    builder.click("Select dais");
    assert_eq!(
        builder.offered("Set material", &["base:brick", "base:flesh", "base:visor"]),
        ["base:brick"]
    );
}

#[test]
fn changing_a_kind_drops_the_properties_that_the_new_one_lacks() {
    let mut builder = room_with(
        r#"(id: "it", kind: "base:wall", at: (4, 0, 0), props: { "ruin": 0.5, "material": "brick" }),"#,
    );
    builder.menu(&["Select it", "Kind"]);
    builder.is_one_step("Set kind of it", |builder| {
        builder.enter("Search the choices", "base:block")
    });
    builder
        .has(r#"(id: "it", kind: "base:block", at: (4, 0, 0), props: { "material": "brick" }),"#);
}

#[test]
fn enter_takes_up_the_first_that_is_found() {
    let mut builder = Builder::with(DUEL);
    builder.enter("Search the palette", "ghoul");
    builder.click_at(vec3(2.0, 0.0, 2.0));
    builder.has(r#"kind: "base:ghoul", at: (2, 0, 2))"#);
    assert!(
        builder.labels("Place ").contains(&"Block".into()),
        "the search is cleared"
    );
}
