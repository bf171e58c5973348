//! Offering to install the mods that the open room lacks. The editor then hears of them as of any edit.

use authoring::Job;
use content::{Problems, brief};
use library::{InstallHooks, InstallProgress, Installer, Plan};

use crate::editor::Editor;
use crate::prompts::Prompt;

/// A plan to ask about, or `None` for one that has been applied.
pub type Installing = Job<Result<Option<Plan>, Problems>>;

impl Editor {
    /// A button, if there is anything to offer.
    pub(crate) fn offer_missing_mods(&mut self, ui: &mut egui::Ui) {
        let bench = self.bench();
        let lacking = bench
            .available_mods()
            .library
            .lacking_for(bench.document().room());
        if lacking.is_empty() || self.home.is_none() {
            return;
        }
        let button = egui::Button::new(brief(&format!("Install {}…", lacking.join(", ")), 80));
        if ui.add_enabled(self.installing.is_none(), button).clicked() {
            self.with_installer(move |installer, problems| {
                installer.plan_install(&lacking, problems).map(Some)
            });
        }
    }

    pub(crate) fn install(&mut self, plan: Plan) {
        self.with_installer(|installer, problems| {
            problems.note(installer.apply(plan)).map(|()| None)
        });
    }

    /// On a thread, as it may wait for a server or for another install.
    fn with_installer(
        &mut self,
        work: impl FnOnce(&mut Installer, &mut Problems) -> Option<Option<Plan>> + Send + 'static,
    ) {
        let (Some(home), sandbox) = (self.home.clone(), self.sandbox.clone()) else {
            return;
        };
        self.installing = Some(Job::begin(move |progress| {
            let helpers = InstallHooks {
                code: &|package| sandbox.compile(package).map(drop),
                check: &|package, library, problems| {
                    authoring::check_mod(package, library, &sandbox, problems)
                },
                progress: InstallProgress {
                    is_cancelled: &|| progress.is_cancelled(),
                    ..InstallProgress::default()
                },
            };
            let mut problems = Problems::default();
            let done = Installer::open(&home, helpers, &mut problems)
                .and_then(|mut installer| work(&mut installer, &mut problems));
            done.ok_or(problems)
        }));
    }

    pub(crate) fn poll_install(&mut self) {
        const FAILED: &str = "The mods are not installed";
        if self.prompt.is_some() {
            return;
        }
        match Job::finished(&mut self.installing) {
            Ok(Some(Ok(Some(plan)))) => self.prompt = Some(Prompt::Install(Some(Box::new(plan)))),
            Ok(Some(Ok(None))) => self.show_notice("Installed."),
            Ok(Some(Err(problems))) => self.fail(FAILED, problems.iter()),
            Ok(None) => {}
            Err(fault) => self.fail(FAILED, [&fault]),
        }
    }
}
