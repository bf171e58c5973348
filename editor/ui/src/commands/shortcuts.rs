//! The keys for each command, and when they count.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::Command;
use super::Command::*;
use super::arranging::Arrangement;
use crate::editor::{Editor, Focus};

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// A command's first shortcut is the one that menus show. Tools bring their own.
const SHORTCUTS: &[(Command, Modifiers, Key)] = &[
    (New, CTRL, Key::N),
    (Open, CTRL, Key::O),
    (Save, CTRL, Key::S),
    (SaveAs, CTRL_SHIFT, Key::S),
    (NewMod, CTRL_SHIFT, Key::N),
    (OpenMod, CTRL_SHIFT, Key::O),
    (Import, CTRL, Key::I),
    (EditKind, CTRL, Key::E),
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
    (Drop, NONE, Key::End),
    (Arrange(Arrangement::Mirror(0)), NONE, Key::M),
    (Arrange(Arrangement::Mirror(2)), SHIFT, Key::M),
    (Array, CTRL_SHIFT, Key::D),
    (StoreyDown, NONE, Key::OpenBracket),
    (StoreyUp, NONE, Key::CloseBracket),
    (SnapToObjects, NONE, Key::V),
    (Frame, NONE, Key::F),
    (TopView, NONE, Key::T),
    (NavMesh, NONE, Key::N),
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
    /// Whether its keys are the editor's even while they could be typed, or be a move in play.
    fn is_global(self) -> bool {
        matches!(
            self,
            New | Open
                | Save
                | SaveAs
                | NewMod
                | OpenMod
                | Import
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
    fn shortcuts(&self) -> impl Iterator<Item = (Command, Modifiers, Key)> {
        let modes = self.tools.list().flat_map(|(_, modes)| modes);
        let of_tools = modes.map(|mode| (Use(mode), NONE, self.tools.describe(mode).1));
        SHORTCUTS.iter().copied().chain(of_tools)
    }

    pub(crate) fn shortcut(&self, command: Command) -> Option<KeyboardShortcut> {
        let (_, modifiers, key) = self.shortcuts().find(|(known, ..)| *known == command)?;
        Some(KeyboardShortcut::new(modifiers, key))
    }

    pub(crate) fn read_shortcuts(&mut self, context: &Context) {
        let is_coding = self
            .panels
            .file
            .code
            .field
            .is_some_and(|id| context.memory(|memory| memory.has_focus(id)));
        let has_a_field = context.text_edit_focused() || self.has_popup;
        // The room's keys mustn't act on a room that is out of sight.
        let is_typing = has_a_field || self.focus != Focus::Room && !self.viewport.is_shown;
        let is_in_play = self.is_in_play();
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
                    let is_it = |(_, needs, wanted): &(_, Modifiers, _)| {
                        *wanted == key && modifiers.matches_exact(*needs)
                    };
                    match self.shortcuts().find(is_it) {
                        // These come as events of their own. In play, Ctrl may be a game's key.
                        None | Some((Cut | Copy | Paste, ..)) => continue,
                        Some(_) if is_in_play && modifiers.any() => continue,
                        Some((command @ (Undo | Redo), ..))
                            if (is_coding || !has_a_field) && !is_dragging =>
                        {
                            // The text field has a history of its own, which isn't to be used.
                            context.input_mut(|input| input.consume_key(modifiers, key));
                            command
                        }
                        Some((command, ..))
                            if command.is_global() || !(is_typing || is_dragging) =>
                        {
                            command
                        }
                        Some(_) => continue,
                    }
                }
                _ => continue,
            };
            if !(is_coding && matches!(command, Save | Undo | Redo)) {
                context.memory_mut(|memory| memory.stop_text_input());
            }
            self.queued.push(command);
        }
    }
}
