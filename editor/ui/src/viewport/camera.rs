//! The editor's camera, which orbits a point, and the lens that takes points to and from the panel.

use authoring::{Icon, Scene, SceneObject};
use content::limits;
use egui::{Pos2, Rect};
use glam::{EulerRot, Quat, Vec3, Vec4};

/// Degrees from the top of the picture to the bottom.
const FIELD_OF_VIEW: f32 = 50.0;
/// From above it looks through a long lens from far off, so that walls stand on their plan.
const TOP_FIELD_OF_VIEW: f32 = 8.0;
/// Metres. Nothing nearer than this is drawn.
const NEAR: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub focus: Vec3,
    pub yaw: f32,
    /// Degrees below the level.
    pub pitch: f32,
    /// Metres from the focus, through the usual lens.
    pub distance: f32,
    /// In the top view, the yaw and pitch to go back to.
    before_top: Option<(f32, f32)>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            focus: Vec3::ZERO,
            yaw: 0.0,
            pitch: 48.0,
            distance: 24.0,
            before_top: None,
        }
    }
}

fn spread(field_of_view: f32) -> f32 {
    (field_of_view / 2.0).to_radians().tan()
}

impl Camera {
    pub fn is_top(&self) -> bool {
        self.before_top.is_some()
    }

    pub fn toggle_top(&mut self) {
        let now = (self.yaw, self.pitch);
        (self.yaw, self.pitch) = self.before_top.unwrap_or((0.0, 90.0));
        self.before_top = Some(now).filter(|_| !self.is_top());
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(
            EulerRot::YXZ,
            self.yaw.to_radians(),
            -self.pitch.to_radians(),
            0.0,
        )
    }

    pub fn lens(&self, rect: Rect) -> Lens {
        let field_of_view = if self.is_top() {
            TOP_FIELD_OF_VIEW
        } else {
            FIELD_OF_VIEW
        };
        let distance = self.distance * spread(FIELD_OF_VIEW) / spread(field_of_view);
        Lens {
            camera: *self,
            eye: self.focus + self.rotation() * Vec3::Z * distance,
            rotation: self.rotation(),
            field_of_view,
            rect,
        }
    }

    /// Degrees to the left and down. This leaves the top view.
    pub fn orbit(&mut self, yaw: f32, pitch: f32) {
        self.before_top = None;
        self.yaw = sim::turn_between(0.0, self.yaw + yaw);
        self.pitch = (self.pitch + pitch).clamp(-80.0, 89.0);
    }

    /// As `orbit`, about the eye.
    pub fn look_around(&mut self, yaw: f32, pitch: f32) {
        let back = self.rotation() * Vec3::Z;
        self.orbit(yaw, pitch);
        self.shift((back - self.rotation() * Vec3::Z) * self.distance);
    }

    pub fn shift(&mut self, by: Vec3) {
        self.focus =
            (self.focus + by).clamp(Vec3::splat(-limits::METRES), Vec3::splat(limits::METRES));
    }

    /// Multiplies its distance, keeping `towards` where it is in the picture.
    pub fn zoom(&mut self, factor: f32, towards: Vec3) {
        let distance = (self.distance * factor).clamp(1.0, 600.0);
        self.shift((towards - self.focus) * (1.0 - distance / self.distance));
        self.distance = distance;
    }

    /// Stays above the ground, which has no underside.
    pub fn stay_up(&mut self) {
        let height = self.focus.y + self.pitch.to_radians().sin() * self.distance;
        self.focus.y += (0.3 - height).max(0.0);
    }

    /// Looks at a room that has just been opened: all of it, or of a large one what is near its start.
    pub fn arrive(&mut self, scene: &Scene) {
        const FARTHEST: f32 = 60.0;
        const STEEPEST: f32 = 88.0;
        self.frame(scene.things(), self.distance);
        if self.distance > FARTHEST {
            self.distance = FARTHEST;
            let start = scene.things().find(|thing| thing.icon == Some(Icon::Start));
            self.focus = start.map_or(self.focus, |start| start.at);
        }
        while self.pitch < STEEPEST && self.is_behind_a_hill(scene) {
            self.pitch = STEEPEST.min(self.pitch + 10.0);
        }
    }

    fn is_behind_a_hill(&self, scene: &Scene) -> bool {
        let is_land = |thing: &SceneObject| {
            thing
                .placement
                .iter()
                .any(|placed| placed.kind.terrain.is_some())
        };
        let back = self.rotation() * Vec3::Z;
        let hill = scene.seen(self.focus + back * self.distance, -back, is_land);
        hill.is_some_and(|(_, metres)| metres < 0.9 * self.distance)
    }

    /// Brings `things` into the picture, from no nearer than `least` metres.
    pub fn frame<'a>(&mut self, things: impl Iterator<Item = &'a SceneObject>, least: f32) {
        let corners = things
            .flat_map(SceneObject::corners)
            .map(|corner| (corner, corner));
        if let Some((low, high)) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
            self.focus = low
                .midpoint(high)
                .with_y(low.y + (high.y - low.y).min(2.0) / 2.0);
            self.distance = (low.distance(high) / 2.0 / spread(FIELD_OF_VIEW)).clamp(least, 600.0);
        }
    }
}

/// A camera as it looks through a panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub camera: Camera,
    pub eye: Vec3,
    pub rotation: Quat,
    /// Degrees from top to bottom.
    pub field_of_view: f32,
    pub rect: Rect,
}

impl Lens {
    /// Points of the panel for each metre, one metre ahead.
    fn zoom(&self) -> f32 {
        self.rect.height().max(1.0) / 2.0 / spread(self.field_of_view)
    }

    pub fn ahead(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    fn depth(&self, point: Vec3) -> f32 {
        (point - self.eye).dot(self.ahead())
    }

    /// The unit direction from the eye through a point of the panel.
    pub fn through(&self, point: Pos2) -> Vec3 {
        let off = (point - self.rect.center()) / self.zoom();
        self.rotation * Vec3::new(off.x, -off.y, -1.0).normalize()
    }

    /// Where in the panel a point of the room shows, unless it is behind.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.rotation.inverse() * (point - self.eye);
        (-seen.z > NEAR / 2.0)
            .then(|| self.rect.center() + egui::vec2(seen.x, -seen.y) * self.zoom() / -seen.z)
    }

    /// As `project`, for a line, less what of it is behind.
    pub fn project_line(&self, from: Vec3, to: Vec3) -> Option<[Pos2; 2]> {
        let cut = |end: Vec3, other: Vec3| match self.depth(end) {
            depth if depth < NEAR => end.lerp(
                other,
                ((NEAR - depth) / (self.depth(other) - depth)).clamp(0.0, 1.0),
            ),
            _ => end,
        };
        Some([self.project(cut(from, to))?, self.project(cut(to, from))?])
    }

    /// The metres that one point of the panel covers at `point`.
    pub fn metres_per_point(&self, point: Vec3) -> f32 {
        self.depth(point).max(NEAR) / self.zoom()
    }

    /// Where a point of the panel meets the level plane at `height`, if that is near enough to mean.
    pub fn on_level(&self, point: Pos2, height: f32) -> Option<Vec3> {
        let along = self.through(point);
        let distance = (height - self.eye.y) / along.y;
        let farthest = self.depth(self.camera.focus) * 4.0 + 100.0;
        (0.0..farthest)
            .contains(&distance)
            .then(|| (self.eye + along * distance).with_y(height))
    }

    /// How far along the line through `origin` a point of the panel comes nearest to it.
    pub fn on_line(&self, point: Pos2, origin: Vec3, axis: Vec3) -> Option<f32> {
        let (along, off) = (self.through(point), origin - self.eye);
        let slant = along.dot(axis);
        let across = 1.0 - slant * slant;
        (across > 0.001).then(|| (slant * off.dot(along) - off.dot(axis)) / across)
    }

    /// The planes around what shows in `rect`, out to `beyond` metres past the focus.
    pub fn planes(&self, rect: Rect, beyond: f32) -> [Vec4; 5] {
        let corners = [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
        ];
        let corners = corners.map(|corner| self.through(corner));
        let plane = |normal: Vec3, point: Vec3| normal.extend(-normal.dot(point));
        std::array::from_fn(|side| match side {
            4 => plane(-self.ahead(), self.camera.focus + self.ahead() * beyond),
            _ => plane(
                corners[side]
                    .cross(corners[(side + 1) % 4])
                    .normalize_or_zero(),
                self.eye,
            ),
        })
    }
}
