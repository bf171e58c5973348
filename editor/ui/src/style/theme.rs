//! The editor's colours and manners.

use content::Severity;
use egui::{Color32, Context, Stroke, Theme, vec2};

use super::system_fonts::SystemFonts;

pub const ACCENT: Color32 = Color32::from_rgb(0xbb, 0xa4, 0xf2);
pub const SELECTED: Color32 = Color32::from_rgb(0xff, 0xb3, 0x47);
pub const GHOST: Color32 = Color32::from_rgb(0x6f, 0xe3, 0xff);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x70, 0x7e);
pub const WARNING: Color32 = Color32::from_rgb(0xf2, 0xc5, 0x6b);
pub const GOOD: Color32 = Color32::from_rgb(0x84, 0xd9, 0x9a);
pub const NIGHT: Color32 = Color32::from_rgb(0x11, 0x0e, 0x1a);
/// The colours of the x, y and z axes.
pub const AXES: [Color32; 3] = [
    Color32::from_rgb(0xff, 0x5a, 0x6e),
    Color32::from_rgb(0x7c, 0xe0, 0x6a),
    Color32::from_rgb(0x5a, 0xa2, 0xff),
];

pub fn of(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => ERROR,
        Severity::Warning => WARNING,
    }
}

pub fn apply(context: &Context) {
    context.add_plugin(SystemFonts::default());
    context.set_theme(Theme::Dark);
    context.options_mut(|options| {
        // A click is still a click when one slow picture falls between press and release.
        options.input_options.max_click_duration = 5.0;
        // So that what was typed is taken before the click changes the selection.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    context.all_styles_mut(|style| {
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.item_spacing = vec2(6.0, 4.0);

        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(0x1d, 0x1a, 0x27);
        visuals.window_fill = visuals.panel_fill;
        visuals.extreme_bg_color = NIGHT;
        visuals.faint_bg_color = Color32::from_rgb(0x24, 0x20, 0x30);
        visuals.selection.bg_fill = Color32::from_rgb(0x66, 0x4e, 0xa8);
        visuals.selection.stroke = Stroke::new(1.0_f32, Color32::WHITE);
        (visuals.error_fg_color, visuals.warn_fg_color) = (ERROR, WARNING);
        visuals.text_cursor.blink = false;
        visuals.weak_text_color = Some(Color32::from_rgb(0xa0, 0x99, 0xb4));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_rgb(0xc9, 0xc4, 0xd6);
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(0x37, 0x32, 0x47);
        widgets.inactive.fg_stroke.color = Color32::from_rgb(0xe2, 0xde, 0xec);
        for (state, shade) in [
            (&mut widgets.inactive, 0x33),
            (&mut widgets.hovered, 0x46),
            (&mut widgets.open, 0x3b),
        ] {
            state.bg_fill = Color32::from_rgb(shade, shade - 5, shade + 18);
            state.weak_bg_fill = state.bg_fill;
        }
    });
}
