//! The room from above, in SVG, with where players were hurt and where they died.

use glam::{Vec2, Vec3};
use maud::{Markup, html};
use sim::level;

use super::findings::{Findings, Hotspot};
use super::tally::CELL_METRES;
use playthrough::Playthrough;

/// The most marks of each sort. More would make a page too heavy to open.
const MOST_MARKS: usize = 10_000;
/// Metres of the room that show round what matters, and the least that the map spans.
const MARGIN: f32 = 7.0;
/// Metres. A solid that is lower is drawn as floor.
const LOW: f32 = 0.35;

pub(super) fn map(findings: &Findings) -> Markup {
    let (figures, start) = (
        &findings.figures,
        Playthrough::begin(&findings.setup, findings.seed, 1),
    );
    let world = start.world();
    let bodies = || {
        world
            .objects
            .iter()
            .filter(|object| object.life.is_some())
            .take(MOST_MARKS)
    };
    let place = |spot: &Hotspot| level(Vec3::from_array(spot.at));
    let points = bodies()
        .map(|body| level(body.at))
        .chain(figures.hurt_spots.iter().map(place));
    let (low, high) = points.fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(low, high), at| {
        (low.min(at), high.max(at))
    });
    let (corner, size) = (low - MARGIN, high - low + 2.0 * MARGIN);
    // Marks keep their size on the page however large the room is.
    let unit = size.max_element() / 100.0;
    let shows = |outline: &[Vec2]| {
        outline.iter().any(|at| at.cmpge(corner).all())
            && outline.iter().any(|at| at.cmple(corner + size).all())
    };
    let solids = world
        .collision
        .solids
        .outlines()
        .filter(|(outline, _)| shows(outline))
        .take(MOST_MARKS);
    let most_hurt = figures
        .hurt_spots
        .first()
        .map_or(1.0, |spot| spot.damage.0.max(1e-9));
    let most_deaths = figures.death_spots.first().map_or(1, |spot| spot.deaths) as f32;
    let scale = super::plots::round_step(f64::from(size.x), 5) as f32;
    html! {
        svg.map viewBox=(format!("{} {} {} {}", corner.x, corner.y, size.x, size.y)) role="img" aria-label="The room from above, with north at the top" {
            @for (outline, top) in solids {
                polygon class=(if top < LOW { "floor" } else { "wall" }) points=(outline.iter().map(|at| format!("{:.2},{:.2} ", at.x, at.y)).collect::<String>()) {}
            }
            @for spot in figures.hurt_spots.iter().take(MOST_MARKS) {
                @let side = CELL_METRES.max(unit);
                @let at = place(spot) - side / 2.0;
                rect.hurt x=(at.x) y=(at.y) width=(side) height=(side) opacity=(format!("{:.2}", 0.1 + 0.7 * (spot.damage.0 / most_hurt).sqrt())) {}
            }
            @for spot in figures.death_spots.iter().take(MOST_MARKS) {
                circle.death cx=(spot.at[0]) cy=(spot.at[2]) r=(unit * (0.5 + 1.7 * (spot.deaths as f32 / most_deaths).sqrt())) {
                    title { (spot.deaths) " died at (" (spot.at[0]) ", " (spot.at[2]) ")" }
                }
            }
            @for body in bodies() {
                circle class=(if world.is_player(body.id) { "start" } else { "foe" }) cx=(body.at.x) cy=(body.at.z) r=(unit * 1.2) {
                    title { (body.name) " (" (body.kind.id) ")" }
                }
            }
            @let rule = corner + Vec2::new(4.0 * unit, size.y - 4.0 * unit);
            path.rule d=(format!("M{} {}h{scale}", rule.x, rule.y)) {}
            text x=(rule.x) y=(rule.y - 1.5 * unit) font-size=(3.0 * unit) { (scale) " m" }
            text x=(corner.x + size.x - 8.0 * unit) y=(corner.y + 6.0 * unit) font-size=(3.0 * unit) { "N ↑" }
        }
    }
}
