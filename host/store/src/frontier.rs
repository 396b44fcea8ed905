//! A crawl's frontier. It is kept here and not in memory, so that a large shop needs no more memory than a small one.

use std::collections::HashMap;
use std::ops::RangeFrom;
use std::sync::Arc;

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::json::from_json;
use super::{Database, Error, ROWS_IN_STATEMENT, Result, Transaction, padded, parameters, value_rows};
use model::{LastRead, NewPage, PageKey, PageKind, QueuedPage, Shop};

/// Queue order, the column `turn`: the page's rank in the high bits, its position within that rank in the low 40.
const POSITION_BITS: u32 = 40;
const RETRY_RANK: i64 = 4;

fn turn(page: &NewPage, position: i64) -> i64 {
    let (rank, position) = match page.kind {
        PageKind::ProductSitemap => (0, position),
        PageKind::Sitemap => (1, position),
        PageKind::Product => (2, position),
        // Doubtful pages are ordered by their hashes, so that the first ones are a fair sample of all.
        PageKind::Doubtful => (3, page.key.0 & ((1 << POSITION_BITS) - 1)),
        PageKind::Linked => (3, position),
    };
    rank << POSITION_BITS | position
}

pub(super) fn retry_turn(position: i64) -> i64 {
    RETRY_RANK << POSITION_BITS | position
}

#[derive(FromRow)]
struct Row {
    page: i64,
    url: Option<String>,
    referrer: Option<i64>,
    kind: String,
    depth: i64,
    lastmod: Option<i64>,
    tries: i64,
    failed_reader: Option<i64>,
    last_read: Option<String>,
    covered_products: i64,
    live_products: i64,
    feed_seen_at: Option<i64>,
}

impl Row {
    fn into_page(self) -> Result<QueuedPage> {
        let has_live_products = self.live_products > 0;
        let last_read: Option<LastRead> = self.last_read.as_deref().map(from_json).transpose()?;
        // Skipping an unchanged page could lose products that now belong to another page, or keep a price that the feed
        // wrote after the page was last read. In both cases the last reading is dropped, so that the page is parsed
        // again.
        let still_stands = |read: &LastRead| {
            (!read.had_products || has_live_products) && self.feed_seen_at.is_none_or(|time| time <= read.at)
        };
        Ok(QueuedPage {
            key: PageKey(self.page),
            url: self.url,
            referrer: self.referrer.map(PageKey),
            kind: self.kind.parse().map_err(Error::damaged)?,
            depth: self.depth,
            lastmod: self.lastmod,
            tries: self.tries,
            failed_reader: self.failed_reader,
            last_read: last_read.filter(still_stands),
            is_covered: self.covered_products > 0,
            has_live_products,
        })
    }
}

macro_rules! select_pages {
    ($rest:literal) => {
        query_as(concat!(
            "SELECT pages.*,
                 (SELECT COUNT(*) FROM products WHERE products.shop = pages.shop AND products.page = pages.page
                     AND products.crawl = pages.crawl AND last_seen >= pages.crawl) AS covered_products,
                 (SELECT COUNT(*) FROM products WHERE products.shop = pages.shop AND products.page = pages.page
                     AND gone_at IS NULL) AS live_products,
                 (SELECT MAX(feed_seen_at) FROM products WHERE products.shop = pages.shop AND products.page = pages.page
                     ) AS feed_seen_at
             FROM pages WHERE shop = $1 AND crawl = $2 ",
            $rest
        ))
    };
}

#[derive(Clone)]
pub struct Frontier {
    pub(crate) db: Arc<Database>,
}

impl Frontier {
    /// The first pages in the queue of the shop's newest crawl.
    pub async fn next_pages(&self, shop: &str, crawl: i64, most: u32) -> Result<Vec<QueuedPage>> {
        let next = select_pages!("AND turn IS NOT NULL ORDER BY turn LIMIT $3 + 0");
        let rows = next.bind(shop).bind(crawl).bind(i64::from(most)).fetch_all(&self.db.pool).await?;
        rows.into_iter().map(Row::into_page).collect()
    }

    /// A page that this crawl has queued, whether or not it still waits.
    pub async fn page(&self, shop: &str, crawl: i64, key: PageKey) -> Result<Option<QueuedPage>> {
        let page = select_pages!("AND page = $3").bind(shop).bind(crawl).bind(key.0);
        page.fetch_optional(&self.db.pool).await?.map(Row::into_page).transpose()
    }

    /// The next pages, by key, that this crawl has read and still has the address of.
    pub async fn read_pages_after(&self, shop: &str, crawl: i64, key: PageKey, most: usize) -> Result<Vec<QueuedPage>> {
        let next = select_pages!("AND page > $3 AND turn IS NULL AND url IS NOT NULL ORDER BY page LIMIT $4 + 0");
        let rows = next.bind(shop).bind(crawl).bind(key.0).bind(most as i64).fetch_all(&self.db.pool).await?;
        rows.into_iter().map(Row::into_page).collect()
    }

    /// Which of `keys` this crawl has already queued, and as what.
    pub async fn queued_kinds(&self, shop: &str, crawl: i64, keys: &[PageKey]) -> Result<HashMap<PageKey, PageKind>> {
        let mut kinds = HashMap::new();
        for keys in keys.chunks(ROWS_IN_STATEMENT).map(padded) {
            let listed = parameters(3, keys.len());
            let sql = format!("SELECT page, kind FROM pages WHERE shop = $1 AND crawl = $2 AND page IN ({listed})");
            let select = query_as::<_, (i64, String)>(AssertSqlSafe(sql)).bind(shop).bind(crawl);
            for (page, kind) in
                keys.iter().fold(select, |select, key| select.bind(key.0)).fetch_all(&self.db.pool).await?
            {
                kinds.insert(PageKey(page), kind.parse().map_err(Error::damaged)?);
            }
        }
        Ok(kinds)
    }

    pub async fn is_waiting(&self, shop: &str, crawl: i64, key: PageKey) -> Result<bool> {
        let select = query("SELECT 1 FROM pages WHERE shop = $1 AND crawl = $2 AND page = $3 AND turn IS NOT NULL");
        Ok(select.bind(shop).bind(crawl).bind(key.0).fetch_optional(&self.db.pool).await?.is_some())
    }

    /// The next waiting pages that have the same referrer as `page` and no stored address.
    pub async fn pages_without_address(&self, shop: &str, page: &QueuedPage, most: usize) -> Result<Vec<PageKey>> {
        let select = query_scalar(
            "SELECT page FROM pages WHERE shop = $1 AND turn IS NOT NULL AND url IS NULL AND COALESCE(referrer, 0) = $2
             ORDER BY turn LIMIT $3",
        );
        let select = select.bind(shop).bind(page.referrer.unwrap_or_default().0).bind(most as i64);
        Ok(select.fetch_all(&self.db.pool).await?.into_iter().map(PageKey).collect())
    }
}

/// Queues the pages for this crawl. A page that an earlier crawl knew keeps its `last_read`.
pub(super) async fn add(
    transaction: &mut Transaction,
    shop: &Shop,
    pages: &[NewPage],
    positions: &mut RangeFrom<i64>,
) -> Result<()> {
    for pages in pages.chunks(ROWS_IN_STATEMENT) {
        let mut add = query(AssertSqlSafe(format!(
            "INSERT INTO pages (shop, crawl, page, turn, url, referrer, kind, depth, lastmod) VALUES {}
             ON CONFLICT (shop, page) DO UPDATE SET crawl = excluded.crawl, turn = excluded.turn, url = excluded.url,
                 referrer = excluded.referrer, kind = excluded.kind, depth = excluded.depth, lastmod = excluded.lastmod,
                 tries = 0, failed_reader = NULL",
            value_rows(pages.len(), 2, 7)
        )));
        add = add.bind(&*shop.name).bind(shop.crawl);
        for (page, position) in pages.iter().zip(&mut *positions) {
            add = add.bind(page.key.0).bind(turn(page, position)).bind(page.url.as_deref());
            add = add
                .bind(page.referrer.map(|key| key.0))
                .bind(page.kind.to_string())
                .bind(page.depth)
                .bind(page.lastmod);
        }
        add.execute(&mut **transaction).await?;
    }
    Ok(())
}

/// Empties the queue, and drops the addresses: only those of products are kept between crawls.
pub(super) async fn clear(transaction: &mut Transaction, shop: &Shop) -> Result<()> {
    let clear =
        query("UPDATE pages SET turn = NULL, url = NULL WHERE shop = $1 AND (turn IS NOT NULL OR url IS NOT NULL)");
    clear.bind(&*shop.name).execute(&mut **transaction).await?;
    Ok(())
}
