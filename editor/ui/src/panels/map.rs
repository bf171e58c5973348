//! The project's rooms as they are saved, with an arrow for each exit. A click opens a room.

use std::collections::VecDeque;
use std::sync::Arc;

use authoring::{Item, MappedRoom, room_map};
use content::{Catalogue, Referent, Target};
use egui::{Align2, FontId, Rect, ScrollArea, Sense, Shape, StrokeKind, Ui, Vec2, vec2};

use super::PanelState;
use crate::editor::Editor;
use crate::style::{theme, widgets};

/// Points: a room's box, and from one to the next.
const BOX: Vec2 = vec2(130.0, 52.0);
const PITCH: Vec2 = vec2(220.0, 90.0);

#[derive(Default)]
pub struct MapPanel {
    /// What the nodes were worked out from.
    catalogue: Arc<Catalogue>,
    nodes: Vec<Node>,
}

struct Node {
    room: MappedRoom,
    is_own: bool,
    /// Its column and its row.
    cell: (usize, usize),
}

/// Each room is one column to the right of the first that leads to it. Other mods' rooms, and missing ones, are added.
fn lay_out(mut rooms: Vec<MappedRoom>) -> Vec<Node> {
    let (mut nodes, mut waiting) = (Vec::<Node>::new(), VecDeque::new());
    while !rooms.is_empty() {
        let is_led_to = |room: &MappedRoom| {
            rooms
                .iter()
                .flat_map(|other| &other.exits)
                .any(|(_, to)| to.as_ref() == Some(&room.id))
        };
        waiting.push_back((
            rooms
                .iter()
                .find(|room| !is_led_to(room))
                .unwrap_or(&rooms[0])
                .id
                .clone(),
            0,
        ));
        let top = nodes.iter().map(|node| node.cell.1 + 1).max().unwrap_or(0);
        while let Some((id, column)) = waiting.pop_front() {
            if nodes.iter().all(|node| node.room.id != id) {
                let own = rooms
                    .iter()
                    .position(|room| room.id == id)
                    .map(|place| rooms.remove(place));
                let (is_own, room) = (
                    own.is_some(),
                    own.unwrap_or(MappedRoom {
                        title: id.clone(),
                        id,
                        exits: Vec::new(),
                    }),
                );
                waiting.extend(
                    room.exits
                        .iter()
                        .filter_map(|(_, to)| Some((to.clone()?, column + 1))),
                );
                let row = top
                    + nodes
                        .iter()
                        .filter(|node| node.cell.0 == column && node.cell.1 >= top)
                        .count();
                nodes.push(Node {
                    room,
                    is_own,
                    cell: (column, row),
                });
            }
        }
    }
    nodes
}

impl PanelState for MapPanel {
    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let catalogue = editor.bench().available_mods().catalogue.clone();
        let Some(package) = editor
            .open_mod
            .as_ref()
            .and_then(|open| open.loaded.package.as_ref())
        else {
            ui.weak("Open a mod to see how its rooms are linked.");
            return;
        };
        if !Arc::ptr_eq(&self.catalogue, &catalogue) {
            (self.nodes, self.catalogue) = (lay_out(room_map(package, &catalogue)), catalogue);
        }
        ui.weak("Each arrow is an exit, as it was last saved. A click opens a room.");
        let cells =
            |node: &Node| vec2(node.cell.0 as f32, node.cell.1 as f32) * PITCH + vec2(16.0, 24.0);
        let size = self
            .nodes
            .iter()
            .map(|node| cells(node) + PITCH)
            .fold(Vec2::ZERO, Vec2::max);
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let corner = ui.allocate_space(size).1.min;
            let rect_of = |node: &Node| Rect::from_min_size(corner + cells(node), BOX);
            for node in &self.nodes {
                for other in self
                    .nodes
                    .iter()
                    .filter(|other| other.room.id != node.room.id)
                {
                    let exits = node
                        .room
                        .exits
                        .iter()
                        .filter(|(_, to)| to.as_ref() == Some(&other.room.id));
                    arrow(
                        ui,
                        [rect_of(node), rect_of(other)],
                        &Vec::from_iter(exits.map(|(name, _)| name.as_str())).join(", "),
                    );
                }
            }
            for node in &self.nodes {
                self.room(editor, ui, node, rect_of(node));
            }
        });
    }
}

impl MapPanel {
    fn room(&self, editor: &mut Editor, ui: &Ui, Node { room, is_own, .. }: &Node, rect: Rect) {
        let name = room.id.rsplit(':').next().unwrap_or_default();
        let item = Item::at(&format!("rooms/{name}.ron"));
        let (note, color) = match is_own {
            true if room.exits.iter().any(|(_, to)| to.is_none()) => {
                ("An exit wins".into(), theme::GOOD)
            }
            true => (name.to_owned(), ui.visuals().weak_text_color()),
            false if self.catalogue.has(&Target::new(Referent::Room, &room.id)) => {
                ("Another mod's".into(), ui.visuals().weak_text_color())
            }
            false => ("No such room".into(), theme::ERROR),
        };
        let response = ui.interact(
            rect,
            ui.id().with(&room.id),
            if *is_own {
                Sense::click()
            } else {
                Sense::hover()
            },
        );
        let leads =
            Vec::from_iter(room.exits.iter().filter_map(|(_, to)| to.as_deref())).join(", ");
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, ""));
        widgets::name(
            &response,
            &format!("{} leads to [{leads}]. {note}", room.id),
        );
        let is_open = *is_own && editor.room_in_mod().as_ref() == Some(&item.path);
        ui.painter().rect(
            rect,
            6.0,
            ui.style().interact(&response).bg_fill,
            (1.5, if is_open { theme::SELECTED } else { color }),
            StrokeKind::Inside,
        );
        let painter = ui.painter_at(rect.shrink(3.0));
        painter.text(
            rect.center() - vec2(0.0, 9.0),
            Align2::CENTER_CENTER,
            content::brief(&room.title, 20),
            FontId::proportional(14.0),
            egui::Color32::WHITE,
        );
        painter.text(
            rect.center() + vec2(0.0, 11.0),
            Align2::CENTER_CENTER,
            note,
            FontId::proportional(11.0),
            color,
        );
        if response.clicked() {
            editor.show_item(item, None);
        }
    }
}

/// It keeps to its left, so that one the other way has a line of its own. With no `label` there is none.
fn arrow(ui: &Ui, [from, to]: [Rect; 2], label: &str) {
    if label.is_empty() {
        return;
    }
    let way = (to.center() - from.center()).normalized();
    let (start, end) = (
        from.intersects_ray_from_center(way) + way.rot90() * 9.0,
        to.intersects_ray_from_center(-way) + way.rot90() * 9.0,
    );
    ui.painter()
        .line_segment([start, end - way * 4.0], (1.5, theme::ACCENT));
    let head = vec![
        end,
        end - way * 10.0 + way.rot90() * 5.0,
        end - way * 10.0 - way.rot90() * 5.0,
    ];
    ui.painter().add(Shape::convex_polygon(
        head,
        theme::ACCENT,
        egui::Stroke::NONE,
    ));
    ui.painter().text(
        start.lerp(end, 0.45) + way.rot90() * 9.0,
        Align2::CENTER_CENTER,
        content::brief(label, 16),
        FontId::proportional(11.0),
        ui.visuals().text_color(),
    );
}
