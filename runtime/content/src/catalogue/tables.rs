//! Looking up the tables of a room's mods, and checking all that their cells name.

use std::collections::BTreeSet;

use super::Catalogue;
use crate::diagnostics::problem::{Problem, Problems, did_you_mean};
use crate::ids::ModId;
use crate::kinds::kind::Kind;
use crate::mods::files::SETTINGS_FILE;
use crate::mods::table::{Cell, Column, Row, Table};
use crate::syntax::source::ValueRef;
use crate::values::property::Form;

impl Catalogue {
    /// `id` is `mod:name`.
    pub fn table(&self, id: &str) -> Option<&Table> {
        let (owner, name) = id.split_once(':')?;
        let patched = self.tables.get(id).map(|table| &**table);
        patched.or_else(|| self.mods.get(&owner.parse().ok()?)?.tables.get(name))
    }

    /// The tables that give an amount of this kind's `property`, for some mod's code to apply.
    pub fn tables_with_amounts_of(&self, kind: &Kind, property: &str) -> Vec<String> {
        let has_amounts = |id: &String| {
            let (table, owner) = (
                self.table(id)?,
                id.split_once(':')?.0.parse::<ModId>().ok()?,
            );
            let is_for_kind = |of: &String| {
                let of = owner.qualify(of).parse().ok();
                of.and_then(|of| self.kind(&of))
                    .is_some_and(|of| of.id == kind.id)
            };
            let mut columns = (table.columns.iter())
                .filter(|(_, column)| matches!(column, Column::Amounts(of) if is_for_kind(of)));
            Some(columns.any(|(name, _)| {
                let mut cells = table.rows.iter().filter_map(|row| row.cells.get(name));
                cells.any(|cell| matches!(cell, Cell::Amounts(all) if all.contains_key(property)))
            }))
        };
        self.table_ids()
            .filter(|id| has_amounts(id) == Some(true))
            .collect()
    }

    /// Adds the rows of its table to the choices of each setting that has `rows_of`.
    pub(super) fn offer_rows_as_choices(&mut self, problems: &mut Problems) {
        let mut all = std::mem::take(&mut self.settings);
        for (owner, settings) in &mut all {
            for (name, property) in &mut settings.declared {
                let (Some(of), Form::Choice(choices)) = (&property.rows_of, &mut property.form)
                else {
                    continue;
                };
                let id = owner.qualify(of);
                let Some(table) = self.table(&id) else {
                    let problem = Problem::error(format!("there is no table `{of}`"));
                    let problem = problem.help(did_you_mean(&id, self.table_ids()));
                    let source = self.mods[owner].files.source(SETTINGS_FILE, problems);
                    problems.push(match source {
                        Some(source) => source.top().field(name).field("rows_of").mark(problem),
                        None => problem,
                    });
                    continue;
                };
                let listed = BTreeSet::from_iter(choices.clone());
                let rows = table.rows.iter().map(|row| row.id.clone());
                choices.extend(rows.filter(|row| !listed.contains(row)));
            }
        }
        self.settings = all;
    }

    /// Each as `mod:name`.
    pub fn table_ids(&self) -> impl Iterator<Item = String> {
        self.mods
            .iter()
            .flat_map(|(id, package)| package.tables.keys().map(|name| id.qualify(name)))
    }

    /// Finds all that `owner`'s `table` names.
    pub(crate) fn check_table(&self, owner: &ModId, table: &Table, problems: &mut Problems) {
        let top = table.source.top();
        for (name, column) in &table.columns {
            let head = top.field("columns").field(name);
            let Some(known) = self.known_to(column, owner, table, head, problems) else {
                continue;
            };
            for row in &table.rows {
                let spot = top.field("rows").item(row.place).field(name);
                let among = |what: &str, given: &str, known: &[&String], spot: ValueRef| {
                    let problem = || {
                        let message = format!("there is no {what} `{given}`");
                        let marked = match column {
                            Column::Amounts(_) => spot.key_error(message),
                            _ => spot.error(message),
                        };
                        marked.help(did_you_mean(given, known))
                    };
                    known
                        .binary_search_by(|known| known.as_str().cmp(given))
                        .is_err()
                        .then(problem)
                };
                let problem = match (column, row.cells.get(name)) {
                    (Column::Kind, Some(Cell::Text(id))) => {
                        self.look_up(&owner.qualify(id), spot, problems);
                        None
                    }
                    (Column::Sound, Some(Cell::Text(id))) => {
                        self.check_sound(&owner.qualify(id), spot, problems);
                        None
                    }
                    (Column::Row(other), Some(Cell::Text(id))) => {
                        among(&format!("row of `{other}` called"), id, &known, spot)
                    }
                    (Column::Choice(_, property), Some(Cell::Text(choice))) => among(
                        &format!("choice of `{property}` called"),
                        choice,
                        &known,
                        spot,
                    ),
                    (Column::Move(of), Some(Cell::Text(name))) => {
                        self.kind_in(row, of, owner).and_then(|kind| {
                            let moves: Vec<_> = kind
                                .body
                                .iter()
                                .flat_map(|body| body.moves.keys())
                                .collect();
                            among(&format!("move of `{}` called", kind.id), name, &moves, spot)
                        })
                    }
                    (Column::Amounts(kind), Some(Cell::Amounts(amounts))) => {
                        amounts.keys().find_map(|name| {
                            among(
                                &format!("number of `{kind}` called"),
                                name,
                                &known,
                                spot.field(name),
                            )
                        })
                    }
                    _ => None,
                };
                if let Some(problem) = problem {
                    problems.push(problem);
                }
            }
        }
    }

    fn kind_in(&self, row: &Row, column: &str, owner: &ModId) -> Option<&Kind> {
        let Cell::Text(id) = row.cells.get(column)? else {
            return None;
        };
        self.kind(&owner.qualify(id).parse().ok()?)
            .map(|kind| &**kind)
    }

    /// The names, in order, that a column's cells choose from, if those are the same in each row.
    /// `None` if the column itself names something that isn't there.
    fn known_to<'a>(
        &'a self,
        column: &Column,
        owner: &ModId,
        table: &Table,
        head: ValueRef,
        problems: &mut Problems,
    ) -> Option<Vec<&'a String>> {
        let mut known: Vec<_> = match column {
            Column::Row(other) => {
                let missing = || {
                    head.string(other)
                        .error(format!("there is no table `{other}`"))
                        .help(did_you_mean(&owner.qualify(other), self.table_ids()))
                };
                problems
                    .note(self.table(&owner.qualify(other)).ok_or_else(missing))?
                    .by_id
                    .keys()
                    .collect()
            }
            Column::Move(of) if !matches!(table.columns.get(of), Some(Column::Kind)) => {
                let problem = head.string(of).error(format!(
                    "this table has no column `{of}` of the type `Kind`"
                ));
                return problems.note(Err(
                    problem.help("name the column of the kind with the move")
                ));
            }
            Column::Choice(kind, name) => {
                let kind = self.look_up(&owner.qualify(kind), head.string(kind), problems)?;
                let Some(Form::Choice(choices)) =
                    kind.props.get(name).map(|property| &property.form)
                else {
                    let problem = head
                        .string(name)
                        .error(format!("`{}` has no `Choice` property `{name}`", kind.id));
                    return problems.note(Err(problem.help(did_you_mean(name, kind.props.keys()))));
                };
                choices.iter().collect()
            }
            Column::Amounts(kind) => {
                let props = self
                    .look_up(&owner.qualify(kind), head.string(kind), problems)?
                    .props
                    .iter();
                props
                    .filter(|(_, property)| {
                        matches!(property.form, Form::Number(..) | Form::Whole(..))
                    })
                    .map(|(name, _)| name)
                    .collect()
            }
            _ => Vec::new(),
        };
        known.sort();
        Some(known)
    }
}
