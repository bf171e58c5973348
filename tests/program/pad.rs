//! A gamepad, as the events that its driver would send.

use bevy::ecs::system::RunSystemOnce;
use bevy::input::InputPlugin;
use bevy::input::gamepad::*;
use bevy::prelude::{App, Entity, Time};
use content::{Catalogue, Problems};
use sim::{Gaze, Input};
use view::stage::{Controls, Devices, Preferences};

use crate::*;

fn plug_in_and_press(app: &mut App, buttons: &[GamepadButton]) -> Entity {
    let pad: Entity = app.world_mut().spawn_empty().id();
    let connection = GamepadConnection::Connected {
        name: "Pad".into(),
        vendor_id: None,
        product_id: None,
    };
    app.world_mut()
        .write_message(GamepadConnectionEvent::new(pad, connection));
    app.update();
    app.world_mut()
        .write_message_batch(buttons.iter().map(|button| {
            RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, *button, 1.0))
        }));
    pad
}

/// The input of a tenth of a second in which a pad does these things, and the actions that it presses.
fn with_a_pad(
    settings: &str,
    buttons: &[GamepadButton],
    axes: &[(GamepadAxis, f32)],
) -> (Input, Vec<String>) {
    let (desk, problems) = (
        Desk::with(&[("config/settings.ron", settings)]),
        &mut Problems::default(),
    );
    let library = library::Library::built_in(problems);
    let catalogue = Catalogue::merge(
        &library.just([&"serpent".parse().unwrap()], problems),
        problems,
    );
    let mut app = App::new();
    app.add_plugins(InputPlugin).init_resource::<Time>();
    app.insert_resource(Preferences::open(
        Some(&library::Home::within(&desk.path(""))),
        problems,
    ));
    assert_eq!(problems.iter().count(), 0);
    let pad = plug_in_and_press(&mut app, buttons);
    let world = app.world_mut();
    world.write_message_batch(axes.iter().map(|(axis, value)| {
        RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(pad, *axis, *value))
    }));
    world
        .resource_mut::<Time>()
        .advance_by(std::time::Duration::from_millis(100));
    app.update();
    let gather = move |devices: Devices| {
        let mut controls = Controls::new(Gaze::default());
        devices.gather(&mut controls, &catalogue);
        let input = controls.take();
        let pressed = catalogue
            .actions()
            .iter()
            .enumerate()
            .filter(|(place, _)| input.pressed.contains(*place));
        (
            input,
            pressed.map(|(_, action)| action.id.clone()).collect(),
        )
    };
    app.world_mut().run_system_once(gather).unwrap()
}

#[test]
fn sticks_walk_and_look_and_one_at_rest_does_nothing() {
    use GamepadAxis::*;
    let (input, _) = with_a_pad("(format: 1)", &[], &[(LeftStickY, 1.0), (RightStickX, 1.0)]);
    assert_eq!(input.stick.to_array(), [0.0, 1.0]);
    assert!(
        (input.gaze.yaw + 20.0).abs() < 0.01,
        "200 degrees a second to the right is not {}",
        input.gaze.yaw
    );
    assert!(
        with_a_pad("(format: 1)", &[], &[(RightStickY, 1.0)])
            .0
            .gaze
            .pitch
            < 0.0
    );
    assert!(
        with_a_pad("(format: 1, invert: true)", &[], &[(RightStickY, 1.0)])
            .0
            .gaze
            .pitch
            > 0.0
    );
    assert_eq!(
        with_a_pad(
            "(format: 1)",
            &[],
            &[(LeftStickX, 0.15), (RightStickX, -0.15)]
        )
        .0,
        Input::default()
    );
}

#[test]
fn buttons_press_the_actions_that_mods_or_the_player_gave_them() {
    let buttons = [GamepadButton::East, GamepadButton::RightTrigger2];
    assert_eq!(
        with_a_pad("(format: 1)", &buttons, &[]).1,
        ["dodge", "heavy"]
    );
    let settings = r#"(format: 1, keys: { "heavy": ["F"], "flask": ["padrt"] })"#;
    assert_eq!(with_a_pad(settings, &buttons, &[]).1, ["dodge", "flask"]);
}

/// The title screen's tests show what those keys do.
#[test]
fn in_menus_buttons_stand_for_keys_and_in_play_only_start_does() {
    use bevy::prelude::{ButtonInput, KeyCode, State};
    use view::window_state::WindowState::{Paused, Running};

    let problems = &mut Problems::default();
    let library = library::Library::built_in(problems);
    let room = library.room("base:first-room".as_ref(), problems).unwrap();
    let setup = playthrough::Setup::prepare(
        &room,
        &library,
        &sandbox::Sandbox::new(None).unwrap(),
        problems,
    )
    .unwrap();
    let session = session::Session::of(playthrough::Playthrough::begin(&setup, 0, 1));
    for (state, button, key) in [
        (Paused, GamepadButton::DPadRight, Some(KeyCode::ArrowRight)),
        (Paused, GamepadButton::South, Some(KeyCode::Enter)),
        (Paused, GamepadButton::East, Some(KeyCode::Escape)),
        (Running, GamepadButton::South, None),
        (Running, GamepadButton::Start, Some(KeyCode::Escape)),
    ] {
        let mut app = App::new();
        app.add_plugins((InputPlugin, view::stage::pad_in_menus))
            .insert_resource(State::new(state))
            .insert_resource(view::stage::Showing::of(&session));
        app.world_mut().spawn(bevy::window::PrimaryWindow);
        plug_in_and_press(&mut app, &[button]);
        app.update();
        app.update();
        let keys = app.world().resource::<ButtonInput<KeyCode>>();
        assert_eq!(keys.get_just_pressed().next(), key.as_ref(), "{button:?}");
    }
}
