//! How a file's text was stored, so that it is saved the same way.

use content::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// By the byte-order mark, as reading goes.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => Self::MarkedUtf8,
            [0xff, 0xfe, ..] => Self::Utf16Little,
            [0xfe, 0xff, ..] => Self::Utf16Big,
            _ => Self::Utf8,
        }
    }

    /// A file's text, and how it was stored. `path` is for messages.
    pub fn read(bytes: &[u8], path: &str) -> Result<(String, Self), Problem> {
        match encoding_rs::UTF_8.decode(bytes) {
            (text, _, false) => Ok((text.into(), Self::of(bytes))),
            _ => {
                Err(Problem::error(format!("`{path}` is not UTF-8 text")).help("save it as UTF-8"))
            }
        }
    }

    pub fn bytes(self, text: &str) -> Vec<u8> {
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => format!("\u{feff}{text}").into(),
            Self::Utf16Little => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
