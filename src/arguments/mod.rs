//! Values that several commands take.

pub(crate) mod examples;
pub(crate) mod language;
pub(crate) mod merged;
pub(crate) mod mods;
pub(crate) mod unattended;
pub(crate) mod windowless;

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use content::{Seconds, Skill};

/// A file to write, whose name has one of `endings` or none. `what` says what it is.
pub fn output(
    what: &'static str,
    endings: &'static [&str],
) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        let fits = (path.extension()).is_none_or(|own| {
            endings
                .iter()
                .any(|ending| own.eq_ignore_ascii_case(ending))
        });
        fits.then_some(path)
            .ok_or_else(|| format!("{what}, so end its name with `.{}`", endings[0]))
    })
}

pub fn skill() -> impl TypedValueParser<Value = Skill> {
    PossibleValuesParser::new(["novice", "fair", "expert"]).map(|name| match name.as_str() {
        "novice" => Skill::Novice,
        "fair" => Skill::Fair,
        _ => Skill::Expert,
    })
}

pub fn seconds(text: &str) -> Result<f32, String> {
    let number: f32 = text.parse().map_err(|_| "expected a number, such as 1.5")?;
    Ok(Seconds::try_from(number)?.0)
}

/// Where to listen. With no port it is the `usual` one, and with a port alone it is on this computer.
pub fn address(typed: &str, usual: u16) -> Result<std::net::SocketAddr, String> {
    use std::net::{IpAddr, Ipv4Addr};
    let typed = typed.trim().replace("localhost", "127.0.0.1");
    let ip = typed.parse::<IpAddr>().map(|ip| (ip, usual).into());
    let port = typed
        .parse::<u16>()
        .map(|port| (Ipv4Addr::LOCALHOST, port).into());
    (typed.parse().ok().or(ip.ok()).or(port.ok()))
        .ok_or_else(|| format!("expected an IP address and a port, such as 127.0.0.1:{usual}"))
}
