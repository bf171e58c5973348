//! Shards that fly when something is struck or felled. Each one's place follows from its age, so
//! they pause with the game and show in a shot.

use std::collections::BTreeMap;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use content::{Burst, Length, Props, Shape};
use sim::{ObjectId, Tick, VisualCue};

use crate::assets::{AssetCache, MaterialKey, scatter};
use crate::convert;
use crate::showing::{Showing, Step};

/// Bursts at once. When a crowd is struck, more would cost much and add nothing.
const MOST: usize = 32;
/// Metres a second, each second: shards drift down rather than drop.
const SINKING: f32 = 3.5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fly.in_set(Step::Decorate));
}

fn fly(
    mut commands: Commands,
    showing: Res<Showing>,
    mut asset_cache: AssetCache,
    mut flying: Local<BTreeMap<(Tick, ObjectId, usize), Vec<Entity>>>,
) {
    let mut ended = std::mem::take(&mut *flying);
    for cue in &showing.now.cues {
        let Some(kind) = showing.catalogue.kind(&cue.kind) else {
            continue;
        };
        let age = showing.since(cue.tick);
        for (index, burst) in kind.look.bursts.iter().enumerate() {
            let key = (cue.tick, cue.object, index);
            if burst.when != cue.moment
                || age >= burst.seconds.0
                || flying.len() >= MOST
                || flying.contains_key(&key)
            {
                continue;
            }
            let shards = ended.remove(&key).unwrap_or_else(|| {
                let finish = MaterialKey {
                    kind: kind.id.clone(),
                    material: Some(burst.material.clone()),
                    tint: None,
                };
                let shard = Shape::Icosahedron(Length(1.0));
                let look = (
                    Mesh3d(asset_cache.mesh(
                        &kind.id,
                        usize::MAX,
                        &shard,
                        Vec3::ONE,
                        &Props::default(),
                    )),
                    MeshMaterial3d(asset_cache.material(&showing.catalogue, &finish, 1.0)),
                    NotShadowCaster,
                );
                (0..burst.count)
                    .map(|_| commands.spawn(look.clone()).id())
                    .collect()
            });
            for (&shard, number) in shards.iter().zip(index as i32 * 256..) {
                commands
                    .entity(shard)
                    .insert(place(cue, burst, number, age));
            }
            flying.insert(key, shards);
        }
    }
    for shard in ended.into_values().flatten() {
        commands.entity(shard).despawn();
    }
}

fn place(cue: &VisualCue, burst: &Burst, number: i32, age: f32) -> Transform {
    let chance = |salt: i32| scatter(cue.tick.0 as i32, [number, cue.object.0 as i32, salt]);
    let way = Vec3::new(chance(0), 0.35 + 0.65 * chance(1), chance(2)).normalize_or(Vec3::Y);
    let spent = age / burst.seconds.0;
    // It slows evenly, and comes to rest as it vanishes.
    let flown = burst.speed.0 * (0.7 + 0.3 * chance(3)) * age * (1.0 - spent / 2.0);
    let at = convert::vector(cue.at + burst.at.0) + way * (flown + 0.2)
        - Vec3::Y * SINKING * age * age / 2.0;
    let size = burst.size.0 * (0.75 + 0.25 * chance(4)) * (1.0 - spent * spent).max(0.001);
    Transform {
        translation: at.with_y(at.y.max(cue.at.y)),
        rotation: Quat::from_rotation_arc(Vec3::Y, way),
        scale: Vec3::new(0.6, 1.5, 0.6) * size,
    }
}
