//! Exports the one interface that its feature names, and answers with fixed values that a test can look for.
//!
//! It does without `std`, whose panic messages would put the build machine's paths into the module.
#![cfg(target_arch = "wasm32")]
#![no_std]

extern crate alloc;

use alloc::string::String;
#[allow(unused_imports, reason = "each feature needs only some of them")]
use alloc::{format, vec, vec::Vec};
use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32;

use exports::mehman::guest as wit;

macro_rules! world {
    ($($feature:literal => $world:literal,)*) => {$(
        #[cfg(feature = $feature)]
        wit_bindgen::generate!({ path: "../../wit", inline: $world, generate_all });
    )*};
}

world! {
    "page-extractor" => "package mehman:tests; world sample { export mehman:guest/common@1.0.0;
        export mehman:guest/page-types@1.0.0; export mehman:guest/about@1.0.0; export mehman:guest/page-extractor@1.0.0; }",
    "site-judge" => "package mehman:tests; world sample { export mehman:guest/common@1.0.0;
        export mehman:guest/page-types@1.0.0; export mehman:guest/audit-types@1.0.0; export mehman:guest/about@1.0.0;
        export mehman:guest/site-judge@1.0.0; }",
    "report-renderer" => "package mehman:tests; world sample { export mehman:guest/common@1.0.0;
        export mehman:guest/page-types@1.0.0; export mehman:guest/audit-types@1.0.0; export mehman:guest/about@1.0.0;
        export mehman:guest/report-renderer@1.0.0; }",
    "product-extractor" => "package mehman:tests; world sample { include mehman:guest/product-pages@1.0.0; }",
    "shop-extractor" => "package mehman:tests; world sample { export mehman:guest/common@1.0.0;
        export mehman:guest/catalog-types@1.0.0; export mehman:guest/about@1.0.0; export mehman:guest/shop-extractor@1.0.0; }",
    "directory-extractor" => "package mehman:tests; world sample { export mehman:guest/common@1.0.0;
        export mehman:guest/about@1.0.0; export mehman:guest/directory-extractor@1.0.0; }",
}

struct Sample;
export!(Sample);

/// Gives each allocation memory pages of its own, and frees none: an instance serves one call.
struct PagePerAllocation;

#[global_allocator]
static ALLOCATOR: PagePerAllocation = PagePerAllocation;

unsafe impl GlobalAlloc for PagePerAllocation {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        const PAGE_BYTES: usize = 1 << 16;
        (wasm32::memory_grow(0, layout.size().div_ceil(PAGE_BYTES)) * PAGE_BYTES) as *mut u8
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    wasm32::unreachable()
}

impl wit::about::Guest for Sample {
    fn version() -> String {
        "sample".into()
    }
}

#[cfg(feature = "page-extractor")]
impl wit::page_extractor::Guest for Sample {
    fn read_page(page: wit::common::Document) -> Result<wit::page_extractor::PageReading, String> {
        let facts = wit::page_types::PageFacts {
            title: Some(format!("sample title {}", page.status)),
            description: None,
            canonicals: vec![page.url],
            open_graph: Vec::new(),
            robots: Vec::new(),
            language: None,
            alternates: Vec::new(),
            links: Vec::new(),
            forms: Vec::new(),
            frames: Vec::new(),
            scripts: Vec::new(),
            inline_scripts: Vec::new(),
            text: String::new(),
            counts: Vec::new(),
            signs: Vec::new(),
            vendors: Vec::new(),
            extra: Vec::new(),
        };
        Ok(wit::page_extractor::PageReading { facts, follow: Vec::new(), extra: Vec::new() })
    }
}

#[cfg(feature = "site-judge")]
impl wit::site_judge::Guest for Sample {
    fn judge(site: wit::audit_types::SiteRecord) -> wit::audit_types::Judgement {
        let finding = wit::audit_types::Finding {
            id: format!("sample.{}.{}", site.outcome, site.pages[0].role),
            severity: "low".into(),
            count: 1,
            pages: vec![site.url],
            evidence: Vec::new(),
            extra: Vec::new(),
        };
        wit::audit_types::Judgement {
            score: Some(42),
            scores: Vec::new(),
            findings: vec![finding],
            checks: Vec::new(),
            preview: Vec::new(),
            pages: Vec::new(),
            extra: Vec::new(),
        }
    }
}

#[cfg(feature = "report-renderer")]
impl wit::report_renderer::Guest for Sample {
    fn render(report: wit::audit_types::Report, options: wit::audit_types::RenderOptions) -> Result<String, String> {
        Ok(format!("sample {} report on {} in {}", options.format, report.site, options.language))
    }

    fn render_index(
        reports: Vec<wit::audit_types::Report>,
        _: wit::audit_types::RenderOptions,
    ) -> Result<String, String> {
        Ok(format!("sample index of {}", reports.len()))
    }
}

#[cfg(any(feature = "product-extractor", feature = "shop-extractor"))]
fn product(source: &str) -> wit::catalog_types::Product {
    wit::catalog_types::Product {
        id: None,
        parent_id: None,
        sku: None,
        name: "sample product".into(),
        normal_name: None,
        price: Some("42".into()),
        regular_price: None,
        currency: Some("IRT".into()),
        availability: Some("preorder".into()),
        categories: Vec::new(),
        brand: None,
        gtin: None,
        attributes: Vec::new(),
        url: None,
        source: source.into(),
        confidence: None,
        flags: Vec::new(),
        extra: Vec::new(),
    }
}

#[cfg(feature = "product-extractor")]
impl wit::product_extractor::Guest for Sample {
    fn read_product(_: wit::common::Document) -> Result<wit::product_extractor::ProductReading, String> {
        let products = vec![product("sample-page")];
        Ok(wit::product_extractor::ProductReading {
            products,
            follow: Vec::new(),
            explanation: Vec::new(),
            extra: Vec::new(),
        })
    }
}

#[cfg(feature = "shop-extractor")]
impl wit::shop_extractor::Guest for Sample {
    fn read_home(page: wit::common::Document) -> Result<wit::shop_extractor::HomeReading, String> {
        let platform = Some("sample".into());
        let shop = wit::catalog_types::ShopFacts {
            platform,
            title: None,
            trust_seal: None,
            currency: None,
            extra: Vec::new(),
        };
        let feeds = vec![wit::shop_extractor::FeedRequest { url: format!("{}sample-feed", page.url), memo: None }];
        Ok(wit::shop_extractor::HomeReading { shop, feeds, follow: Vec::new(), extra: Vec::new() })
    }

    fn read_feed(_: wit::common::Document) -> Result<wit::shop_extractor::FeedReading, String> {
        let products = vec![product("sample-feed")];
        Ok(wit::shop_extractor::FeedReading {
            products,
            items: 1,
            malformed: 0,
            advertised: Some(1),
            next: None,
            extra: Vec::new(),
        })
    }

    fn sort_addresses(_: String, urls: Vec<String>) -> Vec<String> {
        vec!["skip".into(); urls.len()]
    }
}

#[cfg(feature = "directory-extractor")]
impl wit::directory_extractor::Guest for Sample {
    fn read_listing(_: wit::common::Document) -> Result<String, String> {
        Ok("https://sample.test".into())
    }
}
