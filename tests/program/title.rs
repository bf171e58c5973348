//! The title screen, in the real window.

use crate::display::Sitting;
use crate::*;

/// The left edges of the first game's card, and of Continue above it.
const FIRST_GAME: (usize, usize) = (32, 230);
const CONTINUE: (usize, usize) = (32, 183);
/// The edge of whatever has the focus.
const LIT: [u8; 3] = [0xc2, 0x18, 0x5b];

fn at_the_title(desk: Desk) -> Sitting {
    let sitting = Sitting::begin(desk, "", (640, 360));
    sitting.shows_the_title();
    sitting
}

impl Sitting {
    fn shows_the_title(&self) {
        eventually("the first game is lit", || {
            (self.pixel(FIRST_GAME.0, FIRST_GAME.1) == LIT).then_some(())
        });
    }

    fn records(&self, name: &str) {
        let folder = self.desk.path("home/data/replays");
        let first = eventually("a run is recorded", || {
            let mut names = folder
                .read_dir()
                .ok()?
                .flatten()
                .map(|file| file.file_name());
            names.find(|file| file.to_string_lossy().starts_with("0001"))
        });
        assert_eq!(first, name);
    }
}

#[test]
fn the_window_is_dark_until_the_title_is_drawn() {
    let sitting = Sitting::begin(Desk::with(&[]), "", (640, 360));
    eventually("the first game is lit", || {
        let margin = sitting.pixels(0..24, 200..260);
        assert_eq!(
            margin
                .iter()
                .find(|pixel| pixel.iter().any(|part| *part > 110)),
            None
        );
        (sitting.pixel(FIRST_GAME.0, FIRST_GAME.1) == LIT).then_some(())
    });
}

#[test]
fn enter_plays_the_first_room_and_its_save_is_continued_from_the_title() {
    let sitting = at_the_title(Desk::with(&[]));
    sitting.xdotool("key Escape key F5");
    assert!(!sitting.desk.path("home/data/replays").exists());
    sitting.xdotool("key Return");
    sitting.records("0001-the-first-room.replay");
    sitting.xdotool("key F5");
    eventually("it says that it has saved", || {
        sitting.shows_green(290..350, 335..360).then_some(())
    });
    sitting.xdotool("key Escape");
    sitting.has_a_panel_at((220, 247), true);
    sitting.click_row(6, 250);
    sitting.shows_the_title();
    sitting.click_lit(CONTINUE);
    let replay = sitting
        .desk
        .path("home/data/replays/0002-the-first-room.replay");
    let (journal, _) = eventually("the next run is recorded", || {
        playthrough::Journal::open(&replay).ok()
    });
    assert!(journal.begins().0 > 0);
}

#[test]
fn the_arrows_reach_another_game_and_build_opens_the_editor() {
    let mut sitting = at_the_title(Desk::with(&[]));
    sitting.xdotool("key Right");
    eventually("the second game is lit", || {
        sitting
            .pixels(137..145, 230..231)
            .into_iter()
            .any(drawing::is_red)
            .then_some(())
    });
    sitting.xdotool("key Return");
    sitting.records("0001-beyond-the-gate.replay");
    sitting.xdotool("key Escape");
    sitting.has_a_panel_at((220, 247), true);
    sitting.click_row(6, 250);
    sitting.shows_the_title();
    eventually("Build lights up", || {
        (102..106)
            .any(|edge| sitting.click_if_lit((edge, 331), 130))
            .then_some(())
    });
    sitting.take_window("Night.Falls.editor");
}
