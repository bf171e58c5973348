//! Keys and mouse, while a mod's menu is open. The pointer stays with the game, so the mouse moves
//! the lit line as it would the camera.

use bevy::prelude::*;
use sim::{Answer, Menu};

use super::wheel::LineCounter;

/// Counts of mouse movement from one line to the next.
const COUNTS_PER_LINE: f32 = 45.0;

/// Where the player is in a menu.
pub(crate) struct Cursor {
    /// As its mod gave it.
    menu: Menu,
    pub line: usize,
    slack: LineCounter,
    /// The same, across a grid.
    sideways: LineCounter,
    wheel: LineCounter,
}

impl Cursor {
    /// A menu that is shown again under its name keeps its line.
    pub fn follow(cursor: Option<Self>, menu: &Menu) -> Self {
        match cursor.filter(|cursor| {
            (&cursor.menu.owner, &cursor.menu.name, &cursor.menu.page)
                == (&menu.owner, &menu.name, &menu.page)
        }) {
            Some(cursor) if cursor.menu == *menu => cursor,
            kept => Self {
                line: kept
                    .map(|cursor| cursor.line)
                    .or(menu.suggested)
                    .unwrap_or(0)
                    .min(menu.items.len().saturating_sub(1)),
                menu: menu.clone(),
                slack: LineCounter::default(),
                sideways: LineCounter::default(),
                wheel: LineCounter::default(),
            },
        }
    }

    /// `travel` is the mouse's, to the right and down. `wheel` is in lines, downwards.
    pub fn answer(
        &mut self,
        keys: &ButtonInput<KeyCode>,
        mouse: &ButtonInput<MouseButton>,
        travel: Vec2,
        wheel: f32,
    ) -> Option<Answer> {
        use KeyCode::*;
        let count = self.menu.items.len().max(1) as isize;
        let columns = self.menu.columns.unwrap_or(1) as isize;
        let (rows, line) = ((count + columns - 1) / columns, self.line as isize);
        let keyed = |on: [KeyCode; 2], back: [KeyCode; 2]| {
            isize::from(keys.any_just_pressed(on)) - isize::from(keys.any_just_pressed(back))
        };
        // Apart, so that what the mouse has left over can't swallow a notch of the wheel.
        let down = self.slack.add(travel.y / COUNTS_PER_LINE) + self.wheel.add(wheel);
        let across = self.sideways.add(travel.x / COUNTS_PER_LINE);
        // Keys go round at the ends, and the mouse stops there.
        let row =
            (line / columns + keyed([KeyS, ArrowDown], [KeyW, ArrowUp])).rem_euclid(rows) + down;
        let column = (line % columns + keyed([KeyD, ArrowRight], [KeyA, ArrowLeft]))
            .rem_euclid(columns)
            + across;
        self.line = (row.clamp(0, rows - 1) * columns + column.clamp(0, columns - 1)).min(count - 1)
            as usize;
        if keys.any_just_pressed([KeyE, Enter, NumpadEnter])
            || mouse.just_pressed(MouseButton::Left)
        {
            Some(Answer::Item(self.line as u8))
        } else {
            dismissal(keys, mouse)
        }
    }
}

/// Closes a menu, or skips a shot.
pub(crate) fn dismissal(
    keys: &ButtonInput<KeyCode>,
    mouse: &ButtonInput<MouseButton>,
) -> Option<Answer> {
    (keys.any_just_pressed([KeyCode::KeyQ, KeyCode::Backspace])
        || mouse.just_pressed(MouseButton::Right))
    .then_some(Answer::Dismiss)
}
