//! A folder of files that are named `NUMBER-name`, and ordered so, since clocks can be set back.

use std::fs::File;
use std::io;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub(super) struct Numbered(pub PathBuf);

/// As much of `text` as any platform takes in a file's name.
pub(super) fn slug(text: &str) -> String {
    let words = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let slug: String = words
        .collect::<Vec<_>>()
        .join("-")
        .to_lowercase()
        .chars()
        .take(40)
        .collect();
    if slug.is_empty() { "room".into() } else { slug }
}

impl Numbered {
    /// Newest first: each one's number, the rest of its name, and its path.
    pub fn list(&self) -> Vec<(u32, String, PathBuf)> {
        let entries = self.0.read_dir().into_iter().flatten().flatten();
        let files = entries.filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let (number, rest) = name.split_once('-')?;
            Some((number.parse().ok()?, rest.into(), entry.path()))
        });
        let mut files: Vec<_> = files.collect();
        files.sort_by(|a, b| b.cmp(a));
        files
    }

    /// Paths for `name` that come after all that are there.
    pub fn next(&self, name: &str) -> io::Result<impl Iterator<Item = PathBuf>> {
        std::fs::create_dir_all(&self.0)?;
        let last = self
            .list()
            .first()
            .map_or(0, |(number, ..)| u64::from(*number));
        Ok((last + 1..).map(move |number| self.0.join(format!("{number:04}-{name}"))))
    }

    /// A new, empty replay, with no more than `most` left in the folder.
    pub fn create(&self, stem: &str, most: usize) -> io::Result<(PathBuf, File)> {
        let replays = self
            .list()
            .into_iter()
            .filter(|(_, name, _)| name.ends_with(".replay"));
        // A file that can't be removed costs only disk space.
        for (.., path) in replays.skip(most - 1) {
            _ = std::fs::remove_file(path);
        }
        for path in self.next(&format!("{stem}.replay"))? {
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return Ok((path, created?)),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }
}
