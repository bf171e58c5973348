//! The graphics adapter, and how well it is to draw.

use bevy::prelude::*;
use bevy::render::settings::WgpuSettings;
use content::Problem;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    /// Hard shadows, jagged edges and no ambient occlusion.
    Low,
    Medium,
    High,
}

/// Where built textures and sounds are kept between games, if anywhere.
#[derive(Resource, Clone)]
pub struct CacheFolder(pub Option<std::path::PathBuf>);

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
    /// Multiplies the camera's shaking.
    pub shake: f32,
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
            shake: 1.0,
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
