//! `hud`: what a player sees over the picture.

use sim::{Anchor, Command, Element, Face, Label, ObjectCommand, ObjectId, Pin, Rgba, TextStyle};
use wasmtime::Result;

use super::place;
use crate::bindings::nightfalls::api::hud;
use crate::host::Host;

pub(super) fn rgba(color: hud::Color) -> Rgba {
    Rgba(color.to_be_bytes())
}

pub(super) fn anchor(anchor: hud::Anchor) -> Anchor {
    match anchor {
        hud::Anchor::TopLeft => Anchor::TopLeft,
        hud::Anchor::Top => Anchor::Top,
        hud::Anchor::TopRight => Anchor::TopRight,
        hud::Anchor::Left => Anchor::Left,
        hud::Anchor::Center => Anchor::Center,
        hud::Anchor::Right => Anchor::Right,
        hud::Anchor::BottomLeft => Anchor::BottomLeft,
        hud::Anchor::Bottom => Anchor::Bottom,
        hud::Anchor::BottomRight => Anchor::BottomRight,
    }
}

pub(super) fn text_style(style: hud::Style) -> TextStyle {
    TextStyle {
        face: match style.typeface {
            hud::Typeface::Serif => Face::Serif,
            hud::Typeface::Sans => Face::Sans,
        },
        size: style.size,
        spacing: style.spacing,
        color: rgba(style.color),
    }
}

impl Host {
    fn show_element(
        &mut self,
        player: u32,
        id: String,
        place: hud::Anchor,
        element: Element,
    ) -> Result<()> {
        self.order(player, ObjectCommand::Show(id, anchor(place), element))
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
        self.show_element(player, name, anchor, Element::Text(text, text_style(style)))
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
        self.show_element(player, name, anchor, bar)
    }

    fn show_veil(&mut self, player: u32, name: String, color: hud::Color) -> Result<()> {
        self.show_element(
            player,
            name,
            hud::Anchor::Center,
            Element::Veil(rgba(color)),
        )
    }

    fn hide(&mut self, player: u32, name: String) -> Result<()> {
        self.order(player, ObjectCommand::Hide(name))
    }

    fn show(&mut self, player: u32, name: String, nodes: Vec<hud::Node>) -> Result<()> {
        let place = nodes
            .first()
            .and_then(|root| root.anchor)
            .unwrap_or(hud::Anchor::Center);
        let widget = self.widget(nodes)?;
        self.show_element(player, name, place, Element::Widget(widget.into()))
    }

    fn show_label(&mut self, name: String, pin: hud::Pin, nodes: Vec<hud::Node>) -> Result<()> {
        sim::ensure(pin.object.is_some() || pin.at.is_some(), || {
            "showed a label with neither an `object` nor an `at`".into()
        })?;
        let pin = Pin {
            object: pin.object.map(ObjectId),
            at: pin.at.map(place).unwrap_or_default(),
            player: pin.player.map(ObjectId),
            seconds: pin.seconds,
            rise: pin.rise.unwrap_or(0.0),
            reach: pin.reach.unwrap_or(30.0),
            through_walls: pin.through_walls.unwrap_or(false),
        };
        let label = Label {
            owner: self.id.clone(),
            shown: self.world_for(&name)?.tick,
            name,
            pin,
            widget: self.widget(nodes)?,
        };
        self.give(Command::ShowLabel(label.into()))
    }

    fn hide_label(&mut self, name: String) -> Result<()> {
        self.give(Command::HideLabel(name))
    }

    fn set_hidden(&mut self, player: u32, element: String, hidden: bool) -> Result<()> {
        sim::short(&element)?;
        sim::ensure(element.contains(':'), || {
            format!(
                "named the element `{element}` with no mod; write `mod:{element}`, or `mod:*` for them all"
            )
        })?;
        match hidden {
            true => self.show_element(player, element, hud::Anchor::Center, Element::Mask),
            false => self.order(player, ObjectCommand::Hide(element)),
        }
    }

    fn toast(&mut self, player: Option<u32>, text: String) -> Result<()> {
        let player = player.map(ObjectId);
        self.give(Command::Toast { player, text })
    }
}
