//! One edit of one value, made in the text that holds it.

use content::{Problem, Source, quoted};

use super::path::{Segment, ValuePath};
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub enum FormEdit {
    /// To this RON. One past the end of a list adds an item.
    Set(String),
    Remove,
    /// Back to what it is when its file doesn't give it.
    Reset,
    /// Gives an entry of a map this key, or a field this name.
    Rename(String),
    /// Swaps an item of a list with the one before it.
    Raise,
}

impl FormEdit {
    pub fn apply(&self, text: &str, path: &ValuePath) -> Result<String, Problem> {
        let source = Source::fragment(text)?;
        let find = |path: &ValuePath| {
            path.find(source.top())
                .ok_or_else(|| Problem::error(format!("there is no `{path}` to change")))
        };
        let mut changed = text.to_owned();
        match (self, path.0.last()) {
            (Self::Set(value), _) => {
                let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
                changed = text::set(
                    text,
                    &path.steps(),
                    &value.replace("\r\n", "\n").replace('\n', newline),
                )?;
            }
            (Self::Remove | Self::Reset, _) => changed = text::remove_only(text, &path.steps())?,
            (Self::Rename(name), Some(segment)) => {
                if find(&path.parent())?.get(name).is_some() {
                    return Err(
                        Problem::error(format!("there is already one called `{name}`"))
                            .help("choose another name"),
                    );
                }
                let key = if matches!(segment, Segment::Key(_)) {
                    quoted(name)
                } else {
                    name.clone()
                };
                changed.replace_range(find(path)?.key_span(), &key);
            }
            (Self::Raise, Some(&Segment::Item(index @ 1..))) => {
                let (earlier, later) = (find(&path.parent().item(index - 1))?, find(path)?);
                changed.replace_range(later.span(), earlier.written());
                changed.replace_range(earlier.span(), later.written());
            }
            _ => {}
        }
        Source::fragment(&changed).map_err(Problem::unplaced)?;
        Ok(changed)
    }
}
