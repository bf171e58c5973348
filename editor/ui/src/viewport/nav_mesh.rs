//! The navigation mesh of the room's player, painted on the floor: where they can walk, and where they can't get to.

use std::sync::Arc;

use content::{Problem, Task};
use egui::{Color32, Painter, Shape};
use glam::Vec2;
use playthrough::Setup;
use sim::{MeshPicture, Navigator};

use super::Lens;
use crate::style::theme;

/// Metres round the camera's focus that are drawn, and that the focus can move before they are drawn again.
const RADIUS: f32 = 45.0;
const SLACK: f32 = 20.0;
const WALKABLE: Color32 = Color32::from_rgb(0x3c, 0xc8, 0xe6);

#[derive(Default)]
pub struct NavMeshOverlay {
    /// The room and the focus that were last asked for.
    asked: Option<(Arc<Setup>, Vec2)>,
    building: Option<Task<MeshPicture>>,
    picture: Option<MeshPicture>,
}

impl NavMeshOverlay {
    /// The latest, once there is one.
    pub fn picture(&self) -> Option<&MeshPicture> {
        self.picture.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.building.is_some()
    }

    /// Keeps up with the room as it was last loaded, which is `None` while it has errors.
    pub(crate) fn follow(
        &mut self,
        setup: Option<&Arc<Setup>>,
        focus: Vec2,
    ) -> Result<(), Problem> {
        if let Some(outcome) = self.building.as_mut().and_then(Task::poll) {
            self.building = None;
            self.picture = Some(outcome?);
        }
        let Some(setup) = setup else {
            *self = Self::default();
            return Ok(());
        };
        let is_current = |(old, centre): &(Arc<Setup>, Vec2)| {
            Arc::ptr_eq(old, setup) && centre.distance(focus) < SLACK
        };
        if !self.is_busy() && !self.asked.as_ref().is_some_and(is_current) {
            self.asked = Some((setup.clone(), focus));
            let setup = setup.clone();
            self.building = Some(Task::spawn("building the navigation mesh", move || {
                build(&setup, focus).unwrap_or_default()
            }));
        }
        Ok(())
    }

    pub(crate) fn paint(&self, painter: &Painter, lens: &Lens) {
        let Some(picture) = &self.picture else { return };
        for (corners, can_be_reached) in &picture.polygons {
            let color = if *can_be_reached {
                WALKABLE
            } else {
                theme::ERROR
            };
            let points: Option<Vec<_>> =
                corners.iter().map(|corner| lens.project(*corner)).collect();
            if let Some(points) = points {
                // A mesh, since egui's own polygons grow spikes at sharp corners.
                let mut fill = egui::Mesh::default();
                for point in &points {
                    fill.colored_vertex(*point, color.gamma_multiply(0.34));
                }
                for corner in 2..points.len() as u32 {
                    fill.add_triangle(0, corner - 1, corner);
                }
                painter.add(Shape::mesh(fill));
            }
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let line = lens.project_line(*from, *to);
                painter.extend(
                    line.map(|line| Shape::line_segment(line, (1.0, color.gamma_multiply(0.7)))),
                );
            }
        }
        for line in picture
            .jumps
            .iter()
            .filter_map(|[from, to]| lens.project_line(*from, *to))
        {
            painter.line_segment(line, (1.0, theme::WARNING.gamma_multiply(0.7)));
            painter.circle_filled(line[1], 2.0, theme::WARNING);
        }
    }
}

fn build(setup: &Setup, centre: Vec2) -> Option<MeshPicture> {
    let sim = setup.at_rest();
    let player = sim.world().body_of(0)?;
    let mut navigator = Navigator::of(sim.world(), player)?;
    let start = navigator.place_of(player.at);
    navigator.start_from(start);
    Some(navigator.picture(centre, RADIUS))
}
