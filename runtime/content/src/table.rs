//! `tables/NAME.ron`: numbers and names for a mod's code, in typed columns, so that a name of
//! something that is gone is found before the game is played.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::catalogue::Catalogue;
use crate::ids::ModId;
use crate::kind::Kind;
use crate::limits;
use crate::problem::{Problem, Problems, did_you_mean};
use crate::property::Form;
use crate::source::{Source, Spot};

crate::quantity!(Figure, "a number", -1e9, 1e9);

#[derive(Debug)]
pub struct Table {
    pub columns: BTreeMap<String, Column>,
    /// As they are written.
    pub rows: Vec<Row>,
    by_id: BTreeMap<String, usize>,
    source: Source,
}

#[derive(Debug)]
pub struct Row {
    pub id: String,
    /// Those that it gives.
    pub cells: BTreeMap<String, Cell>,
    /// Among those that are written.
    place: usize,
}

/// A kind is `mod:name`, or `name` for one of this mod's.
#[derive(Debug, Deserialize)]
pub enum Column {
    Number,
    Flag,
    Text,
    Kind,
    Sound,
    /// The id of a row in this other table of the mod's, or in its own.
    Row(String),
    /// A move of the kind in this column of the same row.
    Move(String),
    /// One of the choices of this kind's property.
    Choice(String, String),
    /// A number for each of some of this kind's properties.
    Amounts(String),
}

#[derive(Debug)]
pub enum Cell {
    /// A flag is 1 or 0.
    Number(f32),
    Text(String),
    Amounts(BTreeMap<String, f32>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Head {
    columns: BTreeMap<String, Column>,
    #[serde(rename = "rows")]
    _rows: IgnoredAny,
}

impl Column {
    fn read(&self, spot: Spot) -> Result<Cell, Problem> {
        Ok(match self {
            Self::Number => Cell::Number(spot.read::<Figure>()?.0),
            Self::Flag => Cell::Number(spot.read::<bool>()?.into()),
            Self::Amounts(_) => Cell::Amounts(
                spot.read::<BTreeMap<String, Figure>>()?
                    .into_iter()
                    .map(|(name, figure)| (name, figure.0))
                    .collect(),
            ),
            _ => Cell::Text(spot.read()?),
        })
    }
}

impl Table {
    pub(crate) fn read(source: Source, problems: &mut Problems) -> Option<Self> {
        let Head { columns, .. } = problems.note(source.top().read())?;
        problems.note(
            source
                .top()
                .field("columns")
                .declares(columns.len(), "columns"),
        )?;
        let listed = source.top().field("rows");
        if listed.items().len() > limits::ROWS {
            let problem = listed.key_error(format!("there are more than {} rows", limits::ROWS));
            return problems.note(Err(problem.help("split it into several tables")));
        }
        let ids = listed.each(problems, |spot| {
            spot.get("id")
                .ok_or_else(|| {
                    spot.error("this row has no `id`")
                        .help("begin it like `(id: \"name\", ...)`")
                })?
                .read::<String>()
        });
        let (mut rows, mut by_id) = (Vec::new(), BTreeMap::new());
        for (place, id) in ids {
            let spot = listed.item(place);
            if by_id.insert(id.clone(), rows.len()).is_some() {
                problems.push(
                    spot.field("id")
                        .error(format!("there are two rows `{id}`"))
                        .help("rename one of them"),
                );
            }
            let cells = spot
                .names()
                .filter(|name| *name != "id")
                .filter_map(|name| {
                    let unknown = || {
                        spot.field(name)
                            .key_error(format!("this table has no column `{name}`"))
                            .help(did_you_mean(name, columns.keys()))
                    };
                    let cell = columns
                        .get(name)
                        .ok_or_else(unknown)
                        .and_then(|column| column.read(spot.field(name)));
                    Some((name.to_owned(), problems.note(cell)?))
                });
            rows.push(Row {
                id,
                cells: cells.collect(),
                place,
            });
        }
        Some(Self {
            columns,
            rows,
            by_id,
            source,
        })
    }

    pub fn row(&self, id: &str) -> Option<&Row> {
        self.rows.get(*self.by_id.get(id)?)
    }
}

impl Catalogue {
    /// `id` is `mod:name`.
    pub fn table(&self, id: &str) -> Option<&Table> {
        let (owner, name) = id.split_once(':')?;
        self.mods.get(&owner.parse().ok()?)?.tables.get(name)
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
                let among = |what: &str, given: &str, known: &[&String], spot: Spot| {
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
                problem
                    .into_iter()
                    .for_each(|problem| problems.push(problem));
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
        head: Spot,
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
                    problem.help("name the column that says whose move it is")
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
