//! The icons that stand for things with no shape, in the viewport and in the palette.

use authoring::Icon;
use content::{Kind, Props};
use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, vec2};

use super::theme;

/// An icon in its disc.
pub fn badge(painter: &Painter, centre: Pos2, radius: f32, icon: Icon, color: Color32) {
    painter.circle(centre, radius, Color32::from_black_alpha(215), (1.5, color));
    let at = |x: f32, y: f32| centre + vec2(x, y) * radius;
    let stroke = Stroke::new((radius / 8.0).max(1.2), color);
    let line = |points: &[(f32, f32)]| {
        _ = painter.line(points.iter().map(|&(x, y)| at(x, y)).collect(), stroke)
    };
    let fill = |points: &[(f32, f32)]| {
        _ = painter.add(Shape::convex_polygon(
            points.iter().map(|&(x, y)| at(x, y)).collect(),
            color,
            Stroke::NONE,
        ))
    };
    let letters = |text: &str, size: f32| {
        _ = painter.text(
            centre,
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(radius * size),
            color,
        )
    };
    match icon {
        Icon::Beam => {
            painter.circle_filled(at(0.0, -0.45), radius * 0.2, color);
            for x in [-0.45, 0.0, 0.45] {
                line(&[(x * 0.35, -0.1), (x, 0.55)]);
            }
        }
        Icon::Echo => {
            for share in [0.15, 0.4, 0.65] {
                painter.circle_stroke(centre, radius * share, stroke);
            }
        }
        Icon::Fog => {
            for (y, shift) in [(-0.35, 0.1), (0.0, -0.1), (0.35, 0.05)] {
                line(&[(shift - 0.5, y), (shift + 0.5, y)]);
            }
        }
        Icon::Gloom => {
            painter.circle_filled(centre, radius * 0.55, color);
            painter.circle_filled(at(0.25, -0.15), radius * 0.47, Color32::BLACK);
        }
        Icon::Camera => {
            fill(&[(-0.6, -0.32), (0.18, -0.32), (0.18, 0.32), (-0.6, 0.32)]);
            fill(&[(0.1, 0.0), (0.62, -0.32), (0.62, 0.32)]);
        }
        Icon::Spawner => {
            line(&[(-0.5, 0.0), (0.5, 0.0)]);
            line(&[(0.0, -0.5), (0.0, 0.5)]);
        }
        Icon::PatrolPoint => {
            painter.circle_filled(at(0.0, -0.22), radius * 0.33, color);
            fill(&[(-0.29, -0.06), (0.29, -0.06), (0.0, 0.62)]);
        }
        Icon::Usable => letters("E", 1.3),
        Icon::Counter => letters("123", 0.85),
        Icon::Relay => {
            line(&[(-0.55, -0.35), (0.0, 0.0), (-0.55, 0.35)]);
            line(&[(0.0, 0.0), (0.6, 0.0)]);
        }
        Icon::Delay => {
            fill(&[(-0.38, -0.52), (0.38, -0.52), (0.0, 0.03)]);
            line(&[(0.0, 0.0), (0.36, 0.52), (-0.36, 0.52), (0.0, 0.0)]);
        }
        Icon::Light => {
            painter.circle_filled(centre, radius * 0.3, color);
            for way in (0..8).map(|eighth| {
                egui::Vec2::angled(eighth as f32 * std::f32::consts::FRAC_PI_4) * radius
            }) {
                painter.line_segment([centre + way * 0.48, centre + way * 0.72], stroke);
            }
        }
        Icon::Start => {
            painter.line_segment([at(-0.3, -0.58), at(-0.3, 0.6)], stroke);
            painter.add(Shape::convex_polygon(
                vec![at(-0.3, -0.58), at(0.55, -0.25), at(-0.3, 0.1)],
                color,
                Stroke::NONE,
            ));
        }
        Icon::Trigger => {
            painter.line(
                vec![
                    at(0.25, -0.62),
                    at(-0.28, 0.05),
                    at(0.28, -0.05),
                    at(-0.25, 0.62),
                ],
                stroke,
            );
        }
        Icon::Sound => {
            painter.circle_filled(at(-0.42, 0.0), radius * 0.15, color);
            for reach in [0.45, 0.72, 1.0] {
                let way = |step: i8| egui::Vec2::angled(f32::from(step) * 0.2) * reach * radius;
                painter.line(
                    (-3..=3).map(|step| at(-0.42, 0.0) + way(step)).collect(),
                    stroke,
                );
            }
        }
        Icon::Particles => {
            for (x, y, size) in [
                (-0.35, 0.25, 0.2),
                (0.15, 0.35, 0.14),
                (0.35, -0.05, 0.17),
                (-0.1, -0.2, 0.13),
                (0.1, -0.52, 0.09),
            ] {
                painter.circle_filled(at(x, y), radius * size, color);
            }
        }
        Icon::Placeholder => letters("?", 1.4),
    }
}

/// A light's is its own, paled so that a dark one still shows.
pub fn icon_color(icon: Icon, kind: &Kind, props: &Props) -> Color32 {
    let light = kind
        .look
        .all_parts()
        .into_iter()
        .find_map(|part| part.light.as_ref());
    match (icon, light.map(|light| light.color.of(props).0)) {
        (Icon::Start, _) => theme::GOOD,
        (Icon::PatrolPoint | Icon::Spawner, _) => theme::ERROR,
        (Icon::Trigger | Icon::Usable | Icon::Relay | Icon::Counter | Icon::Delay, _) => {
            theme::WARNING
        }
        (Icon::Light | Icon::Beam, Some([red, green, blue])) => {
            Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, 0.35)
        }
        _ => theme::GHOST,
    }
}
