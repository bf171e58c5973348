//! A value of a file as a form shows it. A patch, and a kind with `like`, are shown as the whole kind that they make.

use content::{ModId, Problem, Source, ValueRef, patched_kind};

use super::comparing::{Difference, are_same, differences};
use super::edit::FormEdit;
use super::overriding::Overrides;
use super::path::ValuePath;

#[derive(Clone)]
pub struct FormView {
    file: Source,
    /// Where the value is in the file.
    root: ValuePath,
    inherited: Option<Inherited>,
}

#[derive(Clone)]
struct Inherited {
    base: Source,
    merged: Source,
    by: ModId,
}

impl FormView {
    /// The value at `root` in `file`.
    pub fn of(file: Source, root: ValuePath) -> Result<Self, Problem> {
        let view = Self {
            file,
            root,
            inherited: None,
        };
        view.root
            .find(view.file.top())
            .ok_or_else(|| Problem::error(format!("there is no `{}` in this file", view.root)))?;
        Ok(view)
    }

    /// Has it show `base`, with its own value as the mod `by`'s changes to that.
    pub fn over(mut self, base: Source, by: &ModId) -> Result<Self, Problem> {
        let merged = patched_kind(&base, self.own(), by)?;
        self.inherited = Some(Inherited {
            base,
            merged,
            by: by.clone(),
        });
        Ok(self)
    }

    /// What the file itself says.
    pub fn own(&self) -> ValueRef<'_> {
        self.root.find(self.file.top()).unwrap_or(self.file.top())
    }

    pub fn top(&self) -> ValueRef<'_> {
        self.inherited
            .as_ref()
            .map_or_else(|| self.own(), |inherited| inherited.merged.top())
    }

    pub fn inherits(&self) -> bool {
        self.inherited.is_some()
    }

    /// It differs for each file, and for each value of a file of several.
    pub fn name(&self) -> (&str, &ValuePath) {
        (self.file.path(), &self.root)
    }

    /// Whether what it inherits has a value at `path`.
    pub fn is_inherited(&self, path: &ValuePath) -> bool {
        self.inherited
            .iter()
            .any(|inherited| path.find(inherited.base.top()).is_some())
    }

    /// Whether the value at `path` is this file's doing.
    pub fn is_own(&self, path: &ValuePath) -> bool {
        let base = self
            .inherited
            .as_ref()
            .and_then(|inherited| path.find(inherited.base.top()));
        !are_same(base, path.find(self.top()))
    }

    /// From what it inherits.
    pub fn differences(&self) -> Vec<Difference> {
        let each = self.inherited.iter().map(|inherited| {
            differences(
                Some(inherited.base.top()),
                Some(self.top()),
                &ValuePath::default(),
            )
        });
        each.flatten().collect()
    }

    /// The file's text after these edits, each with its path from [`FormView::top`].
    pub fn edited(&self, edits: &[(ValuePath, FormEdit)]) -> Result<String, Problem> {
        let mut view = self.clone();
        for (path, edit) in edits {
            let text = view.after(path, edit)?;
            let plain = Self::of(Source::fragment(&text)?, self.root.clone())?;
            view = match &self.inherited {
                Some(Inherited { base, by, .. }) => plain.over(base.clone(), by)?,
                None => plain,
            };
        }
        Ok(view.file.text().into())
    }

    fn after(&self, path: &ValuePath, edit: &FormEdit) -> Result<String, Problem> {
        let Some(Inherited { base, merged, by }) = &self.inherited else {
            return edit.apply(self.file.text(), &self.root.then(&path.0));
        };
        let edit = match (edit, path.find(base.top())) {
            (FormEdit::Reset, Some(inherited)) => &FormEdit::Set(inherited.written().into()),
            _ => edit,
        };
        let wanted = Source::fragment(&edit.apply(merged.text(), path)?)?;
        let overrides = Overrides {
            own: self.own(),
            base,
            shown: merged.top(),
            wanted: wanted.top(),
            by,
        };
        FormEdit::Set(overrides.after(path, edit)?).apply(self.file.text(), &self.root)
    }
}
