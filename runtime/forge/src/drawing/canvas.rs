//! Lines, boxes and words on a dark sheet.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use content::Color;
use glam::Vec2;
use tiny_skia::{LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

use crate::picture::Picture;

pub(super) const SHEET: Color = Color::hex(0x15121f);
pub(super) const PANEL: Color = Color::hex(0x262236);
pub(super) const INK: Color = Color::hex(0xe4e0ee);
pub(super) const FAINT: Color = Color::hex(0x8f89a6);
pub(super) const FAILED: Color = Color::hex(0xff6a70);
pub(super) const GOLD: Color = Color::hex(0xf2c14e);

pub(super) struct Canvas(Pixmap);

fn paint(Color([red, green, blue]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

impl Canvas {
    pub fn new(width: usize, height: usize, Color([red, green, blue]): Color) -> Self {
        let mut pixels = Pixmap::new(width.max(1) as u32, height.max(1) as u32)
            .expect("a sheet has a modest size");
        pixels.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
        Self(pixels)
    }

    pub fn fill(&mut self, corner: Vec2, size: Vec2, color: Color) {
        if let Some(rect) = Rect::from_xywh(corner.x, corner.y, size.x, size.y) {
            self.0.fill_rect(
                rect,
                &Paint {
                    anti_alias: false,
                    ..paint(color)
                },
                Transform::identity(),
                None,
            );
        }
    }

    /// With round ends, so that one of no length is a dot.
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) {
        let mut path = PathBuilder::new();
        for at in points
            .into_iter()
            .map(|at| at.clamp(Vec2::splat(-1e4), Vec2::splat(1e4)))
        {
            if path.is_empty() {
                path.move_to(at.x - 0.01, at.y)
            } else {
                path.line_to(at.x, at.y)
            }
        }
        if let Some(path) = path.finish() {
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            self.0
                .stroke_path(&path, &paint(color), &stroke, Transform::identity(), None);
        }
    }

    /// From the left end of its baseline, and cut off after `room` pixels.
    pub fn write(&mut self, text: &str, (mut at, room): (Vec2, f32), pixels: f32, color: Color) {
        let font =
            FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("it is a font");
        let (font, end) = (font.as_scaled(pixels), at.x + room);
        for letter in text.chars() {
            let mut glyph = font.scaled_glyph(letter);
            glyph.position = point(at.x, at.y);
            at.x += font.h_advance(glyph.id);
            if let Some(outline) = font.outline_glyph(glyph).filter(|_| at.x <= end) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    self.blend(
                        corner.x as usize + x as usize,
                        corner.y as usize + y as usize,
                        color,
                        (1.3 * cover).min(1.0),
                    )
                });
            }
        }
    }

    pub fn paste(&mut self, picture: &Picture, corner: Vec2) {
        let (width, row) = (4 * self.0.width() as usize, 4 * picture.width);
        for (line, y) in picture.bytes.chunks(row).zip(corner.y as usize..) {
            self.0.data_mut()[y * width + 4 * corner.x as usize..][..row].copy_from_slice(line);
        }
    }

    fn blend(&mut self, x: usize, y: usize, Color(color): Color, share: f32) {
        let width = self.0.width() as usize;
        if let Some(pixel) = self
            .0
            .data_mut()
            .as_chunks_mut::<4>()
            .0
            .get_mut(y * width + x)
            .filter(|_| x < width)
        {
            for (was, wanted) in pixel.iter_mut().zip(color) {
                *was = (f32::from(*was) * (1.0 - share) + f32::from(wanted) * share) as u8
            }
        }
    }

    pub fn finish(self) -> Picture {
        Picture {
            width: self.0.width() as usize,
            height: self.0.height() as usize,
            bytes: self.0.take(),
        }
    }
}
