//! The API's `commands`, `hud` and `diagnostics`: what a mod can order.

use sim::{Anchor, Element, Face, ObjectId, Order, Outcome, Rgba, Stop, TextStyle};
use wasmtime::Result;

use crate::bindings::nightfalls::api::{commands, diagnostics, hud};
use crate::host::Host;

/// How much of a mod's last words are kept.
const ABORT_CHARACTERS: usize = 500;

impl commands::Host for Host {
    fn drain(&mut self, target: u32, amount: f32, source: Option<u32>) -> Result<()> {
        self.give(Order::Drain {
            target: ObjectId(target),
            amount,
            source: source.map(ObjectId),
        })
    }

    fn revive(&mut self, object: u32) -> Result<()> {
        self.give(Order::Revive(ObjectId(object)))
    }

    fn publish(&mut self, name: String, value: f64) -> Result<()> {
        self.give(Order::Publish(name, value))
    }

    fn win(&mut self) -> Result<()> {
        self.give(Order::Conclude(Outcome::Won))
    }

    fn lose(&mut self) -> Result<()> {
        self.give(Order::Conclude(Outcome::Lost))
    }
}

fn rgba(color: hud::Color) -> Rgba {
    Rgba(color.to_be_bytes())
}

impl Host {
    fn show(
        &mut self,
        player: u32,
        id: String,
        anchor: hud::Anchor,
        element: Element,
    ) -> Result<()> {
        let anchor = match anchor {
            hud::Anchor::TopLeft => Anchor::TopLeft,
            hud::Anchor::Top => Anchor::Top,
            hud::Anchor::TopRight => Anchor::TopRight,
            hud::Anchor::Left => Anchor::Left,
            hud::Anchor::Center => Anchor::Center,
            hud::Anchor::Right => Anchor::Right,
            hud::Anchor::BottomLeft => Anchor::BottomLeft,
            hud::Anchor::Bottom => Anchor::Bottom,
            hud::Anchor::BottomRight => Anchor::BottomRight,
        };
        self.give(Order::Show {
            player: ObjectId(player),
            id,
            anchor,
            element,
        })
    }
}

impl hud::Host for Host {
    fn text(
        &mut self,
        player: u32,
        name: String,
        anchor: hud::Anchor,
        text: String,
        style: hud::Style,
    ) -> Result<()> {
        let style = TextStyle {
            face: match style.face {
                hud::Face::Serif => Face::Serif,
                hud::Face::Sans => Face::Sans,
            },
            size: style.size,
            spacing: style.spacing,
            color: rgba(style.color),
        };
        self.show(player, name, anchor, Element::Text(text, style))
    }

    fn bar(
        &mut self,
        player: u32,
        name: String,
        anchor: hud::Anchor,
        label: String,
        readout: String,
        fill: f32,
        low: hud::Color,
        high: hud::Color,
    ) -> Result<()> {
        let bar = Element::Bar {
            label,
            readout,
            fill,
            colors: (rgba(low), rgba(high)),
        };
        self.show(player, name, anchor, bar)
    }

    fn veil(&mut self, player: u32, name: String, color: hud::Color) -> Result<()> {
        self.show(
            player,
            name,
            hud::Anchor::Center,
            Element::Veil(rgba(color)),
        )
    }

    fn hide(&mut self, player: u32, name: String) -> Result<()> {
        let player = ObjectId(player);
        self.give(Order::Hide { player, id: name })
    }

    fn toast(&mut self, player: Option<u32>, text: String) -> Result<()> {
        let player = player.map(ObjectId);
        self.give(Order::Toast { player, text })
    }
}

impl diagnostics::Host for Host {
    fn abort(&mut self, message: String) -> Result<()> {
        Err(Stop(message.chars().take(ABORT_CHARACTERS).collect()).into())
    }
}
