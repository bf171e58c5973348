//! The editor in a window: Bevy runs its frames, and the game's view draws its viewport.

// Bevy's systems take their parameters by value, and its queries are long types by design.
#![allow(clippy::type_complexity)]

mod events;
mod grid;
mod picture;
mod playing;
mod stage;
mod studio;
mod thumbnails;

use std::time::Duration;

use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{
    EguiClipboard, EguiContext, EguiContextSettings, EguiFullOutput, EguiGlobalSettings, EguiInput,
    EguiPlugin, PrimaryEguiContext,
};
use content::Problem;
use egui::{Event, OutputCommand, ViewportCommand};
use view::stage::{Preferences, Step, display};

use editor::Editor;
use events::Events;

/// The longest that the editor sleeps, since files change with no event to wake it.
const NAP: Duration = Duration::from_millis(800);
/// The longest that it sleeps while it waits for the checks or for other work.
const DOZE: Duration = Duration::from_millis(100);

/// Returns when the user quits. `preferences` are the player's, for playing in the viewport.
pub fn edit(editor: Editor, preferences: Preferences) -> Result<(), Problem> {
    let windows = WindowPlugin {
        primary_window: Some(Window {
            title: editor.title(),
            name: Some("nightfalls".into()),
            resize_constraints: WindowResizeConstraints {
                min_width: 800.0,
                min_height: 500.0,
                ..default()
            },
            ..default()
        }),
        close_when_requested: false,
        ..default()
    };
    let instead =
        "with no display, `nightfalls room set` edits a room and `nightfalls shot` draws it";
    let mut app = display::open(windows, preferences, instead)?;
    app.add_plugins(EguiPlugin::default())
        .insert_non_send(editor)
        .add_plugins((
            picture::plugin,
            grid::plugin,
            playing::plugin,
            stage::plugin,
            thumbnails::plugin,
        ))
        .add_systems(Update, (run_frames, pace).chain().before(Step::Advance));
    app.world_mut()
        .resource_mut::<EguiGlobalSettings>()
        .auto_create_primary_context = false;
    app.world_mut().spawn((
        Camera2d,
        Camera {
            order: 1,
            ..default()
        },
        RenderLayers::none(),
        Msaa::Off,
        Tonemapping::None,
        PrimaryEguiContext,
        EguiContextSettings {
            run_manually: true,
            ..default()
        },
    ));
    display::run(app)
}

/// Before the view's own work, so that the picture and what is painted over it agree.
fn run_frames(
    mut editor: NonSendMut<Editor>,
    mut events: Events,
    mut clipboard: ResMut<EguiClipboard>,
    egui: Single<(&mut EguiContext, &mut EguiInput, &mut EguiFullOutput)>,
    mut window: Single<&mut Window>,
    mut exit: MessageWriter<AppExit>,
) {
    let (mut context, mut input, mut whole) = egui.into_inner();
    let context = context.get_mut();
    let is_in_play = editor.is_in_play();
    let mut frames = events.frames(
        input.take(),
        (context.zoom_factor(), window.scale_factor()),
        is_in_play,
    );
    while let Some(mut frame) = frames.pop_front() {
        for event in &mut frame.events {
            if let Event::Paste(text) = event {
                *text = clipboard.get_text().unwrap_or_default();
            }
        }
        let mut output = context.run_ui(frame.clone(), |ui| editor.show(ui));
        output.platform_output.commands.retain(|command| {
            let OutputCommand::CopyText(text) = command else {
                return true;
            };
            clipboard.set_text(text);
            false
        });
        let mut commands = output
            .viewport_output
            .values()
            .flat_map(|viewport| &viewport.commands);
        if commands.any(|command| *command == ViewportCommand::RequestPaste) {
            let events = vec![Event::Paste(String::new())];
            frames.push_front(egui::RawInput { events, ..frame });
        }
        whole.0.get_or_insert_default().append(output);
    }
    if window.title != editor.title() {
        window.title = editor.title();
    }
    if editor.has_quit() {
        exit.write(AppExit::Success);
    }
}

fn pace(editor: NonSend<Editor>, mut settings: ResMut<WinitSettings>) {
    let mode = UpdateMode::reactive_low_power(if editor.is_reviewed() && !editor.is_busy() {
        NAP
    } else {
        DOZE
    });
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
