//! Reading a gettext file, and leaving out each translation that can't be right.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use ferrocat_po::{MsgStr, PoItem};

use super::plural_rule::{MOST_FORMS, PluralRule};
use crate::diagnostics::problem::{Problem, Problems};
use crate::diagnostics::text::Text;
use crate::limits;
use crate::message::COUNT;
use crate::mods::asset::Asset;
use crate::placeholders;

#[derive(Debug)]
pub(super) struct Translation {
    /// One, or one for each of the language's plural forms.
    pub forms: Vec<String>,
    /// There if the English has a plural.
    pub rule: Option<Arc<PluralRule>>,
}

/// Each with its English. One that is wrong is a warning, and is left out.
pub(super) fn read(file: &Asset, problems: &mut Problems) -> Option<BTreeMap<String, Translation>> {
    let text = problems.note(decode(file))?;
    let starts = problems.note(entry_starts(&text))?;
    // The parser makes room for `nplurals` forms in each entry, however many that is. This hides
    // the header from it, and keeps every position.
    let legible = text.text.replace("Plural-Forms", "plural-forms");
    let parsed = ferrocat_po::parse_po(&legible).map_err(|error| {
        let offset = error.position().map_or(0, |position| position.offset());
        let line = text.line_at(offset.min(text.text.len())).1;
        let help = "write `msgid \"English\"` and then `msgstr \"translation\"`, with `\\\"` for a quote in either";
        Problem::error(error.message()).help(help).at(&text, line)
    });
    let parsed = problems.note(parsed)?;
    let header = parsed
        .headers
        .iter()
        .find(|header| header.key.eq_ignore_ascii_case("Plural-Forms"));
    let rule = header
        .map_or(Some(PluralRule::default()), |header| {
            PluralRule::parse(&header.value)
        })
        .map(Arc::new);
    let mut translations = BTreeMap::new();
    // The header is the one entry that the parser keeps apart, and it comes first.
    let headers = starts.len().saturating_sub(parsed.items.len());
    for (item, line) in parsed
        .items
        .into_iter()
        .zip(starts.into_iter().skip(headers))
    {
        let is_a_draft = item.obsolete || item.flags.iter().any(|flag| flag == "fuzzy");
        if is_a_draft || item.msgid.is_empty() || item.msgstr.iter().all(str::is_empty) {
            continue;
        }
        let checked = match translations.contains_key(&item.msgid) {
            true => Err(Problem::warning("this text is translated twice")
                .help("remove one; the first is used")),
            false => check(&item, rule.as_deref()),
        };
        if problems
            .note(checked.map_err(|problem| problem.at(&text, line)))
            .is_some()
        {
            let rule = item.msgid_plural.and(rule.clone());
            let forms = forms(&item.msgstr).map(String::from).collect();
            translations.insert(item.msgid, Translation { forms, rule });
        }
    }
    Some(translations)
}

/// By its byte-order mark, or else by the character set that its header declares.
fn decode(file: &Asset) -> Result<Arc<Text>, Problem> {
    let lossy = String::from_utf8_lossy(&file.bytes);
    let label = lossy
        .split_once("charset=")
        .and_then(|(_, rest)| rest.split(['\\', '"']).next());
    let declared = label.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    let (decoded, encoding, is_malformed) =
        declared.unwrap_or(encoding_rs::UTF_8).decode(&file.bytes);
    let text = Arc::new(Text::new(file.path.clone(), decoded.into_owned()));
    if is_malformed {
        let offset = text.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let problem = Problem::error(format!("this file is not {} text", encoding.name()));
        return Err(problem
            .help("save it as UTF-8, with `charset=UTF-8` in its header")
            .at(&text, offset..offset));
    }
    Ok(text)
}

/// The line of each `msgid`, which the parser doesn't give. It also refuses what the parser would
/// take for an empty text, and counts of forms for which it would make room.
fn entry_starts(text: &Arc<Text>) -> Result<Vec<Range<usize>>, Problem> {
    let (mut starts, mut offset) = (Vec::new(), 0);
    for whole in text.text.split_inclusive('\n') {
        let span = offset..offset + whole.trim_end().len();
        offset += whole.len();
        let line = whole.trim().trim_start_matches("#~").trim_start();
        if line.is_empty() || line.starts_with(['#', '|']) {
            continue;
        }
        let is_quoted = line.strip_suffix('"').is_some_and(|open| {
            open.contains('"') && (open.len() - open.trim_end_matches('\\').len()) % 2 == 0
        });
        if !is_quoted {
            let problem = Problem::error("this line doesn't end with a text in quotes");
            let help = "put the text in straight double quotes, and begin a comment with `#`";
            return Err(problem.help(help).at(text, span));
        }
        let index = line
            .strip_prefix("msgstr[")
            .map(|rest| rest.split(']').next().unwrap_or(rest));
        if index.is_some_and(|index| !index.parse().is_ok_and(|index: usize| index < MOST_FORMS)) {
            let problem = Problem::error(format!(
                "a text can have {MOST_FORMS} forms, counted from 0"
            ));
            return Err(problem.at(text, span));
        }
        if line
            .strip_prefix("msgid")
            .is_some_and(|rest| !rest.starts_with('_'))
        {
            starts.push(span);
        }
    }
    Ok(starts)
}

/// The parser pads a plural to two forms, which is one too many for some languages.
fn forms(given: &MsgStr) -> impl Iterator<Item = &str> {
    given.iter().filter(|form| !form.is_empty())
}

fn check(item: &PoItem, rule: Option<&PluralRule>) -> Result<(), Problem> {
    let refuse = |reason: String, help: String| {
        Err(Problem::warning(format!(
            "this translation {reason}, so the English is shown"
        ))
        .help(help))
    };
    if item.msgctxt.is_some() {
        return refuse(
            "has a `msgctxt`".into(),
            "remove that line; texts are matched by English only".into(),
        );
    }
    let english = [item.msgid.as_str()]
        .into_iter()
        .chain(item.msgid_plural.as_deref());
    let mut known: BTreeSet<_> = english.flat_map(placeholders::all_in).collect();
    let mut needed = known.clone();
    if item.msgid_plural.is_some() {
        let Some(rule) = rule else {
            let help = "write it like `Plural-Forms: nplurals=2; plural=(n > 1);`".into();
            return refuse(
                "needs a `Plural-Forms` header that can be read".into(),
                help,
            );
        };
        if item
            .msgstr
            .iter()
            .take(rule.forms)
            .filter(|form| !form.is_empty())
            .count()
            != rule.forms
        {
            let help = format!(
                "give `msgstr[0]` to `msgstr[{}]`, as the header's `nplurals` says",
                rule.forms - 1
            );
            return refuse(format!("doesn't have {} forms", rule.forms), help);
        }
        // A form can say its number in a word.
        needed.remove(&format!("${COUNT}"));
        known.insert(format!("${COUNT}"));
    }
    for form in forms(&item.msgstr) {
        let given = placeholders::all_in(form);
        let help = || match known.is_empty() {
            true => "the English has no placeholders".into(),
            false => format!(
                "keep these as they are: {}",
                Vec::from_iter(known.clone()).join(", ")
            ),
        };
        if let Some(name) = given.difference(&known).next() {
            return refuse(format!("has an unknown `{name}`"), help());
        } else if let Some(name) = needed.difference(&given).next() {
            return refuse(format!("lacks `{name}`"), help());
        } else if form.len() > limits::TRANSLATION_BYTES {
            return refuse(
                format!("has more than {} bytes", limits::TRANSLATION_BYTES),
                "shorten it".into(),
            );
        }
    }
    Ok(())
}
