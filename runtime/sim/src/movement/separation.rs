//! Keeping a crowd apart, in time that grows with its size however tightly it is packed.
//!
//! Overlapping bodies push each other away, and a body eases off as it presses into one ahead.
//! Pushing alone would not do: those at the back of a deep crowd would crush those in front.

use content::Body;
use glam::{Vec2, Vec3};

use crate::world::angles::{heading, level};

/// The share of their overlap by which two bodies are parted in a tick.
const FIRMNESS: f32 = 0.6;
/// The overlap, as a share of their two radii, at which a body stops walking into another.
const SQUEEZE: f32 = 0.12;
/// The most that one body looks at in one row. Only a heap holds more, and it spreads anyway.
const MOST_LOOKED_AT: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct CrowdMember {
    at: Vec2,
    /// The x and z that it means to cover in this tick.
    stride: Vec2,
    radius: f32,
    foot: f32,
    head: f32,
    /// 1 if it can be pushed, and 0 if not.
    give: f32,
}

impl CrowdMember {
    pub fn new(foot: Vec3, body: &Body, stride: Vec2, gives: bool) -> Self {
        Self {
            at: level(foot),
            stride,
            radius: body.radius.0,
            foot: foot.y,
            head: foot.y + body.height.0,
            give: gives.into(),
        }
    }
}

/// What its neighbours do to one body.
#[derive(Clone, Copy, Default)]
struct Press {
    push: Vec2,
    /// Metres of its stride that it gives up.
    held: f32,
}

/// The x and z that each of `crowd` is to cover.
pub(crate) fn settle(crowd: &[CrowdMember]) -> Vec<Vec2> {
    // The ground is cut into rows from west to east, each as deep as the slimmest body is wide.
    let slimmest = crowd.iter().map(|one| one.radius).fold(f32::MAX, f32::min);
    let row_of = |z: f32| (z / (2.0 * slimmest) + f32::from(i16::MAX) * 4.0).max(0.0) as u64;
    let mut order: Vec<(u64, u32)> = (crowd.iter().zip(0..))
        .map(|(one, place)| (key(row_of(one.at.y), one.at.x), place))
        .collect();
    radsort::sort_by_key(&mut order, |&(key, _)| key);
    let sorted: Vec<CrowdMember> = order
        .iter()
        .map(|&(_, place)| crowd[place as usize])
        .collect();

    let mut presses = vec![Press::default(); crowd.len()];
    let mut below = 0;
    for (first, one) in sorted.iter().enumerate() {
        let (row, span) = (order[first].0 >> 32, 2.0 * one.radius);
        // Each pair is met once: by the wider of the two, or by the first if they are alike.
        let mut meet_along = |start: usize, row: u64, most: usize| {
            let end = key(row, one.at.x + span);
            for second in (start..order.len())
                .take(most)
                .take_while(|&next| order[next].0 <= end)
            {
                let other = &sorted[second];
                if other.radius < one.radius || other.radius == one.radius && second > first {
                    meet((first, one), (second, other), &mut presses);
                }
            }
        };
        if one.radius == slimmest {
            let start = key(row + 1, one.at.x - span);
            while order.get(below).is_some_and(|next| next.0 < start) {
                below += 1;
            }
            meet_along(first + 1, row, MOST_LOOKED_AT);
            meet_along(below, row + 1, MOST_LOOKED_AT);
        } else {
            let most = MOST_LOOKED_AT * (one.radius / slimmest).min(8.0) as usize;
            let (mut row, last) = (row_of(one.at.y - span), row_of(one.at.y + span));
            // It jumps over empty rows, and gives up past as many as a body 32 times as wide covers.
            for _ in 0..64 {
                let start = order.partition_point(|next| next.0 < key(row, one.at.x - span));
                match order.get(start).map(|next| next.0 >> 32) {
                    Some(found) if found > last => break,
                    Some(found) if found > row => row = found,
                    Some(_) => {
                        meet_along(start, row, most);
                        row += 1;
                    }
                    None => break,
                }
            }
        }
    }

    let mut ways = vec![Vec2::ZERO; crowd.len()];
    for ((one, press), &(_, place)) in sorted.iter().zip(presses).zip(&order) {
        let kept = if press.held > 0.0 {
            (1.0 - press.held / one.stride.length()).max(0.0)
        } else {
            1.0
        };
        ways[place as usize] = one.stride * kept + press.push.clamp_length_max(one.radius / 2.0);
    }
    ways
}

/// A number that sorts by row, and within one from west to east.
fn key(row: u64, x: f32) -> u64 {
    let bits = x.to_bits();
    row << 32
        | u64::from(if x.is_sign_negative() {
            !bits
        } else {
            bits | 1 << 31
        })
}

#[inline]
fn meet(
    (first, one): (usize, &CrowdMember),
    (second, other): (usize, &CrowdMember),
    presses: &mut [Press],
) {
    let (between, both) = (other.at - one.at, one.radius + other.radius);
    let (apart, give) = (between.length(), one.give + other.give);
    if give == 0.0 || one.foot >= other.head || other.foot >= one.head {
        return;
    }
    // Two on one spot part along a line of their own, so that a heap bursts every way.
    let towards = if apart > 1e-4 {
        between / apart
    } else {
        heading((first + 7 * second) as f32 * 137.5)
    };
    // Whether they touch at all is a coin's toss, which costs more to branch on than to work through.
    let overlap = (both - apart).max(0.0);
    let push = towards * (overlap * FIRMNESS / give);
    let depth = overlap / (both * SQUEEZE);
    for (place, body, sign) in [(first, one, 1.0), (second, other, -1.0)] {
        let press = &mut presses[place];
        press.push -= push * (sign * body.give);
        press.held = press.held.max(depth * sign * body.stride.dot(towards));
    }
}
