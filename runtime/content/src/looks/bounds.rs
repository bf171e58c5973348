//! The box round what a look draws.

use glam::Vec3;

use super::look::{Look, Part, Shape};
use super::posing::Activity;
use crate::values::property::Props;

impl Part {
    /// The lowest and highest corners of the box round its own shape, unscaled.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        let half = match self.shape.as_ref()? {
            Shape::Box(x, y, z) | Shape::Wedge(x, y, z) => Vec3::new(x.0, y.0, z.0) / 2.0,
            Shape::Sphere(radius) | Shape::Icosahedron(radius) => Vec3::splat(radius.0),
            Shape::Capsule(radius, length) => Vec3::splat(radius.0).with_y(length.0 / 2.0),
            Shape::Taper {
                bottom,
                top,
                height,
                ..
            } => Vec3::splat(bottom.0.max(top.0)).with_y(height.0 / 2.0),
            Shape::Boulder { size, .. }
            | Shape::Masonry { size, .. }
            | Shape::Stairs { size, .. } => size.0 / 2.0,
            Shape::Ring(radius, width) => Vec3::splat(radius.0 + width.0 / 2.0).with_y(0.0),
            Shape::Model(_) => {
                let model = &self.fitting.as_ref()?.model;
                return Some(model.bounds).filter(|_| !model.meshes.is_empty());
            }
        };
        Some((-half, half))
    }
}

impl Look {
    /// The same for all the shapes that an object with these properties shows at rest, if there are any.
    pub fn bounds(&self, props: &Props) -> Option<(Vec3, Vec3)> {
        let parts = self.all_parts().into_iter();
        let shown = parts.zip(self.pose(&Activity::default(), props));
        let boxes = shown.filter_map(|(part, posed)| {
            let (low, high) = part.bounds().filter(|_| posed.is_shown)?;
            let half = (high - low) / 2.0 * part.scale.0 * posed.grow;
            let along_axes = Vec3::AXES.map(|axis| (posed.rotation * (axis * half)).abs());
            let reach: Vec3 = along_axes.into_iter().sum();
            let middle = posed.place(low.midpoint(high) * part.scale.0);
            Some((middle - reach, middle + reach))
        });
        boxes.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
    }
}
