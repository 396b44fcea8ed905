//! What keeps a benchmark's test the same from export to export.

use std::sync::Arc;

use sqlx::{query, query_as, query_scalar};

use crate::{Database, Result};
use model::{Masked, Shop};

/// A title with the brand or the category that its shop gave it.
pub struct LabelledTitle {
    pub shop: Masked,
    pub product: Masked,
    pub title: Masked,
    pub label: Masked,
    /// The shop's top category. It is empty if the product has none.
    pub category: Masked,
}

#[derive(Clone)]
pub struct Benchmarks {
    pub(crate) db: Arc<Database>,
}

impl Benchmarks {
    /// Whether a test of this task has ever been exported.
    pub async fn has_version(&self, task: &str) -> Result<bool> {
        let select = query("SELECT 1 FROM test_versions WHERE task = $1 LIMIT 1").bind(task);
        Ok(select.fetch_optional(&self.db.pool).await?.is_some())
    }

    /// The version of the test with this digest. A digest that is new gets the next number.
    pub async fn version(&self, task: &str, digest: &str) -> Result<i64> {
        let mut transaction = self.db.apart_from_matching().await?;
        let add = query(
            "INSERT INTO test_versions (task, version, digest)
             SELECT $1, COALESCE(MAX(version), 0) + 1, $2 FROM test_versions WHERE task = $1 ON CONFLICT DO NOTHING",
        );
        add.bind(task).bind(digest).execute(&mut *transaction).await?;
        let select = query_scalar("SELECT version FROM test_versions WHERE task = $1 AND digest = $2");
        let version = select.bind(task).bind(digest).fetch_one(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(version)
    }

    /// Adds one shop's titles to the test, unless the shop has been forgotten meanwhile.
    pub async fn add_test_titles(&self, task: &str, shop: &Shop, titles: &[LabelledTitle]) -> Result<()> {
        let mut transaction = self.db.apart_from_matching().await?;
        for title in titles {
            let add = query(
                "INSERT INTO test_titles (task, shop_name, domain, product, title, label, category)
                 SELECT $1, shop, domain, $3, $4, $5, $6 FROM shops WHERE shop = $2 ON CONFLICT DO NOTHING",
            );
            let add = add.bind(task).bind(&*shop.name).bind(&*title.product).bind(&*title.title);
            add.bind(&*title.label).bind(&*title.category).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The test's titles, by shop and product.
    pub async fn test_titles(&self, task: &str) -> Result<Vec<LabelledTitle>> {
        let select = query_as("SELECT shop_name, product, title, label, category FROM test_titles WHERE task = $1");
        let mut rows: Vec<(String, String, String, String, String)> =
            select.bind(task).fetch_all(&self.db.pool).await?;
        // The rows are sorted here, since the two databases order text differently.
        rows.sort();
        let title = |row: (String, String, String, String, String)| {
            let [shop, product, title, label, category] = <[String; 5]>::from(row).map(masked::from_guard);
            LabelledTitle { shop, product, title, label, category }
        };
        Ok(rows.into_iter().map(title).collect())
    }
}
