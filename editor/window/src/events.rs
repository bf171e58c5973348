//! The window's keys and pointer, as egui frames that keep their order.
//!
//! bevy_egui gives every event of a picture the pointer's and the modifiers' last state. When
//! pictures are slow, that turns a drag into a click where it ended, and Ctrl+S into S.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use egui::{Event, Modifiers, PointerButton, Pos2, RawInput};

#[derive(Default)]
pub struct Held {
    pointer: Pos2,
    modifiers: Modifiers,
}

#[derive(SystemParam)]
pub struct Events<'w, 's> {
    window: MessageReader<'w, 's, WindowEvent>,
    held: Local<'s, Held>,
}

impl Events<'_, '_> {
    /// At least one frame, and one of its own for each press and release. `base` is bevy_egui's
    /// input, whose keys and pointer these replace. `zoom` is egui's, and `scale` the
    /// display's. In play the mouse is the game's. A paste is
    /// left empty, since an earlier frame may yet copy.
    pub fn frames(
        &mut self,
        mut base: RawInput,
        (zoom, scale): (f32, f32),
        is_in_play: bool,
    ) -> VecDeque<RawInput> {
        let mut waiting = std::mem::take(&mut base.events);
        waiting.retain(|event| matches!(event, Event::Ime(_) | Event::Zoom(_)));
        let dropped_files = std::mem::take(&mut base.dropped_files);
        let (mut frames, held) = (VecDeque::new(), &mut *self.held);
        let frame = |events, modifiers| RawInput {
            events,
            modifiers,
            ..base.clone()
        };
        for event in self.window.read() {
            let before = held.modifiers;
            let presses = match event {
                WindowEvent::KeyboardInput(key) => held.key(key),
                WindowEvent::MouseButtonInput(input)
                    if !(is_in_play && input.state.is_pressed()) =>
                {
                    let button = match input.button {
                        MouseButton::Left => PointerButton::Primary,
                        MouseButton::Right => PointerButton::Secondary,
                        MouseButton::Middle => PointerButton::Middle,
                        _ => continue,
                    };
                    vec![Event::PointerButton {
                        pos: held.pointer,
                        button,
                        pressed: input.state.is_pressed(),
                        modifiers: held.modifiers,
                    }]
                }
                WindowEvent::WindowCloseRequested(_) => {
                    let mut closing = frame(Vec::new(), before);
                    let viewport = closing.viewports.entry(egui::ViewportId::ROOT).or_default();
                    viewport.events.push(egui::ViewportEvent::Close);
                    frames.push_back(closing);
                    continue;
                }
                other => {
                    waiting.extend(held.drift(other, zoom, scale).filter(|_| !is_in_play));
                    continue;
                }
            };
            if !waiting.is_empty() {
                frames.push_back(frame(std::mem::take(&mut waiting), before));
            }
            // And an empty one, in which whatever the press opened is laid out.
            frames.extend([presses, Vec::new()].map(|events| frame(events, held.modifiers)));
        }
        frames.push_back(RawInput {
            dropped_files,
            ..frame(waiting, held.modifiers)
        });
        frames
    }
}

impl Held {
    /// An event that can share a frame with others.
    fn drift(&mut self, event: &WindowEvent, zoom: f32, scale: f32) -> Option<Event> {
        Some(match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer = Pos2::new(moved.position.x, moved.position.y) / zoom;
                Event::PointerMoved(self.pointer)
            }
            WindowEvent::CursorLeft(_) => Event::PointerGone,
            WindowEvent::MouseWheel(wheel) => {
                // The pointer's place comes in scaled pixels, but the wheel's travel in the display's own.
                let (unit, per_unit) = match wheel.unit {
                    MouseScrollUnit::Line => (egui::MouseWheelUnit::Line, 1.0),
                    MouseScrollUnit::Pixel => (egui::MouseWheelUnit::Point, scale * zoom),
                };
                Event::MouseWheel {
                    unit,
                    delta: egui::vec2(wheel.x, wheel.y) / per_unit,
                    phase: egui::TouchPhase::Move,
                    modifiers: self.modifiers,
                }
            }
            WindowEvent::WindowFocused(change) => {
                self.modifiers = Modifiers::NONE;
                Event::WindowFocused(change.focused)
            }
            _ => return None,
        })
    }

    fn key(&mut self, input: &KeyboardInput) -> Vec<Event> {
        let (pressed, modifiers) = (input.state.is_pressed(), &mut self.modifiers);
        let is_mac = cfg!(target_os = "macos");
        match input.logical_key {
            Key::Shift => modifiers.shift = pressed,
            Key::Alt => modifiers.alt = pressed,
            Key::Control => modifiers.ctrl = pressed,
            Key::Super | Key::Meta if is_mac => modifiers.mac_cmd = pressed,
            _ => {}
        }
        modifiers.command = if is_mac {
            modifiers.mac_cmd
        } else {
            modifiers.ctrl
        };

        let mut events = Vec::new();
        // Windows reports AltGr, which types characters, as Ctrl and Alt.
        let types = pressed && (!modifiers.command || modifiers.alt);
        if let Some(text) = input
            .text
            .as_ref()
            .filter(|text| types && !text.contains(char::is_control))
        {
            events.push(Event::Text(text.to_string()));
        }
        let physical_key = bevy_to_egui_physical_key(&input.key_code);
        if let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) {
            events.push(Event::Key {
                key,
                physical_key,
                pressed,
                repeat: input.repeat,
                modifiers: *modifiers,
            });
            events.extend(match key {
                _ if types || !pressed => None,
                egui::Key::X => Some(Event::Cut),
                egui::Key::C => Some(Event::Copy),
                egui::Key::V => Some(Event::Paste(String::new())),
                _ => None,
            });
        }
        events
    }
}
