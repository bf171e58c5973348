//! An input action and its keys. A mod lists its actions in `actions.ron`.

use serde::Deserialize;

use crate::problem::did_you_mean;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    /// What scripts and a kind's `controls` call it.
    pub id: String,
    pub keys: Vec<Key>,
}

/// A key by its place on a US keyboard, or a mouse button. Esc belongs to the pause menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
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
}

const NAMED: [(&str, Key); 13] = [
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
];

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.to_ascii_uppercase().as_bytes() {
            [letter @ b'A'..=b'Z'] => Ok(Self::Letter(letter - b'A')),
            [digit @ b'0'..=b'9'] => Ok(Self::Digit(digit - b'0')),
            _ => (NAMED.iter())
                .find(|(known, _)| known.eq_ignore_ascii_case(&name))
                .map(|&(_, key)| key)
                .ok_or_else(|| {
                    let help = did_you_mean(&name, NAMED.map(|(known, _)| known));
                    format!("`{name}` is not a letter, a digit or a named key; {help}")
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
            named => write!(f, "{named:?}"),
        }
    }
}
