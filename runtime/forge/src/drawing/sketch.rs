//! A clip as capsule figures, with the path of its blade's tip.

use std::collections::BTreeSet;

use content::{Color, Joint, Motion};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::Angle;
use super::canvas::{Canvas, FAILED, FAINT, GOLD, INK, PANEL, SHEET};
use crate::animation::Clip;
use crate::animation::anatomy::{Anatomy, Capsule};
use crate::animation::rig::{RIG, Side};
use crate::picture::Picture;

const VIEWS: [(&str, Angle); 3] = [
    (
        "front",
        Angle {
            round: 0.0,
            above: 0.0,
        },
    ),
    (
        "right",
        Angle {
            round: 90.0,
            above: 0.0,
        },
    ),
    (
        "above",
        Angle {
            round: 180.0,
            above: 90.0,
        },
    ),
];
const COLUMNS: usize = 9;
/// Pixels: a cell's side, the gap between two, and the margins at the top and the left.
const CELL: usize = 170;
const GAP: usize = 3;
const MARGINS: (usize, usize) = (56, 50);

const TRUNK: Color = Color::hex(0xb9b3cc);
const SIDES: [Color; 2] = [Color::hex(0x6fa8dc), Color::hex(0xe58f65)];

/// One clip, framed so that all of it fits from any side.
struct ClipFraming<'a> {
    clip: &'a Clip,
    is_humanoid: bool,
    middle: Vec3,
    across: f32,
    /// Where the tip is at each moment, more finely than by frames.
    tips: Vec<(f32, Vec3)>,
}

impl<'a> ClipFraming<'a> {
    fn new(clip: &'a Clip) -> Self {
        let motion = &clip.motion;
        let steps = (3 * motion.frames.len()).min(300);
        let tips = (0..=steps)
            .map(|step| step as f32 / steps as f32)
            .filter_map(|progress| {
                let weapon = clip.weapon?;
                Some((
                    progress * motion.seconds,
                    Anatomy::of(&motion.at(progress).collect::<Vec<_>>()).weapon(weapon)[2],
                ))
            });
        let tips: Vec<_> = tips.collect();
        let bones = motion
            .frames
            .iter()
            .flat_map(|frame| motion.skeleton.place(frame))
            .map(|bone| Vec3::from(bone.translation));
        let (low, high) = bones
            .chain(tips.iter().map(|(_, tip)| *tip))
            .fold((Vec3::ZERO, Vec3::ZERO), |(low, high), at| {
                (low.min(at), high.max(at))
            });
        let is_humanoid = motion.skeleton == *RIG;
        let high = if is_humanoid {
            high.max(Vec3::Y * 1.85)
        } else {
            high
        };
        Self {
            clip,
            is_humanoid,
            middle: low.midpoint(high),
            across: 1.2 * (high - low).max_element().max(1e-3),
            tips,
        }
    }

    fn capsules(&self, joints: &[Joint], seconds: f32) -> Vec<(Capsule, Color)> {
        if !self.is_humanoid {
            let skeleton = &self.clip.motion.skeleton;
            let places: Vec<Vec3> = skeleton
                .place(joints)
                .iter()
                .map(|bone| bone.translation.into())
                .collect();
            let ends = skeleton
                .bones
                .iter()
                .zip(&places)
                .filter_map(|(bone, at)| Some((places[bone.parent?], *at)));
            // What hangs straight from the origin is the file's scaffolding.
            return ends
                .filter(|(from, _)| *from != Vec3::ZERO)
                .map(|ends| {
                    (
                        Capsule {
                            ends,
                            radius: self.across / 90.0,
                        },
                        TRUNK,
                    )
                })
                .collect();
        }
        let body = Anatomy::of(joints);
        let limbs = Side::BOTH.into_iter().flat_map(|side| {
            body.leg(side)
                .into_iter()
                .chain(body.arm(side))
                .map(move |capsule| (capsule, SIDES[side as usize]))
        });
        let weapon = self.clip.weapon.into_iter().flat_map(|weapon| {
            let ([butt, _, tip], color) = (
                body.weapon(weapon),
                if self.is_hitting(seconds) {
                    GOLD
                } else {
                    Color([255; 3])
                },
            );
            // In lengths, so that each is sorted by its own depth.
            (0..4u8).map(move |part| {
                (
                    Capsule {
                        ends: (
                            butt.lerp(tip, f32::from(part) / 4.0),
                            butt.lerp(tip, f32::from(part + 1) / 4.0),
                        ),
                        radius: 0.016,
                    },
                    color,
                )
            })
        });
        body.torso()
            .into_iter()
            .chain(body.head())
            .map(|capsule| (capsule, TRUNK))
            .chain(limbs)
            .chain(weapon)
            .collect()
    }

    fn is_hitting(&self, seconds: f32) -> bool {
        self.clip
            .motion
            .hits
            .iter()
            .any(|(opens, closes)| (*opens..=*closes).contains(&seconds))
    }

    fn draw(&self, seconds: f32, angle: Angle, side: usize, ground: Color) -> Picture {
        let (mut canvas, view, scale) = (
            Canvas::new(side, side, ground),
            angle.view(),
            side as f32 / self.across,
        );
        let put =
            |at: Vec3| (view * (at - self.middle)).xy() * vec2(scale, -scale) + side as f32 / 2.0;
        for way in [Vec3::X, Vec3::Z] {
            canvas.line(
                [-way, way].map(|way| put(way * self.across)),
                1.0,
                Color::hex(0x4a4462),
            );
        }
        for stretch in self.tips.windows(2) {
            let (width, color) = if self.is_hitting(stretch[0].0.midpoint(stretch[1].0)) {
                (2.0, GOLD)
            } else {
                (1.0, FAINT)
            };
            canvas.line(stretch.iter().map(|(_, tip)| put(*tip)), width, color);
        }
        let motion = &self.clip.motion;
        let mut capsules = self.capsules(
            &motion.at(seconds / motion.seconds).collect::<Vec<_>>(),
            seconds,
        );
        let depth = |(capsule, _): &(Capsule, Color)| (view * (capsule.ends.0 + capsule.ends.1)).z;
        capsules.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        for (Capsule { ends, radius }, color) in capsules {
            let (ends, width) = ([put(ends.0), put(ends.1)], 2.0 * radius * scale);
            if width > 4.0 {
                canvas.line(ends, width + 1.5, SHEET);
            }
            canvas.line(ends, width.max(1.5), color);
        }
        canvas.finish()
    }
}

/// At one moment.
pub fn sketch(clip: &Clip, seconds: f32, angle: Angle, side: usize) -> Picture {
    ClipFraming::new(clip).draw(seconds, angle, side, PANEL)
}

/// Three views of some of its frames. Each stands for those up to the next, and if any of those
/// fails a lint, it is that one, on red.
pub fn filmstrip(title: &str, clip: &Clip) -> Picture {
    let (easel, times): (_, Vec<_>) = (
        ClipFraming::new(clip),
        Motion::times(clip.motion.seconds).collect(),
    );
    let columns = COLUMNS.min(times.len());
    let mut canvas = Canvas::new(
        MARGINS.1 + COLUMNS * (CELL + GAP),
        MARGINS.0 + VIEWS.len() * (CELL + GAP) + 22,
        SHEET,
    );
    let corner = |column: usize, row: usize| {
        vec2(
            (MARGINS.1 + column * (CELL + GAP)) as f32,
            (MARGINS.0 + row * (CELL + GAP)) as f32,
        )
    };
    canvas.write(title, (vec2(8.0, 24.0), 1500.0), 20.0, INK);
    for (row, (name, _)) in VIEWS.iter().enumerate() {
        canvas.write(
            name,
            (
                corner(0, row).with_x(6.0) + Vec2::Y * CELL as f32 / 2.0,
                44.0,
            ),
            14.0,
            FAINT,
        );
    }
    for column in 0..columns {
        let [first, next] =
            [column, column + 1].map(|column| column * (times.len() - 1) / (columns - 1));
        let failed = clip
            .findings
            .iter()
            .map(|finding| finding.frame)
            .find(|frame| (first..next).contains(frame));
        let frame = failed.unwrap_or(first);
        let lints: BTreeSet<_> = clip
            .findings
            .iter()
            .filter(|finding| finding.frame == frame)
            .map(|finding| finding.lint.name())
            .collect();
        let color = if easel.is_hitting(times[frame]) {
            GOLD
        } else {
            FAINT
        };
        canvas.write(
            &format!("{:.2} s", times[frame]),
            (corner(column, 0) + vec2(4.0, -6.0), CELL as f32),
            14.0,
            color,
        );
        canvas.write(
            &Vec::from_iter(lints).join(", "),
            (corner(column, VIEWS.len()) + vec2(4.0, 13.0), CELL as f32),
            14.0,
            FAILED,
        );
        for (row, (_, angle)) in VIEWS.iter().enumerate() {
            canvas.paste(
                &easel.draw(
                    times[frame],
                    *angle,
                    CELL,
                    failed.map_or(PANEL, |_| Color::hex(0x4a1c2a)),
                ),
                corner(column, row),
            );
        }
    }
    canvas.finish()
}
