//! Real components that misbehave, each written as a few lines of WebAssembly text.
#![cfg(test)]

use std::sync::Arc;

use content::{Catalogue, Layout, ModFiles, Package, Problem, Problems, Room, Source};
use sandbox::{Program, Sandbox};
use sim::{Frame, Mod, Outcome, Sim};
use wit_component::{ComponentEncoder, StringEncoding, embed_component_metadata};

/// A component that runs `start` and `tick`, which are instructions. The text "score" is at 0.
fn guest(start: &str, tick: &str) -> Vec<u8> {
    let mut module = wat::parse_str(format!(
        r#"(module
            (import "nightfalls:api/run@1.1.0" "win" (func $win))
            (import "nightfalls:api/commands@1.1.0" "revive" (func $revive (param i32)))
            (import "nightfalls:api/commands@1.1.0" "drain" (func $drain (param i32 f32 i32 i32)))
            (import "nightfalls:api/run@1.1.0" "publish" (func $publish (param i32 i32 f64)))
            (import "nightfalls:api/hud@1.1.0" "toast" (func $toast (param i32 i32 i32 i32)))
            (import "nightfalls:api/hud@1.1.0" "show-veil" (func $veil (param i32 i32 i32 i32)))
            (import "nightfalls:api/run@1.1.0" "ticks" (func $ticks (result i64)))
            (memory (export "memory") 1)
            (data (i32.const 0) "score")
            (func $deeper (call $deeper))
            (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) (i32.const 4096))
            (func (export "nightfalls:api/guest@1.1.0#start") {start})
            (func (export "nightfalls:api/guest@1.1.0#alter"))
            (func (export "nightfalls:api/guest@1.1.0#tick") (local $count i32) {tick})
            (func (export "nightfalls:api/guest@1.1.0#save") (result i32) (call $win) (i32.const 64))
            (func (export "nightfalls:api/guest@1.1.0#load") (param i32 i32)))"#
    ))
    .unwrap();
    let mut wit = wit_parser::Resolve::new();
    let (package, _) = wit
        .push_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../mod-api/wit"))
        .unwrap();
    let world = wit.select_world(&[package], None).unwrap();
    embed_component_metadata(&mut module, &wit, world, StringEncoding::UTF8).unwrap();
    ComponentEncoder::default()
        .module(&module)
        .unwrap()
        .encode()
        .unwrap()
}

fn package(id: &str, code: &[u8]) -> Package {
    let manifest = format!(r#"(id: "{id}", name: "Test", version: "1.0.0", api: "1.0")"#);
    let pawn = r#"(name: "Pawn", player: (controls: {}), body: (radius: 1, height: 2, team: "", health: 9))"#;
    let door = format!(r#"(name: "Door", start: "{id}:pawn")"#);
    let files = [
        ("mod.ron", manifest.as_bytes()),
        ("mod.wasm", code),
        ("kinds/pawn.ron", pawn.as_bytes()),
        ("kinds/door.ron", door.as_bytes()),
    ];
    Package::read(ModFiles::of(id, files).unwrap(), &mut Problems::default()).unwrap()
}

fn compile(id: &str, code: &[u8]) -> Result<Program, Problem> {
    Ok(Sandbox::new(None)?.compile(&package(id, code))?.unwrap())
}

/// Three ticks of a room with `code`, and after it a mod that publishes the tick.
fn play(code: &[u8]) -> (Sim, Vec<Box<dyn Mod>>) {
    let clock = guest(
        "",
        "(call $publish (i32.const 0) (i32.const 5) (f64.convert_i64_u (call $ticks)))",
    );
    let mut mods = vec![
        compile("wild", code).unwrap().run(),
        compile("clock", &clock).unwrap().run(),
    ];
    let problems = &mut Problems::default();
    let catalogue = Catalogue::merge(&[Arc::new(package("clock", &clock))], problems);
    let room =
        br#"(format: 1, name: "", objects: [(id: "door", kind: "clock:door", at: (0, 0, 0))])"#;
    let room = Room::read(
        Source::parse(String::new(), room, problems).unwrap(),
        problems,
    )
    .unwrap();
    let layout = Layout::of(&room, &catalogue, problems).unwrap();
    let mut sim = Sim::new(
        &layout,
        Arc::new(catalogue),
        &sim::RoomCache::default(),
        (0, sim::Stores::default()),
        1,
        &mut mods,
    );
    (0..3).for_each(|_| sim.step(&[], &mut mods));
    (sim, mods)
}

#[test]
fn whatever_a_mod_does_wrong_drops_its_commands_and_stops_it_alone() {
    let mistakes = [
        ("(loop (br 0))", "endless loop"),
        ("(call $deeper)", "endless recursion"),
        (
            "(loop (drop (memory.grow (i32.const 512))) (br 0))",
            "256 MiB of memory",
        ),
        ("unreachable", "crashed"),
        ("(drop (i32.load (i32.const -4)))", "out of bounds"),
        ("(loop (call $win) (br 0))", "100000 commands"),
        ("(loop (drop (call $ticks)) (br 0))", "asked too much"),
        (
            "(loop (call $toast (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 5)) (br 0))",
            "100000 commands",
        ),
        (
            "(call $toast (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 2000))",
            "1024 bytes",
        ),
        (
            "(call $drain (i32.const 1) (f32.const nan) (i32.const 0) (i32.const 0))",
            "gave NaN",
        ),
        (
            "(call $publish (i32.const 0) (i32.const 5) (f64.const inf))",
            "published inf",
        ),
    ];
    for (mistake, cause) in mistakes {
        let mistake = format!("(call $win) {mistake}");
        for (code, tick) in [(guest(&mistake, ""), 0), (guest("", &mistake), 1)] {
            let (sim, _) = play(&code);
            let world = sim.world();
            let [fault] = &world.mods.faults[..] else {
                panic!("{mistake}: {:?}", world.mods.faults)
            };
            assert_eq!((fault.culprit.as_ref(), fault.tick.0), ("wild", tick));
            assert!(fault.cause.contains(cause), "{mistake}: {}", fault.cause);
            assert_eq!(world.outcome, Outcome::Playing, "{mistake}");
            assert_eq!(world.mods.values[&"clock".parse().unwrap()]["score"], 3.0);
        }
    }
}

#[test]
fn a_mod_cannot_pile_up_values_or_hud_elements() {
    // Each name is one byte longer than the last.
    let repeat = |times, command| {
        format!(
            "(loop {command} (local.set $count (i32.add (local.get $count) (i32.const 1)))
            (br_if 0 (i32.lt_u (local.get $count) (i32.const {times}))))"
        )
    };
    let publish = "(call $publish (i32.const 0) (local.get $count) (f64.const 1))";
    let show = "(call $veil (i32.const 1) (i32.const 0) (local.get $count) (i32.const 0))";
    for (limit, command) in [(256, publish), (64, show)] {
        assert_eq!(
            play(&guest("", &repeat(limit, command)))
                .0
                .world()
                .mods
                .faults,
            []
        );
        let (sim, _) = play(&guest("", &repeat(limit + 1, command)));
        assert!(
            sim.world().mods.faults[0]
                .cause
                .contains(&format!("more than {limit}"))
        );
        assert_eq!(
            (
                sim.world().mods.values.len(),
                Frame::of(sim.world(), 0).unwrap().hud.len()
            ),
            (1, 0)
        );
    }
}

#[test]
fn commands_about_objects_that_are_not_there_do_nothing_and_the_rest_are_obeyed() {
    let stale = "(call $revive (i32.const 99)) (call $drain (i32.const 99) (f32.const 1) (i32.const 0) (i32.const 0))";
    let sound = "(call $drain (i32.const 1) (f32.const 2) (i32.const 0) (i32.const 0)) (call $win)";
    let (sim, _) = play(&guest("", &format!("{stale} {sound}")));
    assert_eq!(
        (sim.world().mods.faults.len(), sim.world().outcome),
        (0, Outcome::Won)
    );
    assert_eq!(
        sim.world()
            .body_of(0)
            .unwrap()
            .life
            .as_ref()
            .unwrap()
            .health
            .now,
        3.0
    );
}

#[test]
fn the_world_is_out_of_reach_while_saving() {
    let (_, mut mods) = play(&guest("", ""));
    assert!(
        mods[0]
            .save()
            .unwrap_err()
            .0
            .contains("while it was saving")
    );
}

#[test]
fn code_that_is_no_mod_is_refused_with_the_reason_and_what_to_do() {
    let text = |wat: &str| wat::parse_str(wat).unwrap();
    let cut_short = guest("", "")[..300].to_vec();
    let exporting = |name| {
        text(&format!(
            r#"(component (instance $i) (export "{name}" (instance $i)))"#
        ))
    };
    let refusals = [
        (b"MZ not wasm".to_vec(), "is not WebAssembly"),
        (Vec::new(), "is not WebAssembly"),
        (cut_short, "is damaged"),
        (text("(module)"), "not a component"),
        (text("(component)"), "doesn't export"),
        (text("(component (core module (tag)))"), "exceptions"),
        (
            text("(component (core module (type (struct))))"),
            "gc feature",
        ),
        (
            text(
                r#"(component (import "wasi:clocks/wall-clock@0.2.0" (instance (export "now" (func)))))"#,
            ),
            "wasi:clocks/wall-clock",
        ),
        (exporting("nightfalls:api/guest@1.4.0"), "built for 1.4"),
        (
            exporting("nightfalls:api/guest@1.0.0"),
            "doesn't fit API 1.1",
        ),
    ];
    for (code, reason) in refusals {
        let problem = compile("odd", &code).err().unwrap();
        assert!(
            problem.message.contains(reason) && problem.message.contains("odd/mod.wasm"),
            "{problem}"
        );
        assert!(problem.help.is_some());
    }
}
