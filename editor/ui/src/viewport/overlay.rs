//! What is painted over the picture: icons, outlines, ranges, links and the selection box.

use authoring::{Icon, Link, Reach, SceneObject};
use content::{Placement, Role};
use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, vec2};
use glam::Vec3;

use super::Lens;
use crate::editor::Editor;
use crate::style::icons::{badge, icon_color};
use crate::style::theme;
use crate::tools;

/// The radius of an icon, in points.
pub const BADGE: f32 = 12.0;
/// More icons or outlines than this would only hide the room.
const MOST: usize = 400;
/// Selected things whose ranges and links are drawn.
const MOST_DETAILED: usize = 12;

/// Metres past the focus within which icons show.
pub fn icon_range(lens: &Lens) -> f32 {
    lens.camera.distance * 2.0 + 20.0
}

pub fn paint(editor: &Editor, painter: &Painter) {
    let (lens, bench, viewport) = (editor.viewport.lens(), editor.bench(), &editor.viewport);
    let planes = lens.planes(lens.rect, icon_range(&lens));
    if lens.camera.is_top() {
        let shown = bench
            .scene()
            .within(&planes)
            .filter(|thing| bench.is_shown(thing.target.key));
        for thing in shown.take(MOST * 4) {
            plan(painter, &lens, thing);
        }
    }
    if let Some(nav_mesh) = &viewport.nav_mesh {
        nav_mesh.paint(painter, &lens);
    }
    editor.panels.paint(painter, &lens);
    tools::paint_wires(editor, painter);
    let icons = bench
        .scene()
        .icons_within(&planes)
        .filter(|thing| bench.is_shown(thing.target.key));
    for thing in icons.take(MOST) {
        mark(editor, painter, &lens, thing);
    }

    for (count, thing) in bench.selected_things().take(MOST).enumerate() {
        let color = if thing.target.part.is_some() && bench.is_selected(thing.target) {
            theme::ACCENT
        } else {
            theme::SELECTED
        };
        outline(painter, &lens, thing.corners(), (1.5, color));
        if count < MOST_DETAILED {
            detail(editor, painter, &lens, thing);
        }
    }
    for placement in viewport.ghosts.iter().take(MOST) {
        ghost(painter, &lens, placement);
    }

    editor.tools.held().paint(editor, painter);
    // Until the room has a few things in it, the status bar's hint is also where it can't be missed.
    let words = match editor.tools.is_selecting() {
        true if bench.document().count() <= 1 => {
            "Click Room and drag on the ground, or pick something in the palette. F5 plays."
        }
        true => "",
        false => super::hint(editor),
    };
    if !words.is_empty() && bench.document().count() <= 8 {
        caption(
            painter,
            lens.rect.center_bottom() - vec2(0.0, 30.0),
            words,
            Color32::WHITE,
        );
    }
    compass(painter, &lens);
}

pub fn caption(painter: &Painter, centre: Pos2, text: &str, color: Color32) {
    let words = painter.layout_no_wrap(text.into(), FontId::proportional(13.0), color);
    let rect = Align2::CENTER_CENTER.anchor_size(centre, words.size());
    painter.rect_filled(rect.expand2(vec2(6.0, 3.0)), 4.0, theme::NIGHT);
    painter.galley(rect.min, words, color);
}

/// A thing as a plan has it, since from straight above walls are lit just as floors are, and foes are specks.
fn plan(painter: &Painter, lens: &Lens, thing: &SceneObject) {
    let Some(Placement { kind, .. }) = &thing.placement else {
        return;
    };
    if kind.behaviour.is_some() {
        painter.extend(
            lens.project(thing.at)
                .map(|centre| Shape::circle_stroke(centre, BADGE * 0.7, (1.5, theme::ERROR))),
        );
    }
    let (color, fill) = match thing.role() {
        Some(Role::Wall | Role::Block) => (theme::ACCENT, 0.4),
        Some(Role::Window) => (theme::GHOST, 0.4),
        Some(Role::Door) => (theme::WARNING, 0.9),
        Some(Role::Doorway(..) | Role::Stairs | Role::Ramp) => (theme::WARNING, 0.1),
        Some(Role::Floor) => (theme::ACCENT, 0.0),
        None if thing.is_solid() => (theme::ACCENT, 0.1),
        None => return,
    };
    let corners = thing.corners();
    let top: Option<Vec<_>> = [2, 3, 7, 6]
        .map(|corner| lens.project(corners[corner]))
        .into_iter()
        .collect();
    let edge = (1.0, color.gamma_multiply(0.55));
    painter.extend(top.map(|top| Shape::convex_polygon(top, color.gamma_multiply(fill), edge)));
    if matches!(thing.role(), Some(Role::Stairs | Role::Ramp)) {
        let ends = lens.project_line(
            corners[6].midpoint(corners[7]),
            corners[2].midpoint(corners[3]),
        );
        if let Some([foot, head]) = ends {
            painter.arrow(foot.lerp(head, 0.3), (head - foot) * 0.4, (1.5, color));
        }
    }
}

/// A thing's icon, with what else it takes to see where it is.
fn mark(editor: &Editor, painter: &Painter, lens: &Lens, thing: &SceneObject) {
    let Some((icon, centre)) = thing.icon.zip(lens.project(thing.badge())) else {
        return;
    };
    let color = (thing.placement.as_ref()).map_or(theme::ERROR, |placed| {
        icon_color(icon, &placed.kind, &placed.props)
    });
    let faint = (1.0, color.gamma_multiply(0.6));
    match icon {
        Icon::Light | Icon::Beam => stem(painter, lens, thing.at, faint),
        Icon::Start => {
            let arrow = [(-0.3, -0.75), (0.0, -1.2), (0.3, -0.75)];
            path(
                painter,
                lens,
                &arrow.map(|(x, z)| thing.at + thing.facing() * Vec3::new(x, 0.0, z)),
                (2.0, color),
            );
        }
        _ => outline(painter, lens, thing.corners(), faint),
    }
    badge(painter, centre, BADGE, icon, color);
    if icon == Icon::Placeholder {
        let entry = editor.bench().document().entry(thing.target);
        let missing = entry.map(|entry| entry.prefab.as_ref().unwrap_or(&entry.kind));
        caption(
            painter,
            centre + vec2(0.0, 24.0),
            missing.map_or("", String::as_str),
            color,
        );
    }
}

/// A cross on the place that a building tool would begin or end at.
pub fn site(painter: &Painter, lens: &Lens, at: Vec3) {
    for way in [Vec3::X, Vec3::Z] {
        path(
            painter,
            lens,
            &[at - way * 0.6, at + way * 0.6],
            (2.0, theme::GHOST),
        );
    }
}

/// A line down to the ground, which shows where something that floats is.
fn stem(painter: &Painter, lens: &Lens, at: Vec3, stroke: (f32, Color32)) {
    path(painter, lens, &[at, at.with_y(0.0)], stroke);
    path(
        painter,
        lens,
        &circle(at.with_y(0.0), 0.15, Vec3::X, Vec3::Z),
        stroke,
    );
}

fn ghost(painter: &Painter, lens: &Lens, placement: &Placement) {
    outline(
        painter,
        lens,
        authoring::corners_of(placement),
        (1.5, theme::GHOST),
    );
    if let Some((icon, centre)) = Icon::of(&placement.kind).zip(lens.project(placement.at)) {
        stem(painter, lens, placement.at, (1.0, theme::GHOST));
        badge(painter, centre, BADGE, icon, theme::GHOST);
    }
}

/// A selected thing's ranges, and lines to the objects that it names other than by a wire.
fn detail(editor: &Editor, painter: &Painter, lens: &Lens, thing: &SceneObject) {
    let label = |at: Vec3, text: String, color| {
        if let Some(point) = lens.project(at) {
            caption(painter, point, &text, color);
        }
    };
    let right = (lens.rotation * Vec3::X).normalize();
    let reaches = thing.reaches();
    let is_alone = editor.bench().selected_things().nth(1).is_none();
    for reach in &reaches {
        match *reach {
            Reach::Contact(metres) => {
                path(
                    painter,
                    lens,
                    &circle(thing.at, metres, Vec3::X, Vec3::Z),
                    (2.0, theme::ERROR),
                );
                is_alone.then(|| {
                    label(
                        thing.at - right * (metres + 48.0 * lens.metres_per_point(thing.at)),
                        format!("reach {metres} m"),
                        theme::ERROR,
                    )
                });
            }
            Reach::Beam(from, to, radius) => {
                let (across, along) = (to - from).normalize_or(Vec3::Y).any_orthonormal_pair();
                path(
                    painter,
                    lens,
                    &circle(to, radius, across, along),
                    (1.5, theme::WARNING),
                );
                for way in [across, along] {
                    path(
                        painter,
                        lens,
                        &[to - way * radius, from, to + way * radius],
                        (1.0, theme::WARNING.gamma_multiply(0.5)),
                    );
                }
            }
            // A foe's own glow is no light that anyone placed.
            Reach::Light(..) if matches!(reaches[0], Reach::Contact(_)) => {}
            Reach::Light(centre, metres) => {
                let faint = (1.0, theme::WARNING.gamma_multiply(0.3));
                path(
                    painter,
                    lens,
                    &circle(centre, metres, Vec3::X, Vec3::Z),
                    (1.5, theme::WARNING),
                );
                for across in [Vec3::X, Vec3::Z] {
                    path(
                        painter,
                        lens,
                        &circle(centre, metres, across, Vec3::Y).map(|at| at.with_y(at.y.max(0.0))),
                        faint,
                    );
                }
                is_alone.then(|| {
                    label(
                        centre - right * metres,
                        format!("range {metres} m"),
                        theme::WARNING,
                    )
                });
            }
        }
    }
    let document = editor.bench().document();
    let links = thing.links();
    let values = thing
        .placement
        .iter()
        .flat_map(|placement| placement.props.iter());
    for name in values.flat_map(|(_, value)| value.object_ids()) {
        if links
            .iter()
            .any(|link| matches!(link, Link::Wire(id) | Link::Patrol(id) if id == name))
        {
            continue;
        }
        for (at, _) in document
            .named(name)
            .into_iter()
            .filter_map(|other| document.pose(other))
        {
            if let Some(line) = lens.project_line(thing.at, at) {
                painter.line_segment(line, (1.5, theme::GHOST));
                painter.circle_filled(line[1], 4.0, theme::GHOST);
            }
        }
    }
}

/// Closed: its last point is its first.
pub fn circle(centre: Vec3, radius: f32, across: Vec3, up: Vec3) -> [Vec3; 49] {
    std::array::from_fn(|step| {
        let (sin, cos) = (step as f32 / 48.0 * std::f32::consts::TAU).sin_cos();
        centre + (across * cos + up * sin) * radius
    })
}

fn path(painter: &Painter, lens: &Lens, places: &[Vec3], stroke: (f32, Color32)) {
    for line in places
        .windows(2)
        .filter_map(|ends| lens.project_line(ends[0], ends[1]))
    {
        painter.line_segment(line, stroke);
    }
}

pub fn outline(painter: &Painter, lens: &Lens, corners: [Vec3; 8], stroke: (f32, Color32)) {
    for (low, bit) in (0..8).flat_map(|low| [1, 2, 4].map(|bit| (low, bit))) {
        if low & bit == 0 {
            path(painter, lens, &[corners[low], corners[low | bit]], stroke);
        }
    }
}

fn compass(painter: &Painter, lens: &Lens) {
    let centre = lens.rect.right_top() + vec2(-28.0, 28.0);
    let north = egui::Vec2::angled((lens.camera.yaw - 90.0).to_radians());
    painter.circle_filled(centre, 20.0, Color32::from_black_alpha(150));
    painter.arrow(
        centre - north * 12.0,
        north * 17.0,
        Stroke::new(1.5_f32, theme::ACCENT),
    );
    painter.text(
        centre + north * 12.0,
        Align2::CENTER_CENTER,
        "N",
        FontId::proportional(11.0),
        Color32::WHITE,
    );
}
