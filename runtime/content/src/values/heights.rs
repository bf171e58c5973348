//! A terrain's grid of heights, written as rows of numbers from north to south.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::binding::FromValue;
use super::property::Value;
use crate::diagnostics::problem::brief;
use crate::limits;
use crate::value_error::ValueError;

/// One point of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeightSample {
    /// Above the terrain's foot.
    pub metres: f32,
    /// Whether a path runs over it, which a `*` after its number says.
    pub is_worn: bool,
}

/// At least two rows of two. A clone shares them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Heights {
    columns: usize,
    posts: Arc<[HeightSample]>,
}

impl Heights {
    /// `post` is given each column and row. Counts are brought within what a grid can have.
    pub fn from_fn(
        [columns, rows]: [usize; 2],
        mut post: impl FnMut(usize, usize) -> HeightSample,
    ) -> Self {
        let [columns, rows] = [columns, rows].map(|count| count.clamp(2, limits::TERRAIN_POSTS));
        let posts = (0..columns * rows).map(|place| post(place % columns, place / columns));
        Self {
            columns,
            posts: posts.collect(),
        }
    }

    /// Columns and rows.
    pub fn counts(&self) -> [usize; 2] {
        [self.columns, self.posts.len() / self.columns]
    }

    /// How many cells there are from west to east, and from north to south.
    pub fn cells(&self) -> Vec2 {
        Vec2::from_array(self.counts().map(|count| (count - 1) as f32))
    }

    /// One past an edge is the one on that edge.
    pub fn post(&self, column: usize, row: usize) -> HeightSample {
        let [columns, rows] = self.counts();
        self.posts[row.min(rows - 1) * columns + column.min(columns - 1)]
    }

    pub fn highest(&self) -> f32 {
        self.posts
            .iter()
            .map(|post| post.metres)
            .fold(f32::MIN, f32::max)
    }

    /// The height at a place that is given in cells from the north-west corner, and its rise for
    /// each cell along either axis. A cell is two triangles, parted from north-east to south-west.
    pub fn surface(&self, cells: Vec2) -> (f32, Vec2) {
        let corner = cells.floor().clamp(Vec2::ZERO, self.cells() - 1.0);
        let within = cells - corner;
        let at = |east, south| {
            self.post(corner.x as usize + east, corner.y as usize + south)
                .metres
        };
        if within.x + within.y <= 1.0 {
            let rise = Vec2::new(at(1, 0), at(0, 1)) - at(0, 0);
            (at(0, 0) + rise.dot(within), rise)
        } else {
            let rise = at(1, 1) - Vec2::new(at(0, 1), at(1, 0));
            (at(1, 1) + rise.dot(within - 1.0), rise)
        }
    }
}

/// Level.
impl Default for Heights {
    fn default() -> Self {
        Self::from_fn([2, 2], |_, _| HeightSample::default())
    }
}

/// Frames are compared for every picture, and nearly always share their posts.
impl PartialEq for Heights {
    fn eq(&self, other: &Self) -> bool {
        self.columns == other.columns
            && (Arc::ptr_eq(&self.posts, &other.posts) || self.posts == other.posts)
    }
}

impl FromStr for HeightSample {
    type Err = ();

    fn from_str(word: &str) -> Result<Self, ()> {
        let number = word.strip_suffix('*');
        let metres: f32 = number.unwrap_or(word).parse().map_err(drop)?;
        (metres.abs() <= limits::METRES)
            .then_some(Self {
                metres,
                is_worn: number.is_some(),
            })
            .ok_or(())
    }
}

impl FromStr for Heights {
    type Err = ValueError;

    /// A line or a `;` ends a row. A comma may follow a number, but is no decimal point.
    fn from_str(text: &str) -> Result<Self, ValueError> {
        const MOST: usize = limits::TERRAIN_POSTS;
        let (mut posts, mut columns) = (Vec::new(), None);
        let rows = text.split(['\n', ';']).filter(|row| !row.trim().is_empty());
        for (row, number) in rows.zip(1..) {
            let before = posts.len();
            for word in row.split_whitespace().take(MOST + 1) {
                let post = word.trim_end_matches(',').parse();
                posts.push(post.map_err(|()| {
                    ValueError::new(
                        format!("row {number} has `{}`, which is no height", brief(word, 20)),
                        "write metres like `2.5`, with spaces between",
                    )
                })?);
            }
            let count = posts.len() - before;
            let first = *columns.get_or_insert(count);
            if count > MOST || number > MOST {
                return Err(ValueError::new(
                    format!("it has more than {MOST} rows or columns"),
                    "use several terrains",
                ));
            } else if count != first {
                return Err(ValueError::new(
                    format!("row {number} has {count} and the first has {first}"),
                    "make all rows one length",
                ));
            }
        }
        match columns {
            None => Ok(Self::default()),
            Some(columns) if columns >= 2 && posts.len() > columns => Ok(Self {
                columns,
                posts: posts.into(),
            }),
            Some(_) => Err(ValueError::new(
                "it has only one row or column",
                "write at least two rows of two",
            )),
        }
    }
}

impl fmt::Display for Heights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.posts.chunks(self.columns) {
            for (post, column) in row.iter().zip(0..) {
                let gap = if column == 0 { '\n' } else { ' ' };
                write!(
                    f,
                    "{gap}{}{}",
                    post.metres + 0.0,
                    if post.is_worn { "*" } else { "" }
                )?;
            }
        }
        writeln!(f)
    }
}

impl TryFrom<String> for Heights {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, ValueError> {
        text.parse()
    }
}

impl From<Heights> for String {
    fn from(heights: Heights) -> Self {
        heights.to_string()
    }
}

impl FromValue for Heights {
    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Heights(heights) => Ok(heights.clone()),
            _ => Err(ValueError::new(
                "expected heights",
                "follow a property of the type `Heights`",
            )),
        }
    }
}
