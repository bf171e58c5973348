//! The elements that mods have shown, each at its anchor.

use std::sync::Arc;

use bevy::prelude::*;
use content::Catalogue;
use sim::{Anchor, Element, HudEntry};

use super::shade::Shaded;
use super::widget::{Among, WidgetSpawner, overlay};
use super::{bar, whole_picture};
use crate::convert;
use crate::showing::Step;

const MARGIN: Vec2 = Vec2::new(34.0, 28.0);
/// Below the corners, so that a wide line at the top doesn't run into theirs.
const TOP_MARGIN: f32 = 120.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (follow_frame, keep_below_objective).in_set(Step::Decorate),
    );
}

/// On the stack at the top right, a corner that it shares with the objective.
#[derive(Component)]
struct UnderObjective;

fn keep_below_objective(
    card: Query<&ComputedNode, With<super::story::ObjectiveCard>>,
    mut stack: Single<&mut Node, With<UnderObjective>>,
) {
    let heights = card
        .iter()
        .map(|card| card.size.y * card.inverse_scale_factor);
    let top = px(MARGIN.y + heights.sum::<f32>());
    if stack.padding.top != top {
        stack.padding.top = top;
    }
}

/// What is on the screen.
#[derive(Default)]
struct Drawn {
    /// Each element, and the node that holds it.
    slots: Vec<(HudEntry, Entity)>,
    stacks: Vec<(Anchor, Entity)>,
    catalogue: Arc<Catalogue>,
}

fn follow_frame(mut commands: Commands, mut spawner: WidgetSpawner, mut drawn: Local<Drawn>) {
    let showing = Res::clone(&spawner.showing);
    // Its images may have been edited.
    if !Arc::ptr_eq(
        &std::mem::replace(&mut drawn.catalogue, showing.catalogue.clone()),
        &showing.catalogue,
    ) {
        for (_, slot) in drawn.slots.drain(..) {
            commands.entity(slot).despawn();
        }
    }
    let wanted = if showing.now.shot.is_some() {
        &[][..]
    } else {
        &showing.now.hud
    };
    // Slots are kept for as long as the two lists agree on what stands where.
    let pairs = drawn.slots.iter().zip(wanted);
    let kept = pairs
        .take_while(|((old, _), new)| placing(old) == placing(new))
        .count();
    for (_, slot) in drawn.slots.drain(kept..) {
        commands.entity(slot).despawn();
    }
    for ((old, slot), new) in drawn.slots.iter_mut().zip(wanted) {
        if old != new {
            old.clone_from(new);
            fill(
                commands.entity(*slot).despawn_children(),
                &new.element,
                &mut spawner,
            );
        }
    }
    for new in &wanted[kept..] {
        let stack = match placing(new) {
            Placing::Stacked(anchor) => Some(drawn.stack(anchor, &mut commands)),
            Placing::Free | Placing::Behind => None,
        };
        let mut slot = commands.spawn((Node::default(), Pickable::IGNORE));
        match stack {
            Some(stack) => slot.insert(ChildOf(stack)),
            None if placing(new) == Placing::Free => slot.insert(overlay(whole_picture())),
            None => slot.insert((whole_picture(), GlobalZIndex(-1))),
        };
        fill(&mut slot, &new.element, &mut spawner);
        drawn.slots.push((new.clone(), slot.id()));
    }
}

#[derive(PartialEq)]
enum Placing {
    Stacked(Anchor),
    /// At its offset from its anchor.
    Free,
    /// Over the whole picture, and under the rest.
    Behind,
}

fn placing(shown: &HudEntry) -> Placing {
    match &shown.element {
        Element::Veil(_) => Placing::Behind,
        Element::Widget(widget) if widget.0[0].offset.is_some() => Placing::Free,
        _ => Placing::Stacked(shown.anchor),
    }
}

fn fill(slot: &mut EntityCommands, element: &Element, spawner: &mut WidgetSpawner) {
    let fonts = &spawner.fonts;
    match element {
        Element::Mask => slot,
        Element::Widget(widget) => slot.with_children(|inside| {
            spawner.spawn(inside, (widget, 0), Among::Overlay(Anchor::Center))
        }),
        Element::Text(text, style) => slot.with_child((fonts.line(text, *style), Shaded)),
        Element::Bar {
            label,
            readout,
            fill,
            width,
            colors,
        } => slot.with_child((
            bar::bar(fonts, label, readout, (*fill, *width), *colors),
            Shaded,
        )),
        Element::Veil(color) => {
            let color = convert::translucent(*color);
            let stops = vec![
                ColorStop::percent(color.with_alpha(0.0), 62),
                ColorStop::percent(color, 100),
            ];
            let tint = RadialGradient::new(
                UiPosition::CENTER,
                RadialGradientShape::FarthestCorner,
                stops,
            );
            slot.with_child((
                whole_picture(),
                BackgroundGradient::from(tint),
                Pickable::IGNORE,
            ))
        }
    };
}

impl Drawn {
    fn stack(&mut self, anchor: Anchor, commands: &mut Commands) -> Entity {
        if let Some(&(_, stack)) = self.stacks.iter().find(|(known, _)| *known == anchor) {
            return stack;
        }
        let node = Node {
            flex_direction: FlexDirection::Column,
            align_items: match anchor {
                Anchor::TopLeft | Anchor::Left | Anchor::BottomLeft => AlignItems::Start,
                Anchor::Top | Anchor::Center | Anchor::Bottom => AlignItems::Center,
                Anchor::TopRight | Anchor::Right | Anchor::BottomRight => AlignItems::End,
            },
            justify_content: match anchor {
                Anchor::TopLeft | Anchor::Top | Anchor::TopRight => JustifyContent::Start,
                Anchor::Left | Anchor::Center | Anchor::Right => JustifyContent::Center,
                Anchor::BottomLeft | Anchor::Bottom | Anchor::BottomRight => JustifyContent::End,
            },
            padding: UiRect {
                top: px(if anchor == Anchor::Top {
                    TOP_MARGIN
                } else {
                    MARGIN.y
                }),
                ..UiRect::axes(px(MARGIN.x), px(MARGIN.y))
            },
            row_gap: px(5),
            ..whole_picture()
        };
        let stack = commands
            .spawn((node, Pickable::IGNORE))
            .insert_if(UnderObjective, || anchor == Anchor::TopRight)
            .id();
        self.stacks.push((anchor, stack));
        stack
    }
}
