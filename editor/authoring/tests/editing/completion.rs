//! What the script editor knows of the API.

use authoring::luau::{complete, explain};

const TOP: &str = "local game = require(\"@nightfalls\")\nlocal wounds = 0\n";

fn offers(line: &str) -> Vec<String> {
    let script = format!("{TOP}{line}");
    let (entries, _) = complete(&script, script.len());
    entries.into_iter().map(|entry| entry.name).collect()
}

#[test]
fn modules_functions_methods_and_the_scripts_own_words_are_completed() {
    assert_eq!(offers("game.obj"), ["objects"]);
    assert_eq!(offers("x = game.hud.toa"), ["toast", "toast_for"]);
    assert!(offers("foe:pos").contains(&"position".into()));
    assert_eq!(offers("function mod.al"), ["alter"]);
    assert_eq!(offers("print(wou"), ["wounds"]);
}

#[test]
fn nothing_is_offered_in_a_comment_a_string_or_a_number() {
    for line in ["-- game.", "print(\"é game.", "x = 1."] {
        assert_eq!(offers(line), [""; 0]);
    }
}

#[test]
fn a_function_is_explained_while_its_arguments_are_typed() {
    let script = format!("{TOP}game.run.travel(tostring(1), ");
    let entry = explain(&script, script.len()).unwrap();
    assert_eq!((&*entry.owner, &*entry.name), ("nf.run", "travel"));
    assert!(entry.signature.contains("room") && !entry.doc.is_empty());
}
