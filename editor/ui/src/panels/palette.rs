//! All that can be placed: the kinds of every mod at hand, and the room's prefabs.

use authoring::Icon;
use egui::{
    Align2, Color32, FontId, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, pos2, vec2,
};

use super::PanelState;
use crate::editor::Editor;
use crate::style::{icons, theme, widgets};
use crate::tools::{Place, Stamp};

/// Points. Tiles grow from this to fill a row.
const NARROWEST: f32 = 68.0;
const CAPTION: f32 = 16.0;
const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

#[derive(Default)]
pub struct Palette {
    search: String,
}

impl PanelState for Palette {
    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        widgets::search(ui, &mut self.search, "Search the palette");
        let (search, bench) = (&self.search, editor.bench());
        let prefabs = bench
            .document()
            .room()
            .prefabs
            .keys()
            .filter(|name| widgets::matches(search, &[name, "prefab"]));
        let mut groups = vec![(
            "Prefabs".to_string(),
            prefabs.cloned().map(Stamp::Copy).collect::<Vec<_>>(),
        )];
        let mut packages: Vec<_> = bench.available_mods().packages.iter().collect();
        packages.sort_by_key(|package| package.manifest.id.as_ref() != library::OWN_MOD);
        for package in packages {
            let own = bench
                .available_mods()
                .placeable()
                .filter(|kind| kind.id.owner() == package.manifest.id);
            let mut kinds: Vec<_> = own
                .filter(|kind| widgets::matches(search, &[&kind.name, kind.id.as_ref(), &kind.doc]))
                .collect();
            // What a room needs first comes first: walls, foes, lights.
            kinds.sort_by_key(|kind| {
                (
                    !kind.editor.drawn,
                    kind.body.is_none(),
                    Icon::of(kind).is_none(),
                )
            });
            let stamps = kinds.into_iter().flat_map(|kind| {
                [
                    Some(Stamp::One(kind.clone())),
                    kind.editor.drawn.then(|| Stamp::Four(kind.clone())),
                ]
            });
            groups.push((package.manifest.name.clone(), stamps.flatten().collect()));
        }
        groups.retain(|(_, stamps)| !stamps.is_empty());
        if groups.is_empty() {
            ui.weak("Nothing matches");
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            let across = ((ui.available_width() + 4.0) / (NARROWEST + 4.0))
                .max(1.0)
                .floor();
            let width = ((ui.available_width() + 4.0) / across - 4.0)
                .floor()
                .max(8.0);
            for (heading, stamps) in &groups {
                ui.weak(heading);
                for row in stamps.chunks(across as usize) {
                    ui.horizontal(|ui| row.iter().for_each(|stamp| tile(editor, ui, stamp, width)));
                }
            }
        });
    }
}

fn tile(editor: &mut Editor, ui: &mut Ui, stamp: &Stamp, width: f32) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, width * 0.9 + CAPTION), Sense::click_and_drag());
    let (caption, is_held) = (
        stamp.caption(),
        editor
            .tools
            .held_as::<Place>()
            .is_some_and(|place| place.holds(stamp)),
    );
    response.widget_info(|| {
        egui::WidgetInfo::selected(
            egui::WidgetType::Button,
            ui.is_enabled(),
            is_held,
            format!("Place {caption}"),
        )
    });
    if ui.is_rect_visible(rect) {
        let (painter, visuals) = (
            ui.painter_at(rect),
            ui.style().interact_selectable(&response, is_held),
        );
        painter.rect_filled(rect, 4.0, visuals.weak_bg_fill);
        picture(
            editor,
            &painter,
            stamp,
            rect.with_max_y(rect.max.y - CAPTION).shrink(2.0),
        );
        let mut job = egui::text::LayoutJob::simple_singleline(
            caption,
            FontId::proportional(12.0),
            visuals.text_color(),
        );
        job.wrap = egui::text::TextWrapping::truncate_at_width(width - 4.0);
        let words = painter.layout_job(job);
        let place =
            Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom() - vec2(0.0, 2.0), words.size());
        painter.galley(place.min, words, Color32::WHITE);
        if is_held {
            painter.rect_stroke(rect, 4.0, (2.0, theme::GHOST), StrokeKind::Inside);
        }
    }
    if is_held && response.clicked() {
        editor.tools.put_down();
    } else if response.clicked() || response.drag_started() {
        let whole = match stamp {
            Stamp::One(kind) => editor
                .bench()
                .available_mods()
                .catalogue
                .kind(&kind.id)
                .cloned(),
            _ => None,
        };
        let stamp = whole.map_or_else(|| stamp.clone(), Stamp::One);
        let load = |place: &mut Place| place.load(stamp, response.drag_started());
        editor.tools.take_up_as(load);
    }
    explain(editor, response, stamp);
}

fn picture(editor: &Editor, painter: &egui::Painter, stamp: &Stamp, rect: Rect) {
    painter.rect_filled(rect, 3.0, theme::NIGHT);
    let draw = |kind: &content::Kind, rect: Rect| match (
        editor.thumbnails.get(&kind.id),
        Icon::of(kind),
    ) {
        (Some(texture), _) => {
            _ = painter.image(
                texture,
                rect,
                WHOLE.shrink2(vec2(0.0, 0.05)),
                Color32::WHITE,
            )
        }
        (None, Some(icon)) => icons::badge(
            painter,
            rect.center(),
            rect.height() * 0.3,
            icon,
            icons::icon_color(icon, kind, &kind.defaults),
        ),
        (None, None) => {
            _ = painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                "…",
                FontId::proportional(20.0),
                theme::ACCENT,
            )
        }
    };
    match stamp {
        Stamp::One(kind) => draw(kind, rect),
        Stamp::Four(kind) => {
            draw(kind, rect);
            painter.rect_filled(rect, 3.0, Color32::from_black_alpha(110));
            painter.rect_stroke(
                rect.shrink(rect.height() * 0.2),
                0.0,
                (4.0, theme::ACCENT),
                StrokeKind::Middle,
            );
        }
        Stamp::Copy(name) => {
            let parts = editor.bench().document().room().parts_of(name).iter();
            let mut kinds: Vec<_> = parts
                .filter_map(|(_, part)| editor.bench().kind_of(part))
                .collect();
            kinds.dedup_by_key(|kind| &kind.id);
            let quarters = [(0.0, 0.0), (0.5, 0.5), (0.5, 0.0), (0.0, 0.5)];
            for (kind, (x, y)) in kinds.into_iter().zip(quarters) {
                draw(
                    kind,
                    Rect::from_min_size(rect.lerp_inside(vec2(x, y)), rect.size() / 2.0),
                );
            }
        }
    }
}

fn explain(editor: &mut Editor, response: Response, stamp: &Stamp) {
    match stamp {
        Stamp::One(kind) => _ = response.on_hover_text(format!("{}\n{}", kind.id, kind.doc)),
        Stamp::Four(kind) => {
            _ = response.on_hover_text(format!("{}\nDrag a rectangle to get four.", kind.id))
        }
        Stamp::Copy(name) => {
            let response = response.on_hover_text("A prefab: edit one copy, and all follow.");
            response.context_menu(|ui| {
                if ui
                    .button("Delete the prefab, and keep its copies' objects")
                    .clicked()
                {
                    editor.edit(&format!("Delete the prefab {name}"), |draft| {
                        draft.delete_prefab(name)
                    });
                }
            });
        }
    }
}
