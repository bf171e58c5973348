//! The look of the Mods and Rooms screens: tabs, a list, and the details of what is selected.

use bevy::input_focus::AutoFocus;
use bevy::input_focus::tab_navigation::TabGroup;
use bevy::prelude::*;
use bevy::ui_widgets::{ActivateOnPress, Button, observe};
use browser::{Action, Details, Page, Picture, Tab};
use content::{message, plural, text};
use sim::{Face, TextStyle};

use super::pictures::Gallery;
use super::screens;
use super::screens::{OnClick, Screen};
use super::widgets::{LABEL, sized_row};
use crate::hud::fonts::{Fonts, style};
use crate::input::wheel::{LineCounter, Wheel};
use crate::window_state::WindowState;

const HEADING: TextStyle = style(Face::Serif, 26.0, 2.0, 0xd9d1c7);
const CHOSEN: TextStyle = style(Face::Sans, 15.0, 3.5, 0xff7aa8);
const GROUP: TextStyle = style(Face::Serif, 15.0, 1.5, 0xd9d1c7);
const NAME: TextStyle = style(Face::Sans, 17.0, 0.5, 0xe6dfe8);
const TEXT: TextStyle = style(Face::Sans, 15.0, 0.2, 0xbdb9c2);
const NOTE: TextStyle = style(Face::Sans, 13.0, 0.5, 0xbba4f2);
const GOOD: TextStyle = style(Face::Sans, 15.0, 0.2, 0xa8e6c0);
const BAD: TextStyle = style(Face::Sans, 15.0, 0.2, 0xffb4a0);
const ROWS: usize = Page::ROWS;
/// The last characters of what is typed.
const TYPED_SHOWN: usize = 18;
const MOST_LINES: usize = 14;

pub fn plugin(app: &mut App) {
    let redraw = draw.run_if(resource_changed::<Screen>.or_eager(state_changed::<WindowState>));
    app.add_systems(
        Update,
        (turn, redraw)
            .chain()
            .in_set(crate::showing::Step::Decorate)
            .run_if(in_state(WindowState::Browsing)),
    );
}

#[derive(Component)]
struct PageRoot;

struct PageBuilder<'a> {
    fonts: &'a Fonts,
    images: &'a mut Assets<Image>,
    gallery: &'a mut Gallery,
}

/// The wheel and the page keys move the selection.
fn turn(
    mut commands: Commands,
    screen: Res<Screen>,
    wheel: Wheel,
    mut counter: Local<LineCounter>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    let pages = isize::from(keys.just_pressed(KeyCode::PageDown))
        - isize::from(keys.just_pressed(KeyCode::PageUp));
    let by = pages * ROWS as isize + counter.add(wheel.lines());
    if let Some(act) = screen
        .page
        .as_ref()
        .filter(|_| by != 0)
        .and_then(|page| moving(page, by))
    {
        commands.run_system_cached_with(screens::send, act);
    }
}

fn moving(page: &Page, by: isize) -> Option<Action> {
    let place = page
        .selected?
        .saturating_add_signed(by)
        .min(page.rows.len() - 1);
    Some(Action::Select(page.rows[place].key.clone()))
}

fn column(width: Val, gap: f32) -> Node {
    Node {
        width,
        flex_direction: FlexDirection::Column,
        row_gap: px(gap),
        overflow: Overflow::clip(),
        ..default()
    }
}

fn across(gap: f32) -> Node {
    Node {
        column_gap: px(gap),
        row_gap: px(gap),
        flex_shrink: 0.0,
        ..default()
    }
}

fn pressable(width: Val, height: f32, act: Action) -> impl Bundle {
    (
        sized_row(width, height),
        Button,
        // The page can be drawn anew, with other buttons, before the release.
        ActivateOnPress,
        OnClick(act),
        observe(screens::activate),
    )
}

fn draw(
    mut commands: Commands,
    (screen, fonts): (Res<Screen>, Res<Fonts>),
    mut images: ResMut<Assets<Image>>,
    sheets: Query<Entity, With<PageRoot>>,
    mut gallery: Local<Gallery>,
) {
    for sheet in sheets.iter() {
        commands.entity(sheet).despawn();
    }
    let Some(page) = &screen.page else { return };
    gallery.turn_page();
    let mut pen = PageBuilder {
        fonts: &fonts,
        images: &mut images,
        gallery: &mut gallery,
    };
    let whole = Node {
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        ..crate::hud::whole_picture()
    };
    let backdrop = (
        PageRoot,
        DespawnOnExit(WindowState::Browsing),
        whole,
        BackgroundColor(Color::srgb_u8(11, 8, 19)),
        GlobalZIndex(1),
        TabGroup::default(),
    );
    commands.spawn(backdrop).with_children(|backdrop| {
        backdrop
            .spawn(Node {
                height: px(660),
                ..column(px(1160), 16.0)
            })
            .with_children(|sheet| {
                sheet
                    .spawn(across(6.0))
                    .with_children(|bar| pen.tabs(bar, page, &screen.search));
                sheet
                    .spawn(Node {
                        height: px(540),
                        ..across(28.0)
                    })
                    .with_children(|body| {
                        body.spawn(column(px(420), 6.0))
                            .with_children(|list| pen.list(list, page));
                        body.spawn(column(px(712), 10.0))
                            .with_children(|pane| pen.details(pane, &page.details));
                    });
                match (&screen.busy, &page.word) {
                    (Some(busy), _) => {
                        sheet.spawn(fonts.line(&text!("$work…   Esc cancels", work = busy), NOTE))
                    }
                    (None, Some((word, has_failed))) => {
                        sheet.spawn(fonts.line(word, if *has_failed { BAD } else { GOOD }))
                    }
                    (None, None) => sheet.spawn(fonts.line(
                        text!("Drop a mod's zip or a room's file on this window at any time."),
                        NOTE,
                    )),
                };
            });
    });
}

impl PageBuilder<'_> {
    fn tabs(&self, bar: &mut ChildSpawnerCommands, page: &Page, search: &str) {
        for (tab, label) in [
            (Tab::Installed, text!("INSTALLED")),
            (Tab::Browse, text!("BROWSE")),
            (Tab::Rooms, text!("ROOMS")),
            (Tab::Records, text!("RECORDS")),
            (Tab::Files, text!("FROM A FILE")),
        ] {
            let style = if tab == page.tab { CHOSEN } else { LABEL };
            bar.spawn(pressable(px(150), 44.0, Action::Open(tab)))
                .with_child(self.fonts.line(label, style));
        }
        let field = Node {
            flex_grow: 1.0,
            align_items: AlignItems::Center,
            padding: UiRect::left(px(22)),
            ..default()
        };
        let hidden = search.chars().count().saturating_sub(TYPED_SHOWN);
        let typed = message::verbatim(&format!(
            "{}|",
            String::from_iter(search.chars().skip(hidden))
        ));
        let (text, style) = match (page.tab, search) {
            (Tab::Records, "") => (text!("Type your name").into(), NOTE),
            (Tab::Records, _) => (text!("Name: $name", name = typed), TEXT),
            (_, "") => (text!("Type to search").into(), NOTE),
            _ => (text!("Search: $words", words = typed), TEXT),
        };
        bar.spawn(field).with_child(self.fonts.line(&text, style));
        bar.spawn(pressable(px(110), 44.0, Action::Close))
            .with_child(self.fonts.line(text!("BACK"), LABEL));
    }

    fn list(&mut self, list: &mut ChildSpawnerCommands, page: &Page) {
        let first = page.selected.unwrap_or(0) / ROWS * ROWS;
        for (place, row) in page.rows.iter().enumerate().skip(first).take(ROWS) {
            // Rows in groups are shorter, so that the page fits even if each has its own heading.
            let (height, width) = if row.group.is_some() {
                (44.0, 64.0)
            } else {
                (65.0, 96.0)
            };
            if let Some(group) = &row.group
                && (place == first || page.rows[place - 1].group != row.group)
            {
                list.spawn(Node {
                    height: px(17),
                    flex_shrink: 0.0,
                    ..default()
                })
                .with_child(self.fonts.line(group, GROUP));
            }
            let (picture, is_selected) = (
                self.picture(row.picture.as_ref(), width),
                Some(place) == page.selected,
            );
            let name = TextStyle {
                color: if is_selected {
                    CHOSEN.color
                } else {
                    NAME.color
                },
                ..NAME
            };
            let note = (!row.note.is_empty()).then(|| self.fonts.line(&row.note, NOTE));
            let words = (
                column(px(370.0 - width), 2.0),
                Children::spawn((
                    Spawn(self.fonts.line(&row.name, name)),
                    SpawnIter(note.into_iter()),
                )),
            );
            let mut entity = list.spawn(pressable(
                percent(100),
                height,
                Action::Select(row.key.clone()),
            ));
            if !matches!(page.tab, Tab::Records | Tab::Files) {
                entity.with_child(picture);
            }
            entity
                .with_child(words)
                .insert_if(AutoFocus, || is_selected);
        }
        if page.rows.len() > ROWS {
            list.spawn(across(6.0)).with_children(|pager| {
                let shown = text!(
                    "$first to $last of $all",
                    first = first + 1,
                    last = (first + ROWS).min(page.rows.len()),
                    all = format!(
                        "{}{}",
                        page.rows.len(),
                        if page.has_more { "+" } else { "" }
                    )
                );
                for (label, by) in [
                    (text!("EARLIER"), -(ROWS as isize)),
                    (text!("LATER"), ROWS as isize),
                ] {
                    let button =
                        pressable(Val::Auto, 36.0, moving(page, by).unwrap_or(Action::Redraw));
                    pager
                        .spawn(button)
                        .with_child(self.fonts.line(label, LABEL));
                }
                pager.spawn((
                    Node {
                        align_self: AlignSelf::Center,
                        ..default()
                    },
                    self.fonts.line(&shown, NOTE),
                ));
            });
        }
    }

    fn details(&mut self, pane: &mut ChildSpawnerCommands, details: &Details) {
        pane.spawn((across(0.0), self.fonts.line(&details.heading, HEADING)));
        pane.spawn(Node {
            flex_wrap: FlexWrap::Wrap,
            ..across(6.0)
        })
        .with_children(|buttons| {
            for button in &details.buttons {
                let label = self
                    .fonts
                    .line(&content::message::capitals(&button.label), LABEL);
                buttons
                    .spawn(pressable(Val::Auto, 40.0, button.act.clone()))
                    .with_child(label);
            }
        });
        for warning in details.warnings.iter().take(MOST_LINES / 3) {
            pane.spawn((across(0.0), self.fonts.line(warning, BAD)));
        }
        let picture = details
            .picture
            .as_ref()
            .map(|picture| self.picture(Some(picture), 352.0));
        // Text is wrapped once to be measured and once to be drawn, and they agree only in a fixed width.
        let width = px(if picture.is_some() { 336 } else { 704 });
        pane.spawn(across(18.0)).with_children(|beside| {
            if let Some(picture) = picture {
                _ = beside.spawn(picture);
            }
            beside.spawn(column(width, 6.0)).with_children(|lines| {
                let more = details
                    .lines
                    .len()
                    .checked_sub(MOST_LINES)
                    .filter(|more| *more > 0)
                    .map(|more| plural!("and $count more line", "and $count more lines", more));
                for line in details.lines.iter().take(MOST_LINES).chain(&more) {
                    lines.spawn(self.fonts.line(line, TEXT));
                }
            });
        });
    }

    fn picture(&mut self, bytes: Option<&Picture>, width: f32) -> impl Bundle + use<> {
        self.gallery.picture(bytes, width, self.images)
    }
}
