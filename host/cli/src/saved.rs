//! A saved file that is treated as an HTTP response, and what an extractor reads from it.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use config::{Config, ShopSettings};
use export::json;
use gate::SITEMAP_BYTES;
use model::record::Page;
use model::{Link, Masked, Pairs, Site};
use sandbox::{
    ADDRESS_CHARS, Document, FeedAnswer, FeedContext, Finds, GuestResult, Module, ProductReading, ProductRequest,
    Sandbox, Settings, TextKind,
};

/// A placeholder for a file that is given without an address. It is never requested.
const NO_ADDRESS: &str = "https://saved.invalid/page";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Extractor {
    /// What the audit records of a page
    Page,
    /// A page's main product
    Product,
    /// The products in an answer of a shop's API
    Feed,
    /// A home page's platform, title and trust seal
    Shop,
    /// The addresses in a sitemap
    Sitemap,
    /// The shop's own site on a directory's page
    Listing,
    /// The brand, kind, model and quantities in each product title of a table or of JSON Lines
    Title,
}

pub struct Saved {
    link: Option<Link>,
    headers: Pairs,
    body: Vec<u8>,
}

impl Saved {
    pub fn new(url: Option<&String>, content_type: Option<String>, body: Vec<u8>) -> Result<Self> {
        let link = url.map(|url| {
            Link::parse(url.trim()).context("its URL must start with http:// or https://, and hold no login")
        });
        Ok(Self {
            link: link.transpose()?,
            headers: content_type.into_iter().map(|value| ("content-type".into(), value)).collect(),
            body,
        })
    }

    pub fn read(file: &Path, url: Option<&String>, content_type: Option<String>) -> Result<Self> {
        Self::new(url, content_type, files::read(file, SITEMAP_BYTES)?)
    }

    /// The module in force for this file.
    pub fn module(&self, sandbox: &Sandbox, config: &Config, extractor: Extractor) -> GuestResult<Arc<Module>> {
        match extractor {
            Extractor::Page => sandbox.audit.current(),
            Extractor::Sitemap => sandbox.sitemap.current(),
            _ => sandbox.catalog_module(self.link.as_ref().and_then(|link| config.catalog.shop(&Site::of(link)))),
        }
    }

    /// The fields of an `extract` line.
    pub fn extract(
        &self,
        sandbox: &Sandbox,
        config: &Config,
        extractor: Extractor,
        module: &Arc<Module>,
        explain: bool,
    ) -> Result<Value> {
        let most = gate::PAGE_BYTES;
        anyhow::ensure!(
            extractor == Extractor::Sitemap || self.body.len() <= most,
            "it is larger than the limit of {} MiB",
            most >> 20
        );
        let site = self.link.as_ref().map(Site::of);
        let settings = Settings::of(&config.catalog, site.as_ref());
        let url = self.link.as_ref().map_or(NO_ADDRESS, |link| link.unmasked().as_str());
        let document = Document { url, status: 200, headers: &self.headers, body: &self.body };
        let rows = |finds: &Finds| -> Vec<Value> {
            let shop = site.as_ref().map(Site::shop_name);
            let mut rows: Vec<_> = finds
                .products
                .iter()
                .map(|(product, _)| json::catalog::product(shop.as_deref(), product, &finds.module))
                .collect();
            rows.iter_mut().filter(|row| row["url"] == NO_ADDRESS).for_each(|row| row["url"] = Value::Null);
            rows
        };
        Ok(match extractor {
            Extractor::Title => anyhow::bail!("titles are read from a table, and not from a saved answer"),
            Extractor::Page => {
                let (facts, _) = sandbox.read_page(module, document)?;
                let url = sandbox.mask_one(TextKind::Address, url, ADDRESS_CHARS)?.into_inner();
                let page = Page { url, status: Some(200), headers: self.headers.clone(), ..Page::default() };
                let page = json::audit::page_without_role(&page, &facts);
                Value::from_iter([("page", page), ("module", json!(module.sha256))])
            }
            Extractor::Product => {
                let request = ProductRequest { wants_explanation: explain, ..ProductRequest::new(settings) };
                let ProductReading { finds, explanation, .. } = sandbox.read_product(module, document, &request)?;
                let rows = rows(&finds);
                let mut line = json!({"product": rows.first(), "variants": if rows.len() > 1 { &rows[..] } else { &[] }, "module": finds.module});
                if explain {
                    let shop = site.as_ref().and_then(|site| config.catalog.shop(site));
                    let settings = shop.map(ShopSettings::overrides).unwrap_or_default().into_iter();
                    let overrides = settings
                        .map(|(name, value)| format!("the shop's setting outranks the above: {name} = {value}"));
                    line["explanation"] = explanation.into_iter().map(Masked::into_inner).chain(overrides).collect();
                }
                line
            }
            Extractor::Feed => {
                let context = FeedContext { settings, memo: None, notes: None };
                let reading = sandbox.read_feed(module, FeedAnswer::Received(document), &context)?;
                json!({"products": rows(&reading.finds), "items": reading.items, "malformed": reading.malformed})
            }
            Extractor::Shop => {
                let shop = sandbox.read_home(module, document, &settings)?.facts;
                json!({"shop": {"platform": shop.platform, "title": shop.title, "trust_seal": shop.trust_seal, "currency": shop.currency}})
            }
            Extractor::Sitemap => {
                let reading = sandbox.read_sitemap(document)?;
                let urls: Vec<_> = reading.entries.iter().map(|entry| entry.url.as_str()).collect();
                let urls = sandbox.mask(TextKind::Address, &urls, ADDRESS_CHARS)?;
                json!({"sitemap": {"is_index": reading.is_index, "urls": urls, "flaw": reading.flaw}})
            }
            Extractor::Listing => json!({"site": sandbox.read_listing(document, &config.discover.link_id)?}),
        })
    }
}
