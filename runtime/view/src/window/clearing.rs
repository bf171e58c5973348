//! Clears the window while shaders compile. Bevy shows it before it can draw to it, and it would
//! otherwise hold whatever was in that memory.

use bevy::prelude::*;
use bevy::render::render_resource::{
    Operations, PipelineCache, RenderPassColorAttachment, RenderPassDescriptor,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ExtractedWindows;
use bevy::render::{Render, RenderApp, RenderSystems};

pub fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .add_systems(Render, clear.in_set(RenderSystems::PrepareBindGroups));
}

fn clear(
    windows: Res<ExtractedWindows>,
    pipelines: Res<PipelineCache>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    let is_compiling = pipelines.waiting_pipelines().next().is_some();
    for window in windows.values() {
        if let Some(view) = &window.swap_chain_texture_view
            && (is_compiling || window.needs_initial_present)
        {
            let mut encoder = device.create_command_encoder(&default());
            encoder.begin_render_pass(&RenderPassDescriptor {
                color_attachments: &[Some(RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: Operations::default(),
                })],
                ..default()
            });
            queue.submit([encoder.finish()]);
        }
    }
}
