//! An input action and its keys. A mod lists its actions in `actions.ron`.

use serde::{Deserialize, Serialize};

use crate::diagnostics::problem::did_you_mean;
use crate::value_error::ValueError;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    /// What scripts and a kind's `controls` call it.
    pub id: String,
    pub keys: Vec<Key>,
}

/// A key by its place on a US keyboard, or a button of the mouse or of a gamepad. Esc and Start
/// belong to the pause menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Key {
    /// 0 for A, up to 25 for Z.
    Letter(u8),
    Digit(u8),
    Space,
    Shift,
    Ctrl,
    Alt,
    Tab,
    Enter,
    Up,
    Down,
    Left,
    Right,
    MouseLeft,
    MouseRight,
    MouseMiddle,
    Pad(Pad),
}

/// By its place on an Xbox pad. `LS` and `RS` are the sticks, pressed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pad {
    A,
    B,
    X,
    Y,
    LB,
    RB,
    LT,
    RT,
    LS,
    RS,
    Up,
    Down,
    Left,
    Right,
    Back,
}

const NAMED: [(&str, Key); 28] = [
    ("Space", Key::Space),
    ("Shift", Key::Shift),
    ("Ctrl", Key::Ctrl),
    ("Alt", Key::Alt),
    ("Tab", Key::Tab),
    ("Enter", Key::Enter),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("MouseLeft", Key::MouseLeft),
    ("MouseRight", Key::MouseRight),
    ("MouseMiddle", Key::MouseMiddle),
    ("PadA", Key::Pad(Pad::A)),
    ("PadB", Key::Pad(Pad::B)),
    ("PadX", Key::Pad(Pad::X)),
    ("PadY", Key::Pad(Pad::Y)),
    ("PadLB", Key::Pad(Pad::LB)),
    ("PadRB", Key::Pad(Pad::RB)),
    ("PadLT", Key::Pad(Pad::LT)),
    ("PadRT", Key::Pad(Pad::RT)),
    ("PadLS", Key::Pad(Pad::LS)),
    ("PadRS", Key::Pad(Pad::RS)),
    ("PadUp", Key::Pad(Pad::Up)),
    ("PadDown", Key::Pad(Pad::Down)),
    ("PadLeft", Key::Pad(Pad::Left)),
    ("PadRight", Key::Pad(Pad::Right)),
    ("PadBack", Key::Pad(Pad::Back)),
];

impl Key {
    pub fn all() -> impl Iterator<Item = Self> {
        let named = NAMED.map(|(_, key)| key);
        (0..26)
            .map(Self::Letter)
            .chain((0..10).map(Self::Digit))
            .chain(named)
    }

    pub fn is_on_a_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        let named = NAMED.iter().find(|(_, known)| *known == key);
        named.map_or_else(|| key.to_string(), |(name, _)| (*name).into())
    }
}

impl TryFrom<String> for Key {
    type Error = ValueError;

    fn try_from(name: String) -> Result<Self, ValueError> {
        match name.to_ascii_uppercase().as_bytes() {
            [letter @ b'A'..=b'Z'] => Ok(Self::Letter(letter - b'A')),
            [digit @ b'0'..=b'9'] => Ok(Self::Digit(digit - b'0')),
            _ => (NAMED.iter())
                .find(|(known, _)| known.eq_ignore_ascii_case(&name))
                .map(|&(_, key)| key)
                .ok_or_else(|| {
                    let help = did_you_mean(&name, NAMED.map(|(known, _)| known));
                    ValueError::new(
                        format!("`{name}` is not a letter, a digit or a named key"),
                        help,
                    )
                }),
        }
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Letter(letter) => write!(f, "{}", char::from(b'A' + letter)),
            Self::Digit(digit) => write!(f, "{digit}"),
            Self::MouseLeft => f.write_str("Click"),
            Self::MouseRight => f.write_str("Right-click"),
            Self::MouseMiddle => f.write_str("Middle-click"),
            Self::Pad(button) => write!(f, "Pad {button:?}"),
            named => write!(f, "{named:?}"),
        }
    }
}
