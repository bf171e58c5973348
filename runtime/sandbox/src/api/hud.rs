//! `hud`: what a player sees over the picture.

use sim::{Anchor, Command, Element, Face, ObjectCommand, ObjectId, Rgba, TextStyle};
use wasmtime::Result;

use crate::bindings::nightfalls::api::hud;
use crate::host::Host;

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
        self.order(player, ObjectCommand::Show(id, anchor, element))
    }
}

impl hud::Host for Host {
    fn show_text(
        &mut self,
        player: u32,
        name: String,
        anchor: hud::Anchor,
        text: String,
        style: hud::Style,
    ) -> Result<()> {
        let style = TextStyle {
            face: match style.typeface {
                hud::Typeface::Serif => Face::Serif,
                hud::Typeface::Sans => Face::Sans,
            },
            size: style.size,
            spacing: style.spacing,
            color: rgba(style.color),
        };
        self.show(player, name, anchor, Element::Text(text, style))
    }

    fn show_bar(
        &mut self,
        player: u32,
        name: String,
        anchor: hud::Anchor,
        bar: hud::Bar,
    ) -> Result<()> {
        let bar = Element::Bar {
            label: bar.label,
            readout: bar.readout,
            fill: bar.fill.clamp(0.0, 1.0),
            width: bar.width,
            colors: (rgba(bar.colors.0), rgba(bar.colors.1)),
        };
        self.show(player, name, anchor, bar)
    }

    fn show_veil(&mut self, player: u32, name: String, color: hud::Color) -> Result<()> {
        self.show(
            player,
            name,
            hud::Anchor::Center,
            Element::Veil(rgba(color)),
        )
    }

    fn hide(&mut self, player: u32, name: String) -> Result<()> {
        self.order(player, ObjectCommand::Hide(name))
    }

    fn toast(&mut self, player: Option<u32>, text: String) -> Result<()> {
        let player = player.map(ObjectId);
        self.give(Command::Toast { player, text })
    }
}
