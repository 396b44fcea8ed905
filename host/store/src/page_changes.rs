//! Saves a checkpoint's page changes. All but retries are batched, to save round trips to the database.

use std::collections::HashSet;
use std::ops::RangeFrom;

use sqlx::{AssertSqlSafe, query};

use super::frontier::retry_turn;
use super::json::to_json;
use super::{ROWS_IN_STATEMENT, Result, Transaction, parameters};
use model::clock::Millis;
use model::{LastRead, PageChange, PageKey, Shop};

pub(super) async fn save(
    transaction: &mut Transaction,
    shop: &Shop,
    changes: &[(PageKey, PageChange)],
    positions: &mut RangeFrom<i64>,
) -> Result<()> {
    for changes in batches_of_distinct_pages(changes) {
        let (mut read, mut kept, mut confirmed) = (Vec::new(), Vec::new(), Vec::new());
        for (page, change) in changes {
            match change {
                PageChange::Read(reading) => read.push((*page, reading.as_ref())),
                PageChange::Unread => kept.push(*page),
                PageChange::Confirmed { read_at } => {
                    kept.push(*page);
                    confirmed.push((*page, *read_at));
                }
                PageChange::Retry { failed_reader } => {
                    let retry = query(
                        "UPDATE pages SET turn = $3, failed_reader = $4, tries = tries + 1 WHERE shop = $1 AND page = $2",
                    );
                    let retry = retry.bind(&*shop.name).bind(page.0).bind(positions.next().map(retry_turn));
                    retry.bind(*failed_reader).execute(&mut **transaction).await?;
                }
            }
        }
        if !read.is_empty() {
            dequeue_read(transaction, shop, &read).await?;
        }
        if !kept.is_empty() {
            dequeue_with_products(transaction, shop, &kept).await?;
        }
        if !confirmed.is_empty() {
            mark_seen(transaction, shop, &confirmed).await?;
        }
    }
    Ok(())
}

/// Splits the changes into batches of at most `ROWS_IN_STATEMENT` in which no page occurs twice, so that the changes of
/// one batch may be applied in any order.
fn batches_of_distinct_pages(changes: &[(PageKey, PageChange)]) -> Vec<&[(PageKey, PageChange)]> {
    let mut pages = HashSet::new();
    let batches = changes.chunk_by(|(page, _), (next, _)| {
        pages.insert(*page);
        let goes_on = !pages.contains(next) && pages.len() < ROWS_IN_STATEMENT;
        if !goes_on {
            pages.clear();
        }
        goes_on
    });
    batches.collect()
}

/// Builds `count` branches for a `CASE page`. The pages' keys are bound from `$2` on, and the `THEN` values from
/// `first_value` on.
fn branches(count: usize, first_value: usize) -> String {
    (0..count).map(|row| format!(" WHEN ${} THEN ${}", 2 + row, first_value + row)).collect()
}

async fn dequeue_read(
    transaction: &mut Transaction,
    shop: &Shop,
    reads: &[(PageKey, Option<&LastRead>)],
) -> Result<()> {
    let count = reads.len();
    let mut dequeue = query(AssertSqlSafe(format!(
        "UPDATE pages SET turn = NULL, last_read = CASE page{} END, url = CASE WHEN CASE page{} END = 1 THEN url END
         WHERE shop = $1 AND page IN ({})",
        branches(count, 2 + count),
        branches(count, 2 + 2 * count),
        parameters(2, count)
    )));
    // A referrer, or a page whose reading may be overturned, keeps its address until the crawl ends.
    let keeps_address = |read: &LastRead| read.had_links || !read.premises.is_empty();
    dequeue = reads.iter().fold(dequeue.bind(&*shop.name), |query, (page, _)| query.bind(page.0));
    dequeue = reads.iter().fold(dequeue, |query, (_, read)| query.bind(read.map(to_json)));
    dequeue = reads.iter().fold(dequeue, |query, (_, read)| query.bind(i64::from(read.is_some_and(keeps_address))));
    dequeue.execute(&mut **transaction).await?;
    Ok(())
}

/// Dequeues pages that were skipped, failed or found unchanged. Only the products of each page's latest reading carry
/// over to this crawl, so that a product that had already left the page stays missing.
async fn dequeue_with_products(transaction: &mut Transaction, shop: &Shop, pages: &[PageKey]) -> Result<()> {
    let (listed, crawl) = (parameters(2, pages.len()), parameters(2 + pages.len(), 1));
    let on_pages =
        |sql: String| pages.iter().fold(query(AssertSqlSafe(sql)).bind(&*shop.name), |query, page| query.bind(page.0));
    let dequeue = on_pages(format!("UPDATE pages SET turn = NULL, url = NULL WHERE shop = $1 AND page IN ({listed})"));
    dequeue.execute(&mut **transaction).await?;
    let keep = on_pages(format!(
        "UPDATE products SET crawl = {crawl} WHERE shop = $1 AND page IN ({listed}) AND gone_at IS NULL
             AND (page, crawl) IN (
                 SELECT page, MAX(crawl) FROM products WHERE shop = $1 AND page IN ({listed}) AND crawl <> {crawl}
                 GROUP BY page)"
    ));
    keep.bind(shop.crawl).execute(&mut **transaction).await?;
    Ok(())
}

/// Sets `last_seen` to this visit's time for the products that each page had at its last reading. `pages` pairs each
/// page with the time of that reading.
async fn mark_seen(transaction: &mut Transaction, shop: &Shop, pages: &[(PageKey, Millis)]) -> Result<()> {
    let count = pages.len();
    let mut seen = query(AssertSqlSafe(format!(
        "UPDATE products SET last_seen = {}
         WHERE shop = $1 AND page IN ({}) AND gone_at IS NULL AND last_seen >= CASE page{} END",
        parameters(2 + 2 * count, 1),
        parameters(2, count),
        branches(count, 2 + count)
    )));
    seen = pages.iter().fold(seen.bind(&*shop.name), |query, (page, _)| query.bind(page.0));
    seen = pages.iter().fold(seen, |query, (_, read_at)| query.bind(*read_at));
    seen.bind(shop.visited_at).execute(&mut **transaction).await?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_ends_before_a_page_that_it_already_has() {
        let lengths = |pages: &[i64]| {
            let changes: Vec<_> = pages.iter().map(|&page| (PageKey(page), PageChange::Unread)).collect();
            batches_of_distinct_pages(&changes).iter().map(|batch| batch.len()).collect::<Vec<_>>()
        };
        assert_eq!(lengths(&[1, 2, 3, 1, 2, 2]), [3, 2, 1]);
        assert_eq!(lengths(&Vec::from_iter(0..=ROWS_IN_STATEMENT as i64)), [ROWS_IN_STATEMENT, 1]);
    }
}
