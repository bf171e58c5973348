//! The figures of objects that are attached to others, each at its holder's socket.

use bevy::prelude::*;
use content::Point;
use sim::ObjectId;

use super::figures::{Figure, Figures, transform};
use crate::convert;
use crate::showing::Showing;

/// Holders that are themselves attached. Past it, as in a ring, an object is at its holder's foot.
const MOST_LINKS: usize = 4;

pub fn place(
    (showing, cast): (Res<Showing>, Res<Figures>),
    figures: Query<&Figure>,
    mut transforms: Query<(&Figure, &mut Transform)>,
) {
    let find = |id: ObjectId| figures.get(*cast.figures.get(&id)?).ok();
    for (figure, mut place) in &mut transforms {
        if figure
            .pose
            .appearance
            .as_ref()
            .is_some_and(|appearance| appearance.attachment.is_some())
        {
            place.set_if_neq(held(figure, &find, showing.seconds(), MOST_LINKS));
        }
    }
}

/// It keeps its own size, whatever its holder's.
fn held<'a>(
    figure: &Figure,
    find: &impl Fn(ObjectId) -> Option<&'a Figure>,
    seconds: f64,
    links: usize,
) -> Transform {
    let own = transform(&figure.pose);
    let attachment = figure
        .pose
        .appearance
        .as_ref()
        .and_then(|appearance| appearance.attachment.as_ref());
    let Some((attachment, holder)) = attachment
        .filter(|_| links > 0)
        .and_then(|held| Some((held, find(held.holder)?)))
    else {
        return own;
    };
    let (outer, look) = (held(holder, find, seconds, links - 1), &holder.kind.look);
    let socket = look
        .socket(&attachment.socket)
        .filter(|_| !attachment.socket.is_empty());
    let (at, turn) = socket.map_or_else(Default::default, |socket| {
        look.place_of(
            socket,
            &look.pose(&holder.pose.activity(seconds), &holder.pose.props),
        )
    });
    let facing = outer.rotation * convert::rotation(turn);
    Transform {
        translation: outer.transform_point(convert::vector(at))
            + facing * convert::vector(attachment.offset),
        rotation: facing * convert::rotation(Point(attachment.turn).rotation()),
        scale: own.scale,
    }
}
