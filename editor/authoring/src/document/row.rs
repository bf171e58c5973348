//! One item of a room's `objects`, with the text around it.

use content::{Entry, Problem, Source, ValueRef};

use crate::text::{after_comma, line_end, starts_line};

/// A `//` comment always has its newline with it, so that any rows can be joined.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Row {
    /// Blank lines, comments and indentation in front.
    pub lead: String,
    /// Empty if this is only the comments that stood above an object which is gone.
    pub text: String,
    /// Its comma, and the rest of its line if that is only comments.
    pub trail: String,
    pub has_comma: bool,
    pub starts_line: bool,
    pub id: String,
    /// `None` if it can't be read. It is saved as it is.
    pub entry: Option<Entry>,
}

impl Row {
    /// The item at `spot` in `text`, given where the row in front ended; and where this one ends.
    pub fn cut(text: &str, from: usize, spot: ValueRef, entry: Option<Entry>) -> (Self, usize) {
        let extent = spot.extent();
        let comma = after_comma(text, extent.end);
        let end = comma.unwrap_or(extent.end);
        let end = line_end(text, end).unwrap_or(end);
        let row = Self {
            lead: text[from..extent.start].into(),
            text: text[extent.clone()].into(),
            trail: text[extent.end..end].into(),
            has_comma: comma.is_some(),
            starts_line: starts_line(text, extent.start).is_some(),
            id: id_of(spot, entry.as_ref()),
            entry,
        };
        (row, end)
    }

    /// This row with other text for its object, which need only be one RON value unless it
    /// `must_read`.
    pub fn holding(&self, text: &str, must_read: bool) -> Result<Self, Problem> {
        let source = Source::fragment(text)?;
        let entry = match Entry::read(source.top()) {
            Err(problem) if must_read => return Err(problem),
            read => read.ok(),
        };
        Ok(Self {
            text: source.text()[source.top().extent()].into(),
            id: id_of(source.top(), entry.as_ref()),
            entry,
            lead: self.lead.clone(),
            trail: self.trail.clone(),
            ..*self
        })
    }

    pub fn is_object(&self) -> bool {
        !self.text.is_empty()
    }

    pub fn prefab(&self) -> Option<&str> {
        self.entry.as_ref()?.prefab.as_deref()
    }

    /// The most that it can add to the file.
    pub fn commas(&self) -> usize {
        let written: usize = [&self.lead, &self.text, &self.trail]
            .map(|text| text.matches(',').count())
            .iter()
            .sum();
        written + usize::from(self.is_object() && !self.has_comma)
    }

    /// The comment at the end of its line, with the space in front.
    pub fn remark(&self) -> &str {
        let after = after_comma(&self.trail, 0).unwrap_or(0);
        self.trail[after..].trim_end()
    }

    /// What stays when its object goes: the lines above it, which may head a whole section, and
    /// its newline if others share its line.
    pub fn remains(&self) -> Option<Self> {
        let above = self.lead.trim_end_matches([' ', '\t']);
        let newline = if self.trail.ends_with("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        let ends_shared_line = !self.starts_line && self.trail.ends_with('\n');
        let lead = [above, if ends_shared_line { newline } else { "" }].concat();
        (!lead.is_empty()).then(|| Self {
            lead,
            ..Self::default()
        })
    }
}

fn id_of(spot: ValueRef, entry: Option<&Entry>) -> String {
    let written = || spot.get("id")?.read().ok();
    let id = entry.map(|entry| entry.id.clone());
    id.or_else(written).unwrap_or_default()
}
