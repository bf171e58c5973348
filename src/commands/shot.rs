//! `nightfalls shot`

use std::path::PathBuf;

use content::{Language, Problem, Problems};
use sim::Frame;

use crate::arguments;
use crate::arguments::unattended::Unattended;
use crate::terminal::printing;

/// Pixels along either side.
const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;

#[derive(clap::Args)]
pub struct Shot {
    #[command(flatten)]
    unattended: Unattended,
    /// The PNG file to write
    #[arg(long, value_name = "FILE.png", value_parser = arguments::output("a shot is a PNG file", &["png"]))]
    out: PathBuf,
    /// Width and height, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: (u32, u32),
    /// Leave out the HUD and any toast
    #[arg(long)]
    no_hud: bool,
}

impl Shot {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let ending = self.unattended.play(problems)?;
        let mut frame = Frame {
            gaze: ending.gaze,
            ..ending.playthrough.frame()
        };
        if self.no_hud {
            frame.hide_hud();
        }
        let catalogue = ending.playthrough.world().catalogue.clone();
        let language = self.unattended.choice.language.clone();
        let language = language.unwrap_or_else(|| catalogue.translations.system_language());
        let drawn = self.draw(catalogue, (frame, language), problems);
        problems.note(drawn)?;
        problems.note(printing::result(&printing::path(&self.out)))
    }

    #[cfg(feature = "view")]
    fn draw(
        &self,
        catalogue: std::sync::Arc<content::Catalogue>,
        frame: (Frame, Language),
        problems: &mut Problems,
    ) -> Result<(), Problem> {
        view::shot(
            catalogue,
            frame,
            self.size,
            &self.out,
            library::Home::find().map(|home| home.cache),
            problems,
        )
    }

    #[cfg(not(feature = "view"))]
    fn draw(
        &self,
        _: std::sync::Arc<content::Catalogue>,
        _: (Frame, Language),
        _: &mut Problems,
    ) -> Result<(), Problem> {
        Err(super::no_graphics())
    }
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| SIDES.contains(side));
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or_else(|| {
            format!(
                "expected a size such as 1280x720, each side from {} to {}",
                SIDES.start(),
                SIDES.end()
            )
        })
}
