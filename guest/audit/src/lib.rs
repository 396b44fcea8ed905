//! The audit guest: gathers a page's facts, judges a site's record, and renders the report.

mod address;
mod cities;
mod gather;
mod judge;
mod mishaps;
mod render;
mod topics;
mod vendors;

#[allow(unsafe_code)]
mod bindings {
    wit_bindgen::generate!({ path: "../../wit", world: "audit-with-tools" });

    #[cfg(target_arch = "wasm32")]
    use crate::Audit;
    #[cfg(target_arch = "wasm32")]
    export!(Audit);
}

pub use bindings::exports::mehman::guest as wit;
use wit::audit_types::{Judgement, RenderOptions, Report, SiteRecord};

pub struct Audit;

impl wit::about::Guest for Audit {
    fn version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }
}

impl wit::page_extractor::Guest for Audit {
    fn read_page(page: wit::common::Document) -> Result<wit::page_extractor::PageReading, String> {
        gather::read(&page)
    }
}

impl wit::site_judge::Guest for Audit {
    fn judge(site: SiteRecord) -> Judgement {
        judge::judge(&site)
    }
}

impl wit::report_renderer::Guest for Audit {
    fn render(report: Report, options: RenderOptions) -> Result<String, String> {
        render::report(&report, &options)
    }

    fn render_index(reports: Vec<Report>, options: RenderOptions) -> Result<String, String> {
        render::index(&reports, &options)
    }
}

impl wit::judgement_tools::Guest for Audit {
    fn without_checks(judgement: Judgement, ids: Vec<String>) -> Judgement {
        judge::without_checks(judgement, &ids)
    }

    fn finding_titles(judgements: Vec<Judgement>, language: String) -> Result<Vec<Vec<String>>, String> {
        render::finding_titles(&judgements, &language)
    }
}
