//! A crawl's waiting pages. They wait here and not in memory, so that a shop's size costs none.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::{AssertSqlSafe, FromRow, query, query_as};

use super::{Hold, ROWS_IN_STATEMENT, Shop, Store, Transaction, from_json, placeholders, to_json};
use crate::clock::Millis;
use crate::outcome::Halt;
use crate::sandbox::Masked;

/// Short transactions let other shops' writes in between.
const ROWS_IN_TRANSACTION: usize = 2000;

pub struct NewPage {
    pub page: i64,
    pub turn: i64,
    /// None if the address holds something to hide.
    pub url: Option<Masked<String>>,
    pub kind: &'static str,
    pub depth: i64,
    /// The hash of its `lastmod`.
    pub lastmod: Option<i64>,
}

#[derive(FromRow)]
pub struct Waiting {
    pub page: i64,
    pub url: Option<String>,
    pub kind: String,
    pub depth: i64,
    pub tries: i64,
    pub lastmod: Option<i64>,
    last_read: Option<String>,
    /// How many of its products this crawl has already had from a feed.
    pub known_products: i64,
    pub live_products: i64,
}

/// What lets a later crawl spare a page, or tell that it has broken.
#[derive(Default, Serialize, Deserialize)]
pub struct LastRead {
    pub at: Millis,
    /// The hash of the module and the settings that it was read with.
    pub reader: i64,
    pub lastmod: Option<i64>,
    pub etag: Option<Masked<String>>,
    pub last_modified: Option<Masked<String>>,
    pub had_products: bool,
    /// Whether it led on to other addresses.
    #[serde(default)]
    pub had_links: bool,
}

pub enum PageChange {
    /// Its products are those that came with it.
    Read(Option<LastRead>),
    /// The shop says that it is as it was.
    Unchanged,
    /// Its products are neither seen nor gone.
    Unread,
    /// It waits again, at this turn.
    Later(i64),
}

impl Waiting {
    /// None if its products have since been read from another page: sparing it would then lose them.
    pub fn last_read(&self) -> Option<LastRead> {
        from_json(self.last_read.as_ref()?).ok().filter(|read: &LastRead| !read.had_products || self.live_products > 0)
    }

    pub fn had_links(&self) -> bool {
        self.last_read().is_some_and(|read| read.had_links)
    }
}

impl Store {
    /// How many of them are new to this crawl.
    pub async fn add_pages(&self, hold: &Hold, shop: &Shop, mut pages: Vec<NewPage>) -> Result<u64, Halt> {
        // PostgreSQL refuses a statement that names one row twice.
        let (mut added, mut seen) = (0, std::collections::HashSet::new());
        pages.retain(|page| seen.insert(page.page));
        for pages in pages.chunks(ROWS_IN_TRANSACTION) {
            let mut transaction = self.fenced(hold).await?;
            for pages in pages.chunks(ROWS_IN_STATEMENT) {
                let mut add = query(AssertSqlSafe(format!(
                    "INSERT INTO pages (shop, crawl, page, turn, url, kind, depth, lastmod) VALUES {}
                     ON CONFLICT (shop, page) DO UPDATE SET crawl = excluded.crawl, turn = excluded.turn, url = excluded.url,
                         kind = excluded.kind, depth = excluded.depth, lastmod = excluded.lastmod, tries = 0
                     WHERE pages.crawl <> excluded.crawl",
                    placeholders(pages.len(), "$1, $2, ", 3, 6)
                )));
                add = add.bind(&shop.name).bind(shop.crawl);
                for page in pages {
                    add = add.bind(page.page).bind(page.turn).bind(page.url.as_deref().cloned());
                    add = add.bind(page.kind).bind(page.depth).bind(page.lastmod);
                }
                added += add.execute(&mut *transaction).await?.rows_affected();
            }
            transaction.commit().await?;
        }
        Ok(added)
    }

    pub async fn next_pages(&self, shop: &Shop, most: u32) -> Result<Vec<Waiting>> {
        let next = query_as(
            "SELECT page, url, kind, depth, tries, lastmod, last_read, (SELECT COUNT(*) FROM products
                 WHERE products.shop = pages.shop AND products.page = pages.page AND products.crawl = pages.crawl)
                 AS known_products, (SELECT COUNT(*) FROM products
                 WHERE products.shop = pages.shop AND products.page = pages.page AND gone_at IS NULL) AS live_products
             FROM pages WHERE shop = $1 AND turn IS NOT NULL ORDER BY turn LIMIT $2",
        );
        Ok(next.bind(&shop.name).bind(i64::from(most)).fetch_all(&self.pool).await?)
    }
}

pub(super) async fn change(
    transaction: &mut Transaction,
    shop: &Shop,
    page: i64,
    change: &PageChange,
    now: Millis,
) -> Result<()> {
    let on_page = |sql: &'static str| query(sql).bind(&shop.name).bind(page);
    let done = || on_page("UPDATE pages SET turn = NULL, url = NULL WHERE shop = $1 AND page = $2");
    let statements = match change {
        PageChange::Read(read) => {
            let note =
                on_page("UPDATE pages SET turn = NULL, url = NULL, last_read = $3 WHERE shop = $1 AND page = $2");
            vec![note.bind(read.as_ref().map(to_json))]
        }
        PageChange::Unchanged => {
            let seen = on_page(
                "UPDATE products SET crawl = $3, last_seen = $4 WHERE shop = $1 AND page = $2 AND gone_at IS NULL",
            );
            vec![done(), seen.bind(shop.crawl).bind(now)]
        }
        PageChange::Unread => {
            vec![done(), on_page("UPDATE products SET crawl = $3 WHERE shop = $1 AND page = $2").bind(shop.crawl)]
        }
        PageChange::Later(turn) => {
            vec![on_page("UPDATE pages SET turn = $3, tries = tries + 1 WHERE shop = $1 AND page = $2").bind(*turn)]
        }
    };
    for statement in statements {
        statement.execute(&mut **transaction).await?;
    }
    Ok(())
}
