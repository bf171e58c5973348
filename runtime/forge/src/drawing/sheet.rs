//! The contact sheet: a small picture of everything in a mod.

use content::{Catalogue, Problem, Problems};
use glam::{Vec2, vec2};

use super::canvas::{Canvas, FAILED, FAINT, GOLD, INK, PANEL, SHEET};
use super::{Angle, portrait, sketch};
use crate::inventory::{BuildResult, BuiltAsset};
use crate::material_library::MaterialLibrary;
use crate::picture::Picture;
use crate::sound::Samples;

const COLUMNS: usize = 6;
/// More go on another page.
const ROWS: usize = 10;
/// Pixels: a picture's side, the gap between two, and the words under one.
const CELL: usize = 250;
const GAP: usize = 10;
const CAPTION: usize = 42;

/// Its pages. A model that covers no pixels is an error.
pub fn contact_sheet(
    all: &[BuildResult],
    catalogue: &Catalogue,
    material_library: &mut MaterialLibrary,
    problems: &mut Problems,
) -> Vec<Picture> {
    let page = |page: &[BuildResult]| {
        let mut canvas = Canvas::new(
            GAP + COLUMNS.min(page.len()) * (CELL + GAP),
            GAP + page.len().div_ceil(COLUMNS) * (CELL + CAPTION + GAP),
            SHEET,
        );
        for (place, made) in page.iter().enumerate() {
            let corner = vec2(
                (GAP + place % COLUMNS * (CELL + GAP)) as f32,
                (GAP + place / COLUMNS * (CELL + CAPTION + GAP)) as f32,
            );
            let picture = made.thing.as_ref().and_then(|thing| match thing {
                BuiltAsset::Model(model) => {
                    let drawn = portrait(
                        model,
                        &material_library.resolve_all(&made.id, model, catalogue),
                        None,
                        Angle::default(),
                        CELL,
                    );
                    problems.note(drawn.ok_or_else(|| {
                        Problem::error(format!(
                            "the picture of the model `{}` covered no pixels",
                            made.id
                        ))
                        .help("give its parts some thickness")
                    }))
                }
                BuiltAsset::Clip(clip) => Some(sketch(
                    clip,
                    clip.motion
                        .hits
                        .first()
                        .map_or(0.3 * clip.motion.seconds, |(opens, closes)| {
                            opens.midpoint(*closes)
                        }),
                    Angle {
                        round: 55.0,
                        above: 12.0,
                    },
                    CELL,
                )),
                BuiltAsset::Texture(texture) => Some(texture.swatch(CELL)),
                BuiltAsset::Sound(cue) => Some(wave(&cue.takes[0].samples, CELL, CELL)),
            });
            canvas.paste(
                &picture.unwrap_or_else(|| Canvas::new(CELL, CELL, PANEL).finish()),
                corner,
            );
            let (is_ok, line) = (made.problems.iter().len() == 0, |below: f32| {
                (corner + Vec2::Y * (CELL as f32 + below), CELL as f32)
            });
            let title = format!(
                "{}/{}{}",
                made.folder,
                made.name,
                if is_ok {
                    String::new()
                } else {
                    format!(": {}", made.verdict())
                }
            );
            canvas.write(&title, line(19.0), 17.0, if is_ok { INK } else { FAILED });
            canvas.write(
                &made
                    .measures()
                    .into_iter()
                    .take(2)
                    .collect::<Vec<_>>()
                    .join("; "),
                line(36.0),
                13.0,
                FAINT,
            );
        }
        canvas.finish()
    };
    all.chunks(COLUMNS * ROWS).map(page).collect()
}

/// As high as its loudest sample.
pub fn wave(samples: &Samples, width: usize, height: usize) -> Picture {
    let (mut canvas, count) = (Canvas::new(width, height, PANEL), samples.frames.len());
    let peak = |column: usize| {
        samples.frames[column * count / width..(column + 1) * count / width]
            .as_flattened()
            .iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak))
    };
    let peaks: Vec<_> = (0..width).map(peak).collect();
    let highest = peaks.iter().copied().fold(1e-6, f32::max);
    for (column, peak) in peaks.into_iter().enumerate() {
        let tall = (0.9 * height as f32 * peak / highest).max(1.0);
        canvas.fill(
            vec2(column as f32, (height as f32 - tall) / 2.0),
            vec2(1.0, tall),
            GOLD,
        );
    }
    canvas.finish()
}
