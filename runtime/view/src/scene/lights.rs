//! Puts out all but the nearest lights, since a crowd of which each has one would cost each pixel them all.

use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

use super::camera::Eye;
use super::pieces::Shining;

const MOST: usize = 256;

pub fn plugin(app: &mut App) {
    let rationing = limit_lights
        .after(TransformSystems::Propagate)
        .before(VisibilitySystems::VisibilityPropagate);
    app.add_systems(PostUpdate, rationing);
}

fn limit_lights(
    eye: Single<&GlobalTransform, With<Eye>>,
    mut lights: Query<(&GlobalTransform, &mut Visibility), With<Shining>>,
) {
    let mut lights: Vec<_> = (lights.iter_mut())
        .map(|(place, shown)| {
            (
                place.translation().distance_squared(eye.translation()),
                shown,
            )
        })
        .collect();
    if lights.len() > MOST {
        lights.select_nth_unstable_by(MOST, |a, b| a.0.total_cmp(&b.0));
    }
    for (place, (_, mut shown)) in lights.into_iter().enumerate() {
        shown.set_if_neq(if place < MOST {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}
