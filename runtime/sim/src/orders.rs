//! What a mod asks for in one call. The orders are checked as they are given, and carried out
//! together only if the call returns. An order about an object that is gone does nothing.

use std::collections::BTreeSet;

use content::ModId;

use crate::hud::{Anchor, Element, Shown};
use crate::mods::Stop;
use crate::object::ObjectId;
use crate::world::{Outcome, Toast, World};

const MOST_ORDERS: usize = 100_000;
const MOST_TOASTS: usize = 64;
const MOST_TEXT_BYTES: usize = 1024;
/// For each mod, over the whole run.
const MOST_VALUES: usize = 256;
/// For each mod, on each player's screen.
const MOST_ELEMENTS: usize = 64;

#[derive(Clone, Debug)]
pub enum Order {
    /// Takes health quietly: it is no hit, though it can be a death.
    Drain {
        target: ObjectId,
        amount: f32,
        source: Option<ObjectId>,
    },
    /// Back to where it began, with full health.
    Revive(ObjectId),
    Publish(String, f64),
    Conclude(Outcome),
    Toast {
        /// `None` for every player.
        player: Option<ObjectId>,
        text: String,
    },
    Show {
        player: ObjectId,
        id: String,
        anchor: Anchor,
        element: Element,
    },
    Hide {
        player: ObjectId,
        id: String,
    },
}

#[derive(Debug, Default)]
pub struct Orders {
    given: Vec<Order>,
    toasts: usize,
}

fn ensure(holds: bool, cause: impl FnOnce() -> String) -> Result<(), Stop> {
    if holds { Ok(()) } else { Err(Stop(cause())) }
}

fn within(what: &str, number: f32, low: f32, high: f32) -> Result<(), Stop> {
    ensure((low..=high).contains(&number), || {
        format!("gave {number} as {what}, which must be from {low} to {high}")
    })
}

fn short(text: &str) -> Result<(), Stop> {
    ensure(text.len() <= MOST_TEXT_BYTES, || {
        format!("gave a text of more than {MOST_TEXT_BYTES} bytes")
    })
}

impl Order {
    fn check(&self) -> Result<(), Stop> {
        match self {
            Self::Drain { amount, .. } => within("an amount to drain", *amount, 0.0, 1e9),
            Self::Revive(_) | Self::Conclude(_) => Ok(()),
            Self::Publish(name, value) => {
                short(name)?;
                ensure(value.is_finite(), || {
                    format!("published {value} as `{name}`")
                })
            }
            Self::Toast { text, .. } | Self::Hide { id: text, .. } => short(text),
            Self::Show { id, element, .. } => {
                short(id)?;
                match element {
                    Element::Text(text, style) => {
                        within("a text's size", style.size, 1.0, 128.0)?;
                        within("a text's spacing", style.spacing, 0.0, 128.0)?;
                        short(text)
                    }
                    Element::Bar {
                        label,
                        readout,
                        fill,
                        ..
                    } => {
                        within("a bar's fill", *fill, 0.0, 1.0)?;
                        short(label).and(short(readout))
                    }
                    Element::Veil(_) => Ok(()),
                }
            }
        }
    }
}

impl Orders {
    pub fn give(&mut self, order: Order) -> Result<(), Stop> {
        order.check()?;
        self.toasts += usize::from(matches!(order, Order::Toast { .. }));
        ensure(self.toasts <= MOST_TOASTS, || {
            format!("raised more than {MOST_TOASTS} toasts in one call")
        })?;
        ensure(self.given.len() < MOST_ORDERS, || {
            format!("gave more than {MOST_ORDERS} commands in one call")
        })?;
        self.given.push(order);
        Ok(())
    }

    /// All of them, or none if together they would leave `giver` with too much in the world.
    pub(crate) fn carry_out(self, giver: &ModId, world: &mut World) -> Result<(), Stop> {
        if self.given.is_empty() {
            return Ok(());
        }
        self.check_room(giver, world)?;
        for order in self.given {
            match order {
                Order::Drain {
                    target,
                    amount,
                    source,
                } => world.harm(target, amount, source),
                Order::Revive(id) => world.revive(id),
                Order::Publish(name, value) => {
                    world
                        .values
                        .entry(giver.clone())
                        .or_default()
                        .insert(name, value);
                }
                Order::Conclude(outcome) if world.outcome == Outcome::Playing => {
                    world.outcome = outcome;
                }
                Order::Conclude(_) => {}
                Order::Toast { player, text } => world.toasts.push(Toast {
                    tick: world.tick,
                    player,
                    text,
                }),
                Order::Show {
                    player,
                    id,
                    anchor,
                    element,
                } => {
                    let Some(hud) = world.hud_of(player) else {
                        continue;
                    };
                    let slot = hud.iter().position(|s| s.owner == *giver && s.id == id);
                    let shown = Shown {
                        owner: giver.clone(),
                        id,
                        anchor,
                        element,
                    };
                    match slot {
                        Some(slot) => hud[slot] = shown,
                        None => hud.push(shown),
                    }
                }
                Order::Hide { player, id } => {
                    if let Some(hud) = world.hud_of(player) {
                        hud.retain(|shown| shown.owner != *giver || shown.id != id);
                    }
                }
            }
        }
        Ok(())
    }

    fn check_room(&self, giver: &ModId, world: &World) -> Result<(), Stop> {
        let published = world.values.get(giver).into_iter().flat_map(|v| v.keys());
        let publishing = self.given.iter().filter_map(|order| match order {
            Order::Publish(name, _) => Some(name),
            _ => None,
        });
        let names: BTreeSet<_> = published.chain(publishing).collect();
        ensure(names.len() <= MOST_VALUES, || {
            format!("published more than {MOST_VALUES} values")
        })?;
        for viewer in &world.players {
            let own = viewer.hud.iter().filter(|shown| shown.owner == *giver);
            let mut ids: BTreeSet<_> = own.map(|shown| &shown.id).collect();
            for order in &self.given {
                match order {
                    Order::Show { player, id, .. } if *player == viewer.body => _ = ids.insert(id),
                    Order::Hide { player, id } if *player == viewer.body => _ = ids.remove(id),
                    _ => {}
                }
                ensure(ids.len() <= MOST_ELEMENTS, || {
                    format!("showed more than {MOST_ELEMENTS} HUD elements")
                })?;
            }
        }
        Ok(())
    }
}
