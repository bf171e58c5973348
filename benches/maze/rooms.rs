//! The benchmark's rooms: a maze, a pen, and a field of walls with one that moves.

use glam::Vec2;

/// Along each side of the maze, and the metres along each side of one.
const CELLS: usize = 40;
const CELL: f32 = 5.0;
pub const WALL_HEIGHT: f32 = 3.0;
/// The player paces between these, along a passage in the middle.
pub const BEAT: [Vec2; 2] = [Vec2::new(-7.5, 2.5), Vec2::new(12.5, 2.5)];

/// Its middle, and its width and depth.
pub type Wall = (Vec2, Vec2);

/// The same numbers in every run.
fn chance(count: usize) -> u64 {
    let bytes = blake3::hash(&count.to_le_bytes());
    (bytes.as_bytes().iter().take(8)).fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn middle(cell: usize) -> Vec2 {
    (Vec2::new((cell % CELLS) as f32, (cell / CELLS) as f32) + 0.5 - CELLS as f32 / 2.0) * CELL
}

/// A maze 200 m square with exactly one way between any two cells, by Kruskal's method.
pub fn maze() -> Vec<Wall> {
    let east = (0..CELLS * CELLS)
        .filter(|cell| cell % CELLS < CELLS - 1)
        .map(|cell| (cell, cell + 1));
    let south = (0..CELLS * (CELLS - 1)).map(|cell| (cell, cell + CELLS));
    let is_on_beat = |cell: usize| middle(cell).clamp(BEAT[0], BEAT[1]) == middle(cell);
    let mut pairs: Vec<_> = east.chain(south).collect();
    pairs.sort_by_cached_key(|&(a, b)| {
        (
            !(is_on_beat(a) && is_on_beat(b)),
            chance(a * CELLS * CELLS + b),
        )
    });
    let (mut groups, mut walls): (Vec<_>, _) = ((0..CELLS * CELLS).collect(), Vec::new());
    for (a, b) in pairs {
        let (kept, joined) = (groups[a], groups[b]);
        if kept == joined {
            let size = if b == a + 1 {
                Vec2::new(0.5, CELL + 0.5)
            } else {
                Vec2::new(CELL + 0.5, 0.5)
            };
            walls.push((middle(a).midpoint(middle(b)), size));
        }
        for group in groups.iter_mut().filter(|group| **group == joined) {
            *group = kept;
        }
    }
    walls.extend(square(Vec2::ZERO, CELLS as f32 * CELL));
    walls
}

/// Four walls round a middle.
pub fn square(centre: Vec2, side: f32) -> [Wall; 4] {
    [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]
        .map(|way| (centre + way * side / 2.0, way.perp().abs() * side + 0.5))
}

/// Places all over the maze, clear of its walls.
pub fn scattered(count: usize) -> Vec<Vec2> {
    let place = |number| {
        let [a, b, c, d, ..] = chance(usize::MAX - number).to_le_bytes();
        let within = Vec2::new(c.into(), d.into()) / 255.0 - 0.5;
        middle(usize::from(u16::from_le_bytes([a, b])) % (CELLS * CELLS)) + within * 3.4
    };
    (0..count).map(place).collect()
}

/// Short walls on a grid, from 10 m south of the origin.
pub fn field(count: usize) -> Vec<Wall> {
    let wall = |number: usize| {
        (
            Vec2::new((number % 70) as f32, (number / 70) as f32 + 2.5) * 4.0,
            Vec2::new(2.0, 0.5),
        )
    };
    (0..count).map(wall).collect()
}

/// `more` is any further objects.
pub fn text(walls: &[Wall], (kind, foes): (&str, &[Vec2]), more: &str) -> String {
    let walls = walls.iter().enumerate().map(|(id, (at, size))| {
        format!(
            r#"(id: "w{id}", kind: "base:wall", at: ({}, 0, {}), size: ({}, {WALL_HEIGHT}, {})),"#,
            at.x, at.y, size.x, size.y
        )
    });
    let foes = (foes.iter().enumerate()).map(|(id, at)| {
        format!(
            r#"(id: "f{id}", kind: "hunters:{kind}", at: ({}, 0, {})),"#,
            at.x, at.y
        )
    });
    let (start, objects) = (BEAT[0], walls.chain(foes).collect::<String>());
    format!(
        r#"(format: 1, name: "Maze", mods: {{ "base": "1" }}, objects: [(id: "start", kind: "base:start", at: ({}, 0, {})), {objects} {more}])"#,
        start.x, start.y
    )
}
