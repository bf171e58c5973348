//! Testing the project, packing it, and making a test of a run. Each is done in the background.

use std::path::PathBuf;

use authoring::{Item, Job, RecordedTest, TestReport, Verdict, Verifier};
use content::{Problem, Problems, Severity};
use playthrough::{Inputs, Progress};

use crate::editor::Editor;
use crate::panels::Panel;

pub type Checking = Job<Outcome>;

pub enum Outcome {
    Tested(TestReport),
    /// The zip, and what is left out of it if it is written.
    Packed(PathBuf, Option<Vec<String>>, Problems),
    Recorded(String, Result<RecordedTest, Problem>),
}

impl Editor {
    pub(crate) fn can_check_mod(&self) -> bool {
        self.open_mod.iter().any(|open| open.checking.is_none())
    }

    fn check_mod(
        &mut self,
        doing: &str,
        work: impl FnOnce(Verifier, &Progress) -> Outcome + Send + 'static,
    ) {
        if let (Ok(()), Some(open)) = (self.save_first(true), &mut self.open_mod) {
            let verifier = open.project.verifier(&open.others, &self.sandbox);
            open.checking = Some(Job::begin(move |progress| work(verifier, progress)));
            self.show_notice(format!("{doing}…"));
        }
    }

    pub(crate) fn test_mod(&mut self) {
        self.check_mod(
            "Checking the mod, and playing its tests",
            |verifier, progress| Outcome::Tested(verifier.test(progress)),
        );
    }

    pub(crate) fn pack_mod(&mut self, zip: PathBuf) {
        let home = self.home.clone();
        self.check_mod("Checking the mod, and packing it", move |verifier, _| {
            let mut problems = Problems::default();
            let left_out = verifier.pack(&zip, &mut problems);
            let left_out = left_out.filter(|_| {
                problems
                    .note(library::sign_zip(&zip, home.as_ref()))
                    .is_some()
            });
            Outcome::Packed(zip, left_out, problems)
        });
    }

    /// The inputs of the latest play, and the id of its room, if a test could play them again.
    pub(crate) fn recordable(&self) -> Result<(Inputs, String), Problem> {
        let inputs = self.inputs_from_the_start().ok_or_else(|| {
            Problem::error("there is no run from the room's start").help("play it with F5 first")
        })?;
        let id = self.open_mod.as_ref().and_then(|open| {
            Some(
                open.loaded
                    .package
                    .as_ref()?
                    .manifest
                    .id
                    .qualify(&Item::at(&self.room_in_mod()?).name),
            )
        });
        Ok((
            inputs,
            id.ok_or_else(|| {
                Problem::error("this room isn't one of the mod's")
                    .help("save it in the mod's `rooms`")
            })?,
        ))
    }

    pub(crate) fn record_test(&mut self, name: &str) -> Result<(), Problem> {
        let ((inputs, room), name) = (self.recordable()?, name.to_owned());
        self.check_mod(
            "Playing that run again, for a test",
            move |verifier, progress| {
                Outcome::Recorded(name, verifier.record(&inputs, &room, progress))
            },
        );
        Ok(())
    }

    pub(crate) fn poll_checking(&mut self) -> Result<(), Problem> {
        let is_asking = self.is_asking();
        let Some(open) = self.open_mod.as_mut().filter(|_| !is_asking) else {
            return Ok(());
        };
        match Job::finished(&mut open.checking)? {
            Some(Outcome::Tested(report)) => self.report_tests(&report),
            Some(Outcome::Packed(zip, Some(left_out), problems)) => {
                self.log_problems(&problems);
                if !left_out.is_empty() {
                    self.log.say(
                        None,
                        format!("Left out of the zip: {}", left_out.join(", ")),
                    );
                }
                self.conclude(None, format!("Packed {}", zip.display()));
            }
            Some(Outcome::Packed(_, None, problems)) => {
                self.log_problems(&problems);
                self.conclude(
                    Some(Severity::Error),
                    "The mod has errors, and is not packed".into(),
                );
            }
            Some(Outcome::Recorded(name, test)) => {
                let test = test?;
                let item = self.change_files(
                    &format!("Save the run as the test {name}"),
                    false,
                    |plan, _| plan.add_test(&name, &test),
                )?;
                self.show_item(item, None);
            }
            None => {}
        }
        Ok(())
    }

    fn log_problems(&mut self, problems: &Problems) {
        self.log.clear();
        problems
            .iter()
            .for_each(|problem| self.log.tell_of(problem));
    }

    fn conclude(&mut self, severity: Option<Severity>, text: String) {
        match severity {
            Some(_) => self.show_problem(&Problem::error(&text)),
            None => self.show_notice(&text),
        }
        self.log.say(severity, text);
        self.bring_forward(Panel::Log);
    }

    fn report_tests(&mut self, TestReport { problems, tests }: &TestReport) {
        self.log_problems(problems);
        if problems.count(Severity::Error) > 0 {
            return self.conclude(
                Some(Severity::Error),
                "The mod has errors, so no test is played".into(),
            );
        }
        for (path, tested) in tests {
            let (severity, verdict) = match &tested.verdict {
                Verdict::Passed => (None, "passed".into()),
                Verdict::Failed => (Some(Severity::Error), "failed".into()),
                Verdict::Blocked(lacking) => (
                    Some(Severity::Warning),
                    format!("is blocked: it lacks {}", lacking.join(", ")),
                ),
            };
            self.log.say(severity, format!("{path} {verdict}"));
            tested
                .problems
                .iter()
                .for_each(|problem| self.log.tell_of(problem));
        }
        let count = |verdict| {
            tests
                .iter()
                .filter(|(_, tested)| tested.verdict == verdict)
                .count()
        };
        let (passed, failed) = (count(Verdict::Passed), count(Verdict::Failed));
        let text = match tests.len() {
            0 => "The mod is checked. It has no tests: play a room, and choose Mod, Save this run as a test".into(),
            all => format!("{passed} passed, {failed} failed, {} blocked", all - passed - failed),
        };
        self.conclude((failed > 0).then_some(Severity::Error), text);
    }
}
