//! Products, and the history of their price and stock.

use sqlx::any::AnyArguments;
use sqlx::query::QueryAs;
use sqlx::{Any, AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::formats::Stored;
use super::{Error, Hold, ROWS_IN_STATEMENT, Result, Store, Transaction, parameters, value_rows};
use crate::clock::Millis;
use crate::model::{Fields, Halt, MatchKeys, Offer, PageKey, Period, Product, Shop, StoredProduct};

const ROWS_IN_A_READ: i64 = 1000;
/// Release 0.1.0 did not store where a row came from, but its feeds put these words in `source`.
const RELEASED_FEED_SOURCES: [&str; 2] = ["woocommerce-api", "shopify-feed"];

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
    from_feed: Option<i64>,
    module: String,
    offer_since: Millis,
    first_seen: Millis,
    last_seen: Millis,
    gone_at: Option<Millis>,
    page_read_at: Option<Millis>,
}

impl Row {
    fn into_product(self) -> Result<StoredProduct> {
        let product = Product::decode(&self.facts)?;
        let from_feed = match self.from_feed {
            Some(bits) => Fields::from_bits_retain(bits),
            None if RELEASED_FEED_SOURCES.contains(&product.source.as_str()) => Fields::all(),
            None => Fields::empty(),
        };
        Ok(StoredProduct {
            shop: self.shop,
            id: self.product,
            found_as: self.found_as,
            match_keys: MatchKeys { name: self.name_key, code: self.code_key },
            page: PageKey(self.page),
            crawl: self.crawl,
            product,
            from_feed,
            module: self.module,
            offer_since: self.offer_since,
            first_seen: self.first_seen,
            last_seen: self.last_seen,
            gone_at: self.gone_at,
            page_read_at: self.page_read_at,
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

/// One GTIN in 8, 12, 13 or 14 digits is one number, so it is compared with zeros in front.
pub fn padded_gtin(product: &Product) -> Option<String> {
    product.gtin.as_deref().map(|gtin| format!("{gtin:0>14}"))
}

impl Store {
    async fn products(&self, select: QueryAs<'_, Any, Row, AnyArguments>) -> Result<Vec<StoredProduct>> {
        select.fetch_all(&self.pool).await?.into_iter().map(Row::into_product).collect()
    }

    /// Without those that are gone.
    pub async fn product_count(&self, shop: &str) -> Result<i64> {
        let count = query_scalar("SELECT COUNT(*) FROM products WHERE shop = $1 AND gone_at IS NULL");
        Ok(count.bind(shop).fetch_one(&self.pool).await?)
    }

    pub async fn inventory(&self, shop: &Shop) -> Result<Inventory> {
        let count = query_as(
            "SELECT COUNT(*), COUNT(*) FILTER (WHERE crawl <> $2) FROM products
             WHERE shop = $1 AND gone_at IS NULL AND first_seen < $2",
        );
        let (known, missing): (i64, i64) = count.bind(&shop.name).bind(shop.crawl).fetch_one(&self.pool).await?;
        Ok(Inventory { known: known as u64, missing: missing as u64 })
    }

    /// The products that have one of the ids, were last found under one, or belong to one of the pages.
    /// A product may come more than once.
    pub async fn products_by_id_or_page(&self, shop: &str, wanted: &[(&str, PageKey)]) -> Result<Vec<StoredProduct>> {
        let mut products = Vec::new();
        for wanted in wanted.chunks(ROWS_IN_STATEMENT) {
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

    /// For each of the two keys, the live product that has it, if no other has it too.
    pub async fn sole_products_by_keys(&self, shop: &str, keys: MatchKeys) -> Result<[Option<StoredProduct>; 2]> {
        let sole = async |sql: &'static str, key: Option<i64>| {
            let Some(key) = key else { return Ok(None) };
            let mut found = self.products(query_as(sql).bind(shop).bind(key)).await?;
            Result::<_>::Ok(found.pop().filter(|_| found.is_empty()))
        };
        Ok([
            sole("SELECT * FROM products WHERE shop = $1 AND name_key = $2 AND gone_at IS NULL LIMIT 2", keys.name)
                .await?,
            sole("SELECT * FROM products WHERE shop = $1 AND code_key = $2 AND gone_at IS NULL LIMIT 2", keys.code)
                .await?,
        ])
    }

    /// The next few of a shop's products, by id.
    pub async fn shop_products_after(&self, shop: &str, id: &str) -> Result<Vec<StoredProduct>> {
        let select = query_as("SELECT * FROM products WHERE shop = $1 AND product > $2 ORDER BY product LIMIT $3 + 0");
        self.products(select.bind(shop).bind(id).bind(ROWS_IN_A_READ)).await
    }

    /// Visits a shop's products by id, with a few in memory at a time.
    pub async fn each_product_of<E: From<Error>>(
        &self,
        shop: &str,
        mut visit: impl FnMut(&StoredProduct) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut last_id = String::new();
        loop {
            let products = self.shop_products_after(shop, &last_id).await?;
            products.iter().try_for_each(&mut visit)?;
            match products.last() {
                Some(last) if products.len() as i64 == ROWS_IN_A_READ => last_id = last.id.clone(),
                _ => return Ok(()),
            }
        }
    }

    /// The next few of a shop's products, by page and id.
    pub async fn shop_products_by_page_after(
        &self,
        shop: &str,
        last: Option<&StoredProduct>,
    ) -> Result<Vec<StoredProduct>> {
        let (page, id) = last.map_or((i64::MIN, ""), |last| (last.page.0, &last.id));
        let select = query_as(
            "SELECT * FROM products WHERE shop = $1 AND page >= $2 AND (page > $2 OR product > $3) ORDER BY page, product LIMIT $4",
        );
        self.products(select.bind(shop).bind(page).bind(id).bind(ROWS_IN_A_READ)).await
    }

    /// The products of the next page, by key, that `crawl` has seen. `is_unread` passes over pages that have been read.
    pub async fn products_of_next_page(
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

    /// Writes products again, outside any crawl's checkpoint.
    /// `periods` are past ones, each with its product's id, whose offers are corrected.
    pub async fn rewrite_products(
        &self,
        hold: &Hold,
        products: &[StoredProduct],
        periods: &[(String, Period)],
    ) -> Result<(), Halt> {
        let mut transaction = self.fenced(hold).await?;
        save(&mut transaction, products).await?;
        for (id, period) in periods {
            let correct =
                query("UPDATE past_offers SET offer = $1 WHERE shop = $2 AND product = $3 AND first_seen = $4");
            let correct = correct.bind(period.offer.encode()).bind(&products[0].shop).bind(id).bind(period.first_seen);
            correct.execute(&mut *transaction).await?;
        }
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
        if product.offer_since == product.first_seen {
            return Ok(Vec::new());
        }
        let select = query_as(
            "SELECT offer, first_seen, last_seen FROM past_offers WHERE shop = $1 AND product = $2 ORDER BY first_seen",
        );
        let rows: Vec<(String, _, _)> = select.bind(&product.shop).bind(&product.id).fetch_all(&self.pool).await?;
        let period = |(offer, first_seen, last_seen): (String, _, _)| {
            Ok(Period { offer: Offer::decode(&offer)?, first_seen, last_seen })
        };
        rows.into_iter().map(period).collect()
    }
}

/// The products are of one shop, and none comes twice: PostgreSQL refuses a statement that names one row twice.
pub(super) async fn save(transaction: &mut Transaction, products: &[StoredProduct]) -> Result<()> {
    for products in products.chunks(ROWS_IN_STATEMENT) {
        let mut save = query(AssertSqlSafe(format!(
            "INSERT INTO products (shop, product, found_as, name_key, code_key, page, crawl, facts, gtin, offer, from_feed,
                 module, offer_since, first_seen, last_seen, gone_at, page_read_at)
             VALUES {}
             ON CONFLICT (shop, product) DO UPDATE SET found_as = excluded.found_as, name_key = excluded.name_key,
                 code_key = excluded.code_key, page = excluded.page, crawl = excluded.crawl, facts = excluded.facts,
                 gtin = excluded.gtin, offer = excluded.offer, from_feed = excluded.from_feed, module = excluded.module,
                 offer_since = excluded.offer_since, last_seen = excluded.last_seen, gone_at = excluded.gone_at,
                 page_read_at = excluded.page_read_at",
            value_rows(products.len(), 1, 16)
        )));
        save = save.bind(&products[0].shop);
        for row in products {
            save = save.bind(&row.id).bind(&row.found_as).bind(row.match_keys.name).bind(row.match_keys.code);
            save = save.bind(row.page.0).bind(row.crawl).bind(row.product.encode()).bind(padded_gtin(&row.product));
            save = save.bind(row.product.offer.encode()).bind(row.from_feed.bits()).bind(&row.module);
            save = save.bind(row.offer_since).bind(row.first_seen).bind(row.last_seen).bind(row.gone_at);
            save = save.bind(row.page_read_at);
        }
        save.execute(&mut **transaction).await?;
    }
    Ok(())
}

pub(super) async fn save_periods(
    transaction: &mut Transaction,
    shop: &Shop,
    periods: &[(String, Period)],
) -> Result<()> {
    for periods in periods.chunks(ROWS_IN_STATEMENT) {
        let mut save = query(AssertSqlSafe(format!(
            "INSERT INTO past_offers (shop, product, first_seen, last_seen, offer) VALUES {} ON CONFLICT DO NOTHING",
            value_rows(periods.len(), 1, 4)
        )));
        save = save.bind(&shop.name);
        for (id, period) in periods {
            save = save.bind(id).bind(period.first_seen).bind(period.last_seen).bind(period.offer.encode());
        }
        save.execute(&mut **transaction).await?;
    }
    Ok(())
}
