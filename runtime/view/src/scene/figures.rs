//! A figure for each object in the frame: made when it appears, moved, and taken away.

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::sync::Arc;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use content::{Activity, Catalogue, Kind, PosedPart, stretch_along};
use sim::{ObjectId, Pose};

use crate::convert;
use crate::showing::{Showing, Step};
use crate::wardrobe::{Finish, Wardrobe};

pub fn plugin(app: &mut App) {
    app.init_resource::<Cast>().add_systems(
        Update,
        follow_frame
            .run_if(resource_changed::<Showing>)
            .in_set(Step::Place),
    );
}

#[derive(Component)]
pub struct Figure {
    pub kind: Arc<Kind>,
    /// At the picture's moment.
    pub pose: Pose,
}

/// The figures, by object.
#[derive(Resource, Default)]
pub struct Cast {
    pub figures: BTreeMap<ObjectId, Entity>,
    /// Rises whenever something solid appears, moves or goes.
    pub solid_changes: u64,
}

/// A part of a figure's look that has a shape or a light.
#[derive(Component)]
pub struct Piece {
    /// Its place in the look's list of all parts.
    pub part: usize,
    pub scale: Vec3,
}

/// On a piece that glows.
#[derive(Component)]
pub struct Glowing(pub Finish);

/// On a piece that is a light: its lumens, before clips brighten it.
#[derive(Component)]
pub struct Shining(pub f32);

impl Piece {
    pub fn transform(&self, posed: &PosedPart) -> Transform {
        Transform {
            translation: convert::vector(posed.at),
            rotation: convert::rotation(posed.rotation),
            // Bevy can't invert a transform that is scaled to nothing.
            scale: self.scale * posed.grow.max(0.001),
        }
    }
}

fn transform(pose: &Pose) -> Transform {
    Transform {
        translation: convert::vector(pose.at),
        rotation: Quat::from_rotation_y(pose.yaw.to_radians()),
        scale: convert::vector(pose.scale),
    }
}

fn follow_frame(
    mut commands: Commands,
    showing: Res<Showing>,
    mut cast: ResMut<Cast>,
    mut wardrobe: Wardrobe,
    mut figures: Query<(&mut Figure, &mut Transform)>,
    mut dressed_from: Local<Arc<Catalogue>>,
) {
    let Cast {
        figures: by_object,
        solid_changes,
    } = &mut *cast;
    let older = std::mem::replace(&mut *dressed_from, showing.catalogue.clone());
    if showing.catalogue.supersedes(&older) {
        wardrobe.forget();
        *solid_changes += 1;
        std::mem::take(by_object)
            .into_values()
            .for_each(|entity| commands.entity(entity).despawn());
    }
    by_object.retain(|&id, &mut entity| {
        let Ok((mut figure, mut place)) = figures.get_mut(entity) else {
            return false;
        };
        let was = &figure.pose;
        let alike =
            |now: &&Pose| (&now.kind, &now.props, now.scale) == (&was.kind, &was.props, was.scale);
        let pose = showing.now.pose(id).filter(alike);
        if pose == Some(was) && showing.before.pose(id).is_none_or(|before| before == was) {
            return true;
        }
        *solid_changes += u64::from(!figure.kind.solids.is_empty());
        match pose {
            Some(pose) => {
                figure.pose = showing.blended(pose);
                *place = transform(&figure.pose);
            }
            None => commands.entity(entity).despawn(),
        }
        pose.is_some()
    });

    if by_object.len() == showing.now.poses.len() {
        return;
    }
    for pose in &showing.now.poses {
        if !by_object.contains_key(&pose.id)
            && let Some(kind) = showing.catalogue.kind(&pose.kind)
        {
            *solid_changes += u64::from(!kind.solids.is_empty());
            let figure = Figure {
                kind: kind.clone(),
                pose: showing.blended(pose),
            };
            let mut entity = commands.spawn((transform(&figure.pose), Visibility::default()));
            entity
                .with_children(|pieces| dress(pieces, &figure, &showing.catalogue, &mut wardrobe));
            by_object.insert(pose.id, entity.insert(figure).id());
        }
    }
}

fn dress(
    pieces: &mut ChildSpawnerCommands,
    figure: &Figure,
    catalogue: &Catalogue,
    wardrobe: &mut Wardrobe,
) {
    let (kind, props) = (&figure.kind, &figure.pose.props);
    let at_rest = kind.look.pose(&Activity::default(), props);
    for (index, (part, posed)) in kind.look.all_parts().into_iter().zip(&at_rest).enumerate() {
        let piece = || {
            let piece = Piece {
                part: index,
                scale: convert::vector(part.scale.0),
            };
            (piece.transform(posed), piece)
        };
        if let Some(shape) = &part.shape {
            let stretch =
                convert::vector(stretch_along(posed.rotation, figure.pose.scale) * part.scale.0);
            let finish = Finish {
                kind: kind.id.clone(),
                material: part.material.clone(),
                tint: part.tint.as_ref().map(|tint| tint.of(props)),
            };
            let mesh = Mesh3d(wardrobe.mesh(&kind.id, index, shape, stretch, props));
            let material = MeshMaterial3d(wardrobe.material(catalogue, &finish, 1.0));
            let mut entity = pieces.spawn((piece(), mesh, material));
            let named = part
                .material
                .as_ref()
                .and_then(|name| catalogue.material(&kind.id, name));
            if named.is_some_and(|material| material.glow.is_some()) {
                entity.insert(Glowing(finish));
            }
            if matches!(shape, content::Shape::Ring(..)) {
                entity.insert(NotShadowCaster);
            }
        }
        if let Some(light) = &part.light {
            let lumens = light.brightness.of(props).0 * 4.0 * PI;
            let light = PointLight {
                color: convert::color(light.color.of(props)),
                intensity: lumens,
                range: light.range.of(props).0,
                shadow_maps_enabled: light.shadows.of(props),
                ..default()
            };
            pieces.spawn((piece(), light, Shining(lumens)));
        }
    }
}
