//! Why a hub says no.

use content::{ModId, Problem, brief, size_in_words};
use hyper::StatusCode;
use library::hub_api::Refused;
use semver::Version;

#[derive(Debug)]
pub(crate) enum Refusal {
    Malformed(String),
    Unsigned,
    Altered,
    /// With the limit in bytes.
    TooLarge(u64),
    /// With the seconds to wait.
    TooFrequent(u64),
    Busy,
    Blocked,
    Retired,
    SomeoneElses(ModId),
    Removed(ModId),
    VersionExists(ModId, Version),
    Duplicate,
    NotFound(String),
    Invalid(String),
    /// The hub's own trouble. Only its operator is told what that is.
    Failed(Problem),
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

impl Refusal {
    pub fn answer(&self) -> (StatusCode, Refused) {
        let (status, refusal, message) = match self {
            Self::Malformed(reason) => (StatusCode::BAD_REQUEST, "malformed", reason.clone()),
            Self::Unsigned => (
                StatusCode::UNAUTHORIZED,
                "unsigned",
                "it is unsigned, and a hub takes only what is signed".into(),
            ),
            Self::Altered => (
                StatusCode::BAD_REQUEST,
                "altered",
                "it doesn't match its signature, so it has been altered".into(),
            ),
            Self::TooLarge(most) => (
                StatusCode::PAYLOAD_TOO_LARGE,
                "too-large",
                format!(
                    "it is larger than this hub's limit of {}",
                    size_in_words(*most)
                ),
            ),
            Self::TooFrequent(seconds) => (
                StatusCode::TOO_MANY_REQUESTS,
                "too-frequent",
                format!(
                    "you have sent too much in the last hour; try again in {} min",
                    seconds.div_ceil(60)
                ),
            ),
            Self::Busy => (
                StatusCode::SERVICE_UNAVAILABLE,
                "busy",
                "it is busy with other uploads; try again in a minute".into(),
            ),
            Self::Blocked => (
                StatusCode::FORBIDDEN,
                "blocked",
                "the operator has blocked your key".into(),
            ),
            Self::Retired => (
                StatusCode::FORBIDDEN,
                "retired",
                "your key has been replaced by a successor; sign with the new key".into(),
            ),
            Self::SomeoneElses(id) => (
                StatusCode::FORBIDDEN,
                "someone-elses",
                format!(
                    "the id `{id}` belongs to someone else; give your mod another id, or restore the key that first published it"
                ),
            ),
            Self::Removed(id) => (
                StatusCode::FORBIDDEN,
                "removed",
                format!("the operator has removed `{id}`, and that id can't be used again"),
            ),
            Self::VersionExists(id, version) => (
                StatusCode::CONFLICT,
                "version-exists",
                format!(
                    "`{id}` {version} has been published, and a published version never changes; raise the `version` in `mod.ron`"
                ),
            ),
            Self::Duplicate => (
                StatusCode::CONFLICT,
                "duplicate",
                "that same run is among the records already".into(),
            ),
            Self::NotFound(what) => (
                StatusCode::NOT_FOUND,
                "not-found",
                format!("this hub has no {}", brief(what, 200)),
            ),
            Self::Invalid(reason) => (StatusCode::UNPROCESSABLE_ENTITY, "invalid", reason.clone()),
            Self::Failed(_) => (
                StatusCode::INTERNAL_SERVER_ERROR,
                "failed",
                "the hub had an internal error, which its operator has been shown".into(),
            ),
        };
        (
            status,
            Refused {
                refusal: refusal.into(),
                message,
            },
        )
    }
}
