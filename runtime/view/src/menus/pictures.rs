//! Mods' pictures, decoded once for as long as a page goes on showing them.

use std::collections::BTreeMap;
use std::io::Cursor;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use browser::Picture;

/// Pixels along a side.
const LARGEST: u32 = 2048;

/// Each by where its bytes are, which are kept so that no others can be there.
type Decoded = BTreeMap<usize, (Picture, Option<Handle<Image>>)>;

#[derive(Default)]
pub struct Gallery {
    shown: Decoded,
    old: Decoded,
}

impl Gallery {
    /// Forgets those that the last page didn't show.
    pub fn turn_page(&mut self) {
        self.old = std::mem::take(&mut self.shown);
    }

    /// Sixteen by nine. With none, or one that can't be read, it is a plain patch.
    pub fn picture(
        &mut self,
        bytes: Option<&Picture>,
        width: f32,
        images: &mut Assets<Image>,
    ) -> impl Bundle + use<> {
        let image = bytes.and_then(|bytes| {
            let place = bytes.as_ptr().addr();
            let decoded = || {
                self.old.remove(&place).unwrap_or_else(|| {
                    (bytes.clone(), decode(bytes).map(|image| images.add(image)))
                })
            };
            self.shown.entry(place).or_insert_with(decoded).1.clone()
        });
        let node = Node {
            width: px(width),
            height: px(width * 9.0 / 16.0),
            flex_shrink: 0.0,
            ..default()
        };
        let image = image.map_or_else(
            || ImageNode::solid_color(Color::srgb_u8(0x24, 0x1f, 0x36)),
            ImageNode::new,
        );
        (
            node,
            image.with_mode(NodeImageMode::Stretch),
            Pickable::IGNORE,
        )
    }
}

fn decode(png: &[u8]) -> Option<Image> {
    let (mut reader, mut limits) = (
        image::ImageReader::with_format(Cursor::new(png), image::ImageFormat::Png),
        image::Limits::default(),
    );
    (limits.max_image_width, limits.max_image_height) = (Some(LARGEST), Some(LARGEST));
    reader.limits(limits);
    Some(Image::from_dynamic(
        reader.decode().ok()?.into_rgba8().into(),
        true,
        RenderAssetUsages::default(),
    ))
}
