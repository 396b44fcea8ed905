//! Deletes a site's data when its owner asks (C18), or a shop's when the operator starts it afresh.
//!
//! The tables are read from the schema, so a new one is covered as soon as it has a `shop` or a `domain` column.

use sqlx::{AssertSqlSafe, query, query_scalar};

use super::{Result, Store, matching, queue};
use model::clock::Millis;
use model::{Outcome, Site};

/// The table whose row `forget` keeps, because it holds the ban that keeps the bots away. It holds nothing of the
/// site's but its name.
const BLOCKS_TABLE: &str = "sites";

#[derive(Default, serde::Serialize)]
pub struct Forgotten {
    pub domains: Vec<String>,
    pub products: u64,
    pub reports: u64,
    /// How many rows were deleted, of all kinds.
    #[serde(skip)]
    pub rows: u64,
    /// The shops that are linked with the site by a redirect, but were kept because nothing shows that they have the
    /// same owner.
    pub kept: Vec<String>,
}

impl Store {
    /// Deletes the data of a domain and its aliases. The ban is written first, so that a crawl under way stops and can
    /// write nothing more.
    pub async fn forget(&self, domain: &str) -> Result<Forgotten> {
        let mut forgotten =
            Forgotten { domains: self.aliases.domains_of_one_owner(domain).await?, ..Forgotten::default() };
        let linked = self.aliases.shops_linked_by_redirects(domain).await?;
        for domain in &forgotten.domains {
            self.sites.ban(domain, &Outcome::Forgotten.because("its owner has asked to be left alone")).await?;
        }
        let mut by_domain = self.tables_with_column("domain").await?;
        let mut by_shop = self.tables_with_column("shop").await?;
        by_shop.retain(|table| !by_domain.contains(table));
        by_domain.retain(|table| table != BLOCKS_TABLE);
        // Tables with only a `shop` column are cleared first, while `shops` still maps each shop to its domain.
        let deletions = (by_shop.iter().map(|table| (table, "shop IN (SELECT shop FROM shops WHERE domain = $1)")))
            .chain(by_domain.iter().map(|table| (table, "domain = $1")));

        let has_engine_queue = self.db.has_engine_queue().await?;
        let mut transaction = self.db.apart_from_matching().await?;
        for domain in &forgotten.domains {
            queue::delete_all_of(&mut transaction, domain, has_engine_queue).await?;
            matching::delete_reviews(&mut transaction, domain).await?;
            // The directory's page stays known as read, or `discover` would find the site on it again.
            let unname = query("UPDATE listings SET site = NULL, domain = NULL WHERE domain = $1");
            unname.bind(domain).execute(&mut *transaction).await?;
            let rivals = query("DELETE FROM rivals WHERE client IN (SELECT site FROM clients WHERE domain = $1)");
            rivals.bind(domain).execute(&mut *transaction).await?;
            let aliases =
                query("UPDATE shops SET alias_of = NULL WHERE alias_of IN (SELECT shop FROM shops WHERE domain = $1)");
            aliases.bind(domain).execute(&mut *transaction).await?;
            for (table, condition) in deletions.clone() {
                let delete = query(AssertSqlSafe(format!("DELETE FROM {table} WHERE {condition}")));
                let deleted = delete.bind(domain).execute(&mut *transaction).await?.rows_affected();
                forgotten.rows += deleted;
                match table.as_str() {
                    "products" => forgotten.products += deleted,
                    "reports" => forgotten.reports += deleted,
                    _ => {}
                }
            }
        }
        matching::delete_orphans(&mut transaction).await?;
        transaction.commit().await?;
        self.db.erase_deleted(&[by_shop.join(", "), by_domain.join(", "), "reviews, links".into()].join(", ")).await?;
        for name in linked {
            forgotten.kept.extend(self.shops.get(&name).await?.map(|shop| shop.name.into_inner()));
        }
        Ok(forgotten)
    }

    /// Deletes what crawls have stored of a shop, and leaves it free to be crawled. Gives the number of its products,
    /// or None, with nothing deleted, while a crawl holds the site.
    pub async fn reset(&self, site: &Site) -> Result<Option<u64>> {
        let (tables, mut transaction) = (self.tables_with_column("shop").await?, self.db.apart_from_matching().await?);
        // This no-op update locks the site's row, so that no crawl can take the lease meanwhile.
        let lease = query_scalar(
            "UPDATE sites SET holder = holder WHERE domain = $1 RETURNING CASE WHEN holder IS NULL THEN 0 ELSE lease_until END",
        );
        let lease_until: Option<Millis> = lease.bind(site.domain()).fetch_optional(&mut *transaction).await?;
        if lease_until.is_some_and(|until| until > self.clock.now()) {
            return Ok(None);
        }
        matching::tie_reviews_to_names(&mut transaction, &site.shop_name()).await?;
        let mut products = 0;
        for table in tables {
            let delete = query(AssertSqlSafe(format!("DELETE FROM {table} WHERE shop = $1"))).bind(site.shop_name());
            let deleted = delete.execute(&mut *transaction).await?.rows_affected();
            products += if table == "products" { deleted } else { 0 };
        }
        matching::delete_orphans(&mut transaction).await?;
        transaction.commit().await?;
        Ok(Some(products))
    }

    /// Mehman's own tables that have this column. Other tables in the same database, such as an analyst's copies, are
    /// never touched.
    async fn tables_with_column(&self, column: &str) -> Result<Vec<String>> {
        let tables = query_scalar(if self.db.is_postgres {
            "SELECT CAST(table_name AS TEXT) FROM information_schema.columns
             WHERE table_schema = current_schema() AND column_name = $1"
        } else {
            "SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
             WHERE tables.type = 'table' AND columns.name = $1"
        });
        let mut tables: Vec<String> = tables.bind(column).fetch_all(&self.db.pool).await?;
        let is_ours = |table: &String| {
            super::MIGRATOR.iter().any(|migration| migration.sql.as_str().contains(&format!("CREATE TABLE {table} (")))
        };
        tables.retain(is_ours);
        Ok(tables)
    }
}
