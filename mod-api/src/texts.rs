//! Texts that any mod can translate. Write each with [`text!`](crate::text) or
//! [`plural!`](crate::plural), by which `nightfalls mod texts` finds it.
//!
//! A text with arguments can be joined to others, put in capitals, saved, or be an argument itself.
//! Don't cut it or search it: its arguments are put in only when it is shown.

use std::fmt::Display;

use crate::host::texts;

/// Each a name and a value.
pub type Arguments<'a> = &'a [(&'a str, &'a dyn Display)];

/// As [`text!`](crate::text), for a text that isn't written in the code, such as a table's.
pub fn format(text: &str, arguments: Arguments) -> String {
    texts::format(text, &written(arguments))
}

/// As [`plural!`](crate::plural), for texts that aren't written in the code.
pub fn plural(one: &str, other: &str, count: u32, arguments: Arguments) -> String {
    texts::plural(one, other, count, &written(arguments))
}

fn written(arguments: Arguments) -> Vec<(String, String)> {
    let each = arguments.iter();
    each.map(|(name, value)| ((*name).into(), value.to_string()))
        .collect()
}

/// A text for a player. Alone, it is just that `&str`. With arguments, each `name` or `name = value`,
/// it is a `String` in which `$name` stands for that value: `text!("WAVE $wave", wave = self.wave)`.
#[macro_export]
macro_rules! text {
    ($text:literal $(,)?) => { $text };
    ($text:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::texts::format($text, &[$((stringify!($name), &$crate::argument!($name $(= $value)?))),+])
    };
}

/// As [`text!`], with a form for one and a form for any other count, which is any whole number:
/// `plural!("$count BELL", "$count BELLS", bells.len())`. More arguments can follow.
#[macro_export]
macro_rules! plural {
    ($one:literal, $other:literal, $count:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::texts::plural(
            $one,
            $other,
            u32::try_from($count).unwrap_or_default(),
            &[$((stringify!($name), &$crate::argument!($name $(= $value)?))),*],
        )
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! argument {
    ($name:ident) => {
        $name
    };
    ($name:ident = $value:expr) => {
        $value
    };
}
