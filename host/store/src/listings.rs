//! What `discover` has read of a directory, so that it resumes and reads no page twice in a month.

use std::sync::Arc;

use sqlx::{query, query_scalar};

use super::{Database, Hold, Result};
use model::Masked;
use model::Site;
use model::clock::{DAY, Millis};

const LISTING_AGE: Millis = 30 * DAY;

#[derive(Clone)]
pub struct Listings {
    pub(crate) db: Arc<Database>,
}

impl Listings {
    /// None if the page is still to be read; else the site that it names, if any.
    pub async fn get(&self, page: i64) -> Result<Option<Option<String>>> {
        let site = query_scalar("SELECT site FROM listings WHERE page = $1 AND read_at > $2");
        Ok(site.bind(page).bind(self.db.clock.now() - LISTING_AGE).fetch_optional(&self.db.pool).await?)
    }

    pub async fn save(&self, hold: &Hold, page: i64, site: Option<&Masked>) -> Result<()> {
        let domain = site.and_then(|site| site.parse::<Site>().ok()).map(|site| site.domain());
        let save = query(
            "INSERT INTO listings (page, directory, site, domain, read_at) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (page) DO UPDATE SET site = $3, domain = $4, read_at = $5",
        );
        let save = save.bind(page).bind(&hold.domain).bind(site.map(|site| site.to_string())).bind(domain);
        let mut transaction = self.db.fenced(hold).await?;
        save.bind(self.db.clock.now()).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}
