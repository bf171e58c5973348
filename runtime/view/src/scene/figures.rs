//! A figure for each object in the frame: made when it appears, moved, and taken away.

use std::collections::BTreeMap;

use std::sync::Arc;

use bevy::prelude::*;
use content::{Catalogue, Kind};
use sim::{Appearance, ObjectId, Pose, Solids};

use super::pieces::PieceSpawner;
use crate::convert;
use crate::showing::{Showing, Step};

pub fn plugin(app: &mut App) {
    app.init_resource::<Figures>().add_systems(
        Update,
        (follow_frame, gather_solids, super::attachments::place)
            .chain()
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
pub struct Figures {
    pub figures: BTreeMap<ObjectId, Entity>,
    /// Theirs. With no subject for the camera to follow, it has only the terrain.
    pub solids: Solids,
    /// The terrain alone, and the count of its changes that that is as of.
    pub land: (Solids, u64),
    /// Whether `solids` is whole, and whether it is out of date.
    gathered: (bool, bool),
    /// Rises whenever a terrain appears, moves or goes.
    pub terrain_changes: u64,
}

pub(super) fn transform(pose: &Pose) -> Transform {
    Transform {
        translation: convert::vector(pose.at),
        rotation: convert::rotation(content::orientation(pose.yaw, pose.tilt)),
        scale: convert::vector(pose.scale),
    }
}

/// What mods have changed of the pieces that an object is made of, if anything.
fn dressing(pose: &Pose) -> Option<impl PartialEq> {
    let Appearance {
        is_hidden,
        shown,
        tints,
        ..
    } = pose.appearance.as_deref()?;
    (*is_hidden || !shown.is_empty() || !tints.is_empty()).then_some((is_hidden, shown, tints))
}

fn follow_frame(
    mut commands: Commands,
    showing: Res<Showing>,
    mut cast: ResMut<Figures>,
    mut spawner: PieceSpawner,
    mut figures: Query<(&mut Figure, &mut Transform)>,
    mut dressed_from: Local<Arc<Catalogue>>,
) {
    let Figures {
        figures: by_object,
        gathered: (_, is_stale),
        terrain_changes,
        ..
    } = &mut *cast;
    let mut note_change = |kind: &Kind| {
        *is_stale |= kind.terrain.is_some() || kind.is_physical() && showing.now.subject.is_some();
        *terrain_changes += u64::from(kind.terrain.is_some());
    };
    let older = std::mem::replace(&mut *dressed_from, showing.catalogue.clone());
    if showing.catalogue.supersedes(&older) {
        spawner.asset_cache.forget();
        for (figure, _) in figures.iter() {
            note_change(&figure.kind);
        }
        for entity in std::mem::take(by_object).into_values() {
            commands.entity(entity).despawn();
        }
    }
    by_object.retain(|&id, &mut entity| {
        let Ok((mut figure, mut place)) = figures.get_mut(entity) else {
            return false;
        };
        let was = &figure.pose;
        let alike = |now: &&Pose| {
            (&now.kind, &now.props, now.scale) == (&was.kind, &was.props, was.scale)
                && dressing(now) == dressing(was)
        };
        let pose = showing.now.pose(id).filter(alike);
        if pose == Some(was) && showing.before.pose(id).is_none_or(|before| before == was) {
            return true;
        }
        note_change(&figure.kind);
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
            note_change(kind);
            let figure = Figure {
                kind: kind.clone(),
                pose: showing.blended(pose),
            };
            let mut entity = commands.spawn((transform(&figure.pose), Visibility::default()));
            entity.with_children(|pieces| spawner.dress(pieces, &figure, &showing.catalogue));
            by_object.insert(pose.id, entity.insert(figure).id());
        }
    }
}

fn gather_solids(showing: Res<Showing>, mut cast: ResMut<Figures>, figures: Query<&Figure>) {
    let is_whole = showing.now.subject.is_some();
    if cast.land.1 != cast.terrain_changes {
        let terrains = figures
            .iter()
            .filter(|figure| figure.kind.terrain.is_some());
        cast.land.0.set_all(
            terrains.map(|figure| (figure.pose.id, figure.pose.placed_solid(&figure.kind))),
        );
        cast.land.1 = cast.terrain_changes;
    }
    if std::mem::replace(&mut cast.gathered, (is_whole, false)) != (is_whole, false) {
        let figures = figures
            .iter()
            .filter(|figure| is_whole || figure.kind.terrain.is_some());
        cast.solids.set_all(
            figures.map(|figure| (figure.pose.id, figure.pose.placed_solid(&figure.kind))),
        );
    }
}
