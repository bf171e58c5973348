//! Serving the index, its zips, its pages and its records, and nothing else that is in the folder.

use std::path::Path;

use http_body_util::Either;
use http_body_util::channel::Channel;
use hyper::body::Bytes;
use hyper::header::{CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE};
use hyper::{Response, http};
use library::{INDEX_FILE, Records};
use tokio::io::AsyncReadExt;

use super::Body;
use crate::refusal::Refusal;

const CHUNK_BYTES: usize = 64 << 10;
const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";

/// The type of the file at this path within the folder, if it is one that is served.
fn content_type(path: &str) -> Option<&'static str> {
    let (folder, name) = path.split_once('/').unwrap_or(("", path));
    if path.starts_with('/') || name.starts_with('.') || name.contains(['/', '\\', ':', '\0']) {
        return None;
    }
    Some(
        match (folder, &*name.rsplit_once('.')?.1.to_ascii_lowercase()) {
            ("", _) if name == "index.html" => HTML,
            ("", _) if name == INDEX_FILE => JSON,
            ("", _) if name == "feed.xml" => "application/atom+xml",
            ("", "zip") => "application/zip",
            ("", "minisig") => "text/plain; charset=utf-8",
            ("", "png") => "image/png",
            ("pages", "html") => HTML,
            ("pages", "css") => "text/css; charset=utf-8",
            ("pages", "js") => "text/javascript; charset=utf-8",
            (Records::FOLDER, "json") => JSON,
            (Records::FOLDER, "replay") => "application/octet-stream",
            _ => return None,
        },
    )
}

/// `path` has no slash in front, and has been decoded.
pub(super) async fn serve(
    folder: &Path,
    path: &str,
) -> Result<http::Result<Response<Body>>, Refusal> {
    let path = if path.is_empty() { "index.html" } else { path };
    let missing = || Refusal::NotFound("such file".into());
    let content_type = content_type(path).ok_or_else(missing)?;
    let mut file = tokio::fs::File::open(folder.join(path))
        .await
        .map_err(|_| missing())?;
    let facts = file
        .metadata()
        .await
        .ok()
        .filter(std::fs::Metadata::is_file)
        .ok_or_else(missing)?;
    let (mut sender, body) = Channel::new(2);
    tokio::spawn(async move {
        let mut chunk = vec![0; CHUNK_BYTES];
        while let Ok(count @ 1..) = file.read(&mut chunk).await
            && sender
                .send_data(Bytes::copy_from_slice(&chunk[..count]))
                .await
                .is_ok()
        {}
    });
    let response = Response::builder()
        .header(CONTENT_TYPE, content_type)
        .header(CONTENT_LENGTH, facts.len());
    Ok(response
        .header(CACHE_CONTROL, "no-cache")
        .body(Either::Right(body)))
}
