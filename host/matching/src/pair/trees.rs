//! Boosted trees that correct the linear score. Each tree asks the same question at every node of a level.

use std::fmt;
use std::str::FromStr;

pub const DEPTH: usize = 4;

pub struct Tree {
    /// Each asks whether the feature at an index is above a threshold.
    pub splits: [(usize, f32); DEPTH],
    pub leaves: [f32; 1 << DEPTH],
}

impl Tree {
    pub fn score(&self, values: &[f32]) -> f32 {
        let is_above =
            |&(feature, threshold): &(usize, f32)| values.get(feature).is_some_and(|value| *value > threshold);
        self.leaves[self.splits.iter().fold(0, |leaf, split| 2 * leaf + usize::from(is_above(split)))]
    }
}

/// The splits, as `feature>threshold`, and then the leaves.
impl fmt::Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.splits.iter().try_for_each(|(feature, threshold)| write!(out, "{feature}>{threshold:.3} "))?;
        write!(out, "{}", self.leaves.map(|leaf| format!("{leaf:.3}")).join(" "))
    }
}

impl FromStr for Tree {
    type Err = ();

    fn from_str(line: &str) -> Result<Self, ()> {
        let words: Vec<_> = line.split(' ').collect();
        let split = |word: &&str| {
            word.split_once('>').and_then(|(feature, threshold)| feature.parse().ok().zip(threshold.parse().ok()))
        };
        let splits: Vec<_> = words.iter().map_while(split).collect();
        let leaves: Vec<_> = words.iter().filter_map(|word| word.parse().ok()).collect();
        Ok(Self { splits: splits.try_into().map_err(drop)?, leaves: leaves.try_into().map_err(drop)? })
    }
}
