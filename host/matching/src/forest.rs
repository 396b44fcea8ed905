//! Boosted decision trees, and the named features that they read. The trainer grows them, and writes them as text.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

/// Which way a larger value of a feature may move the score. The trainer holds every tree to it.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    For,
    Against,
    Either,
}

pub struct Feature {
    /// A phrase that users see as evidence. Several features may share one.
    pub name: &'static str,
    pub direction: Direction,
    pub value: f32,
}

/// A tree knows a feature by its index, so every case must note the same features in the same order.
#[derive(Default)]
pub struct Features(pub Vec<Feature>);

impl Features {
    pub fn favour(&mut self, name: &'static str, value: impl Into<f32>) {
        self.0.push(Feature { name, direction: Direction::For, value: value.into() });
    }

    pub fn against(&mut self, name: &'static str, value: impl Into<f32>) {
        self.0.push(Feature { name, direction: Direction::Against, value: value.into() });
    }

    pub fn either(&mut self, name: &'static str, value: impl Into<f32>) {
        self.0.push(Feature { name, direction: Direction::Either, value: value.into() });
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    /// The log odds that the tree adds for a case that ends here. For a split it is the mean of the cases below.
    pub score: f32,
    pub split: Option<Split>,
}

/// A case goes on to the next node, or to the node `above` if its feature exceeds the threshold.
#[derive(Clone, Copy)]
pub struct Split {
    pub feature: u16,
    pub threshold: f32,
    pub above: u16,
}

/// Each tree is its nodes in preorder.
#[derive(Clone, Default)]
pub struct Forest(pub Vec<Vec<Node>>);

impl Forest {
    pub fn log_odds(&self, features: &Features) -> f32 {
        self.0.iter().zip(self.leaves(features)).map(|(tree, leaf)| tree[leaf].score).sum()
    }

    /// For each tree, the index of the leaf in which the case ends.
    pub fn leaves(&self, features: &Features) -> impl Iterator<Item = usize> {
        self.0.iter().filter_map(|tree| path(tree, features).last())
    }

    pub fn probability(&self, features: &Features) -> f32 {
        1.0 / (1.0 + (-self.log_odds(features)).exp())
    }

    /// How far the splits on each feature moved the log odds.
    pub fn contributions(&self, features: &Features) -> Vec<f32> {
        let mut contributions = vec![0.0; features.0.len()];
        for tree in &self.0 {
            for (parent, child) in path(tree, features).zip(path(tree, features).skip(1)) {
                if let Some(split) = tree[parent].split {
                    contributions[usize::from(split.feature)] += tree[child].score - tree[parent].score;
                }
            }
        }
        contributions
    }
}

/// The indices of the nodes that a case passes.
fn path(tree: &[Node], features: &Features) -> impl Iterator<Item = usize> {
    let next = |&index: &usize| {
        let split = tree[index].split?;
        let is_above = features.0[usize::from(split.feature)].value > split.threshold;
        Some(if is_above { usize::from(split.above) } else { index + 1 })
    };
    std::iter::successors(Some(0), next)
}

/// A tree on each line. A leaf is its score, and a split is `score:feature>threshold:above`.
impl fmt::Display for Forest {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let written = |Node { score, split }: &Node| match split {
            Some(Split { feature, threshold, above }) => format!("{score:.3}:{feature}>{threshold}:{above}"),
            None => format!("{score:.3}"),
        };
        self.0.iter().try_for_each(|tree| writeln!(out, "{}", tree.iter().map(written).collect::<Vec<_>>().join(" ")))
    }
}

impl FromStr for Forest {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let node = |written: &str| {
            let parts: Vec<_> = written.split([':', '>']).collect();
            let split = match parts[1..] {
                [feature, threshold, above] => {
                    Some(Split { feature: feature.parse()?, threshold: threshold.parse()?, above: above.parse()? })
                }
                _ => None,
            };
            ensure!(split.is_some() || parts.len() == 1, "a split has four parts");
            anyhow::Ok(Node { score: parts[0].parse()?, split })
        };
        let tree = |line: &str| line.split(' ').map(|it| node(it).with_context(|| format!("node {it}"))).collect();
        text.lines().filter(|line| !line.starts_with('#')).map(tree).collect::<Result<_>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forest_is_read_as_written_and_credits_the_feature_that_decided() {
        let text = "0.000:1>0.5:2 -1.000 2.000\n0.500\n";
        let forest: Forest = text.parse().unwrap();
        assert_eq!(forest.to_string(), text);

        let mut features = Features::default();
        features.favour("unused", 1.0);
        features.favour("used", 1.0);
        assert!((forest.probability(&features) - 0.924).abs() < 0.001);
        assert_eq!(forest.contributions(&features), [0.0, 2.0]);
    }
}
