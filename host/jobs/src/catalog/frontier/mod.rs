//! A visit's view of the frontier. The queue is in the store; only its next few pages are in memory.

mod withheld;

use std::collections::{HashMap, HashSet, VecDeque};

use super::batch::Batch;
use super::shop_visit::{ShopVisit, Stop};
use model::{Link, NewPage, PageKey, PageKind, QueuedPage};
use sandbox::{AddressKind, AddressOrigin, GuestResult, TextKind};

const PAGES_IN_MEMORY: u32 = 10;
/// Most home page links that are kept in memory. With more, the page is fetched again when they are needed.
const MAX_KEPT_HOME_LINKS: usize = 500;
const MAX_WITHHELD: usize = 2000;

pub struct Frontier {
    next: VecDeque<QueuedPage>,
    /// Addresses of queued pages that look like contact details, and so may not be written to the store.
    withheld: HashMap<PageKey, Link>,
    /// The home page's links, kept in case neither the feed nor the sitemaps work.
    home_links: Option<Vec<Link>>,
}

/// An address that a sitemap or a page lists.
pub struct Listed {
    pub link: Link,
    /// The hash of its `lastmod`.
    pub lastmod: Option<i64>,
}

impl From<Link> for Listed {
    fn from(link: Link) -> Self {
        Self { link, lastmod: None }
    }
}

impl Frontier {
    pub fn new(home_links: Option<Vec<Link>>) -> Self {
        let home_links = home_links.filter(|links| links.len() <= MAX_KEPT_HOME_LINKS);
        Self { next: VecDeque::new(), withheld: HashMap::new(), home_links }
    }

    /// Takes the next queued page. None once the queue is empty.
    pub async fn next_page(&mut self, shop: &ShopVisit<'_>) -> Result<Option<QueuedPage>, Stop> {
        if self.next.is_empty() {
            self.next = shop.store().frontier.next_pages(&shop.name, shop.crawl, PAGES_IN_MEMORY).await?.into();
        }
        Ok(self.next.pop_front())
    }

    pub fn is_drained(&self) -> bool {
        self.next.is_empty()
    }

    /// Drops the pages held in memory. Call it after the queue in the store has changed.
    pub fn reload(&mut self) {
        self.next.clear();
    }

    pub fn drop_home_links(&mut self) {
        self.home_links = None;
    }

    /// The home page's links. None if it can no longer be read.
    pub async fn home_links(&mut self, shop: &mut ShopVisit<'_>) -> Result<Option<Vec<Link>>, Stop> {
        match self.home_links.take() {
            Some(links) => Ok(Some(links)),
            None => withheld::fetch_home_links(shop).await,
        }
    }

    /// Puts the addresses that this crawl has not had yet into `batch`. `referrer` is the page that lists them.
    pub async fn add(
        &mut self,
        shop: &ShopVisit<'_>,
        batch: &mut Batch,
        referrer: Option<&QueuedPage>,
        pages: Vec<(Listed, PageKind)>,
    ) -> Result<(), Stop> {
        let mut keys = HashSet::new();
        let pages = pages.into_iter().map(|(listed, kind)| (shop.key_of(&listed.link), listed, kind));
        let mut pages: Vec<_> = pages.filter(|(key, ..)| keys.insert(*key)).collect();
        let queued = shop.store().frontier.queued_kinds(&shop.name, shop.crawl, &Vec::from_iter(keys)).await?;
        // A `Doubtful` page from a sitemap was read without its links, so it is queued again when a link leads to it.
        pages.retain(|(key, _, kind)| {
            queued.get(key).is_none_or(|earlier| (*earlier, *kind) == (PageKind::Doubtful, PageKind::Linked))
        });
        if pages.is_empty() {
            return Ok(());
        }
        let site = shop.visit.site.clone();
        let masked = shop.in_sandbox(move |sandbox| {
            let links: Vec<_> = pages.iter().map(|(_, listed, _)| &listed.link).collect();
            let mut urls = sandbox.links_if_safe_to_store(&links)?;
            // An address on another host is checked whole, because the site chose that host name and it could hold a
            // contact.
            for (url, link) in urls.iter_mut().zip(links).filter(|(_, link)| !site.holds(link)) {
                *url = sandbox.if_safe_to_store(TextKind::Address, link.unmasked().as_str())?;
            }
            GuestResult::Ok((urls, pages))
        });
        let (urls, pages) = masked.await?;
        for (url, (key, Listed { link, lastmod }, kind)) in urls.into_iter().zip(pages) {
            if url.is_none() && self.withheld.len() < MAX_WITHHELD {
                self.withheld.insert(key, link);
            }
            let (depth, referrer) = referrer.map_or((0, None), |page| (page.depth + 1, Some(page.key)));
            batch.new_pages.push(NewPage { key, url, referrer, kind, depth, lastmod });
        }
        Ok(())
    }
}

/// Keeps the addresses that the bot may request, moves them to the shop's origin, and has the extractor classify each.
pub async fn sort(
    shop: &ShopVisit<'_>,
    origin: AddressOrigin,
    listed: impl IntoIterator<Item = Listed>,
) -> Result<Vec<(Listed, AddressKind)>, Stop> {
    let adopt = |link: &Link| if origin == AddressOrigin::Index { shop.adopt_sitemap(link) } else { shop.adopt(link) };
    let adopted = listed.into_iter().filter_map(|listed| Some(Listed { link: adopt(&listed.link)?, ..listed }));
    let adopted: Vec<_> = adopted.filter(|listed| listed.link != shop.home).collect();
    if adopted.is_empty() {
        return Ok(Vec::new());
    }
    let sorted = shop.with_module(move |sandbox, module| {
        let kinds =
            sandbox.sort_addresses(module, origin, &adopted.iter().map(|listed| &listed.link).collect::<Vec<_>>())?;
        Ok(adopted.into_iter().zip(kinds).collect())
    });
    Ok(sorted.await?)
}

/// The addresses that are worth reading. `sure` and `maybe` are the kinds that they are queued as.
pub fn worth_reading(sorted: Vec<(Listed, AddressKind)>, sure: PageKind, maybe: PageKind) -> Vec<(Listed, PageKind)> {
    let with_kind = |(listed, kind)| match kind {
        AddressKind::Product => Some((listed, sure)),
        AddressKind::Maybe => Some((listed, maybe)),
        AddressKind::Skip => None,
    };
    sorted.into_iter().filter_map(with_kind).collect()
}
