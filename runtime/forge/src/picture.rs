//! Pixels, and their PNG, JPEG and WebP files.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageReader, Limits};
use serde::{Deserialize, Serialize};

/// Pixels along a side of one that is read from a file.
pub(crate) const LARGEST_SIDE: u32 = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and opacity, row by row from the top.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Picture {
    /// `colors` are row by row, and opaque.
    pub(crate) fn of(width: usize, colors: impl Iterator<Item = [u8; 3]>) -> Self {
        let bytes: Vec<_> = colors
            .flat_map(|[red, green, blue]| [red, green, blue, 255])
            .collect();
        Self {
            width,
            height: bytes.len() / 4 / width,
            bytes,
        }
    }

    pub fn decode(file: &[u8]) -> image::ImageResult<Self> {
        let (mut reader, mut limits) = (
            ImageReader::new(Cursor::new(file)).with_guessed_format()?,
            Limits::default(),
        );
        (limits.max_image_width, limits.max_image_height) =
            (Some(LARGEST_SIDE), Some(LARGEST_SIDE));
        reader.limits(limits);
        let image = reader.decode()?.into_rgba8();
        Ok(Self {
            width: image.width() as usize,
            height: image.height() as usize,
            bytes: image.into_raw(),
        })
    }

    /// It repeats past its right and bottom edges.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 4] {
        self.bytes.as_chunks().0[y % self.height * self.width + x % self.width]
    }

    /// Half as wide and as high, but no less than a pixel.
    #[must_use]
    pub fn halved(&self) -> Self {
        let (width, height, pixels) = (
            (self.width / 2).max(1),
            (self.height / 2).max(1),
            self.bytes.as_chunks::<4>().0,
        );
        let mut bytes = Vec::with_capacity(4 * width * height);
        for y in 0..height {
            let [upper, lower] =
                [2 * y, (2 * y + 1).min(self.height - 1)].map(|row| &pixels[row * self.width..]);
            for x in 0..width {
                let (left, right) = (2 * x, (2 * x + 1).min(self.width - 1));
                for channel in 0..4 {
                    let sum = u16::from(upper[left][channel])
                        + u16::from(upper[right][channel])
                        + u16::from(lower[left][channel])
                        + u16::from(lower[right][channel]);
                    bytes.push(((sum + 2) / 4) as u8);
                }
            }
        }
        Self {
            width,
            height,
            bytes,
        }
    }

    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        // One filter: choosing the best for each row costs as much as drawing a sketch.
        let encoder =
            PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Up);
        let written = encoder.write_image(
            &self.bytes,
            self.width as u32,
            self.height as u32,
            ExtendedColorType::Rgba8,
        );
        written.expect("memory takes any bytes");
        file
    }
}
