//! Reads pages of a shop whose feed has given its products.
//!
//! A sample checks the feed's prices against what a buyer sees, and measures the page reader.
//! If it shows a GTIN or a part number that the feed lacks, every product's page is read, and later crawls read a share of them again, since shops correct their codes.
//! No failure here costs a product, so none changes the crawl's outcome.

use std::sync::Arc;

use sandbox::ProductRequest;
use serde::{Deserialize, Serialize};

use super::agreement;
use super::batch::Batch;
use super::shop_visit::{ShopVisit, Stop};
use super::units::WrongUnit;
use config::FeedPages as Setting;
use gate::{Answer, Want};
use model::clock::{DAY, Millis};
use model::{Fields, Link, Masked, PageAgreement, PageKey, Product, ProductFlag, StoredProduct, Terms, safe_to_store};

const SAMPLE_PAGES: u32 = 5;
/// After this many pages in a row that fail or add nothing, the remaining pages wait for a later crawl.
const MAX_BARREN_PAGES: u32 = 200;
const MAX_FAILED_PAGES: u32 = 5;
/// A page that was last read this long ago is read again for its GTIN and part number.
const CODE_AGE: Millis = 28 * DAY;

safe_to_store! {
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub struct FeedPages {
        /// The key of the last page that was tried. None before the feed has ended, and after the last page.
        cursor: Option<i64>,
        /// When the cursor's page was read before. None until the unread pages are done; the rest are then read oldest
        /// first.
        cursor_read_at: Option<Millis>,
        pub tried: u32,
        barren: u32,
        failed: u32,
        has_identifiers: bool,
        /// Whether a page has corrected a stored GTIN or part number, which puts those of all other products in doubt.
        has_corrections: bool,
        /// How many of the sample's pages show the stored price, another price, and the stored number in another unit.
        agreeing: u32,
        differing: u32,
        in_other_unit: u32,
        wrong_unit: Option<WrongUnit>,
        pub agreement: PageAgreement,
    }
}

impl FeedPages {
    pub fn begin(setting: Setting) -> Self {
        Self { cursor: (setting != Setting::None).then_some(i64::MIN), ..Self::default() }
    }

    pub fn is_due(&self) -> bool {
        self.cursor.is_some()
    }

    /// What is wrong with the stored rows' unit, if the pages agree on it. It takes two pages to begin a correction,
    /// and one to end the `correction` in force.
    pub fn wrong_unit(&self, correction: Option<&WrongUnit>) -> Option<&WrongUnit> {
        let is_borne_out = |wrong: &&WrongUnit| self.in_other_unit >= 2 || wrong.after(correction).is_none();
        self.wrong_unit.as_ref().filter(|_| self.agreeing == 0).filter(is_borne_out)
    }

    /// Whether the pages have said what the feed's unit is.
    pub fn has_checked_unit(&self) -> bool {
        self.agreeing > self.in_other_unit || self.wrong_unit(None).is_some()
    }

    pub fn disputes_prices(&self) -> bool {
        self.differing + self.in_other_unit > self.agreeing
    }

    /// Tries one page. The store must have the feed's products, which have been given the `correction`.
    pub async fn step(
        &mut self,
        shop: &mut ShopVisit<'_>,
        batch: &mut Batch,
        correction: Option<&WrongUnit>,
    ) -> Result<(), Stop> {
        let is_sample = self.tried < SAMPLE_PAGES;
        let has_codes = self.has_identifiers || self.has_corrections;
        let is_needed = has_codes && shop.collector.services.config.catalog.feed_pages == Setting::AsNeeded;
        let is_futile = self.barren >= MAX_BARREN_PAGES || self.failed >= MAX_FAILED_PAGES;
        let is_at_limit = matches!(shop.due_stop, Some(Stop::LimitReached(_)));
        let Some(after) = self.cursor.take().filter(|_| (is_sample || is_needed) && !is_futile && !is_at_limit) else {
            return Ok(());
        };
        let rows = self.next_rows(shop, after, is_sample).await?;
        let Some(first) = rows.first() else {
            if !is_sample && self.cursor_read_at.is_none() {
                (self.cursor, self.cursor_read_at) = (Some(i64::MIN), Some(0));
            }
            return Ok(());
        };
        (self.cursor, self.tried) = (Some(first.page.0), self.tried + 1);
        if let Some(read_at) = &mut self.cursor_read_at {
            *read_at = rows.iter().filter_map(|row| row.page_read_at).max().unwrap_or(Millis::MAX);
        }
        let Some(page) = fetch(shop, first).await? else {
            self.failed += 1;
            return Ok(());
        };
        if is_sample {
            let listed: Vec<_> = rows.iter().map(|row| &row.product).collect();
            agreement::count_page(&mut self.agreement, &listed, &read_blind(shop, page.clone()).await);
        }
        let Some(shown) = read_with_hints(shop, batch, first, page).await else {
            self.failed += 1;
            return Ok(());
        };
        let pairs = || rows.iter().filter_map(|row| Some((row, counterpart(row, rows.len(), &shown)?)));
        let shows_code = pairs().any(|(row, shown)| page_codes(row, shown).any(|(_, shown)| shown.is_some()));
        let changes =
            || pairs().flat_map(|(row, shown)| page_codes(row, shown)).filter(|(stored, shown)| stored != shown);
        self.has_identifiers |= shows_code;
        self.has_corrections |= changes().any(|(stored, _)| stored.is_some());
        (self.failed, self.barren) = (0, if changes().next().is_some() { 0 } else { self.barren + 1 });
        if let Some((row, shown)) = pairs().next().filter(|_| is_sample) {
            self.compare(&row.product.terms, shown, correction);
        }
        let shown_of = |row: &StoredProduct| (row.id.clone(), counterpart(row, rows.len(), &shown).cloned());
        batch.feed_pages.extend(rows.iter().map(shown_of));
        Ok(())
    }

    /// The products of the page to try after the one with the key `after`.
    async fn next_rows(&self, shop: &ShopVisit<'_>, after: i64, is_sample: bool) -> Result<Vec<StoredProduct>, Stop> {
        let (store, read_before) =
            (shop.store(), if self.has_corrections { shop.crawl } else { shop.crawl - CODE_AGE });
        Ok(match self.cursor_read_at {
            None => store.products.of_next_page(&shop.name, shop.crawl, PageKey(after), !is_sample).await?,
            Some(read_at) => {
                store.products.of_oldest_page(&shop.name, shop.crawl, (read_at, after), read_before).await?
            }
        })
    }

    fn compare(&mut self, stored: &Terms, shown: &Product, correction: Option<&WrongUnit>) {
        // A page can contradict the feed only if it shows a price with a verified currency unit.
        let is_seen = shown.terms.currency.is_some() && !shown.has_flag(ProductFlag::UnitUnverified);
        let shown = &shown.terms;
        if !is_seen || stored.price.is_none() || shown.price.is_none() {
            return;
        }
        let is_shown_in = |unit: &&Masked| {
            let in_unit = Terms { currency: Some((*unit).clone()), ..stored.clone() }.price_in_rials();
            stored.price_in_rials().and(in_unit).is_some() && in_unit == shown.price_in_rials()
        };
        // The stored number may be right in its own unit, in the page's, or in the one that the correction replaced.
        let page_unit = shown.currency.as_ref().filter(|_| stored.price == shown.price);
        let feed_unit = correction.map(|correction| &correction.listed);
        match stored.currency.iter().chain(page_unit).chain(feed_unit).find(is_shown_in) {
            Some(unit) if Some(unit) != stored.currency.as_ref() => {
                self.in_other_unit += 1;
                self.wrong_unit = stored.currency.clone().map(|listed| WrongUnit { listed, shown: unit.clone() });
            }
            None if stored.price != shown.price => self.differing += 1,
            _ => self.agreeing += 1,
        }
    }
}

/// The page of `row`. None if the shop does not serve it, or its address was not fit to be stored.
async fn fetch(shop: &mut ShopVisit<'_>, row: &StoredProduct) -> Result<Option<Arc<Answer>>, Stop> {
    let link =
        row.product.url.as_deref().and_then(|url| Link::parse(url)).map(|link| super::products::without_choice(&link));
    let Some(link) = link.and_then(|link| shop.adopt(&link)).filter(|link| shop.key_of(link) == row.page) else {
        return Ok(None);
    };
    Ok(shop.get(&link, Want::Page).await?.success().ok().cloned())
}

/// The products that the reader finds on `page` when it is told the feed's price and the shop's profile.
async fn read_with_hints(
    shop: &ShopVisit<'_>,
    batch: &mut Batch,
    row: &StoredProduct,
    page: Arc<Answer>,
) -> Option<Vec<Product>> {
    let request = ProductRequest {
        // The operator's selectors are left out, because they apply only to shops that are crawled by their pages.
        settings: shop.settings.clone().without_selectors(),
        feed_price: row.product.terms.price.map(|price| price.to_string()),
        ..shop.product_request()
    };
    let reading = shop.with_module(move |sandbox, module| sandbox.read_product(module, page.document(), &request));
    let reading = reading.await.ok()?;
    batch.profile = reading.profile;
    Some(reading.finds.products.into_iter().map(|(product, _)| product).collect())
}

/// The products that the reader finds on `page` unaided. It gets no profile, since that was learnt from the feed's prices.
async fn read_blind(shop: &ShopVisit<'_>, page: Arc<Answer>) -> Vec<Product> {
    let request = ProductRequest::new(shop.settings.clone().without_selectors());
    let reading = shop.with_module(move |sandbox, module| sandbox.read_product(module, page.document(), &request));
    let products = reading.await.map(|reading| reading.finds.products).unwrap_or_default();
    products.into_iter().map(|(product, _)| product).collect()
}

/// Finds the product among those `shown` on a page that is `row`. `rows_on_page` is how many the feed has there.
fn counterpart<'p>(row: &StoredProduct, rows_on_page: usize, shown: &'p [Product]) -> Option<&'p Product> {
    let by_id =
        shown.iter().find(|product| product.platform_id.is_some() && product.platform_id == row.product.platform_id);
    // A page that shows another id belongs to another product, as after a redirect, so it gives no match.
    by_id.or(shown.first().filter(|product| rows_on_page == 1 && shown.len() == 1 && product.platform_id.is_none()))
}

/// The GTIN and the part number, each as it is stored and as the page shows it, unless the feed gives it.
fn page_codes<'p>(
    row: &'p StoredProduct,
    shown: &'p Product,
) -> impl Iterator<Item = (&'p Option<Masked>, &'p Option<Masked>)> {
    let codes = [(Fields::GTIN, &row.product.gtin, &shown.gtin), (Fields::MPN, &row.product.mpn, &shown.mpn)];
    let feed_lacks =
        |(field, stored, _): &(Fields, &Option<Masked>, _)| stored.is_none() || !row.from_feed.contains(*field);
    codes.into_iter().filter(feed_lacks).map(|(_, stored, shown)| (stored, shown))
}
