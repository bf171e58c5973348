//! `objects` and `input`: finding objects, and reading them.

use content::{Kind, Value};
use sim::{Actions, Input, Object, ObjectId, World, level};
use wasmtime::Result;

use super::place;
use crate::bindings::nightfalls::api::{input, objects, types::Point};
use crate::host::Host;

/// A pass over every object is quick, and a large room must not use up the budget of a mod that
/// makes a few.
const OBJECTS_PER_UNIT: usize = 4;

impl Host {
    /// `N` numbers for each of `ids`, and `gone` for each number that there isn't.
    fn flat<const N: usize>(
        &mut self,
        ids: &[u32],
        gone: f32,
        mut read: impl FnMut(&Object) -> Option<[f32; N]>,
    ) -> Result<Vec<f32>> {
        let objects = self
            .world(ids.len() * N)?
            .each(ids.iter().copied().map(ObjectId));
        let numbers: Vec<_> = objects
            .map(|object| object.and_then(&mut read).unwrap_or([gone; N]))
            .collect();
        Ok(numbers.into_flattened())
    }

    fn world_to_search(&mut self, name: &str) -> Result<&World> {
        let count = self.world_for(name)?.objects.len();
        self.world(count / OBJECTS_PER_UNIT)
    }

    fn all_with(&mut self, name: &str, fits: impl Fn(&Kind) -> bool) -> Result<Vec<u32>> {
        let found = self.world_to_search(name)?.with_kind(fits);
        let ids: Vec<_> = found.map(|object| object.id.0).collect();
        self.charge(ids.len())?;
        Ok(ids)
    }

    /// For a question with this `name` in it.
    fn object(&mut self, id: u32, name: &str) -> Result<Option<&Object>> {
        Ok(self.world_for(name)?.object(ObjectId(id)))
    }

    fn has_action(
        &mut self,
        player: u32,
        name: &str,
        among: fn(&Input) -> Actions,
    ) -> Result<bool> {
        let world = self.world_for(name)?;
        let (action, player) = (world.action(name)?, world.player(ObjectId(player)));
        Ok(player.is_some_and(|player| among(&player.input).contains(action)))
    }

    /// Text from any mod's data, which is cut so that a long one can't use up the reader's budget.
    pub(super) fn hand_over(&mut self, text: Option<String>) -> Result<Option<String>> {
        let text = text.as_deref().map(sim::cut);
        self.charge(text.as_ref().map_or(0, String::len))?;
        Ok(text)
    }
}

impl objects::Host for Host {
    fn players(&mut self) -> Result<Vec<u32>> {
        Ok(self.world(0)?.players.iter().map(|p| p.body.0).collect())
    }

    fn tagged(&mut self, tag: String) -> Result<Vec<u32>> {
        self.all_with(&tag, |kind| kind.tags.contains(&tag))
    }

    fn of_kind(&mut self, kind: String) -> Result<Vec<u32>> {
        let wanted = self.kind_named(&kind)?;
        self.all_with(&kind, |kind| kind.id == wanted.id)
    }

    fn named(&mut self, name: String) -> Result<Option<u32>> {
        let world = self.world_to_search(&name)?;
        let mut placed = world
            .objects
            .iter()
            .filter(|o| o.maker.is_none() && !world.is_player(o.id));
        Ok(placed
            .find(|object| *object.name == name)
            .map(|object| object.id.0))
    }

    fn near(&mut self, at: Point, radius: f32, tag: Option<String>) -> Result<Vec<u32>> {
        sim::in_the_world(place(at))?;
        sim::within("a radius", radius, 0.0, f32::INFINITY)?;
        let world = self.world_for(tag.as_deref().unwrap_or_default())?;
        let (bodies, cost) = world.near_at_a_cost(level(place(at)), radius);
        let tagged =
            bodies.filter(|body| tag.as_ref().is_none_or(|tag| body.kind.tags.contains(tag)));
        let ids = tagged.map(|body| body.id.0).collect();
        self.charge(cost)?;
        Ok(ids)
    }

    fn occupants(&mut self, trigger: u32) -> Result<Vec<u32>> {
        let bodies = self.world(0)?.mechanisms.occupants.get(&ObjectId(trigger));
        let ids: Vec<_> = bodies.into_iter().flatten().map(|id| id.0).collect();
        self.charge(ids.len())?;
        Ok(ids)
    }

    fn kind(&mut self, object: u32) -> Result<Option<String>> {
        Ok(self
            .object(object, "")?
            .map(|object| object.kind.id.to_string()))
    }

    fn team(&mut self, object: u32) -> Result<Option<String>> {
        let body = self.object(object, "")?.and_then(|o| o.kind.body.as_ref());
        let team = body.map(|body| body.team.clone());
        self.hand_over(team)
    }

    fn has_tag(&mut self, object: u32, tag: String) -> Result<bool> {
        Ok(self
            .object(object, &tag)?
            .is_some_and(|object| object.kind.tags.contains(&tag)))
    }

    fn doing(&mut self, object: u32) -> Result<Option<String>> {
        let name = self
            .object(object, "")?
            .and_then(|object| object.life.as_ref()?.doing());
        let name = name.map(String::from);
        self.hand_over(name)
    }

    fn target(&mut self, object: u32) -> Result<Option<u32>> {
        Ok(self
            .object(object, "")?
            .and_then(Object::target)
            .map(|id| id.0))
    }

    fn can_perform(&mut self, object: u32, name: String) -> Result<bool> {
        let now = self.world(0)?.tick;
        let Some(object) = self.object(object, &name)? else {
            return Ok(false);
        };
        sim::declared_move(&object.kind, &name)?;
        Ok(object.can_start(&name, now))
    }

    fn text(&mut self, object: u32, property: String) -> Result<Option<String>> {
        let text = self
            .object(object, &property)?
            .and_then(|o| o.props.get(&property))
            .filter(|value| !matches!(value, Value::Heights(_)))
            .and_then(Value::text);
        self.hand_over(text)
    }

    fn positions(&mut self, objects: Vec<u32>) -> Result<Vec<f32>> {
        self.flat(&objects, f32::NAN, |object| Some(object.at.to_array()))
    }

    fn yaws(&mut self, objects: Vec<u32>) -> Result<Vec<f32>> {
        self.flat(&objects, f32::NAN, |object| Some([object.yaw]))
    }

    fn sizes(&mut self, objects: Vec<u32>) -> Result<Vec<f32>> {
        self.flat(&objects, f32::NAN, |object| Some(object.size().to_array()))
    }

    fn velocities(&mut self, objects: Vec<u32>) -> Result<Vec<f32>> {
        self.flat(&objects, f32::NAN, |object| {
            Some(object.velocity().to_array())
        })
    }

    fn is_on_ground(&mut self, object: u32) -> Result<bool> {
        Ok(self.object(object, "")?.is_some_and(Object::is_on_ground))
    }

    fn moves(&mut self, object: u32) -> Result<Vec<String>> {
        let body = self
            .object(object, "")?
            .and_then(|object| object.kind.body.as_ref());
        let names: Vec<_> = body
            .iter()
            .flat_map(|body| body.moves.keys())
            .cloned()
            .collect();
        self.charge(names.iter().map(String::len).sum())?;
        Ok(names)
    }

    fn has_part(&mut self, object: u32, name: String) -> Result<bool> {
        self.charge_for_look(object)?;
        let object = self.object(object, &name)?.filter(|_| !name.is_empty());
        Ok(object.is_some_and(|object| object.kind.look.part_names().any(|known| *known == name)))
    }

    fn has_socket(&mut self, object: u32, name: String) -> Result<bool> {
        self.charge_for_look(object)?;
        let object = self.object(object, &name)?.filter(|_| !name.is_empty());
        Ok(object.is_some_and(|object| object.kind.look.socket(&name).is_some()))
    }

    fn has_clip(&mut self, object: u32, clip: String) -> Result<bool> {
        Ok(self
            .object(object, &clip)?
            .is_some_and(|object| object.kind.look.clips.contains_key(&clip)))
    }

    fn holder(&mut self, object: u32) -> Result<Option<u32>> {
        Ok(self
            .object(object, "")?
            .and_then(Object::holder)
            .map(|id| id.0))
    }

    fn is_sheltered(&mut self, object: u32) -> Result<bool> {
        Ok(self.world(0)?.is_sheltered(ObjectId(object)))
    }

    fn vitals(&mut self, objects: Vec<u32>) -> Result<Vec<f32>> {
        self.flat(&objects, 0.0, |object| {
            let sim::BodyState { health, effort, .. } = object.life.as_ref()?;
            Some([health.now, health.most, effort.now, effort.most])
        })
    }

    fn numbers(&mut self, objects: Vec<u32>, property: String) -> Result<Vec<f32>> {
        self.world_for(&property)?;
        self.flat(&objects, f32::NAN, |object| {
            Some([object.props.get(&property)?.number()?])
        })
    }
}

impl input::Host for Host {
    fn pressed(&mut self, player: u32, action: String) -> Result<bool> {
        self.has_action(player, &action, |input| input.pressed)
    }

    fn held(&mut self, player: u32, action: String) -> Result<bool> {
        self.has_action(player, &action, |input| input.held)
    }

    fn gaze(&mut self, player: u32) -> Result<f32> {
        let player = self.world(0)?.player(ObjectId(player));
        Ok(player.map_or(f32::NAN, |player| player.input.gaze.yaw))
    }
}
