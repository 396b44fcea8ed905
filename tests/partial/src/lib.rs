//! A module for both places that reads no page. It judges, renders and has a feed, with values that a test can look for.
#![cfg(target_arch = "wasm32")]

use exports::mehman::guest::audit_types::{Finding, Judgement, Language, RenderOptions, Report, Severity, SiteRecord};
use exports::mehman::guest::catalog_types::{Availability, Product, ShopFacts, ShopSettings};
use exports::mehman::guest::common::{Document, ReadError};
use exports::mehman::guest::shop_extractor::{
    AddressKind, AddressOrigin, FeedAnswer, FeedContext, FeedReading, HomeReading,
};
use exports::mehman::guest::{about, report_renderer, shop_extractor, site_judge};

wit_bindgen::generate!({
    path: "../../wit",
    inline: "
        package mehman:tests;
        world partial {
            export mehman:guest/common@2.0.0;
            export mehman:guest/page-types@2.0.0;
            export mehman:guest/audit-types@2.0.0;
            export mehman:guest/catalog-types@2.0.0;
            export mehman:guest/about@2.0.0;
            export mehman:guest/site-judge@2.0.0;
            export mehman:guest/report-renderer@2.0.0;
            export mehman:guest/shop-extractor@2.0.0;
        }",
    generate_all,
    additional_type_attributes: {
        "mehman:guest/audit-types@2.0.0/judgement": [#[derive(Default)]],
        "mehman:guest/catalog-types@2.0.0/product": [#[derive(Default)]],
        "mehman:guest/shop-extractor@2.0.0/feed-reading": [#[derive(Default)]],
    },
});

struct Partial;
export!(Partial);

impl about::Guest for Partial {
    fn version() -> String {
        "partial".into()
    }
}

impl site_judge::Guest for Partial {
    fn judge(site: SiteRecord) -> Judgement {
        let id = if site.pages[0].facts.is_some() { "partial.pages-with-facts" } else { "partial.no-facts" }.into();
        let finding = Finding {
            id,
            severity: Severity::Low,
            count: 1,
            pages: vec![site.url],
            evidence: Vec::new(),
            extra: Vec::new(),
        };
        Judgement { score: Some(42), findings: vec![finding], ..Judgement::default() }
    }

    fn without_checks(judgement: Judgement, _: Vec<String>) -> Judgement {
        judgement
    }
}

impl report_renderer::Guest for Partial {
    fn render(report: Report, _: RenderOptions) -> Result<String, String> {
        Ok(format!("a report with {} findings", report.judgement.findings.len()))
    }

    fn render_comparison(_: Vec<Report>, _: RenderOptions) -> Result<String, String> {
        Err("this module has no comparison".into())
    }

    fn finding_titles(_: Vec<Judgement>, _: Language) -> Result<Vec<Vec<String>>, String> {
        Err("this module has no titles".into())
    }

    fn passed_titles(_: Vec<String>, _: Language) -> Result<Vec<String>, String> {
        Err("this module has no titles".into())
    }

    fn pitches(_: Vec<Judgement>, _: Language) -> Result<Vec<Option<String>>, String> {
        Err("this module has no pitches".into())
    }
}

impl shop_extractor::Guest for Partial {
    fn read_home(page: Document, _: ShopSettings) -> Result<HomeReading, ReadError> {
        let shop = ShopFacts { platform: Some("partial".into()), title: None, trust_seal: None, currency: None };
        Ok(HomeReading { shop, feeds: vec![format!("{}own-feed", page.url)], follow: Vec::new() })
    }

    fn read_feed(_: FeedAnswer, _: FeedContext) -> Result<FeedReading, ReadError> {
        let product = Product {
            name: "Kettle".into(),
            price: Some("42".into()),
            currency: Some("IRT".into()),
            availability: Some(Availability::Preorder),
            mpn: Some("P-42".into()),
            ..Product::default()
        };
        Ok(FeedReading { products: vec![product], items: 1, ..FeedReading::default() })
    }

    fn sort_addresses(_: AddressOrigin, urls: Vec<String>) -> Vec<AddressKind> {
        vec![AddressKind::Skip; urls.len()]
    }
}
