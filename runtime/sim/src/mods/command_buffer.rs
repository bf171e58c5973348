//! What a mod asks for in one call. The commands are checked as they are given, and applied together
//! only if the call returns.

use std::sync::Arc;

use content::{Form, Kind, Literal, ModId, Switch, Value, WorkedBy, did_you_mean, limits};
use glam::{Vec2, Vec3};
use serde_bytes::ByteBuf;

use super::command::{Command, ObjectCommand, Spawn, short};
use super::storage::PendingStore;
use super::{ModError, ensure};
use super::{apply_commands, quotas};
use crate::navigation::pathfinder::Pathfinder;
use crate::presentation::appearance::AppearanceChange;
use crate::presentation::hud::Element;
use crate::world::World;
use crate::world::object::ObjectId;

/// In one call.
const MOST_ORDERS: usize = 100_000;
const MOST_MESSAGES: usize = 256;
/// The size of all of one call's messages. Those who receive them read them with their own fuel.
const MOST_MESSAGE_BYTES: usize = 64 << 10;

pub struct CommandBuffer {
    giver: ModId,
    given: Vec<Command>,
    /// The kind of each object that they make, in turn.
    made: Vec<Arc<Kind>>,
    messages: usize,
    message_bytes: usize,
    /// There once it has asked for a path. The ground that this surveys is kept only if the call returns.
    pathfinder: Option<Box<Pathfinder>>,
    /// There once it has set a value in its storage.
    store: Option<PendingStore>,
}

impl CommandBuffer {
    pub fn by(giver: ModId) -> Self {
        Self {
            giver,
            given: Vec::new(),
            made: Vec::new(),
            messages: 0,
            message_bytes: 0,
            pathfinder: None,
            store: None,
        }
    }

    /// The id that the next object to be spawned or launched will have.
    pub fn next_id(&self, world: &World) -> ObjectId {
        ObjectId(world.next_id.0 + self.made.len() as u32)
    }

    /// The x and z of each corner of a way for the body `id` to `goal`, or as near as it can get.
    /// `world` is the one that the call began with.
    pub fn path(&mut self, world: &World, id: ObjectId, goal: Vec3) -> Vec<Vec2> {
        let Some((from, walker)) = world
            .object(id)
            .and_then(|body| Some((body.at, body.walker()?)))
        else {
            return Vec::new();
        };
        let pathfinder =
            (self.pathfinder).get_or_insert_with(|| Pathfinder::new(&world.navigation).into());
        pathfinder.path(&world.collision.solids, walker, from, goal)
    }

    /// A value in the giver's storage, which this call may have set.
    pub fn stored<'a>(&'a self, key: &str, world: &'a World) -> Option<&'a ByteBuf> {
        let pending = self.store.as_ref().and_then(|store| store.get(key));
        pending.unwrap_or_else(|| world.mods.storage.values.get(&self.giver, key))
    }

    /// Sets one, or with `None` removes it.
    pub fn store(
        &mut self,
        key: String,
        value: Option<Vec<u8>>,
        world: &World,
    ) -> Result<(), ModError> {
        short(&key)?;
        let stores = &world.mods.storage.values;
        let before = stores.get(&self.giver, &key);
        let store = self
            .store
            .get_or_insert_with(|| PendingStore::over(stores, &self.giver));
        store.set(key, value.map(ByteBuf::from), before)
    }

    /// `world` is the one that the call began with.
    pub fn give(&mut self, mut order: Command, world: &World) -> Result<(), ModError> {
        ensure(self.given.len() < MOST_ORDERS, || {
            format!("gave more than {MOST_ORDERS} commands in one call")
        })?;
        order.check_texts()?;
        if let Command::To(id, _) | Command::Strike(crate::Hit { target: id, .. }) = &order
            && self.kind_of(*id, world).is_none()
        {
            return Ok(());
        }
        let needed = match &order {
            Command::ShowLabel(label) => label.pin.object,
            Command::To(_, ObjectCommand::Restyle(change)) => match &**change {
                AppearanceChange::Attach(Some(attachment)) => Some(attachment.holder),
                _ => None,
            },
            _ => None,
        };
        if needed.is_some_and(|id| self.kind_of(id, world).is_none()) {
            return Ok(());
        }
        order.check()?;
        if let Command::Spawn(Spawn { kind, props, .. }) = &mut order {
            for (name, value) in props {
                accept(kind, name, value, world)?;
            }
        }
        match &mut order {
            Command::Spawn(Spawn { kind, .. }) | Command::Launch(crate::Launch { kind, .. }) => {
                ensure(self.next_id(world).0 < u32::MAX / 2, || {
                    "used up the ids for objects".into()
                })?;
                self.made.push(kind.clone());
            }
            Command::ShowLabel(label) => check_images(label.widget.images(), world)?,
            Command::To(id, command) => {
                if let ObjectCommand::Restyle(change) = command
                    && let AppearanceChange::Attach(Some(attachment)) = &**change
                    && let Some(holder) = self.kind_of(attachment.holder, world)
                {
                    ensure(attachment.holder != *id, || {
                        "attached an object to itself".into()
                    })?;
                    attachment.fit(holder)?;
                }
                (self.kind_of(*id, world)).map_or(Ok(()), |kind| fit(command, kind, world))?
            }
            Command::Steer(velocities) => {
                const MOST_SPEED: f32 = limits::SPEED;
                let mut wild = velocities
                    .iter()
                    .filter(|(_, way)| !(way.x.abs() <= MOST_SPEED && way.y.abs() <= MOST_SPEED));
                if let Some((_, way)) = wild.find(|(id, _)| self.kind_of(*id, world).is_some()) {
                    let (x, z) = (way.x, way.y);
                    return Err(ModError(format!(
                        "gave ({x}, {z}) as a velocity, which must be within {MOST_SPEED} m/s on each axis"
                    )));
                }
            }
            Command::Strike(hit) => {
                let (name, known) = (&hit.force.damage_type, world.catalogue.damage_types());
                ensure(
                    name.is_empty() || known.clone().any(|known| known == name),
                    || {
                        format!(
                            "named the damage type `{name}`, which no mod here has; {}",
                            did_you_mean(name, known)
                        )
                    },
                )?
            }
            Command::Alter(index, _) => ensure(*index < world.combat.incoming.len(), || {
                format!(
                    "altered hit {index}, of {} that are incoming",
                    world.combat.incoming.len()
                )
            })?,
            Command::SetGoal {
                action: Some(action),
                ..
            } => _ = world.action(action)?,
            Command::Send { body, .. } => {
                (self.messages, self.message_bytes) =
                    (self.messages + 1, self.message_bytes + body.len());
                ensure(
                    self.messages <= MOST_MESSAGES && self.message_bytes <= MOST_MESSAGE_BYTES,
                    || {
                        format!(
                            "sent more than {MOST_MESSAGES} messages, or {} KiB of them, in one call",
                            MOST_MESSAGE_BYTES >> 10
                        )
                    },
                )?;
            }
            _ => {}
        }
        self.given.push(order);
        Ok(())
    }

    /// The kind of an object that is in the world, or that these commands make.
    fn kind_of<'a>(&'a self, id: ObjectId, world: &'a World) -> Option<&'a Arc<Kind>> {
        match id.0.checked_sub(world.next_id.0) {
            Some(place) => self.made.get(place as usize),
            None => world.object(id).map(|object| &object.kind),
        }
    }

    /// All of them, or none if together they would leave their giver with too much in the world.
    pub(crate) fn apply(mut self, world: &mut World) -> Result<(), ModError> {
        if let Some(pathfinder) = self.pathfinder.take() {
            pathfinder.commit(&mut world.navigation);
        }
        if !self.given.is_empty() {
            quotas::check(&self.giver, &self.given, world)?;
            if !self.made.is_empty() {
                quotas::check_population(&self.giver, &self.made, world)?;
            }
            apply_commands::apply_command(world, &self.giver, self.given);
        }
        if let Some(store) = self.store {
            store.commit(&self.giver, &mut world.mods.storage);
        }
        Ok(())
    }
}

fn check_images<'a>(
    mut ids: impl Iterator<Item = &'a String>,
    world: &World,
) -> Result<(), ModError> {
    ids.try_for_each(|id| {
        ensure(world.catalogue.texture(id).is_some(), || {
            let help = did_you_mean(id, world.catalogue.texture_ids());
            format!("named the texture `{id}`, which no mod here has; {help}")
        })
    })
}

/// Checks the names in `command` against its object's `kind`, and has a property accept its value.
fn fit(command: &mut ObjectCommand, kind: &Kind, world: &World) -> Result<(), ModError> {
    match command {
        ObjectCommand::Perform(name) => crate::combat::moves::declared(kind, name),
        ObjectCommand::Use(_) => ensure(
            matches!(
                kind.switch,
                Some(Switch {
                    by: WorkedBy::Use { .. },
                    ..
                })
            ),
            || {
                format!(
                    "had a body use `{}`, which has no switch that is worked by `Use`",
                    kind.id
                )
            },
        ),
        ObjectCommand::Talk(id) => ensure(world.catalogue.dialogue(id).is_some(), || {
            format!(
                "named the dialogue `{id}`, which no mod here has; {}",
                did_you_mean(id, world.catalogue.dialogue_ids())
            )
        }),
        ObjectCommand::Restyle(change) => change.fit(kind),
        ObjectCommand::Show(_, _, Element::Widget(widget)) => check_images(widget.images(), world),
        ObjectCommand::Open(menu) => {
            check_images(menu.items.iter().flat_map(|item| &item.icon), world)
        }
        ObjectCommand::Set(name, value) => accept(kind, name, value, world),
        _ => Ok(()),
    }
}

/// Has one of `kind`'s properties take `value`, which is as a file would give it.
fn accept(kind: &Kind, name: &str, value: &mut Value, world: &World) -> Result<(), ModError> {
    let property = kind.props.get(name).ok_or_else(|| {
        let help = did_you_mean(name, kind.props.keys());
        ModError(format!(
            "set `{name}`, which `{}` doesn't have; {help}",
            kind.id
        ))
    })?;
    let literal = Literal(match (&property.form, &*value) {
        (Form::Flag, Value::Number(number @ (0.0 | 1.0))) => Value::Flag(*number == 1.0),
        _ => value.clone(),
    });
    *value = (property.accept(name, &literal)).map_err(|problem| {
        ModError(format!(
            "set a property of `{}` wrongly: {}",
            kind.id, problem.message
        ))
    })?;
    match value {
        Value::Kind(id) => world.kind(id.as_ref(), &kind.id.owner()).map(drop),
        _ => Ok(()),
    }
}
