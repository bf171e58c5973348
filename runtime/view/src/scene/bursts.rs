//! Shards that fly when something is struck or felled, or when a mod throws them. Each one's place
//! follows from its age, so they pause with the game and show in a shot.

use std::collections::BTreeMap;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use content::{KindId, Length, Shape};
use sim::Tick;

use crate::assets::{AssetCache, Cut, MaterialKey, scatter};
use crate::convert;
use crate::showing::{Showing, Step};

/// Bursts at once. When a crowd is struck, more would cost much and add nothing.
const MOST: usize = 32;
/// Metres a second, each second: shards drift down rather than drop.
const SINKING: f32 = 3.5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fly.in_set(Step::Decorate));
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Finish {
    Material(MaterialKey),
    Glow(content::Color),
}

struct Shower {
    tick: Tick,
    /// What makes it unlike the others of its tick.
    seed: (i32, i32),
    finish: Finish,
    count: u32,
    from: Vec3,
    /// The height that no shard sinks below.
    floor: f32,
    size: f32,
    speed: f32,
    seconds: f32,
}

/// Those of mods, newest first, and then those of objects' looks.
fn showers(showing: &Showing) -> impl Iterator<Item = Shower> {
    let thrown = showing.now.bursts.iter().rev().map(|burst| {
        let [x, y, z] = burst.at.to_array().map(f32::to_bits);
        let hash = x ^ y.rotate_left(11) ^ z.rotate_left(22) ^ burst.speed.to_bits();
        Shower {
            tick: burst.tick,
            seed: ((hash % 9973) as i32, -1),
            finish: Finish::Glow(burst.color),
            count: burst.count,
            from: convert::vector(burst.at),
            floor: burst.at.y.min(0.0),
            size: burst.size,
            speed: burst.speed,
            seconds: burst.seconds,
        }
    });
    let cued = showing.now.cues.iter().flat_map(|cue| {
        let bursts = showing
            .catalogue
            .kind(&cue.kind)
            .into_iter()
            .flat_map(|kind| &kind.look.bursts);
        bursts
            .zip(0..)
            .filter(|(burst, _)| burst.when == cue.moment)
            .map(|(burst, index)| Shower {
                tick: cue.tick,
                seed: (cue.object.0 as i32, index),
                finish: Finish::Material(MaterialKey {
                    kind: cue.kind.clone(),
                    material: Some(burst.material.clone()),
                    tint: None,
                }),
                count: burst.count.into(),
                from: convert::vector(showing.now.offset_from(cue, burst.at.0)),
                floor: cue.at.y,
                size: burst.size.0,
                speed: burst.speed.0,
                seconds: burst.seconds.0,
            })
    });
    thrown.chain(cued)
}

/// Each shower as it began, so that it doesn't swing round with its object, and its shards.
type Flying = BTreeMap<(Tick, (i32, i32), Finish), (Shower, Vec<Entity>)>;

fn fly(
    mut commands: Commands,
    showing: Res<Showing>,
    mut asset_cache: AssetCache,
    mut flying: Local<Flying>,
) {
    let mut ended = std::mem::take(&mut *flying);
    for shower in showers(&showing) {
        let (key, age) = (
            (shower.tick, shower.seed, shower.finish.clone()),
            showing.since(shower.tick),
        );
        if age >= shower.seconds || flying.len() >= MOST || flying.contains_key(&key) {
            continue;
        }
        let (shower, shards) = ended.remove(&key).unwrap_or_else(|| {
            let shard = Shape::Icosahedron(Length(1.0));
            let look = (
                Mesh3d(asset_cache.mesh(&KindId::default(), usize::MAX, &shard, Cut::default())),
                MeshMaterial3d(match &shower.finish {
                    Finish::Material(key) => asset_cache.material(&showing.catalogue, key, 1.0),
                    Finish::Glow(color) => asset_cache.spark(*color),
                }),
                NotShadowCaster,
            );
            let shards = (0..shower.count)
                .map(|_| commands.spawn(look.clone()).id())
                .collect();
            (shower, shards)
        });
        for (&shard, number) in shards.iter().zip(shower.seed.1 * 256..) {
            commands.entity(shard).insert(shower.place(number, age));
        }
        flying.insert(key, (shower, shards));
    }
    for shard in ended.into_values().flat_map(|(_, shards)| shards) {
        commands.entity(shard).despawn();
    }
}

impl Shower {
    fn place(&self, number: i32, age: f32) -> Transform {
        let chance = |salt: i32| scatter(self.tick.0 as i32, [number, self.seed.0, salt]);
        let way = Vec3::new(chance(0), 0.35 + 0.65 * chance(1), chance(2)).normalize_or(Vec3::Y);
        let spent = age / self.seconds;
        // It slows evenly, and comes to rest as it vanishes.
        let flown = self.speed * (0.7 + 0.3 * chance(3)) * age * (1.0 - spent / 2.0);
        let at = self.from + way * (flown + 0.2) - Vec3::Y * SINKING * age * age / 2.0;
        let size = self.size * (0.75 + 0.25 * chance(4)) * (1.0 - spent * spent).max(0.001);
        Transform {
            translation: at.with_y(at.y.max(self.floor)),
            rotation: Quat::from_rotation_arc(Vec3::Y, way),
            scale: Vec3::new(0.6, 1.5, 0.6) * size,
        }
    }
}
