//! A search that spreads backwards from a goal. It leaves in each polygon the way on from there, so
//! any number of bodies can share it, and it goes only as far as the farthest of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;
use indexmap::map::Entry;

use super::FastMap;
use super::funnel::Turn;
use super::mesh::{NavMesh, Place};
use super::tile::{Link, PolygonId};
use crate::world::angles::level;

/// Metres of detour that are worth taking to avoid a jump, besides its height.
const JUMP_TOLL: f32 = 2.0;
/// Overrating the way that is left a little keeps a search from trying every equal way.
const HASTE: f32 = 1.15;

/// How to go on from one polygon.
pub(super) struct Label {
    /// The link to leave by, and the place of the label that it leads to. `None` at the goal.
    pub exit: Option<(Link, usize)>,
    /// The turn that follows each end of that link, once it has been worked out.
    pub turns: [Option<Turn>; 2],
    /// The x and z of the first turn on the way, near enough, and the metres to go from there.
    root: (Vec2, f32),
    /// Metres to go from its exit.
    metres: f32,
    priority: f32,
    /// How many polygons had been settled once this one was; 0 until then.
    rank: usize,
}

pub(super) struct Field {
    pub labels: FastMap<PolygonId, Label>,
    /// The bits of a priority, a polygon, and the place of its label.
    frontier: BinaryHeap<Reverse<(u32, PolygonId, usize)>>,
    settled: usize,
    /// The rank of the first polygon that was next to a tile that isn't built.
    first_open: Option<usize>,
    /// The x and z to spread towards, if it is for one body alone.
    towards: Option<Vec2>,
}

impl Label {
    /// As `root`, for a way that comes from a spot in its polygon.
    fn root_from(&self, spot: Vec2) -> (Vec2, f32) {
        let (root, metres) = self.root;
        let Some((
            Link {
                ends,
                is_jump: false,
                ..
            },
            _,
        )) = self.exit
        else {
            return self.root;
        };
        let ([left, right], way) = (ends.map(level), root - spot);
        let bend = match (
            way.perp_dot(left - spot) < 0.0,
            way.perp_dot(right - spot) > 0.0,
        ) {
            (true, _) => left,
            (_, true) => right,
            _ => root,
        };
        (bend, metres + bend.distance(root))
    }
}

impl Field {
    /// Ways to whichever of `goals` is nearest.
    pub fn new(goals: impl IntoIterator<Item = Place>, towards: Option<Vec2>) -> Self {
        let mut field = Self {
            labels: FastMap::default(),
            frontier: BinaryHeap::new(),
            settled: 0,
            first_open: None,
            towards,
        };
        for Place { at, polygon } in goals {
            field.offer(polygon, None, (level(at), 0.0), (level(at), 0.0));
        }
        field
    }

    /// Gives `polygon` this way on, unless it has a better. Its exit is at `spot`, with `metres` to go.
    fn offer(
        &mut self,
        polygon: PolygonId,
        exit: Option<(Link, usize)>,
        root: (Vec2, f32),
        (spot, metres): (Vec2, f32),
    ) {
        let priority = metres
            + self
                .towards
                .map_or(0.0, |start| HASTE * start.distance(spot));
        let label = Label {
            exit,
            turns: [None; 2],
            root,
            metres,
            priority,
            rank: 0,
        };
        let entry = self.labels.entry(polygon);
        let place = entry.index();
        match entry {
            Entry::Occupied(old) if old.get().rank > 0 || old.get().priority <= priority => return,
            Entry::Occupied(mut old) => *old.get_mut() = label,
            Entry::Vacant(vacant) => _ = vacant.insert(label),
        }
        self.frontier
            .push(Reverse((priority.to_bits(), polygon, place)));
    }

    /// The polygon that it will settle next; `None` once it has all that lead to its goal.
    pub fn peek(&mut self) -> Option<PolygonId> {
        loop {
            let &Reverse((_, polygon, place)) = self.frontier.peek()?;
            if self.labels[place].rank == 0 {
                return Some(polygon);
            }
            self.frontier.pop();
        }
    }

    /// Settles one more polygon, if there is one.
    pub fn step(&mut self, mesh: &NavMesh) -> Option<()> {
        self.peek()?;
        let Reverse((_, polygon, place)) = self.frontier.pop()?;
        self.settled += 1;
        self.labels[place].rank = self.settled;
        let links = mesh.links(polygon);
        if links.is_open {
            self.first_open.get_or_insert(self.settled);
        }
        for &Link {
            to,
            ends: [left, right],
            ..
        } in links.leaving.iter().filter(|link| !link.is_jump)
        {
            let (label, spot) = (&self.labels[place], level(left.midpoint(right)));
            let root = label.root_from(spot);
            let metres = (root.1 + root.0.distance(spot)).max(label.metres);
            let back = Link {
                to: polygon,
                ends: [right, left],
                is_jump: false,
            };
            self.offer(to, Some((back, place)), root, (spot, metres));
        }
        for &(source, jump) in &links.arriving {
            let (label, [from, to]) = (&self.labels[place], jump.ends);
            let (root, beyond) = label.root_from(level(to));
            let metres = (beyond + root.distance(level(to))).max(label.metres)
                + from.distance(to)
                + JUMP_TOLL;
            self.offer(
                source,
                Some((jump, place)),
                (level(from), metres),
                (level(from), metres),
            );
        }
        Some(())
    }

    /// How many polygons it settles in getting to `start`, or in finding that it can't; `None` if that
    /// is more than `most`. The answer is the same however far it had spread already.
    pub fn spread_to(&mut self, mesh: &NavMesh, start: PolygonId, most: usize) -> Option<usize> {
        let count = loop {
            match self.rank_of(start) {
                Some(rank) => break rank,
                None if self.settled > most || self.step(mesh).is_none() => break self.settled,
                None => {}
            }
        };
        (count <= most).then_some(count)
    }

    fn rank_of(&self, polygon: PolygonId) -> Option<usize> {
        Some(self.labels.get(&polygon)?.rank).filter(|rank| *rank > 0)
    }

    /// About how many metres there are to go from `start`, if it has spread there.
    pub fn metres_from(&self, start: Place) -> Option<f32> {
        let label = self
            .labels
            .get(&start.polygon)
            .filter(|label| label.rank > 0)?;
        let (root, metres) = label.root_from(level(start.at));
        Some(metres + root.distance(level(start.at)))
    }

    /// Whether it met a tile that isn't built within its first `count` polygons.
    pub fn is_open_within(&self, count: usize) -> bool {
        self.first_open.is_some_and(|rank| rank <= count)
    }

    /// The polygons on the way from one that it has a label for.
    pub fn corridor(&self, start: PolygonId) -> impl Iterator<Item = PolygonId> {
        std::iter::successors(Some(start), |polygon| {
            Some(self.labels.get(polygon)?.exit?.0.to)
        })
    }
}
