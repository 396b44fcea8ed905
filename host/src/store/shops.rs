//! A shop's row, and the one transaction in which a crawl saves its work with its place.

use anyhow::Result;
use sqlx::{FromRow, query, query_as, query_scalar};

use super::{Hold, PageChange, Store, Transaction, from_json, to_json};
use crate::catalog::Progress;
use crate::clock::Millis;
use crate::outcome::{Ending, Halt, Outcome};
use crate::sandbox::{Finds, Masked};
use crate::site::Site;
use crate::wit::catalog::ShopFacts;

#[derive(Clone)]
pub struct Shop {
    pub name: String,
    /// Parses as a [`Site`].
    pub address: String,
    /// The shop that this name redirects to.
    pub alias_of: Option<String>,
    pub facts: Masked<ShopFacts>,
    /// When the newest crawl began, which also names it.
    pub crawl: Millis,
    pub progress: Progress,
    pub is_resumable: bool,
    /// None while a crawl is under way.
    pub ending: Option<Ending>,
    pub visited_at: Millis,
}

impl Shop {
    pub fn new(site: &Site) -> Self {
        Self {
            name: site.shop_name(),
            address: site.to_string(),
            alias_of: None,
            facts: Masked::default(),
            crawl: 0,
            progress: Progress::default(),
            is_resumable: false,
            ending: None,
            visited_at: 0,
        }
    }
}

pub struct Sample {
    pub page: i64,
    pub url: Masked<String>,
    pub html: Masked<String>,
}

/// Work that is done and not yet saved.
#[derive(Default)]
pub struct Batch {
    /// With the page that they were read from; None for a feed.
    pub finds: Vec<(Option<i64>, Finds)>,
    pub pages: Vec<(i64, PageChange)>,
    pub samples: Vec<Sample>,
}

#[derive(FromRow)]
struct Row {
    shop: String,
    address: String,
    alias_of: Option<String>,
    facts: String,
    crawl: Millis,
    progress: String,
    resumable: i64,
    outcome: Option<String>,
    reason: Option<String>,
    visited_at: Millis,
}

impl Row {
    fn into_shop(self) -> Result<Shop> {
        Ok(Shop {
            name: self.shop,
            address: self.address,
            alias_of: self.alias_of,
            facts: from_json(&self.facts)?,
            crawl: self.crawl,
            progress: from_json(&self.progress)?,
            is_resumable: self.resumable != 0,
            ending: self.outcome.map(|outcome| Ending { outcome: Outcome::named(&outcome), reason: self.reason }),
            visited_at: self.visited_at,
        })
    }
}

impl Store {
    pub async fn shop(&self, name: &str) -> Result<Option<Shop>> {
        let row = query_as("SELECT * FROM shops WHERE shop = $1").bind(name);
        row.fetch_optional(&self.pool).await?.map(Row::into_shop).transpose()
    }

    /// The next few shops, by name.
    pub async fn shops_after(&self, name: &str) -> Result<Vec<Shop>> {
        let rows = query_as("SELECT * FROM shops WHERE shop > $1 ORDER BY shop LIMIT 500").bind(name);
        rows.fetch_all(&self.pool).await?.into_iter().map(Row::into_shop).collect()
    }

    /// By name, and a few in memory at a time.
    pub async fn each_shop(&self, mut visit: impl AsyncFnMut(&Shop) -> Result<()>) -> Result<()> {
        let mut shops = self.shops_after("").await?;
        while let Some(last) = shops.last() {
            for shop in &shops {
                visit(shop).await?;
            }
            shops = self.shops_after(&last.name).await?;
        }
        Ok(())
    }

    /// Once a crawl is no longer resumable, its waiting pages go; if it is complete, so do the products it did not see.
    pub async fn save_crawl(&self, hold: &Hold, shop: &Shop, batch: &Batch) -> Result<(), Halt> {
        let (now, mut transaction) = (self.clock.now(), self.fenced(hold).await?);
        save_shop(&mut transaction, &hold.domain, shop).await?;
        super::products::save(&mut transaction, shop, &batch.finds, now).await?;
        for (page, change) in &batch.pages {
            super::pages::change(&mut transaction, shop, *page, change, now).await?;
        }
        for sample in &batch.samples {
            let keep = query(
                "INSERT INTO samples (shop, page, url, kept_at, html) VALUES ($1, $2, $3, $4, $5)
                 ON CONFLICT (shop, page) DO UPDATE SET kept_at = $4, html = $5",
            );
            let keep = keep
                .bind(&shop.name)
                .bind(sample.page)
                .bind(&*sample.url)
                .bind(now)
                .bind(sample.html.replace('\0', ""));
            keep.execute(&mut *transaction).await?;
        }
        if shop.ending.as_ref().is_some_and(|ending| ending.outcome == Outcome::Complete) {
            let gone = query("UPDATE products SET gone_at = $1 WHERE shop = $2 AND crawl <> $3 AND gone_at IS NULL");
            gone.bind(now).bind(&shop.name).bind(shop.crawl).execute(&mut *transaction).await?;
            let unlisted = query("DELETE FROM pages WHERE shop = $1 AND crawl <> $2").bind(&shop.name).bind(shop.crawl);
            unlisted.execute(&mut *transaction).await?;
        }
        if !shop.is_resumable {
            let unread = query("UPDATE pages SET turn = NULL, url = NULL WHERE shop = $1 AND turn IS NOT NULL");
            unread.bind(&shop.name).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Notes why a site was skipped before any visit. It changes no shop that is already known.
    pub async fn note_skipped(&self, site: &Site, shop: &Shop) -> Result<()> {
        if self.shop(&shop.name).await?.is_none() {
            let mut transaction = self.pool.begin().await?;
            save_shop(&mut transaction, &site.domain(), shop).await?;
            transaction.commit().await?;
        }
        Ok(())
    }

    /// The addresses of shops that were last visited before `time`, and may be visited again.
    pub async fn shops_due(&self, time: Millis) -> Result<Vec<String>> {
        let due = query_scalar(
            "SELECT address FROM shops JOIN sites USING (domain) WHERE visited_at < $1 AND alias_of IS NULL AND block IS NULL",
        );
        Ok(due.bind(time).fetch_all(&self.pool).await?)
    }

    /// The next few samples, as shop, page, address and HTML.
    pub async fn samples_after(&self, shop: &str, page: i64) -> Result<Vec<(String, i64, String, String)>> {
        let samples = query_as(
            "SELECT shop, page, url, html FROM samples WHERE (shop, page) > ($1, $2) ORDER BY shop, page LIMIT 20",
        );
        Ok(samples.bind(shop).bind(page).fetch_all(&self.pool).await?)
    }
}

async fn save_shop(transaction: &mut Transaction, domain: &str, shop: &Shop) -> Result<()> {
    let save = query(
        "INSERT INTO shops (shop, domain, address, alias_of, facts, crawl, progress, resumable, outcome, reason, visited_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
         ON CONFLICT (shop) DO UPDATE SET address = $3, alias_of = $4, facts = $5, crawl = $6, progress = $7,
             resumable = $8, outcome = $9, reason = $10, visited_at = $11",
    );
    let save = save.bind(&shop.name).bind(domain).bind(&shop.address).bind(&shop.alias_of).bind(to_json(&shop.facts));
    let save = save.bind(shop.crawl).bind(to_json(&shop.progress)).bind(i64::from(shop.is_resumable));
    let save = save.bind(shop.ending.as_ref().map(|ending| ending.outcome.to_string()));
    let save = save.bind(shop.ending.as_ref().and_then(|ending| ending.reason.clone())).bind(shop.visited_at);
    save.execute(&mut **transaction).await?;
    Ok(())
}
