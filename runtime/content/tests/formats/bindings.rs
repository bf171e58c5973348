//! A player's own keys.

use content::{Action, Bindings, Key};

#[test]
fn a_new_key_replaces_those_of_its_device_and_leaves_no_action_without_one() {
    let actions: Vec<Action> = ron::from_str(
        r#"[(id: "cut", keys: ["MouseLeft", "J", "PadRB"]), (id: "use", keys: ["E", "PadA"])]"#,
    )
    .unwrap();
    let mut bindings = Bindings::default();
    let mut bind = |place: usize, key: &str| {
        bindings.bind(
            &actions[place],
            Key::try_from(key.to_owned()).unwrap(),
            &actions,
        );
        let kept: Bindings = ron::from_str(&ron::to_string(&bindings).unwrap()).unwrap();
        [0, 1].map(|place| {
            kept.keys(&actions[place])
                .iter()
                .map(|key| String::from(*key))
                .collect::<Vec<_>>()
                .join(" ")
        })
    };
    assert_eq!(bind(1, "j"), ["MouseLeft PadRB", "J PadA"]);
    assert_eq!(bind(1, "PadRB"), ["MouseLeft PadA", "PadRB J"]);
    assert_eq!(bind(0, "MouseLeft"), ["MouseLeft PadA", "PadRB J"]);
    assert_eq!(
        [false, true].map(|is_on_a_pad| bindings
            .first(&actions[1], is_on_a_pad)
            .unwrap()
            .to_string()),
        ["J", "Pad RB"]
    );
    bindings.reset(&actions);
    assert_eq!(bindings, Bindings::default());
}

#[test]
fn a_hint_names_the_keys_that_the_player_has_now() {
    let actions: Vec<Action> = ron::from_str(
        r#"[(id: "cut", keys: ["MouseLeft", "J", "PadRB"]), (id: "on", keys: ["W", "Up"]),
            (id: "off", keys: ["S"]), (id: "lost", keys: [])]"#,
    )
    .unwrap();
    let mut bindings = Bindings::default();
    let hint = "{CUT} CUT, {on off} go, {lost}";
    assert_eq!(
        bindings.spell(hint, &actions, false, &content::english),
        "CLICK / J CUT, WS go, (no key)"
    );
    assert_eq!(
        bindings.spell(hint, &actions, true, &content::english),
        "PAD RB CUT, WS go, (no key)"
    );
    bindings.bind(&actions[1], Key::Space, &actions);
    assert_eq!(
        bindings.spell("{on off}", &actions, false, &content::english),
        "Space S"
    );
    for plain in ["{", "}{}{", "{fly}", "{cut fly}", "{cut", "ü{é}"] {
        assert_eq!(
            bindings.spell(plain, &actions, false, &content::english),
            plain
        );
    }
}
