//! Asks about the store's offers: each batch of questions is recorded before a reviewer sees it.

use std::sync::Arc;

use anyhow::Result;
use model::review::{Reviewer, ShownPair};
use model::text::counted;
use sandbox::Sandbox;
use store::Store;

use super::{StoredCatalog, last_threshold};
use crate::reading::in_background;
use crate::review::Questions;
use crate::review::progress::USABLE_PAIRS;

pub const NOTHING_TO_ASK: &str =
    "no pair is left to review; crawl more shops that sell the same goods, and run `mehman match`";

/// Reads the catalog, and draws the test's pairs if it has none yet or has grown much.
pub async fn prepare(store: &Store, sandbox: &Arc<Sandbox>) -> Result<Questions> {
    let stored = StoredCatalog::load(store, sandbox).await?;
    let (reviews, threshold) = (store.reviews.all().await?, last_threshold(store).await?);
    let draw = move || {
        let questions = Questions::new(stored, &reviews, threshold);
        let drawn = questions.draw(&reviews);
        (questions, drawn)
    };
    let (questions, drawn) = in_background(draw).await;
    store.reviews.add(&drawn).await?;
    let test_pairs = store.reviews.all().await?.iter().filter(|review| review.is_for_test()).count();
    if (1..USABLE_PAIRS).contains(&test_pairs) {
        tracing::warn!(
            "This catalog gives the test only {}, and a usable one has {USABLE_PAIRS}. Crawl more shops that sell the same goods.",
            counted(test_pairs, "pair")
        );
    }
    Ok(questions)
}

/// The next pairs for the reviewer, at most `count`, in the order in which to ask them.
pub async fn ask(
    store: &Store,
    questions: &mut Questions,
    reviewer: &Reviewer,
    count: usize,
) -> Result<Vec<ShownPair>> {
    let reviews = store.reviews.all().await?;
    let chosen = tokio::task::block_in_place(|| questions.next(&reviews, reviewer, count));
    let mut pairs = store.reviews.shown(&store.reviews.add(&chosen).await?).await?;
    pairs.retain(|pair| pair.review.is_open_to(reviewer));
    Ok(pairs)
}
