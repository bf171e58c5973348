//! The keys for each command, and when they count.

use authoring::Brush;
use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use crate::commands::Command::{self, *};
use crate::editor::Editor;
use crate::viewport::Gizmo;

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// A command's first shortcut is the one that menus show.
const SHORTCUTS: &[(Command, Modifiers, Key)] = &[
    (New, CTRL, Key::N),
    (Open, CTRL, Key::O),
    (Save, CTRL, Key::S),
    (SaveAs, CTRL_SHIFT, Key::S),
    (Quit, CTRL, Key::Q),
    (Undo, CTRL, Key::Z),
    (Redo, CTRL_SHIFT, Key::Z),
    (Redo, CTRL, Key::Y),
    (Cut, CTRL, Key::X),
    (Copy, CTRL, Key::C),
    (Paste, CTRL, Key::V),
    (Duplicate, CTRL, Key::D),
    (Delete, NONE, Key::Delete),
    (Delete, NONE, Key::Backspace),
    (SelectAll, CTRL, Key::A),
    (Rename, NONE, Key::F2),
    (TurnLeft, NONE, Key::R),
    (TurnRight, SHIFT, Key::R),
    (TurnQuarter, CTRL, Key::R),
    (Hide, NONE, Key::H),
    (Lock, CTRL, Key::L),
    (ShowAll, SHIFT, Key::H),
    (MakePrefab, CTRL, Key::G),
    (Unlink, CTRL_SHIFT, Key::G),
    (MakeKind, CTRL, Key::K),
    (Use(Gizmo::Move), NONE, Key::Num1),
    (Use(Gizmo::Rotate), NONE, Key::Num2),
    (Use(Gizmo::Scale), NONE, Key::Num3),
    (Wire, NONE, Key::Num4),
    (Sculpt(Brush::Raise), NONE, Key::Num5),
    (Sculpt(Brush::Lower), NONE, Key::Num6),
    (Sculpt(Brush::Smooth), NONE, Key::Num7),
    (Sculpt(Brush::Level), NONE, Key::Num8),
    (Sculpt(Brush::Path), NONE, Key::Num9),
    (Sculpt(Brush::Unpath), NONE, Key::Num0),
    (Drop, NONE, Key::End),
    (Frame, NONE, Key::F),
    (TopView, NONE, Key::T),
    (Grid, NONE, Key::G),
    (Snap, SHIFT, Key::G),
    (WorkLight, NONE, Key::L),
    (Play, NONE, Key::F5),
    (PlayHere, NONE, Key::F6),
    (Pause, NONE, Key::F7),
    (Step, NONE, Key::F8),
    (ReplayToHere, NONE, Key::F9),
    (Playtest, NONE, Key::F10),
    (Controls, NONE, Key::F1),
];

impl Command {
    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        let found = SHORTCUTS.iter().find(|(command, ..)| *command == self);
        found.map(|(_, modifiers, key)| KeyboardShortcut::new(*modifiers, *key))
    }

    /// Whether its keys are the editor's even while they could be typed, or be a move in play.
    fn is_global(self) -> bool {
        matches!(
            self,
            New | Open
                | Save
                | SaveAs
                | Quit
                | Play
                | PlayHere
                | Pause
                | Step
                | ReplayToHere
                | Playtest
        )
    }
}

impl Editor {
    pub(crate) fn read_shortcuts(&mut self, context: &Context) {
        let is_typing = context.text_edit_focused() || self.has_popup;
        let is_in_play = self.trial.as_ref().is_some_and(|trial| !trial.paused);
        let is_dragging = context.input(|input| input.pointer.any_down());
        for event in context.input(|input| input.events.clone()) {
            let command = match event {
                Event::Cut | Event::Copy | Event::Paste(_) if is_typing || is_dragging => continue,
                Event::Cut => Cut,
                Event::Copy => Copy,
                Event::Paste(text) if self.can(Paste) => {
                    self.paste(&text);
                    continue;
                }
                Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } => {
                    let is_it = |(_, needs, wanted): &&(_, Modifiers, _)| {
                        *wanted == key && modifiers.matches_exact(*needs)
                    };
                    match SHORTCUTS.iter().find(is_it) {
                        // These come as events of their own. In play, Ctrl may be a game's key.
                        None | Some((Cut | Copy | Paste, ..)) => continue,
                        Some(_) if is_in_play && modifiers.any() => continue,
                        Some((command, ..))
                            if command.is_global() || !(is_typing || is_dragging) =>
                        {
                            *command
                        }
                        Some(_) => continue,
                    }
                }
                _ => continue,
            };
            context.memory_mut(|memory| memory.stop_text_input());
            self.queued.push(command);
        }
    }
}
