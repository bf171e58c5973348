//! Cutting a tile's floors into regions that have no holes, by sweeping them a row at a time.
//!
//! rerecast's own watershed can leave a hole in a region, which its contours don't allow for.

use rerecast::{CompactHeightfield, RegionId};

const WEST: u8 = 0;
const NORTH: u8 = 3;
/// The four sides of the border have the ids before it.
const FIRST_REGION: usize = 5;

/// What something touches in the next row or the last.
#[derive(Clone, Copy, PartialEq)]
enum Touches {
    Nothing,
    Only(usize),
    Several,
}

impl Touches {
    fn add(&mut self, other: usize) {
        *self = match *self {
            Self::Nothing => Self::Only(other),
            Self::Only(same) if same == other => *self,
            _ => Self::Several,
        };
    }
}

/// A run of cells goes on with a region of the last row if each touches only the other. `None` if there are too many regions.
pub fn partition(cells: &mut CompactHeightfield, border: u16) -> Option<()> {
    cells.border_size = border;
    let inner = border..cells.width - border;
    // For each span its run in its row, and once that row is done, its region.
    let mut marks = vec![0; cells.spans.len()];
    let mut regions = vec![Touches::Nothing; FIRST_REGION];
    for z in 0..cells.height {
        let (mut runs, mut row) = (Vec::new(), Vec::new());
        for x in 0..cells.width {
            for span in cells.cell_at(x, z).index_range() {
                if !cells.areas[span].is_walkable() {
                    continue;
                }
                let sides = [
                    x < inner.start,
                    z >= inner.end,
                    x >= inner.end,
                    z < inner.start,
                ];
                if let Some(side) = sides.iter().position(|is_beyond| *is_beyond) {
                    cells.spans[span].region =
                        RegionId::from(side as u16 + 1) | RegionId::BORDER_REGION;
                    continue;
                }
                let like = |way: u8| {
                    let (_, _, other) =
                        cells.con_indices(x.into(), z.into(), way, cells.spans[span].con(way)?);
                    (cells.areas[other] == cells.areas[span]).then_some(marks[other])
                };
                let run = like(WEST).filter(|_| x > inner.start).unwrap_or_else(|| {
                    runs.push(Touches::Nothing);
                    runs.len() - 1
                });
                if let Some(region) = like(NORTH).filter(|_| z > inner.start) {
                    runs[run].add(region);
                    regions[region].add(run);
                }
                marks[span] = run;
                row.push(span);
            }
        }
        let ids = runs
            .iter()
            .enumerate()
            .map(|(run, touches)| match *touches {
                Touches::Only(region) if regions[region] == Touches::Only(run) => region,
                _ => {
                    regions.push(Touches::Nothing);
                    regions.len() - 1
                }
            });
        let ids: Vec<_> = ids.collect();
        for &id in &ids {
            regions[id] = Touches::Nothing;
        }
        if regions.len() >= RegionId::BORDER_REGION.bits().into() {
            return None;
        }
        for span in row {
            marks[span] = ids[marks[span]];
            cells.spans[span].region = RegionId::from(marks[span] as u16);
        }
    }
    cells.max_region = RegionId::from(regions.len() as u16);
    Some(())
}
