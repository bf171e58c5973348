//! `tables`: the numbers and names in mods' data.

use content::{Cell, Column, Table, did_you_mean};
use sim::ModError;
use wasmtime::Result;

use crate::bindings::nightfalls::api::tables;
use crate::host::Host;

/// The work of handing over one name in a list, besides its bytes.
const WORK_PER_NAME: usize = 20;

impl Host {
    fn table(&mut self, name: &str) -> Result<&Table> {
        let id = self.id.qualify(name);
        let catalogue = &self.world_for(name)?.catalogue;
        let missing = || {
            ModError(format!(
                "named the table `{id}`, which no mod here has; {}",
                did_you_mean(&id, catalogue.table_ids())
            ))
        };
        Ok(catalogue.table(&id).ok_or_else(missing)?)
    }

    /// `read` gives `None` for a column that isn't `what` was asked for.
    fn cell<T>(
        &mut self,
        [name, row, column]: [&str; 3],
        what: &str,
        read: impl Fn(&Column, Option<&Cell>) -> Option<T>,
    ) -> Result<T> {
        self.world_for(row)?;
        self.world_for(column)?;
        let table = self.table(name)?;
        let lacking = |sort: &str, wanted: &str, help: String| {
            ModError(format!(
                "named the {sort} `{wanted}`, which the table `{name}` doesn't have; {help}"
            ))
        };
        let cells = &table
            .row(row)
            .ok_or_else(|| {
                lacking(
                    "row",
                    row,
                    did_you_mean(row, table.rows.iter().map(|row| &row.id)),
                )
            })?
            .cells;
        let form = table
            .columns
            .get(column)
            .ok_or_else(|| lacking("column", column, did_you_mean(column, table.columns.keys())))?;
        Ok(read(form, cells.get(column)).ok_or_else(|| {
            ModError(format!(
                "read the column `{column}` of `{name}` as {what}, which it isn't"
            ))
        })?)
    }
}

impl tables::Host for Host {
    fn rows(&mut self, table: String) -> Result<Vec<String>> {
        let ids: Vec<_> = self
            .table(&table)?
            .rows
            .iter()
            .map(|row| row.id.clone())
            .collect();
        self.charge(ids.iter().map(|id| WORK_PER_NAME + id.len()).sum())?;
        Ok(ids)
    }

    fn number(&mut self, table: String, row: String, column: String) -> Result<f32> {
        self.cell(
            [&table, &row, &column],
            "a number or a flag",
            |column, cell| match (column, cell) {
                (_, Some(Cell::Number(number))) => Some(*number),
                (Column::Number | Column::Flag, None) => Some(0.0),
                _ => None,
            },
        )
    }

    fn text(&mut self, table: String, row: String, column: String) -> Result<String> {
        let id = self.id.qualify(&table);
        let owner = id.split_once(':').map_or("", |(owner, _)| owner);
        let text = self.cell([&table, &row, &column], "text", |column, cell| {
            match (column, cell) {
                (Column::Number | Column::Flag | Column::Amounts(_), _) => None,
                (Column::Kind | Column::Sound, Some(Cell::Text(name))) if !name.contains(':') => {
                    Some(format!("{owner}:{name}"))
                }
                (_, Some(Cell::Text(text))) => Some(sim::cut(text)),
                _ => Some(String::new()),
            }
        })?;
        Ok(self.hand_over(Some(text))?.unwrap_or_default())
    }

    fn amounts(
        &mut self,
        table: String,
        row: String,
        column: String,
    ) -> Result<Vec<(String, f32)>> {
        let amounts = self.cell([&table, &row, &column], "amounts", |column, cell| {
            match (column, cell) {
                (_, Some(Cell::Amounts(amounts))) => Some(Vec::from_iter(amounts.clone())),
                (Column::Amounts(_), None) => Some(Vec::new()),
                _ => None,
            }
        })?;
        self.charge(
            amounts
                .iter()
                .map(|(name, _)| WORK_PER_NAME + name.len())
                .sum(),
        )?;
        Ok(amounts)
    }
}
