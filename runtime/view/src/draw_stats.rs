//! What it takes to draw a frame, counted in the renderer's own lists.

use std::sync::Arc;

use bevy::core_pipeline::core_3d::{AlphaMask3d, Opaque3d, Transparent3d};
use bevy::core_pipeline::prepass::{AlphaMask3dPrepass, Opaque3dPrepass};
use bevy::pbr::Shadow;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_phase::{BinnedPhaseItem, ViewBinnedRenderPhases, ViewSortedRenderPhases};
use content::{Catalogue, Problem};
use sim::Frame;

use crate::graphics::CacheFolder;
use crate::graphics::Graphics;
use crate::shot::{set_up, wait_for_shaders};
use crate::showing::Showing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawStats {
    /// For the scene and its shadows. Effects and the HUD add a fixed few.
    pub draw_calls: usize,
    pub meshes: usize,
    pub materials: usize,
    /// Those that the camera or a light sees, each of which is a mesh in a material.
    pub pieces: usize,
}

pub fn draw_stats(catalogue: Arc<Catalogue>, frame: Frame) -> Result<DrawStats, Problem> {
    let (mut app, ..) = set_up(
        Showing::still(catalogue, frame),
        Graphics::find()?,
        CacheFolder(None),
        (160, 90),
    );
    wait_for_shaders(&mut app)
        .ok_or_else(|| Problem::error("the graphics adapter never finished the picture"))?;
    let lists = app.sub_app(RenderApp).world();
    let draw_calls = binned::<Opaque3d>(lists)
        + binned::<AlphaMask3d>(lists)
        + binned::<Opaque3dPrepass>(lists)
        + binned::<AlphaMask3dPrepass>(lists)
        + binned::<Shadow>(lists)
        + translucent(lists);
    let world = app.world_mut();
    let mut pieces = world.query_filtered::<&ViewVisibility, With<Mesh3d>>();
    Ok(DrawStats {
        draw_calls,
        meshes: world.resource::<Assets<Mesh>>().len(),
        materials: world.resource::<Assets<StandardMaterial>>().len(),
        pieces: pieces.iter(world).filter(|seen| seen.get()).count(),
    })
}

fn binned<Item: BinnedPhaseItem>(lists: &World) -> usize {
    let phases = lists.resource::<ViewBinnedRenderPhases<Item>>().values();
    let calls = phases.map(|phase| {
        let alone = phase
            .unbatchable_meshes
            .values()
            .map(|bin| bin.entities.len());
        phase.multidrawable_meshes.len() + phase.batchable_meshes.len() + alone.sum::<usize>()
    });
    calls.sum()
}

/// The first of a batch is drawn with as many as its range holds, as Bevy goes through them.
fn translucent(lists: &World) -> usize {
    let phases = lists
        .resource::<ViewSortedRenderPhases<Transparent3d>>()
        .values();
    let calls = phases.map(|phase| {
        let next =
            |place: &usize| Some(place + phase.items.get_index(*place)?.1.batch_range.len().max(1));
        std::iter::successors(Some(0), next)
            .take_while(|place| *place < phase.items.len())
            .count()
    });
    calls.sum()
}
