//! `nightfalls forge`, its files in other people's tools, and recipes in the game.

use crate::*;

const MANIFEST: (&str, &str) = (
    "m/mod.ron",
    r#"(id: "m", name: "M", version: "1.0.0", api: "1.0", depends: { "base": "1" })"#,
);

pub fn room(settings: &str, objects: &str) -> String {
    format!(
        r#"(format: 1, name: "", mods: {{ "base": "1" }}, {settings} objects: [(id: "start", kind: "base:start", at: (0, 0, 0)), {objects}])"#
    )
}

fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let all = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    all.filter(|path| path.extension().is_some_and(|found| found == ending))
        .collect()
}

/// Needs ffmpeg, and Node with `gltf-validator` on `NODE_PATH`, as `script/test` arranges.
#[test]
fn the_examples_models_pass_khronoss_validator_and_its_loudness_agrees_with_ffmpegs() {
    let desk = Desk::with(&[]);
    desk.copy_in("examples/mods/ruins", "ruins");
    let listed = desk.run("forge ruins --out out").succeeds().out
        + &desk.run("forge base --out base").succeeds().out;
    for picture in [
        "contact-sheet.png",
        "filmstrips/cleave.png",
        "textures/oak.png",
        "textures/oak.normal.png",
    ] {
        assert!(image::open(desk.path("out").join(picture)).unwrap().width() >= 512);
    }

    let models = [
        files_in(&desk.path("out/models"), "glb"),
        files_in(&desk.path("out/clips"), "glb"),
    ]
    .concat();
    let validate = "for (const file of process.argv.slice(1)) require('gltf-validator').validateBytes(require('fs').readFileSync(file), { maxIssues: 0 })
        .then((report) => console.log(JSON.stringify([file, report.issues.messages.filter((message) => message.severity < 2)])))";
    let reports = Said::by(Command::new("node").args(["-e", validate]).args(&models))
        .succeeds()
        .out;
    assert!(models.len() > 15 && reports.lines().count() == models.len());
    reports
        .lines()
        .for_each(|report| assert!(report.ends_with(",[]]"), "{}", content::brief(report, 900)));

    for file in [
        files_in(&desk.path("out/sounds"), "wav"),
        files_in(&desk.path("base/sounds"), "wav"),
    ]
    .concat()
    {
        let name = file
            .file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .split('.')
            .next()
            .unwrap();
        let line = listed
            .lines()
            .find(|line| line.starts_with(&format!("sounds/{name} ")))
            .unwrap();
        let ours = line
            .split("; ")
            .nth(1)
            .unwrap()
            .split(' ')
            .filter_map(|word| word.parse::<f32>().ok());
        // As the forge does, it gives a sound that is shorter than one of the standard's blocks silence to fill that.
        let filters =
            "apad=whole_dur=0.4001,ebur128=metadata=1,ametadata=print:key=lavfi.r128.I:file=-";
        let measured = Said::by(
            Command::new("ffmpeg")
                .arg("-i")
                .arg(&file)
                .args(["-af", filters, "-f", "null", "-"]),
        )
        .succeeds()
        .out;
        let theirs: f32 = measured
            .rsplit("I=")
            .next()
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        assert!(
            ours.map(|ours| (ours - theirs).abs())
                .reduce(f32::max)
                .unwrap()
                <= 0.2,
            "{line}: ffmpeg has {theirs}"
        );
    }
}

#[test]
fn a_failed_lint_fails_forge_and_warns_check_and_its_filmstrip_is_still_written() {
    let desk = Desk::with(&[
        MANIFEST,
        (
            "m/clips/grab.ron",
            "(seconds: 1, keys: [(at: 0, right_hand: (0.2, 1.4, -2))])",
        ),
    ]);
    let said = desk
        .run("forge m --out out")
        .ends(1, &["error: reach", "m/clips/grab.ron:1:41"]);
    assert!(
        said.out.starts_with("clips/grab  fails 1")
            && desk.path("out/filmstrips/grab.png").exists()
    );
    desk.run("check m/clips/grab.ron")
        .ends(0, &["warning: reach"]);
    desk.run("forge bsae --out out")
        .ends(1, &["did you mean `base`?"]);
}

#[test]
fn a_broken_model_fails_check_and_the_game_goes_on_with_a_solid_box() {
    let kind = r#"(name: "", size: (4, 2, 2), solids: [(shape: Model("well"))], look: (parts: [(shape: Model("well"))]))"#;
    let room = room("", r#"(id: "well", kind: "m:well", at: (0, 0, -3))"#);
    let desk = Desk::with(&[
        MANIFEST,
        ("m/kinds/well.ron", kind),
        ("m/models/well.glb", "glTF, cut short"),
        ("r.ron", &room),
        ("s.ron", r#"[Hold(["forward"], 2)]"#),
    ]);
    desk.run("check m")
        .ends(1, &["error: `m/models/well.glb` can't be used"]);
    desk.run("run r.ron --mod m")
        .ends(0, &["warning: `m/models/well.glb` can't be used"]);
    assert!(
        (desk.json("run r.ron --mod m --script s.ron")["players"][0]["at"][2]
            .as_f64()
            .unwrap()
            + 1.63)
            .abs()
            < 0.02
    );
}

#[test]
fn a_models_colliders_carry_the_player_over_a_bridge_and_up_a_hill_and_stop_them_at_a_pier() {
    let desk = Desk::with(&[]);
    desk.copy_in("examples/mods/ruins", "ruins");
    for (kind, z, seconds, height, reached) in [
        ("bridge", -6.4, 2.0, 0.9..1.05, -6.45..-6.2),
        ("bridge", -6.4, 4.0, 0.0..0.01, -13.0..-12.4),
        ("hill", -13.0, 4.0, 1.0..2.6, -13.0..-12.0),
        ("pier", -3.0, 2.0, 0.0..0.35, -2.2..-1.9),
    ] {
        desk.write(
            "r.ron",
            &room(
                "",
                &format!(r#"(id: "it", kind: "ruins:{kind}", at: (0, 0, {z}))"#),
            )
            .replace(r#""base": "1""#, r#""ruins": "1""#),
        );
        desk.write("s.ron", &format!(r#"[Hold(["forward"], {seconds})]"#));
        let at = &desk.json("run r.ron --mod ruins --script s.ron")["players"][0]["at"];
        assert!(
            height.contains(&at[1].as_f64().unwrap()) && reached.contains(&at[2].as_f64().unwrap()),
            "{kind}: {at}"
        );
    }
}

#[test]
#[cfg(feature = "view")]
#[ignore = "blocked: it needs `FOX_GLB` to name Fox.glb, from Khronos's glTF Sample Assets"]
fn khronoss_fox_is_an_enemy_that_walks_and_runs() {
    let fox = r#"(
        name: "Fox", tags: ["hunter"],
        props: { "sight": (type: Number(0, 99), default: 50), "walk": (type: Number(0, 9), default: 1), "run": (type: Number(0, 9), default: 4) },
        body: (radius: 0.4, height: 0.8, team: "wild", health: 3, moves: { "attack": (seconds: 0.5, hits: [(at: 0.5, reach: 2, damage: 5)]) }),
        look: (parts: [(shape: Model("fox"), scale: (0.012, 0.012, 0.012))], clips: {
            "stand": (plays: Always(3.4), motion: "fox/Survey"),
            "walk": (plays: Walking("$walk"), motion: "fox/Walk"),
            "run": (plays: Walking("$run"), motion: "fox/Run"),
        }),
    )"#;
    let room = room("", r#"(id: "fox", kind: "m:fox", at: (9, 0, -9))"#)
        .replace(r#""base": "1""#, r#""ruins": "1""#);
    let desk = Desk::with(&[
        MANIFEST,
        ("m/kinds/fox.ron", fox),
        ("m/models/fox.glb", ""),
        ("r.ron", &room),
    ]);
    desk.copy_in("examples/mods/ruins", "ruins");
    std::fs::copy(
        std::env::var_os("FOX_GLB").expect("FOX_GLB isn't set"),
        desk.path("m/models/fox.glb"),
    )
    .unwrap();
    assert_eq!(desk.run("forge m --out out").succeeds().err, "");
    assert!(desk.path("out/filmstrips/fox.run.png").exists());
    let away = |seconds: u8| {
        desk.json(&format!(
            "run r.ron --mod ruins --mod m --seconds {seconds}"
        ))["objects"][1]["at"][0]
            .as_f64()
            .unwrap()
            * 2f64.sqrt()
    };
    assert!((away(1) - away(2) - 4.0).abs() < 0.1 && (away(3) - away(4) - 1.0).abs() < 0.1);
    desk.run("shot r.ron --mod ruins --mod m --seconds 4 --size 640x360 --no-hud --out a.png")
        .succeeds();
    let picture = image::open(desk.path("a.png")).unwrap().to_rgb8();
    assert!(
        picture
            .pixels()
            .filter(|pixel| pixel[0] > 60 && pixel[0] / 2 > pixel[2])
            .count()
            > 100
    );
}

#[test]
fn a_gltf_file_takes_the_place_of_the_valleys_traveller_and_cuts_as_they_do() {
    let (desk, valley) = (Desk::with(&[]), checkout().join("mods/valley"));
    for folder in [
        "", "kinds", "models", "clips", "textures", "sounds", "tables", "dialogue",
    ] {
        std::fs::create_dir_all(desk.path("valley").join(folder)).unwrap();
        for entry in std::fs::read_dir(valley.join(folder)).unwrap().flatten() {
            if entry.path().is_file() && !entry.file_name().to_string_lossy().starts_with("Cargo") {
                std::fs::copy(
                    entry.path(),
                    desk.path("valley").join(folder).join(entry.file_name()),
                )
                .unwrap();
            }
        }
    }
    std::fs::copy(valley.join("tests/rooms/bout.ron"), desk.path("bout.ron")).unwrap();
    desk.write(
        "cut.ron",
        r#"[Wait(0.2), Press("attack"), Wait(0.6), Expect(Health("foe", Is(50)))]"#,
    );
    desk.command("forge --out forged")
        .arg(checkout().join("examples/mods/ruins"))
        .output()
        .unwrap();
    std::fs::remove_file(desk.path("valley/models/traveller.ron")).unwrap();
    std::fs::copy(
        desk.path("forged/models/sentinel.glb"),
        desk.path("valley/models/traveller.glb"),
    )
    .unwrap();
    desk.run("run bout.ron --mod valley --script cut.ron")
        .succeeds();
}
