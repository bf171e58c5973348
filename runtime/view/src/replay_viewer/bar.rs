//! The replay's controls: pause, speed, the time, and a bar to scrub along, with its faults marked.

use crate::hud::Words;
use bevy::picking::hover::Hovered;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, SliderValue, ValueChange, observe};
use content::text;
use playthrough::clock;
use sim::{Face, TextStyle, Tick};

use super::{Action, ReplayViewer, SPEEDS};
use crate::hud::fonts::{Fonts, style};
use crate::menus::slider;
use crate::menus::slider::{slider, thick_track};
use crate::showing::Step;

const LABEL: TextStyle = style(Face::Sans, 14.0, 2.0, 0xddd6e0);
const VALUE: TextStyle = style(Face::Sans, 14.0, 1.0, 0xbba4f2);
const HINT: TextStyle = style(Face::Sans, 11.0, 1.0, 0xa099b4);
const FAULT: Color = Color::srgb_u8(0xff, 0x70, 0x7e);
const DIFFERENCE: Color = Color::srgb_u8(0xf2, 0xc5, 0x6b);

pub fn plugin(app: &mut App) {
    app.add_plugins(slider::plugin)
        .add_systems(Startup, spawn)
        .add_systems(Update, (follow, highlight).in_set(Step::Decorate));
}

#[derive(Component)]
enum Readout {
    Pause,
    Speed,
    Time,
}

impl ReplayViewer {
    /// From 0 at its beginning to 1 at its end.
    fn share(&self, tick: Tick) -> f32 {
        let (begins, ends) = (self.timeline.begins().0, self.timeline.ends().0);
        tick.0.saturating_sub(begins) as f32 / (ends - begins).max(1) as f32
    }
}

fn spawn(mut commands: Commands, fonts: Res<Fonts>, viewer: NonSend<ReplayViewer>) {
    let area = commands
        .spawn((
            Node {
                bottom: px(16),
                ..crate::hud::centred()
            },
            GlobalZIndex(1),
            Pickable::IGNORE,
        ))
        .id();
    let card = commands
        .spawn((ChildOf(area), crate::hud::card(560.0)))
        .id();
    let cell = |width| Node {
        width: px(width),
        height: px(30),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    let button = |act: Action, width| {
        (
            act,
            Button,
            Hovered::default(),
            cell(width),
            BackgroundColor::default(),
            observe(press),
        )
    };
    let readout = |readout: Readout, style| children![(readout, fonts.line("", style))];
    commands.spawn((
        ChildOf(card),
        Node {
            width: px(520),
            column_gap: px(6),
            ..default()
        },
        children![
            (button(Action::Pause, 90), readout(Readout::Pause, LABEL)),
            (
                button(Action::Slower, 34),
                children![fonts.line("–", LABEL)]
            ),
            (cell(52), readout(Readout::Speed, VALUE)),
            (
                button(Action::Faster, 34),
                children![fonts.line("+", LABEL)]
            ),
            (
                Node {
                    flex_grow: 1.0,
                    justify_content: JustifyContent::End,
                    ..cell(0)
                },
                readout(Readout::Time, VALUE)
            ),
        ],
    ));
    let scrubber = (
        Node {
            height: px(22),
            ..default()
        },
        slider(0.0, 0.0..=1.0, 0.01),
        observe(scrub),
        children![thick_track(12)],
    );
    let mut scrubber = commands.spawn((ChildOf(card), scrubber));
    let faults = viewer.timeline.faults().map(|fault| (fault.tick, FAULT));
    for (tick, color) in faults.chain(viewer.difference.map(|tick| (tick, DIFFERENCE))) {
        let left = percent(viewer.share(tick) * 100.0);
        let mark = Node {
            position_type: PositionType::Absolute,
            left,
            bottom: px(0),
            width: px(3),
            height: px(18),
            ..default()
        };
        scrubber.with_child((mark, BackgroundColor(color), Pickable::IGNORE));
    }
    let hint = match viewer.difference {
        Some(tick) => text!(
            "FROM $time ON, THIS DIFFERS FROM THE RECORDING",
            time = clock(tick.seconds())
        ),
        None => {
            text!("SPACE PAUSE · LEFT, RIGHT SKIP · UP, DOWN SPEED · COMMA, DOT ONE TICK").into()
        }
    };
    commands.spawn((ChildOf(card), fonts.line(&hint, HINT)));
}

fn press(pressed: On<Activate>, acts: Query<&Action>, mut viewer: NonSendMut<ReplayViewer>) {
    if let Ok(&act) = acts.get(pressed.entity) {
        viewer.act(act);
    }
}

fn scrub(change: On<ValueChange<f32>>, mut viewer: NonSendMut<ReplayViewer>) {
    let (begins, ends) = (viewer.timeline.begins().0, viewer.timeline.ends().0);
    viewer.wanted = Some(Tick(
        begins + ((ends - begins) as f64 * f64::from(change.value)).round() as u64,
    ));
}

fn follow(
    mut commands: Commands,
    viewer: NonSend<ReplayViewer>,
    mut readouts: Query<(&Readout, &mut Words)>,
    scrubber: Single<Entity, With<SliderValue>>,
) {
    let now = viewer.now();
    commands
        .entity(*scrubber)
        .insert(SliderValue(viewer.share(now)));
    for (readout, mut text) in &mut readouts {
        text.set_if_neq(Words(match readout {
            Readout::Pause => if viewer.is_paused {
                text!("PLAY")
            } else {
                text!("PAUSE")
            }
            .into(),
            Readout::Speed => format!("{}×", SPEEDS[viewer.speed]),
            Readout::Time => text!(
                "TICK $tick · $time / $length",
                tick = now.0,
                time = clock(now.seconds()),
                length = clock(viewer.timeline.ends().seconds())
            ),
        }));
    }
}

fn highlight(mut buttons: Query<(&Hovered, &mut BackgroundColor), With<Action>>) {
    for (hovered, mut background) in &mut buttons {
        let fill = if hovered.get() {
            Color::srgb_u8(0x4a, 0x26, 0x50)
        } else {
            Color::srgb_u8(0x26, 0x1f, 0x38)
        };
        background.set_if_neq(BackgroundColor(fill));
    }
}
