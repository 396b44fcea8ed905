//! Recovers an address that could not be stored, by fetching the sitemap or page that listed it again.

use std::collections::HashSet;

use super::{Frontier, MAX_WITHHELD};
use crate::catalog::shop_visit::{ShopVisit, Stop};
use gate::Want;
use model::{Link, QueuedPage};
use sandbox::ProductRequest;

impl Frontier {
    /// The address of a queued page. None if it was not stored and its referrer no longer lists it.
    pub async fn address_of(&mut self, shop: &mut ShopVisit<'_>, page: &QueuedPage) -> Result<Option<Link>, Stop> {
        // The search climbs the referrers to one whose address is known, and then fetches each on the way back down.
        let mut chain = vec![page.clone()];
        let mut link = self.known_address(page);
        while link.is_none() {
            let lowest = chain.last().expect("the chain starts with the page");
            let Some(key) = lowest.referrer else { break };
            let referrer = shop.store().frontier.page(&shop.name, shop.crawl, key).await?;
            let Some(referrer) = referrer.filter(|referrer| referrer.depth < lowest.depth) else { return Ok(None) };
            link = self.known_address(&referrer);
            chain.push(referrer);
        }
        let mut referrer = link.and_then(|link| Some((link, chain.pop()?)));
        while let Some(wanted) = chain.pop() {
            let listed = match &referrer {
                Some((link, referrer)) if referrer.kind.is_sitemap() => fetch_entries(shop, link).await?,
                Some((link, _)) => fetch_links(shop, link).await?,
                None if wanted.kind.is_sitemap() => shop.visit.robots(&shop.home).await?.sitemaps().collect(),
                None => fetch_home_links(shop).await?.unwrap_or_default(),
            };
            // The referrer's other withheld addresses are kept too, so that it is not fetched again for each of them.
            let mut keys = HashSet::from([wanted.key]);
            keys.extend(shop.store().frontier.pages_without_address(&shop.name, &wanted, MAX_WITHHELD).await?);
            let adopted =
                listed.iter().filter_map(|link| shop.adopt_sitemap(link)).map(|link| (shop.key_of(&link), link));
            if self.withheld.len() >= MAX_WITHHELD {
                self.withheld.clear();
            }
            self.withheld.extend(adopted.filter(|(key, _)| keys.contains(key)));
            let Some(link) = self.known_address(&wanted) else { return Ok(None) };
            referrer = Some((link, wanted));
        }
        Ok(referrer.map(|(link, _)| link))
    }

    fn known_address(&self, page: &QueuedPage) -> Option<Link> {
        page.url.as_deref().and_then(Link::parse).or_else(|| self.withheld.get(&page.key).cloned())
    }
}

pub(super) async fn fetch_home_links(shop: &mut ShopVisit<'_>) -> Result<Option<Vec<Link>>, Stop> {
    let (home, settings) = (shop.front_page(), shop.settings.clone());
    let Ok(answer) = shop.get_with_retries(&home, Want::Page).await?.success().cloned() else { return Ok(None) };
    Ok(shop
        .with_module(move |sandbox, module| sandbox.read_home(module, answer.document(), &settings))
        .await
        .ok()
        .map(|home| home.follow))
}

async fn fetch_links(shop: &mut ShopVisit<'_>, page: &Link) -> Result<Vec<Link>, Stop> {
    let Ok(answer) = shop.get_with_retries(page, Want::Page).await?.success().cloned() else { return Ok(Vec::new()) };
    let request = ProductRequest { wants_links: true, ..ProductRequest::new(shop.settings.clone()) };
    let reading = shop.with_module(move |sandbox, module| sandbox.read_product(module, answer.document(), &request));
    Ok(reading.await.map(|reading| reading.follow).unwrap_or_default())
}

async fn fetch_entries(shop: &mut ShopVisit<'_>, file: &Link) -> Result<Vec<Link>, Stop> {
    let Ok(answer) = shop.get_with_retries(file, Want::Sitemap).await?.success().cloned() else {
        return Ok(Vec::new());
    };
    let sitemap = shop.in_sandbox(move |sandbox| sandbox.read_sitemap(answer.document())).await;
    Ok(sitemap.iter().flat_map(|sitemap| &sitemap.entries).filter_map(|entry| file.join(&entry.url)).collect())
}
