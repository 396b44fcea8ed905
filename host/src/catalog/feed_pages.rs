//! Reads pages of a shop whose feed has given its products.
//!
//! A sample checks the feed's prices against what a buyer sees. If it shows a GTIN or a part number that the feed
//! lacks, every product's page is read, once. No failure here costs a product, so none changes the crawl's outcome.

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::shop_visit::{ShopVisit, Stop};
use crate::config::FeedPages as Setting;
use crate::gate::Want;
use crate::model::{Fields, Link, Masked, PageKey, Product, ShopFlag, StoredProduct};

const SAMPLE_PAGES: u32 = 5;
/// After so many pages in a row that fail or add nothing, the rest wait for a later crawl.
const MAX_BARREN_PAGES: u32 = 200;
const MAX_FAILED_PAGES: u32 = 5;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FeedPages {
    /// The key of the last page that was tried. None before the feed has ended, and after the last page.
    cursor: Option<i64>,
    pub tried: u32,
    barren: u32,
    failed: u32,
    has_identifiers: bool,
    /// Of the sample's pages: those whose price is the feed's, those with another, and those with the feed's number
    /// in another unit.
    agreeing: u32,
    differing: u32,
    in_other_unit: u32,
    wrong_unit: Option<WrongUnit>,
}

/// A feed calls its numbers `listed`, and a buyer sees them as `shown`.
#[derive(Clone, Serialize, Deserialize)]
pub struct WrongUnit {
    pub listed: Masked,
    pub shown: Masked,
}

impl FeedPages {
    pub fn begin(setting: Setting) -> Self {
        Self { cursor: (setting != Setting::None).then_some(i64::MIN), ..Self::default() }
    }

    pub fn is_due(&self) -> bool {
        self.cursor.is_some()
    }

    /// If the pages agree on it.
    pub fn wrong_unit(&self) -> Option<&WrongUnit> {
        self.wrong_unit.as_ref().filter(|_| self.in_other_unit >= 2 && self.agreeing == 0)
    }

    pub fn flag(&self) -> Option<ShopFlag> {
        let is_disputed = self.differing + self.in_other_unit > self.agreeing;
        if self.wrong_unit().is_some() {
            Some(ShopFlag::UnitCorrected)
        } else {
            is_disputed.then_some(ShopFlag::FeedDiffersFromPages)
        }
    }

    /// Tries one page. The store must have the feed's products.
    pub async fn step(&mut self, shop: &mut ShopVisit<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let is_sample = self.tried < SAMPLE_PAGES;
        let is_needed = self.has_identifiers && shop.collector.config.catalog.feed_pages == Setting::AsNeeded;
        let is_futile = self.barren >= MAX_BARREN_PAGES || self.failed >= MAX_FAILED_PAGES;
        let is_at_limit = matches!(shop.due_stop, Some(Stop::LimitReached(_)));
        let Some(after) = self.cursor.take().filter(|_| (is_sample || is_needed) && !is_futile && !is_at_limit) else {
            return Ok(());
        };
        let rows = shop.store().products_of_next_page(&shop.name, shop.crawl, PageKey(after), !is_sample).await?;
        let Some(first) = rows.first() else { return Ok(()) };
        (self.cursor, self.tried) = (Some(first.page.0), self.tried + 1);
        let Some(shown) = read(shop, batch, first).await? else {
            self.failed += 1;
            return Ok(());
        };
        let pairs = || rows.iter().filter_map(|row| Some((row, counterpart(row, rows.len(), &shown)?)));
        let adds_identifier = pairs().any(|(row, shown)| has_new_identifier(row, shown));
        self.has_identifiers |= adds_identifier;
        (self.failed, self.barren) = (0, if adds_identifier { 0 } else { self.barren + 1 });
        if let Some((row, shown)) = pairs().next().filter(|_| is_sample) {
            self.compare(&row.product, shown);
        }
        let shown_of = |row: &StoredProduct| (row.id.clone(), counterpart(row, rows.len(), &shown).cloned());
        batch.feed_pages.extend(rows.iter().map(shown_of));
        Ok(())
    }

    fn compare(&mut self, listed: &Product, shown: &Product) {
        // Only what a buyer sees, unit and all, can speak against a feed.
        let is_seen = shown.offer.currency.is_some() && !shown.has_flag(Product::UNIT_UNVERIFIED);
        let (listed, shown) = (&listed.offer, &shown.offer);
        if !is_seen || listed.price.is_none() || shown.price.is_none() {
            return;
        }
        if listed.differs_only_in_unit(shown) && listed.price_in_rials().and(shown.price_in_rials()).is_some() {
            self.in_other_unit += 1;
            self.wrong_unit =
                listed.currency.clone().zip(shown.currency.clone()).map(|(listed, shown)| WrongUnit { listed, shown });
        } else if listed.price == shown.price
            || listed.price_in_rials().is_some_and(|it| Some(it) == shown.price_in_rials())
        {
            self.agreeing += 1;
        } else {
            self.differing += 1;
        }
    }
}

/// The products on the page of `row`. None if it cannot be read, or its address was not fit to be stored.
async fn read(shop: &mut ShopVisit<'_>, batch: &mut Batch, row: &StoredProduct) -> Result<Option<Vec<Product>>, Stop> {
    let link =
        row.product.url.as_deref().and_then(|url| Link::parse(url)).map(|link| super::products::without_choice(&link));
    let Some(link) = link.and_then(|link| shop.adopt(&link)).filter(|link| shop.key_of(link) == row.page) else {
        return Ok(None);
    };
    let Ok(answer) = shop.get(&link, Want::Page).await?.success().cloned() else { return Ok(None) };
    let mut settings = shop.page_settings();
    // Selectors are for shops that are read by their pages.
    settings.retain(|(name, _)| !name.ends_with("-selector"));
    settings.extend(row.product.offer.price.map(|price| ("feed-price".into(), price.to_string())));
    let reading = shop.with_module(move |sandbox, module| sandbox.read_product(module, answer.document(&settings)));
    Ok(reading.await.ok().map(|reading| {
        batch.profile = reading.profile;
        reading.finds.products.into_iter().map(|(product, _)| product).collect()
    }))
}

/// Which of a page's products `row` is. `rows_on_page` counts the feed's.
fn counterpart<'p>(row: &StoredProduct, rows_on_page: usize, shown: &'p [Product]) -> Option<&'p Product> {
    let by_id =
        shown.iter().find(|product| product.platform_id.is_some() && product.platform_id == row.product.platform_id);
    // A page with another id is another product's, as after a redirect.
    by_id.or(shown.first().filter(|product| rows_on_page == 1 && shown.len() == 1 && product.platform_id.is_none()))
}

fn has_new_identifier(row: &StoredProduct, shown: &Product) -> bool {
    let feed_lacks = |field, value: &Option<Masked>| value.is_none() || !row.from_feed.contains(field);
    shown.gtin.is_some() && feed_lacks(Fields::GTIN, &row.product.gtin)
        || shown.mpn.is_some() && feed_lacks(Fields::MPN, &row.product.mpn)
}
