//! `texts`: texts that carry arguments and plurals, for the view to translate.

use std::fmt::Display;

use content::{brief, limits, message};
use sim::ModError;
use wasmtime::Result;

use crate::bindings::nightfalls::api::texts;
use crate::host::Host;

/// The work of packing one argument, besides its bytes.
const WORK_PER_ARGUMENT: usize = 20;

impl Host {
    /// `forms` are the texts that `pack` puts with the arguments.
    fn pack(
        &mut self,
        forms: &[&str],
        arguments: &[(String, String)],
        pack: impl Fn(message::Arguments) -> String,
    ) -> Result<String> {
        let of_arguments = arguments
            .iter()
            .map(|(name, value)| WORK_PER_ARGUMENT + name.len() + value.len());
        self.charge(
            forms
                .iter()
                .map(|form| form.len())
                .chain(of_arguments)
                .sum(),
        )?;
        if let Some((name, _)) = arguments.iter().find(|(name, _)| !message::is_a_name(name)) {
            return Err(ModError(format!(
                "called an argument of a text `{}`; use ASCII letters, digits and `_`, with no digit first",
                brief(name, limits::NAME_BYTES)
            ))
            .into());
        }
        let arguments: Vec<_> = (arguments.iter())
            .map(|(name, value)| (name.as_str(), value as &dyn Display))
            .collect();
        Ok(pack(&arguments))
    }
}

impl texts::Host for Host {
    fn format(&mut self, text: String, arguments: Vec<(String, String)>) -> Result<String> {
        self.pack(&[&text], &arguments, |arguments| {
            message::format(&text, arguments)
        })
    }

    fn plural(
        &mut self,
        one: String,
        other: String,
        count: u32,
        arguments: Vec<(String, String)>,
    ) -> Result<String> {
        self.pack(&[&one, &other], &arguments, |arguments| {
            message::plural(&one, &other, count.into(), arguments)
        })
    }
}
