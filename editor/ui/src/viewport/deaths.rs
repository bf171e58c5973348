//! Where a playtest's players were hurt and died, painted on the floor.

use bot::playtest::{Figures, Hotspot};
use egui::{Color32, Painter, Shape};
use glam::Vec3;

use super::Lens;
use super::overlay::{caption, circle};
use crate::style::theme;

/// The most spots of each sort that are painted, the worst first.
const MOST_SPOTS: usize = 400;
const MOST_CAPTIONS: usize = 3;
/// A caption counts the deaths this near its spot.
const CAPTION_METRES: f32 = 3.0;
const DEATH: Color32 = Color32::from_rgb(0xff, 0x2d, 0x55);

pub fn paint(figures: &Figures, painter: &Painter, lens: &Lens) {
    let disc = |spot: &Hotspot, radius: f32, fill: Color32, edge: Color32| {
        let rim = circle(Vec3::from_array(spot.at), radius, Vec3::X, Vec3::Z);
        let points: Option<Vec<_>> = rim[1..]
            .iter()
            .step_by(3)
            .map(|at| lens.project(*at))
            .collect();
        painter.extend(points.map(|points| Shape::convex_polygon(points, fill, (1.0, edge))));
    };
    let most_hurt = figures
        .hurt_spots
        .first()
        .map_or(1.0, |spot| spot.damage.0.max(1e-9));
    for spot in figures.hurt_spots.iter().take(MOST_SPOTS) {
        let strength = 0.15 + 0.5 * (spot.damage.0 / most_hurt).sqrt() as f32;
        disc(
            spot,
            0.28,
            theme::WARNING.gamma_multiply(strength),
            Color32::TRANSPARENT,
        );
    }
    let most_deaths = figures.death_spots.first().map_or(1, |spot| spot.deaths);
    for spot in figures.death_spots.iter().take(MOST_SPOTS) {
        let share = (spot.deaths as f32 / most_deaths as f32).sqrt();
        disc(
            spot,
            0.15 + 0.35 * share,
            DEATH.gamma_multiply(0.35 + 0.35 * share),
            theme::ERROR,
        );
    }
    let mut left = figures.death_spots.clone();
    for _ in 0..MOST_CAPTIONS {
        let Some(at) = left.first().map(|spot| Vec3::from_array(spot.at)) else {
            return;
        };
        let near = left.extract_if(.., |spot| at.distance(spot.at.into()) <= CAPTION_METRES);
        let deaths: u64 = near.map(|spot| spot.deaths).sum();
        if let Some(point) = &lens.project(at) {
            caption(
                painter,
                *point + egui::vec2(0.0, 26.0),
                &format!("{deaths} died"),
                theme::ERROR,
            )
        }
    }
}
