//! One of a mod's files that is being edited as text or through a form, with its history.

use std::path::Path;

use content::{Problem, limits};
use library::Home;

use crate::open_room::DiskChange;
use crate::storage::{OnDisk, RecoveryWriter, TrackedFile};
use crate::text::Encoding;

pub struct TextFile {
    file: TrackedFile,
    home: Option<Home>,
    text: String,
    encoding: Encoding,
    /// What the file holds. `None` if that is gone, or isn't known to be text.
    saved: Option<String>,
    steps: Vec<TextStep>,
    done: usize,
    /// Whether the latest step takes in further edits of its name.
    is_step_open: bool,
    revision: u64,
    /// With the revision that it has, if it has any.
    recovery: Option<(RecoveryWriter, Option<u64>)>,
}

/// At `start`, one text became the other.
struct TextStep {
    name: String,
    start: usize,
    texts: [String; 2],
}

/// How many bytes the two have in common at their start, and then at their end.
fn common_ends(old: &str, new: &str) -> (usize, usize) {
    let length = |(one, _): (char, char)| one.len_utf8();
    let start: usize = old
        .chars()
        .zip(new.chars())
        .take_while(|(a, b)| a == b)
        .map(length)
        .sum();
    let ends = old[start..].chars().rev().zip(new[start..].chars().rev());
    (start, ends.take_while(|(a, b)| a == b).map(length).sum())
}

impl TextFile {
    pub(super) fn open(path: &Path, home: Option<&Home>) -> Result<Self, Problem> {
        let (file, bytes) = TrackedFile::open(path)?;
        let (text, encoding) = Encoding::read(&bytes, &path.to_string_lossy())?;
        let saved = Some(text.clone());
        Ok(Self {
            file,
            home: home.cloned(),
            text,
            encoding,
            saved,
            steps: Vec::new(),
            done: 0,
            is_step_open: false,
            revision: 0,
            recovery: None,
        })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.bytes(&self.text)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.as_ref() != Some(&self.text)
    }

    /// Edits with one `name` are one step until [`TextFile::commit`].
    pub fn set_text(&mut self, name: &str, text: String) -> Result<(), Problem> {
        if text.len() as u64 > limits::TEXT_BYTES {
            return Err(Problem::error(format!(
                "a file can be at most {} MiB",
                limits::TEXT_BYTES >> 20
            )));
        } else if text == self.text {
            return Ok(());
        }
        if self.is_step_open && self.next_steps()[0] == Some(name) {
            self.undo();
        }
        let (start, end) = common_ends(&self.text, &text);
        let texts = [&self.text, &text].map(|whole| whole[start..whole.len() - end].to_owned());
        self.steps.truncate(self.done);
        self.steps.push(TextStep {
            name: name.into(),
            start,
            texts,
        });
        self.redo();
        self.is_step_open = true;
        Ok(())
    }

    /// Its text with plain newlines, as a text field takes it.
    pub fn plain_text(&self) -> String {
        self.text.replace("\r\n", "\n")
    }

    /// Takes an edit of [`TextFile::plain_text`]. Lines keep their own endings, and new ones get the file's.
    pub fn set_plain_text(&mut self, name: &str, plain: &str) -> Result<(), Problem> {
        let (before, plain) = (self.plain_text(), plain.replace("\r\n", "\n"));
        let (start, end) = common_ends(&before, &plain);
        let pairs = Vec::from_iter(
            self.text
                .match_indices("\r\n")
                .enumerate()
                .map(|(count, (offset, _))| offset - count),
        );
        let in_text = |offset: usize| offset + pairs.partition_point(|pair| *pair < offset);
        let typed = plain[start..plain.len() - end]
            .replace('\n', if pairs.is_empty() { "\n" } else { "\r\n" });
        let text = [
            &self.text[..in_text(start)],
            &typed,
            &self.text[in_text(before.len() - end)..],
        ]
        .concat();
        self.set_text(name, text)
    }

    pub fn commit(&mut self) {
        self.is_step_open = false;
    }

    /// The names of the steps that would be undone and redone.
    pub fn next_steps(&self) -> [Option<&str>; 2] {
        [self.done.checked_sub(1), Some(self.done)]
            .map(|step| Some(self.steps.get(step?)?.name.as_str()))
    }

    /// Gives the offset of the end of what has changed, if anything has.
    pub fn undo(&mut self) -> Option<usize> {
        self.go_over(self.done.checked_sub(1)?, 0)
    }

    pub fn redo(&mut self) -> Option<usize> {
        self.go_over(self.done, 1)
    }

    fn go_over(&mut self, step: usize, side: usize) -> Option<usize> {
        let TextStep { start, texts, .. } = self.steps.get(step)?;
        self.text
            .replace_range(*start..start + texts[1 - side].len(), &texts[side]);
        (self.done, self.is_step_open, self.revision) = (step + side, false, self.revision + 1);
        Some(start + texts[side].len())
    }

    /// Unless the file has changed outside, which it then tells of. The warning is for a failed backup.
    pub fn save(&mut self) -> Result<Result<Option<Problem>, Vec<u8>>, Problem> {
        let _turn = TrackedFile::lock(self.file.path());
        if let Ok(OnDisk::Changed(bytes)) = self.file.look() {
            return Ok(Err(bytes));
        }
        self.commit();
        _ = self.path().parent().map(std::fs::create_dir_all);
        let warning = self.file.save(&self.bytes(), self.home.as_ref())?;
        self.saved = Some(self.text.clone());
        Ok(Ok(warning))
    }

    /// Follows what others have done to the file.
    pub fn look_outside(&mut self) -> DiskChange {
        if !self.file.may_have_changed() {
            return DiskChange::Nothing;
        }
        let problem = match self.file.look() {
            Ok(OnDisk::Same) => return DiskChange::Nothing,
            Ok(OnDisk::Changed(bytes)) if self.saved.is_some() && self.is_unsaved() => {
                return DiskChange::Conflict(bytes);
            }
            Ok(OnDisk::Changed(bytes)) => match self.reload("Reload from disk", &bytes) {
                Ok(()) => return DiskChange::Reloaded,
                Err(problem) => problem,
            },
            Ok(OnDisk::Gone) => {
                self.file.accept(None);
                // With no edits of its own, it would be put back unasked by the next save.
                let problem =
                    Problem::warning(format!("`{}` is gone from the disk", self.path().display()));
                return DiskChange::Lost(if self.is_unsaved() {
                    problem.help("save to put it back")
                } else {
                    problem
                });
            }
            Err(problem) => problem,
        };
        DiskChange::Lost(problem)
    }

    /// Takes the file's version, as a step that can be undone.
    pub fn reload(&mut self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        let (text, encoding) = Encoding::read(bytes, &self.path().to_string_lossy())?;
        self.replace(name, text.clone())?;
        (self.saved, self.encoding) = (Some(text), encoding);
        self.file.accept(Some(bytes));
        Ok(())
    }

    /// Takes a backup's text, as a step that can be undone.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        self.replace("Restore a backup", Encoding::read(bytes, "the backup")?.0)
    }

    /// As one step by itself.
    pub fn replace(&mut self, name: &str, text: String) -> Result<(), Problem> {
        self.commit();
        self.set_text(name, text)?;
        self.commit();
        Ok(())
    }

    /// Lets the file's version be, until the next save puts it in the backups.
    pub fn overrule(&mut self, bytes: &[u8]) {
        self.saved = None;
        self.file.accept(Some(bytes));
    }

    /// Brings the copy that outlives a crash up to date. With `is_wanted` false, there is to be none.
    pub fn keep_unsaved_work(&mut self, is_wanted: bool) -> Option<Problem> {
        let (home, wanted) = (
            self.home.as_ref()?,
            (is_wanted && self.is_unsaved()).then_some(self.revision),
        );
        if wanted.is_some() && self.recovery.is_none() {
            self.recovery = Some((RecoveryWriter::new(home), None));
        }
        let (writer, kept) = self.recovery.as_mut()?;
        if std::mem::replace(kept, wanted) != wanted {
            let text = self.text.clone();
            match wanted {
                Some(_) => writer.keep(move || text, Some(self.file.path())),
                None => writer.clear(),
            }
        }
        writer.failure()
    }
}
