//! Past each limit in the manual's table, the program says which. It does so within a cap on memory
//! and on processor time, past which the system would kill it.

use std::io::Write;

use zip::write::SimpleFileOptions;

use crate::*;

const CAPS: &str = "ulimit -d 1000000 -t 20";
const MIB: usize = 1 << 20;
const MANIFEST: &str =
    r#"(id: "big", name: "", version: "1.0.0", api: "1.0", depends: { "base": "1" })"#;

impl Desk {
    fn capped(&self, arguments: &str) -> Said {
        let program = self.command(arguments);
        let mut shell = Command::new("bash");
        shell
            .args(["-c", &format!(r#"{CAPS} && exec "$@""#), "bash"])
            .arg(program.get_program())
            .args(program.get_args())
            .env("NIGHTFALLS_HOME", self.path("home"))
            .current_dir(self.folder.path());
        Said::by(&mut shell)
    }

    /// A file of zeros that takes no room on the disk.
    fn hollow(&self, name: &str, bytes: usize) {
        self.write(name, "");
        let file = std::fs::File::create(self.path(name)).unwrap();
        file.set_len(bytes as u64).unwrap();
    }
}

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| item(number) + ",").collect()
}

fn objects(count: usize, fields: &str) -> String {
    each(count, |id| {
        format!(r#"(id: "{id}", at: (0, 0, 9), {fields})"#)
    })
}

fn room(prefabs: &str, objects: &str) -> String {
    let start = r#"(id: "start", kind: "base:start", at: (0, 0, 0))"#;
    format!(
        r#"(format: 1, name: "", mods: {{ "base": "1" }}, prefabs: {{ {prefabs} }}, objects: [{start}, {objects}])"#
    )
}

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    let desk = Desk::with(&[]);
    for (file, command, most) in [
        ("room.ron", "check room.ron", 16),
        ("mod.zip", "mod install mod.zip", 256),
        ("a.replay", "replay a.replay", 256),
        ("a.save", "run base:first-room --load a.save", 256),
        ("code/mod.wasm", "check code", 16),
        ("picture/picture.png", "check picture", 2),
        ("sound/sounds/a.wav", "check sound", 128),
        ("proof/proofs/a.replay", "check proof", 16),
        ("model/models/a.glb", "check model", 64),
    ] {
        file.split_once('/')
            .inspect(|(folder, _)| desk.write(&format!("{folder}/mod.ron"), MANIFEST));
        desk.hollow(file, 50_000 * MIB);
        desk.capped(command)
            .ends(1, &[file, &format!("limit of {most} MiB")]);
    }
    desk.write("all/mod.ron", MANIFEST);
    (0..100).for_each(|number| desk.hollow(&format!("all/models/{number}.glb"), 60 * MIB));
    desk.capped("check all").ends(1, &["limit of 256 MiB"]);
}

#[test]
fn a_room_with_too_much_of_anything_is_refused() {
    let (rock, copy) = (r#"kind: "base:rock""#, r#"prefab: "p""#);
    let prefab = |parts: &str| format!(r#""p": [{parts}]"#);
    let long_id = format!(r#"(id: "{}", at: (0, 0, 0), {rock})"#, "a".repeat(8 * MIB));
    let long_text = format!(
        r#"kind: "base:trigger", props: {{ "objective": "{}" }}"#,
        "a".repeat(1025)
    );
    for (text, words) in [
        (
            room("", &"0,".repeat(7_000_000)),
            "more than 1000000 values",
        ),
        (
            room("", &each(60_000, |_| "[".repeat(100) + &"]".repeat(100))),
            "more than 1000000 values",
        ),
        ("[".repeat(500_000), "nested too deeply"),
        (room("", &objects(50_000, rock)), "more than 50000 objects"),
        (
            room(&prefab(&objects(500, rock)), &objects(40_000, copy)),
            "more than 50000 objects",
        ),
        (
            room(&prefab(&objects(501, rock)), ""),
            "more than 500 objects",
        ),
        (
            room(&prefab(&long_id), &objects(1_000, copy)),
            "more than 256 bytes",
        ),
        (room("", &objects(1, &long_text)), "at most 1024 bytes"),
        (
            room("", &objects(65, r#"kind: "base:terrain""#)),
            "more than 64 terrains",
        ),
        (
            room("", &objects(257, r#"kind: "base:water""#)),
            "more than 256 bodies of water",
        ),
    ] {
        Desk::with(&[("room.ron", &text)])
            .capped("check room.ron")
            .ends(1, &[words]);
    }
}

#[test]
fn a_mod_with_too_much_of_anything_is_refused() {
    let kind =
        |fields: String| vec![("kinds/a.ron".to_owned(), format!(r#"(name: "", {fields})"#))];
    let file = |path: &str, text: String| vec![(path.to_owned(), text)];
    let many = |count, folder: &str, text: &dyn Fn(usize) -> String| -> Vec<_> {
        (0..count)
            .map(|number| (format!("{folder}/{number}.ron"), text(number)))
            .collect()
    };
    let texts = |count, bytes| {
        let text = "a".repeat(bytes);
        format!(
            "props: {{ {} }}",
            each(count, |name| format!(
                r#""p{name}": (type: Text, default: "{text}")"#
            ))
        )
    };
    let solids = |count| {
        format!(
            "solids: [{}]",
            each(count, |_| "(shape: Box(1, 1, 1))".into())
        )
    };
    let model = |steps: String| {
        file(
            "models/a.ron",
            format!("(parts: [(shape: Box(1, 1, 1), then: [{steps}])])"),
        )
    };
    let in_a_room = |count, fields| file("rooms/a.ron", room("", &objects(count, fields)));
    for (files, words) in [
        (
            many(5, "tables", &|_| "0,".repeat(900_000)),
            "more than 4000000 values",
        ),
        (kind(texts(257, 1)), "257 properties"),
        (
            [
                kind(texts(256, 1000)),
                in_a_room(20_000, r#"kind: "big:a", props: { "p0": "" }"#),
            ]
            .concat(),
            "take more than 512 MiB",
        ),
        (
            [
                kind(format!(r#"doc: "{}""#, "a".repeat(8 * MIB))),
                many(1_000, "kinds", &|_| r#"(like: "big:a", name: "")"#.into()),
            ]
            .concat(),
            "copy more than 32 MiB",
        ),
        (
            kind(format!("look: (parts: [{}])", "(),".repeat(1_001))),
            "more than 1000 parts",
        ),
        (kind(solids(65)), "65 solids"),
        (
            [kind(solids(64)), in_a_room(4_000, r#"kind: "big:a""#)].concat(),
            "more than 200000 solids",
        ),
        (
            file(
                "actions.ron",
                format!("[{}]", each(65, |id| format!(r#"(id: "a{id}", keys: [])"#))),
            ),
            "over 64 actions",
        ),
        (
            file(
                "tables/a.ron",
                format!(
                    "(columns: {{}}, rows: [{}])",
                    each(10_001, |id| format!(r#"(id: "{id}")"#))
                ),
            ),
            "more than 10000 rows",
        ),
        (
            file(
                "tables/a.ron",
                format!(
                    "(columns: {{ {} }}, rows: [])",
                    each(257, |id| format!(r#""{id}": Flag"#))
                ),
            ),
            "257 columns",
        ),
        (
            model("Array(count: 10000, shift: (0.1, 0, 0)),".repeat(3)),
            "more than 300000 triangles",
        ),
        (
            model(
                "Array(count: 10000, shift: (0.1, 0, 0)),".to_owned()
                    + &"Array(count: 1),".repeat(50_000),
            ),
            "more than 300000 triangles",
        ),
        (
            many(10, "models", &|number| {
                format!(r#"(parts: [(shape: Model("{}"))])"#, number + 1)
            }),
            "more than 8 recipes",
        ),
        (
            file(
                "textures/a.ron",
                "(pixels: 99999, layers: [(pattern: Wood(6))])".into(),
            ),
            "from 16 to 2048",
        ),
    ] {
        let desk = Desk::with(&[("big/mod.ron", MANIFEST)]);
        files
            .iter()
            .for_each(|(path, text)| desk.write(&format!("big/{path}"), text));
        desk.capped("check big").ends(1, &[words]);
    }
}

#[test]
fn a_function_that_would_take_too_long_to_compile_is_refused() {
    // Sizes are LEB128, padded to four bytes.
    let sized = |bytes: &[u8]| {
        let size = [0, 7, 14, 21]
            .map(|shift| (bytes.len() >> shift) as u8 & 0x7f | u8::from(shift < 21) << 7);
        [&size, bytes].concat()
    };
    let body = sized(&[&[0][..], &[1].repeat(MIB), &[0x0b]].concat());
    let head = b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0\x0a";
    let module = [&head[..], &sized(&[&[1], &body[..]].concat())].concat();
    let desk = Desk::with(&[("big/mod.ron", MANIFEST)]);
    std::fs::write(
        desk.path("big/mod.wasm"),
        [&b"\0asm\x0d\0\x01\0\x01"[..], &sized(&module)].concat(),
    )
    .unwrap();
    desk.capped("check big")
        .ends(1, &["a function larger than the limit of 1 MiB"]);
}

#[test]
fn an_archive_that_holds_too_much_is_refused_before_it_is_unpacked() {
    for (entries, mebibytes, words) in [
        (10_001, 0, "more than 10000 files"),
        (20, 15, "unpacks to more than the limit of 256 MiB"),
    ] {
        let desk = Desk::with(&[]);
        let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path("big.zip")).unwrap());
        zip.start_file("mod.ron", SimpleFileOptions::default())
            .unwrap();
        zip.write_all(MANIFEST.as_bytes()).unwrap();
        zip.start_file("sounds/a.wav", SimpleFileOptions::default())
            .unwrap();
        zip.write_all(&vec![0; mebibytes * MIB]).unwrap();
        (0..entries).for_each(|number| {
            zip.shallow_copy_file("sounds/a.wav", &format!("sounds/{number}.wav"))
                .unwrap()
        });
        zip.finish().unwrap();
        desk.capped("mod install big.zip").ends(1, &[words]);
    }
}

#[test]
fn a_save_or_a_replay_that_unpacks_to_too_much_is_refused() {
    let packed = |plain: &[u8]| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(plain).unwrap();
        packer.finish().unwrap()
    };
    // CBOR: `{origin: {actions: [`, and then empty strings.
    let bomb = |strings| {
        packed(
            &[
                &b"\xa1\x66origin\xa1\x67actions\x9f"[..],
                &[0x60].repeat(strings),
            ]
            .concat(),
        )
    };
    let desk = Desk::with(&[]);
    for member in [bomb(100 * MIB), bomb(257 * MIB)] {
        for (what, command) in [
            ("save", "run base:first-room --load it"),
            ("replay", "replay it"),
        ] {
            std::fs::write(
                desk.path("it"),
                [format!("Night Falls {what} 1\n").as_bytes(), &member].concat(),
            )
            .unwrap();
            desk.capped(command).ends(
                1,
                &["unpacks to more than the limit of 256 MiB or 20000000 values"],
            );
        }
    }

    desk.run("run base:first-room --seconds 5 --record long.replay")
        .succeeds();
    let whole = std::fs::read(desk.path("long.replay")).unwrap();
    let mut pages = &whole["Night Falls replay 1\n".len()..];
    std::io::copy(
        &mut flate2::bufread::GzDecoder::new(&mut pages),
        &mut std::io::sink(),
    )
    .unwrap();
    let opening = &whole[..whole.len() - pages.len()];
    // `{Play: [ticks, []]}`, and `{Note: "Restored"}`.
    let play = |ticks: u32| [&b"\xa1\x64Play\x82\x1a"[..], &ticks.to_be_bytes(), b"\x80"].concat();
    let padded = packed(&[play(1), b"\xa1\x64Note\x68Restored".repeat(60_000)].concat());
    for (pages, words) in [
        (packed(&play(u32::MAX)), "the limit of a week"),
        (padded.repeat(5_000), "is damaged after tick 1 "),
    ] {
        std::fs::write(desk.path("it"), [opening, &pages].concat()).unwrap();
        desk.capped("replay it").ends(1, &[words]);
    }
}

#[test]
fn a_mod_that_spends_too_much_of_anything_is_stopped_and_the_run_goes_on() {
    let desk = Desk::with(&[]);
    desk.copy_in("editor/authoring/tests/modding/guests/wrecker", "wrecker");
    let sdk = checkout().join("mod-api");
    desk.edit(
        "wrecker/Cargo.toml",
        "../../../../../../mod-api",
        sdk.to_str().unwrap(),
    );
    desk.build("wrecker").succeeds();
    for (how, words) in [
        ("loop", "ran too long in one call"),
        ("allocation", "more than 256 MiB of memory"),
        ("recursion", "overflowed its stack"),
        ("commands", "more than 100000 commands"),
        ("queries", "asked too much of the game"),
        ("paths", "asked too much of the game"),
        ("log", "more than 20000 lines"),
        ("oversized", "more than 16 MiB at once"),
        ("messages", "more than 256 messages"),
    ] {
        let said = desk.capped(&format!(
            "run base:first-room --bot expert --mod wrecker --set wrecker:how={how}"
        ));
        assert!(said.ends(0, &[words]).out.contains("won"));
    }
}
