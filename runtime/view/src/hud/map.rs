//! A widget's map: the walls round the player, and the marks that follow objects.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use content::Kind;
use sim::{Anchor, Mark, Marked, NodeShape, ObjectId, Pose, Rgba, Widget};

use super::whole_picture;
use super::widget::{Among, Following, WidgetSpawner, pin};
use crate::convert;
use crate::scene::figures::Figures;
use crate::showing::{Showing, Step};

/// On one map. Past it, the rest aren't drawn.
const MOST_MARKS: usize = 2_000;
/// Of the picture of the walls, for each of the HUD's pixels.
const DETAIL: f32 = 2.0;
/// Metres over the player's floor: a solid that has any part between these is in their way.
const IN_THE_WAY: (f32, f32) = (0.5, 1.8);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_frame.after(Step::Decorate));
}

#[derive(Component)]
pub struct MapView {
    widget: Arc<Widget>,
    place: usize,
    walls: Option<Handle<Image>>,
    /// For each node that is a mark: its place in the widget, the layer that holds its copies, and those.
    marks: Vec<(usize, Entity, Vec<Entity>)>,
}

/// From the room to a map's pixels, counted from its middle.
struct Projection {
    centre: Vec3,
    scale: f32,
    /// The yaw that is up.
    yaw: f32,
    half: Vec2,
    radius: f32,
}

impl Projection {
    fn turn(&self, way: Vec2) -> Vec2 {
        Rot2::degrees(self.yaw) * way * self.scale
    }

    fn place(&self, at: Vec3) -> Vec2 {
        self.turn((at - self.centre).xz())
    }

    /// Pixels outside its rounded edge; below 0 within that.
    fn beyond(&self, spot: Vec2) -> f32 {
        let corner = spot.abs() - self.half + self.radius;
        corner.max(Vec2::ZERO).length() + corner.max_element().min(0.0) - self.radius
    }

    /// Where the line from its middle to `spot` crosses its edge.
    fn at_edge(&self, spot: Vec2) -> Vec2 {
        let mut spot = spot / (spot.abs() / self.half).max_element().max(1.0);
        for _ in 0..4 {
            spot -= spot.normalize_or_zero() * self.beyond(spot).max(0.0);
        }
        spot
    }
}

impl MapView {
    /// Makes `entity` the map at `place` in `widget`.
    pub fn spawn<'a, 'e>(
        entity: &'a mut EntityCommands<'e>,
        (widget, place): (&Arc<Widget>, usize),
        images: &mut Assets<Image>,
    ) -> &'a mut EntityCommands<'e> {
        let (node, mut marks) = (&widget.0[place], Vec::new());
        let walls = matches!(node.shape, NodeShape::Map { walls: Some(_), .. }).then(|| {
            let pixels = node.size.unwrap_or_default() * DETAIL;
            let size = Extent3d {
                width: pixels.x as u32,
                height: pixels.y as u32,
                depth_or_array_layers: 1,
            };
            let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all());
            images.add(Image::new_fill(
                size,
                TextureDimension::D2,
                &[0; 4],
                format,
                usage,
            ))
        });
        entity.with_children(|layers| {
            if let Some(walls) = walls.clone() {
                let picture = ImageNode::new(walls).with_mode(NodeImageMode::Stretch);
                layers.spawn((whole_picture(), picture, Pickable::IGNORE));
            }
            for child in widget
                .children_of(place)
                .filter(|child| widget.0[*child].mark.is_some())
            {
                marks.push((
                    child,
                    layers.spawn((whole_picture(), Pickable::IGNORE)).id(),
                    Vec::new(),
                ));
            }
        });
        entity.insert(Self {
            widget: widget.clone(),
            place,
            walls,
            marks,
        })
    }
}

/// Each thing that a mark stands for: its object, if it has one, its place and its yaw.
fn marked(mark: &Mark, showing: &Showing) -> Vec<(Option<ObjectId>, Vec3, f32)> {
    let of_pose = |pose: &Pose| {
        let now = showing.blended(pose);
        (Some(pose.id), convert::vector(now.at), now.yaw)
    };
    let kind_of = |pose: &Pose| showing.catalogue.kind(&pose.kind);
    let all = |fits: &dyn Fn(&Kind) -> bool| {
        let living = showing.now.poses.iter().filter(|pose| pose.health() > 0.0);
        living
            .filter(|pose| kind_of(pose).is_some_and(|kind| fits(kind)))
            .map(of_pose)
            .collect()
    };
    match &mark.of {
        Marked::Place(at) => vec![(None, convert::vector(*at), 0.0)],
        Marked::Object(id) => showing.now.pose(*id).map(of_pose).into_iter().collect(),
        Marked::Tag(tag) => all(&|kind| kind.tags.contains(tag)),
        Marked::Foes => {
            let player = showing
                .now
                .subject
                .and_then(|id| kind_of(showing.now.pose(id)?));
            let own = player.and_then(|kind| kind.body.as_ref());
            all(&|kind| {
                kind.body
                    .as_ref()
                    .zip(own)
                    .is_some_and(|(body, own)| body.team != own.team)
            })
        }
    }
}

fn follow_frame(
    mut commands: Commands,
    mut spawner: WidgetSpawner,
    cast: Res<Figures>,
    mut maps: Query<&mut MapView>,
    mut pins: Query<(&mut UiTransform, &mut Visibility, &mut Following)>,
) {
    let showing = Res::clone(&spawner.showing);
    let Some(player) = showing.now.subject.and_then(|id| showing.now.pose(id)) else {
        return;
    };
    for map in maps
        .iter_mut()
        .filter(|map| map.is_added() || showing.is_changed())
    {
        let MapView {
            widget,
            place,
            walls,
            marks,
        } = map.into_inner();
        let node = &widget.0[*place];
        let (
            &NodeShape::Map {
                range,
                turns,
                walls: ink,
            },
            Some(size),
        ) = (&node.shape, node.size)
        else {
            continue;
        };
        let half = Vec2::new(size.x, size.y) / 2.0;
        // From the floor, so that low walls don't come and go as the player leaps.
        let at = showing.blended(player).at;
        let projection = Projection {
            centre: convert::vector(at.with_y(cast.solids.floor_at(at))),
            scale: half.y / range,
            yaw: if turns { showing.gaze().yaw } else { 0.0 },
            half,
            radius: node.radius.min(half.min_element()),
        };
        if let Some((walls, ink)) = walls.as_ref().zip(ink)
            && let Some(mut image) = spawner.asset_cache.images.get_mut(walls)
        {
            draw_walls(&mut image, ink, &projection, &showing);
        }
        let mut room_left = MOST_MARKS;
        for (child, layer, copies) in marks {
            let Some(mark) = &widget.0[*child].mark else {
                continue;
            };
            let in_view = marked(mark, &showing)
                .into_iter()
                .filter_map(|(id, at, yaw)| {
                    let spot = projection.place(at);
                    let spot = (mark.keeps_to_edge || projection.beyond(spot) <= 0.0)
                        .then(|| projection.at_edge(spot))?;
                    let transform = UiTransform {
                        translation: Val2::px(spot.x, spot.y),
                        rotation: Rot2::degrees(if mark.turns {
                            projection.yaw - yaw
                        } else {
                            0.0
                        }),
                        ..UiTransform::IDENTITY
                    };
                    Some((transform, Following(id)))
                });
            let mut used = 0;
            for (transform, following) in in_view.take(room_left) {
                match copies.get(used).and_then(|copy| pins.get_mut(*copy).ok()) {
                    Some((mut place, mut visibility, mut followed)) => {
                        place.set_if_neq(transform);
                        visibility.set_if_neq(Visibility::Inherited);
                        followed.set_if_neq(following);
                    }
                    None => {
                        let mut copy =
                            commands.spawn((pin(percent(50), percent(50)), ChildOf(*layer)));
                        copy.insert((transform, following)).with_children(|inside| {
                            spawner.spawn(inside, (widget, *child), Among::Overlay(Anchor::Center));
                        });
                        copies.push(copy.id());
                    }
                }
                used += 1;
            }
            room_left -= used;
            for spare in &copies[used..] {
                if let Ok((_, mut visibility, _)) = pins.get_mut(*spare) {
                    visibility.set_if_neq(Visibility::Hidden);
                }
            }
        }
    }
}

/// Each solid is drawn as the box that it fills.
fn draw_walls(image: &mut Image, Rgba(ink): Rgba, projection: &Projection, showing: &Showing) {
    let size = image.size();
    let Some(bytes) = &mut image.data else { return };
    let pixels = bytes.as_chunks_mut().0;
    pixels.fill([ink[0], ink[1], ink[2], 0]);
    let (low, high) = (
        projection.centre.y + IN_THE_WAY.0,
        projection.centre.y + IN_THE_WAY.1,
    );
    for pose in &showing.now.poses {
        let Some(kind) = showing
            .catalogue
            .kind(&pose.kind)
            .filter(|kind| !kind.solids.is_empty())
        else {
            continue;
        };
        let (at, metres) = (
            convert::vector(pose.at),
            convert::vector(pose.scale * kind.size.0),
        );
        if at.y > high || at.y + metres.y < low {
            continue;
        }
        let (middle, half) = (projection.place(at), metres.xz() * projection.scale / 2.0);
        let turn = Rot2::degrees(projection.yaw - pose.yaw);
        let reach = (turn * half).abs().max((turn * half.with_y(-half.y)).abs()) + 1.0;
        let [from, to] = [middle - reach, middle + reach]
            .map(|spot| ((spot + projection.half) * DETAIL).as_uvec2().min(size));
        for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
            let spot = (UVec2::new(x, y).as_vec2() + 0.5) / DETAIL - projection.half;
            let outside = ((turn.inverse() * (spot - middle)).abs() - half).max_element();
            let cover = (0.5 - outside.max(projection.beyond(spot) + 1.0) * DETAIL).clamp(0.0, 1.0);
            let opacity = &mut pixels[(y * size.x + x) as usize][3];
            *opacity = (*opacity).max((f32::from(ink[3]) * cover) as u8);
        }
    }
}
