//! An index as a website of static files. Its links are relative, so it works under any path of any host.

mod feed;
mod front;
mod layout;
mod mod_page;
mod readme;

use std::path::{Path, PathBuf};

use content::{ModId, Problem};

use super::listing::About;
use super::records::Records;
use crate::install::fetching::index::Listing;
use crate::user::settings_file::unwritable;

const PAGES: &str = "pages";
/// Near the top of each file that is ours. No other file is written over.
const MARK: &str = "Written by Night Falls, site format 1";

/// From the index's folder.
pub(crate) fn page_path(id: &ModId) -> String {
    format!("{PAGES}/{id}.html")
}

fn is_ours(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(400)]).contains("Written by Night Falls")
}

/// The highest release, or failing that the highest pre-release.
pub fn newest<'a>(versions: impl IntoIterator<Item = &'a Listing>) -> Option<&'a Listing> {
    versions
        .into_iter()
        .max_by_key(|listing| (listing.terms.version.pre.is_empty(), &listing.terms.version))
}

pub struct Site {
    folder: PathBuf,
}

impl Site {
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
        }
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Problem> {
        let file = self.folder.join(name);
        match std::fs::read(&file) {
            Ok(old) if old == text.as_bytes() => Ok(()),
            Ok(old) if !is_ours(&old) => Err(Problem::warning(format!(
                "`{}` wasn't written by the game, so it is left as it is",
                file.display()
            ))
            .help("move it away to have the index's website in its place")),
            _ => std::fs::create_dir_all(self.folder.join(PAGES))
                .and_then(|()| content::write_file(&file, text.as_bytes()))
                .map_err(|error| unwritable(&file, error)),
        }
    }

    /// The pages that are about all the `mods`, each of which is its newest version. If one can't be written, the rest still are.
    pub fn write_front(&self, mut mods: Vec<&Listing>) -> Result<(), Problem> {
        let list = front::list(&mods);
        mods.sort_by(|one, other| other.blurb.published.cmp(&one.blurb.published));
        let written = [
            self.write(
                "pages/site.css",
                &format!("/* {MARK} */\n{}", include_str!("site.css")),
            ),
            self.write(
                "pages/site.js",
                &format!("// {MARK}\n{}", include_str!("site.js")),
            ),
            self.write(front::LIST, &list),
            self.write(feed::FILE, &feed::of(&mods)),
            self.write("index.html", &front::page_of_cards(&mods)),
        ];
        written.into_iter().collect()
    }

    /// `about` is of the newest of its `versions`. `has_page` says which other mods can be linked to.
    pub fn write_page(
        &self,
        versions: &[&Listing],
        about: &About,
        has_page: &dyn Fn(&ModId) -> bool,
    ) -> Result<(), Problem> {
        let Some(listing) = newest(versions.iter().copied()) else {
            return Ok(());
        };
        let (id, version) = (&listing.terms.id, &listing.terms.version);
        let records = Records::read(
            &self
                .folder
                .join(Records::FOLDER)
                .join(Records::file_name(id, version)),
        )?;
        self.write(
            &page_path(id),
            &mod_page::of(listing, versions, about, &records, has_page),
        )
    }

    pub fn remove_page(&self, id: &ModId) -> Result<(), Problem> {
        let file = self.folder.join(page_path(id));
        match std::fs::read(&file) {
            Ok(bytes) if is_ours(&bytes) => {
                std::fs::remove_file(&file).map_err(|error| unwritable(&file, error))
            }
            _ => Ok(()),
        }
    }
}
