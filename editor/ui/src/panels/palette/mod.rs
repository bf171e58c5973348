//! All that can be placed: the kinds of every mod at hand, and the room's prefabs.

mod finding;

use std::collections::BTreeMap;
use std::sync::Arc;

use authoring::Icon;
use content::Kind;
use egui::{
    Align2, Color32, FontId, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, pos2, vec2,
};

use super::PanelState;
use crate::editor::Editor;
use crate::style::{icons, theme, widgets};
use crate::tools::{Place, Stamp};

/// Points. Tiles grow from this to fill a row.
const NARROWEST: f32 = 68.0;
/// The side of a recent kind's tile.
const SMALL: f32 = 34.0;
const ALL: &str = "Everything";
const CAPTION: f32 = 16.0;
const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

#[derive(Default)]
pub struct Palette {
    search: String,
    /// The only one that is listed, if not all.
    category: Option<String>,
}

fn stamps(kind: &Arc<Kind>) -> impl Iterator<Item = Stamp> {
    [Stamp::One(kind.clone())]
        .into_iter()
        .chain(kind.editor.drawn.then(|| Stamp::Four(kind.clone())))
}

impl Palette {
    /// Under their headings: by mod and category, or in a search, the best first.
    fn groups(&self, editor: &Editor) -> Vec<(String, Vec<Stamp>)> {
        let (search, bench) = (self.search.trim().to_lowercase(), editor.bench());
        let shared = editor
            .open_mod
            .iter()
            .flat_map(|open| open.loaded.prefabs())
            .map(|(name, _)| name.to_owned());
        let mut prefabs = std::collections::BTreeSet::from_iter(
            bench
                .document()
                .room()
                .prefabs
                .keys()
                .cloned()
                .chain(shared),
        );
        prefabs
            .retain(|name| self.category.is_none() && widgets::matches(&search, &[name, "prefab"]));
        let mut groups = vec![(
            "Prefabs".to_string(),
            prefabs.into_iter().map(Stamp::Copy).collect(),
        )];
        let mut packages: Vec<_> = bench.available_mods().packages.iter().collect();
        packages.sort_by_key(|package| {
            (
                Some(&package.manifest.id) != bench.available_mods().library.project.as_ref(),
                package.manifest.id.as_ref() != library::OWN_MOD,
            )
        });
        let owner = |kind: &Kind| {
            packages
                .iter()
                .position(|package| package.manifest.id == kind.id.owner())
        };
        let name_of =
            |owner: Option<usize>| owner.map_or("", |place| &packages[place].manifest.name);
        let mut kinds: Vec<_> = bench.available_mods().placeable().collect();
        kinds.retain(|kind| {
            self.category
                .as_ref()
                .is_none_or(|category| category == finding::category(kind))
        });
        // What can be seen comes before what only has an icon, and walls before all.
        kinds.sort_by_cached_key(|kind| (!kind.editor.drawn, Icon::of(kind).is_some()));
        if !search.is_empty() {
            let mut found: Vec<_> = kinds
                .into_iter()
                .filter_map(|kind| Some(((finding::rank(kind, &search)?, owner(kind)), kind)))
                .collect();
            found.sort_by_key(|(rank, _)| *rank);
            let found = found.into_iter().flat_map(|(_, kind)| stamps(kind));
            groups.insert(0, ("Found".into(), found.collect()));
            return groups;
        }
        let mut sorted = BTreeMap::<_, Vec<_>>::new();
        for kind in kinds {
            sorted
                .entry((owner(kind), finding::order(finding::category(kind))))
                .or_default()
                .extend(stamps(kind));
        }
        for ((owner, (_, category)), stamps) in sorted {
            groups.push((format!("{category} · {}", name_of(owner)), stamps));
        }
        groups
    }

    fn take_up_first(&mut self, editor: &mut Editor) {
        let mut found = self
            .groups(editor)
            .into_iter()
            .flat_map(|(_, stamps)| stamps);
        if let Some(first) = found.next().filter(|_| !self.search.trim().is_empty()) {
            hold(editor, &first, false);
            self.search.clear();
        }
    }

    fn choose_category(&mut self, editor: &Editor, ui: &mut Ui) {
        let list = || {
            let known = editor
                .bench()
                .available_mods()
                .placeable()
                .map(|kind| finding::order(finding::category(kind)));
            let known = std::collections::BTreeSet::from_iter(known)
                .into_iter()
                .map(|(_, category)| category);
            [ALL].into_iter().chain(known).map(String::from).collect()
        };
        if let Some(chosen) = widgets::choice(
            ui,
            "Category",
            self.category.as_deref().unwrap_or(ALL),
            list,
        ) {
            self.category = Some(chosen).filter(|chosen| chosen != ALL);
        }
    }
}

/// One row, which is as high when it is empty, so that the tiles under it stay where they are.
fn recent(editor: &mut Editor, ui: &mut Ui) {
    let known = editor
        .preferences
        .recent_kinds
        .iter()
        .filter_map(|id| editor.bench().available_mods().kind(id));
    let stamps: Vec<_> = known
        .take((ui.available_width() / (SMALL + 3.0)) as usize)
        .cloned()
        .map(Stamp::One)
        .collect();
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), SMALL),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            ui.set_min_height(SMALL);
            ui.spacing_mut().item_spacing.x = 3.0;
            if stamps.is_empty() {
                ui.weak("What you place is kept here");
            }
            for stamp in &stamps {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(SMALL, SMALL), Sense::click_and_drag());
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(
                        egui::WidgetType::Button,
                        ui.is_enabled(),
                        format!("Recent: {}", stamp.caption()),
                    )
                });
                picture(editor, &ui.painter_at(rect), stamp, rect);
                take_up(editor, ui, response, stamp, rect);
            }
        },
    );
}

impl PanelState for Palette {
    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.allocate_ui(vec2(104.0, ui.available_height()), |ui| {
                    self.choose_category(editor, ui)
                });
                let field = widgets::search(ui, &mut self.search, "Search the palette");
                if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                    self.take_up_first(editor);
                }
            })
        });
        recent(editor, ui);
        let mut groups = self.groups(editor);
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
                    ui.horizontal(|ui| {
                        for stamp in row {
                            let rect = tile(editor, ui, stamp, width);
                            if !self.search.trim().is_empty() {
                                name_its_mod(ui, stamp, rect);
                            }
                        }
                    });
                }
            }
        });
    }
}

/// What is found has no heading that says whose it is, and games give their kinds the same names.
fn name_its_mod(ui: &Ui, stamp: &Stamp, tile: Rect) {
    if let Stamp::One(kind) | Stamp::Four(kind) = stamp {
        ui.painter_at(tile).text(
            tile.min + vec2(5.0, 3.0),
            Align2::LEFT_TOP,
            kind.id.owner(),
            FontId::proportional(10.0),
            theme::ACCENT,
        );
    }
}

fn tile(editor: &mut Editor, ui: &mut Ui, stamp: &Stamp, width: f32) -> Rect {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, width * 0.9 + CAPTION), Sense::click_and_drag());
    let (caption, is_held) = (stamp.caption(), is_held(editor, stamp));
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
    }
    take_up(editor, ui, response, stamp, rect);
    rect
}

fn is_held(editor: &Editor, stamp: &Stamp) -> bool {
    editor
        .tools
        .held_as::<Place>()
        .is_some_and(|place| place.holds(stamp))
}

/// Marks the tile at `rect` if its stamp is in hand, and takes that up or puts it down at a click.
fn take_up(editor: &mut Editor, ui: &Ui, response: Response, stamp: &Stamp, rect: Rect) {
    let is_held = is_held(editor, stamp);
    if is_held {
        ui.painter()
            .rect_stroke(rect, 4.0, (2.0, theme::GHOST), StrokeKind::Inside);
    }
    if is_held && response.clicked() {
        editor.tools.put_down();
    } else if response.clicked() || response.drag_started() {
        hold(editor, stamp, response.drag_started());
    }
    explain(editor, response, stamp);
}

fn hold(editor: &mut Editor, stamp: &Stamp, is_dragged: bool) {
    if let (Stamp::Copy(name), Some(loaded)) = (
        stamp,
        editor.open_mod.as_ref().map(|open| open.loaded.clone()),
    ) && !editor.bench().document().room().prefabs.contains_key(name)
        && let Some((_, parts)) = loaded
            .prefabs()
            .into_iter()
            .find(|(shared, _)| shared == name)
    {
        editor.edit(&format!("Use the mod's prefab {name}"), |draft| {
            draft.take_prefab(name, parts)
        });
    }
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
    editor
        .tools
        .take_up_as(|place: &mut Place| place.load(stamp, is_dragged));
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
            let own = editor
                .bench()
                .document()
                .room()
                .parts_of(name)
                .iter()
                .map(|(_, part)| part.kind.clone());
            let shared = editor
                .open_mod
                .iter()
                .flat_map(|open| open.loaded.prefabs())
                .filter(|(shared, _)| shared == name && own.len() == 0);
            let shared = Vec::from_iter(
                shared
                    .flat_map(|(_, parts)| parts.items())
                    .filter_map(|part| part.get("kind")?.read().ok()),
            );
            let mut kinds = Vec::from_iter(
                own.chain(shared)
                    .filter_map(|id| editor.bench().available_mods().kind(&id)),
            );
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
        Stamp::One(kind) => {
            _ = response.on_hover_text(format!("{} ({})\n{}", kind.name, kind.id, kind.doc))
        }
        Stamp::Four(kind) => {
            _ = response.on_hover_text(format!("{}\nDrag a rectangle to get four.", kind.id))
        }
        Stamp::Copy(name) => {
            let response = response.on_hover_text("A prefab: editing one copy changes all.");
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
