//! Fading whatever hides the player or the foe that they are fighting, the player among them.

use std::collections::{BTreeMap, HashMap};

use bevy::camera::primitives::Aabb;
use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use sim::ObjectId;

use super::camera::Eye;
use super::figures::Figure;
use crate::convert;
use crate::showing::{Showing, Step};

/// Opacities: of what hides the player or their foe, and of a player who hides their foe.
const FAINT: f32 = 0.3;
const FAINT_PLAYER: f32 = 0.7;
/// Opacity goes in steps, so that few copies of a material are made.
const STEPS: f32 = 10.0;
/// Opacity a second.
const RATE: f32 = 4.0;
/// Metres between two bodies, within which a foe must be seen even if it isn't locked on to.
const ARMS_LENGTH: f32 = 2.0;
/// A mesh with more is taken to fill its box.
const MOST_TRIANGLES: usize = 20_000;

pub fn plugin(app: &mut App) {
    let fading = (choose, fade)
        .chain()
        .after(super::camera::follow)
        .after(super::animation::pose);
    app.init_resource::<Opacities>()
        .add_systems(Update, fading.in_set(Step::Decorate));
}

/// Of each figure that is faded, or has just ceased to be.
#[derive(Resource, Default)]
struct Opacities(BTreeMap<Entity, f32>);

/// On a piece that wears a faded copy of its material.
#[derive(Component)]
struct Faded {
    own: Handle<StandardMaterial>,
    copy: AssetId<StandardMaterial>,
}

/// From the eye to a point that must be seen.
struct SightLine {
    eye: Vec3,
    to: Vec3,
    of: ObjectId,
}

impl SightLine {
    /// Whether it passes through an upright cylinder.
    fn crosses_body(&self, foot: Vec3, radius: f32, height: f32) -> bool {
        let way = self.to - self.eye;
        let share = (foot - self.eye).xz().dot(way.xz()) / way.xz().length_squared().max(1e-6);
        let nearest = self.eye + way * share.clamp(0.0, 1.0) - foot;
        share < 1.0 && nearest.xz().length() < radius && (0.0..height).contains(&nearest.y)
    }

    fn crosses_mesh(&self, place: &GlobalTransform, bounds: &Aabb, mesh: Option<&Mesh>) -> bool {
        let inverse = place.affine().inverse();
        let (from, to) = (
            inverse.transform_point3(self.eye),
            inverse.transform_point3(self.to),
        );
        let Ok((direction, length)) = Dir3::new_and_length(to - from) else {
            return false;
        };
        let ray = RayCast3d::new(from, direction, length);
        if ray
            .aabb_intersection_at(&Aabb3d::new(bounds.center, bounds.half_extents))
            .is_none()
        {
            return false;
        }
        let few = mesh.filter(|mesh| {
            mesh.indices()
                .is_some_and(|indices| indices.len() <= 3 * MOST_TRIANGLES)
        });
        few.and_then(|mesh| mesh.triangles().ok())
            .is_none_or(|mut triangles| {
                triangles.any(|triangle| pierces(from, to - from, triangle.vertices))
            })
    }
}

/// Whether the segment from `from`, as long as `way`, passes through a triangle from either side.
fn pierces(from: Vec3, way: Vec3, [a, b, c]: [Vec3; 3]) -> bool {
    let shares = Mat3::from_cols(b - a, c - a, -way).inverse() * (from - a);
    shares.min_element() >= 0.0 && shares.x + shares.y <= 1.0 && shares.z <= 1.0
}

/// Its foot, radius and height, if it has a body and is alive.
fn body_of(figure: &Figure) -> Option<(Vec3, f32, f32)> {
    let body = figure
        .kind
        .body
        .as_ref()
        .filter(|_| figure.pose.health() > 0.0)?;
    Some((
        convert::vector(figure.pose.at),
        body.radius.0,
        body.height.0,
    ))
}

/// The one that is locked on to, or else the nearest that is within reach.
fn foe_of<'a>(
    player: &Figure,
    target: Option<ObjectId>,
    figures: impl Iterator<Item = &'a Figure>,
) -> Option<&'a Figure> {
    let (own, team) = (body_of(player)?, &player.kind.body.as_ref()?.team);
    let gaps = figures.filter_map(|figure| {
        let ((foot, radius, _), other) = (body_of(figure)?, &figure.kind.body.as_ref()?.team);
        let gap = foot.distance(own.0) - radius - own.1;
        match target {
            Some(target) => (figure.pose.id == target).then_some((figure, gap)),
            None => {
                (gap < ARMS_LENGTH && other != team && !other.is_empty()).then_some((figure, gap))
            }
        }
    });
    Some(gaps.min_by(|one, other| one.1.total_cmp(&other.1))?.0)
}

fn choose(
    (showing, time, meshes): (Res<Showing>, Res<Time>, Res<Assets<Mesh>>),
    eye: Single<&Transform, With<Eye>>,
    figures: Query<(Entity, &Figure, &Children)>,
    pieces: Query<(&GlobalTransform, &Aabb, &Mesh3d), Without<SkinnedMesh>>,
    mut opacities: ResMut<Opacities>,
) {
    let frame = &showing.now;
    let all = || figures.iter().map(|(_, figure, _)| figure);
    let player = frame
        .subject
        .filter(|_| frame.shot.is_none())
        .and_then(|id| all().find(|figure| figure.pose.id == id));
    let watched = player
        .into_iter()
        .chain(player.and_then(|player| foe_of(player, frame.target, all())));
    let lines = Vec::from_iter(watched.filter_map(|figure| {
        let (foot, _, height) = body_of(figure)?;
        Some(SightLine {
            eye: eye.translation,
            to: foot + Vec3::Y * height * 0.7,
            of: figure.pose.id,
        })
    }));
    let reach = lines
        .iter()
        .map(|line| line.to.distance(line.eye))
        .reduce(f32::max);
    // A picture that stands still is as it should be at once.
    let change = if showing.before.tick == frame.tick {
        1.0
    } else {
        RATE * time.delta_secs()
    };
    opacities
        .0
        .retain(|entity, opacity| *opacity < 1.0 && figures.contains(*entity));
    if reach.is_none() && opacities.0.is_empty() {
        return;
    }
    for (entity, figure, children) in &figures {
        let extent = convert::vector(figure.kind.size.0 * figure.pose.scale)
            .length()
            .max(4.0);
        let is_near = reach.is_some_and(|reach| {
            convert::vector(figure.pose.at).distance(eye.translation) < reach + extent
        });
        let hides = |line: &SightLine| match body_of(figure) {
            _ if line.of == figure.pose.id => false,
            Some((foot, radius, height)) => line.crosses_body(foot, radius, height),
            None => pieces
                .iter_many(children)
                .any(|(place, bounds, mesh)| line.crosses_mesh(place, bounds, meshes.get(mesh))),
        };
        let wanted = match is_near && figure.kind.terrain.is_none() && lines.iter().any(hides) {
            true if Some(figure.pose.id) == frame.subject => FAINT_PLAYER,
            true => FAINT,
            false => 1.0,
        };
        if wanted < 1.0 || opacities.0.contains_key(&entity) {
            let opacity = opacities.0.entry(entity).or_insert(1.0);
            *opacity = wanted.clamp(*opacity - change, *opacity + change);
        }
    }
}

fn fade(
    mut commands: Commands,
    opacities: Res<Opacities>,
    figures: Query<&Children>,
    mut pieces: Query<(
        Entity,
        &mut MeshMaterial3d<StandardMaterial>,
        Option<&Faded>,
    )>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut copies: Local<HashMap<(AssetId<StandardMaterial>, u8), Handle<StandardMaterial>>>,
) {
    if opacities.0.is_empty() {
        copies.clear();
    }
    for (&figure, &opacity) in &opacities.0 {
        let mut pieces = pieces.iter_many_mut(figures.get(figure).into_iter().flatten());
        while let Some((piece, mut worn, faded)) = pieces.fetch_next() {
            // A piece that glows may have been given another material since.
            let own = faded
                .filter(|faded| faded.copy == worn.id())
                .map_or(&worn.0, |faded| &faded.own)
                .clone();
            let step = (opacity * STEPS).round();
            let Some(material) = materials.get(&own).filter(|_| step < STEPS).cloned() else {
                worn.set_if_neq(MeshMaterial3d(own));
                commands.entity(piece).try_remove::<Faded>();
                continue;
            };
            let copy = copies.entry((own.id(), step as u8)).or_insert_with(|| {
                let base_color = material
                    .base_color
                    .with_alpha(material.base_color.alpha() * step / STEPS);
                materials.add(StandardMaterial {
                    base_color,
                    alpha_mode: AlphaMode::Blend,
                    ..material
                })
            });
            if worn.set_if_neq(MeshMaterial3d(copy.clone())) {
                commands.entity(piece).try_insert(Faded {
                    own,
                    copy: copy.id(),
                });
            }
        }
    }
}
