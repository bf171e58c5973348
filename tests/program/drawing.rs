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
