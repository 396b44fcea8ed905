//! The functions of `wit/`, each declared once for calling and for type checking.

use super::Document;
use super::audit::{Judgement, PageFacts, PageReading, RenderOptions, Report, SiteRecord};
use super::catalog::{Details, FeedReading, HomeReading, OfferTitle, Product, ProductReading, TitleFacts};
use super::fixed::{Screening, SitemapReading, TextKind};
use crate::error::GuestResult;
use crate::module::{Interface, Module};

macro_rules! exports {
    ($($constant:ident = $interface:literal {
        $($function:literal: fn $name:ident($($parameter:ident: $type:ty),*) -> $result:ty;)*
    })*) => {
        $(pub const $constant: Interface = Interface { name: $interface, version: super::VERSION };)*

        impl Module {
            $($(pub(crate) fn $name(&self, $($parameter: $type),*) -> GuestResult<$result> {
                self.call($constant, $function, ($($parameter,)*))
            })*)*

            pub(crate) fn check_types(&self) -> anyhow::Result<()> {
                $(if self.exports($constant) {
                    $(self.instantiate::<($($type,)*), $result>($constant, $function)?;)*
                })*
                Ok(())
            }
        }
    };
}

exports! {
    ABOUT = "about" {
        "version": fn own_version() -> String;
    }
    MASKING = "masking" {
        "mask": fn mask(kind: TextKind, texts: &[&str], limit: u32) -> Vec<String>;
        "mask-page": fn mask_page(facts: &PageFacts) -> PageFacts;
        "mask-products": fn mask_products(products: &[Product]) -> Vec<Product>;
        "scrub-page": fn scrub_page(page: Document) -> Result<String, String>;
    }
    DETAIL_MASKING = "detail-masking" {
        "mask-details": fn mask_details(all: &[Details]) -> Vec<Details>;
    }
    SCREENING = "screening" {
        "screen": fn screen(answer: Document) -> Screening;
    }
    SITEMAP_READER = "sitemap-reader" {
        "read-sitemap": fn read_sitemap(file: Document) -> Result<SitemapReading, String>;
    }
    PAGE_EXTRACTOR = "page-extractor" {
        "read-page": fn read_page(page: Document) -> Result<PageReading, String>;
    }
    SITE_JUDGE = "site-judge" {
        "judge": fn judge(site: &SiteRecord) -> Judgement;
    }
    REPORT_RENDERER = "report-renderer" {
        "render": fn render(report: &Report, options: &RenderOptions) -> Result<String, String>;
        "render-index": fn render_index(reports: &[Report], options: &RenderOptions) -> Result<String, String>;
    }
    JUDGEMENT_TOOLS = "judgement-tools" {
        "without-checks": fn without_checks(judgement: &Judgement, ids: &[String]) -> Judgement;
        "finding-titles": fn finding_titles(judgements: &[Judgement], language: &str) -> Result<Vec<Vec<String>>, String>;
    }
    PRODUCT_EXTRACTOR = "product-extractor" {
        "read-product": fn read_product(page: Document) -> Result<ProductReading, String>;
    }
    SHOP_EXTRACTOR = "shop-extractor" {
        "read-home": fn read_home(page: Document) -> Result<HomeReading, String>;
        "read-feed": fn read_feed(answer: Document) -> Result<FeedReading, String>;
        "sort-addresses": fn sort_addresses(origin: &str, urls: &[&str]) -> Vec<String>;
    }
    PRODUCT_DETAILS = "product-details" {
        "read-product-details": fn read_product_details(page: Document) -> Result<(ProductReading, Vec<Details>), String>;
    }
    FEED_DETAILS = "feed-details" {
        "read-feed-details": fn read_feed_details(answer: Document) -> Result<(FeedReading, Vec<Details>), String>;
    }
    TITLE_READER = "title-reader" {
        "read-titles": fn read_titles(titles: &[OfferTitle]) -> Vec<TitleFacts>;
    }
    DIRECTORY_EXTRACTOR = "directory-extractor" {
        "read-listing": fn read_listing(page: Document) -> Result<String, String>;
    }
}
