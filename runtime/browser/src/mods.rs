//! The Installed screen's rows and details.

use content::{Problems, brief, message, text};
use library::{Home, Library, Listed, Plan, Provenance};

use crate::host::Host;
use crate::page::{Action, Button, Details, HubRoom, Job, Row};
use crate::settings;

/// The most characters that are shown of each.
pub(crate) const NAME: usize = 40;
pub(crate) const LINE: usize = 300;

/// What the screens have read.
#[derive(Default)]
pub(crate) struct ModLists {
    pub library: Option<Library>,
    installed: Option<Vec<Listed>>,
}

/// Two texts side by side, each translated by itself.
pub(crate) fn pair(first: &str, second: &str) -> String {
    let arguments: message::Arguments = &[
        ("first", &brief(first, NAME)),
        ("second", &brief(second, NAME)),
    ];
    message::format("$first $second", arguments)
}

pub(crate) fn propose(label: &str, job: Job) -> Button {
    Button::new(label, Action::Propose(job))
}

impl ModLists {
    pub fn read_installed(&mut self, home: &Home, host: &dyn Host, problems: &mut Problems) {
        if self.installed.is_none() {
            self.installed = library::listed(home, &|package| host.compile(package), problems);
        }
    }

    pub fn find(&self, id: &str) -> Option<&Listed> {
        self.installed
            .iter()
            .flatten()
            .find(|listed| listed.id.as_ref() == id)
    }

    pub fn description(&self, id: &str) -> &str {
        let package = self.find(id).and_then(|listed| listed.package.as_ref());
        package.map_or("", |package| &package.manifest.description)
    }

    pub fn rows(&self) -> Vec<Row> {
        let rows = self.installed.iter().flatten().map(|listed| Row {
            group: None,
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

    pub fn details(&self, id: &str) -> Details {
        let Some(listed) = self.find(id) else {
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
                .chain(
                    listed
                        .source
                        .iter()
                        .filter(|source| **source != Provenance::Examples)
                        .map(|_| library::signed_in_words(listed.key.as_ref())),
                )
                .chain(library::describe(package));
            details.lines = about.collect();
            let room = package.room_names().next().filter(|_| is_running);
            details.buttons.extend(room.map(|room| {
                Button::new(
                    text!("Play"),
                    Action::Play(manifest.id.qualify(room).into()),
                )
            }));
            if let Some((index, room)) = listed
                .source
                .as_ref()
                .and_then(Provenance::index_url)
                .zip(room)
            {
                let room = HubRoom {
                    index: index.into(),
                    id: manifest.id.clone(),
                    version: manifest.version.clone(),
                    room: room.clone(),
                    title: package.room_title(room),
                };
                details
                    .buttons
                    .push(Button::new(text!("Records"), Action::ShowRecords(room)));
            }
            if let Some(library) = self.library.as_ref().filter(|_| is_running) {
                settings::add(&manifest.id, library, &mut details);
            }
        }
        details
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
