//! Letters that egui's fonts lack, taken from the system's as they are first drawn.

use std::collections::BTreeSet;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily, FontId, FullOutput, Plugin, Shape, Ui};
use fontique::{
    Collection, CollectionOptions, GenericFamily, QueryFamily, QueryFont, QueryStatus, SourceCache,
};

#[derive(Default)]
pub struct SystemFonts {
    /// The letters that have been drawn, and those of them that are yet to be looked for.
    seen: BTreeSet<char>,
    waiting: Vec<char>,
    /// It is slow to open, and most rooms never need it.
    collection: Option<Collection>,
}

impl Plugin for SystemFonts {
    fn debug_name(&self) -> &'static str {
        "system fonts"
    }

    fn output_hook(&mut self, output: &mut FullOutput) {
        for clipped in &output.shapes {
            self.note_letters(&clipped.shape);
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let mut lacking = std::mem::take(&mut self.waiting);
        lacking
            .retain(|letter| !ui.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), *letter)));
        while let Some(letter) = lacking.pop() {
            if let Some(font) = self.find(letter) {
                lacking.retain(|other| !has_letter(&font, *other));
                add(ui.ctx(), &font);
            }
        }
    }
}

impl SystemFonts {
    fn note_letters(&mut self, shape: &Shape) {
        match shape {
            Shape::Text(text) => {
                let letters = text
                    .galley
                    .text()
                    .chars()
                    .filter(|letter| !letter.is_ascii());
                self.waiting
                    .extend(letters.filter(|letter| self.seen.insert(*letter)));
            }
            Shape::Vec(shapes) => {
                for shape in shapes {
                    self.note_letters(shape);
                }
            }
            _ => {}
        }
    }

    /// The system's own choice, or else any font that has it.
    fn find(&mut self, letter: char) -> Option<QueryFont> {
        let collection =
            (self.collection).get_or_insert_with(|| Collection::new(CollectionOptions::default()));
        let names: Vec<_> = collection.family_names().map(String::from).collect();
        let (mut cache, mut found) = (SourceCache::default(), None);
        let mut query = collection.query(&mut cache);
        let named = names.iter().map(|name| QueryFamily::Named(name));
        query.set_families([GenericFamily::SansSerif.into()].into_iter().chain(named));
        query.matches_with(|font| {
            found = has_letter(font, letter).then(|| font.clone());
            if found.is_some() {
                QueryStatus::Stop
            } else {
                QueryStatus::Continue
            }
        });
        found
    }
}

fn has_letter(font: &QueryFont, letter: char) -> bool {
    font.charmap()
        .and_then(|map| map.map(letter))
        .is_some_and(|glyph| glyph != 0)
}

fn add(context: &Context, font: &QueryFont) {
    let data = FontData {
        index: font.index,
        ..FontData::from_owned(font.blob.data().to_vec())
    };
    let families =
        [FontFamily::Proportional, FontFamily::Monospace].map(|family| InsertFontFamily {
            family,
            priority: FontPriority::Lowest,
        });
    context.add_font(FontInsert::new(
        &format!("{:?}", font.family),
        data,
        families.into(),
    ));
    context.request_repaint();
}
