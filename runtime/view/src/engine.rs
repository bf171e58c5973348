//! Bevy, set up as both the window and a shot need it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use bevy::app::PluginGroupBuilder;
use bevy::light::cluster::GlobalClusterSettings;
use bevy::log::tracing_subscriber::filter::filter_fn;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::settings::WgpuSettings;
use bevy::render::{Render, RenderApp, RenderSystems};
use content::Problem;
use serde::{Deserialize, Serialize};

use crate::showing::Step;
use crate::{hud, scene, wardrobe};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    /// Hard shadows, jagged edges and no ambient occlusion.
    Low,
    Medium,
    High,
}

/// What matters about the adapter that Bevy will pick, and how it is to draw.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Graphics {
    /// There is no graphics card, and the processor draws.
    pub in_software: bool,
    /// Pixels.
    pub largest_side: u32,
    pub quality: Quality,
    /// Stops of exposure, added to the room's.
    pub brightness: f32,
    /// Multiplies the size of the HUD and the menus.
    pub interface: f32,
}

impl Graphics {
    /// Asked before Bevy starts, because it panics if there is no adapter.
    pub fn find() -> Result<Self, Problem> {
        let settings = WgpuSettings::default();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends: settings.backends.unwrap_or_default(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let request = instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: settings.power_preference,
            ..default()
        });
        let adapter = bevy::tasks::block_on(request).map_err(|_| {
            Problem::error("there is no usable graphics adapter").help(
                "install your graphics card's driver, with Vulkan on Linux; on Debian or Ubuntu, \
             `sudo apt install mesa-vulkan-drivers libvulkan1` also works with no card",
            )
        })?;
        let in_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Ok(Self {
            in_software,
            quality: if in_software {
                Quality::Medium
            } else {
                Quality::High
            },
            brightness: 0.0,
            interface: 1.0,
            largest_side: adapter.limits().max_texture_dimension_2d,
        })
    }

    /// For a window, unless the player has chosen. A single shot can afford more.
    pub fn usual_quality(self) -> Quality {
        if self.in_software {
            Quality::Low
        } else {
            Quality::High
        }
    }
}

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
        .configure_sets(Update, (Step::Advance, Step::Place, Step::Dress).chain())
        .add_systems(Startup, cluster_on_the_processor)
        .add_plugins((wardrobe::plugin, scene::plugin, hud::plugin));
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
