//! What a figure is made of: an entity for each shape, bone, light, emitter and fog in its look.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::NoAutoAabb;
use bevy::ecs::system::SystemParam;
use bevy::light::{NotShadowCaster, VolumetricLight};
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use content::{
    Activity, BoundModel, Catalogue, Light, Paint, Part, PosedPart, Props, Shape, stretch_along,
};

use super::figures::Figure;
use super::fog::FogTexture;
use super::particles::Emitting;
use crate::assets::{AssetCache, Cut, MaterialKey, terrain};
use crate::convert;

/// Something that follows one part of a figure's look.
#[derive(Component, Clone, Copy)]
pub struct Piece {
    /// Its part's place in the look's list of all parts.
    pub part: usize,
    scale: Vec3,
    /// Within its part.
    turn: Quat,
    /// The bone of its part's model that it is.
    bone: Option<usize>,
}

/// On a piece that glows.
#[derive(Component)]
pub struct Glowing(pub MaterialKey);

/// On a piece that is a light: its lumens, before clips brighten it.
#[derive(Component)]
pub struct Shining(pub f32);

impl Piece {
    pub fn transform(&self, posed: &PosedPart) -> Transform {
        let own = Transform {
            translation: convert::vector(posed.at),
            rotation: convert::rotation(posed.rotation) * self.turn,
            // Bevy can't invert a transform that is scaled to nothing.
            scale: self.scale * posed.grow.max(0.001),
        };
        self.bone.map_or(own, |bone| {
            own * Transform::from_matrix(convert::matrix(posed.bones[bone]))
        })
    }

    fn placed(self, posed: &PosedPart) -> (Transform, Self) {
        (self.transform(posed), self)
    }
}

#[derive(SystemParam)]
pub struct PieceSpawner<'w> {
    pub asset_cache: AssetCache<'w>,
    wisps: Res<'w, FogTexture>,
}

impl PieceSpawner<'_> {
    pub fn dress(
        &mut self,
        pieces: &mut ChildSpawnerCommands,
        figure: &Figure,
        catalogue: &Catalogue,
    ) {
        let (kind, props) = (&figure.kind, &figure.pose.props);
        let appearance = figure.pose.appearance.as_deref();
        if appearance.is_some_and(|appearance| appearance.is_hidden) {
            return;
        }
        if let Some(terrain) = &kind.terrain {
            let scale = convert::vector(figure.pose.scale);
            let meshes = terrain::meshes(
                &terrain.heights.of(props),
                (convert::vector(kind.size.0) * scale).xz(),
                scale.y,
            );
            for (facets, material) in meshes
                .into_iter()
                .zip(terrain.materials())
                .filter(|(facets, _)| !facets.is_empty())
            {
                let mut entity = pieces.spawn((
                    Transform::from_scale(scale.recip()),
                    Mesh3d(self.asset_cache.meshes.add(facets.into_mesh())),
                ));
                self.paint(
                    &mut entity,
                    MaterialKey {
                        kind: kind.id.clone(),
                        material: Some(material.clone()),
                        tint: appearance.and_then(|appearance| appearance.tints.get("").copied()),
                    },
                    catalogue,
                );
            }
        }
        let shown = appearance.map(|appearance| &appearance.shown);
        let at_rest = kind.look.pose(
            &Activity {
                shown,
                ..Activity::default()
            },
            props,
        );
        let tints = tints_of(figure);
        for (index, (part, posed)) in kind
            .look
            .all_parts()
            .into_iter()
            .zip(&at_rest)
            .enumerate()
            .filter(|(_, (_, posed))| posed.is_shown)
        {
            let piece = Piece {
                part: index,
                scale: convert::vector(part.scale.0),
                turn: Quat::IDENTITY,
                bone: None,
            };
            let stretch =
                convert::vector(stretch_along(posed.rotation, figure.pose.scale) * part.scale.0);
            let finish = MaterialKey {
                kind: kind.id.clone(),
                material: part.material.as_ref().map(|material| material.of(props)),
                tint: tints[index].or(part.tint.as_ref().and_then(|tint| tint.of(props))),
            };
            if let Some(fitting) = &part.fitting {
                self.fit(
                    pieces,
                    fitting,
                    (piece, posed),
                    (&finish, tints[index]),
                    catalogue,
                );
            } else if let Some(shape) = &part.shape {
                let material =
                    (finish.material.as_ref()).and_then(|name| catalogue.material(&kind.id, name));
                let cut = Cut::of(
                    shape,
                    (stretch, convert::vector(posed.at * figure.pose.scale)),
                    props,
                    material,
                );
                let mut entity = pieces.spawn((
                    piece.placed(posed),
                    Mesh3d(self.asset_cache.mesh(&kind.id, index, shape, cut)),
                ));
                self.paint(&mut entity, finish, catalogue);
                entity.insert_if(NotShadowCaster, || matches!(shape, Shape::Ring(..)));
            }
            if let Some(light) = &part.light {
                shine(pieces, light, (piece, posed), props);
            }
            if let Some(emitter) = part.emitter.clone() {
                let seed = (figure.pose.id.0 as i32)
                    .wrapping_mul(1021)
                    .wrapping_add(index as i32);
                pieces.spawn((
                    piece.placed(posed),
                    Emitting {
                        emitter,
                        props: props.clone(),
                        seed,
                    },
                ));
            }
            if let Some(mist) = &part.fog {
                let size = convert::vector(mist.size.0);
                pieces.spawn((
                    Piece {
                        scale: piece.scale * size,
                        ..piece
                    }
                    .placed(posed),
                    self.wisps.bank(mist, props, size * stretch),
                ));
            }
        }
    }

    fn paint(&mut self, entity: &mut EntityCommands, finish: MaterialKey, catalogue: &Catalogue) {
        let named = finish
            .material
            .as_ref()
            .and_then(|name| catalogue.material(&finish.kind, name));
        entity.insert(MeshMaterial3d(
            self.asset_cache.material(catalogue, &finish, 1.0),
        ));
        entity.insert_if(Glowing(finish), || {
            named.is_some_and(|material| material.glow.is_some())
        });
    }

    /// `finish` is for those of its meshes that have no material of their own, and a mod's `tint` is for them all.
    fn fit(
        &mut self,
        pieces: &mut ChildSpawnerCommands,
        fitting: &BoundModel,
        (piece, posed): (Piece, &PosedPart),
        (finish, tint): (&MaterialKey, Option<content::Color>),
        catalogue: &Catalogue,
    ) {
        let bones: Vec<_> = (0..posed.bones.len())
            .map(|bone| {
                pieces
                    .spawn(
                        Piece {
                            bone: Some(bone),
                            ..piece
                        }
                        .placed(posed),
                    )
                    .id()
            })
            .collect();
        for (place, mesh) in fitting.model.meshes.iter().enumerate() {
            let (handle, binds) = self.asset_cache.model(fitting, place);
            let mut entity = pieces.spawn((piece.placed(posed), Mesh3d(handle)));
            match &mesh.paint {
                Paint::Bare => self.paint(&mut entity, finish.clone(), catalogue),
                Paint::Named(id) => self.paint(
                    &mut entity,
                    MaterialKey {
                        material: Some(id.clone()),
                        tint,
                        ..finish.clone()
                    },
                    catalogue,
                ),
                Paint::Own(paint) => {
                    _ = entity.insert(MeshMaterial3d(
                        self.asset_cache.own_paint(fitting, place, paint, tint),
                    ))
                }
            }
            if let Some((skin, inverse_bindposes)) = mesh.skin.as_ref().zip(binds) {
                // Room for any pose, since its own vertices say nothing of where its bones take them.
                let (low, high) = (
                    convert::vector(fitting.model.bounds.0),
                    convert::vector(fitting.model.bounds.1),
                );
                let reach = Aabb::from_min_max(
                    low - low.distance(high) / 2.0,
                    high + low.distance(high) / 2.0,
                );
                entity.insert((
                    SkinnedMesh {
                        inverse_bindposes,
                        joints: skin.binds.iter().map(|(bone, _)| bones[*bone]).collect(),
                    },
                    reach,
                    NoAutoAabb,
                ));
            }
        }
    }
}

/// The colour that mods have given each of a figure's parts, if any. That of an inner part comes before an outer's.
fn tints_of(figure: &Figure) -> Vec<Option<content::Color>> {
    fn gather(
        parts: &[Part],
        given: &BTreeMap<String, content::Color>,
        outer: Option<content::Color>,
        all: &mut Vec<Option<content::Color>>,
    ) {
        for part in parts {
            let own = given
                .get(&part.name)
                .filter(|_| !part.name.is_empty())
                .copied()
                .or(outer);
            all.push(own);
            gather(&part.parts, given, own, all);
        }
    }
    let (none, mut all) = (BTreeMap::new(), Vec::new());
    let given = figure
        .pose
        .appearance
        .as_ref()
        .map_or(&none, |appearance| &appearance.tints);
    gather(
        &figure.kind.look.parts,
        given,
        given.get("").copied(),
        &mut all,
    );
    all
}

fn shine(
    pieces: &mut ChildSpawnerCommands,
    light: &Light,
    (piece, posed): (Piece, &PosedPart),
    props: &Props,
) {
    let intensity = light.brightness.of(props).0 * 4.0 * PI;
    let (color, range, shadow_maps_enabled) = (
        convert::color(light.color.of(props)),
        light.range.of(props).0,
        light.shadows.of(props),
    );
    let turn = Quat::from_rotation_x(
        light
            .beam
            .as_ref()
            .map_or(0.0, |beam| -beam.dip.of(props).0.to_radians()),
    );
    let mut entity = pieces.spawn((
        Piece { turn, ..piece }.placed(posed),
        Shining(intensity),
        VolumetricLight,
    ));
    match light
        .beam
        .as_ref()
        .map(|beam| beam.angle.of(props).0.to_radians() / 2.0)
    {
        Some(outer_angle) => entity.insert(SpotLight {
            color,
            intensity,
            range,
            shadow_maps_enabled,
            outer_angle,
            inner_angle: 0.7 * outer_angle,
            ..default()
        }),
        None => entity.insert(PointLight {
            color,
            intensity,
            range,
            shadow_maps_enabled,
            ..default()
        }),
    };
}
