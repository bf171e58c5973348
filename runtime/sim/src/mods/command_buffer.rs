//! What a mod asks for in one call. The commands are checked as they are given, and applied together
//! only if the call returns.

use std::collections::BTreeSet;
use std::sync::Arc;

use content::{Form, Kind, Literal, ModId, Switch, Value, WorkedBy, did_you_mean};
use glam::{Vec2, Vec3};

use super::apply_commands;
use super::command::{Command, MOST_SPEED, ObjectCommand};
use super::{ModError, ensure};
use crate::navigation::pathfinder::Pathfinder;
use crate::world::World;
use crate::world::object::ObjectId;

/// In one call.
const MOST_ORDERS: usize = 100_000;
const MOST_MESSAGES: usize = 256;
/// The size of all of one call's messages. Those who receive them read them with their own fuel.
const MOST_MESSAGE_BYTES: usize = 64 << 10;
/// For each mod, at any one time.
const MOST_VALUES: usize = 256;
const MOST_GOALS: usize = 64;
const MOST_SPAWNED: usize = 20_000;
const MOST_SPAWNED_SOLIDS: usize = 2_000;
/// For each mod, on each player's screen.
const MOST_ELEMENTS: usize = 64;

pub struct CommandBuffer {
    giver: ModId,
    given: Vec<Command>,
    /// The kind of each object that they make, in turn.
    made: Vec<Arc<Kind>>,
    messages: usize,
    message_bytes: usize,
    /// There once it has asked for a path. The ground that this surveys is kept only if the call returns.
    pathfinder: Option<Box<Pathfinder>>,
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
        order.check()?;
        match &mut order {
            Command::Spawn(kind, ..) | Command::Launch(crate::Launch { kind, .. }) => {
                ensure(self.next_id(world).0 < u32::MAX / 2, || {
                    "used up the ids for objects".into()
                })?;
                self.made.push(kind.clone());
            }
            Command::To(id, command) => {
                (self.kind_of(*id, world)).map_or(Ok(()), |kind| fit(command, kind, world))?
            }
            Command::Steer(velocities) => {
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
        if self.given.is_empty() {
            return Ok(());
        }
        self.check_room(world)?;
        if !self.made.is_empty() {
            self.check_population(world)?;
        }
        apply_commands::apply_command(world, &self.giver, self.given);
        Ok(())
    }

    /// Past a limit, what the giver spawned goes with it, as the game could hardly go on among them.
    fn check_population(&self, world: &mut World) -> Result<(), ModError> {
        let own = world.objects.iter().filter(|object| {
            object.maker.as_ref() == Some(&self.giver)
                && object.flight.as_ref().is_none_or(|flight| !flight.is_shot)
        });
        let kinds = own.clone().map(|object| &object.kind).chain(&self.made);
        let (objects, solids) = kinds.fold((0, 0), |(objects, solids), kind| {
            (objects + 1, solids + kind.solid_weight())
        });
        let excess = match (objects > MOST_SPAWNED, solids > MOST_SPAWNED_SOLIDS) {
            (true, _) => format!("{MOST_SPAWNED} spawned objects"),
            (_, true) => format!("{MOST_SPAWNED_SOLIDS} solids in its spawned objects"),
            _ => return Ok(()),
        };
        world.remove(
            &own.filter(|object| !object.is_dead())
                .map(|object| object.id)
                .collect(),
        );
        world.settle_solids();
        Err(ModError(format!("had more than {excess} at once")))
    }

    fn check_room(&self, world: &World) -> Result<(), ModError> {
        let (giver, given) = (&self.giver, self.given.iter());
        let values = world
            .mods
            .values
            .get(giver)
            .into_iter()
            .flat_map(|values| values.keys());
        let publishing = given.clone().filter_map(|order| match order {
            Command::Publish(name, _) => Some((name, true)),
            _ => None,
        });
        ensure(stays_within(MOST_VALUES, values, publishing), || {
            format!("published more than {MOST_VALUES} values")
        })?;

        let goals = world.mods.goals.iter().filter(|goal| goal.owner == *giver);
        let setting = given.clone().filter_map(|order| match order {
            Command::SetGoal { name, .. } => Some((name, true)),
            Command::ClearGoal(name) => Some((name, false)),
            _ => None,
        });
        ensure(
            stays_within(MOST_GOALS, goals.map(|goal| &goal.name), setting),
            || format!("set more than {MOST_GOALS} goals"),
        )?;

        world.players.iter().try_for_each(|player| {
            let shown = player.hud.iter().filter(|shown| shown.owner == *giver);
            let showing = given.clone().filter_map(|order| match order {
                Command::To(id, ObjectCommand::Show(name, ..)) if *id == player.body => {
                    Some((name, true))
                }
                Command::To(id, ObjectCommand::Hide(name)) if *id == player.body => {
                    Some((name, false))
                }
                _ => None,
            });
            ensure(
                stays_within(MOST_ELEMENTS, shown.map(|shown| &shown.id), showing),
                || format!("showed more than {MOST_ELEMENTS} HUD elements"),
            )
        })
    }
}

/// Whether there are never more than `most` `names`, as each of `changes` adds or takes away one.
fn stays_within<'a>(
    most: usize,
    names: impl Iterator<Item = &'a String>,
    changes: impl Iterator<Item = (&'a String, bool)>,
) -> bool {
    let mut changes = changes.peekable();
    if changes.peek().is_none() {
        return true;
    }
    let mut names: BTreeSet<_> = names.collect();
    changes.all(|(name, adds)| {
        _ = if adds {
            names.insert(name)
        } else {
            names.remove(name)
        };
        names.len() <= most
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
        ObjectCommand::Set(name, value) => {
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
        _ => Ok(()),
    }
}
