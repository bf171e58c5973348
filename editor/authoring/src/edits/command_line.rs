//! One edit of a room's file, given as a person types it on a command line.

use std::path::Path;

use content::{
    Degrees, Form, Literal, Point, Problem, Problems, Size, Source, Value, did_you_mean,
};
use library::{Home, Library};
use serde::de::DeserializeOwned;

use crate::available_mods::AvailableMods;
use crate::document::{Document, Draft, Target};
use crate::storage::TrackedFile;

const FIELDS: [&str; 7] = ["id", "kind", "prefab", "at", "yaw", "tilt", "size"];

/// Sets `field`, which may be a property, of the object `id` to `value`, and saves as the editor
/// does. Nothing is written unless all is well.
pub fn set_in_file(
    path: &Path,
    [id, field, value]: [&str; 3],
    available_mods: &AvailableMods,
    home: Option<&Home>,
    problems: &mut Problems,
) -> Option<()> {
    if !Library::names_a_file(path) && path.to_string_lossy().contains(':') {
        let shown = path.display();
        let help = format!("open it with `nightfalls edit {shown}`, and save a copy");
        problems.push(Problem::error(format!("`{shown}` is a mod's room, not a file")).help(help));
        return None;
    }
    let _turn = TrackedFile::lock(path);
    let (mut file, bytes) = problems.note(TrackedFile::open(path))?;
    let shown = path.display().to_string();
    let read = Document::read(&shown, &bytes);
    let mut document = read.map_err(|found| problems.extend(found)).ok()?;
    let target = problems.note(only(&document, id, &format!("`{shown}`")))?;
    if document.entry(target).is_none() {
        let source = Source::parse(shown, &bytes, &mut Problems::ignored())?;
        let index = document.keys().position(|key| key == target.key)?;
        problems.note(content::Entry::read(
            source.top().field("objects").item(index),
        ))?;
    }
    let warning = document.edit("Set", available_mods, |draft| {
        set(draft, target, field, value)
    });
    let warning = problems.note(warning.map_err(Problem::unplaced))?;
    let new = problems.note(document.contents().proven_bytes())?;
    let unbacked = if new == bytes {
        None
    } else {
        problems.note(file.save(&new, home))?
    };
    for warning in warning.into_iter().chain(unbacked) {
        problems.push(warning);
    }
    Some(())
}

fn only(document: &Document, id: &str, shown: &str) -> Result<Target, Problem> {
    match document.named(id)[..] {
        [target] => Ok(target),
        [] => {
            let all = document
                .keys()
                .flat_map(|key| document.parts(key).chain([key.into()]));
            let names: Vec<_> = all.map(|target| document.name(target)).collect();
            let help = content::nearest(id, &names).map(|name| format!("did you mean `{name}`?"));
            let problem = Problem::error(format!("{shown} has no object `{id}`"));
            Err(problem.help(help.unwrap_or_else(|| did_you_mean(id, &names))))
        }
        ref several => {
            let message = format!("{shown} has {} objects called `{id}`", several.len());
            Err(Problem::error(message)
                .help("give each its own id; `nightfalls check` shows where they are"))
        }
    }
}

fn read<T: DeserializeOwned>(field: &str, value: &str) -> Result<T, Problem> {
    let read = Source::fragment(value).and_then(|source| source.top().read());
    read.map_err(|mut problem| {
        problem.message = format!("`{value}` won't do for `{field}`: {}", problem.message);
        problem
    })
}

/// Several numbers, whose brackets a shell makes it tempting to leave out.
fn read_numbers<T: DeserializeOwned>(field: &str, value: &str) -> Result<T, Problem> {
    if value.trim_start().starts_with(['(', '[']) {
        read(field, value)
    } else {
        read(field, &format!("({value})"))
    }
}

/// Text, whose quotes a shell takes off.
fn read_text(field: &str, value: &str) -> Result<String, Problem> {
    if value.starts_with('"') {
        read(field, value)
    } else {
        Ok(value.into())
    }
}

/// Gives a warning if the value couldn't be checked.
fn set(
    draft: &mut Draft,
    target: Target,
    field: &str,
    value: &str,
) -> Result<Option<Problem>, Problem> {
    let available_mods = draft.available_mods;
    match field {
        "id" => draft.rename(target, &read_text(field, value)?)?,
        "kind" => draft.set_kind(
            target,
            &available_mods.catalogue.find(&read_text(field, value)?)?.id,
        )?,
        "prefab" => draft.set_prefab(target, &read_text(field, value)?)?,
        "at" => draft.set_at(target, read_numbers::<Point>(field, value)?.0)?,
        "yaw" => draft.set_yaw(target, read::<Degrees>(field, value)?.0)?,
        "tilt" => draft.set_tilt(target, read_numbers::<content::Tilt>(field, value)?.0)?,
        "size" => draft.set_size(target, Some(read_numbers::<Size>(field, value)?.0))?,
        _ => {
            let (name, entry) = (
                field.strip_prefix("props.").unwrap_or(field),
                draft.read(target)?,
            );
            let as_text = || read_text(name, value).map(|text| Literal(Value::Text(text)));
            let Some(kind) = available_mods.kind(&entry.kind) else {
                let warning = Problem::warning(format!(
                    "`{}` isn't loaded, so `{name}` wasn't checked",
                    entry.kind
                ));
                let literal = read::<Literal>(name, value).or_else(|_| as_text())?;
                draft.set_prop(target, name, Some(&literal.0))?;
                return Ok(Some(warning.help("add its mod with `--mod DIR`")));
            };
            let property = kind.props.get(name).ok_or_else(|| {
                let known = kind.props.keys().map(String::as_str).chain(FIELDS);
                let problem =
                    Problem::error(format!("`{}` has no field or property `{name}`", kind.id));
                problem.help(did_you_mean(name, known))
            })?;
            let literal = match property.form {
                Form::Number(..) | Form::Whole(..) | Form::Flag => {
                    read(name, value).or_else(|_| as_text())?
                }
                Form::Objects if value.starts_with('[') => read(name, value)?,
                _ => as_text()?,
            };
            let value = property.accept(name, &literal)?;
            if let Value::Kind(id) = &value {
                available_mods.catalogue.find(id.as_ref())?;
            }
            for id in value.object_ids() {
                let mut siblings = draft.parts(target.key).filter_map(|part| draft.entry(part));
                if !siblings.any(|part| part.id == *id) {
                    only(draft, id, "the room")?;
                }
            }
            draft.set_prop(target, name, Some(&value))?;
        }
    }
    Ok(None)
}
