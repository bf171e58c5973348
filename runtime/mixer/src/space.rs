//! How the place where a player stands sounds: as the smallest zone that their head is in says,
//! or else as the room does.

use content::{Kind, Seconds, Soundscape, Zone};
use glam::Vec3;
use sim::{Frame, Pose, level};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Space {
    pub scape: Soundscape,
    /// The reverb of the player's zone, and how long going into or out of that takes.
    pub zone: Option<(f32, Seconds)>,
    /// Seconds that a mod's latest change to the room's soundscape takes.
    pub requested_fade: Option<f32>,
}

impl Space {
    /// `zones` are every object that is one.
    pub fn at<'a>(
        head: Vec3,
        frame: &Frame,
        zones: impl Iterator<Item = (&'a Pose, &'a Kind, &'a Zone)>,
    ) -> Self {
        let around = zones.filter_map(|(pose, kind, zone)| {
            let size = pose.scale * kind.size.0;
            let within = content::orientation(pose.yaw, pose.tilt).inverse() * (head - pose.at);
            let is_in = level(within).abs().cmple(level(size) / 2.0).all()
                && (0.0..=size.y).contains(&within.y);
            is_in.then(|| {
                (
                    size.element_product(),
                    zone.scape(kind, &pose.props),
                    zone.fade.of(&pose.props),
                )
            })
        });
        let mut around: Vec<_> = around.collect();
        around.sort_by(|a, b| b.0.total_cmp(&a.0));
        around.into_iter().fold(
            Self {
                scape: frame.soundscape.clone(),
                requested_fade: frame.sound_fade,
                zone: None,
            },
            |outer, (volume, mut scape, fade)| {
                if scape.music.is_empty() {
                    scape.music.clone_from(&outer.scape.music);
                }
                Self {
                    scape,
                    zone: Some((volume, fade)),
                    ..outer
                }
            },
        )
    }

    /// Seconds to get here from `before`: those of the smaller zone, which is the one that was crossed,
    /// or with none crossed, those that a mod has asked for.
    pub fn fade_from(&self, before: &Self) -> f32 {
        const USUAL: f32 = 1.0;
        if let Some(seconds) = self.requested_fade.filter(|_| self.zone == before.zone) {
            return seconds;
        }
        let crossed = self
            .zone
            .into_iter()
            .chain(before.zone)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        crossed.map_or(USUAL, |(_, fade)| fade.0)
    }
}
