//! Follows links from the home page on, where a shop has neither feed nor sitemap.

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::catalog::batch::Batch;
use crate::catalog::coverage::{Coverage, Gap};
use crate::catalog::frontier::{self, Frontier, Listed};
use crate::catalog::page::{PageCounts, PageReader, PageResult, Purpose};
use crate::catalog::shop_visit::{ShopVisit, Stop};
use model::{Link, PageChange, PageKind, QueuedPage, safe_to_store};
use sandbox::{AddressOrigin, MAX_LINKS_TO_FOLLOW};

safe_to_store! {
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Links {
        /// Whether the home page's links have been queued.
        pub has_begun: bool,
        /// How much of the budget for following links is spent.
        pub followed: u32,
        pub pages: PageCounts,
        pub gap: Option<Gap>,
    }
}

impl Links {
    pub fn coverage(&self) -> Coverage {
        match &self.gap {
            _ if !self.has_begun => Coverage::Unused,
            Some(gap) => Coverage::Partial(gap.clone()),
            None => Coverage::Whole,
        }
    }

    pub async fn step(
        &mut self,
        shop: &mut ShopVisit<'_>,
        frontier: &mut Frontier,
        batch: &mut Batch,
    ) -> Result<Progress, Stop> {
        if !self.has_begun {
            self.has_begun = true;
            match frontier.home_links(shop).await? {
                Some(links) => self.queue(shop, frontier, batch, None, links).await?,
                None => self.note_gap(Gap::ListingUnreadable),
            }
            return Ok(Progress::More);
        }
        let Some(page) = frontier.next_page(shop).await? else { return Ok(Progress::Done) };
        let budget = shop.collector.services.config.catalog.link_budget;
        if page.is_covered {
            batch.page_changes.push((page.key, PageChange::Unread));
        } else if self.followed >= budget {
            self.note_gap(Gap::LinkBudget(budget));
            return Ok(Progress::Done);
        } else if let Some(link) = frontier.address_of(shop, &page).await? {
            self.read(shop, frontier, batch, &page, &link).await?;
        } else {
            self.note_gap(Gap::AddressLost);
            batch.page_changes.push((page.key, PageChange::Unread));
        }
        Ok(Progress::More)
    }

    async fn read(
        &mut self,
        shop: &mut ShopVisit<'_>,
        frontier: &mut Frontier,
        batch: &mut Batch,
        page: &QueuedPage,
        link: &Link,
    ) -> Result<(), Stop> {
        let requests_before = shop.visit.requests();
        let reader = PageReader { shop, batch, counts: &mut self.pages, page, purpose: Purpose::ProductsAndLinks };
        let result = reader.read(link).await?;
        self.followed += u32::from(shop.visit.requests() > requests_before);
        let may_be_listing = page.kind != PageKind::Product;
        match result {
            PageResult::Read { has_products: false, links } if links.is_empty() => {
                // A listing that has lost its links is a gap in coverage. A withdrawn product's page loses links too,
                // but is none.
                if may_be_listing && page.had_links() && !page.has_live_products {
                    self.note_gap(Gap::ListingLostLinks);
                }
            }
            PageResult::Read { links, .. } => self.queue(shop, frontier, batch, Some(page), links).await?,
            PageResult::Failed if may_be_listing => self.note_gap(Gap::ListingUnreadable),
            PageResult::Failed | PageResult::LeftAlone | PageResult::Postponed => {}
        }
        Ok(())
    }

    async fn queue(
        &mut self,
        shop: &ShopVisit<'_>,
        frontier: &mut Frontier,
        batch: &mut Batch,
        referrer: Option<&QueuedPage>,
        links: Vec<Link>,
    ) -> Result<(), Stop> {
        if links.len() >= MAX_LINKS_TO_FOLLOW {
            self.note_gap(Gap::TooManyLinks(MAX_LINKS_TO_FOLLOW));
        }
        let sorted = frontier::sort(shop, AddressOrigin::Page, links.into_iter().map(Listed::from)).await?;
        frontier.add(shop, batch, referrer, frontier::worth_reading(sorted, PageKind::Product, PageKind::Linked)).await
    }

    fn note_gap(&mut self, gap: Gap) {
        self.gap.get_or_insert(gap);
    }
}
