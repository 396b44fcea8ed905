//! The pairs of offers that joined the clusters.

use std::sync::Arc;

use sqlx::{AssertSqlSafe, query, query_as};

use super::{MatchLease, delete_by_numbers, still_stored};
use crate::{Database, ROWS_IN_STATEMENT, Result, value_rows};
use model::matching::OfferLink;

const EVIDENCE_SEPARATOR: &str = "; ";

#[derive(Clone)]
pub struct Links {
    pub(crate) db: Arc<Database>,
}

impl Links {
    /// The next few links, each with its id.
    pub async fn after(&self, id: i64) -> Result<Vec<(i64, OfferLink)>> {
        let select = query_as(
            "SELECT link, offer, other_offer, thousandths, evidence FROM links WHERE link > $1 ORDER BY link LIMIT 1000",
        );
        let link = |(id, one, other, thousandths, evidence): (_, _, _, i64, String)| {
            let evidence = evidence.split_terminator(EVIDENCE_SEPARATOR).map(String::from).collect();
            (id, OfferLink { offers: (one, other), thousandths: thousandths as u16, evidence })
        };
        Ok(select.bind(id).fetch_all(&self.db.pool).await?.into_iter().map(link).collect())
    }

    /// Deletes the links with the ids `removed`, and adds those of `added` whose offers are still stored.
    pub async fn change(&self, lease: &mut MatchLease, removed: &[i64], added: &[OfferLink]) -> Result<()> {
        let mut added: Vec<_> = added.iter().map(|link| (lease.new_id(), link)).collect();
        let mut transaction = self.db.leased(lease).await?;
        delete_by_numbers(&mut transaction, "links WHERE link", removed).await?;
        let linked: Vec<_> = added.iter().flat_map(|(_, link)| [link.offers.0, link.offers.1]).collect();
        let stored = still_stored(&mut transaction, &linked).await?;
        added.retain(|(_, link)| stored.contains(&link.offers.0) && stored.contains(&link.offers.1));
        for links in added.chunks(ROWS_IN_STATEMENT) {
            let mut insert = query(AssertSqlSafe(format!(
                "INSERT INTO links (link, offer, other_offer, thousandths, evidence) VALUES {}",
                value_rows(links.len(), 0, 5)
            )));
            for (id, link) in links {
                insert = insert.bind(id).bind(link.offers.0).bind(link.offers.1).bind(i64::from(link.thousandths));
                insert = insert.bind(link.evidence.join(EVIDENCE_SEPARATOR));
            }
            insert.execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}
