//! The files in mods' `tables` folders. A table is `mod:name`, or `name` for one of this mod's.

use crate::host::tables as host;

/// One row of a table. A cell that it leaves out is 0, false or empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    table: String,
    /// Its `id`.
    pub id: String,
}

/// A table's rows, as they are written.
pub fn rows(table: &str) -> Vec<Row> {
    host::rows(table).iter().map(|id| row(table, id)).collect()
}

/// The row with this id. If there is none, reading it stops the mod.
pub fn row(table: &str, id: &str) -> Row {
    Row {
        table: table.into(),
        id: id.into(),
    }
}

impl Row {
    /// Its cell in a `Number` column.
    pub fn number(&self, column: &str) -> f32 {
        host::number(&self.table, &self.id, column)
    }

    /// Its cell in a `Flag` column.
    pub fn flag(&self, column: &str) -> bool {
        self.number(column) != 0.0
    }

    /// A cell that is written in quotes. A kind or a sound is given as `mod:name`.
    pub fn text(&self, column: &str) -> String {
        host::text(&self.table, &self.id, column)
    }

    /// Each property that its cell in an `Amounts` column names, with its number.
    pub fn amounts(&self, column: &str) -> Vec<(String, f32)> {
        host::amounts(&self.table, &self.id, column)
    }
}
