//! A shop's row.

use std::sync::Arc;

use futures_util::stream::{self, BoxStream, StreamExt, TryStreamExt};
use masked::from_guard;
use serde::de::DeserializeOwned;
use sqlx::{FromRow, query, query_as, query_scalar};

use super::json::{from_json, to_json};
use super::{Database, Error, Result, Transaction, ending};
use model::clock::Millis;
use model::{Shop, Site};

#[derive(FromRow)]
struct Row {
    shop: String,
    address: String,
    redirects_to: Option<String>,
    alias_of: Option<String>,
    facts: String,
    crawl: Millis,
    progress: String,
    phase: String,
    outcome: Option<String>,
    reason: Option<String>,
    visited_at: Millis,
    summary: Option<String>,
}

impl Row {
    fn into_shop(self) -> Result<Shop> {
        Ok(Shop {
            name: from_guard(self.shop),
            site: self.address.parse().map_err(Error::damaged)?,
            redirects_to: self.redirects_to.map(from_guard),
            alias_of: self.alias_of.map(from_guard),
            facts: from_json(&self.facts)?,
            crawl: self.crawl,
            phase: self.phase.parse().map_err(Error::damaged)?,
            counts: from_json(&self.progress)?,
            ending: ending(self.outcome, self.reason),
            visited_at: self.visited_at,
            summary: self.summary.as_deref().map(from_json).transpose()?,
        })
    }
}

/// Selects all but the crawl's state, which is large and which only a visit needs.
macro_rules! select_shops {
    ($rest:literal) => {
        query_as(concat!(
            "SELECT shop, address, redirects_to, alias_of, facts, crawl, progress, phase, outcome, reason, visited_at, summary
             FROM shops ",
            $rest
        ))
    };
}

#[derive(Clone)]
pub struct Shops {
    pub(crate) db: Arc<Database>,
}

impl Shops {
    pub async fn get(&self, name: &str) -> Result<Option<Shop>> {
        let row = select_shops!("WHERE shop = $1").bind(name);
        row.fetch_optional(&self.db.pool).await?.map(Row::into_shop).transpose()
    }

    /// The state that was saved with the shop's newest crawl. The catalog job defines its form.
    pub async fn crawl_state<State: DeserializeOwned>(&self, shop: &str) -> Result<Option<State>> {
        let state = query_scalar("SELECT state FROM shops WHERE shop = $1 AND state IS NOT NULL").bind(shop);
        state.fetch_optional(&self.db.pool).await?.map(|state: String| from_json(&state)).transpose()
    }

    /// The next few shops, by name.
    pub async fn after(&self, name: &str) -> Result<Vec<Shop>> {
        let rows = select_shops!("WHERE shop > $1 ORDER BY shop LIMIT 500").bind(name);
        rows.fetch_all(&self.db.pool).await?.into_iter().map(Row::into_shop).collect()
    }

    /// All shops by name, with a few in memory at a time.
    pub fn all(&self) -> BoxStream<'_, Result<Shop>> {
        let pages = stream::try_unfold(String::new(), move |last_name| async move {
            let shops = self.after(&last_name).await?;
            let last_name = shops.last().map(|last| last.name.to_string());
            Ok::<_, Error>(last_name.map(|last_name| (stream::iter(shops).map(Ok), last_name)))
        });
        pages.try_flatten().boxed()
    }

    /// Calls `visit` for each stored shop, in order of name.
    pub async fn each(&self, mut visit: impl AsyncFnMut(&Shop) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let mut shops = self.all();
        while let Some(shop) = shops.try_next().await? {
            visit(&shop).await?;
        }
        Ok(())
    }

    /// Notes why a site was skipped before any visit. It changes no shop that is already known.
    pub async fn note_skipped(&self, shop: &Shop) -> Result<()> {
        if self.get(&shop.name).await?.is_none() {
            let mut transaction = self.db.pool.begin().await?;
            save(&mut transaction, shop, None).await?;
            transaction.commit().await?;
        }
        Ok(())
    }

    /// The next few shops, by name, that were last visited before `time` and may be visited again.
    pub async fn due_after(&self, name: &str, time: Millis) -> Result<Vec<Site>> {
        let due = query_scalar(
            "SELECT address FROM shops JOIN sites USING (domain)
             WHERE shop > $1 AND visited_at < $2 AND block IS NULL ORDER BY shop LIMIT 1000",
        );
        let addresses: Vec<String> = due.bind(name).bind(time).fetch_all(&self.db.pool).await?;
        Ok(addresses.iter().flat_map(|address| address.parse()).collect())
    }
}

/// Saves the shop's row. If `state` is None, the stored crawl state is kept.
pub(super) async fn save(transaction: &mut Transaction, shop: &Shop, state: Option<String>) -> Result<()> {
    query(
        "INSERT INTO shops (shop, domain, address, alias_of, facts, crawl, progress, phase, outcome, reason, visited_at, state,
             summary, redirects_to)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
         ON CONFLICT (shop) DO UPDATE SET address = $3, alias_of = $4, facts = $5, crawl = $6, progress = $7,
             phase = $8, outcome = $9, reason = $10, visited_at = $11, state = COALESCE($12, shops.state), summary = $13,
             redirects_to = $14",
    )
    .bind(&*shop.name)
    .bind(shop.site.domain())
    .bind(shop.site.to_string())
    .bind(shop.alias_of.as_deref())
    .bind(to_json(&shop.facts))
    .bind(shop.crawl)
    .bind(to_json(&shop.counts))
    .bind(shop.phase.to_string())
    .bind(shop.ending.as_ref().map(|ending| ending.outcome.to_string()))
    .bind(shop.ending.as_ref().and_then(|ending| ending.reason.as_deref()))
    .bind(shop.visited_at)
    .bind(state)
    .bind(shop.summary.as_ref().map(to_json))
    .bind(shop.redirects_to.as_deref())
    .execute(&mut **transaction)
    .await?;
    Ok(())
}
