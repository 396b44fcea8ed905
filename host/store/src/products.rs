//! Products, and the history of their price and stock.

use std::sync::Arc;

use masked::from_guard;
use sqlx::any::AnyArguments;
use sqlx::query::QueryAs;
use sqlx::{Any, AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::json::{from_json, to_json};
use super::{Database, Error, Hold, ROWS_IN_STATEMENT, Result, Transaction, padded, parameters, value_rows};
use model::clock::Millis;
use model::{Absence, Fields, Masked, MatchKeys, PageKey, Period, Product, Shop, StoredProduct};

const ROWS_IN_A_READ: i64 = 1000;
/// A name or a code that more than this many of a shop's products share is useless for identifying one.
const MAX_NAMESAKES: usize = 8;

#[derive(FromRow)]
struct Row {
    shop: String,
    product: String,
    found_as: Option<String>,
    name_key: Option<i64>,
    code_key: Option<i64>,
    page: i64,
    crawl: Millis,
    facts: String,
    from_feed: i64,
    module: String,
    offer_since: Millis,
    first_seen: Millis,
    last_seen: Millis,
    gone_at: Option<Millis>,
    page_read_at: Option<Millis>,
    feed_seen_at: Option<Millis>,
    missed_since: Option<Millis>,
}

impl Row {
    fn into_product(self) -> Result<StoredProduct> {
        Ok(StoredProduct {
            shop: from_guard(self.shop),
            id: from_guard(self.product),
            found_as: self.found_as.map(from_guard),
            match_keys: MatchKeys { name: self.name_key, code: self.code_key },
            page: PageKey(self.page),
            crawl: self.crawl,
            product: from_json(&self.facts)?,
            from_feed: Fields::from_bits_retain(self.from_feed),
            module: from_guard(self.module),
            terms_since: self.offer_since,
            first_seen: self.first_seen,
            last_seen: self.last_seen,
            gone_at: self.gone_at,
            page_read_at: self.page_read_at,
            feed_seen_at: self.feed_seen_at,
            missed_since: self.missed_since.filter(|since| *since > self.last_seen),
        })
    }
}

/// How a shop's stored products fare in its newest crawl.
#[derive(Clone, Copy, Default)]
pub struct Inventory {
    /// The products that were live before the crawl.
    pub known: u64,
    /// Those of them that the crawl has not accounted for.
    pub missing: u64,
}

/// The GTIN padded with zeros to 14 digits, so that its forms of 8, 12, 13 and 14 digits compare equal.
pub fn padded_gtin(product: &Product) -> Option<String> {
    product.gtin.as_deref().map(|gtin| format!("{gtin:0>14}"))
}

#[derive(Clone)]
pub struct Products {
    pub(crate) db: Arc<Database>,
}

impl Products {
    async fn products(&self, select: QueryAs<'_, Any, Row, AnyArguments>) -> Result<Vec<StoredProduct>> {
        select.fetch_all(&self.db.pool).await?.into_iter().map(Row::into_product).collect()
    }

    /// How many products the shop has, not counting those that are gone.
    pub async fn count(&self, shop: &str) -> Result<i64> {
        let count = query_scalar("SELECT COUNT(*) FROM products WHERE shop = $1 AND gone_at IS NULL");
        Ok(count.bind(shop).fetch_one(&self.db.pool).await?)
    }

    pub async fn inventory(&self, shop: &Shop) -> Result<Inventory> {
        let count = query_as(
            "SELECT COUNT(*), COUNT(*) FILTER (WHERE crawl <> $2) FROM products
             WHERE shop = $1 AND gone_at IS NULL AND first_seen < $2",
        );
        let (known, missing): (i64, i64) = count.bind(&*shop.name).bind(shop.crawl).fetch_one(&self.db.pool).await?;
        Ok(Inventory { known: known as u64, missing: missing as u64 })
    }

    /// The products that have one of the ids, were last found under one, or belong to one of the pages.
    /// A product may come more than once.
    pub async fn by_id_or_page(&self, shop: &str, wanted: &[(&str, PageKey)]) -> Result<Vec<StoredProduct>> {
        let mut products = Vec::new();
        for wanted in wanted.chunks(ROWS_IN_STATEMENT).map(padded) {
            let (ids, pages) = (parameters(2, wanted.len()), parameters(2 + wanted.len(), wanted.len()));
            let mut select = query_as(AssertSqlSafe(format!(
                "SELECT * FROM products WHERE shop = $1 AND product IN ({ids})
                 UNION ALL SELECT * FROM products WHERE shop = $1 AND found_as IN ({ids})
                 UNION ALL SELECT * FROM products WHERE shop = $1 AND page IN ({pages})"
            )));
            select = select.bind(shop);
            select = wanted.iter().fold(select, |select, (id, _)| select.bind(*id));
            select = wanted.iter().fold(select, |select, (_, page)| select.bind(page.0));
            products.extend(self.products(select).await?);
        }
        Ok(products)
    }

    /// The products that have one of the ids as their own or as their parent's.
    pub async fn with_variants(&self, shop: &str, ids: &[&str]) -> Result<Vec<StoredProduct>> {
        let mut products = Vec::new();
        for ids in ids.chunks(ROWS_IN_STATEMENT).map(padded) {
            let listed = parameters(2, ids.len());
            let select = query_as(AssertSqlSafe(format!(
                "SELECT * FROM products WHERE shop = $1 AND product IN ({listed})
                 UNION ALL SELECT * FROM products WHERE shop = $1 AND parent IN ({listed})"
            )));
            products.extend(self.products(ids.iter().fold(select.bind(shop), |select, id| select.bind(*id))).await?);
        }
        Ok(products)
    }

    /// The products, live or gone, that have the name or the code. A key that many have is passed over.
    pub async fn by_keys(&self, shop: &str, keys: MatchKeys) -> Result<Vec<StoredProduct>> {
        let mut products = Vec::new();
        for (sql, key) in [
            ("SELECT * FROM products WHERE shop = $1 AND name_key = $2 LIMIT $3 + 0", keys.name),
            ("SELECT * FROM products WHERE shop = $1 AND code_key = $2 LIMIT $3 + 0", keys.code),
        ] {
            let Some(key) = key else { continue };
            let found = self.products(query_as(sql).bind(shop).bind(key).bind(MAX_NAMESAKES as i64 + 1)).await?;
            if found.len() <= MAX_NAMESAKES {
                products.extend(found);
            }
        }
        Ok(products)
    }

    /// The next few of a shop's products, by id.
    pub async fn after(&self, shop: &str, id: &str) -> Result<Vec<StoredProduct>> {
        let select = query_as("SELECT * FROM products WHERE shop = $1 AND product > $2 ORDER BY product LIMIT $3 + 0");
        self.products(select.bind(shop).bind(id).bind(ROWS_IN_A_READ)).await
    }

    /// Visits a shop's products by id, with a few in memory at a time.
    pub async fn each_of<E: From<Error>>(
        &self,
        shop: &str,
        mut visit: impl FnMut(&StoredProduct) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut last_id = String::new();
        loop {
            let products = self.after(shop, &last_id).await?;
            products.iter().try_for_each(&mut visit)?;
            match products.last() {
                Some(last) if products.len() as i64 == ROWS_IN_A_READ => last_id = last.id.to_string(),
                _ => return Ok(()),
            }
        }
    }

    /// The next few of a shop's products, by page and id.
    pub async fn by_page_after(&self, shop: &str, last: Option<&StoredProduct>) -> Result<Vec<StoredProduct>> {
        let (page, id) = last.map_or((i64::MIN, ""), |last| (last.page.0, &last.id));
        let select = query_as(
            "SELECT * FROM products WHERE shop = $1 AND page >= $2 AND (page > $2 OR product > $3) ORDER BY page, product LIMIT $4",
        );
        self.products(select.bind(shop).bind(page).bind(id).bind(ROWS_IN_A_READ)).await
    }

    /// The products of the next page, by key, that `crawl` has seen. `is_unread` passes over pages that have been read.
    pub async fn of_next_page(
        &self,
        shop: &str,
        crawl: Millis,
        after: PageKey,
        is_unread: bool,
    ) -> Result<Vec<StoredProduct>> {
        let select = query_as(
            "SELECT * FROM products WHERE shop = $1 AND last_seen >= $2 AND page = (
                 SELECT page FROM products WHERE shop = $1 AND page > $3 AND last_seen >= $2 AND (page_read_at IS NULL OR $4 = 0)
                 ORDER BY page LIMIT 1)
             ORDER BY product",
        );
        self.products(select.bind(shop).bind(crawl).bind(after.0).bind(i64::from(is_unread))).await
    }

    /// The products of the next page that `crawl` has seen, by the time at which the page was read and then by key.
    /// Pages that were read at `read_before` or later are passed over.
    pub async fn of_oldest_page(
        &self,
        shop: &str,
        crawl: Millis,
        (after_time, after_page): (Millis, i64),
        read_before: Millis,
    ) -> Result<Vec<StoredProduct>> {
        let select = query_as(
            "SELECT * FROM products WHERE shop = $1 AND last_seen >= $2 AND page = (
                 SELECT page FROM products
                 WHERE shop = $1 AND (page_read_at, page) > ($3, $4) AND page_read_at < $5 AND last_seen >= $2
                 ORDER BY page_read_at, page LIMIT 1)
             ORDER BY product",
        );
        self.products(select.bind(shop).bind(crawl).bind(after_time).bind(after_page).bind(read_before)).await
    }

    /// Rewrites products outside any crawl's checkpoint. Each comes with all its past periods if those have changed.
    pub async fn rewrite(&self, hold: &Hold, rewritten: Vec<(StoredProduct, Option<Vec<Period>>)>) -> Result<()> {
        let Some(shop) = rewritten.first().map(|(row, _)| row.shop.clone()) else { return Ok(()) };
        let mut transaction = self.db.fenced(hold).await?;
        let (mut products, mut periods) = (Vec::new(), Vec::new());
        for (row, history) in rewritten {
            if let Some(history) = history {
                let clear = query("DELETE FROM past_offers WHERE shop = $1 AND product = $2");
                clear.bind(&*row.shop).bind(&*row.id).execute(&mut *transaction).await?;
                periods.extend(history.into_iter().map(|period| (row.id.clone(), period)));
            }
            products.push(row);
        }
        save(&mut transaction, &products).await?;
        save_periods(&mut transaction, &shop, &periods).await?;
        Ok(transaction.commit().await?)
    }

    /// The next few products that have a GTIN and are not gone, by GTIN and shop.
    pub async fn barcoded_after(&self, last: Option<&StoredProduct>) -> Result<Vec<StoredProduct>> {
        let (shop, id) = last.map_or(("", ""), |last| (&last.shop, &last.id));
        let gtin = last.and_then(|last| padded_gtin(&last.product)).unwrap_or_default();
        let select = query_as(
            "SELECT * FROM products WHERE gtin IS NOT NULL AND (gtin, shop, product) > ($1, $2, $3) AND gone_at IS NULL
             ORDER BY gtin, shop, product LIMIT 1000",
        );
        self.products(select.bind(gtin).bind(shop).bind(id)).await
    }

    /// The periods before the current one, oldest first.
    pub async fn past_periods(&self, product: &StoredProduct) -> Result<Vec<Period>> {
        if product.terms_since == product.first_seen {
            return Ok(Vec::new());
        }
        let select = query_as(
            "SELECT offer, first_seen, last_seen FROM past_offers WHERE shop = $1 AND product = $2 ORDER BY first_seen",
        );
        let rows: Vec<(String, _, _)> = select.bind(&*product.shop).bind(&*product.id).fetch_all(&self.db.pool).await?;
        let period = |(offer, first_seen, last_seen): (String, _, _)| {
            Ok(Period { terms: from_json(&offer)?, first_seen, last_seen })
        };
        rows.into_iter().map(period).collect()
    }
}

/// Saves products, which must be of one shop. None may come twice, because PostgreSQL refuses a statement that names
/// one row twice.
pub(super) async fn save(transaction: &mut Transaction, products: &[StoredProduct]) -> Result<()> {
    for products in products.chunks(ROWS_IN_STATEMENT) {
        let mut save = query(AssertSqlSafe(format!(
            "INSERT INTO products (shop, product, found_as, name_key, code_key, page, crawl, facts, gtin, offer, from_feed,
                 module, offer_since, first_seen, last_seen, gone_at, page_read_at, feed_seen_at, parent)
             VALUES {}
             ON CONFLICT (shop, product) DO UPDATE SET found_as = excluded.found_as, name_key = excluded.name_key,
                 code_key = excluded.code_key, page = excluded.page, crawl = excluded.crawl, facts = excluded.facts,
                 gtin = excluded.gtin, offer = excluded.offer, from_feed = excluded.from_feed, module = excluded.module,
                 offer_since = excluded.offer_since, last_seen = excluded.last_seen, gone_at = excluded.gone_at,
                 page_read_at = excluded.page_read_at, feed_seen_at = excluded.feed_seen_at, parent = excluded.parent",
            value_rows(products.len(), 1, 18)
        )));
        save = save.bind(&*products[0].shop);
        for row in products {
            save =
                save.bind(&*row.id).bind(row.found_as.as_deref()).bind(row.match_keys.name).bind(row.match_keys.code);
            save = save.bind(row.page.0).bind(row.crawl).bind(to_json(&row.product)).bind(padded_gtin(&row.product));
            save = save.bind(to_json(&row.product.terms)).bind(row.from_feed.bits()).bind(&*row.module);
            save = save.bind(row.terms_since).bind(row.first_seen).bind(row.last_seen).bind(row.gone_at);
            save = save.bind(row.page_read_at).bind(row.feed_seen_at).bind(row.product.parent_id.as_deref());
        }
        save.execute(&mut **transaction).await?;
    }
    Ok(())
}

pub(super) async fn save_periods(
    transaction: &mut Transaction,
    shop: &str,
    periods: &[(Masked, Period)],
) -> Result<()> {
    for periods in periods.chunks(ROWS_IN_STATEMENT) {
        let mut save = query(AssertSqlSafe(format!(
            "INSERT INTO past_offers (shop, product, first_seen, last_seen, offer) VALUES {} ON CONFLICT DO NOTHING",
            value_rows(periods.len(), 1, 4)
        )));
        save = save.bind(shop);
        for (id, period) in periods {
            save = save.bind(&**id).bind(period.first_seen).bind(period.last_seen).bind(to_json(&period.terms));
        }
        save.execute(&mut **transaction).await?;
    }
    Ok(())
}

/// Marks the shop's live products that its visit has not seen as missed, or as gone.
pub(super) async fn note_absence(transaction: &mut Transaction, shop: &Shop, absence: Absence) -> Result<()> {
    let on_shop = |sql: &'static str| query(sql).bind(&*shop.name).bind(shop.visited_at);
    let since = match absence {
        Absence::Unknown => return Ok(()),
        Absence::Doubted { since } => since,
        Absence::Certain => {
            let gone = on_shop("UPDATE products SET gone_at = $2 WHERE shop = $1 AND crawl <> $3 AND gone_at IS NULL");
            gone.bind(shop.crawl).execute(&mut **transaction).await?;
            shop.crawl
        }
    };
    let missed = on_shop(
        "UPDATE products SET gone_at = CASE WHEN missed_since > last_seen THEN $2 END,
             missed_since = CASE WHEN missed_since > last_seen THEN missed_since ELSE $2 END
         WHERE shop = $1 AND gone_at IS NULL AND last_seen < $3
             AND (missed_since IS NULL OR missed_since <= last_seen OR missed_since <= $4)",
    );
    missed.bind(since).bind(shop.visited_at - Absence::LONGEST).execute(&mut **transaction).await?;
    Ok(())
}
