//! The palette's pictures. Each kind is stood far under the ground for a moment, where a camera of
//! its own takes it with the game's view.

use std::collections::BTreeMap;

use authoring::{Icon, figure_of};

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiUserTextures;
use content::{KindId, Placement};
use sim::ObjectId;
use view::stage::{Shaders, Showing, Step, convert};

use crate::picture::follow_room;
use crate::studio;
use editor::Editor;

/// Pixels.
const SIDE: u32 = 128;
const AT_ONCE: usize = 16;
/// Pictures in a row with every shader ready, after which a thumbnail is whole.
const SETTLING: u32 = 3;
const FIRST_MODEL: u32 = 1 << 31;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        render_thumbnails.after(follow_room).in_set(Step::Advance),
    );
}

struct ThumbnailJob {
    kind: KindId,
    model: Placement,
    camera: Entity,
    image: AssetId<Image>,
    texture: egui::TextureId,
}

fn render_thumbnails(
    world: &mut World,
    mut sittings: Local<Vec<ThumbnailJob>>,
    mut settled: Local<u32>,
    mut images: Local<BTreeMap<KindId, AssetId<Image>>>,
) {
    let editor = world.non_send::<Editor>();
    let is_free = editor.play_mode.is_none();
    // The room comes first.
    if sittings.is_empty() && is_free && editor.viewport.picture.is_some() {
        let available_mods = editor.bench().available_mods();
        let lacking = available_mods
            .placeable()
            .filter(|kind| editor.thumbnails.is_wanted(&kind.id))
            .filter_map(|kind| available_mods.catalogue.kind(&kind.id));
        let models = lacking.map(|kind| {
            (
                kind.id.clone(),
                figure_of(
                    &Placement::usual(kind, glam::Vec3::ZERO),
                    &available_mods.catalogue,
                ),
            )
        });
        let models: Vec<_> = models
            .filter(|(_, model)| Icon::of(&model.kind).is_none())
            .take(AT_ONCE)
            .collect();
        for (kind, _) in &models {
            world.non_send_mut::<Editor>().thumbnails.begin(kind);
        }
        *sittings = models
            .into_iter()
            .enumerate()
            .map(|(place, (kind, model))| seat(world, place, kind, model))
            .collect();
        *settled = 0;
    }
    for sitting in sittings.iter() {
        if let Some(mut camera) = world.get_mut::<Camera>(sitting.camera) {
            camera.is_active = is_free;
        }
    }
    if sittings.is_empty() || !is_free {
        *settled = 0;
        return;
    }
    world.write_message(RequestRedraw);
    *settled = if world.resource::<Shaders>().are_ready() {
        *settled + 1
    } else {
        0
    };
    let is_done = *settled > SETTLING;
    for (sitting, id) in sittings.iter().zip(FIRST_MODEL..) {
        world
            .resource_mut::<Showing>()
            .now
            .show(ObjectId(id), Some(&sitting.model).filter(|_| !is_done));
    }
    for sitting in sittings.extract_if(.., |_| is_done) {
        world.despawn(sitting.camera);
        if let Some(old) = images.insert(sitting.kind.clone(), sitting.image) {
            world.resource_mut::<EguiUserTextures>().remove_image(old);
        }
        world
            .non_send_mut::<Editor>()
            .thumbnails
            .insert(sitting.kind, sitting.texture);
    }
}

fn seat(world: &mut World, place: usize, kind: KindId, mut model: Placement) -> ThumbnailJob {
    model.at = glam::Vec3::new(
        (place % 4) as f32 * 400.0,
        -3000.0,
        (place / 4) as f32 * 400.0,
    );
    // Buildings show their fronts to the south, and creatures to the north.
    // A glTF file's front is turned to the north too.
    let mut models = model.kind.look.parts.iter().flat_map(|part| &part.fitting);
    let is_imported = models.any(|fitting| !fitting.model.nodes.is_empty());
    model.yaw = if model.kind.body.is_some() || is_imported {
        180.0
    } else {
        0.0
    };
    let corners = authoring::corners_of(&model);
    let size = convert::vector((corners[7] - corners[0]).abs());
    let middle = convert::vector(corners[0].midpoint(corners[7]));
    let distance = studio::distance_for(size);
    let rise = if size.y < size.x / 4.0 { 1.1 } else { 0.4 };
    let eye = middle + Vec3::new(0.5, rise, 1.0).normalize() * distance;

    let (camera, image, texture) = studio::camera(
        world,
        SIDE,
        Transform::from_translation(eye).looking_at(middle, Vec3::Y),
        distance,
    );
    ThumbnailJob {
        kind,
        model,
        camera,
        image,
        texture,
    }
}
