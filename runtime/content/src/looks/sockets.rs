//! The places on a look that another object can be attached to: its named parts and its models' bones.

use glam::{Quat, Vec3};

use super::look::Look;
use super::posing::PosedPart;
use super::skeleton::bone_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Socket {
    /// Its place among [`Look::all_parts`].
    part: usize,
    /// A bone of that part's model, by its place in the skeleton.
    bone: Option<usize>,
}

impl Look {
    /// The first part with this name, or else the first bone.
    pub fn socket(&self, name: &str) -> Option<Socket> {
        let parts = self.all_parts();
        if let Some(part) = parts.iter().position(|part| part.name == name) {
            return Some(Socket { part, bone: None });
        }
        let name = bone_name(name);
        parts.iter().enumerate().find_map(|(part, owner)| {
            let bone = owner.fitting.as_ref()?.model.skeleton.find(&name);
            bone.is_some().then_some(Socket { part, bone })
        })
    }

    pub fn part_names(&self) -> impl Iterator<Item = &String> {
        let names = self.all_parts().into_iter().map(|part| &part.name);
        names.filter(|name| !name.is_empty())
    }

    /// Every name that [`Look::socket`] finds.
    pub fn socket_names(&self) -> impl Iterator<Item = &String> {
        let models = self.all_parts().into_iter().flat_map(|part| &part.fitting);
        let bones = models.flat_map(|fitting| &fitting.model.skeleton.bones);
        self.part_names().chain(bones.map(|bone| &bone.name))
    }

    /// Where a socket is in its object's space, and how it is turned. `posed` is from [`Look::pose`].
    pub fn place_of(&self, socket: Socket, posed: &[PosedPart]) -> (Vec3, Quat) {
        let part = &posed[socket.part];
        match socket.bone.and_then(|bone| part.bones.get(bone)) {
            Some(bone) => {
                let (_, turn, at) = bone.to_scale_rotation_translation();
                let stretch = self.all_parts()[socket.part].scale.0;
                (part.place(at * stretch), part.rotation * turn)
            }
            None => (part.at, part.rotation),
        }
    }
}
