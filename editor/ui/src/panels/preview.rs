//! The Forge panel's picture of one thing. A drag turns a model, and a clip plays.

use std::sync::Arc;

use authoring::Job;
use content::Problem;
use egui::{ColorImage, Sense, TextureHandle, Ui, vec2};
use forge::{Angle, BuiltAsset, Picture};

use super::forge::Listed;
use crate::style::{theme, widgets};

/// Pixels.
const SIDE: usize = 360;
const FIGURE: &str = "capsules";

/// All that a picture depends on.
#[derive(Clone)]
struct PreviewKey {
    subject: Arc<Listed>,
    /// The model that a clip is played on.
    wearer: Option<Arc<Listed>>,
    view: (Angle, f32, usize),
}

#[derive(Default)]
pub struct Preview {
    angle: Angle,
    seconds: f32,
    is_paused: bool,
    wearer: String,
    /// Which of a sound's takes is shown.
    pub take: usize,
    /// What was last drawn, or is being.
    drawn: Option<PreviewKey>,
    job: Option<Job<Option<Picture>>>,
    fresh: Option<Option<Picture>>,
    /// `None` inside if it covered no pixels.
    shown: Option<Option<TextureHandle>>,
}

impl PreviewKey {
    fn is(&self, other: &Self) -> bool {
        let identity = |sitting: &Self| {
            (
                Arc::as_ptr(&sitting.subject),
                sitting.wearer.as_ref().map(Arc::as_ptr),
                sitting.view,
            )
        };
        identity(self) == identity(other)
    }

    fn draw(&self) -> Option<Picture> {
        let (angle, seconds, take) = self.view;
        match (self.subject.made.thing.as_ref()?, &self.wearer) {
            (BuiltAsset::Model(model), _) => {
                forge::portrait(model, &self.subject.coats, None, angle, SIDE)
            }
            (BuiltAsset::Clip(clip), Some(wearer))
                if let Some(BuiltAsset::Model(model)) = &wearer.made.thing =>
            {
                let joints: Vec<_> = clip
                    .motion
                    .fitted(&model.skeleton)?
                    .at(seconds / clip.motion.seconds)
                    .collect();
                forge::portrait(
                    model,
                    &wearer.coats,
                    Some(&model.skeleton.place(&joints)),
                    angle,
                    SIDE,
                )
            }
            (BuiltAsset::Clip(clip), _) => Some(forge::sketch(clip, seconds, angle, SIDE)),
            (BuiltAsset::Texture(texture), _) => Some(texture.swatch(SIDE)),
            (BuiltAsset::Sound(cue), _) => Some(forge::wave(
                &cue.takes[take % cue.takes.len()].samples,
                SIDE,
                SIDE / 3,
            )),
        }
    }
}

impl Preview {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn poll_drawing(&mut self) -> Result<(), Problem> {
        self.fresh = Job::finished(&mut self.job)?.or(self.fresh.take());
        Ok(())
    }

    /// `all` are those that a clip could be played on.
    pub fn show(&mut self, subject: &Arc<Listed>, all: &[Arc<Listed>], ui: &mut Ui) {
        let (mut wearer, mut seconds) = (None, 0.0);
        match &subject.made.thing {
            None => return,
            Some(BuiltAsset::Clip(clip)) => {
                let fits = |listed: &&Arc<Listed>| matches!(&listed.made.thing, Some(BuiltAsset::Model(model)) if clip.motion.fits(&model.skeleton));
                wearer = all
                    .iter()
                    .find(|listed| listed.title == self.wearer)
                    .filter(fits)
                    .cloned();
                let choices = || {
                    [FIGURE.into()]
                        .into_iter()
                        .chain(all.iter().filter(fits).map(|listed| listed.title.clone()))
                        .collect()
                };
                ui.horizontal_wrapped(|ui| {
                    self.is_paused ^= ui
                        .button(if self.is_paused { "Resume" } else { "Pause" })
                        .clicked();
                    self.is_paused |= ui
                        .add(
                            egui::Slider::new(&mut self.seconds, 0.0..=clip.motion.seconds)
                                .suffix(" s")
                                .fixed_decimals(2),
                        )
                        .dragged();
                    if let Some(chosen) = widgets::choice(
                        ui,
                        "Play it on",
                        wearer.as_ref().map_or(FIGURE, |listed| &listed.title),
                        choices,
                    ) {
                        self.wearer = chosen;
                    }
                });
                if !self.is_paused {
                    self.seconds = (self.seconds + ui.input(|input| input.stable_dt.min(0.1)))
                        % clip.motion.seconds;
                    ui.ctx().request_repaint();
                }
                seconds = self.seconds;
            }
            Some(_) => {}
        }
        if let Some(picture) = self.fresh.take() {
            let image = picture.map(|picture| {
                ColorImage::from_rgba_unmultiplied([picture.width, picture.height], &picture.bytes)
            });
            self.shown = Some(
                image.map(|image| ui.ctx().load_texture("preview", image, Default::default())),
            );
        }
        let wanted = PreviewKey {
            subject: subject.clone(),
            wearer,
            view: (self.angle, seconds, self.take),
        };
        if self.job.is_none() && self.drawn.as_ref().is_none_or(|drawn| !drawn.is(&wanted)) {
            self.drawn = Some(wanted.clone());
            self.job = Some(Job::begin(move |_| wanted.draw()));
        }
        match &self.shown {
            Some(Some(texture)) => {
                let size = vec2(1.0, texture.aspect_ratio().recip())
                    * ui.available_width().min(SIDE as f32);
                let response = ui.add(egui::Image::new((texture.id(), size)).sense(Sense::drag()));
                widgets::name(&response, "Preview");
                let drag = response.drag_delta();
                self.angle = Angle {
                    round: self.angle.round + 0.6 * drag.x,
                    above: (self.angle.above + 0.6 * drag.y).clamp(-90.0, 90.0),
                };
            }
            Some(None) => _ = ui.colored_label(theme::ERROR, "Nothing shows from this angle."),
            None => {}
        }
    }
}
