//! Grows a forest by gradient boosting. A feature that speaks for a match can only raise the score, and the reverse.
//!
//! Most matches in the training data are made by adding noise, so the trees could otherwise learn the noise's quirks.

use matching::forest::{Direction, Features, Forest, Node, Split};
use rayon::prelude::*;

/// A feature's values are cut into at most this many bins.
const MAX_BINS: usize = 32;
/// Keeps the score of a leaf with few rows near zero.
const PENALTY: f32 = 5.0;
/// Each tree sees this share of the rows and of the features, so that no few of them decide.
const SAMPLED_SHARE: f32 = 0.6;

pub struct Row {
    pub features: Features,
    pub is_positive: bool,
    pub weight: f32,
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub trees: usize,
    pub depth: usize,
    pub learning_rate: f32,
}

/// One feature of all rows.
struct Column {
    feature: u16,
    direction: Direction,
    /// A value in bin `n` exceeds the first `n` thresholds.
    thresholds: Vec<f32>,
    bins: Vec<u8>,
}

/// The sums of the loss's first and second derivatives over some rows.
#[derive(Clone, Copy, Default)]
struct Sums(f32, f32);

/// The least and the greatest score that a node may have, so that the splits above it keep their directions.
type Bounds = (f32, f32);

struct Grower<'a> {
    columns: Vec<&'a Column>,
    derivatives: &'a [Sums],
    nodes: Vec<Node>,
}

struct Choice<'a> {
    gain: f32,
    column: &'a Column,
    bin: usize,
    /// Halfway between the scores of the two sides.
    middle: f32,
}

pub fn grow(rows: &[&Row], shape: Shape) -> Forest {
    let feature_count = rows.first().map_or(0, |row| row.features.0.len());
    let columns: Vec<_> = (0..feature_count).into_par_iter().map(|feature| Column::of(rows, feature)).collect();
    let (mut chance, mut scores) = (fastrand::Rng::with_seed(1), vec![0.0f32; rows.len()]);
    let mut forest = Forest::default();
    for _ in 0..if rows.is_empty() { 0 } else { shape.trees } {
        let derivatives: Vec<_> = rows.iter().zip(&scores).map(|(row, score)| derivatives(row, *score)).collect();
        let sampled = columns.iter().filter(|_| chance.f32() < SAMPLED_SHARE).collect();
        let mut grower = Grower { columns: sampled, derivatives: &derivatives, nodes: Vec::new() };
        let sampled: Vec<_> = (0..rows.len()).filter(|_| chance.f32() < SAMPLED_SHARE).collect();
        grower.add_node(&sampled, (f32::MIN, f32::MAX), shape.depth);
        // The scores are rounded as they will be written, so the figures that the trainer prints are the binary's.
        grower
            .nodes
            .iter_mut()
            .for_each(|node| node.score = (1000.0 * shape.learning_rate * node.score).round() / 1000.0);
        let tree = Forest(vec![grower.nodes]);
        scores.par_iter_mut().zip(rows).for_each(|(score, row)| *score += tree.log_odds(&row.features));
        forest.0.extend(tree.0);
    }
    forest
}

fn derivatives(row: &Row, score: f32) -> Sums {
    let probability = 1.0 / (1.0 + (-score).exp());
    Sums(row.weight * (f32::from(row.is_positive) - probability), row.weight * probability * (1.0 - probability))
}

impl Column {
    fn of(rows: &[&Row], feature: usize) -> Self {
        let value = |row: &&Row| row.features.0[feature].value;
        let mut values: Vec<_> = rows.iter().map(value).collect();
        values.sort_unstable_by(f32::total_cmp);
        // Most features are mostly at their least value, which would otherwise take most of the bins.
        let rest = &values[values.partition_point(|it| *it == values[0]) - 1..];
        let mut edges: Vec<_> = rest.iter().step_by(rest.len().div_ceil(MAX_BINS - 1)).chain(rest.last()).collect();
        edges.dedup();
        let mut thresholds: Vec<_> = edges.windows(2).map(|it| (500.0 * (it[0] + it[1])).round() / 1000.0).collect();
        thresholds.dedup();
        let bins =
            rows.iter().map(|row| thresholds.partition_point(|threshold| value(row) > *threshold) as u8).collect();
        Self { feature: feature as u16, direction: rows[0].features.0[feature].direction, thresholds, bins }
    }
}

impl Sums {
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    fn score(self, (least, greatest): Bounds) -> f32 {
        (self.0 / (self.1 + PENALTY)).clamp(least, greatest)
    }

    /// How far the loss falls when these rows get their score.
    fn gain(self, bounds: Bounds) -> f32 {
        let score = self.score(bounds);
        self.0 * score - (self.1 + PENALTY) * score * score / 2.0
    }
}

impl<'a> Grower<'a> {
    fn add_node(&mut self, rows: &[usize], bounds: Bounds, depth: usize) {
        let total = rows.iter().fold(Sums::default(), |sums, &row| sums.plus(self.derivatives[row]));
        let index = self.nodes.len();
        self.nodes.push(Node { score: total.score(bounds), split: None });
        let columns = self.columns.par_iter().filter(|_| depth > 0);
        let choices: Vec<_> = columns.filter_map(|column| self.best_split(column, rows, total, bounds)).collect();
        let Some(Choice { column, bin, middle, .. }) = choices.into_iter().max_by(|a, b| a.gain.total_cmp(&b.gain))
        else {
            return;
        };
        let (lower, upper) = ((bounds.0, middle), (middle, bounds.1));
        let (bounds_below, bounds_above) = match column.direction {
            Direction::For => (lower, upper),
            Direction::Against => (upper, lower),
            Direction::Either => (bounds, bounds),
        };
        let (below, above): (Vec<_>, Vec<_>) = rows.iter().partition(|&&row| usize::from(column.bins[row]) <= bin);
        self.add_node(&below, bounds_below, depth - 1);
        let split =
            Split { feature: column.feature, threshold: column.thresholds[bin], above: self.nodes.len() as u16 };
        self.nodes[index].split = Some(split);
        self.add_node(&above, bounds_above, depth - 1);
    }

    fn best_split(&self, column: &'a Column, rows: &[usize], total: Sums, bounds: Bounds) -> Option<Choice<'a>> {
        const LEAST_GAIN: f32 = 0.3;
        let mut by_bin = [Sums::default(); MAX_BINS + 1];
        for &row in rows {
            let sums = &mut by_bin[usize::from(column.bins[row])];
            *sums = sums.plus(self.derivatives[row]);
        }
        let mut below = Sums::default();
        let choices = by_bin[..column.thresholds.len()].iter().enumerate().filter_map(|(bin, sums)| {
            below = below.plus(*sums);
            let above = Sums(total.0 - below.0, (total.1 - below.1).max(0.0));
            let rise = above.score(bounds) - below.score(bounds);
            let is_allowed = match column.direction {
                Direction::For => rise > 0.0,
                Direction::Against => rise < 0.0,
                Direction::Either => true,
            };
            let gain = below.gain(bounds) + above.gain(bounds) - total.gain(bounds);
            let middle = (below.score(bounds) + above.score(bounds)) / 2.0;
            (is_allowed && gain > LEAST_GAIN).then_some(Choice { gain, column, bin, middle })
        });
        choices.max_by(|one, other| one.gain.total_cmp(&other.gain))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forest_learns_a_feature_only_in_its_direction() {
        let row = |is_positive: bool, add: fn(&mut Features, &'static str, bool)| {
            let mut features = Features::default();
            add(&mut features, "telling", is_positive);
            Row { features, is_positive, weight: 100.0 }
        };
        let probability_of_positive = |add| {
            let rows: Vec<_> = (0..40).map(|index| row(index % 2 == 0, add)).collect();
            let forest = grow(&rows.iter().collect::<Vec<_>>(), Shape { trees: 60, depth: 2, learning_rate: 0.2 });
            forest.probability(&rows[0].features)
        };
        assert!(probability_of_positive(Features::favour) > 0.95);
        assert!((0.4..0.6).contains(&probability_of_positive(Features::against)));
    }
}
