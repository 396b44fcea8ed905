//! The rows of `export candidates`: the pairs that are worth scoring with a model of the user's own.

use anyhow::Result;

use super::Selection;
use super::benchmark::pair_rows;
use super::sink::Writer;
use matching::reading::in_background;
use matching::review::pool::Pool;
use matching::stored::{StoredCatalog, last_threshold};

pub async fn write(selection: &Selection<'_>, write: Writer<'_>) -> Result<()> {
    let (store, mut stored) = (selection.store, StoredCatalog::load(selection.store, selection.sandbox).await?);
    let (reviews, threshold) = (store.reviews.all().await?, last_threshold(store).await?);
    let find_pairs = move || {
        stored.learn_from(&reviews);
        let pairs: Vec<_> = Pool::new(&stored, threshold).pairs.into_iter().map(|pair| pair.offers).collect();
        (stored, pairs)
    };
    let (stored, pairs) = in_background(find_pairs).await;
    pair_rows::each_stored(selection, &stored, &pairs, |_, sides| write(pair_rows::offers(sides))).await
}
