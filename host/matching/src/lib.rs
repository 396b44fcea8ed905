//! Groups the offers of many shops into products, and understands their titles.
//!
//! A `catalog` holds all offers in memory and learns from them which words matter. `candidates` finds the offers worth
//! comparing, `pair` judges two of them, and `clustering` joins them. All of these are pure, so a later run over the
//! same offers gives what a fresh one would. `stored` runs them on the store's products, and writes what has changed.
//! `review` chooses the pairs to ask a reviewer about, and estimates the matcher's accuracy from the answers.

pub mod candidates;
pub mod catalog;
pub mod clustering;
pub mod fitted;
pub mod forest;
pub mod measures;
pub mod pair;
pub mod reading;
pub mod review;
pub mod stored;
#[cfg(test)]
mod tests;
pub mod titles;
