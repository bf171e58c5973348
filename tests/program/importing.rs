//! A downloaded kit, from its folder to a room that is played, packed and installed.

use glam::{Vec3, vec3};

use crate::gltf::Gltf;
use crate::*;

const MANIFEST: &str =
    r#"(id: "kit", name: "Kit", version: "1.0.0", api: "1.1", depends: { "base": "1" })"#;

const DOOR: &str = r#"(
    name: "Door",
    props: { "open": (type: Flag, default: false) },
    switch: (state: "open", by: Use(action: "use", reach: 3, prompt: "Open")),
    mover: (to: "$open", seconds: 0.5, turn: -90),
    solids: [(shape: Model("my-kit-doorway"), node: "Door")],
    look: (parts: [(shape: Model("my-kit-doorway"), node: "Door")]),
)"#;

fn picture(side: u32, color: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let (picture, mut file) = (
        image::RgbImage::from_fn(side, side, |x, y| color(x, y).into()),
        Vec::new(),
    );
    picture
        .write_to(
            &mut std::io::Cursor::new(&mut file),
            image::ImageFormat::Png,
        )
        .unwrap();
    file
}

/// With capitals, spaces, side files, and what other engines want.
fn desk() -> Desk {
    let desk = Desk::with(&[("kit/mod.ron", MANIFEST), ("kit/kinds/door.ron", DOOR)]);
    let wall = Gltf::of(&[(vec3(-2.0, 0.0, -0.5), vec3(2.0, 3.0, 0.5))])
        .textured("Textures/Color%20Map.png");
    // Noise, so that it is large enough to be read only when it is used.
    let noise = |x: u32, y: u32| {
        *blake3::hash(&(x << 16 | y).to_le_bytes())
            .as_bytes()
            .first_chunk()
            .unwrap()
    };
    for (name, bytes) in [
        ("Wall A.gltf", wall.beside("Wall A.bin")),
        ("Wall A.bin", wall.bin),
        ("textures/color map.png", picture(640, noise)),
        ("Stairs.gltf.glb", Gltf::stairs(0.5).glb()),
        ("Tiny Stairs.glb", Gltf::stairs(0.125).glb()),
        ("Huge Stairs.glb", Gltf::stairs(1.5).glb()),
        ("Doorway.GLB", Gltf::doorway().glb()),
        ("FBX format/Wall A.fbx", Vec::new()),
        ("Wall A.gltf.import", Vec::new()),
        ("Previews/Textures/all.png", Vec::new()),
        ("LICENSE.txt", "CC0".into()),
    ] {
        desk.write_bytes(&format!("kit/Models/My Kit/{name}"), &bytes);
    }
    desk
}

fn write_room(desk: &Desk, objects: &str) {
    let room =
        crate::forging::room("", objects).replace(r#""base": "1""#, r#""base": "1", "kit": "1""#);
    desk.write("room.ron", &room);
}

/// Where the player ends.
fn walk(desk: &Desk, options: &str, steps: &str) -> Vec3 {
    desk.write("steps.ron", steps);
    let report = desk.json(&format!("run room.ron --script steps.ron {options}"));
    serde_json::from_value(report["players"][0]["at"].clone()).unwrap()
}

const AHEAD: &str = r#"[Hold(["forward"], 3)]"#;
const WALL: &str = r#"(id: "wall", kind: "kit:my-kit-wall-a", at: (0, 0, -4))"#;

#[test]
fn a_kit_as_it_comes_checks_clean_and_is_solid_from_its_folder_its_zip_and_installed() {
    let desk = desk();
    write_room(&desk, WALL);
    assert_eq!(desk.run("check kit").succeeds().err, "");
    desk.run("mod pack kit --out kit.zip").succeeds();
    assert_eq!(desk.run("check kit.zip").succeeds().err, "");
    let zip = zip::ZipArchive::new(std::fs::File::open(desk.path("kit.zip")).unwrap()).unwrap();
    let packed = |ending: &str| zip.file_names().any(|name| name.ends_with(ending));
    assert!(
        packed("My Kit/LICENSE.txt")
            && packed("My Kit/Wall A.bin")
            && !packed(".fbx")
            && !packed("all.png")
    );

    let ends = ["--mod kit", "--mod kit.zip"].map(|options| walk(&desk, options, AHEAD));
    desk.run("mod install kit.zip").succeeds();
    // The second start reads only what it uses.
    for at in ends
        .into_iter()
        .chain([(); 2].map(|()| walk(&desk, "", AHEAD)))
    {
        assert!((at.z + 3.15).abs() < 0.05, "{at}");
    }
    assert!(
        desk.run("show kind kit:my-kit-wall-a")
            .succeeds()
            .out
            .contains("size: (4, 3, 1)")
    );
    desk.run("mod remove kit").succeeds();
    assert!(
        walkdir::WalkDir::new(desk.path("home/data/mods"))
            .into_iter()
            .flatten()
            .all(|entry| entry.depth() < 2)
    );
}

#[test]
fn damage_to_an_installed_kit_is_noticed_though_its_art_is_not_read_at_each_start() {
    let desk = desk();
    desk.run("mod install kit").succeeds();
    assert_eq!(desk.run("run base:first-room").succeeds().err, "");
    assert_eq!(
        desk.path("home/cache/installed")
            .read_dir()
            .unwrap()
            .count(),
        1
    );
    let mut files = walkdir::WalkDir::new(desk.path("home/data/mods"))
        .into_iter()
        .flatten();
    let file = files
        .find(|entry| entry.file_name() == "wall a.bin")
        .unwrap()
        .into_path();
    std::fs::write(&file, vec![1; file.metadata().unwrap().len() as usize]).unwrap();
    desk.run("run base:first-room")
        .ends(0, &["`kit` is left out", "damaged"]);
}

#[test]
fn a_side_file_is_not_read_through_a_link() {
    let desk = desk();
    let file = desk.path("kit/Models/My Kit/Wall A.bin");
    std::fs::rename(&file, desk.path("secret.bin")).unwrap();
    std::os::unix::fs::symlink(desk.path("secret.bin"), file).unwrap();
    desk.run("check kit")
        .ends(1, &["`Wall A.bin`, which is missing"]);
}

#[test]
fn a_format_that_the_game_lacks_gets_a_warning_unless_the_kit_has_that_model_as_gltf_too() {
    let desk = desk();
    desk.write("kit/Models/My Kit/FBX format/Dragon.fbx", "");
    let said = desk
        .run("check kit")
        .ends(0, &["Dragon.fbx`", "save it as binary glTF"]);
    assert!(!said.err.contains("more beside it"));
}

#[test]
fn players_and_the_bot_climb_stairs_with_steps_of_half_a_metre_at_any_size() {
    let desk = desk();
    for stairs in [
        r#""kit:my-kit-stairs""#,
        r#""kit:my-kit-tiny-stairs", size: (3, 4, 4)"#,
        r#""kit:my-kit-huge-stairs", size: (3, 4, 4)"#,
    ] {
        write_room(
            &desk,
            &format!(
                r#"(id: "stairs", kind: {stairs}, at: (0, 0, -2)),
                (id: "landing", kind: "base:wall", at: (0, 0, -12), size: (3, 4, 12)),
                (id: "foe", kind: "base:corruption", at: (0, 4, -16))"#
            ),
        );
        assert!((walk(&desk, "--mod kit", AHEAD).y - 4.0).abs() < 0.01);
        assert_eq!(desk.run("check room.ron --mod kit").succeeds().err, "");
        assert_eq!(
            desk.json("run room.ron --mod kit --bot expert --seconds 30")["outcome"],
            "won"
        );
    }
}

#[test]
fn a_doorways_door_bars_the_way_until_it_has_swung_on_its_hinge() {
    let desk = desk();
    write_room(&desk, r#"(id: "door", kind: "kit:door", at: (0, 0, -3))"#);
    assert!(walk(&desk, "--mod kit", AHEAD).z > -3.0);
    assert!(
        walk(
            &desk,
            "--mod kit",
            r#"[Press("use"), Wait(1), Hold(["forward"], 3)]"#
        )
        .z < -9.0
    );
    // It now stands along x = 1, from z = -3 to -5.
    let aside = walk(
        &desk,
        "--mod kit",
        r#"[Press("use"), Wait(1), WalkTo(0, -4), Hold(["right"], 1)]"#,
    );
    assert!((aside.x - 0.55).abs() < 0.05, "{aside}");
}

#[test]
fn a_script_spawns_a_model_that_no_room_has_placed() {
    let desk = desk();
    let script = r#"local nf = require("@nightfalls")
        return { start = function() nf.objects.spawn("my-kit-wall-a", vector.create(0, 0, -4), 0) end }"#;
    desk.write("kit/main.luau", script);
    write_room(&desk, "");
    assert!((walk(&desk, "--mod kit --record a.replay", AHEAD).z + 3.15).abs() < 0.05);
    desk.run("replay a.replay --mod kit").succeeds();
}

/// Needs ffmpeg, as `script/test` arranges. The sound is 441 Hz until `change`, and then 2,205 Hz.
fn record(desk: &Desk, name: &str, options: &str, change: u32, seconds: u32) {
    std::fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
    let source =
        format!(r"aevalsrc=0.2*sin(2*PI*t*if(lt(t\,{change})\,441\,2205)):s=16000:d={seconds}");
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .args(["-v", "error", "-f", "lavfi", "-i", &source])
        .args(options.split_whitespace());
    Said::by(ffmpeg.arg(desk.path(name))).succeeds();
}

/// Plays `music`, and gives its pitch for a second from each of `times`.
fn pitches<const N: usize>(desk: &Desk, music: &str, times: [usize; N]) -> [usize; N] {
    desk.write(
        "room.ron",
        &crate::forging::room(&format!(r#"sound: (music: "kit:{music}"),"#), ""),
    );
    let seconds = times[N - 1] + 1;
    let said = desk.run(&format!(
        "run room.ron --mod kit --seconds {seconds} --audio heard.wav"
    ));
    assert_eq!(said.succeeds().err, "");
    let mut heard = hound::WavReader::open(desk.path("heard.wav")).unwrap();
    times.map(|time| {
        heard.seek(48_000 * time as u32).unwrap();
        let left = Vec::from_iter(heard.samples::<i16>().flatten().step_by(2).take(48_000));
        let rises = left
            .windows(2)
            .filter(|two| two[0] < 0 && two[1] >= 0)
            .count();
        (rises + 220) / 441 * 441
    })
}

#[test]
fn mp3_and_flac_play_and_ten_minutes_of_music_are_streamed() {
    let desk = Desk::with(&[("kit/mod.ron", MANIFEST)]);
    record(
        &desk,
        "kit/Sounds/Music/Short One.MP3",
        "-metadata title=Short",
        4,
        8,
    );
    record(&desk, "kit/Sounds/Music/long.flac", "", 20, 600);
    record(&desk, "kit/Sounds/Music/round.mp3", "", 20, 121);
    assert_eq!(desk.run("check kit").succeeds().err, "");
    assert_eq!(pitches(&desk, "music-short-one", [2, 5]), [441, 2205]);
    assert_eq!(pitches(&desk, "music-long", [18, 21]), [441, 2205]);
    assert_eq!(pitches(&desk, "music-round", [119, 122]), [2205, 441]);
}

#[test]
fn a_codec_that_the_game_lacks_is_named() {
    for (name, options, codec) in [
        ("a.ogg", "-c:a libopus", "it is Opus"),
        ("a.wav", "-c:a adpcm_ms", "it is Microsoft ADPCM"),
        ("a.mp3", "-f mp4 -c:a aac", "AAC"),
    ] {
        let desk = Desk::with(&[("kit/mod.ron", MANIFEST)]);
        record(&desk, &format!("kit/sounds/{name}"), options, 1, 1);
        desk.run("check kit").ends(1, &[name, codec]);
    }
}

/// Needs a graphics adapter.
#[cfg(feature = "view")]
#[test]
fn an_unlit_texture_is_drawn_tiled_and_sharp_as_its_file_says() {
    let desk = Desk::with(&[("kit/mod.ron", MANIFEST)]);
    use serde_json::json;

    let info =
        json!({ "index": 0, "extensions": { "KHR_texture_transform": { "scale": [4, 4] } } });
    let material = json!({ "pbrMetallicRoughness": { "baseColorTexture": info }, "extensions": { "KHR_materials_unlit": {} } });
    let mut wall = Gltf::of(&[(vec3(-4.0, 0.0, 0.0), vec3(4.0, 8.0, 1.0))])
        .painted(material, json!({ "uri": "check.png" }));
    wall.json["samplers"] = json!([{ "magFilter": 9728 }]);
    wall.json["textures"][0]["sampler"] = 0.into();
    desk.write_bytes("kit/models/wall.glb", &wall.glb());
    desk.write_bytes(
        "kit/models/check.png",
        &picture(2, |x, y| if x == y { [0, 255, 0] } else { [255, 0, 0] }),
    );
    write_room(&desk, r#"(id: "wall", kind: "kit:wall", at: (0, 0, -4))"#);
    desk.run("shot room.ron --mod kit --no-hud --size 320x180 --out a.png")
        .succeeds();
    let shot = image::open(desk.path("a.png")).unwrap().to_rgb8();
    let row = (0..320).map(|x| shot.get_pixel(x, 20).0.map(i32::from));
    let mut squares = Vec::from_iter(
        row.map(|[red, green, _]| (red - green) / 80)
            .map(i32::signum),
    );
    assert!(
        squares.iter().filter(|sign| **sign != 0).count() > 130,
        "they are smeared or dark"
    );
    squares.retain(|sign| *sign != 0);
    squares.dedup();
    assert_eq!(squares.len(), 8);
}
