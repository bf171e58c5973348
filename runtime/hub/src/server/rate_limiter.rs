//! How often each sender may send.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use crate::refusal::Refusal;

const WINDOW: Duration = Duration::from_hours(1);

pub(super) struct RateLimiter<Sender> {
    most: usize,
    counts: BTreeMap<Sender, usize>,
    /// All that was sent within the window, oldest first.
    sent: VecDeque<(Instant, Sender)>,
}

impl<Sender: Ord + Clone> RateLimiter<Sender> {
    pub fn per_hour(most: usize) -> Self {
        Self {
            most,
            counts: BTreeMap::new(),
            sent: VecDeque::new(),
        }
    }

    /// Counts one more, unless it is one too many.
    pub fn count(&mut self, sender: Sender, now: Instant) -> Result<(), Refusal> {
        while let Some((_, old)) = self.sent.pop_front_if(|(then, _)| now >= *then + WINDOW) {
            let left = self.counts.remove(&old).unwrap_or(1) - 1;
            self.counts.extend((left > 0).then_some((old, left)));
        }
        if self
            .counts
            .get(&sender)
            .is_some_and(|count| *count >= self.most)
        {
            let first = self
                .sent
                .iter()
                .find(|(_, other)| *other == sender)
                .map_or(now, |(then, _)| *then);
            return Err(Refusal::TooFrequent((first + WINDOW - now).as_secs() + 1));
        }
        *self.counts.entry(sender.clone()).or_default() += 1;
        self.sent.push_back((now, sender));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sender_who_is_at_the_limit_waits_until_their_oldest_is_an_hour_old() {
        let (mut limiter, began) = (RateLimiter::per_hour(2), Instant::now());
        let mut sends =
            |sender, minutes| limiter.count(sender, began + Duration::from_mins(minutes));
        assert!(sends('a', 0).is_ok() && sends('a', 30).is_ok() && sends('b', 30).is_ok());
        assert!(matches!(sends('a', 59), Err(Refusal::TooFrequent(61))));
        assert!(sends('a', 60).is_ok() && sends('a', 61).is_err());
    }
}
