//! A mod's several scripts, and those of the mods that it depends on.

use super::*;

const LIBRARY: Files = &[
    (
        "init.luau",
        "return { word = require('@self/words').first, deep = require('@deep/well') }",
    ),
    ("words.luau", "return { first = 'shared' }"),
];

fn with_dependencies(body: &str, more: Files) -> Playthrough {
    let main = main_of(body);
    let setup = setup_of(&[
        ("deep", "", &[("well.luau", "return 'deep'")]),
        ("lib", r#"depends: { "deep": "1" }"#, LIBRARY),
        (
            "wisp",
            r#"depends: { "lib": "1" }"#,
            &[&[("main.luau", &*main)], more].concat(),
        ),
    ]);
    after_ticks(&setup, 1)
}

#[test]
fn require_finds_the_mods_own_scripts_and_a_dependencys_and_runs_each_once() {
    let files = [
        ("count.luau", "mine = 1 return {}"),
        (
            "Foes/Ghoul.luau",
            "return { count = require('../count'), kin = require('./kin.luau') }",
        ),
        ("foes/kin.luau", "return 'kin'"),
        ("bosses/init.luau", "return require('./count')"),
    ];
    let body = "local ghoul, lib = require('./Foes/Ghoul'), require('@lib')
        assert(ghoul.count == require('./count') and ghoul.count == require('./bosses') and mine == nil)
        function mod.start() nf.hud.toast(`{ghoul.kin} {lib.word} {lib.deep} {require('@lib/words').first}`) end";
    assert_eq!(
        toasts(&with_dependencies(body, &files)),
        ["0 kin shared deep shared"]
    );
}

#[test]
fn a_require_that_leads_nowhere_says_why() {
    let files = [
        ("foes.luau", "return require('./main')"),
        ("bad.luau", "\nerror('inside')"),
    ];
    for (request, words) in [
        ("./fose", "did you mean `foes.luau`?"),
        ("foes", "write `./foes`"),
        ("../other/main", "outside the mod"),
        ("@deep/well", "no such mod is in `depends`"),
        ("@nightfall", "did you mean `@nightfalls`?"),
        ("./foes", "`main.luau` is required again"),
        ("./bad", "inside (at bad.luau:2, called from main.luau:2)"),
    ] {
        let run = with_dependencies(&format!("require('{request}')"), &files);
        let cause = &run.world().mods.faults[0].cause;
        assert!(cause.contains(words), "{cause}");
    }
}

#[test]
fn a_script_as_people_save_it_runs_the_same() {
    let clean = main_of("function mod.start() -- é\n nf.hud.toast([[a\nb]] .. #'é') end");
    for (name, text) in [
        ("main.luau", format!("\u{feff}{clean}")),
        ("main.luau", clean.replace('\n', "\r\n")),
        ("Main.LUAU", clean.trim_end().into()),
    ] {
        let run = after_ticks(&setup_of(&[("wisp", "", &[(name, &text)])]), 1);
        assert_eq!(toasts(&run), ["0 a\nb2"]);
    }
}

#[test]
fn a_long_script_gets_the_fuel_to_compile() {
    let line =
        |number| format!("t[{number}] = function(a) return a * {number} + #tostring(a) end\n");
    let lines: String = (1..=15_000).map(line).collect();
    let body = format!("local t = {{}}\n{lines}function mod.start() nf.hud.toast(t[15000](2)) end");
    assert_eq!(toasts(&after_ticks(&scripted(&body), 1)), ["0 30001"]);
}

#[test]
fn a_mod_for_api_1_0_is_as_it_was_whatever_scripts_lie_in_it() {
    let manifest = (
        "mod.ron",
        r#"(id: "old", name: "", version: "1.0.0", api: "1.0")"#,
    );
    let read = |files: Files| {
        valid(|problems| {
            Library::default().add(ModFiles::of("old", files.to_vec()).unwrap(), problems)
        })
    };
    let (plain, littered) = (
        read(&[manifest]),
        read(&[manifest, ("notes.luau", "not Luau (")]),
    );
    assert_eq!(plain.fingerprint, littered.fingerprint);
    assert!(SANDBOX.compile(&littered).unwrap().is_none());
}

#[test]
fn the_texts_that_a_script_marks_are_in_its_template() {
    let body = r#"-- nf.text("in a comment")
        nf.text("It's \"$a\"\n\u{e9}\195\169", { a = 1 }) nf.text('single') nf.text [[long]] nf.text('joined ' .. 5)
        nf.plural("$count bell", "$count bells", 2) nf.settings.text("a-setting") object:text("a-property")
        nf.text(`made of {code}`) --[==[ nf.text("in a long comment") ]==]"#;
    let library = valid(|problems| {
        Some(library_of(
            &[("wisp", "", &[("main.luau", &main_of(body))])],
            problems,
        ))
    });
    let package = library.package(&"wisp".parse().unwrap()).unwrap();
    let mut problems = Problems::default();
    let template = authoring::mod_template(package, None, &library, &mut problems).unwrap();
    let warned = problems.iter().map(|problem| problem.position().unwrap().1);
    assert_eq!(Vec::from_iter(warned), [3, 5]);
    let joined = template.replace("\"\n\"", "");
    let texts = joined.lines().filter_map(|line| line.strip_prefix("msgid"));
    assert_eq!(
        Vec::from_iter(texts.skip(1)),
        [
            r#" "It's \"$a\"\néé""#,
            r#" "single""#,
            r#" "long""#,
            r#" "$count bell""#,
            r#"_plural "$count bells""#
        ]
    );
}
