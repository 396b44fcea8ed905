//! Queues the pages that a shop's sitemaps list, and reads them.

mod file;

use file::OpenFile;
use serde::{Deserialize, Serialize};

use super::Progress;
use crate::catalog::batch::Batch;
use crate::catalog::coverage::{Coverage, Gap};
use crate::catalog::frontier::{self, Frontier, Listed};
use crate::catalog::page::{PageCounts, PageReader, PageResult, Purpose};
use crate::catalog::shop_visit::{ShopVisit, Stop};
use model::{Link, PageChange, PageKind, QueuedPage, safe_to_store};
use sandbox::{AddressKind, AddressOrigin};

const USUAL_NAMES: [&str; 3] = ["sitemap.xml", "sitemap_index.xml", "wp-sitemap.xml"];
/// After this many pages in a row without a product, the remaining pages of the same kind are skipped.
const BARREN_PRODUCT_PAGES: u32 = 100;
const BARREN_DOUBTFUL_PAGES: u32 = 50;
const BARREN_AFTER_YIELD: u32 = 500;

safe_to_store! {
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Sitemaps {
        /// Whether the sitemaps of robots.txt have been queued.
        pub has_begun: bool,
        /// How many of the usual paths have been tried.
        pub guesses: usize,
        /// Whether a sitemap has listed a page that is worth reading.
        pub has_pages: bool,
        /// How many of the listed pages look like a product's.
        pub listed: u64,
        /// How many of the listed product pages robots.txt disallows.
        pub closed_products: u64,
        pub pages: PageCounts,
        /// Pages in a row that gave no product: those taken for product pages, and the doubtful ones.
        pub barren_products: u32,
        pub barren_doubtful: u32,
        pub has_doubtful_yield: bool,
        pub gap: Option<Gap>,
    }
    not_stored {
        open_file: Option<OpenFile>,
    }
}

impl Sitemaps {
    /// False if the crawl should go on by links. `has_feed_items` says that the feed has covered some of the pages.
    pub fn lead_to_products(&self, has_feed_items: bool) -> bool {
        // If the bot may not fetch most product pages, following links would only lead to the same pages again.
        let are_products_closed = self.closed_products + self.pages.off_limits > self.pages.read;
        self.has_pages && (has_feed_items || self.pages.with_products > 0 || are_products_closed)
    }

    pub fn is_resumable(&self) -> bool {
        self.open_file.is_none()
    }

    pub fn coverage(&self) -> Coverage {
        match &self.gap {
            _ if !self.has_begun => Coverage::Unused,
            Some(gap) => Coverage::Partial(gap.clone()),
            None if self.has_pages => Coverage::Whole,
            None => Coverage::Absent,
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
            let declared = shop.visit.robots(&shop.home).await?.sitemaps().collect();
            self.queue_files(shop, frontier, batch, None, declared).await?;
        } else if let Some(file) = self.open_file.take() {
            self.queue_portion(shop, frontier, batch, file).await?;
        } else if let Some(page) = frontier.next_page(shop).await? {
            self.read(shop, frontier, batch, page).await?;
        } else if let Some(path) = self.next_guess(shop.visit.site.folder()) {
            self.guesses += 1;
            frontier.add(shop, batch, None, vec![(shop.home.at(&path).into(), PageKind::Sitemap)]).await?;
        } else {
            return Ok(Progress::Done);
        }
        Ok(Progress::More)
    }

    /// The next usual sitemap path to try. A shop's folder is searched too, because the root sitemap may omit the shop.
    fn next_guess(&self, folder: Option<&str>) -> Option<String> {
        let is_needed = !self.has_pages || folder.is_some() && self.listed + self.pages.with_products == 0;
        let mut paths =
            folder.into_iter().chain(["/"]).flat_map(|folder| USUAL_NAMES.map(|name| format!("{folder}{name}")));
        paths.nth(self.guesses).filter(|_| is_needed)
    }

    async fn read(
        &mut self,
        shop: &mut ShopVisit<'_>,
        frontier: &mut Frontier,
        batch: &mut Batch,
        page: QueuedPage,
    ) -> Result<(), Stop> {
        let is_skipped = !page.kind.is_sitemap() && (page.is_covered || self.gives_up_on(&page));
        let link = if is_skipped { None } else { frontier.address_of(shop, &page).await? };
        let Some(link) = link else {
            if !is_skipped {
                self.note_gap(Gap::AddressLost);
            }
            batch.page_changes.push((page.key, PageChange::Unread));
            return Ok(());
        };
        if page.kind.is_sitemap() {
            return self.read_file(shop, frontier, batch, page, link).await;
        }
        let closed_before = self.pages.closed;
        let reader = PageReader { shop, batch, counts: &mut self.pages, page: &page, purpose: Purpose::Products };
        match reader.read(&link).await? {
            PageResult::Read { has_products, .. } => self.note_yield(page.kind, has_products),
            PageResult::Failed => self.note_yield(page.kind, false),
            PageResult::LeftAlone if page.kind == PageKind::Product => {
                self.closed_products += self.pages.closed - closed_before
            }
            PageResult::LeftAlone | PageResult::Postponed => {}
        }
        Ok(())
    }

    /// Queues sitemap files. If an index lists product sitemaps, its other sitemaps are skipped.
    async fn queue_files(
        &mut self,
        shop: &ShopVisit<'_>,
        frontier: &mut Frontier,
        batch: &mut Batch,
        index: Option<&QueuedPage>,
        files: Vec<Link>,
    ) -> Result<(), Stop> {
        if index.is_some()
            && !files.iter().all(|link| shop.visit.site.holds(link) || shop.visit.may_read_sitemaps_at(link))
        {
            self.note_gap(Gap::SitemapsElsewhere);
        }
        let mut sorted = frontier::sort(shop, AddressOrigin::Index, files.into_iter().map(Listed::from)).await?;
        if index.is_some() && sorted.iter().any(|(_, kind)| *kind == AddressKind::Product) {
            sorted.retain(|(_, kind)| *kind == AddressKind::Product);
        }
        frontier
            .add(shop, batch, index, frontier::worth_reading(sorted, PageKind::ProductSitemap, PageKind::Sitemap))
            .await
    }

    /// Whether so many pages of its kind have given nothing that this one is not worth a request.
    fn gives_up_on(&mut self, page: &QueuedPage) -> bool {
        let gap = match page.kind {
            _ if page.has_live_products => return false,
            PageKind::Product => (self.pages.with_products == 0 && self.barren_products >= BARREN_PRODUCT_PAGES)
                .then_some(Gap::PagesNotUnderstood(BARREN_PRODUCT_PAGES)),
            _ if !self.has_doubtful_yield => return self.barren_doubtful >= BARREN_DOUBTFUL_PAGES,
            _ => (self.barren_doubtful >= BARREN_AFTER_YIELD).then_some(Gap::PagesWithoutProducts(BARREN_AFTER_YIELD)),
        };
        gap.map(|gap| self.note_gap(gap)).is_some()
    }

    fn note_yield(&mut self, kind: PageKind, has_products: bool) {
        let is_doubtful = kind != PageKind::Product;
        self.has_doubtful_yield |= is_doubtful && has_products;
        let barren = if is_doubtful { &mut self.barren_doubtful } else { &mut self.barren_products };
        *barren = if has_products { 0 } else { *barren + 1 };
    }

    fn note_gap(&mut self, gap: Gap) {
        self.gap.get_or_insert(gap);
    }
}
