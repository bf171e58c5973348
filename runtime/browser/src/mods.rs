//! The Mods screen's rows and details.

use std::collections::BTreeMap;
use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};

use content::{Problems, Task, brief, catch_panic, message, text};
use library::{Found, Home, Library, Listed, Plan};

use crate::browser::Host;
use crate::page::{Action, Button, Details, Job, Picture, Row};
use crate::settings;

const NAME: usize = 40;
const LINE: usize = 300;

/// What the screens have read.
#[derive(Default)]
pub(crate) struct ModLists {
    pub library: Option<Library>,
    installed: Option<Vec<Listed>>,
    pub offered: Option<Vec<Found>>,
    /// The pictures of offered mods that have been asked for. Each is filled when it comes.
    pictures: BTreeMap<String, Arc<OnceLock<Picture>>>,
}

/// Two texts side by side, each translated by itself.
fn pair(first: &str, second: &str) -> String {
    let arguments: message::Arguments = &[
        ("first", &brief(first, NAME)),
        ("second", &brief(second, NAME)),
    ];
    message::format("$first $second", arguments)
}

fn propose(label: &str, job: Job) -> Button {
    Button::new(label, Action::Propose(job))
}

impl ModLists {
    pub fn forget_installed(&mut self) {
        (self.library, self.installed) = (None, None);
    }

    pub fn read_installed(&mut self, home: &Home, host: &dyn Host, problems: &mut Problems) {
        if self.installed.is_none() {
            self.installed = library::listed(home, &|package| host.compile(package), problems);
        }
    }

    fn installed(&self, id: &str) -> Option<&Listed> {
        self.installed
            .iter()
            .flatten()
            .find(|listed| listed.id.as_ref() == id)
    }

    fn offered(&self, id: &str) -> Option<&Found> {
        self.offered
            .iter()
            .flatten()
            .find(|found| found.terms.id.as_ref() == id)
    }

    pub fn description(&self, id: &str) -> &str {
        let installed = self
            .installed(id)
            .and_then(|listed| listed.package.as_ref());
        let installed = installed.map(|package| &package.manifest.description);
        installed
            .or_else(|| Some(&self.offered(id)?.terms.description))
            .map_or("", String::as_str)
    }

    pub fn installed_rows(&self) -> Vec<Row> {
        let rows = self.installed.iter().flatten().map(|listed| Row {
            key: listed.id.to_string(),
            name: brief(
                if listed.name.is_empty() {
                    listed.id.as_ref()
                } else {
                    &listed.name
                },
                NAME,
            ),
            note: pair(&listed.version.to_string(), listed.state()),
            picture: listed
                .package
                .as_ref()
                .and_then(|package| package.picture()),
        });
        rows.collect()
    }

    pub fn offered_rows(&self) -> Vec<Row> {
        let rows = self.offered.iter().flatten().map(|found| {
            let (terms, key) = (&found.terms, found.terms.id.to_string());
            let state = match self.installed(&key) {
                Some(_) if found.is_a_stranger => text!("other source"),
                Some(listed) if listed.version < terms.version => text!("update"),
                Some(_) => text!("installed"),
                None => "",
            };
            Row {
                name: brief(&terms.name, NAME),
                note: pair(&terms.version.to_string(), state),
                picture: self.picture(found),
                key,
            }
        });
        rows.collect()
    }

    pub fn installed_details(&self, id: &str) -> Details {
        let Some(listed) = self.installed(id) else {
            return Details::default();
        };
        let (id, mut details) = (id.to_owned(), Details::default());
        let name = if listed.name.is_empty() {
            &id
        } else {
            &listed.name
        };
        details.heading = pair(name, &listed.version.to_string());
        details.warnings.extend(
            listed
                .problem
                .iter()
                .map(|problem| text!("It is left out: $reason", reason = brief(problem, LINE))),
        );
        let is_running = listed.enabled && listed.problem.is_none();
        if !listed.built_in {
            details.buttons.extend(match listed.enabled {
                true => vec![
                    Button::new(text!("Disable"), Action::Disable(id.clone())),
                    propose(text!("Update"), Job::Update(vec![id.clone()])),
                ],
                false => vec![propose(text!("Enable"), Job::Enable(id.clone()))],
            });
            details.buttons.extend(listed.before.iter().map(|version| {
                propose(
                    &text!(
                        "Back to $version",
                        version = brief(&version.to_string(), NAME)
                    ),
                    Job::Rollback(id.clone()),
                )
            }));
            details
                .buttons
                .push(propose(text!("Remove"), Job::Remove(id.clone())));
        } else {
            details
                .buttons
                .push(propose(text!("Update every mod"), Job::Update(Vec::new())));
        }
        if let Some(package) = &listed.package {
            let manifest = &package.manifest;
            details.picture = package.picture();
            let by = (!manifest.authors.is_empty()).then(|| {
                text!(
                    "By $authors",
                    authors = brief(&manifest.authors.join(", "), LINE)
                )
            });
            let about = [brief(&manifest.description, LINE)]
                .into_iter()
                .chain(by)
                .chain((!manifest.license.is_empty()).then(|| {
                    text!(
                        "Licence: $licence",
                        licence = brief(&manifest.license, LINE)
                    )
                }))
                .chain(library::describe(package));
            details.lines = about.collect();
            let room = package.room_names().next().filter(|_| is_running);
            details.buttons.extend(room.map(|room| {
                Button::new(
                    text!("Play"),
                    Action::Play(manifest.id.qualify(room).into()),
                )
            }));
            if let Some(library) = self.library.as_ref().filter(|_| is_running) {
                settings::add(&manifest.id, library, &mut details);
            }
        }
        details
    }

    fn picture(&self, found: &Found) -> Option<Picture> {
        let fetched = self.pictures.get(found.terms.id.as_ref());
        (fetched.and_then(|slot| slot.get().cloned())).or_else(|| found.picture_at_hand())
    }

    /// On a thread of its own, so that a silent server holds up nothing.
    fn fetch_picture(&mut self, found: &Found, acts: &Sender<Action>) {
        let id = found.terms.id.to_string();
        if found.picture_at_hand().is_none() && !self.pictures.contains_key(&id) {
            let slot = self.pictures.entry(id).or_default().clone();
            let (found, acts) = (found.clone(), acts.clone());
            const FETCHING: &str = "fetching a picture";
            Task::spawn(FETCHING, move || {
                match catch_panic(FETCHING, || found.picture()) {
                    Ok(Some(picture)) => {
                        _ = slot.set(picture);
                        _ = acts.send(Action::Redraw);
                    }
                    Ok(None) => {}
                    Err(bug) => _ = acts.send(Action::Report(bug.message)),
                }
            });
        }
    }

    /// `acts` is told when there is more to show.
    pub fn offered_details(&mut self, id: &str, acts: &Sender<Action>) -> Details {
        let Some(found) = self.offered(id).cloned() else {
            return Details::default();
        };
        self.fetch_picture(&found, acts);
        let picture = self.picture(&found);
        let terms = found.terms;
        let needs: Vec<_> = terms
            .depends
            .iter()
            .map(|(id, range)| format!("{id} {range}").replace('^', ""))
            .collect();
        let needs = (!needs.is_empty())
            .then(|| text!("Needs $mods", mods = brief(&needs.join(", "), LINE)));
        let label = match self.installed(id) {
            Some(_) if found.is_a_stranger => text!("Replace yours"),
            Some(listed) if listed.version < terms.version => text!("Update"),
            Some(listed) if listed.problem.is_some() => text!("Install again"),
            Some(_) => return self.installed_details(id),
            None => text!("Install"),
        };
        let range = match found.is_a_stranger {
            true => terms.version.to_string(),
            false => "*".into(),
        };
        Details {
            heading: pair(&terms.name, &terms.version.to_string()),
            picture,
            lines: [brief(&terms.description, LINE)]
                .into_iter()
                .chain(needs)
                .chain([text!(
                    "From $source",
                    source = brief(&found.source.to_string(), LINE)
                )])
                .collect(),
            warnings: Vec::from_iter(found.is_a_stranger.then(|| {
                text!(
                    "Your $id is from somewhere else, so this may be someone else's mod.",
                    id
                )
            })),
            // With a range, so that no folder of that name is taken for it.
            buttons: vec![propose(label, Job::Install(vec![format!("{id}@{range}")]))],
        }
    }
}

pub(crate) fn proposal(job: &Job, plan: Option<&Plan>) -> Details {
    let (verb, heading) = match job {
        Job::Install(_) => (text!("Install"), text!("Install this?").into()),
        Job::Update(_) => (text!("Update"), text!("Update?").into()),
        Job::Rollback(_) => (text!("Go back"), text!("Go back?").into()),
        Job::Enable(_) => (text!("Enable"), text!("Enable these?").into()),
        Job::Remove(id) => (text!("Remove"), text!("Remove $id?", id)),
    };
    let changes = plan.iter().flat_map(|plan| &plan.changes);
    Details {
        heading,
        picture: changes
            .clone()
            .last()
            .and_then(|change| change.package.picture()),
        lines: changes.flat_map(|change| change.describe()).collect(),
        warnings: plan
            .iter()
            .flat_map(|plan| &plan.clashes)
            .map(|clash| brief(&clash.message, LINE))
            .collect(),
        buttons: vec![
            Button::new(verb, Action::Confirm),
            Button::new(text!("Cancel"), Action::Cancel),
        ],
    }
}
