//! Scripts that are tools of the editor.

use authoring::Generation;
use content::Placement;

use super::projects::Studio;
use super::*;

const TOOLBOX: [(&str, &str); 3] = [
    (
        "generators.ron",
        include_str!("../../../../examples/mods/toolbox/generators.ron"),
    ),
    (
        "generators/maze.luau",
        include_str!("../../../../examples/mods/toolbox/generators/maze.luau"),
    ),
    (
        "generators/scatter.luau",
        include_str!("../../../../examples/mods/toolbox/generators/scatter.luau"),
    ),
];

fn generate(
    files: &[(&str, &str)],
    name: &str,
    seed: u64,
    options: &[(&str, Value)],
) -> Result<Vec<Placement>, Problem> {
    let loaded = Studio::with(files).loaded();
    let package = loaded.package.clone().unwrap();
    let generator = package.generators[name].clone();
    let mut generation = Generation {
        options: generator.defaults.clone(),
        package,
        generator,
        origin: vec3(40.0, 0.0, 0.0),
        seed,
    };
    for (name, value) in options {
        generation.options.set(name, value.clone());
    }
    generation.run(
        room_with("").document().contents(),
        loaded.whole()?.1,
        &SANDBOX,
    )
}

fn one_off(script: &str, text: &str) -> Result<Vec<Placement>, Problem> {
    let declared = r#"{ "tool": (name: "Tool", script: "tool.luau", options: { "words": (type: Text, default: "") }) }"#;
    generate(
        &[("generators.ron", declared), ("tool.luau", script)],
        "tool",
        0,
        &[("words", Value::Text(text.into()))],
    )
}

#[test]
fn a_scatter_follows_its_options_and_its_seed_and_lands_as_one_step() {
    let options = [
        ("count", Value::Number(7.0)),
        ("radius", Value::Number(20.0)),
    ];
    let [first, same, other] =
        [1, 1, 2].map(|seed| generate(&TOOLBOX, "scatter", seed, &options).unwrap());
    let places = |all: &[Placement]| Vec::from_iter(all.iter().map(|placed| placed.at));
    assert_eq!((first.len(), places(&first)), (7, places(&same)));
    assert_ne!(places(&first), places(&other));
    assert!(
        places(&first)
            .iter()
            .all(|at| at.distance(vec3(40.0, 0.0, 0.0)) <= 20.0)
    );

    let mut bench = room_with("");
    let before = bench.text();
    bench.step(|draft| draft.place_all(&first));
    assert_eq!(bench.text().matches("base:rock").count(), 7);
    bench.undo();
    assert_eq!(bench.text(), before);
}

#[test]
fn a_generated_maze_can_be_walked_to_its_far_corner() {
    let walls = generate(&TOOLBOX, "maze", 3, &[]).unwrap();
    let mut bench = room_with(r#"(id: "prize", kind: "base:corruption", at: (50, 0, 10)),"#);
    bench.step(|draft| draft.place_all(&walls));
    assert!(walls.len() > 10);
    bench.assert_sound();
}

#[test]
fn a_generator_that_fails_loops_or_waits_says_so_and_an_options_text_stays_text() {
    for (body, words) in [
        ("error(\"no clay\")", "no clay"),
        ("while true do end", "tool.luau:2"),
        ("task.wait(1)", "no time passes"),
    ] {
        let refusal = one_off(&format!("return function()\n{body}\nend"), "")
            .map(drop)
            .unwrap_err();
        assert!(refusal.message.contains(words), "{refusal}");
    }
    let text = "\"}) error(\"é\\";
    let script = format!(
        "return function(options) assert(#options.words == {}) end",
        text.len()
    );
    assert_eq!(one_off(&script, text).unwrap().len(), 0);
}
