//! A number that is fixed, as `800`, or that changes, as `[(0, 400), (0.2, 1800)]`.

use std::fmt;

use content::Seconds;
use content::ValueError;
use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

const MOST_POINTS: usize = 256;

/// Seconds and values, in order of time. Never empty.
#[derive(Clone, Debug)]
pub(super) struct Curve<T>(Vec<(f32, T)>);

impl<T: Copy + Into<f32>> Curve<T> {
    pub fn fixed(value: T) -> Self {
        Self(vec![(0.0, value)])
    }

    /// The time of its last point.
    pub fn seconds(&self) -> f32 {
        self.0[self.0.len() - 1].0
    }

    pub fn least(&self) -> f32 {
        self.0
            .iter()
            .map(|(_, value)| (*value).into())
            .fold(f32::MAX, f32::min)
    }

    /// It goes straight from point to point on the scale that `to` leads to, and `from` leads back from.
    pub fn reader(&self, to: fn(f32) -> f32, from: fn(f32) -> f32) -> impl Fn(f32) -> f32 + use<T> {
        let points: Vec<_> = self
            .0
            .iter()
            .map(|&(time, value)| (time, to(value.into())))
            .collect();
        move |seconds| {
            let next = points.partition_point(|(time, _)| *time <= seconds);
            from(
                match (
                    next.checked_sub(1).map(|last| points[last]),
                    points.get(next),
                ) {
                    (Some((then, was)), Some((when, is))) => {
                        was + (is - was) * (seconds - then) / (when - then)
                    }
                    (Some((_, value)), None) | (None, Some(&(_, value))) => value,
                    (None, None) => 0.0,
                },
            )
        }
    }
}

impl<'de, T: Deserialize<'de> + TryFrom<f32, Error = ValueError>> Deserialize<'de> for Curve<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Points(Vec::new()))
    }
}

struct Points<T>(Vec<(f32, T)>);

impl<'de, T: Deserialize<'de> + TryFrom<f32, Error = ValueError>> Visitor<'de> for Points<T> {
    type Value = Curve<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, or a list of seconds and values such as `[(0, 1), (0.5, 0)]`")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Curve<T>, E> {
        Ok(Curve(vec![(
            0.0,
            T::try_from(number as f32).map_err(E::custom)?,
        )]))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Curve<T>, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Curve<T>, E> {
        self.visit_f64(number as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Curve<T>, A::Error> {
        while let Some((Seconds(time), value)) = items.next_element()? {
            if self.0.last().is_some_and(|(last, _)| *last >= time) {
                return Err(Error::custom(ValueError::new(
                    format!("the point at {time} s is out of order"),
                    "put the points in order of time",
                )));
            } else if self.0.len() == MOST_POINTS {
                return Err(Error::custom(ValueError::new(
                    "this has too many points",
                    format!("keep to {MOST_POINTS}"),
                )));
            }
            self.0.push((time, value));
        }
        if self.0.is_empty() {
            return Err(Error::custom(ValueError::new(
                "this list is empty",
                "write it like `[(0, 1), (0.5, 0)]`",
            )));
        }
        Ok(Curve(self.0))
    }
}
