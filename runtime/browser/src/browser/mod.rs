//! The thread behind the screens: what is open, and what each act does.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use content::{Problem, Problems, Severity, Task, brief, catch_panic, text};
use library::{Home, InstallHooks, InstallProgress, Installer, Library, Plan, Stage};

use crate::files::{self, Folder};
use crate::host::Host;
use crate::mods::ModLists;
use crate::offers::Offers;
use crate::page::{Action, Button, Details, HubRoom, Job, Page, Response, Tab};
use crate::proofs::Proofs;
use crate::records::{RoomRecords, Win};
use crate::rooms::{self, Listing};
use crate::thumbnails::Thumbnails;
use crate::title::{self, Title};

mod pages;
mod sharing;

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
            installed: ModLists::default(),
            offers: None,
            rooms: None,
            records: None,
            folder: None,
            tried: None,
            win: None,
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
        has_more: false,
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
    installed: ModLists,
    offers: Option<Offers>,
    rooms: Option<Vec<Listing>>,
    records: Option<RoomRecords>,
    folder: Option<Folder>,
    /// The room in play, if that is in a temporary profile.
    tried: Option<HubRoom>,
    /// The latest, until it has been submitted.
    win: Option<Win>,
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
            Action::Redraw | Action::Report(_) | Action::Confirm | Action::Won(_)
        ) {
            (self.word, self.proposal) = (None, None);
        }
        let answer = match act {
            Action::Open(Tab::Records) => self.show_records(self.room_on_a_hub(), &mut problems),
            Action::Open(Tab::Files) => {
                self.open(Tab::Files);
                let last = self
                    .folder
                    .take()
                    .map(|folder| folder.path)
                    .filter(|path| path.is_dir());
                self.open_folder(&last.unwrap_or_else(Home::downloads), &mut problems)
            }
            Action::Open(tab) => self.open(tab),
            Action::OpenFolder(path) => {
                self.search_for(String::new());
                self.open_folder(&path, &mut problems)
            }
            Action::Search(text) => {
                if let Some(path) =
                    files::whole_path(&text).filter(|_| self.tab == Some(Tab::Files))
                {
                    self.open_folder(files::folder_showing(&path), &mut problems);
                }
                self.search_for(text)
            }
            Action::Try(room) => self.try_out(room, &mut problems),
            Action::AddIndex(address) => self.add_index(&address, &mut problems),
            Action::ShowRecords(room) => self.show_records(Some(room), &mut problems),
            Action::Submit => self.submit(&mut problems),
            Action::Watch(replay) => self.watch(replay),
            Action::Select(key) => self.select(key),
            Action::Propose(job) => self.propose(job, false, &mut problems),
            Action::Confirm => self.confirm(&mut problems),
            Action::Disable(id) => self.change(|installer| installer.disable(&[id]), &mut problems),
            Action::Set(choice) => {
                self.change(|installer| installer.choose(&choice), &mut problems)
            }
            Action::Drop(room) if files::is_a_room(&room) => {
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
            Action::Continue(room) => self.play(room, &mut problems).map(|answer| match answer {
                Response::Play(room, setup) => Response::Continue(room, setup),
                other => other,
            }),
            Action::GoToTitle => self.backdrop(),
            Action::Title => Some(Response::Title(Title::of(
                &self.home,
                &self.host.library(&mut Problems::ignored()),
            ))),
            Action::Won(replay) => Some(Response::Won {
                has_records: self.note_win(replay),
                next: self.next(),
            }),
            Action::Close => self.close(),
            Action::Report(reason) => problems.note(Err(Problem::error(reason))),
            Action::Cancel | Action::Redraw => None,
        };
        if let Some(answer) = answer {
            self.outbox.send(answer).ok()?;
        }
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
        (self.installed, self.offers, self.rooms, self.proposal) = Default::default();
        let tab = *self.tab.get_or_insert(Tab::Installed);
        self.outbox.send(failure_page(tab, bug)).ok()
    }

    fn open(&mut self, tab: Tab) -> Option<Response> {
        self.tab = Some(tab);
        (self.installed, self.offers, self.rooms) = Default::default();
        self.search_for(String::new())
    }

    fn open_folder(&mut self, path: &std::path::Path, problems: &mut Problems) -> Option<Response> {
        self.folder = Some(problems.note(Folder::read(path))?);
        None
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
        (self.installed, self.rooms) = Default::default();
        if self.tried.is_some() {
            self.word = Some((text!("Done.").into(), false));
            return None;
        }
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
        (self.tab, self.room, self.tried) = (None, room.clone(), None);
        Some(Response::Play(room, setup))
    }

    fn backdrop(&mut self) -> Option<Response> {
        let unheard = &mut Problems::ignored();
        let built_in = Library::built_in(unheard);
        (self.room, self.tried) = (title::games(&built_in).first()?.room.clone(), None);
        self.host
            .prepare_borrowed(&self.room, built_in, unheard)
            .map(Response::Backdrop)
    }

    fn next(&self) -> Option<Button> {
        let all = rooms::all(
            &self.home,
            &self.host.library(&mut Problems::ignored()),
            &[&self.room],
        );
        let after = all
            .iter()
            .skip_while(|listing| !listing.is(&self.room))
            .skip(1);
        let next = after
            .into_iter()
            .find(|listing| listing.lacks.is_empty() && !listing.is_later_part)?;
        Some(Button::new(&next.name, Action::Play(next.path.clone())))
    }
}
