//! How far a figure from so many runs can be trusted. Every interval is at 95%.

use serde::Serialize;

use playthrough::Rounded;

/// Standard deviations either side of a normal mean that hold 95% of it.
const Z: f64 = 1.959_964;

/// Its low end and its high end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval(pub Rounded, pub Rounded);

/// To four decimals.
pub(super) fn tidy(number: f64) -> Rounded {
    Rounded((number * 1e4).round() / 1e4 + 0.0)
}

impl Interval {
    fn around(middle: f64, half: f64) -> Self {
        Self(tidy(middle - half), tidy(middle + half))
    }

    /// Wilson's, which stays sound when all or none succeed.
    pub fn of_rate(successes: u64, runs: u64) -> Self {
        let (successes, runs) = (successes as f64, runs as f64);
        let spread = (successes * (runs - successes) / runs + Z * Z / 4.0).sqrt();
        Self::around(
            (successes + Z * Z / 2.0) / (runs + Z * Z),
            Z * spread / (runs + Z * Z),
        )
    }

    /// Agresti and Min's, for the change in a rate over pairs of which so many gained and so many lost.
    pub fn of_change(gained: u64, lost: u64, pairs: u64) -> Self {
        let (gained, lost, pairs) = (gained as f64 + 0.5, lost as f64 + 0.5, pairs as f64 + 2.0);
        let half = Z * (gained + lost - (gained - lost) * (gained - lost) / pairs).sqrt() / pairs;
        let Self(low, high) = Self::around((gained - lost) / pairs, half);
        Self(Rounded(low.0.max(-1.0)), Rounded(high.0.min(1.0)))
    }

    /// Student's, for a mean. It needs two numbers.
    pub fn of_mean(numbers: &[f64]) -> Option<Self> {
        let (count, mean) = (numbers.len() as f64, mean(numbers)?);
        let squares: f64 = numbers
            .iter()
            .map(|number| (number - mean) * (number - mean))
            .sum();
        let freedom = Some(count - 1.0).filter(|freedom| *freedom > 0.0)?;
        // The first two are exact, and the series is within 1% from there on.
        let t = match numbers.len() {
            2 => 12.706,
            3 => 4.303,
            _ => Z + (2.3724 + (2.8227 + 2.5561 / freedom) / freedom) / freedom,
        };
        Some(Self::around(mean, t * (squares / freedom / count).sqrt()))
    }

    /// Whether it leaves out 0, so that a change is more than chance.
    pub fn is_clear(self) -> bool {
        self.0.0 > 0.0 || self.1.0 < 0.0
    }
}

pub(super) fn mean(numbers: &[f64]) -> Option<f64> {
    (!numbers.is_empty()).then(|| numbers.iter().sum::<f64>() / numbers.len() as f64)
}

/// `numbers` must be sorted.
pub(super) fn median(numbers: &[f64]) -> Option<f64> {
    let upper = numbers.get(numbers.len() / 2)?;
    Some(numbers[(numbers.len() - 1) / 2].midpoint(*upper))
}
