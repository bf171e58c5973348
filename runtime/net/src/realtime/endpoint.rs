//! Where a relay is, and the key for it.

use std::fmt;
use std::net::SocketAddr;

use content::Problem;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tokio_tungstenite::tungstenite::http::Uri;

use super::PATH;

pub const USUAL_PORT: u16 = 4000;
/// All but what a URL never needs escaped. A self-hosted Supabase's gateway compares the key as it is written.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// It shows as its host and port, and never with its key.
#[derive(Clone, PartialEq, Eq)]
pub struct Endpoint {
    is_secure: bool,
    authority: String,
    /// What comes before the protocol's own path, for a relay behind a proxy.
    prefix: String,
    key: String,
}

impl Endpoint {
    /// From a project's URL, a WebSocket's, or a host with or without a port. With no scheme and no
    /// port, a host that has a `key` is reached by TLS, and one with none at the usual port.
    pub fn new(address: &str, key: &str) -> Result<Self, Problem> {
        let refuse = |reason: &str| {
            Problem::error(format!("the relay's address {reason}"))
                .help("give one such as `192.168.1.20:4000` or `https://PROJECT.supabase.co`")
        };
        let (address, key) = (address.trim(), key.trim());
        let (scheme, rest) = address.split_once("://").unwrap_or(("", address));
        if rest.contains(['?', '#', '@']) {
            return Err(refuse(
                "has a query or a user in it; give the key separately",
            ));
        }
        let uri: Uri = format!("ws://{rest}")
            .parse()
            .map_err(|_| refuse("can't be read"))?;
        let host = uri
            .host()
            .filter(|host| !host.is_empty())
            .ok_or_else(|| refuse("has no host"))?;
        if uri.port().is_none()
            && uri
                .authority()
                .is_some_and(|authority| authority.as_str() != host)
        {
            return Err(refuse("has a port that isn't a number up to 65535"));
        }
        let is_secure = match scheme.to_lowercase().as_str() {
            "https" | "wss" => true,
            "http" | "ws" => false,
            "" => !key.is_empty() && uri.port().is_none(),
            _ => {
                return Err(refuse(
                    "begins with none of `https`, `http`, `wss` and `ws`",
                ));
            }
        };
        let port = uri
            .port_u16()
            .or((scheme.is_empty() && !is_secure).then_some(USUAL_PORT));
        let endings = ["/", "/websocket", "/realtime/v1", "/rest/v1"];
        Ok(Self {
            is_secure,
            authority: host.to_lowercase()
                + &port.map(|port| format!(":{port}")).unwrap_or_default(),
            prefix: endings
                .iter()
                .fold(uri.path(), |path, ending| path.trim_end_matches(ending))
                .into(),
            key: key.into(),
        })
    }

    /// One of ours, which takes any key.
    pub fn at(address: SocketAddr) -> Self {
        Self {
            is_secure: false,
            authority: address.to_string(),
            prefix: String::new(),
            key: String::new(),
        }
    }

    /// Whether it may count messages against a quota.
    pub(crate) fn is_metered(&self) -> bool {
        !self.key.is_empty()
    }

    /// `host:port`.
    pub(super) fn socket_address(&self) -> String {
        match (self.has_port(), self.is_secure) {
            (true, _) => self.authority.clone(),
            (false, true) => format!("{}:443", self.authority),
            (false, false) => format!("{}:80", self.authority),
        }
    }

    fn has_port(&self) -> bool {
        (self.authority.rsplit_once(':')).is_some_and(|(_, port)| !port.ends_with(']'))
    }

    pub(super) fn url(&self) -> String {
        let Self {
            authority, prefix, ..
        } = self;
        let scheme = if self.is_secure { "wss" } else { "ws" };
        let key = utf8_percent_encode(&self.key, RESERVED);
        format!("{scheme}://{authority}{prefix}{PATH}?apikey={key}&vsn=1.0.0")
    }

    /// A server's words, fit to be shown.
    pub(super) fn without_key(&self, text: &str) -> String {
        let text = if self.is_metered() {
            let escaped = utf8_percent_encode(&self.key, RESERVED).to_string();
            text.replace(&self.key, "(the key)")
                .replace(&escaped, "(the key)")
        } else {
            text.into()
        };
        content::brief(&text, 200)
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = match (self.is_secure, self.has_port()) {
            (true, _) => "https://",
            (false, true) => "",
            (false, false) => "http://",
        };
        write!(f, "{scheme}{}{}", self.authority, self.prefix)
    }
}
