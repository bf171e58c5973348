//! How often things are said, and how long a silence is borne. Times are since some beginning.

use std::time::Duration;

use sim::Tick;

/// Between one side's broadcasts.
pub(crate) const BEAT: Duration = Duration::from_nanos(1_000_000_000 / 15);
/// Silences: after which someone counts as away, after which a guest gives up on the host, and
/// after which the host gives up on a guest.
pub(crate) const AWAY: Duration = Duration::from_secs(2);
pub(crate) const HOST_LOST: Duration = Duration::from_secs(20);
pub(crate) const GUEST_LOST: Duration = Duration::from_secs(60);
/// The longest that either side stays to see that its farewell is heard.
pub(crate) const PARTING: Duration = Duration::from_secs(3);

pub struct Metronome {
    pub(crate) period: Duration,
    /// The most beats that it makes up after a stall.
    arrears: u32,
    next: Duration,
}

impl Metronome {
    /// Beats as a world ticks.
    pub fn of_ticks() -> Self {
        Self {
            period: Duration::from_secs(1) / Tick::PER_SECOND,
            arrears: 15,
            next: Duration::ZERO,
        }
    }

    pub(crate) fn of_broadcasts() -> Self {
        Self {
            period: BEAT,
            arrears: 0,
            next: Duration::ZERO,
        }
    }

    /// Whether a beat is due. If so, it counts as made.
    pub fn beats(&mut self, now: Duration) -> bool {
        let is_due = now >= self.next;
        if is_due {
            let earliest = now.saturating_sub(self.period * self.arrears) + self.period / 2;
            self.next = earliest.max(self.next + self.period);
        }
        is_due
    }

    /// Until the next beat.
    pub fn left(&self, now: Duration) -> Duration {
        self.next.saturating_sub(now)
    }
}
