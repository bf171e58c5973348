//! Which of its moves a body with a behaviour makes, and from how far.

use std::sync::Arc;

use content::{Kind, Move, Props, Tactic};

use super::Thinker;
use crate::world::World;
use crate::world::object::Object;

/// Degrees off its enemy within which it begins a move.
pub(super) const AIM: f32 = 25.0;
/// The shares of a move's reach from which it is begun, and to which the body closes.
const WELL_WITHIN: f32 = 0.9;
const STANCE: f32 = 0.8;

/// The moves that a body can choose. They are kept until its properties change, as finding a blade's reach poses a figure.
#[derive(Debug)]
pub(super) struct Ranges {
    of: (Arc<Kind>, Props),
    moves: Vec<Range>,
}

#[derive(Debug)]
struct Range {
    name: String,
    /// Metres to its enemy.
    least: f32,
    most: f32,
    /// The share of its health.
    below: f32,
    weight: f32,
}

impl Ranges {
    fn of(world: &World, me: &Object) -> Option<Self> {
        let (body, behaviour, props) = (
            me.kind.body.as_ref()?,
            me.kind.behaviour.as_ref()?,
            &me.props,
        );
        let usual = Tactic::default();
        let range = |(name, action): (&String, &Move)| {
            let is_an_attack =
                action.is_attack() && body.reactions.all().all(|reaction| reaction != name);
            let tactic = match &behaviour.moves {
                Some(listed) => listed.get(name)?,
                None => is_an_attack.then_some(&usual)?,
            };
            let reach = || {
                let blows = me
                    .kind
                    .blows(name, props)
                    .into_iter()
                    .map(|(_, reach)| reach);
                let reach = blows.chain(shot_ranges(world, action)).reduce(f32::max);
                reach.map_or(f32::INFINITY, |reach| reach * WELL_WITHIN)
            };
            action.when.holds(props).then(|| Range {
                name: name.clone(),
                least: tactic.beyond.of(props).0,
                most: tactic
                    .within
                    .as_ref()
                    .map_or_else(reach, |within| within.of(props).0),
                below: tactic.below.of(props).0,
                weight: tactic.weight.of(props).0,
            })
        };
        Some(Self {
            of: (me.kind.clone(), props.clone()),
            moves: body
                .moves
                .iter()
                .filter_map(range)
                .filter(|range| range.weight > 0.0)
                .collect(),
        })
    }
}

/// How far each of a move's shots flies.
fn shot_ranges(world: &World, action: &Move) -> impl Iterator<Item = f32> {
    action.shots.iter().filter_map(|shot| {
        let kind = world.catalogue.kind(&shot.kind)?;
        let flying = kind.projectile.as_ref()?;
        Some(flying.speed.of(&kind.defaults).0 * flying.seconds.of(&kind.defaults).0)
    })
}

impl Thinker<'_> {
    /// Those that suit its health.
    fn ranges(&mut self) -> impl Iterator<Item = &Range> {
        let (me, health) = (self.me, self.health_share());
        let kept = &mut self.mind.ranges;
        kept.take_if(|kept| {
            !Arc::ptr_eq(&kept.of.0, &me.kind) || !kept.of.1.is_clone_of(&me.props)
        });
        if kept.is_none() {
            *kept = Ranges::of(self.world, me).map(Arc::new);
        }
        kept.iter()
            .flat_map(|kept| &kept.moves)
            .filter(move |range| health <= range.below)
    }

    /// The metres to which it closes with `quarry`: well within its shortest attack, or with none, until they touch.
    pub(super) fn fighting_distance(&mut self, quarry: &Object) -> f32 {
        let sight = self.behaviour.sight.of(&self.me.props).0;
        let touching = (self.me.size().x + quarry.size().x) / 2.0 + 0.05;
        let reaches = self.ranges().filter(|range| range.most.is_finite());
        let shortest = reaches
            .map(|range| (range.most.min(sight) * STANCE).max(range.least))
            .reduce(f32::min);
        shortest.unwrap_or(0.0).max(touching)
    }

    /// One of those that it can make now at an enemy this many `metres` away, by their weights.
    pub(super) fn choose_move(&mut self, metres: f32) -> Option<String> {
        let (world, me) = (self.world, self.me);
        let can_make = |range: &&Range| {
            (range.least..=range.most).contains(&metres) && me.can_start(&range.name, world.tick)
        };
        let choices: Vec<_> = self.ranges().filter(can_make).collect();
        let last = choices.last()?;
        let mut left = world.chance(me.id) * choices.iter().map(|range| range.weight).sum::<f32>();
        let chosen = choices.iter().find(|range| {
            left -= range.weight;
            left < 0.0
        });
        Some(chosen.unwrap_or(last).name.clone())
    }
}
