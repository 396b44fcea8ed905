//! `mehman forget`, `mehman reset`, `mehman unblock` and `mehman purge`

use anyhow::{Context as _, Result};
use serde_json::json;

use super::Context;
use model::Site;
use store::Store;

pub async fn forget(context: &Context, site: &Site) -> Result<()> {
    let forgotten = context.store().await?.forget(&site.domain()).await?;
    context.show(&json!(forgotten), || {
        let (products, reports, names) = (forgotten.products, forgotten.reports, forgotten.domains.join(", "));
        if forgotten.rows == 0 {
            return format!("Nothing was stored of {names}; check its spelling. Both bots now leave it alone.");
        }
        let kept = match forgotten.kept.join(", ") {
            others if others.is_empty() => others,
            others => format!("A redirect links it with {others}. Run `mehman forget` for any that is the same owner's.\n"),
        };
        format!(
            "Deleted all data of {names} (products: {products}, reports: {reports}). Both bots now leave it alone.\n{kept}\
             Report files and exports that were written earlier are yours to delete, and so are their copies in caches."
        )
    })
}

pub async fn reset(context: &Context, site: &Site) -> Result<()> {
    let (store, name) = (context.store().await?, site.shop_name());
    let shop = store.shops.get(&name).await?.with_context(|| format!("no shop is stored as {name}"))?;
    if let Some(target) = shop.alias_of {
        anyhow::bail!("{name} redirects to {target}, which has its products; reset that");
    }
    let products =
        store.reset(site).await?.with_context(|| format!("{name} is being visited; try again when that has ended"))?;
    context.show(&json!({"shop": name, "products": products}), || {
        format!(
            "Deleted {} of {name}, and its history. Its next crawl starts afresh.",
            model::text::counted(products, "product")
        )
    })
}

pub async fn unblock(context: &Context, site: &Site) -> Result<()> {
    let (store, domain) = (context.store().await?, site.domain());
    let lifted = store.sites.ban_of(&domain).await?.map(|block| block.outcome);
    store.sites.lift_ban(&domain).await?;
    context.show(&json!({"site": domain, "lifted": lifted}), || match lifted {
        Some(outcome) => format!("{domain} was {outcome}, and may now be visited again."),
        None => format!("{domain} was not blocked."),
    })
}

pub async fn purge(context: &Context) -> Result<()> {
    let store = Store::open_without_purge(&context.config.db).await?;
    let purged = store.purge().await?;
    store.close().await;
    context.show(&json!(purged), || {
        format!("Deleted {} audit records and {} HTML samples.", purged.records, purged.samples)
    })
}
