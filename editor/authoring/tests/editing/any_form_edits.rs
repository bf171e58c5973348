//! Whatever is done to a file of a mod, through its form or as text, undo gives back its bytes.

use authoring::{FormEdit, FormView, ValuePath, entries};
use content::{Source, ValueRef};
use proptest::prelude::*;
use proptest::sample::Index;

use super::projects::{MANIFEST, Studio, write};
use super::*;

/// One of each sort of file. The second is shown as the whole kind that it makes.
const FILES: [(&str, &str); 9] = [
    (
        "kinds/ghoul.ron",
        include_str!("../../../../mods/base/kinds/ghoul.ron"),
    ),
    (
        "kinds/rat.ron",
        "(\n    like: \"base:ghoul\", // é\n    name: \"Rat\",\n)\n",
    ),
    ("mod.ron", MANIFEST),
    (
        "patches.ron",
        include_str!("../../../../examples/mods/whirlwind/patches.ron"),
    ),
    (
        "materials.ron",
        include_str!("../../../../examples/mods/thorns/materials.ron"),
    ),
    (
        "generators.ron",
        include_str!("../../../../examples/mods/toolbox/generators.ron"),
    ),
    (
        "dialogue/porter.ron",
        "(speaker: \"Porter\", lines: [\n/* first */ (says: [\"Halt\", \"Who?\"]),\n(id: \"thanks\", says: [\"Go on\"]) // last\n])",
    ),
    (
        "tables/prices.ron",
        include_str!("../../templates/items/table.ron"),
    ),
    ("main.luau", include_str!("../../templates/items/main.luau")),
];

#[derive(Clone, Debug)]
enum Act {
    Form(Index, FormEdit),
    Type(Index, usize, String),
    Undo,
    Save,
}

fn any_act() -> impl Strategy<Value = Act> {
    let value = prop::sample::select(vec![
        "3",
        "\"é\"",
        "(1, 2, 3)",
        "[]",
        "true",
        "(\n    a: 1,\n)",
    ]);
    let edit = prop_oneof![
        4 => value.prop_map(|value| FormEdit::Set(value.into())),
        2 => Just(FormEdit::Remove),
        1 => Just(FormEdit::Reset),
        1 => Just(FormEdit::Raise),
        1 => "[a-c]{2}".prop_map(FormEdit::Rename),
    ];
    prop_oneof![
        8 => (any::<Index>(), edit).prop_map(|(place, edit)| Act::Form(place, edit)),
        1 => (any::<Index>(), 0..5usize, "[ é\n\ta]{0,4}").prop_map(|(place, cut, text)| Act::Type(place, cut, text)),
        1 => Just(Act::Undo),
        1 => Just(Act::Save),
    ]
}

/// Of all that is inside `spot`.
fn paths_in(spot: ValueRef, path: &ValuePath, all: &mut Vec<ValuePath>) {
    let is_a_map = spot.written().starts_with('{');
    let named = entries(spot).into_iter().map(|(name, value)| {
        (
            if is_a_map {
                path.key(name)
            } else {
                path.field(name)
            },
            value,
        )
    });
    let mut inside = Vec::from_iter(named);
    if inside.is_empty() {
        inside.extend(
            spot.items()
                .enumerate()
                .map(|(index, item)| (path.item(index), item)),
        );
    }
    for (path, value) in inside {
        paths_in(value, &path, all);
        all.push(path);
    }
}

fn view_of(text: &str) -> Option<FormView> {
    let view = FormView::of(Source::fragment(text).ok()?, ValuePath::default()).ok()?;
    match view.own().get("like") {
        Some(_) => view
            .over(
                STOCK
                    .catalogue
                    .unpatched_kind(&"base:ghoul".parse().unwrap())?,
                &"den".parse().unwrap(),
            )
            .ok(),
        None => Some(view),
    }
}

/// As Unix, Notepad and PowerShell save it.
fn saved_as(text: &str, way: usize) -> Vec<u8> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    match way {
        0 => text.into(),
        1 => windows.into(),
        _ => windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: prop::test_runner::RngSeed::Fixed(27), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_edits_that_are_undone_give_the_original_bytes(acts in prop::collection::vec(any_act(), 1..16), way in 0..3usize) {
        for (path, text) in FILES {
            let (mut studio, original) = (Studio::with(&[]), saved_as(text, way));
            write(studio.project.folder().join(path), &original);
            let file = studio.project.open_file(path).unwrap();
            for act in &acts {
                match (act, view_of(file.text())) {
                    (Act::Form(place, edit), Some(view)) => {
                        let mut all = Vec::new();
                        paths_in(view.top(), &ValuePath::default(), &mut all);
                        let edits = Vec::from_iter((!all.is_empty()).then(|| (place.get(&all).clone(), edit.clone())));
                        if let Ok(text) = view.edited(&edits) {
                            prop_assert!(way == 0 || !file.text().contains('\n') || !text.replace("\r\n", "").contains('\n'), "{:?}", text);
                            file.replace("Edit", text).unwrap();
                        }
                    }
                    (Act::Form(place, _) | Act::Type(place, ..), _) => {
                        let (cut, typed) = if let Act::Type(_, cut, typed) = act { (*cut, &**typed) } else { (1, "\n") };
                        let mut plain = file.plain_text();
                        let start = plain.floor_char_boundary(place.index(plain.len() + 1));
                        plain.replace_range(start..plain.floor_char_boundary(start + cut), typed);
                        file.set_plain_text("Typing", &plain).unwrap();
                        prop_assert_eq!(file.plain_text(), plain);
                    }
                    (Act::Undo, _) => _ = file.undo(),
                    (Act::Save, _) => _ = file.save().unwrap().unwrap(),
                }
            }
            while file.redo().is_some() {}
            let latest = file.bytes();
            while file.undo().is_some() {}
            file.save().unwrap().unwrap();
            prop_assert_eq!(&std::fs::read(file.path()).unwrap(), &original);
            while file.redo().is_some() {}
            prop_assert_eq!(file.bytes(), latest);
        }
    }

    #[test]
    fn a_number_that_is_set_anywhere_in_another_mods_kind_is_all_that_differs(places in prop::collection::vec(any::<Index>(), 8)) {
        let view = view_of("(like: \"base:ghoul\")").unwrap();
        let mut all = Vec::new();
        paths_in(view.top(), &ValuePath::default(), &mut all);
        all.retain(|path| path.find(view.top()).unwrap().read::<f32>().is_ok());
        for path in places.iter().map(|place| place.get(&all)) {
            let edit = FormEdit::Set("0.125".into());
            let after = view_of(&view.edited(&[(path.clone(), edit)]).unwrap()).unwrap();
            let numbers = all.iter().filter(|other| after.is_own(other));
            prop_assert_eq!(Vec::from_iter(numbers), [path]);
            let undone = after.edited(&[(path.clone(), FormEdit::Reset)]).unwrap();
            prop_assert_eq!(view_of(&undone).unwrap().differences().len(), 0);
        }
    }
}
