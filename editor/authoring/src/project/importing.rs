//! Copying downloaded art into a mod, with the side files and the licences that go with it.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use content::{GltfOutline, ModFiles, Problem, limits, read_file};
use walkdir::WalkDir;

use super::items::{Item, Sort};
use super::loading::Loaded;
use super::plan::FilePlan;
use crate::modding::credits::is_credit;
use crate::modding::file_problem;
use crate::text::notation::candidates;

/// How many folders above a lone file its side files and its licence are looked for.
const LEVELS: usize = 4;
/// Files in a folder that is imported, of any sort.
const MOST_FILES: usize = 50_000;
const SIDE_ENDINGS: [&str; 5] = ["bin", "png", "jpg", "jpeg", "webp"];

/// The folder of a mod that a file goes in, by its ending.
fn folder_for(file: &Path) -> Option<&'static str> {
    let ending = file
        .extension()?
        .to_str()
        .filter(|ending| !ending.eq_ignore_ascii_case("ron"))?;
    ["models", "sounds", "textures"]
        .into_iter()
        .find(|folder| ModFiles::art_name(&format!("{folder}/art.{ending}")).is_some())
}

/// What goes in one of a mod's folders, with the same paths from one another.
struct Batch {
    folder: &'static str,
    /// Those that are items.
    art: Vec<PathBuf>,
    companions: BTreeSet<PathBuf>,
}

impl FilePlan {
    /// Each of `sources` is a file or a folder. Gives the items that come of them.
    pub fn import(&mut self, sources: &[PathBuf], loaded: &Loaded) -> Result<Vec<Item>, Problem> {
        let mut items = Vec::new();
        for source in sources {
            let source =
                dunce::canonicalize(source).map_err(|error| file_problem(source, error))?;
            if source.starts_with(self.folder()) {
                return Err(Problem::error(format!(
                    "`{}` is in this mod already",
                    source.display()
                )));
            }
            let found = match source.is_dir() {
                true => self.import_folder(&source, loaded, &items)?,
                false => self.import_file(&source, loaded, &items)?,
            };
            items.extend(found);
        }
        Ok(items)
    }

    fn import_file(
        &mut self,
        file: &Path,
        loaded: &Loaded,
        earlier: &[Item],
    ) -> Result<Vec<Item>, Problem> {
        let folder = folder_for(file).ok_or_else(|| nothing_to_import(file))?;
        let batch = Batch {
            folder,
            art: vec![file.into()],
            companions: side_files(file)?.into_iter().collect(),
        };
        let all = || batch.art.iter().chain(&batch.companions);
        let top = file
            .ancestors()
            .skip(1)
            .find(|top| all().all(|file| file.starts_with(top)))
            .unwrap_or(file);
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let places = [String::new()]
            .into_iter()
            .chain(candidates(&stem).map(|name| format!("{name}/")));
        let items = self.copy(&batch, top, places, (loaded, earlier))?;
        self.add_licences(&licences_near(file), &format!("{folder}/{stem}"))?;
        Ok(items)
    }

    fn import_folder(
        &mut self,
        top: &Path,
        loaded: &Loaded,
        earlier: &[Item],
    ) -> Result<Vec<Item>, Problem> {
        let walk = WalkDir::new(top).sort_by_file_name().into_iter();
        let visible = walk.filter_entry(|entry| {
            entry.depth() == 0
                || !entry.file_name().to_string_lossy().starts_with(['.'])
                    && entry.file_name() != "__MACOSX"
        });
        let entries = visible
            .take(MOST_FILES + 1)
            .collect::<Result<Vec<_>, _>>()
            .map_err(|error| file_problem(top, error))?;
        if entries.len() > MOST_FILES {
            return Err(Problem::error(format!(
                "`{}` holds more than {MOST_FILES} files",
                top.display()
            ))
            .help("choose the kit's own folder"));
        }
        let files = Vec::from_iter(
            entries
                .into_iter()
                .filter(|entry| entry.file_type().is_file())
                .map(walkdir::DirEntry::into_path),
        );
        let credits = BTreeSet::from_iter(
            files
                .iter()
                .filter(|file| is_credit(&library::path_within(top, file)))
                .cloned(),
        );
        let (name, mut items) = (
            top.file_name().unwrap_or_default().to_string_lossy(),
            Vec::new(),
        );
        for folder in ["models", "sounds", "textures"] {
            let mut art = Vec::from_iter(
                files
                    .iter()
                    .filter(|file| folder_for(file) == Some(folder))
                    .cloned(),
            );
            // A kit's pictures are its previews and its models' own textures. It may have one model in two formats.
            art.retain(|_| folder != "textures" || items.is_empty());
            let mut names = BTreeSet::new();
            art.retain(|file| {
                names.insert(ModFiles::art_name(&format!(
                    "{folder}/{}",
                    library::path_within(top, file)
                )))
            });
            if art.is_empty() {
                continue;
            }
            let mut companions = credits.clone();
            for file in &art {
                companions.extend(side_files(file)?);
            }
            let common = top
                .ancestors()
                .find(|common| companions.iter().all(|file| file.starts_with(common)))
                .unwrap_or(top);
            let places = candidates(&name).map(|name| format!("{name}/"));
            items.extend(self.copy(
                &Batch {
                    folder,
                    art,
                    companions,
                },
                common,
                places,
                (loaded, earlier),
            )?);
            if credits.is_empty() {
                self.add_licences(&licences_near(top), &format!("{folder}/{name}"))?;
            }
        }
        (!items.is_empty())
            .then_some(items)
            .ok_or_else(|| nothing_to_import(top))
    }

    /// Copies a batch, with its paths from `top`, to the first of `places` at which it replaces nothing.
    fn copy(
        &mut self,
        batch: &Batch,
        top: &Path,
        mut places: impl Iterator<Item = String>,
        (loaded, earlier): (&Loaded, &[Item]),
    ) -> Result<Vec<Item>, Problem> {
        let (mut files, mut room) = (Vec::new(), limits::MOD_BYTES);
        for file in batch.art.iter().chain(&batch.companions) {
            let limit = if batch.folder == "sounds" {
                limits::SOUND_BYTES
            } else {
                limits::MODEL_BYTES
            };
            let bytes = read_file(file, limit)?;
            room = room.checked_sub(bytes.len() as u64).ok_or_else(|| {
                Problem::error(format!(
                    "these files are larger than a mod's limit of {} MiB",
                    limits::MOD_BYTES >> 20
                ))
                .help("import fewer")
            })?;
            files.push((library::path_within(top, file), bytes));
        }
        let path = |place: &str, within: &str| format!("{}/{place}{within}", batch.folder);
        let is_free = |place: &String| {
            files.iter().all(|(within, bytes)| {
                let item = Item::at(&path(place, within));
                let clashes = |other: &Item| {
                    item.sort != Sort::Other
                        && (other.sort, &other.name) == (item.sort, &item.name)
                        && other.path != item.path
                };
                !loaded.items.iter().chain(earlier).any(clashes)
                    && (!self.has(&item.path)
                        || self.bytes(&item.path).is_ok_and(|known| known == *bytes))
            })
        };
        let place = places.find(is_free).unwrap_or_default();
        let items = Vec::from_iter(
            files[..batch.art.len()]
                .iter()
                .map(|(within, _)| Item::at(&path(&place, within))),
        );
        for (within, bytes) in files {
            self.put(&path(&place, &within), bytes);
        }
        Ok(items)
    }

    /// Each goes at `prefix`, a hyphen and its own name.
    fn add_licences(&mut self, licences: &[PathBuf], prefix: &str) -> Result<(), Problem> {
        if licences.is_empty() {
            self.notes.push(
                "no licence was found beside it, so check its terms before you share it".into(),
            );
        }
        for licence in licences {
            let (bytes, name) = (
                read_file(licence, limits::TEXT_BYTES)?,
                licence.file_name().unwrap_or_default().to_string_lossy(),
            );
            let mut paths = candidates(prefix).map(|prefix| format!("{prefix}-{name}"));
            let path = paths
                .find(|path| !self.has(path) || self.bytes(path).is_ok_and(|known| known == bytes))
                .unwrap_or_default();
            self.notes.push(format!(
                "its licence is taken to be `{}`",
                licence.display()
            ));
            self.put(&path, bytes);
        }
        Ok(())
    }
}

fn nothing_to_import(source: &Path) -> Problem {
    let help = match source
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
    {
        true => "unpack it, and import its folder",
        false => {
            "models are glTF (`.glb` or `.gltf`); sounds are WAV, Ogg, MP3 or FLAC; textures are PNG, JPEG or WebP"
        }
    };
    Problem::error(format!(
        "`{}` isn't art that the game reads",
        source.display()
    ))
    .help(help)
}

/// A downloaded file could name any file of the user's, so only buffers and pictures near it are taken.
fn side_files(file: &Path) -> Result<Vec<PathBuf>, Problem> {
    if folder_for(file) != Some("models") {
        return Ok(Vec::new());
    }
    let outline = GltfOutline::of(&read_file(file, limits::MODEL_BYTES)?);
    let find = |named: String| {
        let refuse = |reason: &str| {
            Problem::error(format!(
                "`{}` needs `{named}`, which {reason}",
                file.display()
            ))
            .help("export it again as one `.glb` file")
        };
        let (mut found, mut levels) = (file.with_file_name(""), 0);
        for step in Path::new(&named).components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir if levels < LEVELS && found.pop() => levels += 1,
                Component::Normal(name) if !name.to_string_lossy().starts_with('.') => {
                    found = entry_called(&found, &name.to_string_lossy())
                        .ok_or_else(|| refuse("isn't there"))?
                }
                _ => return Err(refuse("is hidden, or too far from it")),
            }
        }
        let is_fit = found.extension().is_some_and(|ending| {
            SIDE_ENDINGS
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known))
        });
        is_fit
            .then_some(found)
            .ok_or_else(|| refuse("is neither a buffer nor a picture"))
    };
    outline.side_paths().map(find).collect()
}

/// In any letter case, and no link.
fn entry_called(folder: &Path, name: &str) -> Option<PathBuf> {
    let is_no_link = |path: &PathBuf| {
        path.symlink_metadata()
            .is_ok_and(|facts| !facts.is_symlink())
    };
    let in_any_case = || {
        Some(
            folder
                .read_dir()
                .ok()?
                .flatten()
                .find(|entry| {
                    content::folded(&entry.file_name().to_string_lossy()) == content::folded(name)
                })?
                .path(),
        )
    };
    Some(folder.join(name))
        .filter(is_no_link)
        .or_else(in_any_case)
        .filter(is_no_link)
}

/// Those of the nearest folder above it that has any.
fn licences_near(source: &Path) -> Vec<PathBuf> {
    let is_a_licence = |name: &str| {
        is_credit(name)
            && ["licen", "copying", "credit", "attribution"]
                .iter()
                .any(|word| name.to_lowercase().contains(word))
    };
    let each = source.ancestors().skip(1).take(LEVELS + 1).map(|folder| {
        let files = folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.file_type().is_ok_and(|sort| sort.is_file()));
        BTreeSet::from_iter(
            files
                .filter(|entry| is_a_licence(&entry.file_name().to_string_lossy()))
                .map(|entry| entry.path()),
        )
    });
    each.into_iter()
        .find(|found| !found.is_empty())
        .into_iter()
        .flatten()
        .collect()
}
