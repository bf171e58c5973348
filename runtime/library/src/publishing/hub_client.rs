//! Sending mods and records to a hub, and reading its records.

use std::fmt;
use std::time::Duration;

use content::{ModId, Problem, brief, limits, printable};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use semver::Version;
use serde::de::{DeserializeOwned, IgnoredAny};
use ureq::Body;
use ureq::http::Response;

use super::hub_api::{self, HubInfo, Published, Ranked, Refused, Withdrawal};
use super::records::{Record, Records};
use crate::install::InstallProgress;
use crate::install::fetching::download::{agent_config, is_loopback, is_url};
use crate::install::fetching::index::in_a_url;
use crate::install::fetching::provenance::{index_address, without_credentials};
use crate::signing::author::Author;
use crate::signing::signature::Purpose;

/// For the body to go up, and again for the hub to vet it after those that are ahead of it.
const UPLOAD_PATIENCE: Duration = Duration::from_mins(20);

#[derive(Clone, Debug, PartialEq)]
pub struct HubClient {
    /// With no slash at its end.
    address: String,
}

impl fmt::Display for HubClient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&without_credentials(&self.address)))
    }
}

impl HubClient {
    /// An address with no scheme is reached by `https`, unless it is this computer's.
    pub fn at(typed: &str) -> Result<Self, Problem> {
        let typed = typed.trim().split('#').next().unwrap_or_default();
        let typed = typed.strip_suffix("/index.html").unwrap_or(typed);
        let url = match format!("http://{typed}") {
            _ if typed.contains("://") => typed.into(),
            plain if is_loopback(&plain) => plain,
            _ => format!("https://{typed}"),
        };
        if !is_url(&url)
            || !url.parse::<ureq::http::Uri>().is_ok_and(|uri| {
                uri.host()
                    .is_some_and(|host| !host.is_empty() && !host.starts_with('.'))
            })
        {
            return Err(
                Problem::error(format!("`{}` is not a hub's address", brief(typed, 200)))
                    .help("give the address of its front page, such as http://127.0.0.1:4100"),
            );
        }
        Ok(Self {
            address: index_address(&url),
        })
    }

    /// As an index's address. It may hold a password, so show the client itself.
    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn page_of(&self, id: &ModId) -> String {
        format!("{self}/{}", super::site::page_path(id))
    }

    fn agent(&self, patience: Duration) -> ureq::Agent {
        let config = agent_config(&self.address, InstallProgress::default().patience);
        config
            .http_status_as_error(false)
            .timeout_send_body(Some(patience))
            .timeout_recv_response(Some(patience))
            .timeout_recv_body(Some(Duration::from_mins(2)))
            .build()
            .new_agent()
    }

    /// Its status and its body.
    fn read(
        &self,
        response: Result<Response<Body>, ureq::Error>,
    ) -> Result<(u16, Vec<u8>), Problem> {
        let read = response.and_then(|mut response| {
            Ok((
                response.status().as_u16(),
                response
                    .body_mut()
                    .with_config()
                    .limit(limits::TEXT_BYTES)
                    .read_to_vec()?,
            ))
        });
        read.map_err(|error| {
            Problem::error(format!("can't reach the hub at {self}: {error}"))
                .help("check the address, and that the hub is running")
        })
    }

    fn get(&self, path: &str) -> Result<(u16, Vec<u8>), Problem> {
        self.read(
            self.agent(InstallProgress::default().patience)
                .get(format!("{}/{path}", self.address))
                .call(),
        )
    }

    fn info(&self) -> Result<HubInfo, Problem> {
        match serde_json::from_slice::<HubInfo>(&self.get(hub_api::INFO)?.1) {
            Ok(info) if info.format == hub_api::FORMAT => Ok(info),
            Ok(_) => Err(
                Problem::error(format!("the hub at {self} is from a later release"))
                    .help("update Night Falls"),
            ),
            Err(_) => Err(Problem::error(format!("there is no hub at {self}")).help(
                "an index on a plain web host takes no uploads; `nightfalls hub DIR` runs a hub",
            )),
        }
    }

    fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &[u8],
        author: &Author,
        purpose: Purpose,
    ) -> Result<T, Problem> {
        // A server that refuses a body unread may cut the connection before its reason arrives.
        let most = self.info()?.most_bytes;
        if body.len() as u64 > most {
            return Err(Problem::error(format!(
                "it is too large for the hub at {self}, which takes up to {} MiB",
                most >> 20
            )));
        }
        let encoded = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
        let request = self
            .agent(UPLOAD_PATIENCE)
            .post(format!("{}/{path}", self.address))
            .config()
            .max_redirects(0)
            .build();
        let request = request
            .header(
                hub_api::SIGNATURE,
                encoded(author.sign(body, purpose)?.text()),
            )
            .header(hub_api::NAME, encoded(author.name()));
        let (status, answer) =
            self.read(request.content_type("application/octet-stream").send(body))?;
        match (
            serde_json::from_slice(&answer),
            serde_json::from_slice::<Refused>(&answer),
        ) {
            (Ok(done), _) if status == 200 => Ok(done),
            (_, Ok(refused)) => Err(Problem::error(format!(
                "the hub refused it: {}",
                brief(&printable(&refused.message), 1000)
            ))),
            _ => Err(Problem::error(format!(
                "the server at {self} answered with the status {status}"
            ))
            .help(match status {
                300..400 => "give the address that it redirects to, which may begin with `https`",
                413 => "a proxy in front of the hub has a lower limit on size; tell its operator",
                _ => "try again later, or tell the hub's operator",
            })),
        }
    }

    pub fn publish(&self, zip: &[u8], author: &Author) -> Result<Published, Problem> {
        self.post(hub_api::MODS, zip, author, Purpose::Mod)
    }

    pub fn withdraw(&self, id: ModId, version: Version, author: &Author) -> Result<(), Problem> {
        let body = serde_json::to_vec(&Withdrawal {
            hub: self.info()?.id,
            id,
            version,
        })
        .unwrap_or_default();
        self.post::<IgnoredAny>(hub_api::WITHDRAWALS, &body, author, Purpose::Withdrawal)
            .map(drop)
    }

    pub fn submit(&self, replay: &[u8], author: &Author) -> Result<Ranked, Problem> {
        self.post(hub_api::RECORDS, replay, author, Purpose::Record)
    }

    /// `None` if there is no such file.
    fn in_records(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        match self.get(&format!("{}/{}", Records::FOLDER, in_a_url(name)))? {
            (200, bytes) => Ok(Some(bytes)),
            (404, _) => Ok(None),
            (status, _) => Err(Problem::error(format!(
                "the server at {self} answered with the status {status}"
            ))),
        }
    }

    /// They are plain files, so a static copy of a hub has them too.
    pub fn records(&self, id: &ModId, version: &Version) -> Result<Records, Problem> {
        let name = Records::file_name(id, version);
        self.in_records(&name)?
            .map_or(Ok(Records::default()), |json| Records::parse(&json, &name))
    }

    pub fn replay_of(&self, record: &Record) -> Result<Vec<u8>, Problem> {
        self.in_records(&record.replay)?
            .ok_or_else(|| Problem::error("the hub no longer has that record"))
    }
}
