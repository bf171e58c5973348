#[path = "../../benches/drawing/horde.rs"]
mod horde;

use image::{GenericImageView, RgbImage};

use crate::*;

/// The share of a patch's pixels that pass `test`. The patch is in a picture 1280 wide.
fn share(
    picture: &RgbImage,
    [x, y, width, height]: [u32; 4],
    test: impl Fn([u8; 3]) -> bool,
) -> f32 {
    let [x, y, width, height] = [x, y, width, height].map(|length| length * picture.width() / 1280);
    let patch = picture.view(x, y, width, height);
    patch.pixels().filter(|(_, _, pixel)| test(pixel.0)).count() as f32 / (width * height) as f32
}

pub fn is_red([red, green, _]: [u8; 3]) -> bool {
    red > 110 && red / 2 > green
}

/// Needs a graphics adapter; `script/test` installs one that draws in software.
#[test]
fn a_shot_shows_the_dark_courtyard_and_its_hud_as_the_script_left_them() {
    let desk = Desk::with(&[("turn.ron", "[Face(90)]")]);
    let shoot = |options: &str| {
        desk.run(&format!(
            "shot base:first-room --out a.png --size 640x360 {options}"
        ))
        .succeeds();
        image::open(desk.path("a.png")).unwrap().to_rgb8()
    };
    let (start, turned) = (shoot(""), shoot("--script turn.ron"));
    assert_eq!(start.dimensions(), (640, 360));
    let whole = [0, 0, 1280, 720];
    assert!(
        share(&start, whole, |[_, green, _]| green < 70) > 0.9,
        "it isn't night"
    );
    assert!(
        share(&start, whole, |[_, green, _]| green > 24) > 0.4,
        "it is too dark to read"
    );
    assert!(
        share(&start, [30, 30, 320, 40], |[_, green, _]| green > 150) > 0.03,
        "there is no title"
    );
    assert!(
        share(&start, [230, 640, 40, 6], is_red) > 0.6,
        "there is no vitality bar"
    );
    let left_corruption = [370, 295, 36, 50];
    assert!(
        share(&start, left_corruption, is_red) > 0.3,
        "there is no corruption"
    );
    assert!(
        share(&turned, left_corruption, is_red) < 0.05,
        "the camera didn't turn"
    );
}

#[test]
fn the_player_is_seen_through_a_wall_at_their_back_and_through_a_foe_in_the_way() {
    let glowing = r##"(like: "base:knight", remove: ["look"], look: (parts: [(shape: Box(0.8, 1.8, 0.8), at: (0, 0.9, 0), material: "green")]))"##;
    let desk = Desk::with(&[
        (
            "lamp/mod.ron",
            r#"(id: "lamp", name: "", version: "1.0.0", api: "1.1", depends: { "base": "1" })"#,
        ),
        (
            "lamp/materials.ron",
            r##"{ "green": (color: "#00ff00", glow: ("#00ff00", 1)) }"##,
        ),
        ("lamp/kinds/hero.ron", glowing),
    ]);
    for between in [
        r#"kind: "base:block", at: (0, 0, 1), size: (6, 5, 1)"#,
        r#"kind: "base:brute", at: (0, 0, 3)"#,
    ] {
        let objects = format!(
            r#"(id: "start", kind: "base:start", at: (0, 0, 0), props: {{ "player": "lamp:hero" }}), (id: "it", {between})"#
        );
        desk.write("room.ron", &format!(r#"(format: 1, name: "", mods: {{ "base": "1", "lamp": "1" }}, objects: [{objects}])"#));
        desk.run("shot room.ron --mod lamp --no-hud --size 320x180 --out a.png")
            .succeeds();
        let picture = image::open(desk.path("a.png")).unwrap().to_rgb8();
        let green = share(&picture, [620, 440, 40, 60], |[red, green, _]| {
            green > 90 && green - 30 > red
        });
        assert!(green > 0.8, "{green} behind {between}");
    }
}

#[test]
fn a_shot_that_cannot_be_written_says_so() {
    Desk::with(&[])
        .run("shot base:first-room --out gone/a.png")
        .ends(1, &["can't write `gone/a.png`"]);
}

#[test]
fn with_no_graphics_adapter_it_says_what_to_install() {
    let desk = Desk::with(&[]);
    // A backend that this build doesn't have.
    let mut shot = desk.command("shot base:first-room --out a.png");
    Said::by(shot.env("WGPU_BACKEND", "noop"))
        .ends(1, &["no usable graphics adapter", "mesa-vulkan-drivers"]);
    assert!(!desk.path("a.png").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_play_points_to_run_and_shot() {
    let desk = Desk::with(&[]);
    let words = ["can't open a window", "nightfalls run", "nightfalls shot"];
    desk.run("").ends(1, &words);
    let said = Said::by(
        desk.command("play")
            .env("WAYLAND_DISPLAY", desk.path("no-such-socket")),
    )
    .ends(1, &words);
    assert!(!said.err.contains("panicked"), "{}", said.err);
}

/// Of an open field with these settings and objects, with a mod `m` of these files.
fn field(settings: &str, objects: &str, files: &[(&str, &str)]) -> (Said, Option<RgbImage>) {
    let desk = Desk::with(files);
    desk.write(
        "m/mod.ron",
        r#"(id: "m", name: "M", version: "1.0.0", api: "1.0", depends: { "base": "1" })"#,
    );
    desk.write("r.ron", &forging::room(settings, objects));
    (
        desk.run("shot r.ron --mod m --out a.png --size 320x180 --no-hud"),
        image::open(desk.path("a.png"))
            .ok()
            .map(|picture| picture.to_rgb8()),
    )
}

fn is_green([red, green, blue]: [u8; 3]) -> bool {
    green > 60 && green - 20 > red.max(blue)
}

#[test]
fn spot_lights_fog_particles_and_posed_models_are_drawn_and_a_broken_texture_is_told_of() {
    let objects = r##"
        (id: "spot", kind: "base:spot", at: (-4, 4, -2), props: { "color": "#00ff00", "dip": 90, "angle": 30, "brightness": 3000 }),
        (id: "fog", kind: "base:fog", at: (-4, 0, -2), size: (4, 8, 4)),
        (id: "sparks", kind: "base:emitter", at: (4, 0, -2), props: { "color": "#ff0000", "fade": "#ff0000", "width": 0.5, "glow": 1 }),
        (id: "statue", kind: "m:statue", at: (1.5, 0, -2)),
    "##;
    let statue = r#"(name: "", look: (parts: [(shape: Model("orb"))], clips: { "pose": (plays: Always(1), motion: "raise") }))"#;
    let (said, picture) = field(
        "",
        objects,
        &[
            ("m/kinds/statue.ron", statue),
            (
                "m/models/orb.ron",
                r#"(rig: Humanoid, parts: [(shape: Sphere(0.3), at: (0, 1, 0), bones: ["hips"], material: "lit")])"#,
            ),
            (
                "m/clips/raise.ron",
                "(seconds: 1, keys: [(at: 0, hips: (0, 3, 0), carried: 1)])",
            ),
            (
                "m/materials.ron",
                r##"{ "lit": (glow: ("#00ff00", 2), texture: "lost") }"##,
            ),
            ("m/textures/lost.png", "no picture"),
        ],
    );
    let (_, picture) = (
        said.ends(
            0,
            &["warning: the texture `m/textures/lost.png` can't be read"],
        ),
        picture.unwrap(),
    );
    for (what, patch, test, is_there) in [
        (
            "the spot's pool",
            [230, 450, 60, 16],
            is_green as fn(_) -> _,
            true,
        ),
        ("its shaft", [215, 280, 40, 60], is_green, true),
        ("the ground beside it", [480, 450, 60, 16], is_green, false),
        ("the sparks", [1000, 330, 50, 80], is_red, true),
        (
            "the orb, where its clip has it",
            [790, 135, 24, 24],
            is_green,
            true,
        ),
        (
            "the orb, where it was modelled",
            [775, 345, 24, 24],
            is_green,
            false,
        ),
    ] {
        assert_eq!(share(&picture, patch, test) > 0.4, is_there, "{what}");
    }
}

#[test]
fn a_room_sets_its_exposure_tone_mapping_and_occlusion() {
    // Lit by ambient light alone, which is what occlusion keeps out.
    let light = r##"moon: (brightness: 0), ambient: (color: "#ffffff", brightness: 8),"##;
    let brightness = |picture: &str| {
        let (_, shot) = field(
            &format!("{light} picture: ({picture}),"),
            r#"(id: "wall", kind: "base:wall", at: (0, 0, -1), size: (20, 4, 1))"#,
            &[],
        );
        shot.unwrap()
            .pixels()
            .map(|pixel| f32::from(pixel[1]))
            .sum::<f32>()
            / (320.0 * 180.0)
    };
    let plain = brightness("");
    assert!(brightness("exposure: 1") > 1.25 * plain);
    assert!(brightness(r#"tone_mapping: "ACES""#) < 0.9 * plain);
    assert!(brightness("occlusion: true") < 0.99 * plain);
}

#[test]
fn a_shot_that_covers_no_pixels_fails() {
    let ghost = r#"(name: "", body: (radius: 1, height: 2, team: "", health: 1), player: (controls: {}, camera: (height: 500, pitch: 0)))"#;
    let (said, picture) = field(
        "",
        "",
        &[
            ("m/kinds/ghost.ron", ghost),
            (
                "m/patches.ron",
                r#"[(kind: "base:start", props: { "player": "m:ghost" })]"#,
            ),
        ],
    );
    said.ends(1, &["covered no pixels"]);
    assert!(picture.is_none());
}

/// Half are of a kind that glows and has a light, and half have bones and a blade.
#[test]
fn three_times_the_enemies_take_no_more_meshes_materials_or_draw_calls() {
    // Fewer wouldn't be in every one of the shadows' cascades.
    let [few, many] = [100, 300].map(|count| {
        let (catalogue, frame) = horde::of(count).unwrap();
        view::draw_stats(catalogue, frame).unwrap()
    });
    assert!(many.pieces > 2 * few.pieces, "{few:?} {many:?}");
    assert_eq!(
        view::DrawStats {
            pieces: few.pieces,
            ..many
        },
        few
    );
}
