//! Writing a gettext template: every text of a mod's, or of the game's own screens.

use std::path::Path;
use std::sync::Arc;

use content::{Catalogue, Key, Package, Problem, Problems};
use ferrocat_po::{Header, MsgStr, PoFile, PoItem, SerializeOptions};
use indexmap::IndexMap;
use library::Library;

use super::luau_marks::marked_in_script;
use super::marks::{MarkedText, marked_in};
use crate::modding::build;

/// That are noted for one text.
const MOST_PLACES: usize = 8;

/// The template for the game's own screens. A test keeps it as [`game_template`] writes it.
pub const GAME_TEMPLATE: &str = include_str!("../../../templates/nightfalls.pot");

/// For `package`, which is one of `library`'s. With its `folder`, its sources are read; otherwise
/// its code says what they marked.
pub fn mod_template(
    package: &Arc<Package>,
    folder: Option<&Path>,
    library: &Library,
    problems: &mut Problems,
) -> Option<String> {
    let catalogue = Catalogue::merge(&library.active_with(package, problems), problems);
    let of_data = catalogue
        .texts_of(package, problems)
        .into_iter()
        .map(|found| MarkedText {
            text: found.text,
            plural: None,
            path: found.path,
            line: found.line,
        });
    let of_code = problems.note(build::marked_texts(folder, package.code()))?;
    let of_scripts =
        (package.scripts.iter()).flat_map(|(path, file)| marked_in_script(file, path, problems));
    let project = format!("{} {}", package.manifest.id, package.manifest.version);
    Some(template(&project, of_data.chain(of_code).chain(of_scripts)))
}

/// From the game's sources, in the `checkout`.
pub fn game_template(checkout: &Path) -> Result<String, Problem> {
    let walk = walkdir::WalkDir::new(checkout.join("runtime")).sort_by_file_name();
    let files: Vec<_> = walk
        .into_iter()
        .flatten()
        .map(walkdir::DirEntry::into_path)
        .collect();
    let mut marked = marked_in(checkout, &files)?;
    marked.retain(|found| !found.path.contains("/tests/"));
    let names = Key::all()
        .map(|key| key.to_string())
        .filter(|name| name.len() > 1);
    marked.extend(names.map(|text| MarkedText {
        text,
        plural: None,
        path: "runtime/content/src/input/action.rs".into(),
        line: 0,
    }));
    // With no lines, so that the file changes only when a text does.
    Ok(template(
        "Night Falls",
        marked
            .into_iter()
            .map(|found| MarkedText { line: 0, ..found }),
    ))
}

fn template(project: &str, texts: impl Iterator<Item = MarkedText>) -> String {
    let mut items = IndexMap::<String, PoItem>::new();
    for MarkedText {
        text,
        plural,
        path,
        line,
    } in texts.filter(|found| !found.text.is_empty())
    {
        let item = items.entry(text.clone()).or_insert_with(|| new_item(text));
        if plural.is_some() {
            (item.msgid_plural, item.msgstr) = (plural, MsgStr::plural(vec![String::new(); 2]));
        }
        let place = if line > 0 {
            format!("{path}:{line}")
        } else {
            path
        };
        if item.references.len() < MOST_PLACES
            && !item.references.iter().any(|known| *known == place)
        {
            item.references.push(place);
        }
    }
    let headers = [
        ("Project-Id-Version", project),
        ("PO-Revision-Date", "YEAR-MO-DA HO:MI+ZONE"),
        ("Last-Translator", ""),
        ("Language-Team", ""),
        ("Language", ""),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
        ("Plural-Forms", "nplurals=2; plural=(n != 1);"),
    ];
    let headers = headers.map(|(key, value)| Header {
        key: key.into(),
        value: value.into(),
    });
    let file = PoFile {
        headers: headers.into(),
        items: items.into_values().collect(),
        ..PoFile::default()
    };
    ferrocat_po::stringify_po(&file, &SerializeOptions::default())
}

fn new_item(text: String) -> PoItem {
    let mut item = PoItem::new(2);
    if content::message::has_arguments(&text) {
        // By this, gettext's tools check each `$name`.
        item.flags.push("sh-format".into());
    }
    if text.contains('{') {
        item.extracted_comments
            .push("Keep what is in braces: it stands for the player's keys.".into());
    } else if text == "English" {
        item.extracted_comments
            .push("Put the name of your own language here.".into());
    }
    item.msgid = text;
    item
}
