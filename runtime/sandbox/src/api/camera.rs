//! `camera`: changing a player's camera, and asking where it points.

use content::limits;
use glam::Vec3;
use sim::{CameraChange, Command, ObjectCommand, ObjectId};
use wasmtime::Result;

use super::space::WORK_PER_TEST;
use super::{point, vector};
use crate::bindings::nightfalls::api::{camera, types::Contact};
use crate::host::Host;

impl Host {
    fn viewpoint(&mut self, player: u32) -> Result<Option<(Vec3, Vec3)>> {
        // An orbit is found by three sweeps.
        let world = self.world(3 * WORK_PER_TEST)?;
        let player = world.player(ObjectId(player));
        Ok(player.and_then(|player| world.viewpoint_of(player)))
    }
}

impl camera::Host for Host {
    fn set(&mut self, player: u32, view: camera::View, seconds: Option<f32>) -> Result<()> {
        let change = CameraChange {
            distance: view.distance,
            pitch: view.pitch,
            pitch_limits: view.pitch_limits,
            field_of_view: view.field_of_view,
            offset: view.offset.map(vector),
            first_person: view.first_person,
            follow: view.follow.map(ObjectId),
            seconds: seconds.unwrap_or(0.0),
        };
        self.order(player, ObjectCommand::SetCamera(change.into()))
    }

    fn reset(&mut self, player: u32, seconds: Option<f32>) -> Result<()> {
        self.order(player, ObjectCommand::ResetCamera(seconds.unwrap_or(0.0)))
    }

    fn shake(&mut self, player: Option<u32>, strength: f32, seconds: f32) -> Result<()> {
        let player = player.map(ObjectId);
        self.charge(WORK_PER_TEST)?;
        self.give(Command::Shake {
            player,
            strength,
            seconds,
        })
    }

    fn eye(&mut self, player: u32) -> Result<Option<camera::Ray>> {
        Ok(self
            .viewpoint(player)?
            .map(|(origin, direction)| camera::Ray {
                origin: point(origin),
                direction: point(direction),
            }))
    }

    fn aim(&mut self, player: u32, reach: f32) -> Result<Option<Contact>> {
        sim::within("a reach", reach, 0.0, limits::METRES)?;
        match self.viewpoint(player)? {
            Some(ray) => self.cast_along(ray, 0.0, reach, Some(player)),
            None => Ok(None),
        }
    }
}
