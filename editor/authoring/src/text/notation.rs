//! Values as the editor writes them.

use content::{Value, quoted};
use glam::Vec3;

/// Adding 0 turns -0 into 0.
pub fn number(number: f32) -> String {
    (number + 0.0).to_string()
}

pub fn triple(numbers: Vec3) -> String {
    format!("({})", numbers.to_array().map(number).join(", "))
}

pub fn value(value: &Value) -> String {
    match value {
        Value::Number(amount) => number(*amount),
        Value::Flag(flag) => flag.to_string(),
        Value::Text(text) | Value::Object(text) => quoted(text),
        Value::Objects(ids) => format!(
            "[{}]",
            Vec::from_iter(ids.iter().map(|id| quoted(id))).join(", ")
        ),
        Value::Color(color) => quoted(&String::from(*color)),
        Value::Kind(kind) => quoted(kind.as_ref()),
        // A row to a line, so that a stroke changes only the lines that it touches.
        Value::Heights(heights) => format!("\"{heights}\""),
    }
}

/// To a thousandth, so that a computed place is written as a person would write it.
pub fn tidy(number: f32) -> f32 {
    ((f64::from(number) * 1000.0).round() / 1000.0) as f32
}

/// A computed yaw, tidied, from just over -180 to 180.
pub fn tidy_yaw(yaw: f32) -> f32 {
    tidy(180.0 - (180.0 - tidy(yaw)).rem_euclid(360.0))
}

/// `name` as it can stand in an id. It is empty if `name` has no ASCII letter or digit.
pub(crate) fn slug(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").chars().take(56).collect()
}

/// `name`, and then its stem with each number from 2: the names to try until one is free.
pub(crate) fn candidates(name: &str) -> impl Iterator<Item = String> {
    let numbered = (2..).map(|number| format!("{}-{number}", content::stem(name)));
    [name.to_string()].into_iter().chain(numbered)
}
