//! Elo and the sequential test, from pairs of games.
//!
//! The two games of a pair share an opening, so they are not independent and the pair is the
//! sample. It scores 0, 1/2, 1, 3/2 or 2 points: the pentanomial model of Van den Bergh.

use serde::Serialize;

use super::keys::{BadKey, KeyValue};

/// How many pairs had each of the five scores, from none to both games won.
pub(super) type Pairs = [u64; 5];

/// The mean score of a game in each kind of pair.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// 95% of a normal distribution lies within this many standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;

/// A difference in logistic Elo. Either figure is infinite where the games do not bound it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    pub difference: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
}

impl Elo {
    pub(super) fn new(pairs: Pairs) -> Option<Self> {
        let counts = pairs.map(|count| count as f64);
        let total = Some(counts.iter().sum::<f64>()).filter(|&total| total > 0.0)?;
        let mean = weighted_sum(counts, |score| score) / total;
        let variance = weighted_sum(counts, |score| (score - mean).powi(2)) / total;
        let reach = Z_95 * (variance / total).sqrt();
        let width = elo(mean + reach) - elo(mean - reach);
        // Pairs that all ended alike say nothing of the spread.
        let error = if variance > 0.0 { width / 2.0 } else { f64::INFINITY };
        Some(Self { difference: elo(mean), error })
    }
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

fn weighted_sum(counts: [f64; 5], term: impl Fn(f64) -> f64) -> f64 {
    counts.iter().zip(SCORES).map(|(count, score)| count * term(score)).sum()
}

/// A generalised sequential probability ratio test of H0, that the first engine is `elo0`
/// stronger, against H1, that it is `elo1` stronger.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The risk of accepting H1 where H0 holds.
    alpha: f64,
    /// The risk of accepting H0 where H1 holds.
    beta: f64,
}

/// The hypothesis that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    H0,
    H1,
}

impl Sprt {
    pub fn new(words: &[KeyValue]) -> Result<Self, BadKey> {
        let mut test = Self { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05 };
        for word in words {
            match word.key.as_str() {
                "elo0" => test.elo0 = word.number(-1000.0..=1000.0)?,
                "elo1" => test.elo1 = word.number(-1000.0..=1000.0)?,
                "alpha" => test.alpha = word.number(0.0001..=0.4)?,
                "beta" => test.beta = word.number(0.0001..=0.4)?,
                _ => return Err(word.unknown("elo0, elo1, alpha and beta")),
            }
        }
        match test.elo0 < test.elo1 {
            true => Ok(test),
            false => {
                Err(BadKey(format!("elo0 ({}) must be below elo1 ({})", test.elo0, test.elo1)))
            }
        }
    }

    /// Wald's bounds, at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0, each at the distribution that fits the pairs best.
    /// Unlike the normal approximation, it does not run away on a few pairs that ended alike.
    pub fn llr(&self, pairs: Pairs) -> f64 {
        if pairs == [0; 5] {
            return 0.0;
        }
        // A trace in the empty cells lets a distribution reach any mean.
        let counts = pairs.map(|count| (count as f64).max(1e-3));
        misfit(counts, expected_score(self.elo0)) - misfit(counts, expected_score(self.elo1))
    }

    pub fn verdict(&self, pairs: Pairs) -> Option<Verdict> {
        let ([lower, upper], llr) = (self.bounds(), self.llr(pairs));
        (llr <= lower).then_some(Verdict::H0).or((llr >= upper).then_some(Verdict::H1))
    }
}

/// The log-likelihood that is lost by demanding this mean score.
///
/// The best distribution with that mean divides each observed frequency by
/// `1 + tilt * (score - mean)`, where the Lagrange multiplier `tilt` is found by bisection.
fn misfit(counts: [f64; 5], mean: f64) -> f64 {
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..60 {
        let tilt = f64::midpoint(low, high);
        match weighted_sum(counts, |score| (score - mean) / (1.0 + tilt * (score - mean))) > 0.0 {
            true => low = tilt,
            false => high = tilt,
        }
    }
    let tilt = f64::midpoint(low, high);
    weighted_sum(counts, |score| (tilt * (score - mean)).ln_1p())
}

/// The expected values come from SciPy: `norm.interval` and `sem` for Elo, and for the ratio a
/// direct numerical maximisation (SLSQP) of each hypothesis's likelihood over all distributions.
#[cfg(test)]
mod tests {
    use super::*;

    fn test(elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.1 }
    }

    fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found - expected).abs() < tolerance, "{found} is not {expected}");
    }

    #[test]
    fn elo_and_its_interval() {
        for (pairs, difference, error) in [
            ([39, 2226, 31451, 2412, 40], 0.9030, 0.6625),
            ([20, 110, 260, 130, 30], 12.6396, 12.9656),
            ([60, 12, 130, 9, 39], -31.3540, 27.8255),
            ([3, 0, 9, 0, 14], 156.8442, 118.9123),
        ] {
            let elo = Elo::new(pairs).unwrap();
            assert_near(elo.difference, difference, 1e-4);
            assert_near(elo.error, error, 1e-4);
        }
    }

    #[test]
    fn too_few_games_bound_nothing() {
        let unbounded = |difference| Some(Elo { difference, error: f64::INFINITY });
        assert_eq!(Elo::new([0; 5]), None);
        assert_eq!(Elo::new([0, 0, 3, 0, 0]), unbounded(0.0));
        assert_eq!(Elo::new([1, 0, 0, 0, 1]), unbounded(0.0));
        assert_eq!(Elo::new([0, 0, 0, 0, 3]), unbounded(f64::INFINITY));
        assert_eq!(Elo::new([3, 0, 0, 0, 0]), unbounded(f64::NEG_INFINITY));
    }

    #[test]
    fn the_likelihood_ratio() {
        for (pairs, elo0, elo1, llr) in [
            ([39, 2226, 31451, 2412, 40], 0.0, 2.0, -1.6893),
            ([20, 110, 260, 130, 30], 0.0, 5.0, 1.1578),
            ([60, 12, 130, 9, 39], -5.0, 5.0, -1.5516),
            ([3, 0, 9, 0, 14], 0.0, 50.0, 2.0586),
            ([0, 0, 0, 0, 10], 0.0, 5.0, 0.1429),
        ] {
            assert_near(test(elo0, elo1).llr(pairs), llr, 5e-4);
        }
    }

    /// The ratio grows in proportion to the pairs.
    #[test]
    fn a_hypothesis_is_accepted_at_its_bound() {
        let [lower, upper] = test(0.0, 5.0).bounds();
        assert_near(lower, -2.2513, 1e-4);
        assert_near(upper, 2.8904, 1e-4);
        let gain = |k: u64| test(0.0, 5.0).verdict([20, 110, 260, 130, 30].map(|n| k * n));
        assert_eq!([0, 2, 3].map(gain), [None, None, Some(Verdict::H1)]);
        let loss = |k: u64| test(-5.0, 5.0).verdict([60, 12, 130, 9, 39].map(|n| k * n));
        assert_eq!([1, 2].map(loss), [None, Some(Verdict::H0)]);
    }
}
