//! How often things are said, and how long a silence is borne. Times are since some beginning.

use std::time::Duration;

use sim::Tick;

/// Between one side's broadcasts, where nothing counts them.
pub(crate) const BEAT_TICKS: u8 = 4;
pub(crate) const BEAT: Duration = duration_of(BEAT_TICKS);
/// Between the knocks of a newcomer on a metered relay, each of which everyone there hears.
pub(crate) const METERED_KNOCK: Duration = duration_of(20);
/// Silences: after which someone counts as away, after which a guest gives up on the host, and
/// after which the host gives up on a guest.
pub(crate) const AWAY: Duration = Duration::from_secs(2);
pub(crate) const HOST_LOST: Duration = Duration::from_secs(20);
pub(crate) const GUEST_LOST: Duration = Duration::from_secs(60);
/// The longest that either side stays to see that its leaving has been heard.
pub(crate) const PARTING: Duration = Duration::from_secs(3);

pub(crate) const fn duration_of(ticks: u8) -> Duration {
    Duration::from_nanos(1_000_000_000 * ticks as u64 / Tick::PER_SECOND as u64)
}

/// The ticks between the host's broadcasts and between each guest's, on a metered relay.
///
/// Supabase counts a broadcast once as it is sent and once for each who gets it, and its free tier
/// allows 100 a second. The host's go to every guest, and a guest's to the host alone. These are
/// the shortest waits that keep the count under 95.
pub(crate) fn metered_ticks(guests: usize) -> (u8, u8) {
    match guests {
        0 | 1 => (BEAT_TICKS, BEAT_TICKS),
        2 => (4, 5),
        3 => (6, 7),
        _ => (7, 10),
    }
}

pub struct Ticker {
    pub(crate) period: Duration,
    /// The most beats that it makes up after a stall.
    arrears: u32,
    next: Duration,
}

impl Ticker {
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
