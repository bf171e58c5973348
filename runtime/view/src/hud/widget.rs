//! A mod's widget as Bevy's nodes, and the bars in it that keep to someone's health.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use sim::{Anchor, NodeShape, ObjectId, Rgba, TextStyle, Widget};

use super::fonts::Fonts;
use super::map::MapView;
use crate::assets::AssetCache;
use crate::convert;
use crate::showing::{Showing, Step};

const INK: Rgba = Rgba([0xe8, 0xe2, 0xd8, 0xff]);
const BAR_FILL: Rgba = Rgba([0xc2, 0x3a, 0x4a, 0xff]);
const BAR_TRACK: Color = Color::srgba_u8(12, 9, 16, 225);
const BAR_SIZE: Vec2 = Vec2::new(60.0, 6.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fill_health_bars.after(Step::Decorate));
}

/// On a label or a mark: whose health the bars inside it show.
#[derive(Component, PartialEq)]
pub struct Following(pub Option<ObjectId>);

/// On the fill of a bar that has none of its own.
#[derive(Component)]
struct HealthFill;

#[derive(SystemParam)]
pub struct WidgetSpawner<'w> {
    pub fonts: Res<'w, Fonts>,
    pub showing: Res<'w, Showing>,
    pub asset_cache: AssetCache<'w>,
}

/// A box of one cell, in which each child is put at its own anchor.
pub fn overlay(node: Node) -> Node {
    let track = |length: Val| match length {
        Val::Auto => RepeatedGridTrack::auto(1),
        _ => RepeatedGridTrack::flex(1, 1.0),
    };
    Node {
        display: Display::Grid,
        grid_template_columns: track(node.width),
        grid_template_rows: track(node.height),
        ..node
    }
}

/// A box of no size, which is moved about by its transform alone, so that nothing is laid out again.
pub fn pin(left: Val, top: Val) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        left,
        top,
        width: px(0),
        height: px(0),
        ..default()
    };
    (overlay(node), Following(None), Pickable::IGNORE)
}

/// How a node stands among its siblings.
#[derive(Clone, Copy)]
pub enum Among {
    /// In an [`overlay`], at this anchor unless it has its own.
    Overlay(Anchor),
    Row,
    Column,
}

fn layout(node: &sim::Node, among: Among) -> Node {
    let usual = match among {
        Among::Overlay(anchor) => anchor,
        Among::Row | Among::Column => Anchor::Center,
    };
    // Anchors are listed row by row.
    let place = node.anchor.unwrap_or(usual) as usize;
    let align = |third: usize| [AlignSelf::Start, AlignSelf::Center, AlignSelf::End][third];
    let size = node.size.map(|size| Vec2::new(size.x, size.y));
    let size = size.unwrap_or(match node.shape {
        NodeShape::Bar(_) => BAR_SIZE,
        _ => Vec2::ZERO,
    });
    let length = |pixels: f32| if pixels > 0.0 { px(pixels) } else { Val::Auto };
    let offset = node.offset.unwrap_or_default();
    Node {
        grid_row: GridPlacement::start(1),
        grid_column: GridPlacement::start(1),
        justify_self: [JustifySelf::Start, JustifySelf::Center, JustifySelf::End][place % 3],
        align_self: align(if matches!(among, Among::Column) {
            place % 3
        } else {
            place / 3
        }),
        flex_shrink: 0.0,
        left: px(offset.x),
        top: px(offset.y),
        width: length(size.x),
        height: length(size.y),
        padding: UiRect::all(px(node.padding)),
        border: UiRect::all(px(u8::from(node.border.is_some()))),
        border_radius: BorderRadius::all(px(node.radius)),
        overflow: if node.clips {
            Overflow::clip()
        } else {
            Overflow::visible()
        },
        ..default()
    }
}

impl WidgetSpawner<'_> {
    /// Spawns the node at `place` in `widget`, and all that is inside it.
    pub fn spawn(
        &mut self,
        parent: &mut ChildSpawnerCommands,
        (widget, place): (&Arc<Widget>, usize),
        among: Among,
    ) {
        let node = &widget.0[place];
        let (style, color) = (layout(node, among), node.color.map(convert::translucent));
        let mut entity = parent.spawn((
            UiTransform::from_rotation(Rot2::degrees(node.angle)),
            BorderColor::all(node.border.map_or(Color::NONE, convert::translucent)),
            Pickable::IGNORE,
        ));
        let (mut within, background) = (
            Among::Overlay(Anchor::Center),
            BackgroundColor(color.unwrap_or(Color::NONE)),
        );
        match &node.shape {
            NodeShape::Rectangle => entity.insert((overlay(style), background)),
            NodeShape::Row(gap) => {
                within = Among::Row;
                entity.insert((
                    Node {
                        column_gap: px(*gap),
                        ..style
                    },
                    background,
                ))
            }
            NodeShape::Column(gap) => {
                within = Among::Column;
                let flex_direction = FlexDirection::Column;
                entity.insert((
                    Node {
                        flex_direction,
                        row_gap: px(*gap),
                        ..style
                    },
                    background,
                ))
            }
            NodeShape::Text(text, text_style) => {
                let color = node.color.unwrap_or(text_style.color);
                let linebreak = match style.width {
                    Val::Auto => LineBreak::NoWrap,
                    _ => LineBreak::WordOrCharacter,
                };
                let line = self.fonts.line(
                    text,
                    TextStyle {
                        color,
                        ..*text_style
                    },
                );
                entity.insert(style).with_child((
                    line,
                    TextLayout {
                        linebreak,
                        ..default()
                    },
                ))
            }
            NodeShape::Image(id) => {
                let (image, pixels) = self.asset_cache.hud_image(id, &self.showing.catalogue);
                let size = fitted(
                    node.size
                        .map_or(Vec2::ZERO, |size| Vec2::new(size.x, size.y)),
                    pixels,
                );
                let picture = ImageNode::new(image).with_color(color.unwrap_or(Color::WHITE));
                entity.insert((
                    overlay(Node {
                        width: px(size.x),
                        height: px(size.y),
                        ..style
                    }),
                    picture.with_mode(NodeImageMode::Stretch),
                ))
            }
            NodeShape::Line { to, thickness } => entity
                .insert(Node {
                    width: px(0),
                    height: px(0),
                    ..style
                })
                .with_child(stroke(
                    Vec2::new(to.x, to.y),
                    *thickness,
                    node.color.unwrap_or(INK),
                )),
            NodeShape::Bar(share) => {
                let fill = Node {
                    position_type: PositionType::Absolute,
                    width: percent(share.unwrap_or(1.0) * 100.0),
                    height: percent(100),
                    border_radius: style.border_radius,
                    ..default()
                };
                let color = BackgroundColor(convert::translucent(node.color.unwrap_or(BAR_FILL)));
                entity
                    .insert((overlay(style), BackgroundColor(BAR_TRACK)))
                    .with_children(|bar| {
                        bar.spawn((fill, color, Pickable::IGNORE))
                            .insert_if(HealthFill, || share.is_none());
                    })
            }
            NodeShape::Map { .. } => {
                entity.insert((overlay(style), background));
                MapView::spawn(&mut entity, (widget, place), &mut self.asset_cache.images)
            }
        };
        entity.with_children(|inside| {
            // A map spawns its own marks.
            for child in widget
                .children_of(place)
                .filter(|child| widget.0[*child].mark.is_none())
            {
                self.spawn(inside, (widget, child), within);
            }
        });
    }
}

/// `size`, in which a side that is 0 follows the proportions of a picture of these `pixels`.
fn fitted(size: Vec2, pixels: Vec2) -> Vec2 {
    match (size.x > 0.0, size.y > 0.0) {
        (true, true) => size,
        (true, false) => pixels * size.x / pixels.x,
        (false, true) => pixels * size.y / pixels.y,
        (false, false) => pixels,
    }
}

/// A line from its parent's place.
fn stroke(to: Vec2, thickness: f32, color: Rgba) -> impl Bundle {
    let corner = (to - Vec2::new(to.length(), thickness)) / 2.0;
    (
        Node {
            position_type: PositionType::Absolute,
            left: px(corner.x),
            top: px(corner.y),
            width: px(to.length()),
            height: px(thickness),
            ..default()
        },
        UiTransform::from_rotation(Rot2::radians(to.to_angle())),
        BackgroundColor(convert::translucent(color)),
        Pickable::IGNORE,
    )
}

fn fill_health_bars(
    showing: Res<Showing>,
    mut fills: Query<(Entity, &mut Node), With<HealthFill>>,
    (parents, following): (Query<&ChildOf>, Query<&Following>),
) {
    for (fill, mut node) in &mut fills {
        let followed = parents
            .iter_ancestors(fill)
            .find_map(|outer| following.get(outer).ok()?.0);
        let pose = followed
            .or(showing.now.subject)
            .and_then(|id| showing.now.pose(id));
        let width = percent(pose.map_or(0.0, |pose| pose.health()) * 100.0);
        if node.width != width {
            node.width = width;
        }
    }
}
