//! `tables/NAME.ron`: numbers and names for a mod's code, in typed columns, so that a name of
//! something that is gone is found before the game is played.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::diagnostics::problem::{Problem, Problems, did_you_mean};
use crate::ids::Referent;
use crate::limits;
use crate::schema::{Described, Names, Schema};
use crate::syntax::source::{Source, ValueRef};

crate::quantity!(Figure, "a number", -1e9, 1e9);

#[derive(Debug)]
pub struct Table {
    pub columns: BTreeMap<String, Column>,
    /// In the order in which they are written.
    pub rows: Vec<Row>,
    pub(crate) by_id: BTreeMap<String, usize>,
    pub(crate) source: Source,
}

#[derive(Debug)]
pub struct Row {
    pub id: String,
    /// The cells that the row gives, by column.
    pub cells: BTreeMap<String, Cell>,
    /// Among those that are written.
    pub(crate) place: usize,
}

/// A kind is `mod:name`, or `name` for one of this mod's.
#[derive(Debug, Deserialize, Described)]
pub enum Column {
    /// Each cell is a number.
    Number,
    /// Each cell is `true` or `false`, which code reads as 1 or 0.
    Flag,
    /// Each cell is a text, which can be translated.
    Text,
    /// Each cell names a kind: one of this mod's, or `mod:name`.
    Kind,
    /// Each cell names a sound: one of this mod's, or `mod:name`.
    Sound,
    /// `Row("table")` holds the `id` of a row of that table, which can be this one.
    Row(#[form(names = Of(Table))] String),
    /// `Move("column")` holds the name of a move. The move belongs to the kind that the same row has in that column.
    Move(String),
    /// `Choice("kind", "property")` holds one of the choices of that property of that kind.
    Choice(#[form(names = Of(Kind))] String, String),
    /// `Amounts("kind")` holds numbers for some of that kind's properties, as in `{ "health": 18 }`.
    Amounts(#[form(names = Of(Kind))] String),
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
    /// That of its cells.
    pub fn values(&self) -> Schema {
        match self {
            Self::Number => Figure::schema(),
            Self::Flag => Schema::Flag,
            Self::Kind => Schema::Name(Names::Of(Referent::Kind)),
            Self::Sound => Schema::Name(Names::Of(Referent::Sound)),
            Self::Amounts(_) => BTreeMap::<String, Figure>::schema(),
            Self::Text | Self::Row(_) | Self::Move(_) | Self::Choice(..) => Schema::Text,
        }
    }
    fn read(&self, spot: ValueRef) -> Result<Cell, Problem> {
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
