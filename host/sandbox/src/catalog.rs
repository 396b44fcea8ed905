//! The catalog guest's readings, masked.

use std::sync::Arc;

use super::masking::{ADDRESS_CHARS, REASON_CHARS, calls, drop_session};
use super::v1::{self, DIRECTORY_EXTRACTOR, PRODUCT_EXTRACTOR, SHOP_EXTRACTOR};
use super::{Document, GuestError, GuestResult, Module, Sandbox, TextKind};
use model::{Letters, Link, Masked, Product, Profile, ShopFacts, Site, lookup};

/// A feed page of 250 products with 100 variants each.
const MAX_PRODUCTS: usize = 25_000;
const PRODUCTS_IN_A_CALL: usize = 1000;
pub const MAX_LINKS_TO_FOLLOW: usize = 2000;
const MAX_FEEDS: usize = 4;
const MAX_EXPLANATION_LINES: usize = 200;
const TITLE_CHARS: u32 = 300;
const WORD_CHARS: u32 = 64;

/// The products of one answer.
pub struct Finds {
    /// Each with the address of its own page, if it names one.
    pub products: Vec<(Product, Option<Link>)>,
    /// The hash of the module that read them.
    pub module: Masked,
}

pub struct ProductReading {
    pub finds: Finds,
    pub follow: Vec<Link>,
    pub explanation: Vec<Masked>,
    /// The shop's profile with this page in it, if the module keeps one.
    pub profile: Option<Profile>,
    pub premises: Letters,
}

pub struct HomeReading {
    pub facts: ShopFacts,
    /// The first request of each feed that the shop may have.
    pub feeds: Vec<Link>,
    pub follow: Vec<Link>,
}

#[derive(Clone)]
pub struct FeedRequest {
    pub url: String,
    /// What the extractor wants back with the answer. It is not masked, and so is never stored.
    pub memo: Option<String>,
    /// No product depends on its answer.
    pub is_optional: bool,
}

pub struct FeedReading {
    pub finds: Finds,
    /// How many of the feed's items the answer held, and how many items or variants could not be read.
    pub items: u64,
    pub malformed: u64,
    /// How many items the whole feed claims to have.
    pub claimed: Option<u64>,
    pub has_unread_variants: bool,
    pub next: Option<FeedRequest>,
    /// Whether nothing was read, and `next` asks for the same items in another way.
    pub is_retry: bool,
    /// What the extractor wants back with the feed's later answers. It is not masked, and so is never stored.
    pub notes: Option<String>,
}

/// What listed an address.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum AddressOrigin {
    /// robots.txt or a sitemap index.
    Index,
    Sitemap,
    ProductSitemap,
    Page,
}

/// What an address looks like to the extractor.
#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum AddressKind {
    /// A product's page, or a sitemap of them.
    Product,
    Maybe,
    Skip,
}

impl Sandbox {
    pub fn read_product(&self, module: &Arc<Module>, page: Document) -> GuestResult<ProductReading> {
        let read = |module: &Module| v1::catalog::read_product(module, page.into());
        let (module, reading) = self.catalog.first_to_read(PRODUCT_EXTRACTOR, module, read)?;
        let (mut reading, details) = self.mask_error(reading)?;
        let letters = |name| Letters::parse(lookup(&reading.extra, name)?);
        let profile = letters("profile")
            .map(|content| Profile { content, overturned: letters("overturned").unwrap_or_default() });
        let premises = letters("premises").unwrap_or_default();
        for product in &mut reading.products {
            drop_session(product.url.get_or_insert_with(|| page.url.into()));
        }
        let explanation: Vec<_> = reading.explanation.iter().take(MAX_EXPLANATION_LINES).map(String::as_str).collect();
        Ok(ProductReading {
            profile,
            premises,
            finds: self.finds(&module, &reading.products, details, page)?,
            follow: links(&reading.follow),
            explanation: self.mask(TextKind::Prose, &explanation, REASON_CHARS)?,
        })
    }

    pub fn read_home(&self, module: &Arc<Module>, page: Document) -> GuestResult<HomeReading> {
        let reading = self.catalog.with_fallback(module.clone(), |module| {
            self.mask_error(self.catalog.first_to_read(SHOP_EXTRACTOR, module, |it| it.read_home(page.into()))?.1)
        })?;
        let mask = |text: Option<String>, kind, limit| text.map(|text| self.mask_one(kind, &text, limit)).transpose();
        let facts = ShopFacts {
            platform: mask(reading.shop.platform, TextKind::Prose, WORD_CHARS)?,
            title: mask(reading.shop.title, TextKind::Prose, TITLE_CHARS)?,
            trust_seal: mask(reading.shop.trust_seal, TextKind::Address, ADDRESS_CHARS)?,
            currency: mask(reading.shop.currency, TextKind::Prose, WORD_CHARS)?,
        };
        let feeds = reading.feeds.iter().take(MAX_FEEDS).filter_map(|feed| Link::parse(&feed.url)).collect();
        Ok(HomeReading { facts, feeds, follow: links(&reading.follow) })
    }

    pub fn read_feed(&self, module: &Arc<Module>, answer: Document) -> GuestResult<FeedReading> {
        let read = |module: &Module| v1::catalog::read_feed(module, answer.into());
        let (module, reading) = self.catalog.first_to_read(SHOP_EXTRACTOR, module, read)?;
        let (reading, details) = self.mask_error(reading)?;
        let finds = self.finds(&module, &reading.products, details, answer)?;
        let is_optional = lookup(&reading.extra, "optional").is_some();
        let has_stand_ins = finds.products.iter().any(|(product, _)| product.has_flag(Product::VARIANTS_UNREAD));
        Ok(FeedReading {
            finds,
            items: reading.items.into(),
            malformed: reading.malformed.into(),
            claimed: reading.advertised.map(u64::from),
            has_unread_variants: has_stand_ins || lookup(&reading.extra, Product::VARIANTS_UNREAD).is_some(),
            is_retry: lookup(&reading.extra, "retry").is_some(),
            notes: lookup(&reading.extra, "notes").map(String::from),
            next: reading.next.map(|next| FeedRequest { url: next.url, memo: next.memo, is_optional }),
        })
    }

    pub fn sort_addresses(
        &self,
        module: &Arc<Module>,
        origin: AddressOrigin,
        links: &[&Link],
    ) -> GuestResult<Vec<AddressKind>> {
        let urls: Vec<_> = links.iter().map(|link| link.unmasked().as_str()).collect();
        let words = self.catalog.with_fallback(self.catalog.providing(SHOP_EXTRACTOR, module)?, |module| {
            let mut words = Vec::with_capacity(urls.len());
            for urls in calls(&urls) {
                words.extend(module.sort_addresses(origin.into(), urls)?);
            }
            match words.len() == urls.len() {
                true => Ok(words),
                false => Err(GuestError::Failed(format!("{module} did not sort every address"))),
            }
        })?;
        Ok(words.iter().map(|word| word.parse().unwrap_or(AddressKind::Maybe)).collect())
    }

    /// The origin of the shop that a directory's page is about.
    pub fn read_listing(&self, page: Document) -> GuestResult<Masked> {
        let module = self.catalog.providing(DIRECTORY_EXTRACTOR, &self.catalog.current()?)?;
        let named = self.mask_error(module.read_listing(page.into())?)?;
        let site = named.parse::<Site>().map_err(|fault| GuestError::Declined(fault.to_string()))?;
        self.if_safe_to_store(TextKind::Address, &site.to_string())?
            .ok_or_else(|| GuestError::Declined("the shop's address holds a phone or an e-mail address".into()))
    }

    pub fn scrub_page(&self, page: Document) -> GuestResult<Masked> {
        self.mask_error(self.guard.built_in()?.scrub_page(page.into())?).map(masked::from_guard)
    }

    fn finds(
        &self,
        module: &Module,
        products: &[v1::catalog::Product],
        mut details: Vec<v1::catalog::Details>,
        document: Document,
    ) -> GuestResult<Finds> {
        if products.len() > MAX_PRODUCTS {
            return Err(GuestError::Failed(format!("{module} gave more than {MAX_PRODUCTS} products for one answer")));
        }
        if !details.is_empty() && details.len() != products.len() {
            return Err(GuestError::Failed(format!("{module} did not give details for each product")));
        }
        // Specifications are kept only on the operator's word, whatever a module gives (C4).
        if lookup(document.extra, "specs").is_none() {
            details.iter_mut().for_each(|details| details.specs.clear());
        }
        let (mut masked, mut details) = (Vec::with_capacity(products.len()), details.chunks(PRODUCTS_IN_A_CALL));
        for products in products.chunks(PRODUCTS_IN_A_CALL) {
            let details = details.next().unwrap_or_default();
            masked.extend(v1::catalog::mask_products(&*self.guard.built_in()?, products, details)?);
        }
        let addresses = products.iter().map(|product| Link::parse(product.url.as_ref()?));
        Ok(Finds {
            products: masked.into_iter().zip(addresses).collect(),
            module: masked::from_guard(module.sha256.clone()),
        })
    }
}

fn links(urls: &[String]) -> Vec<Link> {
    urls.iter().take(MAX_LINKS_TO_FOLLOW).filter_map(|url| Link::parse(url)).collect()
}
