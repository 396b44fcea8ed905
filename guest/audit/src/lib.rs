//! The audit guest: gathers a page's facts, judges a site's record, and renders the report.

mod address;
mod cities;
mod demo;
mod gather;
mod judge;
mod mishaps;
mod render;
mod spam;
mod topics;
mod vendors;

#[allow(unsafe_code)]
mod bindings {
    // Messages, evidence and tests name the cases of these enums by their words.
    wit_bindgen::generate!({
        path: "../../wit",
        world: "audit",
        additional_type_attributes: {
            "mehman:guest/page-types@2.0.0/link-kind":
                [#[derive(strum::AsRefStr, strum::EnumString)] #[strum(serialize_all = "kebab-case")]],
            "mehman:guest/audit-types@2.0.0/certificate-problem":
                [#[derive(strum::AsRefStr, strum::EnumString)] #[strum(serialize_all = "kebab-case")]],
            "mehman:guest/audit-types@2.0.0/outdated-tls":
                [#[derive(strum::AsRefStr, strum::EnumString)] #[strum(serialize_all = "kebab-case")]],
            "mehman:guest/audit-types@2.0.0/outcome":
                [#[derive(strum::AsRefStr, strum::EnumString)] #[strum(serialize_all = "kebab-case")]],
            "mehman:guest/audit-types@2.0.0/severity":
                [#[derive(strum::AsRefStr, strum::EnumString)] #[strum(serialize_all = "kebab-case")]],
            "mehman:guest/audit-types@2.0.0/check-state":
                [#[derive(strum::AsRefStr, strum::EnumString)] #[strum(serialize_all = "kebab-case")]],
            "mehman:guest/audit-types@2.0.0/language":
                [#[derive(strum::AsRefStr, strum::EnumString)] #[strum(serialize_all = "kebab-case")]],
            "mehman:guest/audit-types@2.0.0/format":
                [#[derive(strum::AsRefStr, strum::EnumString)] #[strum(serialize_all = "kebab-case")]],
            "mehman:guest/audit-types@2.0.0/page-role":
                [#[derive(strum::AsRefStr, strum::EnumString)] #[strum(serialize_all = "kebab-case")]],
        },
    });

    #[cfg(target_arch = "wasm32")]
    use crate::Audit;
    #[cfg(target_arch = "wasm32")]
    export!(Audit);
}

pub use bindings::exports::mehman::guest as wit;
use wit::audit_types::{Judgement, Language, RenderOptions, Report, SiteRecord};

pub struct Audit;

impl wit::about::Guest for Audit {
    fn version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }
}

impl wit::page_extractor::Guest for Audit {
    fn read_page(page: wit::common::Document) -> Result<wit::page_extractor::PageReading, wit::common::ReadError> {
        gather::read(&page).map_err(wit::common::ReadError::Failed)
    }
}

impl wit::site_judge::Guest for Audit {
    fn judge(site: SiteRecord) -> Judgement {
        judge::judge(&site)
    }

    fn without_checks(judgement: Judgement, ids: Vec<String>) -> Judgement {
        judge::without_checks(judgement, &ids)
    }
}

impl wit::report_renderer::Guest for Audit {
    fn render(report: Report, options: RenderOptions) -> Result<String, String> {
        render::report(&report, &options)
    }

    fn render_comparison(reports: Vec<Report>, options: RenderOptions) -> Result<String, String> {
        render::comparison(&reports, &options)
    }

    fn finding_titles(judgements: Vec<Judgement>, language: Language) -> Result<Vec<Vec<String>>, String> {
        render::finding_titles(&judgements, language)
    }

    fn passed_titles(ids: Vec<String>, language: Language) -> Result<Vec<String>, String> {
        render::passed_titles(&ids, language)
    }

    fn pitches(judgements: Vec<Judgement>, language: Language) -> Result<Vec<Option<String>>, String> {
        render::pitches(&judgements, language)
    }
}
