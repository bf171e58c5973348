//! A mixer on the machine's output device, opened again whenever that device goes away.
//!
//! kira moves to another device if there is one at that very moment, and otherwise falls silent for
//! good. So this watches the mixer's own clock, which stands still once nothing takes its sound.

use std::time::Duration;

use kira::backend::Backend;

use crate::mixer::Mixer;

/// A mixer whose clock stands still for this long has lost its device.
const STALL: Duration = Duration::from_secs(2);
/// Between tries at opening a device, at first and at most. ALSA logs each failure by itself, so
/// on Linux the tries thin out while there is none.
const RETRY: [Duration; 2] = [
    Duration::from_secs(3),
    Duration::from_secs(if cfg!(target_os = "linux") { 120 } else { 3 }),
];

/// Times are since some beginning.
pub struct Output<B: Backend> {
    mixer: Option<Mixer<B>>,
    /// What the mixer's clock last read, and when it first read that.
    pulse: (u64, Duration),
    next_try: Duration,
    /// When the failures in a row began.
    failing_since: Option<Duration>,
}

impl<B: Backend> Default for Output<B> {
    fn default() -> Self {
        Self {
            mixer: None,
            pulse: (0, Duration::ZERO),
            next_try: Duration::ZERO,
            failing_since: None,
        }
    }
}

impl<B: Backend<Settings: Default>> Output<B> {
    /// Opens a device, unless one is open or the last try was too recent. Of failures in a row,
    /// only the first is an error.
    pub fn open(&mut self, now: Duration) -> Result<(), B::Error> {
        if self.mixer(now).is_some() || now < self.next_try {
            return Ok(());
        }
        let failing_for = now - self.failing_since.unwrap_or(now);
        self.next_try = now + (failing_for / 2).clamp(RETRY[0], RETRY[1]);
        match Mixer::open() {
            Ok(mixer) => {
                (self.mixer, self.pulse, self.failing_since) = (Some(mixer), (0, now), None);
                Ok(())
            }
            Err(_) if self.failing_since.is_some() => Ok(()),
            Err(error) => {
                self.failing_since = Some(now);
                Err(error)
            }
        }
    }

    /// `None` unless a device is open, and is taking sound.
    pub fn mixer(&mut self, now: Duration) -> Option<&mut Mixer<B>> {
        let reading = self.mixer.as_ref()?.clock();
        if reading != self.pulse.0 {
            self.pulse = (reading, now);
        } else if now >= self.pulse.1 + STALL {
            self.mixer = None;
        }
        self.mixer.as_mut()
    }
}
