//! Mods' labels, each over its object or at its place in the world.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use content::ModId;
use sim::{Anchor, Label};

use super::widget::{Among, Following, WidgetSpawner, pin};
use crate::convert;
use crate::scene::camera::Eye;
use crate::scene::figures::Figures;
use crate::showing::{Showing, Step};

/// In one picture: the nearest.
const MOST_IN_VIEW: usize = 400;
/// The share of its life over which one that goes by itself fades.
const FADING: f32 = 0.35;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_frame.after(Step::Decorate));
}

struct Drawn {
    label: Arc<Label>,
    entity: Entity,
    /// What its colours' own have been multiplied by.
    opacity: f32,
}

/// Where it is in the world, unless its object isn't there.
fn place_of(label: &Label, showing: &Showing) -> Option<glam::Vec3> {
    let mut at = label.pin.at + glam::Vec3::Y * label.pin.rise * showing.since(label.shown);
    if let Some(id) = label.pin.object {
        let pose = showing.blended(showing.now.pose(id)?);
        let kind = showing.catalogue.kind(&pose.kind)?;
        let height = kind
            .body
            .as_ref()
            .map_or(kind.size.0.y, |body| body.height.0);
        at += pose.at + glam::Vec3::Y * height * pose.scale.y;
    }
    Some(at)
}

fn opacity_of(label: &Label, showing: &Showing) -> f32 {
    label.pin.seconds.map_or(1.0, |seconds| {
        ((1.0 - showing.since(label.shown) / seconds.max(f32::EPSILON)) / FADING).clamp(0.001, 1.0)
    })
}

fn follow_frame(
    mut commands: Commands,
    mut spawner: WidgetSpawner,
    (cast, scale): (Res<Figures>, Res<UiScale>),
    camera: Single<(&Camera, &Transform), With<Eye>>,
    mut pins: Query<&mut UiTransform>,
    mut drawn: Local<BTreeMap<(ModId, String), Drawn>>,
) {
    let (showing, (camera, lens)) = (Res::clone(&spawner.showing), *camera);
    let eye = glam::Vec3::from_array(lens.translation.to_array());
    let labels = showing
        .now
        .labels
        .iter()
        .filter(|_| showing.now.shot.is_none());
    let in_view = labels.filter_map(|label| {
        let at = place_of(label, &showing)?;
        let (way, metres) = (at - eye).normalize_and_length();
        (metres <= label.pin.reach).then_some(())?;
        let spot = camera
            .world_to_viewport(&(*lens).into(), convert::vector(at))
            .ok()?;
        // A label on a wall is seen, though its place is just inside that.
        let is_seen = label.pin.through_walls
            || cast.solids.clearance(eye, way, 0.01, metres) >= metres - 0.3;
        is_seen.then_some((metres, label, spot / scale.0))
    });
    let mut in_view: Vec<_> = in_view.collect();
    in_view.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut out_of_view = std::mem::take(&mut *drawn);
    for (_, label, spot) in in_view.into_iter().take(MOST_IN_VIEW) {
        let (key, opacity) = (
            (label.owner.clone(), label.name.clone()),
            opacity_of(label, &showing),
        );
        let transform = UiTransform::from_translation(Val2::px(spot.x, spot.y));
        let is_current = |old: &Drawn| old.label == *label && old.opacity >= opacity;
        let kept = out_of_view
            .get(&key)
            .is_some_and(is_current)
            .then(|| out_of_view.remove(&key));
        let mut now = kept.flatten().unwrap_or_else(|| {
            let mut entity = commands.spawn((pin(px(0), px(0)), GlobalZIndex(-1)));
            let widget = Arc::new(label.widget.clone());
            entity
                .insert((transform, Following(label.pin.object)))
                .with_children(|inside| {
                    spawner.spawn(inside, (&widget, 0), Among::Overlay(Anchor::Bottom));
                });
            Drawn {
                label: label.clone(),
                entity: entity.id(),
                opacity: 1.0,
            }
        });
        if let Ok(mut place) = pins.get_mut(now.entity) {
            place.set_if_neq(transform);
        }
        if opacity != now.opacity {
            let (entity, share) = (
                now.entity,
                opacity / std::mem::replace(&mut now.opacity, opacity),
            );
            commands.queue(move |world: &mut World| dim(world, entity, share));
        }
        drawn.insert(key, now);
    }
    for old in out_of_view.into_values() {
        commands.entity(old.entity).despawn();
    }
}

/// Multiplies the opacity of a node, and of all that is inside it.
fn dim(world: &mut World, entity: Entity, share: f32) {
    let dim_color = |color: &mut Color| color.set_alpha(color.alpha() * share);
    let mut node = world.entity_mut(entity);
    if let Some(mut color) = node.get_mut::<BackgroundColor>() {
        dim_color(&mut color.0);
    }
    if let Some(mut color) = node.get_mut::<TextColor>() {
        dim_color(&mut color.0);
    }
    if let Some(mut shadow) = node.get_mut::<TextShadow>() {
        dim_color(&mut shadow.color);
    }
    if let Some(mut image) = node.get_mut::<ImageNode>() {
        dim_color(&mut image.color);
    }
    if let Some(mut border) = node.get_mut::<BorderColor>() {
        *border = BorderColor::all(border.top.with_alpha(border.top.alpha() * share));
    }
    for child in node
        .get::<Children>()
        .map(|children| children.to_vec())
        .unwrap_or_default()
    {
        dim(world, child, share);
    }
}
