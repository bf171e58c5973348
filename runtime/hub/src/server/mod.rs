//! Connections, and which part of the hub answers each request. Reads touch only files, so no upload holds them up.

mod files;
mod rate_limiter;
mod uploads;

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use content::Problem;
use http_body_util::channel::Channel;
use http_body_util::{Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderValue, RETRY_AFTER, X_CONTENT_TYPE_OPTIONS};
use hyper::server::conn::http1;
use hyper::{Method, Request, Response, StatusCode, http};
use hyper_util::rt::{TokioIo, TokioTimer};
use library::Purpose;
use library::hub_api::{self, HubInfo};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::refusal::Refusal;
use crate::store::Store;
use crate::vetting::Vetter;
use uploads::Uploads;

const MOST_CONNECTIONS: usize = 400;
/// For a request's headers to come, and so for an idle connection.
const HEADER_PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_CONNECTION: Duration = Duration::from_mins(30);

type Body = Either<Full<Bytes>, Channel<Bytes>>;

pub struct Server {
    listener: std::net::TcpListener,
    routes: Arc<Routes>,
}

struct Routes {
    folder: PathBuf,
    info: Value,
    uploads: Arc<Uploads>,
    /// Is told of each upload, and how it fared.
    log: fn(&str),
}

impl Server {
    pub fn bind(
        address: SocketAddr,
        store: Store,
        vetter: Vetter,
        log: fn(&str),
    ) -> Result<Self, Problem> {
        let listener = std::net::TcpListener::bind(address)
            .and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
        let listener = listener.map_err(|error| {
            Problem::error(format!("can't listen on {address}: {error}"))
                .help("give another address or port with `--listen`")
        })?;
        let info = json!(HubInfo {
            format: hub_api::FORMAT,
            id: store.id().into(),
            most_bytes: vetter.limits.upload_bytes
        });
        let routes = Routes {
            folder: store.folder().into(),
            info,
            uploads: Uploads::new(store, vetter).into(),
            log,
        };
        Ok(Self {
            listener,
            routes: routes.into(),
        })
    }

    pub fn address(&self) -> std::io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Until `must_stop` says so. Uploads that are being vetted are finished first.
    pub fn run(self, must_stop: fn() -> bool) -> std::io::Result<()> {
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?
            .block_on(async {
                const BETWEEN_CHECKS: Duration = Duration::from_millis(100);
                let (listener, places) = (
                    tokio::net::TcpListener::from_std(self.listener)?,
                    Arc::new(Semaphore::new(MOST_CONNECTIONS)),
                );
                while !must_stop() {
                    let next = async {
                        Some((
                            places.clone().acquire_owned().await.ok()?,
                            listener.accept().await.ok()?,
                        ))
                    };
                    match tokio::time::timeout(BETWEEN_CHECKS, next).await {
                        Ok(Some((place, (stream, peer)))) => {
                            _ = stream.set_nodelay(true);
                            let routes = self.routes.clone();
                            let service = hyper::service::service_fn(move |request| {
                                routes.clone().answer(request, peer.ip())
                            });
                            let connection = http1::Builder::new()
                                .timer(TokioTimer::new())
                                .header_read_timeout(HEADER_PATIENCE)
                                .serve_connection(TokioIo::new(stream), service);
                            tokio::spawn(async move {
                                _ = tokio::time::timeout(LONGEST_CONNECTION, connection).await;
                                drop(place);
                            });
                        }
                        // As when the process has too many files open.
                        Ok(None) => tokio::time::sleep(BETWEEN_CHECKS).await,
                        Err(_) => {}
                    }
                }
                Ok(())
            })
    }
}

fn json_response(status: StatusCode, value: &Value) -> http::Result<Response<Body>> {
    Response::builder()
        .status(status)
        .header(CONTENT_TYPE, "application/json")
        .body(Either::Left(Full::from(value.to_string())))
}

impl Routes {
    async fn answer(
        self: Arc<Self>,
        request: Request<Incoming>,
        peer: IpAddr,
    ) -> http::Result<Response<Body>> {
        let mut response = match self.route(request, peer).await {
            Ok(response) => response?,
            Err(refusal) => {
                let (status, refused) = refusal.answer();
                let mut response = json_response(status, &json!(refused))?;
                if let Refusal::TooFrequent(seconds) = refusal {
                    response.headers_mut().insert(RETRY_AFTER, seconds.into());
                }
                response
            }
        };
        response
            .headers_mut()
            .insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        Ok(response)
    }

    async fn route(
        &self,
        request: Request<Incoming>,
        peer: IpAddr,
    ) -> Result<http::Result<Response<Body>>, Refusal> {
        let path = request.uri().path();
        let path = percent_encoding::percent_decode_str(path.strip_prefix('/').unwrap_or(path))
            .decode_utf8_lossy()
            .into_owned();
        let purpose = match (request.method(), &*path) {
            (&Method::GET, hub_api::INFO) => return Ok(json_response(StatusCode::OK, &self.info)),
            (&Method::GET | &Method::HEAD, _) => return files::serve(&self.folder, &path).await,
            (&Method::POST, hub_api::MODS) => Purpose::Mod,
            (&Method::POST, hub_api::RECORDS) => Purpose::Record,
            (&Method::POST, hub_api::WITHDRAWALS) => Purpose::Withdrawal,
            _ => return Err(Refusal::NotFound("such request".into())),
        };
        let taken = self.uploads.clone().take(request, peer, purpose).await;
        (self.log)(&match &taken {
            Ok(done) if purpose == Purpose::Record => {
                format!("{path}: {} in {}", done["board"]["room"], done["time"])
            }
            Ok(done) => format!("{path}: {done}"),
            Err(Refusal::Failed(problem)) => format!("{path}: failed: {}", problem.sentence()),
            Err(refusal) => format!("{path}: refused: {}", refusal.answer().1.message),
        });
        taken.map(|done| json_response(StatusCode::OK, &done))
    }
}
