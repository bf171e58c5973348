//! Bevy, set up as both the window and a shot need it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use bevy::app::PluginGroupBuilder;
use bevy::light::cluster::GlobalClusterSettings;
use bevy::log::tracing_subscriber::filter::filter_fn;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{Render, RenderApp, RenderSystems};

use crate::showing::Step;
use crate::{assets, hud, scene};

pub fn bevy_plugins() -> PluginGroupBuilder {
    let quiet = LogPlugin {
        level: Level::ERROR,
        filter: String::new(),
        // The WebSocket library's own tracing has the relay's key in it, so not even `RUST_LOG` turns that on.
        custom_layer: |_| {
            Some(Box::new(filter_fn(|line| {
                !line.target().contains("tungstenite")
            })))
        },
        ..default()
    };
    // A process has one logger, however many apps it makes.
    static IS_LOGGING: AtomicBool = AtomicBool::new(false);
    match IS_LOGGING.swap(true, Ordering::Relaxed) {
        false => DefaultPlugins.build().set(quiet),
        true => DefaultPlugins.build().disable::<LogPlugin>(),
    }
}

/// All that turns a `Showing` into a picture.
pub fn plugin(app: &mut App) {
    let shaders = Shaders::default();
    app.insert_resource(shaders.clone())
        .configure_sets(Update, (Step::Advance, Step::Place, Step::Decorate).chain())
        .add_systems(Startup, cluster_on_the_processor)
        .add_plugins((assets::plugin, scene::plugin, hud::plugin));
    app.sub_app_mut(RenderApp)
        .insert_resource(shaders)
        .add_systems(Render, watch_shaders.in_set(RenderSystems::Cleanup));
}

/// Bevy's way of sorting lights on the graphics card loses spot lights.
fn cluster_on_the_processor(mut settings: ResMut<GlobalClusterSettings>) {
    settings.gpu_clustering = None;
}

/// Counts the pictures in a row that had every shader they needed. The first are drawn without.
#[derive(Resource, Clone, Default)]
pub struct Shaders(Arc<AtomicU32>);

impl Shaders {
    pub fn are_ready(&self) -> bool {
        // A mesh, its material and its pipeline can each arrive a picture after the last.
        self.0.load(Ordering::Relaxed) >= 3
    }
}

fn watch_shaders(pipelines: Res<PipelineCache>, shaders: Res<Shaders>, mut known: Local<usize>) {
    let count = pipelines.pipelines().count();
    let settled = std::mem::replace(&mut *known, count) == count;
    if settled && pipelines.waiting_pipelines().next().is_none() {
        shaders.0.fetch_add(1, Ordering::Relaxed);
    } else {
        shaders.0.store(0, Ordering::Relaxed);
    }
}
