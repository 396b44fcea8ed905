//! Grows the matcher's trees by gradient boosting.

use matching::pair::trees::{DEPTH, Tree};

const TREES: usize = 200;
const LEARNING_RATE: f32 = 0.07;
/// Keeps a leaf with few pairs near zero.
const PENALTY: f32 = 3.0;
const THRESHOLDS_OF_FEATURE: usize = 12;

pub struct Row {
    pub values: Vec<f32>,
    /// The log odds that the model gives so far.
    pub score: f32,
    pub is_match: bool,
    pub weight: f32,
}

/// For each leaf, the sums of the loss's first and second derivatives.
type Sums = [(f32, f32); 1 << DEPTH];

pub fn grow(mut rows: Vec<Row>) -> Vec<Tree> {
    let splits = possible_splits(&rows);
    let grow_one = |_| {
        let tree = best_tree(&rows, &splits);
        rows.iter_mut().for_each(|row| row.score += tree.score(&row.values));
        tree
    };
    if splits.is_empty() { Vec::new() } else { (0..TREES).map(grow_one).collect() }
}

/// Each split, with the side that each row falls on.
fn possible_splits(rows: &[Row]) -> Vec<((usize, f32), Vec<u8>)> {
    let mut splits = Vec::new();
    for feature in 0..rows.first().map_or(0, |row| row.values.len()) {
        let mut values: Vec<_> = rows.iter().map(|row| row.values[feature]).collect();
        values.sort_by(f32::total_cmp);
        let mut quantiles: Vec<_> =
            values.iter().step_by(values.len().div_ceil(THRESHOLDS_OF_FEATURE)).chain(values.last()).collect();
        quantiles.dedup();
        // Thresholds are written with three decimals.
        for threshold in quantiles.windows(2).map(|pair| (500.0 * (pair[0] + pair[1])).round() / 1000.0) {
            splits.push((
                (feature, threshold),
                rows.iter().map(|row| u8::from(row.values[feature] > threshold)).collect(),
            ));
        }
    }
    splits
}

fn best_tree(rows: &[Row], splits: &[((usize, f32), Vec<u8>)]) -> Tree {
    let derivatives = |row: &Row| {
        let probability = 1.0 / (1.0 + (-row.score).exp());
        (row.weight * (f32::from(row.is_match) - probability), row.weight * probability * (1.0 - probability))
    };
    let derivatives: Vec<_> = rows.iter().map(derivatives).collect();
    let (mut leaves, mut tree) =
        (vec![0u8; rows.len()], Tree { splits: Default::default(), leaves: Default::default() });
    for level in 0..DEPTH {
        let sums = |sides: &[u8]| {
            let mut sums = Sums::default();
            for ((leaf, side), (first, second)) in leaves.iter().zip(sides).zip(&derivatives) {
                let sum = &mut sums[usize::from(2 * leaf + side)];
                *sum = (sum.0 + first, sum.1 + second);
            }
            sums
        };
        let gain = |sums: &Sums| sums.iter().map(|(first, second)| first * first / (second + PENALTY)).sum::<f32>();
        let tried = splits.iter().map(|(split, sides)| (*split, sides, sums(sides)));
        let Some((split, sides, sums)) = tried.max_by(|one, other| gain(&one.2).total_cmp(&gain(&other.2))) else {
            break;
        };
        leaves.iter_mut().zip(sides).for_each(|(leaf, side)| *leaf = 2 * *leaf + side);
        tree.splits[level] = split;
        tree.leaves = sums.map(|(first, second)| LEARNING_RATE * first / (second + PENALTY));
    }
    tree
}
