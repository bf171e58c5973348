//! What every page has.

use maud::{DOCTYPE, Markup, html};

use super::{MARK, feed};
use crate::install::fetching::index::{Listing, in_a_url};

/// A second guard, behind the escaping: no script runs but our own file, and nothing is loaded from another host.
const POLICY: &str = "default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'";

/// `top` leads from the page to the index's folder.
pub fn page(title: &str, top: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" data-top=(top) {
            head {
                meta charset="utf-8";
                meta name="generator" content=(MARK);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                link rel="stylesheet" href={ (top) "pages/site.css" };
                link rel="alternate" type="application/atom+xml" href={ (top) (feed::FILE) };
                script defer src={ (top) "pages/site.js" } {}
            }
            body {
                header { a.home href={ (top) "index.html" } { "Night Falls " span { "mods" } } a href={ (top) (feed::FILE) } { "Feed" } }
                main { (body) }
            }
        }
    };
    page.into_string()
}

/// Its name, or its id if it has none.
pub fn title(listing: &Listing) -> String {
    let name = listing.terms.name.trim();
    shown(
        if name.is_empty() {
            listing.terms.id.as_ref()
        } else {
            name
        },
        100,
    )
}

/// An author's text, with no characters that would turn the page's own words round, or that XML forbids.
pub fn shown(text: &str, most: usize) -> String {
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    content::brief(
        &content::printable(&words.replace(['\u{fffe}', '\u{ffff}'], "")),
        most,
    )
}

pub fn authors(listing: &Listing) -> String {
    match &listing.blurb.authors[..] {
        [] => "No author named".into(),
        all => format!("By {}", shown(&all.join(", "), 200)),
    }
}

pub fn picture(listing: &Listing, top: &str) -> Markup {
    html! {
        @if let Some(name) = &listing.picture {
            img.picture loading="lazy" alt="" src={ (top) (in_a_url(name)) };
        } @else {
            div.picture aria-hidden="true" { @for initial in title(listing).chars().take(1) { (initial) } }
        }
    }
}

/// The script puts the index's real address in it.
pub fn address() -> Markup {
    html! { span.address { "ADDRESS-OF-THIS-SITE" } }
}
