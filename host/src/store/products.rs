//! Products, and the history of their price and stock.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::{ROWS_IN_STATEMENT, Shop, Store, Transaction, from_json, placeholders, to_json};
use crate::catalog::identity;
use crate::clock::Millis;
use crate::sandbox::Finds;
use crate::wit::catalog::Product;

#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub price: Option<String>,
    pub regular_price: Option<String>,
    pub currency: Option<String>,
    pub availability: Option<String>,
}

#[derive(FromRow)]
pub struct StoredProduct {
    pub shop: String,
    /// The key that it keeps from crawl to crawl.
    pub product: String,
    facts: String,
    /// The GTIN, padded to 14 digits.
    pub gtin: Option<String>,
    pub module: String,
    offer: String,
    offer_since: Millis,
    pub first_seen: Millis,
    pub last_seen: Millis,
    pub gone_at: Option<Millis>,
}

/// An offer, from when to when it was seen.
pub type Period = (Offer, Millis, Millis);

impl StoredProduct {
    pub fn facts(&self) -> Result<Product> {
        from_json(&self.facts)
    }

    pub fn present_period(&self) -> Result<Period> {
        Ok((from_json(&self.offer)?, self.offer_since, self.last_seen))
    }
}

struct Seen<'a> {
    key: String,
    page: i64,
    product: &'a Product,
    module: &'a str,
    offer: String,
}

/// `finds` are those of a [`Batch`](super::Batch).
pub(super) async fn save(
    transaction: &mut Transaction,
    shop: &Shop,
    finds: &[(Option<i64>, Finds)],
    now: Millis,
) -> Result<()> {
    // PostgreSQL refuses a statement that names one row twice, so only the last of a key stays.
    let mut by_key = BTreeMap::new();
    for (read_from, finds) in finds {
        for (product, (key, page)) in finds.products.iter().zip(identity::keys_and_pages(finds)) {
            let Product { price, regular_price, currency, availability, .. } = product.clone();
            let (page, offer) =
                (read_from.unwrap_or(page), to_json(&Offer { price, regular_price, currency, availability }));
            by_key.insert(key.clone(), Seen { key, page, product, module: &finds.module, offer });
        }
    }
    for seen in by_key.into_values().collect::<Vec<_>>().chunks(ROWS_IN_STATEMENT) {
        if shop.progress.has_forerunner {
            close_periods(transaction, shop, seen).await?;
        }
        let mut save = query(AssertSqlSafe(format!(
            "INSERT INTO products (shop, crawl, offer_since, first_seen, last_seen, product, page, facts, gtin, module, offer)
             VALUES {}
             ON CONFLICT (shop, product) DO UPDATE SET crawl = $2, last_seen = $3, gone_at = NULL, page = excluded.page,
                 facts = excluded.facts, gtin = excluded.gtin, module = excluded.module, offer = excluded.offer,
                 offer_since = CASE WHEN products.offer = excluded.offer AND products.gone_at IS NULL
                     THEN products.offer_since ELSE $3 END",
            placeholders(seen.len(), "$1, $2, $3, $3, $3, ", 4, 6)
        )));
        save = save.bind(&shop.name).bind(shop.crawl).bind(now);
        for Seen { key, page, product, module, offer } in seen {
            let gtin = product.gtin.as_ref().map(|gtin| format!("{gtin:0>14}"));
            save = save.bind(key).bind(page).bind(to_json(product)).bind(gtin).bind(module).bind(offer);
        }
        save.execute(&mut **transaction).await?;
    }
    Ok(())
}

/// Moves an earlier crawl's offer to the history, where it has changed or the product was gone.
async fn close_periods(transaction: &mut Transaction, shop: &Shop, seen: &[Seen<'_>]) -> Result<()> {
    let mut close = query(AssertSqlSafe(format!(
        "WITH seen (product, offer) AS (VALUES {})
         INSERT INTO past_offers (shop, product, first_seen, last_seen, offer)
         SELECT shop, products.product, offer_since, last_seen, products.offer FROM seen CROSS JOIN products
         WHERE shop = $1 AND products.product = seen.product AND crawl <> $2
             AND (products.offer <> seen.offer OR gone_at IS NOT NULL)
         ON CONFLICT DO NOTHING",
        placeholders(seen.len(), "", 3, 2)
    )));
    close = close.bind(&shop.name).bind(shop.crawl);
    for Seen { key, offer, .. } in seen {
        close = close.bind(key).bind(offer);
    }
    close.execute(&mut **transaction).await?;
    Ok(())
}

impl Store {
    /// Without those that are gone.
    pub async fn product_count(&self, shop: &str) -> Result<i64> {
        let count = query_scalar("SELECT COUNT(*) FROM products WHERE shop = $1 AND gone_at IS NULL");
        Ok(count.bind(shop).fetch_one(&self.pool).await?)
    }

    /// The next few products, by shop and key.
    pub async fn products_after(&self, last: Option<&StoredProduct>) -> Result<Vec<StoredProduct>> {
        let (shop, key) = last.map_or(("", ""), |last| (&last.shop, &last.product));
        let products =
            query_as("SELECT * FROM products WHERE (shop, product) > ($1, $2) ORDER BY shop, product LIMIT 1000");
        Ok(products.bind(shop).bind(key).fetch_all(&self.pool).await?)
    }

    /// The next few products that have a GTIN and are not gone, by GTIN and shop.
    pub async fn barcoded_after(&self, last: Option<&StoredProduct>) -> Result<Vec<StoredProduct>> {
        let (shop, key) = last.map_or(("", ""), |last| (&last.shop, &last.product));
        let products = query_as(
            "SELECT * FROM products WHERE gtin IS NOT NULL AND (gtin, shop, product) > ($1, $2, $3) AND gone_at IS NULL
             ORDER BY gtin, shop, product LIMIT 1000",
        );
        let gtin = last.and_then(|last| last.gtin.clone()).unwrap_or_default();
        Ok(products.bind(gtin).bind(shop).bind(key).fetch_all(&self.pool).await?)
    }

    /// The periods before the present one, oldest first.
    pub async fn past_periods(&self, product: &StoredProduct) -> Result<Vec<Period>> {
        if product.offer_since == product.first_seen {
            return Ok(Vec::new());
        }
        let rows = query_as(
            "SELECT offer, first_seen, last_seen FROM past_offers WHERE shop = $1 AND product = $2 ORDER BY first_seen",
        );
        let rows: Vec<(String, _, _)> = rows.bind(&product.shop).bind(&product.product).fetch_all(&self.pool).await?;
        rows.into_iter().map(|(offer, first, last)| Ok((from_json(&offer)?, first, last))).collect()
    }
}
