//! Where a move takes a body's edges, and so how far it reaches.

use glam::Vec3;

use super::kind::Kind;
use super::moves::{Move, Window};
use crate::looks::look::Edge;
use crate::looks::posing::Activity;
use crate::values::property::Props;

impl Kind {
    /// Each edge that shows, with its two ends in the object's space, `progress` through a move.
    pub fn edges(&self, name: &str, progress: f32, props: &Props) -> Vec<(&Edge, [Vec3; 2])> {
        let posed = self.look.pose(
            &Activity {
                active_move: Some((name, progress)),
                ..Activity::default()
            },
            props,
        );
        let shown = self
            .look
            .all_parts()
            .into_iter()
            .zip(posed)
            .filter(|(_, posed)| posed.is_shown);
        shown
            .filter_map(|(part, posed)| {
                let edge = part.edge.as_ref()?;
                Some((edge, [edge.from, edge.to].map(|end| posed.place(end.0))))
            })
            .collect()
    }

    /// Each of a move's hits and windows, in order: when it begins, and the metres ahead of where
    /// the move began within which it meets a foe's centre.
    pub fn blows(&self, name: &str, props: &Props) -> Vec<(f32, f32)> {
        /// Looks at each window.
        const STEPS: u8 = 6;
        let Some(action) = self.body.as_ref().and_then(|body| body.moves.get(name)) else {
            return Vec::new();
        };
        let hits = action.hits.iter().map(|hit| {
            (
                hit.at.0,
                action.carried(0.0, hit.at.0, props) + hit.ahead.0 + hit.reach.of(props).0,
            )
        });
        let cuts = action.windows().iter().map(|window| {
            let moments = (0..=STEPS).map(|step| {
                window.opens + (window.closes - window.opens) * f32::from(step) / f32::from(STEPS)
            });
            let reaches = moments.flat_map(|moment| {
                let edges = self.edges(name, moment, props).into_iter();
                edges.map(move |(edge, [from, to])| {
                    action.carried(0.0, moment, props) + edge.width.0 / 2.0 - from.z.min(to.z)
                })
            });
            (window.opens, reaches.fold(0.0, f32::max))
        });
        let mut blows: Vec<_> = hits.chain(cuts).collect();
        blows.sort_by(|a, b| a.0.total_cmp(&b.0));
        blows
    }
}

impl Move {
    /// The metres that it carries its body ahead from one moment to another.
    pub fn carried(&self, from: f32, to: f32, props: &Props) -> f32 {
        let share = self
            .lunge
            .unwrap_or(Window::WHOLE)
            .between(from, to)
            .map_or(0.0, |part| part.closes - part.opens);
        share * self.seconds.of(props).0 * self.speed.of(props).0
    }
}
