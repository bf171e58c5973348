//! The newest versions, as an Atom feed.

use maud::{PreEscaped, html};

use super::layout::{shown, title};
use super::{MARK, page_path};
use crate::install::fetching::index::Listing;

pub const FILE: &str = "feed.xml";
const NEWEST: usize = 50;

/// `mods` are newest first.
pub fn of(mods: &[&Listing]) -> String {
    let dated = || {
        mods.iter()
            .filter(|listing| !listing.blurb.published.is_empty())
    };
    let feed = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="utf-8"?>"#))
        feed xmlns="http://www.w3.org/2005/Atom" {
            generator { (MARK) }
            id { "urn:nightfalls:mods" }
            title { "Night Falls mods" }
            updated { (dated().next().map_or("1970-01-01T00:00:00Z", |listing| &listing.blurb.published)) }
            @for listing in dated().take(NEWEST) {
                entry {
                    id { "urn:sha256:" (listing.sha256.0) }
                    title type="text" { (title(listing)) " " (listing.terms.version) }
                    updated { (listing.blurb.published) }
                    author { name { (shown(&listing.blurb.authors.join(", "), 200)) } }
                    link href=(page_path(&listing.terms.id)) {}
                    summary type="text" { (shown(&listing.terms.description, 1000)) }
                }
            }
        }
    };
    feed.into_string()
}
