//! One mod's page.

use content::{ModId, english};
use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::layout::{address, authors, page, picture, shown, title};
use super::readme;
use crate::install::fetching::index::{Listing, in_a_url};
use crate::publishing::listing::About;
use crate::publishing::records::{Board, Records};

/// `listing` is the newest of `versions`.
pub fn of(
    listing: &Listing,
    versions: &[&Listing],
    about: &About,
    records: &Records,
    has_page: &dyn Fn(&ModId) -> bool,
) -> String {
    let (terms, blurb) = (&listing.terms, &listing.blurb);
    let relations = [
        ("Needs", &terms.depends),
        ("Works with", &terms.optional),
        ("Can't run beside", &terms.conflicts),
    ];
    let body = html! {
        div.lead {
            (picture(listing, "../"))
            div {
                h1 { (title(listing)) }
                p.note {
                    (authors(listing)) " · " (terms.version) " · " (blurb.day())
                    @if !blurb.license.is_empty() { " · " (shown(&blurb.license, 100)) }
                }
                p { (shown(&terms.description, 2000)) }
                p.tags { @for tag in &blurb.tags { a href={ "../index.html?q=" (utf8_percent_encode(tag, NON_ALPHANUMERIC)) } { (shown(tag, 40)) } " " } }
                a.button download href={ "../" (in_a_url(&listing.file)) } { "Download, " (content::size_in_words(listing.size)) }
            }
        }
        div.columns {
            div {
                @if !about.readme.trim().is_empty() { article { (readme::html(&about.readme)) } }
                @if !records.boards.is_empty() {
                    section {
                        h2 { "Records" }
                        @for board in records.boards.iter().rev() { (table(board, listing)) }
                        p.note { (Records::CAVEAT) " To watch one, find this mod in the game and choose Records." }
                    }
                }
                section { h2 { "What it changes" } ul { @for line in &about.changes { li { (line) } } } }
            }
            aside {
                section {
                    h2 { "Install" }
                    pre { code { "nightfalls mod install " (terms.id) " --index " (address()) } }
                    p { "Or download it, and choose Mods and From a file in the game." }
                }
                @for (heading, mods) in relations.iter().filter(|(_, mods)| !mods.is_empty()) {
                    section {
                        h2 { (heading) }
                        ul { @for (id, range) in *mods { li { @if has_page(id) { a href={ (id) ".html" } { (id) } } @else { (id) } " " span.note { (range) } } } }
                    }
                }
                section {
                    h2 { "Signature" }
                    @if let Some(key) = &listing.key {
                        p { "It is signed by the key " b { (key.fingerprint()) } ". Keep " a download href={ "../" (in_a_url(&listing.file)) ".minisig" } { "the signature" } " beside a downloaded zip, and the game checks it." }
                        pre { code { (key) } }
                    } @else {
                        p { "It is unsigned, so nothing shows who made it." }
                    }
                }
                section {
                    h2 { "Versions" }
                    ul { @for version in versions.iter().rev() { li { a download href={ "../" (in_a_url(&version.file)) } { (version.terms.version) } " " span.note { (version.blurb.day()) } } } }
                }
            }
        }
    };
    page(
        &format!("{} · Night Falls mods", title(listing)),
        "../",
        body,
    )
}

fn table(board: &Board, listing: &Listing) -> Markup {
    let room = listing
        .blurb
        .rooms
        .iter()
        .find(|room| listing.terms.id.qualify(&room.name) == board.room);
    html! {
        h3 { (shown(room.map_or(&board.room, |room| &room.title), 100)) " " span.note { "rules version " (board.rules) } }
        table {
            @for (place, record) in board.records.iter().enumerate() {
                tr.author[record.is_authors] {
                    td { (place + 1) }
                    td { (english(&record.holder())) }
                    td { (record.time) }
                    td { a download href={ "../" (Records::FOLDER) "/" (in_a_url(&record.replay)) } { "Replay" } }
                }
            }
        }
    }
}
