//! The mouse's wheel or a trackpad, in the lines that a list should move by.

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

/// How far fingers travel for one line, in pixels at a display scale of 1.
const PIXELS_PER_LINE: f32 = 50.0;

#[derive(SystemParam)]
pub struct Wheel<'w, 's> {
    scroll: Res<'w, AccumulatedMouseScroll>,
    window: Query<'w, 's, &'static Window, With<PrimaryWindow>>,
}

impl Wheel<'_, '_> {
    /// Downwards, in this picture. A trackpad gives fractions.
    pub fn lines(&self) -> f32 {
        let scale = self.window.single().map_or(1.0, Window::scale_factor);
        match self.scroll.unit {
            MouseScrollUnit::Line => -self.scroll.delta.y,
            // They are the display's own pixels.
            MouseScrollUnit::Pixel => -self.scroll.delta.y / scale / PIXELS_PER_LINE,
        }
    }
}

/// Turns fractions of lines into whole ones, and keeps what is left over.
#[derive(Default)]
pub struct LineCounter(f32);

impl LineCounter {
    pub fn add(&mut self, lines: f32) -> isize {
        let total = self.0 + lines;
        self.0 = total.fract();
        total as isize
    }
}
