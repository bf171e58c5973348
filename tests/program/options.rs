//! The pause menu's pages for keys and for the picture, in the real window.

use crate::display::Sitting;
use crate::*;

#[test]
fn a_key_is_bound_and_the_picture_is_brightened_and_a_language_is_chosen_and_all_are_kept() {
    let sitting = Sitting::paused();
    sitting.open_settings();
    sitting.xdotool("key Return");
    sitting.has_a_panel_at((220, 291), true);
    let ground = || {
        sitting
            .pixels(20..120, 220..260)
            .iter()
            .flatten()
            .map(|part| u32::from(*part))
            .sum::<u32>()
    };
    sitting.click_lit((225, 147));
    sitting.keeps("quality: Some(Low)");
    let before = ground();
    eventually("brightness is lit", || {
        sitting.click_if_lit((225, 172), 413).then_some(())
    });
    sitting.keeps("brightness: 2.0");
    eventually("the ground is brighter", || {
        (ground() > before * 3 / 2).then_some(())
    });
    sitting.click_lit((225, 247));
    sitting.keeps(r#"language: Some("en")"#);
    sitting.click_lit((225, 272));
    sitting.has_a_panel_at((220, 291), false);

    sitting.click_setting(2, 300);
    sitting.has_a_panel_at((220, 291), true);
    sitting.click_lit((225, 123));
    sitting.has_a_panel_at((220, 100), false);
    sitting.xdotool("key w");
    sitting.keeps(r#""back": ["W"]"#);
    sitting.keeps(r#""forward": ["Up"]"#);
    sitting.click_lit((225, 291));
    sitting.has_a_panel_at((220, 291), false);
    sitting.click_setting(5, 300);
    sitting.has_a_panel_at((220, 291), true);
    sitting.after("key Escape", "it resumes", |state| state["paused"] == false);
    sitting.after("keydown w", "W walks south", |state| {
        state["players"][0]["at"][2].as_f64() > Some(5.0)
    });
}
