//! A mover's solids among bodies. They carry those who stand on them and push those in their way,
//! and they stop for one who has nowhere to go.

use std::collections::BTreeSet;

use content::orientation;
use glam::{FloatExt, Vec2, Vec3};

use super::movers::Stage;
use crate::collision::contact::overlaps;
use crate::collision::solids::Solids;
use crate::collision::walker::Walker;
use crate::world::World;
use crate::world::angles::level;
use crate::world::event::LossCause;
use crate::world::spatial_grid::QueryBudget;
use crate::world::tick::Tick;

/// The most that any part of a mover goes between two looks at a body, as a share of that body's
/// radius or its step, whichever is less.
const STRIDE: f32 = 0.4;
/// In one tick. A mover that is faster than that slows down while bodies are near.
const MOST_STRIDES: f32 = 64.0;
/// How many looks at a body cost as much as moving one for a stride.
const SHOVING: usize = 8;

/// A body that is near a mover's way.
struct Bystander {
    index: usize,
    walker: Walker,
    /// The colliders that it was put in. They don't hold it back.
    embedded_in: Vec<u128>,
}

/// Takes the mover at `index` towards `end`. `carried` has the indices of the bodies that some mover
/// has carried in this tick, since each rides only one.
pub(super) fn advance(
    world: &mut World,
    index: usize,
    end: Stage,
    carried: &mut BTreeSet<usize>,
    budget: &mut QueryBudget,
) {
    let (id, start) = (world.objects[index].id, Stage::of(&world.objects[index]));
    let Some([low, high]) = world.collision.solids.bounds_of(id) else {
        return go_to(world, index, end);
    };
    let (shift, turn) = (end.at - start.at, (end.yaw - start.yaw).to_radians().abs());
    let arm = level((high - start.at).max(start.at - low)).length();
    let swing = Vec3::new(arm, 0.0, arm) * turn.min(2.0);
    let swept = [low.min(low + shift) - swing, high.max(high + shift) + swing];
    if !budget.spend(1) {
        return;
    }
    let near = world.alert_bodies(swept.map(level), budget).into_iter();
    let bystanders: Vec<_> = near
        .filter_map(|index| Bystander::within(world, index, swept))
        .collect();
    let sizes = bystanders
        .iter()
        .map(|body| body.walker.radius.min(body.walker.step));
    let Some(smallest) = sizes.reduce(f32::min) else {
        return go_to(world, index, end);
    };

    let strides = ((shift.length() + arm * turn) / (smallest * STRIDE))
        .ceil()
        .max(1.0);
    let mut riders = BTreeSet::new();
    for count in 1..=strides.min(MOST_STRIDES) as u32 {
        let next = between(start, end, count as f32 / strides);
        if !budget.spend(SHOVING * bystanders.len())
            || !stride(world, index, next, &bystanders, (carried, &mut riders))
        {
            break;
        }
    }
    carried.append(&mut riders);
}

fn between(start: Stage, end: Stage, share: f32) -> Stage {
    if share >= 1.0 {
        return end;
    }
    Stage {
        travel: start.travel.lerp(end.travel, share),
        at: start.at + (end.at - start.at) * share,
        yaw: start.yaw.lerp(end.yaw, share),
    }
}

fn go_to(world: &mut World, index: usize, stage: Stage) {
    stage.apply(&mut world.objects[index]);
    world.update_solid(world.objects[index].id);
}

/// Moves the mover at `index` and all of `bystanders`, or none of them; and says which. It adds those
/// whom it carries to `riders`.
fn stride(
    world: &mut World,
    index: usize,
    next: Stage,
    bystanders: &[Bystander],
    (carried, riders): (&BTreeSet<usize>, &mut BTreeSet<usize>),
) -> bool {
    let (id, last) = (world.objects[index].id, Stage::of(&world.objects[index]));
    let turn = orientation(next.yaw - last.yaw, Vec2::ZERO);
    let rides = bystanders.iter().map(|body| {
        let at = world.objects[body.index].at;
        let is_borne =
            !carried.contains(&body.index) && world.collision.solids.bears(id, body.walker, at);
        is_borne.then(|| at + (next.at - last.at) + (turn * (at - last.at) - (at - last.at)))
    });
    let rides: Vec<_> = rides.collect();
    go_to(world, index, next);

    let (mut moves, mut pinned) = (Vec::new(), Vec::new());
    for (body, ride) in bystanders.iter().zip(&rides) {
        let (object, solids) = (&world.objects[body.index], &world.collision.solids);
        let mut wishes = ride.iter().chain([&object.at]);
        match wishes.find_map(|wish| body.place_near(solids, object.at, *wish)) {
            Some(to) if to != object.at => moves.push((body.index, to)),
            None if object.living().is_some() => pinned.push(body.index),
            _ => {}
        }
    }
    if pinned.is_empty() {
        for (index, to) in moves {
            world.displace(index, to);
        }
        let borne = bystanders
            .iter()
            .zip(rides)
            .filter(|(_, ride)| ride.is_some());
        riders.extend(borne.map(|(body, _)| body.index));
        return true;
    }
    go_to(world, index, last);
    let mover = &world.objects[index];
    let rate = (mover.kind.mover.as_ref()).map_or(0.0, |own| own.crush.of(&mover.props).0);
    let cause = LossCause::Drain(mover.kind.id.owner());
    for index in pinned {
        world.harm(index, rate * Tick::SECONDS, Some(id), cause.clone());
    }
    false
}

impl Bystander {
    /// The body at `index`, if it is no higher or lower than the box between these corners.
    fn within(world: &World, index: usize, [low, high]: [Vec3; 2]) -> Option<Self> {
        let (at, walker) = (world.objects[index].at, world.objects[index].walker()?);
        if at.y > high.y + walker.step || at.y + walker.headroom() + walker.step < low.y {
            return None;
        }
        let near = world.collision.solids.beside(walker, at).into_iter();
        let embedded_in = near.filter(|solid| overlaps(solid, walker, at));
        Some(Self {
            index,
            walker,
            embedded_in: embedded_in.map(|solid| solid.user_data).collect(),
        })
    }

    /// A clear place at or beside `wish` that it can be moved to `from` where it is.
    fn place_near(&self, solids: &Solids, from: Vec3, wish: Vec3) -> Option<Vec3> {
        let mut near = solids.beside(self.walker, wish);
        near.retain(|solid| !self.embedded_in.contains(&solid.user_data));
        let clear = solids.edged_out(&near, self.walker, wish)?;
        (level(clear) == level(from) || solids.admits(self.walker, from, level(clear)))
            .then_some(clear)
    }
}
