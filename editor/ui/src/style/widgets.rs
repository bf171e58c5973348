//! The small widgets that several panels share. Each gives a new value only when one is made.

use std::ops::RangeInclusive;
use std::sync::Arc;

use content::{Color, Problem};
use egui::{Button, DragValue, Key, ProgressBar, Response, RichText, TextEdit, Ui};
use playthrough::Progress;

use super::theme;

/// Names a widget that has no label of its own, for screen readers and tests.
pub fn name(response: &Response, name: &str) {
    (response.ctx).accesskit_node_builder(response.id, |node| node.set_label(name));
}

/// Leaves word, for the status bar, that what was typed in a field wasn't taken as it stood.
fn complain(context: &egui::Context, problem: Problem) {
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, Some(problem)));
}

pub fn take_complaint(ui: &Ui) -> Option<Problem> {
    ui.data_mut(|data| data.remove_temp::<Option<Problem>>(egui::Id::NULL))?
}

pub fn bar(progress: &Progress) -> ProgressBar {
    let (done, total) = progress.count();
    ProgressBar::new(done as f32 / total.max(1) as f32).text(format!("{done} of {total}"))
}

pub fn search(ui: &mut Ui, text: &mut String, what: &str) -> Response {
    let field = ui.add(
        TextEdit::singleline(text)
            .hint_text(what)
            .desired_width(f32::INFINITY),
    );
    name(&field, what);
    field
}

/// Whether every word of `search` is in one of `texts`, in either case.
pub fn matches(search: &str, texts: &[&str]) -> bool {
    let mut words = search.split_whitespace().map(str::to_lowercase);
    words.all(|word| texts.iter().any(|text| text.to_lowercase().contains(&word)))
}

/// Text that is taken when its field is left, unless that is by Esc. `None` is a mix of values.
pub fn text(
    ui: &mut Ui,
    label: &str,
    value: Option<&str>,
    width: f32,
) -> (Response, Option<String>) {
    let id = ui.id().with(label);
    let typed: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let mut text = typed.unwrap_or_else(|| value.unwrap_or_default().into());
    let hint = if value.is_some() { "" } else { "mixed" };
    let field = ui.add(
        TextEdit::singleline(&mut text)
            .id(id)
            .hint_text(hint)
            .desired_width(width),
    );
    name(&field, label);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return (field, None);
    }
    let is_taken = field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    (
        field,
        Some(text).filter(|text| is_taken && text != value.unwrap_or_default()),
    )
}

/// What a number shows for objects that differ in it.
const MIXED: &str = "–";

/// How a number is dragged and shown.
pub struct NumberField<'a> {
    pub range: RangeInclusive<f32>,
    pub unit: &'a str,
    /// For each point that the pointer moves.
    pub speed: f32,
    pub is_whole: bool,
}

impl<'a> NumberField<'a> {
    /// One whose speed suits its range and its `usual` value.
    pub fn around(usual: f32, range: RangeInclusive<f32>, unit: &'a str) -> Self {
        let speed = ((range.end() - range.start()) / 200.0).min(usual.abs().max(2.0) / 100.0);
        Self {
            range,
            unit,
            speed,
            is_whole: false,
        }
    }
}

/// What was done to a number.
#[derive(Clone, Copy)]
pub enum Change {
    To(f32),
    /// Numbers that differ were dragged, and keep their differences within these bounds.
    By(f32, [f32; 2]),
}

impl Change {
    pub fn of(self, number: f32) -> f32 {
        match self {
            Self::To(new) => new,
            Self::By(shift, [low, high]) => {
                authoring::notation::tidy(number + shift).max(low).min(high)
            }
        }
    }
}

/// A number to drag or type. If `values` differ it shows a dash.
pub fn number(
    ui: &mut Ui,
    label: &str,
    mut values: impl Iterator<Item = f32>,
    dial: &NumberField,
) -> Option<Change> {
    let first = values.next()?;
    let is_mixed = values.any(|value| value != first);
    let mut value = first;
    let was_typed = std::cell::Cell::new(false);
    let shown = |value: f64, _| {
        if is_mixed {
            MIXED.into()
        } else {
            authoring::notation::number(value as f32)
        }
    };
    let (context, (low, high)) = (ui.ctx().clone(), dial.range.clone().into_inner());
    let parse = |text: &str| {
        let digits = text.trim().trim_end_matches(dial.unit).trim();
        let number = digits
            .replace('−', "-")
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite());
        match number {
            None if digits.is_empty() || digits == MIXED => {}
            None => complain(
                &context,
                Problem::error(format!("`{digits}` is not a number")).help("write one like `1.5`"),
            ),
            Some(number) if !dial.range.contains(&(number as f32)) => {
                complain(
                    &context,
                    Problem::warning(format!(
                        "this goes from {low} to {high}, so the nearest is used"
                    )),
                );
            }
            Some(_) => {}
        }
        if number.is_some() {
            was_typed.set(true);
        }
        number
    };
    let gap = if dial.unit.is_empty() || dial.unit == "°" {
        ""
    } else {
        " "
    };
    let widget = DragValue::new(&mut value)
        .range(dial.range.clone())
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(dial.speed)
        .suffix(if is_mixed {
            String::new()
        } else {
            [gap, dial.unit].concat()
        })
        .custom_formatter(shown)
        .custom_parser(parse);
    let response = ui.add(widget);
    name(&response, label);
    let value = if dial.is_whole { value.round() } else { value };
    match (is_mixed, was_typed.get()) {
        (true, true) => Some(Change::To(value)),
        _ if value == first => None,
        (true, false) => Some(Change::By(value - first, [low, high])),
        (false, _) => Some(Change::To(value)),
    }
}

/// A colour picker, and the colour as text.
pub fn color(ui: &mut Ui, label: &str, first: Color, is_mixed: bool) -> Option<Color> {
    let mut picked = first;
    name(
        &ui.color_edit_button_srgb(&mut picked.0),
        &format!("Pick {label}"),
    );
    let written = String::from(first);
    let (_, typed) = text(
        ui,
        label,
        Some(written.as_str()).filter(|_| !is_mixed),
        64.0,
    );
    let refuse = |reason| complain(ui.ctx(), Problem::error(reason));
    typed
        .and_then(|text| text.parse().map_err(refuse).ok())
        .or(Some(picked).filter(|picked| *picked != first))
}

/// A box that is ticked for a colour, and then that colour. Ticking it begins with the `usual` one.
pub fn optional_color(
    ui: &mut Ui,
    label: &str,
    first: Option<Color>,
    usual: Color,
    is_mixed: bool,
) -> Option<Option<Color>> {
    let mut has_one = first.is_some();
    let checkbox = ui.add(egui::Checkbox::without_text(&mut has_one).indeterminate(is_mixed));
    name(&checkbox, &format!("{label}: on"));
    let picked = first.and_then(|first| color(ui, label, first, is_mixed));
    picked
        .map(Some)
        .or(checkbox.changed().then(|| has_one.then_some(usual)))
}

/// Rows of a label and its widgets.
pub fn form(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    egui::Grid::new(id)
        .num_columns(2)
        .min_col_width(62.0)
        .spacing([4.0, 5.0])
        .show(ui, rows);
}

/// One row of a [`form`]. One that `is_set` stands out and can be reset: that gives `Some(None)`.
pub fn row<T>(
    ui: &mut Ui,
    label: &str,
    about: &str,
    is_set: bool,
    widgets: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<Option<T>> {
    let text = RichText::new(label);
    let heading = ui.label(if is_set {
        text.color(theme::ACCENT)
    } else {
        text
    });
    if !about.is_empty() {
        heading.on_hover_text(about);
    }
    let change = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let made = widgets(ui).map(Some);
        let reset = is_set.then(|| {
            ui.add(Button::new("⟲").frame(false))
                .on_hover_text("Reset to the default")
        });
        if let Some(reset) = &reset {
            name(reset, &format!("Reset {label}"));
        }
        made.or(reset.is_some_and(|reset| reset.clicked()).then_some(None))
    });
    ui.end_row();
    change.inner
}

/// A button that drops a searchable list, which is made once each time that it opens.
pub fn choice(
    ui: &mut Ui,
    label: &str,
    current: &str,
    list: impl FnOnce() -> Vec<String>,
) -> Option<String> {
    let button = ui.add(
        Button::new(current)
            .right_text("⏷")
            .truncate()
            .min_size(egui::vec2(120.0, 0.0)),
    );
    name(&button, label);
    list_under(&button, current, list)
}

/// The searchable list that a `button` drops.
pub fn list_under(
    button: &Response,
    current: &str,
    list: impl FnOnce() -> Vec<String>,
) -> Option<String> {
    let popup =
        egui::Popup::menu(button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        ui.set_width(200.0);
        let mut wanted: String = ui
            .data_mut(|data| data.remove_temp(button.id))
            .filter(|_| !button.clicked())
            .unwrap_or_default();
        search(ui, &mut wanted, "Search the choices").request_focus();
        let kept = ui
            .data_mut(|data| data.get_temp::<Arc<[String]>>(button.id))
            .filter(|_| !button.clicked());
        let all = kept.unwrap_or_else(|| list().into());
        ui.data_mut(|data| data.insert_temp(button.id, all.clone()));
        let mut options = all.to_vec();
        options.retain(|option| matches(&wanted, &[option]));
        ui.data_mut(|data| data.insert_temp(button.id, wanted.clone()));
        let rows = egui::ScrollArea::vertical().max_height(240.0);
        let picked = rows.show_rows(
            ui,
            ui.spacing().interact_size.y,
            options.len(),
            |ui, shown| {
                let is_clicked =
                    |option: &&String| ui.selectable_label(*option == current, *option).clicked();
                options[shown].iter().filter(is_clicked).last().cloned()
            },
        );
        let is_entered = !wanted.is_empty() && ui.input(|input| input.key_pressed(Key::Enter));
        let first = options.first().filter(|_| is_entered).cloned();
        let chosen = picked.inner.or(first)?;
        ui.close();
        Some(chosen)
    });
    shown?.inner
}
