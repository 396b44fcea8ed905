//! Runs the guests. No page is parsed anywhere else, and what a guest read leaves here masked.

mod audit;
mod cache;
mod catalog;
mod convert;
mod engine;
mod error;
mod masking;
mod masking_again;
mod module;
mod record_masking;
mod settings;
mod sitemap;
mod slot;
mod threads;
mod titles;
mod watch;
mod wit;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
pub use audit::Style;
pub use catalog::{FeedAnswer, FeedReading, Finds, MAX_LINKS_TO_FOLLOW, ProductReading};
use engine::Engine;
pub use error::{GuestError, GuestResult};
pub use masking::{ADDRESS_CHARS, REASON_CHARS};
use model::Masked;
pub use module::Module;
pub use sitemap::{Sitemap, SitemapEntry, SitemapError};
pub use slot::Slot;
pub use threads::cores;
use wasmtime::component::{ComponentType, Lower};
use wit::Interface;
pub use wit::VERSION as WIT_VERSION;
pub use wit::audit_types::{Format as ReportFormat, Layout};
pub use wit::catalog_types::ShopSettings as Settings;
pub use wit::masking::TextKind;
pub use wit::product_extractor::ProductRequest;
pub use wit::screening::ShortPage;
pub use wit::shop_extractor::{AddressKind, AddressOrigin, FeedContext, FeedRequest, RequestPurpose};

use config::{Config, ShopSettings};

macro_rules! built_in {
    ($engine:expr, $name:literal, $interfaces:expr) => {
        Arc::new(Slot::new($engine, $name, include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".wasm")), $interfaces))
    };
}

pub const PAGE_EXTRACTOR: &str = wit::PageExtractor::NAME;
pub const PRODUCT_EXTRACTOR: &str = wit::ProductExtractor::NAME;

/// Instances needed beyond those of `run`: one for the thread that watches module files, and one for the main thread.
const SPARE_INSTANCES: usize = 2;

/// One answer, or a saved file that stands for one, as a guest gets it.
#[derive(Clone, Copy, ComponentType, Lower)]
#[component(record)]
pub struct Document<'a> {
    pub url: &'a str,
    pub status: u16,
    pub headers: &'a [(String, String)],
    pub body: &'a [u8],
}

impl From<Document<'_>> for wit::common::Document {
    fn from(Document { url, status, headers, body }: Document) -> Self {
        Self { url: url.into(), status, headers: headers.into(), body: body.into() }
    }
}

/// A bot challenge or a password page, served in place of the site's content.
pub struct Challenge {
    /// Whether it asks for a password, and not for proof of being a browser.
    pub is_login: bool,
    pub vendor: Masked,
}

/// What the guard makes of an answer before any job reads it.
#[derive(Default)]
pub struct Screening {
    pub challenge: Option<Challenge>,
    pub short_page: Option<ShortPage>,
    /// The target of the refresh, if the page does nothing but forward the browser.
    pub forward: Option<String>,
}

pub struct Sandbox {
    pub guard: Arc<Slot>,
    pub sitemap: Arc<Slot>,
    pub audit: Arc<Slot>,
    pub catalog: Arc<Slot>,
    /// The modules that single shops name, by file.
    pub shop_modules: BTreeMap<PathBuf, Arc<Slot>>,
}

impl Sandbox {
    pub fn new(config: &Config) -> Result<Arc<Self>> {
        let engine = &Engine::new(threads::count() + SPARE_INSTANCES, config.module_timeout.0)?;
        let catalog: Arc<Slot> = built_in!(
            engine,
            "catalog",
            &[PRODUCT_EXTRACTOR, wit::ShopExtractor::NAME, wit::DirectoryExtractor::NAME, wit::TitleReader::NAME]
        );
        let sandbox = Self {
            guard: built_in!(engine, "guard", &[]),
            sitemap: built_in!(engine, "sitemap", &[]),
            audit: built_in!(engine, "audit", &[PAGE_EXTRACTOR, wit::SiteJudge::NAME, wit::ReportRenderer::NAME]),
            shop_modules: config.catalog.module_files().map(|file| (file.clone(), Arc::new(catalog.twin()))).collect(),
            catalog,
        };
        sandbox.watch_modules(config)?;
        Ok(Arc::new(sandbox))
    }

    fn watch_modules(&self, config: &Config) -> Result<()> {
        let mut files: Vec<_> = self.shop_modules.iter().map(|(file, slot)| (file.clone(), slot)).collect();
        if let Some(folder) = &config.modules {
            ensure!(folder.is_dir(), "the modules folder {} does not exist", folder.display());
            files.extend([&self.audit, &self.catalog].map(|slot| (folder.join(format!("{}.wasm", slot.name)), slot)));
        }
        watch::start(files);
        Ok(())
    }

    /// The module that is asked first for a shop's pages: its own if it has one, else that of all shops.
    ///
    /// It is an error if the module that the operator has named cannot be used, because another module would store the
    /// wrong data that this one was written to correct, and would mark the right rows gone.
    pub fn catalog_module(&self, shop: Option<&ShopSettings>) -> GuestResult<Arc<Module>> {
        let Some((file, slot)) = shop.and_then(|shop| self.shop_modules.get_key_value(shop.module.as_ref()?)) else {
            let refusal = self.catalog.refusal().filter(|refusal| refusal.was_at_start);
            return refusal.map_or_else(
                || self.catalog.current(),
                |it| Err(GuestError::Failed(format!("the module {}", it.reason))),
            );
        };
        let fault = match (slot.replacement(), slot.refusal()) {
            (Some(own), _) => return Ok(own),
            (None, Some(refusal)) => refusal.reason,
            (None, None) if file.exists() => format!("{} keeps trapping, or is not loaded yet", file.display()),
            (None, None) => format!("{} does not exist", file.display()),
        };
        Err(GuestError::Failed(format!("the shop's own module {fault}")))
    }

    pub fn slots(&self) -> [&Slot; 4] {
        [&self.audit, &self.catalog, &self.guard, &self.sitemap]
    }

    /// Compiles an audit's modules in the background, so that the first page does not wait for them.
    pub fn start_compiling_audit(&self) {
        self.start_compiling(&self.audit);
    }

    /// Compiles a crawl's modules and waits for them, because compiling while a thousand shops wait would throw them
    /// all off their pace.
    pub fn compile_catalog(&self) {
        for compiler in self.start_compiling(&self.catalog) {
            _ = compiler.join();
        }
    }

    /// Starts compiling the job's own guest, and the guard and sitemap guests that every job uses.
    fn start_compiling(&self, job: &Arc<Slot>) -> [std::thread::JoinHandle<()>; 3] {
        [&self.guard, job, &self.sitemap].map(Arc::clone).map(|slot| std::thread::spawn(move || _ = slot.built_in()))
    }

    /// Runs guests off the async threads.
    pub async fn run<R: Send + 'static>(self: &Arc<Self>, work: impl FnOnce(&Self) -> R + Send + 'static) -> R {
        let sandbox = self.clone();
        threads::run(move || work(&sandbox)).await
    }

    pub fn screen(&self, answer: Document) -> GuestResult<Screening> {
        let screen =
            |screening: &wit::Screening, store: &mut _| wit::call_borrowing(screening.func_screen(), store, (answer,));
        let wit::screening::Verdict { challenge, short_page, forward } =
            self.guard.built_in()?.call("screen", screen)?;
        let challenge =
            challenge.map(|found| Challenge { is_login: found.is_login, vendor: masked::from_guard(found.vendor) });
        Ok(Screening { challenge, short_page, forward })
    }
}
