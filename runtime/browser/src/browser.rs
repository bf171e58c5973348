//! The thread behind the screens: what is open, and what each act does.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use content::{Package, Problem, Problems, Severity, Task, brief, catch_panic, english, text};
use library::{Home, InstallHooks, InstallProgress, Installer, Library, Plan, Stage};
use playthrough::Setup;

use crate::mods::{self, ModLists};
use crate::page::{Action, Button, Details, Job, Page, Response, Tab};
use crate::proofs::Proofs;
use crate::rooms::{self, Listing};
use crate::thumbnails::Thumbnails;

/// What the program lends.
pub trait Host: Send + Sync + 'static {
    /// The mods that a room would be played with now.
    fn library(&self, problems: &mut Problems) -> Library;
    fn prepare(&self, room: &Path, problems: &mut Problems) -> Option<Setup>;
    /// Whether a mod's code can run.
    fn compile(&self, package: &Package) -> Result<(), Problem>;
    fn check(&self, package: &Arc<Package>, library: &Library, problems: &mut Problems);
    /// The seconds in which the proof of one of `package`'s rooms wins it, or why it doesn't.
    fn check_proof(
        &self,
        package: &Package,
        room: &str,
        library: &Library,
    ) -> Result<f64, playthrough::ProofError>;
    /// The seconds in which the bot wins one of `package`'s rooms, if it can.
    fn find_proof(&self, package: &Package, room: &str, library: &Library) -> Option<f64>;
    /// Draws `room` into a small PNG file, if it can.
    fn photograph(&self, room: &Path, out: &Path);
}

pub struct Browser {
    acts: Sender<Action>,
    answers: Receiver<Response>,
    /// How many acts that interrupt have been sent, and not yet taken.
    interruptions: Arc<AtomicUsize>,
    task: Task<()>,
}

const WORKING: &str = "the Mods and Rooms screens";

impl Browser {
    /// `room` is the one in play. Nothing is read until a screen is opened.
    pub fn begin(home: Home, room: PathBuf, host: Arc<dyn Host>) -> Self {
        let ((acts, inbox), (outbox, answers)) = (channel(), channel());
        let thumbnails =
            Thumbnails::begin(home.cache.join("thumbnails"), host.clone(), acts.clone());
        let interruptions = Arc::<AtomicUsize>::default();
        let mut desk = Worker {
            interruptions: interruptions.clone(),
            proofs: Proofs::begin(host.clone(), acts.clone()),
            home,
            host,
            acts: acts.clone(),
            outbox,
            thumbnails,
            room,
            tab: None,
            search: String::new(),
            selected: String::new(),
            word: None,
            shelf: None,
            rooms: None,
            proposal: None,
        };
        let task = Task::spawn(WORKING, move || {
            for act in inbox {
                let taken = catch_panic(WORKING, || desk.take(act));
                if taken
                    .unwrap_or_else(|bug| desk.recover_from(&bug))
                    .is_none()
                {
                    break;
                }
            }
        });
        Self {
            acts,
            answers,
            interruptions,
            task,
        }
    }

    pub fn act(&self, act: Action) {
        if act.interrupts() {
            self.interruptions.fetch_add(1, Ordering::Relaxed);
        }
        _ = self.acts.send(act);
    }

    /// The oldest that hasn't been heard, if there is any.
    pub fn answer(&mut self) -> Option<Response> {
        let answer = self.answers.try_recv().ok();
        answer.or_else(|| Some(failure_page(Tab::Installed, &self.task.failure()?)))
    }
}

/// A page with nothing but the reason that there is no other.
fn failure_page(tab: Tab, problem: &Problem) -> Response {
    Response::Page(Box::new(Page {
        tab,
        search: String::new(),
        rows: Vec::new(),
        selected: None,
        details: Details::default(),
        word: Some((brief(&problem.sentence(), 400), true)),
    }))
}

struct Worker {
    interruptions: Arc<AtomicUsize>,
    home: Home,
    host: Arc<dyn Host>,
    acts: Sender<Action>,
    outbox: Sender<Response>,
    thumbnails: Thumbnails,
    proofs: Proofs,
    room: PathBuf,
    /// `None` while the screens are closed.
    tab: Option<Tab>,
    search: String,
    selected: String,
    word: Option<(String, bool)>,
    /// Each is read when it is first shown, and again after a change.
    shelf: Option<ModLists>,
    rooms: Option<Vec<Listing>>,
    proposal: Option<Proposal>,
}

/// A job that waits for a yes. The lock isn't held meanwhile, as the player may never answer.
struct Proposal {
    job: Job,
    /// `None` for a removal.
    plan: Option<Plan>,
    /// Whether to go straight to playing the mod.
    then_play: bool,
}

impl Worker {
    /// `None` once no one is listening.
    fn take(&mut self, act: Action) -> Option<()> {
        let mut problems = Problems::default();
        if act.interrupts() {
            self.interruptions.fetch_sub(1, Ordering::Relaxed);
        }
        if !matches!(
            act,
            Action::Redraw | Action::Report(_) | Action::Confirm | Action::AskForNext
        ) {
            (self.word, self.proposal) = (None, None);
        }
        let answer = match act {
            Action::Open(tab) => self.open(tab),
            Action::Search(text) => self.search_for(text),
            Action::Select(key) => self.select(key),
            Action::Propose(job) => self.propose(job, false, &mut problems),
            Action::Confirm => self.confirm(&mut problems),
            Action::Disable(id) => self.change(|installer| installer.disable(&[id]), &mut problems),
            Action::Set(choice) => {
                self.change(|installer| installer.choose(&choice), &mut problems)
            }
            Action::Drop(room)
                if room.extension().is_some_and(|e| e == "ron")
                    && !room.ends_with(content::MANIFEST_FILE) =>
            {
                self.open(Tab::Rooms);
                self.selected = room.to_string_lossy().into_owned();
                self.rooms = Some(rooms::all(
                    &self.home,
                    &self.host.library(&mut Problems::ignored()),
                    &[&self.room, &room],
                ));
                self.play(room, &mut problems)
            }
            Action::Drop(path) => {
                self.open(Tab::Installed);
                let path = if path.ends_with(content::MANIFEST_FILE) {
                    path.with_file_name("")
                } else {
                    path
                };
                self.propose(
                    Job::Install(vec![path.to_string_lossy().into_owned()]),
                    true,
                    &mut problems,
                )
            }
            Action::Play(room) => self.play(room, &mut problems),
            Action::AskForNext => self.next(),
            Action::Close => self.close(),
            Action::Report(reason) => problems.note(Err(Problem::error(reason))),
            Action::Cancel | Action::Redraw => None,
        };
        answer
            .into_iter()
            .try_for_each(|answer| self.outbox.send(answer))
            .ok()?;
        let Some(tab) = self.tab else { return Some(()) };
        let mut page = self.page(tab, &mut problems);
        let worst = problems
            .iter()
            .min_by_key(|problem| problem.severity != Severity::Error);
        self.word = worst
            .map(|problem| {
                (
                    brief(&problem.sentence(), 400),
                    problem.severity == Severity::Error,
                )
            })
            .or(self.word.take());
        page.word.clone_from(&self.word);
        self.outbox.send(Response::Page(Box::new(page))).ok()
    }

    /// Shows a panic, and forgets what was half done, so that the next act starts clean.
    fn recover_from(&mut self, bug: &Problem) -> Option<()> {
        (self.shelf, self.rooms, self.proposal) = (None, None, None);
        let tab = *self.tab.get_or_insert(Tab::Installed);
        self.outbox.send(failure_page(tab, bug)).ok()
    }

    fn open(&mut self, tab: Tab) -> Option<Response> {
        (self.tab, self.shelf, self.rooms) = (Some(tab), None, None);
        self.search_for(String::new())
    }

    fn search_for(&mut self, text: String) -> Option<Response> {
        self.search = text;
        self.select(String::new())
    }

    fn select(&mut self, key: String) -> Option<Response> {
        self.selected = key;
        None
    }

    fn close(&mut self) -> Option<Response> {
        self.tab = None;
        Some(Response::Closed)
    }

    fn with_installer<T>(
        &self,
        problems: &mut Problems,
        work: impl FnOnce(&mut Installer, &mut Problems) -> Option<T>,
    ) -> Option<T> {
        let tell = |stage: Stage| {
            let text = match stage {
                Stage::Waiting => text!("Waiting for another install to finish").into(),
                Stage::Downloading {
                    place,
                    done,
                    length: Some(length),
                } => text!(
                    "$share% of $place",
                    share = done * 100 / length.max(1),
                    place = brief(place, 120)
                ),
                Stage::Downloading { place, done, .. } => text!(
                    "$amount KiB of $place",
                    amount = done >> 10,
                    place = brief(place, 120)
                ),
                Stage::Checking(id) => text!("Checking $id", id),
                _ => return,
            };
            _ = self.outbox.send(Response::Busy(text));
        };
        let helpers = InstallHooks {
            code: &|package| self.host.compile(package),
            check: &|package, library, problems| self.host.check(package, library, problems),
            progress: InstallProgress {
                tell: &tell,
                is_cancelled: &|| self.interruptions.load(Ordering::Relaxed) > 0,
                ..InstallProgress::default()
            },
        };
        work(
            &mut Installer::open(&self.home, helpers, problems)?,
            problems,
        )
    }

    fn propose(&mut self, job: Job, then_play: bool, problems: &mut Problems) -> Option<Response> {
        _ = self.outbox.send(Response::Busy(text!("Working").into()));
        let plan = self.with_installer(problems, |installer, problems| match &job {
            Job::Install(sources) => installer.plan_install(sources, problems).map(Some),
            Job::Update(ids) => installer.plan_update(ids, problems).map(Some),
            Job::Rollback(id) => installer
                .plan_rollback(std::slice::from_ref(id), problems)
                .map(Some),
            Job::Enable(id) => installer
                .plan_enable(std::slice::from_ref(id), problems)
                .map(Some),
            Job::Remove(_) => Some(None),
        })?;
        let count = plan.as_ref().map(|plan| plan.changes.len());
        let is_plain = matches!(job, Job::Enable(_)) && count == Some(1);
        self.proposal = Some(Proposal {
            job,
            plan,
            then_play,
        });
        match count {
            Some(0) if then_play => self.confirm(problems),
            Some(0) => {
                (self.proposal, self.word) =
                    (None, Some((text!("No mod needs changing.").into(), false)));
                None
            }
            _ if is_plain => self.confirm(problems),
            _ => None,
        }
    }

    fn confirm(&mut self, problems: &mut Problems) -> Option<Response> {
        let Proposal {
            job,
            plan,
            then_play,
        } = self.proposal.take()?;
        let last = plan
            .as_ref()
            .and_then(|plan| plan.library.package(plan.asked.first()?))
            .cloned();
        let work = |installer: &mut Installer| match (plan, job) {
            (Some(plan), _) => installer.apply(plan),
            (None, Job::Remove(id)) => installer.remove(&[id]),
            (None, _) => Ok(()),
        };
        // Only a change that is made has a word.
        self.word = None;
        let reload = self.change(work, problems);
        let Some(package) = last.filter(|_| then_play && self.word.is_some()) else {
            return reload;
        };
        match package.room_names().next() {
            Some(room) => self.play(package.manifest.id.qualify(room).into(), problems),
            None => {
                _ = self.outbox.send(reload?);
                self.close()
            }
        }
    }

    fn change(
        &mut self,
        work: impl FnOnce(&mut Installer) -> Result<(), Problem>,
        problems: &mut Problems,
    ) -> Option<Response> {
        self.with_installer(problems, |installer, problems| {
            problems.note(work(installer))
        })?;
        if let Some(lists) = &mut self.shelf {
            lists.forget_installed();
        }
        self.rooms = None;
        let mut obstacles = Problems::default();
        let setup = self.host.prepare(&self.room, &mut obstacles);
        let word = match setup {
            Some(_) => text!("Done.").into(),
            None => text!(
                "Done. The room in play can't do without that, so it goes on as it was: $reason",
                reason = brief(&obstacles.first().message, 200)
            ),
        };
        self.word = Some((word, false));
        setup.map(Response::Reload)
    }

    fn play(&mut self, room: PathBuf, problems: &mut Problems) -> Option<Response> {
        _ = self.outbox.send(Response::Busy(text!("Loading").into()));
        let Some(setup) = self.host.prepare(&room, problems) else {
            // So that whoever asked from outside the screens sees why not.
            (self.tab, self.selected) = (
                self.tab.or(Some(Tab::Rooms)),
                room.to_string_lossy().into_owned(),
            );
            return None;
        };
        (self.tab, self.room) = (None, room.clone());
        Some(Response::Play(room, setup))
    }

    fn next(&self) -> Option<Response> {
        let all = rooms::all(
            &self.home,
            &self.host.library(&mut Problems::ignored()),
            &[&self.room],
        );
        let after = all
            .iter()
            .skip_while(|listing| !listing.is(&self.room))
            .skip(1);
        let next = after.into_iter().find(|listing| listing.lacks.is_empty())?;
        Some(Response::Next(Button::new(
            &next.name,
            Action::Play(next.path.clone()),
        )))
    }

    fn page(&mut self, tab: Tab, problems: &mut Problems) -> Page {
        let mut shelf = self.shelf.take().unwrap_or_default();
        let library = shelf
            .library
            .get_or_insert_with(|| self.host.library(&mut Problems::ignored()))
            .clone();
        match tab {
            Tab::Rooms => {
                _ = self
                    .rooms
                    .get_or_insert_with(|| rooms::all(&self.home, &library, &[&self.room]))
            }
            _ => shelf.read_installed(&self.home, &*self.host, problems),
        }
        if tab == Tab::Browse && shelf.offered.is_none() {
            _ = self
                .outbox
                .send(Response::Busy(text!("Reading the indexes").into()));
            let found = self.with_installer(problems, |installer, problems| {
                Some(installer.search(&[], problems))
            });
            // Even if that failed or was cancelled, or every act would wait for it again.
            shelf.offered = Some(found.unwrap_or_default());
        }
        for listing in self.rooms.iter_mut().flatten() {
            listing.poll_proof(&self.proofs, &library);
        }
        let listings = self.rooms.as_deref().unwrap_or_default();
        let mut rows = match tab {
            Tab::Installed => shelf.installed_rows(),
            Tab::Browse => shelf.offered_rows(),
            Tab::Rooms => listings
                .iter()
                .map(|listing| listing.row(&self.thumbnails))
                .collect(),
        };
        let words = self.search.to_lowercase();
        rows.retain(|row| {
            let text = format!(
                "{} {} {} {}",
                row.key,
                row.name,
                english(&row.note),
                shelf.description(&row.key)
            )
            .to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        });
        let selected = rows
            .iter()
            .position(|row| row.key == self.selected)
            .or((!rows.is_empty()).then_some(0));
        let details = match (&self.proposal, selected.map(|place| &rows[place]), tab) {
            (Some(proposal), ..) => mods::proposal(&proposal.job, proposal.plan.as_ref()),
            (None, None, _) => Details {
                heading: text!("Nothing matches").into(),
                ..Details::default()
            },
            (None, Some(row), Tab::Installed) => shelf.installed_details(&row.key),
            (None, Some(row), Tab::Browse) => shelf.offered_details(&row.key, &self.acts),
            (None, Some(row), Tab::Rooms) => {
                let listing = listings
                    .iter()
                    .find(|listing| listing.path.to_string_lossy() == row.key);
                listing
                    .map(|listing| listing.details(&self.thumbnails))
                    .unwrap_or_default()
            }
        };
        self.shelf = Some(shelf);
        Page {
            tab,
            search: self.search.clone(),
            rows,
            selected,
            details,
            word: None,
        }
    }
}
