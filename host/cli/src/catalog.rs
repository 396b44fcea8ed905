//! `mehman catalog`

use anyhow::Result;

use super::sites::{self, Sites};
use super::{Completeness, Context};
use files::site_list::SiteList;
use jobs::catalog::Collected;
use jobs::runner::CrawlBatch;
use model::Site;
use store::Store;

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    pub sites: Sites,
    /// Of the given shops, only those whose last crawl did not end, or that have had none
    #[arg(long)]
    pub unfinished: bool,
    /// Stop each shop soon after so many products, for a trial
    #[arg(long, value_name = "N", conflicts_with = "enqueue")]
    pub max_products: Option<std::num::NonZeroU64>,
}

pub async fn run(context: &Context, args: Args) -> Result<Completeness> {
    let mut list = args.sites.read()?;
    let (store, list_id) = (context.store().await?, list.digest());
    if args.unfinished {
        list = unfinished(store, list).await?;
    }
    if args.sites.enqueue {
        let now = store.clock.now();
        return sites::enqueue(context, &list, |site| CrawlBatch::first(site, now)).await;
    }
    let runner = context.runner().await?;
    runner.services.sandbox.compile_catalog();
    let run_began = store.runs.begin(list_id).await?;
    let mut is_read = list.faults.is_empty();
    let done = async |site: Site, Collected { shop, .. }| {
        is_read &= shop.was_read();
        let result =
            export::json::catalog::shop(&site.name(), &shop, &export::shops::Assessment::of(store, &shop).await?);
        context.show(&result, || super::status::shop_line(&result))
    };
    let is_whole = sites::run_all(&runner, &list, |site| CrawlBatch::whole(site, run_began), done).await?;
    if !runner.services.stop.is_cancelled() {
        store.runs.end(list_id).await?;
    }
    Ok(Completeness::of(is_whole && is_read))
}

async fn unfinished(store: &Store, list: SiteList) -> Result<SiteList> {
    let mut left = SiteList::default();
    for site in list.sites() {
        if !jobs::catalog::has_ended(store, &site).await? {
            left.add_site(&site);
        }
    }
    tracing::info!(
        "Finished, and left alone: {} of {}.",
        list.len() - left.len(),
        model::text::counted(list.len(), "shop")
    );
    left.faults = list.faults;
    Ok(left)
}
