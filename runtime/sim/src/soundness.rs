//! Whether play could have led to a saved world. It holds one to the limits on mods' commands, so
//! to tighten one of those is to refuse saves that were sound.

use std::collections::{BTreeMap, BTreeSet};

use content::limits;
use glam::Vec3;

use crate::event::Event;
use crate::hud::Shown;
use crate::mods::{Stop, ensure};
use crate::object::Gauge;
use crate::order::{Deed, MOST_DAMAGE, MOST_SPEED, in_the_world, within};
use crate::saved::{Belongings, SavedObject, SavedWorld};
use crate::seats::MOST_PLAYERS;

impl SavedWorld {
    /// One that comes from a file or a network is asked before it is restored.
    pub fn is_sound(&self) -> bool {
        self.check().is_ok()
    }

    fn check(&self) -> Result<(), Stop> {
        let holds = |claim| ensure(claim, String::new);
        let Belongings {
            objects,
            hud,
            goals,
            values,
            ..
        } = &self.belongings;
        holds(self.tick.0 < u64::MAX / 2 && self.next_id.0 <= u32::MAX / 2)?;
        holds(self.players.len() <= MOST_PLAYERS)?;
        holds(objects.is_sorted_by(|a, b| a.id < b.id))?;
        holds(objects.last().is_some_and(|last| last.id < self.next_id))?;
        objects.iter().try_for_each(SavedObject::check)?;
        let bodies: BTreeSet<_> = self.players.iter().map(|player| player.body).collect();
        let present = objects.iter().filter(|object| bodies.contains(&object.id));
        holds(!bodies.is_empty() && present.count() == self.players.len())?;
        holds(self.players.iter().all(|player| {
            player.input.gaze.yaw.is_finite() && player.input.gaze.pitch.is_finite()
        }))?;
        for (
            _,
            Shown {
                id,
                anchor,
                element,
                ..
            },
        ) in hud
        {
            Deed::Show(id.clone(), *anchor, element.clone()).check()?;
        }
        holds(
            goals
                .iter()
                .all(|goal| goal.at.is_finite() && goal.radius.is_finite()),
        )?;
        holds(
            values
                .values()
                .flat_map(BTreeMap::values)
                .all(|value| value.is_finite()),
        )?;
        self.players
            .iter()
            .flat_map(|player| &player.menu)
            .try_for_each(|menu| menu.check())?;
        self.story.objective.at.map_or(Ok(()), in_the_world)?;
        holds(self.cues.iter().all(|cue| cue.at.is_finite()))?;
        for noise in &self.noises {
            within("", noise.volume, 0.0, 1.0).and(noise.at.map_or(Ok(()), in_the_world))?;
        }
        let told = self.untold.iter().filter_map(|event| match event {
            Event::Hit(hit) => Some(hit),
            _ => None,
        });
        (self.dealt.iter().chain(told)).try_for_each(|hit| within("", hit.damage, 0.0, MOST_DAMAGE))
    }
}

impl SavedObject {
    fn check(&self) -> Result<(), Stop> {
        // A copy of a prefab at the world's edge has parts beyond it.
        let is_near = |at: Vec3| in_the_world(at / 4.0).is_ok();
        let is_full =
            |gauge: Gauge| gauge.most.is_finite() && (0.0..=gauge.most).contains(&gauge.now);
        let lives = self.life.iter().all(|life| {
            let numbers = [
                life.home.1,
                life.leeway,
                life.falling,
                life.travelled,
                life.pace,
                life.drift,
                life.depth,
            ];
            is_near(life.home.0)
                && is_full(life.health)
                && is_full(life.effort)
                && numbers.iter().all(|number| number.is_finite())
                && life.steering.abs().cmple([MOST_SPEED; 2].into()).all()
                && life.fight.is_sound()
                && life.acting.iter().all(|acting| {
                    acting.done < u64::MAX / 2
                        && is_near(acting.stood.0)
                        && acting.stood.1.is_finite()
                        && acting
                            .cut_short
                            .iter()
                            .all(|(_, progress)| progress.is_finite())
                })
        });
        let flies = self.flight.iter().all(|flight| {
            flight.velocity.is_finite()
                && flight
                    .damage
                    .is_none_or(|damage| (0.0..=MOST_DAMAGE).contains(&damage))
        });
        let works = self.works.iter().all(|works| {
            is_near(works.rest.0)
                && works.rest.1.is_finite()
                && works.travel.abs() <= limits::METRES
        });
        ensure(
            is_near(self.at) && self.yaw.is_finite() && lives && flies && works,
            String::new,
        )
    }
}
