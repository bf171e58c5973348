//! The front page, and the list of every mod. `site.js` draws the same cards for a search.

use maud::html;

use super::layout::{address, authors, page, picture, shown, title};
use super::page_path;
use crate::install::fetching::index::Listing;

/// No id has a dot, so no mod's page has this name.
pub const LIST: &str = "pages/all.list.html";
const NEWEST: usize = 48;

/// `mods` are newest first.
pub fn page_of_cards(mods: &[&Listing]) -> String {
    let body = html! {
        form role="search" hidden { input #search type="search" name="q" aria-label="Search" placeholder="Search by name, author or tag" autocomplete="off"; }
        h1 #heading aria-live="polite" { @if mods.is_empty() { "No mod has been published here yet" } @else { "Newest" } }
        div #cards {
            @for listing in mods.iter().take(NEWEST) {
                a.card href=(page_path(&listing.terms.id)) {
                    (picture(listing, ""))
                    h2 { (title(listing)) }
                    p.note { (authors(listing)) " · " time { (listing.blurb.day()) } }
                    p { (shown(&listing.terms.description, 160)) }
                }
            }
        }
        p { a href=(LIST) { "All the mods, by name (" (mods.len()) ")" } }
        section {
            h2 { "Browse these in the game" }
            p { "Choose Mods on the title screen, and paste this site's address. Or run this once:" }
            pre { code { "nightfalls mod indexes add " (address()) } }
        }
    };
    page("Night Falls mods", "", body)
}

pub fn list(mods: &[&Listing]) -> String {
    let mut named = Vec::from_iter(
        mods.iter()
            .map(|listing| (title(listing), &listing.terms.id)),
    );
    named.sort_by_cached_key(|(title, _)| title.to_lowercase());
    let body = html! {
        h1 { "All the mods" }
        ul.all { @for (title, id) in named { li { a href={ (id) ".html" } { (title) } } } }
    };
    page("All the mods", "../", body)
}
