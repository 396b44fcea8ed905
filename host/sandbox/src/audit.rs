//! The audit guest's three steps: gather, judge and render.

use std::sync::Arc;

use super::masking::drop_session;
use super::v1::{self, JUDGEMENT_TOOLS, PAGE_EXTRACTOR, REPORT_RENDERER, SITE_JUDGE};
use super::{Document, GuestResult, Module, Sandbox};
use crate::mirror::Convert;
use model::Language;
use model::agency::Branding;
use model::record::{PageFacts, SiteRecord};
use model::report::Judgement;
use model::{Audit, Link, Masked, Report};

const MAX_LINKS_TO_FOLLOW: usize = 1000;

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum ReportFormat {
    Html,
    /// For a messenger.
    Text,
    /// For a terminal.
    Summary,
}

/// How a report is to be rendered.
#[derive(Clone)]
pub struct Style {
    pub format: ReportFormat,
    pub language: Language,
    pub branding: Branding,
    /// The agency's words about this one site.
    pub note: Option<String>,
    pub layout: Layout,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Usual,
    /// Of a report: without the appendix.
    OwnersPage,
    /// Of a list.
    WorstFirst,
    /// Of a list: the first site beside the others.
    Comparison,
}

impl Style {
    pub fn new(format: ReportFormat, language: Language, branding: &Branding) -> Self {
        Self { format, language, branding: branding.clone(), note: None, layout: Layout::Usual }
    }
}

/// One line of the page that ranks a list's sites.
pub struct RankedReport {
    pub site: String,
    pub report: Report,
    /// The relative address of the site's own report.
    pub file: Option<String>,
}

impl Sandbox {
    /// A page's facts, and the links worth a visit.
    pub fn read_page(&self, module: &Arc<Module>, page: Document) -> GuestResult<(Masked<PageFacts>, Vec<Link>)> {
        let (_, reading) = self.audit.first_to_read(PAGE_EXTRACTOR, module, |module| module.read_page(page.into()))?;
        let mut reading = self.mask_error(reading)?;
        let follow = reading.follow.iter().take(MAX_LINKS_TO_FOLLOW).filter_map(|url| Link::parse(url)).collect();
        let linked = reading.facts.links.iter_mut().filter_map(|link| link.url.as_mut());
        linked.chain(&mut reading.facts.canonicals).for_each(drop_session);
        let facts = self.guard.built_in()?.mask_page(&reading.facts)?;
        Ok((masked::from_guard(facts.convert()), follow))
    }

    /// The judgement, and the hash of the module that made it.
    pub fn judge(&self, module: &Arc<Module>, record: &Masked<SiteRecord>) -> GuestResult<(Judgement, String)> {
        let record = SiteRecord::clone(record).convert();
        let judge = self.audit.providing(SITE_JUDGE, module)?;
        self.audit.with_fallback(judge, |judge| Ok((judge.judge(&record)?.convert(), judge.sha256.clone())))
    }

    pub fn render(&self, audit: &Audit, style: &Style) -> GuestResult<String> {
        let report = v1::audit::Report::new(audit.site.name(), &audit.report, audit.previous.as_ref());
        self.audit.with_fallback(self.renderer()?, |renderer| self.mask_error(renderer.render(&report, &style.into())?))
    }

    pub fn render_index(&self, reports: &[RankedReport], style: &Style) -> GuestResult<String> {
        let reports: Vec<_> = reports.iter().map(Into::into).collect();
        let render = |renderer: &Arc<Module>| self.mask_error(renderer.render_index(&reports, &style.into())?);
        self.audit.with_fallback(self.renderer()?, render)
    }

    /// Leaves checks out of a report, with its scores following.
    pub fn hide_checks(&self, report: &mut Report, ids: &[String]) -> GuestResult<()> {
        if report.judgement.checks.iter().any(|(id, _)| ids.contains(id)) {
            let judgement = report.judgement.clone().convert();
            report.judgement =
                self.audit.with_fallback(self.tools()?, |tools| tools.without_checks(&judgement, ids))?.convert();
        }
        Ok(())
    }

    /// For each judgement, the title of each of its findings.
    pub fn finding_titles(&self, judgements: Vec<Judgement>, language: Language) -> GuestResult<Vec<Vec<String>>> {
        let judgements: Vec<_> = judgements.convert();
        self.audit
            .with_fallback(self.tools()?, |tools| self.mask_error(tools.finding_titles(&judgements, language.code())?))
    }

    fn tools(&self) -> GuestResult<Arc<Module>> {
        self.audit.providing(JUDGEMENT_TOOLS, &self.audit.current()?)
    }

    fn renderer(&self) -> GuestResult<Arc<Module>> {
        self.audit.providing(REPORT_RENDERER, &self.audit.current()?)
    }
}
