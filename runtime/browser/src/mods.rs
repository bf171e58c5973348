//! The Mods screen's rows and details.

use std::collections::BTreeMap;

use content::{Problems, brief};
use library::{Found, Home, Library, Listed, Plan};

use crate::browser::Host;
use crate::page::{Act, Button, Details, Job, Picture, Row};
use crate::settings;

const NAME: usize = 40;
const LINE: usize = 300;

/// What the screens have read.
#[derive(Default)]
pub(crate) struct Shelf {
    pub library: Option<Library>,
    installed: Option<Vec<Listed>>,
    pub offered: Option<Vec<Found>>,
    /// Of offered mods, once each has been asked for.
    pictures: BTreeMap<String, Option<Picture>>,
}

fn propose(label: &str, job: Job) -> Button {
    Button::new(label, Act::Propose(job))
}

impl Shelf {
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
            note: brief(&format!("{} {}", listed.version, listed.state()), NAME),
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
                Some(listed) if listed.version < terms.version => "update",
                Some(_) => "installed",
                None => "",
            };
            let picture = self
                .pictures
                .get(&key)
                .cloned()
                .flatten()
                .or_else(|| found.picture_at_hand());
            Row {
                name: brief(&terms.name, NAME),
                note: brief(&format!("{} {state}", terms.version), NAME),
                picture,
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
        details.heading = brief(
            &format!(
                "{} {}",
                if listed.name.is_empty() {
                    &id
                } else {
                    &listed.name
                },
                listed.version
            ),
            NAME,
        );
        details.warnings.extend(
            listed
                .problem
                .iter()
                .map(|problem| brief(&format!("It is left out: {problem}"), LINE)),
        );
        let is_running = listed.enabled && listed.problem.is_none();
        if !listed.built_in {
            details.buttons.extend(match listed.enabled {
                true => vec![
                    Button::new("Disable", Act::Disable(id.clone())),
                    propose("Update", Job::Update(vec![id.clone()])),
                ],
                false => vec![propose("Enable", Job::Enable(id.clone()))],
            });
            details.buttons.extend(
                listed.before.iter().map(|version| {
                    propose(&format!("Back to {version}"), Job::Rollback(id.clone()))
                }),
            );
            details
                .buttons
                .push(propose("Remove", Job::Remove(id.clone())));
        } else {
            details
                .buttons
                .push(propose("Update every mod", Job::Update(Vec::new())));
        }
        if let Some(package) = &listed.package {
            let manifest = &package.manifest;
            details.picture = package.picture();
            let by = (!manifest.authors.is_empty())
                .then(|| format!("By {}", manifest.authors.join(", ")));
            let about = [manifest.description.clone()]
                .into_iter()
                .chain(by)
                .chain(library::describe(package));
            details.lines = about.map(|line| brief(&line, LINE)).collect();
            let room = package.room_names().next().filter(|_| is_running);
            details.buttons.extend(
                room.map(|room| Button::new("Play", Act::Play(manifest.id.qualify(room).into()))),
            );
            if let Some(library) = self.library.as_ref().filter(|_| is_running) {
                settings::add(package, library.choices(), &mut details);
            }
        }
        details
    }

    pub fn offered_details(&mut self, id: &str) -> Details {
        let Some(found) = self.offered(id).cloned() else {
            return Details::default();
        };
        let picture = self
            .pictures
            .entry(id.into())
            .or_insert_with(|| found.picture())
            .clone();
        let terms = found.terms;
        let needs: Vec<_> = terms
            .depends
            .iter()
            .map(|(id, range)| format!("{id} {range}"))
            .collect();
        let needs = (!needs.is_empty()).then(|| format!("Needs {}", needs.join(", ")));
        let label = match self.installed(id) {
            Some(listed) if listed.version < terms.version => Some("Update"),
            Some(listed) if listed.problem.is_some() => Some("Install again"),
            Some(_) => None,
            None => Some("Install"),
        };
        Details {
            heading: brief(&format!("{} {}", terms.name, terms.version), NAME),
            picture,
            lines: [terms.description]
                .into_iter()
                .chain(needs)
                .map(|line| brief(&line, LINE))
                .collect(),
            warnings: Vec::new(),
            // With a range, so that no folder of that name is taken for it.
            buttons: label
                .map(|label| propose(label, Job::Install(vec![format!("{id}@*")])))
                .into_iter()
                .collect(),
        }
    }
}

pub(crate) fn proposal(job: &Job, plan: Option<&Plan>) -> Details {
    let (verb, heading) = match job {
        Job::Install(_) => ("Install", "Install this?".into()),
        Job::Update(_) => ("Update", "Update?".into()),
        Job::Rollback(_) => ("Go back", "Go back?".into()),
        Job::Enable(_) => ("Enable", "Enable these?".into()),
        Job::Remove(id) => ("Remove", format!("Remove {id}?")),
    };
    let changes = plan.iter().flat_map(|plan| &plan.changes);
    Details {
        heading,
        picture: changes
            .clone()
            .last()
            .and_then(|change| change.package.picture()),
        lines: changes
            .flat_map(|change| change.describe())
            .map(|line| brief(&line, LINE))
            .collect(),
        warnings: plan
            .iter()
            .flat_map(|plan| &plan.clashes)
            .map(|clash| brief(&clash.message, LINE))
            .collect(),
        buttons: vec![
            Button::new(verb, Act::Confirm),
            Button::new("Cancel", Act::Cancel),
        ],
    }
}
