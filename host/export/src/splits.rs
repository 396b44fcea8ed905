//! Assigns shops to train, validation and test by name alone, so that a shop keeps its split as the dataset grows.

use std::fmt;
use std::str::FromStr;

pub const SPLITS: [&str; 3] = ["train", "validation", "test"];

#[derive(Clone, Copy, Default)]
pub struct Splits {
    pub ratios: Ratios,
    pub seed: Option<u64>,
}

impl Splits {
    /// The split of a cluster. Exports of matches are split by product instead of by shop.
    pub fn of_cluster(&self, id: i64) -> &'static str {
        self.of(&format!("cluster {id}"))
    }

    pub fn has_test(&self) -> bool {
        self.ratios.0[2] > 0
    }

    pub fn of(&self, shop: &str) -> &'static str {
        let ([train, validation, test], name) =
            (self.ratios.0, self.seed.map_or(shop.into(), |seed| format!("{seed} {shop}")));
        match model::digest(name.as_bytes()).rem_euclid(train + validation + test) {
            lot if lot < train => SPLITS[0],
            lot if lot < train + validation => SPLITS[1],
            _ => SPLITS[2],
        }
    }
}

/// The shares of the splits, reduced to lowest terms so that 80,10,10 and 8,1,1 assign shops alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratios([i64; 3]);

impl Default for Ratios {
    fn default() -> Self {
        Self([8, 1, 1])
    }
}

impl FromStr for Ratios {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FAULT: &str = "expected the shares of train, validation and test, as in 80,10,10";
        let thousandths = |share: &str| share.trim().parse::<f64>().ok().filter(|it| (0.0..=1e6).contains(it));
        let shares: Option<Vec<_>> =
            text.split([',', '/', ':']).map(|it| Some((1000.0 * thousandths(it)?).round() as i64)).collect();
        let shares: [i64; 3] = shares.and_then(|shares| shares.try_into().ok()).ok_or(FAULT)?;
        let divisor = Some(shares.into_iter().fold(0, greatest_common_divisor)).filter(|it| *it > 0).ok_or(FAULT)?;
        Ok(Self(shares.map(|share| share / divisor)))
    }
}

impl fmt::Display for Ratios {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.0[0], self.0[1], self.0[2])
    }
}

fn greatest_common_divisor(one: i64, other: i64) -> i64 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratios_are_read_as_people_write_them() {
        for text in ["80,10,10", "0.8, 0.1, 0.1", "8:1:1", "80/10/10"] {
            assert_eq!(text.parse(), Ok(Ratios::default()));
        }
        assert!(
            ["80,20", "0,0,0", "8,1,-1", "8,1,x", "0,8,0,1,0,1"].iter().all(|text| text.parse::<Ratios>().is_err())
        );
    }
}
