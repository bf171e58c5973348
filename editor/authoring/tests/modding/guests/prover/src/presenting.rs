//! Claims about the camera, the HUD, the sky and looks. What a mod can't read back, the test reads in the frame.

use mod_api::camera::{self, View};
use mod_api::hud::{self, Anchor, Pin};
use mod_api::looks::{self, Burst};
use mod_api::{Vec3, environment, objects};

use crate::Yard;
use crate::bodies::about;

pub fn viewing(
    Yard {
        player, near, far, ..
    }: Yard,
    tick: u64,
) -> bool {
    let eye = || camera::eye(player).unwrap();
    let set = |view, seconds| camera::set(player, view, seconds);
    match tick {
        1 => {
            assert_eq!(camera::eye(near), None);
            about(eye().origin + eye().direction * 5.0, [0.0, 1.55, 0.0]);
            set(
                View {
                    distance: Some(2.0),
                    pitch: Some(0.0),
                    field_of_view: Some(70.0),
                    ..View::default()
                },
                0.0,
            );
            set(
                View {
                    offset: Some(Vec3::new(-1.0, 0.45, 0.0)),
                    ..View::default()
                },
                0.0,
            );
        }
        2 => {
            about(eye().origin, [-1.0, 2.0, 2.0]);
            about(camera::aim(player, 9.0).unwrap().at, [-1.0, 2.0, -4.9]);
            assert_eq!(camera::aim(player, 6.0), None);
            set(
                View {
                    distance: Some(4.0),
                    ..View::default()
                },
                1.0,
            );
        }
        32 => about(eye().origin, [-1.0, 2.0, 3.0]),
        62 => set(
            View {
                follow: Some(far),
                distance: Some(1.0),
                ..View::default()
            },
            0.0,
        ),
        63 => {
            about(eye().origin, [-1.0, 2.0, -9.0]);
            camera::reset(player, 0.0);
            set(
                View {
                    first_person: Some(true),
                    pitch_limits: Some((45.0, 45.0)),
                    ..View::default()
                },
                0.0,
            );
        }
        64 => {
            about(eye().origin, [0.0, 1.656, 0.0]);
            about(camera::aim(player, 9.0).unwrap().at, [0.0, 0.0, -1.656]);
            camera::shake(Some(player), 0.5, 10.0);
            camera::shake(Some(near), 1.0, 10.0);
        }
        _ => {}
    }
    tick == 64
}

pub fn showing(
    Yard {
        player, near, far, ..
    }: Yard,
) -> bool {
    let marks = [
        hud::rectangle([]).foes().size(4.0, 4.0),
        hud::line(3.0, 4.0).object(near),
    ];
    let column = hud::column([
        hud::text("COINS"),
        hud::bar().fill(0.25),
        hud::map(marks).size(99.0, 99.0),
    ]);
    let row = hud::row([hud::image("badge"), column])
        .anchor(Anchor::Left)
        .offset(8.0, 0.0)
        .crops();
    hud::show(player, "panel", &row);
    hud::set_hidden(player, "base:title", true);
    hud::set_hidden(player, "base:room", true);
    hud::set_hidden(player, "base:room", false);
    let over = |object| Pin {
        object: Some(object),
        ..Pin::default()
    };
    hud::show_label("kept", over(near), &hud::text("NEAR"));
    hud::show_label("taken down", over(near), &hud::text("GONE"));
    hud::hide_label("taken down");
    hud::show_label("orphan", over(far), &hud::text("GONE"));
    far.remove();
    hud::show_label(
        "",
        Pin {
            at: Some(Vec3::Y),
            seconds: Some(0.2),
            ..Pin::default()
        },
        &hud::text("GONE"),
    );
    hud::show_label(
        "private",
        Pin {
            player: Some(near),
            ..over(near)
        },
        &hud::text("GONE"),
    );
    true
}

pub fn weather() -> bool {
    environment::set_number("moon.brightness", 99.0, 0.0);
    environment::reset(0.0);
    environment::set_text("sky.color", "#401010", 0.0);
    environment::set_number("fog.end", 12.0, 1.0);
    environment::set_text("sound.music", "base:hum", 3.0);
    true
}

pub fn dressing(
    Yard {
        player, near, far, ..
    }: Yard,
    tick: u64,
) -> bool {
    if tick == 1 {
        assert!(player.has_part("sword") && !near.has_part("sword") && !player.has_part(""));
        assert!(player.has_socket("sword") && !near.has_socket("sword"));
        assert!(player.has_clip("swing") && !player.has_clip("dance"));
        let [held, dropped, lost] = [(); 3].map(|()| objects::spawn("banner", Vec3::Z * 9.0, 0.0));
        held.attach(player, "sword", Vec3::Y, Vec3::ZERO);
        dropped.attach(near, "", Vec3::ZERO, Vec3::ZERO);
        dropped.detach();
        lost.attach(far, "", Vec3::ZERO, Vec3::ZERO);
        far.remove();
        player.place(Vec3::Z, 0.0);
        player.show_part("cape", Some(false));
        player.tint_part("head", Some("#ff0000"));
        player.tint_part("hem", Some("#00ff00"));
        player.tint_part("hem", None);
        player.play_clip("dodge", None);
        player.stop_clip();
        player.loop_clip("swing", Some(2.0));
        looks::emit(
            Vec3::Y,
            &Burst {
                count: Some(9),
                ..Burst::new("#ff8040")
            },
        );
        return false;
    }
    let [held, dropped] = objects::of_kind("banner").try_into().unwrap();
    assert_eq!((held.holder(), dropped.holder()), (Some(player), None));
    assert_eq!(
        (held.position(), dropped.position()),
        (Vec3::Z, near.position())
    );
    true
}
