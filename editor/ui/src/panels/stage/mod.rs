//! The Preview panel: the kind, model or material that the File panel shows, drawn by the game's own view.

mod timeline;

use std::collections::BTreeSet;
use std::sync::Arc;

use authoring::{FormEdit, Segment, Sort, ValuePath, figure_of, usual_player, variant_of};
use content::{Form, Kind, Placement, Role, Value, quoted};
use egui::{
    CollapsingHeader, Color32, Label, Rect, RichText, ScrollArea, Sense, TextureId, Ui, pos2, vec2,
};
use glam::Vec3;

use super::PanelState;
use super::file::Subject;
use crate::editor::Editor;
use crate::style::{theme, widgets};

const AT_REST: &str = "(at rest)";
/// For a clip whose length only play decides.
const USUAL_SECONDS: f32 = 1.2;
const MOST_DIFFERENCES: usize = 60;

/// What the window is to draw in the panel.
#[derive(Default)]
pub struct Stage {
    /// Side by side, round the origin. There are none while the panel is hidden.
    pub figures: Vec<Placement>,
    /// What the first is doing: a name, whether that is a move's or a clip's, and how far through it is.
    pub doing: Option<(String, bool, f32)>,
    /// Degrees that the camera has been dragged round and up, and what its distance is multiplied by.
    pub view: (f32, f32, f32),
    pub picture: Option<TextureId>,
    /// Whether the File panel is in sight in this frame, and whether the Preview panel was brought forward for it.
    pub(crate) is_file_shown: bool,
    is_forward: bool,
}

#[derive(Default)]
pub struct PreviewPanel {
    /// The name of a move or a clip.
    playing: String,
    progress: f32,
    is_paused: bool,
}

impl Editor {
    /// Has the Preview panel come and go with what it previews.
    pub(crate) fn follow_stage(&mut self) {
        let shown = self.open_mod.as_ref().and_then(|open| open.shown.as_ref());
        let is_wanted = self.stage.is_file_shown
            && self.play_mode.is_none()
            && shown.is_some_and(|item| {
                matches!(
                    item.sort,
                    Sort::Kind | Sort::Patch | Sort::Model | Sort::Material
                )
            });
        match (
            std::mem::replace(&mut self.stage.is_forward, is_wanted),
            is_wanted,
        ) {
            (false, true) => self.dock.bring_forward(super::Panel::Preview),
            (true, false)
                if self.dock.in_front_of(super::Panel::Inspector)
                    == Some(super::Panel::Preview) =>
            {
                self.dock.bring_forward(super::Panel::Inspector)
            }
            _ => {}
        }
        (self.stage.is_file_shown, self.stage.doing) = (false, None);
        self.stage.figures.clear();
    }
}

/// Stands the player to the east of `figure`, for scale.
fn beside_the_player(editor: &Editor, figure: Placement) -> Vec<Placement> {
    let catalogue = &editor.bench().available_mods().catalogue;
    let figure = figure_of(&figure, catalogue);
    let east = authoring::corners_of(&figure)
        .iter()
        .map(|corner| corner.x)
        .fold(0.0, f32::max);
    let player = usual_player(catalogue)
        .filter(|player| player.id != figure.kind.id)
        .map(|player| Placement::usual(player, Vec3::X * (east + 0.7)));
    [figure].into_iter().chain(player).collect()
}

/// A block of it.
fn sample_of(editor: &Editor, material: String) -> Option<Placement> {
    let kinds = editor.bench().available_mods().catalogue.kinds();
    let (block, name) = kinds
        .filter(|kind| kind.editor.role == Some(Role::Block))
        .find_map(|kind| {
            Some((
                kind,
                kind.props
                    .iter()
                    .find(|(_, property)| property.form == Form::Material)?
                    .0,
            ))
        })?;
    let mut sample = Placement::usual(block, Vec3::ZERO);
    sample.props.set(name, Value::Text(material));
    Some(sample)
}

impl PanelState for PreviewPanel {
    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let (item, subject) = (
            editor.open_mod.as_ref().and_then(|open| open.shown.clone()),
            Subject::of(editor, ui).and_then(Result::ok),
        );
        let model = item
            .as_ref()
            .and_then(|item| editor.panels.file.casting.figure(item));
        let figure = match (&subject, model) {
            (_, Some((kind, scale))) => Some(Placement {
                scale: Vec3::splat(scale),
                ..Placement::usual(kind, Vec3::ZERO)
            }),
            (Some(subject), _) if subject.item.sort == Sort::Material => {
                sample_of(editor, subject.owner.qualify(&subject.item.name))
            }
            _ => subject
                .as_ref()
                .and_then(|subject| Some(Placement::usual(subject.kind.as_ref()?, Vec3::ZERO))),
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match figure {
                Some(figure) => {
                    let kind = figure.kind.clone();
                    editor.stage.figures = beside_the_player(editor, figure);
                    picture(&mut editor.stage, ui);
                    self.controls(editor, ui, &kind, subject.as_deref());
                }
                None if subject
                    .as_ref()
                    .is_some_and(|subject| subject.schema.field("look").is_some()) =>
                {
                    _ = ui.weak("This kind can't be shown until its errors are mended.")
                }
                None => _ = ui.weak(
                    "A kind, a model or a material that is picked in the Mod panel is shown here.",
                ),
            }
            if let Some(subject) = &subject {
                subject.apply(editor, &nodes(ui, subject));
                differences(ui, subject);
            }
        });
    }
}

fn picture(stage: &mut Stage, ui: &mut Ui) {
    let side = ui.available_width().min(320.0);
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::drag());
    widgets::name(&response, "The preview");
    match stage.picture {
        Some(texture) => {
            _ = ui.painter().image(
                texture,
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            )
        }
        None => _ = ui.painter().rect_filled(rect, 4.0, theme::NIGHT),
    }
    let (drag, (round, up, zoom)) = (response.drag_delta() * 0.6, stage.view);
    let wheel = if response.hovered() {
        ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta.y))
    } else {
        0.0
    };
    stage.view = (
        round - drag.x,
        (up + drag.y).clamp(-40.0, 70.0),
        (zoom - wheel / 400.0).clamp(-1.5, 1.5),
    );
}

impl PreviewPanel {
    fn controls(
        &mut self,
        editor: &mut Editor,
        ui: &mut Ui,
        kind: &Arc<Kind>,
        subject: Option<&Subject>,
    ) {
        let moves = Vec::from_iter(kind.body.iter().flat_map(|body| body.moves.keys()));
        let names = Vec::from_iter(
            moves
                .iter()
                .copied()
                .chain(kind.look.clips.keys().filter(|clip| !moves.contains(clip))),
        );
        if names.is_empty() {
            return;
        }
        let is_known = names.contains(&&self.playing);
        ui.horizontal(|ui| {
            let list = || {
                [AT_REST.into()]
                    .into_iter()
                    .chain(names.iter().map(ToString::to_string))
                    .collect()
            };
            if let Some(chosen) = widgets::choice(
                ui,
                "The move or clip",
                if is_known { &self.playing } else { AT_REST },
                list,
            ) {
                *self = Self {
                    playing: chosen,
                    ..Self::default()
                };
            }
            if is_known {
                self.is_paused ^= ui
                    .button(if self.is_paused { "Resume" } else { "Pause" })
                    .clicked();
            }
        });
        if !is_known {
            return;
        }
        let action = kind
            .body
            .as_ref()
            .and_then(|body| body.moves.get(&self.playing));
        let seconds = action.map_or(USUAL_SECONDS, |action| {
            action.seconds.of(&kind.defaults).0.max(0.05)
        });
        if !self.is_paused {
            self.progress =
                (self.progress + ui.input(|input| input.stable_dt.min(0.1)) / seconds).fract();
            ui.ctx().request_repaint();
        }
        let (held, edits) = timeline::show(
            ui,
            (self.progress, seconds),
            subject
                .zip(action)
                .map(|(subject, action)| (subject, self.playing.as_str(), action)),
        );
        if let Some(moment) = held {
            (self.progress, self.is_paused) = (moment, true);
        }
        subject
            .iter()
            .for_each(|subject| subject.apply(editor, &edits));
        editor.stage.doing = Some((self.playing.clone(), action.is_some(), self.progress));
    }
}

/// A box to tick for each node of the look's model that has a mesh. One that is hidden isn't solid either.
fn nodes(ui: &mut Ui, subject: &Subject) -> Vec<(ValuePath, FormEdit)> {
    let top = subject.view.top();
    let first_model = |list: ValuePath| {
        let place = list.find(top)?.items().position(|item| {
            item.get("shape")
                .is_some_and(|shape| variant_of(shape) == "Model")
        })?;
        Some(list.then(&[Segment::Item(place)]).field("hide"))
    };
    let Some((path, kind)) = first_model(ValuePath::of("look.parts")).zip(subject.kind.as_ref())
    else {
        return Vec::new();
    };
    let mut hidden: Vec<String> = path
        .find(top)
        .and_then(|list| list.read().ok())
        .unwrap_or_default();
    let model = kind
        .look
        .parts
        .iter()
        .find_map(|part| part.fitting.as_ref())
        .map(|fitting| &fitting.model);
    let drawn = model.into_iter().flat_map(|model| {
        model
            .meshes
            .iter()
            .filter_map(|mesh| model.nodes.get(mesh.node))
    });
    // Those that were hidden as it was last loaded are neither drawn nor hidden for a moment.
    let were_hidden = kind
        .look
        .parts
        .iter()
        .filter(|part| part.fitting.is_some())
        .take(1)
        .flat_map(|part| &part.hide);
    let all = BTreeSet::from_iter(
        drawn
            .map(|node| &node.name)
            .chain(&hidden)
            .chain(were_hidden)
            .filter(|name| !name.is_empty())
            .cloned(),
    );
    let before = hidden.len();
    if all.len() > 1 {
        CollapsingHeader::new("Nodes")
            .default_open(true)
            .show(ui, |ui| {
                for name in all {
                    let mut is_shown = !hidden.contains(&name);
                    if ui.checkbox(&mut is_shown, &name).changed() {
                        hidden.retain(|other| *other != name);
                        hidden.extend((!is_shown).then_some(name));
                    }
                }
            });
    }
    let edit = match hidden.is_empty() {
        true => FormEdit::Remove,
        false => FormEdit::Set(format!(
            "[{}]",
            Vec::from_iter(hidden.iter().map(|name| quoted(name))).join(", ")
        )),
    };
    let paths = [path]
        .into_iter()
        .chain(first_model(ValuePath::of("solids")));
    paths
        .filter(|_| hidden.len() != before)
        .map(|path| (path, edit.clone()))
        .collect()
}

fn differences(ui: &mut Ui, subject: &Subject) {
    if subject.view.inherits() {
        CollapsingHeader::new("What differs")
            .id_salt(subject.item.sort)
            .default_open(subject.item.sort == Sort::Patch)
            .show(ui, |ui| {
                let all = subject.view.differences();
                if all.is_empty() {
                    ui.weak("Nothing yet");
                }
                for authoring::Difference {
                    path,
                    before,
                    after,
                } in all.iter().take(MOST_DIFFERENCES)
                {
                    let text = match [before, after]
                        .map(|text| text.as_ref().map(|text| content::brief(text, 40)))
                    {
                        [Some(before), Some(after)] => format!("{path} is {after}, not {before}"),
                        [None, after] => format!("{path} is {}", after.unwrap_or_default()),
                        [Some(_), None] => format!("{path} is removed"),
                    };
                    ui.add(Label::new(RichText::new(text).color(theme::SELECTED)).wrap());
                }
            });
    }
}
