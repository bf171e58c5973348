//! A wheel and a trackpad, as the events that the window would send.

use bevy::ecs::system::RunSystemOnce;
use bevy::input::InputPlugin;
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::{App, Window};
use bevy::window::PrimaryWindow;
use view::stage::{LineCounter, Wheel};

/// The lines that a list moves down by, after so many pictures that each scroll by `y`.
fn lines(pictures: usize, y: f32, unit: MouseScrollUnit, scale: f32) -> isize {
    let (mut app, mut window) = (App::new(), Window::default());
    window.resolution.set_scale_factor(scale);
    app.add_plugins(InputPlugin);
    let window = app.world_mut().spawn((window, PrimaryWindow)).id();
    let (mut counter, phase) = (LineCounter::default(), TouchPhase::Moved);
    let each = (0..pictures).map(|_| {
        app.world_mut().write_message(MouseWheel {
            unit,
            x: 0.0,
            y,
            window,
            phase,
        });
        app.update();
        let world = app.world_mut();
        counter.add(world.run_system_once(|wheel: Wheel| wheel.lines()).unwrap())
    });
    each.sum()
}

#[test]
fn a_list_moves_by_how_far_the_fingers_went_and_not_by_how_many_pictures_that_took() {
    assert_eq!(lines(3, -1.0, MouseScrollUnit::Line, 2.0), 3);
    assert_eq!(lines(1, 3.0, MouseScrollUnit::Line, 1.0), -3);
    assert_eq!(lines(20, -0.125, MouseScrollUnit::Line, 1.0), 2);
    assert_eq!(lines(42, -5.0, MouseScrollUnit::Pixel, 1.0), 4);
    assert_eq!(lines(42, -5.0, MouseScrollUnit::Pixel, 2.0), 2);
}
