//! Whether a name that redirects to another shop is that shop's old name, or has lapsed and leads to a stranger.
//!
//! A shop that moves takes its goods along. The page of a hoster or a domain dealer has none of them.

use sqlx::{query, query_as, query_scalar};

use super::{Result, Store};

impl Store {
    /// Whether `shop` has had products, and `target` has too few of them to be the same shop.
    pub async fn sells_other_goods(&self, shop: &str, target: &str) -> Result<bool> {
        let counts = query_as(
            "SELECT COUNT(*), (SELECT COUNT(*) FROM products WHERE shop = $2),
                 COUNT(*) FILTER (WHERE EXISTS (SELECT 1 FROM products AS theirs WHERE theirs.shop = $2 AND theirs.name_key = own.name_key))
             FROM products AS own WHERE shop = $1",
        );
        let (own, theirs, shared): (i64, i64, i64) = counts.bind(shop).bind(target).fetch_one(&self.pool).await?;
        Ok(own > 0 && (shared == 0 || 2 * shared < own.min(theirs)))
    }

    /// Decides, for each name that redirects to `target`, whether it is an alias.
    pub async fn settle_aliases_of(&self, target: &str) -> Result<()> {
        let names = query_scalar::<_, String>("SELECT shop FROM shops WHERE redirects_to = $1").bind(target);
        for name in names.fetch_all(&self.pool).await? {
            let alias_of = (!self.sells_other_goods(&name, target).await?).then_some(target);
            let settle = query("UPDATE shops SET alias_of = $1 WHERE shop = $2 AND redirects_to = $3");
            settle.bind(alias_of).bind(name).bind(target).execute(&self.pool).await?;
        }
        Ok(())
    }

    pub async fn redirect_targets(&self) -> Result<Vec<String>> {
        let targets = query_scalar("SELECT DISTINCT redirects_to FROM shops WHERE redirects_to IS NOT NULL");
        Ok(targets.fetch_all(&self.pool).await?)
    }

    /// The domain, and those of the other names of its shop.
    ///
    /// An alias that never had products gives nothing to compare. It counts as the same owner's only if its target has
    /// products and no other name redirects there, because many lapsed domains redirect to one hoster.
    pub(super) async fn domains_of_one_owner(&self, domain: &str) -> Result<Vec<String>> {
        let (mut domains, mut searched) = (vec![domain.to_owned()], 0);
        while let Some(domain) = domains.get(searched).cloned() {
            let neighbours = query_as::<_, (String, String)>(
                "SELECT alias.domain, target.domain FROM shops AS alias JOIN shops AS target ON target.shop = alias.alias_of
                 WHERE alias.redirects_to IS NOT NULL AND $1 IN (alias.domain, target.domain) AND (
                     EXISTS (SELECT 1 FROM products WHERE products.shop = alias.shop)
                     OR EXISTS (SELECT 1 FROM products WHERE products.shop = target.shop)
                         AND NOT EXISTS (SELECT 1 FROM shops WHERE redirects_to = target.shop AND shop <> alias.shop))",
            );
            for neighbour in neighbours.bind(domain).fetch_all(&self.pool).await?.into_iter().flat_map(<[_; 2]>::from) {
                if !domains.contains(&neighbour) {
                    domains.push(neighbour);
                }
            }
            searched += 1;
        }
        Ok(domains)
    }

    /// The shops that the domain's names redirect to.
    pub(super) async fn targets_of(&self, domain: &str) -> Result<Vec<String>> {
        let targets = query_scalar("SELECT redirects_to FROM shops WHERE domain = $1 AND redirects_to IS NOT NULL");
        Ok(targets.bind(domain).fetch_all(&self.pool).await?)
    }
}
