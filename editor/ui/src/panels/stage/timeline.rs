//! A move's timeline, on which its windows and moments are dragged.

use authoring::{FormEdit, ValuePath, notation};
use content::{Move, Schema, ValueRef, Window};
use egui::{Align2, CursorIcon, FontId, Rect, Sense, Ui, lerp, pos2, remap_clamp, vec2};

use crate::panels::file::Subject;
use crate::style::{theme, widgets};

/// The fields whose numbers are moments of a move.
const MOMENTS: [&str; 4] = ["at", "opens", "tracks", "cancel"];
/// Points.
const ROW: f32 = 20.0;
const NAMES: f32 = 86.0;
/// The share of a move that a drag goes by, and the least that a window is open for.
const STEP: f32 = 0.01;

struct Track {
    path: ValuePath,
    /// One for a moment, and two for a window.
    shares: Vec<f32>,
}

/// All that is in `spot`, which is at `path`.
fn gather(schema: &Schema, spot: ValueRef, path: &ValuePath, tracks: &mut Vec<Track>) {
    match schema.given() {
        Schema::Window => tracks.extend(spot.read().ok().map(|(opens, closes)| Track {
            path: path.clone(),
            shares: vec![opens, closes],
        })),
        Schema::Number { .. }
            if MOMENTS
                .iter()
                .any(|name| *path == path.parent().field(name)) =>
        {
            tracks.extend(spot.read().ok().map(|moment| Track {
                path: path.clone(),
                shares: vec![moment],
            }));
        }
        Schema::List(inner) => spot
            .items()
            .enumerate()
            .for_each(|(index, item)| gather(&inner, item, &path.item(index), tracks)),
        Schema::Struct(fields, _) => {
            for (field, value) in fields
                .iter()
                .filter_map(|field| Some((field, spot.get(field.name)?)))
            {
                gather(&field.schema, value, &path.field(field.name), tracks);
            }
        }
        _ => {}
    }
}

fn written(shares: &[f32]) -> String {
    match Vec::from_iter(
        shares
            .iter()
            .map(|share| notation::number(notation::tidy(*share))),
    )
    .join(", ")
    {
        moment if shares.len() == 1 => moment,
        window => format!("({window})"),
    }
}

/// Gives the moment that the pointer holds, if it holds one, and what it has changed. A clip has no `action`.
pub fn show(
    ui: &mut Ui,
    (progress, seconds): (f32, f32),
    action: Option<(&Subject, &str, &Move)>,
) -> (Option<f32>, Vec<(ValuePath, FormEdit)>) {
    let (mut tracks, mut unwritten, root) = (
        Vec::new(),
        None,
        ValuePath::of("body.moves").key(action.map_or("", |(_, name, _)| name)),
    );
    if let Some((subject, _, action)) = action
        && let Some(spot) = root.find(subject.view.top())
    {
        gather(
            &<Move as content::Described>::schema(),
            spot,
            &root,
            &mut tracks,
        );
        // A blade that gives no windows has those of its motion.
        let list = root.field("blade").field("windows");
        if list
            .find(subject.view.top())
            .is_none_or(|list| list.items().len() == 0)
        {
            unwritten = Some((tracks.len(), list.clone()));
            tracks.extend(action.windows().iter().enumerate().map(
                |(index, Window { opens, closes })| Track {
                    path: list.item(index),
                    shares: vec![*opens, *closes],
                },
            ));
        }
    }
    let (rect, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), ROW * (tracks.len() + 1) as f32),
        Sense::hover(),
    );
    let (across, painter, font) = (
        rect.left() + NAMES..=rect.right() - 8.0,
        ui.painter_at(rect),
        FontId::proportional(11.0),
    );
    let lane = |row: usize| {
        Rect::from_x_y_ranges(
            across.clone(),
            rect.top() + ROW * row as f32 + 2.0..=rect.top() + ROW * (row + 1) as f32 - 2.0,
        )
    };
    let share_at = |x: f32| (remap_clamp(x, across.clone(), 0.0..=1.0) / STEP).round() * STEP;
    let name = |row: usize, text: String| {
        painter.text(
            pos2(rect.left(), lane(row).center().y),
            Align2::LEFT_CENTER,
            text,
            font.clone(),
            ui.visuals().text_color(),
        )
    };

    let ruler = ui.interact(lane(0), ui.id().with("ruler"), Sense::click_and_drag());
    widgets::name(&ruler, "The timeline");
    painter.rect_filled(lane(0), 2.0, ui.visuals().widgets.inactive.bg_fill);
    name(
        0,
        if action.is_some() {
            format!("{:.2} of {seconds:.2} s", progress * seconds)
        } else {
            format!("{:.0}%", progress * 100.0)
        },
    );
    let (mut held, mut changed) = (
        ruler.interact_pointer_pos().map(|point| share_at(point.x)),
        None,
    );
    for (place, track) in tracks.iter_mut().enumerate() {
        let (lane, label) = (
            lane(place + 1),
            ValuePath(track.path.0[root.0.len()..].into()).to_string(),
        );
        let color = if label.starts_with("hits")
            || label.starts_with("blade")
            || label.starts_with("shots")
        {
            theme::ERROR
        } else {
            theme::ACCENT
        };
        painter.rect_filled(lane, 2.0, theme::NIGHT);
        name(
            place + 1,
            label
                .replace(".windows", "")
                .replace(".at", "")
                .replace('.', " "),
        );
        let (before, last) = (track.shares.clone(), track.shares.len() - 1);
        let xs = Vec::from_iter(before.iter().map(|share| lerp(across.clone(), *share)));
        painter.rect_filled(
            Rect::from_x_y_ranges(xs[0]..=xs[last], lane.y_range()),
            0.0,
            color.gamma_multiply(0.4),
        );
        for (end, x) in xs.iter().enumerate() {
            let grip = ui
                .interact(
                    Rect::from_x_y_ranges(x - 5.0..=x + 5.0, lane.y_range()),
                    ui.id().with((&track.path, end)),
                    Sense::drag(),
                )
                .on_hover_cursor(CursorIcon::ResizeHorizontal);
            widgets::name(
                &grip,
                &format!(
                    "Drag {label}{}",
                    if last == 0 { "" } else { [" from", " to"][end] }
                ),
            );
            painter.rect_filled(
                grip.rect.shrink2(vec2(2.5, 0.0)),
                2.0,
                if grip.hovered() {
                    egui::Color32::WHITE
                } else {
                    color
                },
            );
            if let Some(point) = grip.interact_pointer_pos().filter(|_| grip.dragged()) {
                let (low, high) = (
                    if end == 1 { before[0] + STEP } else { 0.0 },
                    if end < last { before[1] - STEP } else { 1.0 },
                );
                track.shares[end] = share_at(point.x).min(high).max(low);
                held = Some(track.shares[end]);
                changed =
                    Some(place).filter(|_| ui.input(|input| input.pointer.is_decidedly_dragging()));
            }
        }
    }
    painter.vline(
        lerp(across.clone(), progress),
        rect.y_range(),
        (1.5, theme::GHOST),
    );
    let edit = changed.map(
        |place| match unwritten.filter(|(first, _)| place >= *first) {
            Some((first, list)) => (
                list,
                format!(
                    "[{}]",
                    Vec::from_iter(tracks[first..].iter().map(|track| written(&track.shares)))
                        .join(", ")
                ),
            ),
            None => (tracks[place].path.clone(), written(&tracks[place].shares)),
        },
    );
    (
        held,
        Vec::from_iter(edit.map(|(path, text)| (path, FormEdit::Set(text)))),
    )
}
