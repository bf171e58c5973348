//! The panel that shows the room. The game's view draws the picture; all that lies over it, and
//! all that the pointer does in it, is here.

mod camera;
pub mod deaths;
mod nav_mesh;
mod navigation;
pub mod overlay;
mod storeys;
mod timeline;
mod toolbar;

use authoring::{Document, Target, Workbench};
use content::Placement;
use egui::{Align2, Color32, FontId, Key, Pos2, Rect, Sense, TextureId, Ui, pos2, vec2};
use glam::Vec3;

pub use camera::{Camera, Lens};
pub use nav_mesh::NavMeshOverlay;

use crate::editor::Editor;
use crate::panels::PanelState;
use crate::style::{theme, widgets};
use crate::tools;

pub struct Viewport {
    pub camera: Camera,
    /// What would be placed now.
    pub ghosts: Vec<Placement>,
    /// There while it is shown.
    pub nav_mesh: Option<NavMeshOverlay>,
    /// The room as drawn, once it has been.
    pub picture: Option<TextureId>,
    pub rect: Rect,
    pub is_shown: bool,
    /// In the last frame, for the panels that are drawn before it.
    pub(crate) was_shown: bool,
    /// Where the pointer is, or where the menu that it opened is, if that is over the room.
    pub(crate) pointer: Option<Pos2>,
    /// The keys of flight that are down, and weren't pressed as part of a shortcut.
    flying: Vec<Key>,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            ghosts: Vec::new(),
            nav_mesh: None,
            picture: None,
            rect: Rect::from_min_size(Pos2::ZERO, vec2(640.0, 480.0)),
            is_shown: false,
            was_shown: false,
            pointer: None,
            flying: Vec::new(),
        }
    }
}

impl Viewport {
    /// Makes it ready to look at a new room through the same panel.
    pub fn reset(&mut self) {
        *self = Self {
            picture: self.picture,
            rect: self.rect,
            ..Self::default()
        };
    }

    pub fn lens(&self) -> Lens {
        self.camera.lens(self.rect)
    }

    pub(crate) fn floor_at(&self, bench: &Workbench, point: Pos2, margin: f32) -> Option<Vec3> {
        let lens = self.lens();
        let is_there = |thing: &authoring::SceneObject| bench.is_shown(thing.target.key);
        bench
            .scene()
            .floor(lens.eye, lens.through(point), margin, is_there)
    }

    /// The floor under the pointer, at least `margin` metres from a wall that it points at.
    pub fn pointed_floor(&self, bench: &Workbench, margin: f32) -> Option<Vec3> {
        self.floor_at(bench, self.pointer?, margin)
    }

    /// Where to play from: under the pointer, or else in the middle of the picture.
    pub fn here(&self, bench: &Workbench) -> Vec3 {
        let floor = self.floor_at(bench, self.pointer.unwrap_or(self.rect.center()), 1.0);
        floor.unwrap_or(self.camera.focus.with_y(0.0))
    }
}

/// The point that `targets` turn about: the middle of their feet, at the lowest.
pub fn pivot(document: &Document, targets: &[Target]) -> Option<Vec3> {
    let places = targets.iter().filter_map(|target| document.pose(*target));
    let (low, high) = places
        .map(|(at, _)| (at, at))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some(low.midpoint(high).with_y(low.y))
}

/// What to do next, for the status bar.
pub fn hint(editor: &Editor) -> &'static str {
    match &editor.play_mode {
        Some(play_mode) if play_mode.session.is_paused => {
            "Paused. F7 or a click on the picture resumes · Drag the timeline to go back · F8 steps a tick · F5 stops"
        }
        Some(_) => "Playing. Esc pauses and frees the mouse · F5 stops",
        None => editor.tools.held().hint(),
    }
}

/// Its state is [`Viewport`], which the tools and the window share.
#[derive(Default)]
pub struct ViewportPanel;

impl PanelState for ViewportPanel {
    const WORKS_IN_PLAY: bool = true;

    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let room = ui.available_rect_before_wrap().intersect(ui.clip_rect());
        if editor.play_mode.is_some() {
            timeline::show(editor, ui);
        } else {
            toolbar::show(editor, ui);
        }
        let (rect, response) = ui.allocate_exact_size(
            (room.max - ui.cursor().min).max(vec2(16.0, 16.0)),
            Sense::CLICK | Sense::DRAG,
        );
        widgets::name(&response, "The room");
        (editor.viewport.rect, editor.viewport.is_shown) = (rect, true);
        editor.viewport.ghosts.clear();
        let painter = ui.painter_at(rect);
        match editor.viewport.picture {
            Some(texture) => {
                _ = painter.image(
                    texture,
                    rect,
                    Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)),
                    Color32::WHITE,
                )
            }
            None => {
                painter.rect_filled(rect, 0.0, theme::NIGHT);
                painter.text(
                    rect.center_top() + vec2(0.0, 60.0),
                    Align2::CENTER_CENTER,
                    "Lighting the room…",
                    FontId::proportional(16.0),
                    theme::ACCENT,
                );
            }
        }
        let is_free = !editor.is_asking() && !ui.ctx().text_edit_focused() && !editor.has_popup;
        let escapes = is_free && ui.input(|input| input.key_pressed(Key::Escape));
        if let Some(play_mode) = &mut editor.play_mode {
            play_mode.session.is_paused =
                (play_mode.session.is_paused != escapes) && !response.clicked();
            if play_mode.session.is_paused {
                overlay::caption(
                    &painter,
                    pos2(rect.center().x, rect.max.y - 60.0),
                    "Paused",
                    Color32::WHITE,
                );
            }
            return;
        }

        if !response.context_menu_opened() {
            let is_pointed = response.contains_pointer() || response.dragged();
            editor.viewport.pointer = ui
                .ctx()
                .pointer_interact_pos()
                .filter(|_| is_pointed && !editor.is_asking());
        }
        navigation::steer(editor, ui, &response, is_free);
        if escapes {
            escape(editor);
        }
        tools::act(editor, ui, &response, is_free);
        if let Some(nav_mesh) = &mut editor.viewport.nav_mesh {
            let setup = editor
                .reviewer
                .latest()
                .and_then(|review| review.setup.as_ref());
            if let Err(problem) = nav_mesh.follow(setup, sim::level(editor.viewport.camera.focus)) {
                editor.show_problem(&problem);
            }
        }
        overlay::paint(editor, &painter);
    }
}

/// Takes back a drag, or else puts the tool down, or else clears the selection.
fn escape(editor: &mut Editor) {
    if editor.tools.held_mut().let_go() {
        editor.room.bench.cancel();
    } else if !editor.tools.is_selecting() {
        editor.tools.put_down();
    } else {
        editor.room.bench.select([]);
    }
}
