//! The audit guest's three steps: gather, judge and render.

use std::sync::Arc;

use model::agency::Branding;
use model::clock::rfc3339;
use model::record::{PageFacts, SiteRecord};
use model::report::Judgement;
use model::{Audit, Language, Link, Masked, Report, Site};

use crate::convert::Convert;
use crate::masking::drop_session;
use crate::wit::audit_types::{EarlierReport, RenderOptions};
use crate::wit::{self, Interface, PageExtractor, ReportRenderer, SiteJudge};
use crate::{Document, GuestResult, Layout, Module, ReportFormat, Sandbox};

const MAX_LINKS_TO_FOLLOW: usize = 1000;

/// How a report is to be rendered.
#[derive(Clone)]
pub struct Style {
    pub format: ReportFormat,
    pub language: Language,
    pub branding: Branding,
    /// The agency's words about this one site.
    pub note: Option<String>,
    /// Where the report can be read, for a text that is sent in a messenger.
    pub link: Option<String>,
    pub layout: Layout,
}

impl Style {
    pub fn new(format: ReportFormat, language: Language, branding: &Branding) -> Self {
        Self { format, language, branding: branding.clone(), note: None, link: None, layout: Layout::Usual }
    }

    fn options(&self) -> RenderOptions {
        let Self { format, language, branding, note, link, layout } = self.clone();
        let branding = wit::audit_types::Branding {
            contact: model::contact::parts(branding.contact.as_deref().unwrap_or_default().trim()).convert(),
            call_to_action: branding.call_in(language).cloned(),
            name: branding.name,
            logo: branding.logo,
        };
        RenderOptions { format, language: language.convert(), layout, branding, note, link }
    }
}

impl Sandbox {
    /// A page's facts, and the links worth a visit.
    pub fn read_page(&self, module: &Arc<Module>, page: Document) -> GuestResult<(Masked<PageFacts>, Vec<Link>)> {
        let page = page.into();
        let read = |extractor: &PageExtractor, store: &mut _| extractor.call_read_page(store, &page);
        let (_, reading) = self.audit.first_to_read(PageExtractor::NAME, module, |it| it.call("read-page", read))?;
        let mut reading = self.mask_error(reading)?;
        let follow = reading.follow.iter().take(MAX_LINKS_TO_FOLLOW).filter_map(|url| Link::parse(url)).collect();
        let linked = reading.facts.links.iter_mut().filter_map(|link| link.url.as_mut());
        linked.chain(&mut reading.facts.canonicals).for_each(drop_session);
        Ok((self.mask_page(&reading.facts)?, follow))
    }

    /// The judgement, and the hash of the module that made it.
    pub fn judge(&self, module: &Arc<Module>, record: &Masked<SiteRecord>) -> GuestResult<(Judgement, String)> {
        let record = SiteRecord::clone(record).convert();
        self.audit.with_fallback(self.audit.providing(SiteJudge::NAME, module)?, |module| {
            let judgement = module.call("judge", |judge: &SiteJudge, store| judge.call_judge(store, &record))?;
            Ok((judgement.convert(), module.sha256.clone()))
        })
    }

    /// Removes the checks with these ids from a report, and recomputes its scores.
    pub fn hide_checks(&self, report: &mut Report, ids: &[String]) -> GuestResult<()> {
        if report.judgement.checks.iter().any(|(id, _)| ids.contains(id)) {
            let judgement = report.judgement.clone().convert();
            let hide = |judge: &SiteJudge, store: &mut _| judge.call_without_checks(store, &judgement, ids);
            let judge = self.audit.providing(SiteJudge::NAME, &self.audit.current()?)?;
            report.judgement = self.audit.with_fallback(judge, |module| module.call("without-checks", hide))?.convert();
        }
        Ok(())
    }

    pub fn render(&self, audit: &Audit, style: &Style) -> GuestResult<String> {
        let previous = audit.previous.as_ref().map(|previous| EarlierReport {
            checked_at: rfc3339(previous.checked_at),
            judgement: previous.judgement.clone().convert(),
        });
        let report = wit::audit_types::Report { previous, ..to_render(audit.site.name(), &audit.report) };
        self.call_renderer("render", |renderer, store| renderer.call_render(store, &report, &style.options()))
    }

    /// Renders the page that sets the first site beside the others.
    pub fn render_comparison(&self, sites: &[(Site, Report)], style: &Style) -> GuestResult<String> {
        let reports: Vec<_> = sites.iter().map(|(site, report)| to_render(site.shop_name(), report)).collect();
        self.call_renderer("render-comparison", |renderer, store| {
            renderer.call_render_comparison(store, &reports, &style.options())
        })
    }

    /// For each judgement, one sentence that a salesperson can say, if the check has shown anything.
    pub fn pitches(&self, judgements: Vec<Judgement>, language: Language) -> GuestResult<Vec<Option<String>>> {
        let (judgements, language): (Vec<_>, _) = (judgements.convert(), language.convert());
        self.call_renderer("pitches", |renderer, store| renderer.call_pitches(store, &judgements, language))
    }

    /// For each judgement, the title of each of its findings.
    pub fn finding_titles(&self, judgements: Vec<Judgement>, language: Language) -> GuestResult<Vec<Vec<String>>> {
        let (judgements, language): (Vec<_>, _) = (judgements.convert(), language.convert());
        self.call_renderer("finding-titles", |renderer, store| {
            renderer.call_finding_titles(store, &judgements, language)
        })
    }

    /// For each check's id, what is true of a site that passes it.
    pub fn passed_titles(&self, ids: &[String], language: Language) -> GuestResult<Vec<String>> {
        self.call_renderer("passed-titles", |renderer, store| {
            renderer.call_passed_titles(store, ids, language.convert())
        })
    }

    fn call_renderer<T>(
        &self,
        function: &str,
        call: impl Fn(&ReportRenderer, &mut wasmtime::Store<crate::engine::Limits>) -> wasmtime::Result<Result<T, String>>,
    ) -> GuestResult<T> {
        let renderer = self.audit.providing(ReportRenderer::NAME, &self.audit.current()?)?;
        self.audit.with_fallback(renderer, |module| self.mask_error(module.call(function, &call)?))
    }
}

fn to_render(site: String, report: &Report) -> wit::audit_types::Report {
    wit::audit_types::Report {
        site,
        checked_at: rfc3339(report.checked_at),
        outcome: report.ending.outcome.convert(),
        reason: report.ending.reason.clone().convert(),
        judgement: report.judgement.clone().convert(),
        previous: None,
    }
}
