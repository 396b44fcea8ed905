//! Whether a name that redirects to another shop is that shop's old name, or has lapsed and leads to a stranger.
//!
//! A shop counts as moved if the target sells the same products, and did not sell at the same time as the shop. A
//! hoster's or a domain dealer's page fails the first test, and a rival that buys the domain fails the second.

use std::sync::Arc;

use sqlx::{query, query_as, query_scalar};

use super::{Database, Result};
use model::Ending;

#[derive(Clone)]
pub struct Aliases {
    pub(crate) db: Arc<Database>,
}

impl Aliases {
    /// Whether `shop` has moved to `target`. None if it has never had products, which leaves nothing to compare.
    pub async fn has_moved_to(&self, shop: &str, target: &str) -> Result<Option<bool>> {
        let counts = query_as(
            "SELECT COUNT(*), (SELECT COUNT(*) FROM products WHERE shop = $2),
                 COUNT(*) FILTER (WHERE EXISTS (SELECT 1 FROM products AS theirs WHERE theirs.shop = $2 AND theirs.name_key = own.name_key)),
                 COUNT(*) FILTER (WHERE last_seen > (SELECT MIN(first_seen) FROM products WHERE shop = $2))
             FROM products AS own WHERE shop = $1",
        );
        let (own, theirs, shared, side_by_side): (i64, i64, i64, i64) =
            counts.bind(shop).bind(target).fetch_one(&self.db.pool).await?;
        Ok((own > 0).then_some(shared > 0 && 2 * shared >= own.min(theirs) && side_by_side == 0))
    }

    /// Makes an alias of each name that redirects to `target` and has moved there.
    pub async fn find_for(&self, target: &str) -> Result<()> {
        let names = query_scalar::<_, String>(
            "SELECT shop FROM shops WHERE redirects_to = $1 AND COALESCE(alias_of, '') <> $1",
        );
        for name in names.bind(target).fetch_all(&self.db.pool).await? {
            if self.has_moved_to(&name, target).await? == Some(true) {
                let alias = query("UPDATE shops SET alias_of = $1 WHERE shop = $2 AND redirects_to = $1");
                alias.bind(target).bind(name).execute(&self.db.pool).await?;
            }
        }
        Ok(())
    }

    /// Stores how the visit of a name that redirects has ended, which is known only once its target is crawled.
    pub async fn note_redirects_ending(&self, shop: &str, ending: &Ending) -> Result<()> {
        let note = query("UPDATE shops SET outcome = $1, reason = $2 WHERE shop = $3 AND redirects_to IS NOT NULL");
        note.bind(ending.outcome.to_string()).bind(ending.reason.as_deref()).bind(shop).execute(&self.db.pool).await?;
        Ok(())
    }

    pub async fn redirect_targets(&self) -> Result<Vec<String>> {
        let targets = query_scalar("SELECT DISTINCT redirects_to FROM shops WHERE redirects_to IS NOT NULL");
        Ok(targets.fetch_all(&self.db.pool).await?)
    }

    /// The domain, and the domains of its shop's aliases.
    ///
    /// An alias that never had products gives nothing to compare. It counts as the same owner's only if its target has
    /// products and no other name redirects there, because many lapsed domains redirect to one hoster.
    pub(super) async fn domains_of_one_owner(&self, domain: &str) -> Result<Vec<String>> {
        let (mut domains, mut searched) = (vec![domain.to_owned()], 0);
        while let Some(domain) = domains.get(searched).cloned() {
            let neighbours = query_as::<_, (String, String)>(
                "SELECT alias.domain, target.domain FROM shops AS alias JOIN shops AS target ON target.shop = alias.alias_of
                 WHERE $1 IN (alias.domain, target.domain) AND (
                     EXISTS (SELECT 1 FROM products WHERE products.shop = alias.shop)
                     OR EXISTS (SELECT 1 FROM products WHERE products.shop = target.shop)
                         AND NOT EXISTS (SELECT 1 FROM shops WHERE redirects_to = target.shop AND shop <> alias.shop))",
            );
            for neighbour in
                neighbours.bind(domain).fetch_all(&self.db.pool).await?.into_iter().flat_map(<[_; 2]>::from)
            {
                if !domains.contains(&neighbour) {
                    domains.push(neighbour);
                }
            }
            searched += 1;
        }
        Ok(domains)
    }

    /// The shops that the domain redirects to, and the names that redirect to it.
    pub(super) async fn shops_linked_by_redirects(&self, domain: &str) -> Result<Vec<String>> {
        let names = query_scalar(
            "SELECT redirects_to FROM shops WHERE domain = $1 AND redirects_to IS NOT NULL
             UNION SELECT shop FROM shops WHERE redirects_to IN (SELECT shop FROM shops WHERE domain = $1) ORDER BY 1",
        );
        Ok(names.bind(domain).fetch_all(&self.db.pool).await?)
    }
}
