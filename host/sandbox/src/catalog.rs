//! The catalog guest's readings, masked.

use std::sync::Arc;

use model::{Letters, Link, Masked, Product, ProductFlag, Profile, ShopFacts, Site};

use crate::masking::{ADDRESS_CHARS, REASON_CHARS, calls, drop_session};
use crate::wit::shop_extractor::UnansweredRequest;
use crate::wit::{self, DirectoryExtractor, Interface, ProductExtractor, ShopExtractor};
use crate::{
    AddressKind, AddressOrigin, Document, FeedContext, FeedRequest, GuestError, GuestResult, Module, ProductRequest,
    Sandbox, Settings, TextKind,
};

/// The limit on the products of one answer. It allows for a feed page of 250 products with 100 variants each.
const MAX_PRODUCTS: usize = 25_000;
pub const MAX_LINKS_TO_FOLLOW: usize = 2000;
const MAX_FEEDS: usize = 4;
const MAX_EXPLANATION_LINES: usize = 200;
const TITLE_CHARS: u32 = 300;
const WORD_CHARS: u32 = 64;

/// The products of one answer.
pub struct Finds {
    /// Each product, with the address of its own page if it names one.
    pub products: Vec<(Product, Option<Link>)>,
    /// The hash of the module that read them.
    pub module: Masked,
}

pub struct ProductReading {
    pub finds: Finds,
    pub follow: Vec<Link>,
    pub explanation: Vec<Masked>,
    /// The shop's profile, updated with this page, if the module keeps one.
    pub profile: Option<Profile>,
    pub premises: Letters,
}

pub struct HomeReading {
    pub facts: ShopFacts,
    /// The first request of each feed that the shop may have.
    pub feeds: Vec<Link>,
    pub follow: Vec<Link>,
}

/// What came of a request to a feed. `wit/catalog.wit` explains the cases.
pub enum FeedAnswer<'a> {
    Received(Document<'a>),
    Unanswered { url: &'a str, allowed: Option<&'a Link> },
}

pub struct FeedReading {
    pub finds: Finds,
    /// How many of the feed's items the answer held, and how many items or variants could not be read.
    pub items: u64,
    pub malformed: u64,
    /// How many items the whole feed claims to have.
    pub claimed: Option<u64>,
    pub has_unread_variants: bool,
    /// The next request to the feed. Its memo is not masked, and so is never stored.
    pub next: Option<FeedRequest>,
    /// What the extractor wants back with the feed's later answers. It is not masked, and so is never stored.
    pub notes: Option<String>,
}

impl FeedReading {
    /// Whether nothing was read, and `next` asks for the same items in another way.
    pub fn is_retry(&self) -> bool {
        self.next.as_ref().is_some_and(|next| next.purpose == crate::RequestPurpose::Retry)
    }
}

impl Sandbox {
    pub fn read_product(
        &self,
        module: &Arc<Module>,
        page: Document,
        request: &ProductRequest,
    ) -> GuestResult<ProductReading> {
        let read = |extractor: &ProductExtractor, store: &mut _| {
            wit::call_borrowing(extractor.func_read_product(), store, (page, request))
        };
        let (module, reading) =
            self.catalog.first_to_read(ProductExtractor::NAME, module, |it| it.call("read-product", read))?;
        let mut reading = self.mask_error(reading)?;
        // Most modules give no links, and a shop that is crawled by its links would end at their first page.
        if request.wants_links && reading.follow.is_empty() && !module.is_built_in() {
            let built_in = self.catalog.built_in()?.call("read-product", read)?;
            reading.follow = built_in.map(|reading| reading.follow).unwrap_or_default();
        }
        for product in &mut reading.products {
            drop_session(product.url.get_or_insert_with(|| page.url.into()));
        }
        let lesson = reading.lesson.as_ref();
        let profile = lesson.and_then(|lesson| {
            let overturned = Letters::of_words(&lesson.overturned).unwrap_or_default();
            Some(Profile { content: Letters::parse(&lesson.profile)?, overturned })
        });
        let explanation: Vec<_> = reading.explanation.iter().take(MAX_EXPLANATION_LINES).map(String::as_str).collect();
        Ok(ProductReading {
            profile,
            premises: lesson.and_then(|lesson| Letters::of_words(&lesson.premises)).unwrap_or_default(),
            finds: self.finds(&module, reading.products, &request.settings)?,
            follow: links(&reading.follow),
            explanation: self.mask(TextKind::Prose, &explanation, REASON_CHARS)?,
        })
    }

    pub fn read_home(&self, module: &Arc<Module>, page: Document, settings: &Settings) -> GuestResult<HomeReading> {
        let page = page.into();
        let read = |extractor: &ShopExtractor, store: &mut _| extractor.call_read_home(store, &page, settings);
        let reading = self.catalog.with_fallback(module.clone(), |module| {
            self.mask_error(self.catalog.first_to_read(ShopExtractor::NAME, module, |it| it.call("read-home", read))?.1)
        })?;
        let mask = |text: Option<String>, kind, limit| text.map(|text| self.mask_one(kind, &text, limit)).transpose();
        let facts = ShopFacts {
            platform: mask(reading.shop.platform, TextKind::Prose, WORD_CHARS)?,
            title: mask(reading.shop.title, TextKind::Prose, TITLE_CHARS)?,
            trust_seal: mask(reading.shop.trust_seal, TextKind::Address, ADDRESS_CHARS)?,
            currency: mask(reading.shop.currency, TextKind::Prose, WORD_CHARS)?,
        };
        let feeds = reading.feeds.iter().take(MAX_FEEDS).filter_map(|feed| Link::parse(feed)).collect();
        Ok(HomeReading { facts, feeds, follow: links(&reading.follow) })
    }

    pub fn read_feed(
        &self,
        module: &Arc<Module>,
        answer: FeedAnswer,
        context: &FeedContext,
    ) -> GuestResult<FeedReading> {
        let answer = match answer {
            FeedAnswer::Received(document) => wit::shop_extractor::FeedAnswer::Received(document.into()),
            FeedAnswer::Unanswered { url, allowed } => wit::shop_extractor::FeedAnswer::Unanswered(UnansweredRequest {
                url: url.into(),
                allowed_url: allowed.map(|link| link.unmasked().to_string()),
            }),
        };
        let read = |extractor: &ShopExtractor, store: &mut _| extractor.call_read_feed(store, &answer, context);
        let (module, reading) =
            self.catalog.first_to_read(ShopExtractor::NAME, module, |it| it.call("read-feed", read))?;
        let reading = self.mask_error(reading)?;
        let finds = self.finds(&module, reading.products, &context.settings)?;
        let has_stand_ins = finds.products.iter().any(|(product, _)| product.has_flag(ProductFlag::VariantsUnread));
        Ok(FeedReading {
            finds,
            items: reading.items.into(),
            malformed: reading.malformed.into(),
            claimed: reading.advertised.map(u64::from),
            has_unread_variants: has_stand_ins || reading.has_unread_variants,
            notes: reading.notes,
            next: reading.next,
        })
    }

    pub fn sort_addresses(
        &self,
        module: &Arc<Module>,
        origin: AddressOrigin,
        links: &[&Link],
    ) -> GuestResult<Vec<AddressKind>> {
        let urls: Vec<_> = links.iter().map(|link| link.unmasked().as_str()).collect();
        self.catalog.with_fallback(self.catalog.providing(ShopExtractor::NAME, module)?, |module| {
            let mut kinds = Vec::with_capacity(urls.len());
            for urls in calls(&urls) {
                let sort =
                    |extractor: &ShopExtractor, store: &mut _| extractor.call_sort_addresses(store, origin, &urls);
                kinds.extend(module.call("sort-addresses", sort)?);
            }
            match kinds.len() == urls.len() {
                true => Ok(kinds),
                false => Err(GuestError::Failed(format!("{module} did not sort every address"))),
            }
        })
    }

    /// Reads the origin of the shop that a directory's page is about. The link to the shop has an id that ends in
    /// `link_id`.
    pub fn read_listing(&self, page: Document, link_id: &str) -> GuestResult<Masked> {
        let page = page.into();
        let read = |extractor: &DirectoryExtractor, store: &mut _| extractor.call_read_listing(store, &page, link_id);
        let module = self.catalog.current()?;
        let (_, named) =
            self.catalog.first_to_read(DirectoryExtractor::NAME, &module, |it| it.call("read-listing", read))?;
        let site =
            self.mask_error(named)?.parse::<Site>().map_err(|fault| GuestError::Unreadable(fault.to_string()))?;
        self.if_safe_to_store(TextKind::Address, &site.to_string())?
            .ok_or_else(|| GuestError::Unreadable("the shop's address holds a phone or an e-mail address".into()))
    }

    fn finds(
        &self,
        module: &Module,
        mut products: Vec<wit::catalog_types::Product>,
        settings: &Settings,
    ) -> GuestResult<Finds> {
        if products.len() > MAX_PRODUCTS {
            return Err(GuestError::Failed(format!("{module} gave more than {MAX_PRODUCTS} products for one answer")));
        }
        // Specifications are kept only if the operator has turned them on, whatever a module returns (C4).
        if !settings.keeps_specs {
            products.iter_mut().for_each(|product| product.specs.clear());
        }
        let addresses = products.iter().map(|product| Link::parse(product.url.as_ref()?));
        let products = self.mask_products(&products)?.into_iter().zip(addresses).collect();
        Ok(Finds { products, module: masked::from_guard(module.sha256.clone()) })
    }
}

fn links(urls: &[String]) -> Vec<Link> {
    urls.iter().take(MAX_LINKS_TO_FOLLOW).filter_map(|url| Link::parse(url)).collect()
}
