//! The page of whichever screen is open.

use content::{Problems, english, text};

use super::Worker;
use crate::offers::{self, Offers};
use crate::page::{Details, Page, Response, Row, Tab};
use crate::{mods, records, rooms};

impl Worker {
    pub(super) fn page(&mut self, tab: Tab, problems: &mut Problems) -> Page {
        self.read(tab, problems);
        let (rows, has_more) = self.rows(tab);
        let selected = rows
            .iter()
            .position(|row| row.key == self.selected)
            .or((!rows.is_empty()).then_some(0));
        let details = match &self.proposal {
            Some(proposal) => Some(mods::proposal(&proposal.job, proposal.plan.as_ref())),
            None => self.details(tab, selected.map(|place| &*rows[place].key)),
        };
        let details = details.unwrap_or_else(|| Details {
            heading: text!("Nothing matches").into(),
            ..Details::default()
        });
        Page {
            tab,
            search: self.search.clone(),
            rows,
            has_more,
            selected,
            details,
            word: None,
        }
    }

    /// What `tab` needs, unless it has been read.
    fn read(&mut self, tab: Tab, problems: &mut Problems) {
        if matches!(tab, Tab::Records | Tab::Files) {
            return;
        }
        let library = self
            .installed
            .library
            .get_or_insert_with(|| self.host.library(&mut Problems::ignored()));
        if tab == Tab::Rooms {
            for listing in self
                .rooms
                .get_or_insert_with(|| rooms::all(&self.home, library, &[&self.room]))
            {
                listing.poll_proof(&self.proofs, library);
            }
            return;
        }
        self.installed
            .read_installed(&self.home, &*self.host, problems);
        if tab == Tab::Browse && self.offers.is_none() {
            _ = self
                .outbox
                .send(Response::Busy(text!("Reading the indexes").into()));
            let found = self.with_installer(problems, |installer, problems| {
                Some(installer.search(&[], problems))
            });
            // Even if that failed or was cancelled, or every act would wait for it again.
            self.offers = Some(Offers::of(found.unwrap_or_default()));
        }
    }

    /// And whether there are more.
    fn rows(&mut self, tab: Tab) -> (Vec<Row>, bool) {
        let mut rows = match tab {
            Tab::Browse => {
                return self
                    .offers
                    .as_mut()
                    .map(|offers| {
                        offers.rows((&self.search, &self.selected), &self.installed, &self.acts)
                    })
                    .unwrap_or_default();
            }
            Tab::Records => {
                return (
                    self.records
                        .iter()
                        .flat_map(|records| records.rows())
                        .collect(),
                    false,
                );
            }
            Tab::Files => {
                return (
                    self.folder
                        .iter()
                        .flat_map(|folder| folder.rows(&self.search))
                        .collect(),
                    false,
                );
            }
            Tab::Installed => self.installed.rows(),
            Tab::Rooms => self
                .rooms
                .iter()
                .flatten()
                .map(|listing| listing.row(&self.thumbnails))
                .collect(),
        };
        let words = self.search.to_lowercase();
        rows.retain(|row| {
            let text = format!(
                "{} {} {} {} {}",
                row.key,
                english(row.group.as_deref().unwrap_or_default()),
                row.name,
                english(&row.note),
                self.installed.description(&row.key)
            )
            .to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        });
        (rows, false)
    }

    fn details(&self, tab: Tab, key: Option<&str>) -> Option<Details> {
        Some(match tab {
            Tab::Installed => self.installed.details(key?),
            Tab::Browse => match key {
                Some(key) => self.offers.as_ref()?.details(key, &self.installed),
                None => offers::for_an_address(&self.search),
            },
            Tab::Rooms => self
                .rooms
                .iter()
                .flatten()
                .find(|listing| Some(&*listing.path.to_string_lossy()) == key)?
                .details(&self.thumbnails),
            Tab::Records => self
                .records
                .as_ref()
                .map_or_else(records::without_a_hub, |records| {
                    records.details(key, self.win.as_ref(), (&self.search, &self.home))
                }),
            Tab::Files => self.folder.as_ref()?.details(key),
        })
    }
}
