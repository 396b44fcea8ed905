//! The records of `wit/audit.wit`, where their fields are explained.

use super::records;
use crate::mirror::Convert;
use crate::{Layout, RankedReport, Style};
use model::clock::rfc3339;
use model::{self, Masked, Pairs, record, report};

records! {
    struct PageLink from record::PageLink, into record::PageLink, {
        kind: String,
        url: Option<String>,
        text: String,
        nofollow: bool,
        #[component(name = "well-formed")]
        well_formed: bool,
        extra: Pairs,
    }

    struct Form from record::Form, into record::Form, {
        method: String,
        destination: Option<String>,
        fields: Vec<String>,
        extra: Pairs,
    }

    struct PageFacts from record::PageFacts, into record::PageFacts, {
        title: Option<String>,
        description: Option<String>,
        canonicals: Vec<String>,
        #[component(name = "open-graph")]
        open_graph: Pairs,
        robots: Pairs,
        language: Option<String>,
        alternates: Pairs,
        links: Vec<PageLink>,
        forms: Vec<Form>,
        frames: Vec<String>,
        scripts: Vec<String>,
        #[component(name = "inline-scripts")]
        inline_scripts: Vec<String>,
        text: String,
        counts: Vec<(String, u32)>,
        signs: Vec<String>,
        vendors: Vec<String>,
        extra: Pairs,
    }

    struct PageReading {
        facts: PageFacts,
        follow: Vec<String>,
        extra: Pairs,
    }

    struct Failure from record::Failure, {
        code: String,
        reason: String,
    }

    struct Redirect from record::Redirect, {
        url: String,
        status: u16,
    }

    struct Page from record::Page, {
        url: String,
        role: String,
        redirects: Vec<Redirect>,
        status: Option<u16>,
        failure: Option<Failure>,
        headers: Pairs,
        facts: Option<PageFacts>,
        extra: Pairs,
    }

    struct Certificate from record::Certificate, {
        #[component(name = "not-before")]
        not_before: String,
        #[component(name = "not-after")]
        not_after: String,
        valid: bool,
        problem: Option<String>,
        extra: Pairs,
    }

    struct RobotsFile from record::RobotsFile, {
        url: String,
        status: Option<u16>,
        failure: Option<Failure>,
        text: String,
        bytes: u32,
        closed: Pairs,
        extra: Pairs,
    }

    struct SitemapFile from record::SitemapFile, {
        url: String,
        #[component(name = "found-by")]
        found_by: String,
        status: Option<u16>,
        failure: Option<Failure>,
        #[component(name = "is-index")]
        is_index: bool,
        count: u32,
        urls: Vec<String>,
        newest: Option<String>,
        extra: Pairs,
    }

    struct SiteRecord from record::SiteRecord, {
        site: String,
        url: String,
        #[component(name = "checked-at")]
        checked_at: String,
        outcome: String,
        reason: Option<String>,
        certificate: Option<Certificate>,
        #[component(name = "tls-failure")]
        tls_failure: Option<Failure>,
        robots: Option<RobotsFile>,
        sitemaps: Vec<SitemapFile>,
        pages: Vec<Page>,
        probes: Vec<Page>,
        speed: Vec<(String, f64)>,
        extra: Pairs,
    }

    struct Evidence from report::Evidence, into report::Evidence, {
        page: Option<String>,
        value: Option<String>,
        limit: Option<String>,
        extra: Pairs,
    }

    struct Finding from report::Finding, into report::Finding, {
        id: String,
        severity: String,
        count: u32,
        pages: Vec<String>,
        evidence: Vec<Evidence>,
        extra: Pairs,
    }

    struct PageLine from report::PageLine, into report::PageLine, {
        url: String,
        status: Option<u16>,
        title: Option<String>,
        extra: Pairs,
    }

    struct Judgement from report::Judgement, into report::Judgement, {
        score: Option<u8>,
        scores: Vec<(String, u8)>,
        findings: Vec<Finding>,
        checks: Pairs,
        preview: Pairs,
        pages: Vec<PageLine>,
        extra: Pairs,
    }

    struct EarlierReport {
        #[component(name = "checked-at")]
        checked_at: String,
        judgement: Judgement,
        extra: Pairs,
    }

    struct Report {
        site: String,
        #[component(name = "checked-at")]
        checked_at: String,
        outcome: String,
        reason: Option<String>,
        judgement: Judgement,
        previous: Option<EarlierReport>,
        extra: Pairs,
    }

    struct RenderOptions {
        format: String,
        language: String,
        #[component(name = "agency-name")]
        agency_name: Option<String>,
        #[component(name = "agency-logo")]
        agency_logo: Option<String>,
        extra: Pairs,
    }
}

impl Convert<PageFacts> for Masked<record::PageFacts> {
    fn convert(self) -> PageFacts {
        self.into_inner().convert()
    }
}

impl Report {
    pub fn new(site: String, report: &model::Report, previous: Option<&model::Report>) -> Self {
        let previous = previous.map(|previous| EarlierReport {
            checked_at: rfc3339(previous.checked_at),
            judgement: previous.judgement.clone().convert(),
            extra: Vec::new(),
        });
        Self {
            site,
            checked_at: rfc3339(report.checked_at),
            outcome: report.ending.outcome.to_string(),
            reason: report.ending.reason.clone().convert(),
            judgement: report.judgement.clone().convert(),
            previous,
            extra: Vec::new(),
        }
    }
}

impl From<&RankedReport> for Report {
    fn from(RankedReport { site, report, file }: &RankedReport) -> Self {
        let extra = file.iter().map(|file| ("file".into(), file.clone())).collect();
        Self { extra, ..Self::new(site.clone(), report, None) }
    }
}

impl From<&Style> for RenderOptions {
    fn from(Style { format, language, branding, note, layout }: &Style) -> Self {
        let layout = match layout {
            Layout::Usual => None,
            Layout::OwnersPage => Some(("part", "owner")),
            Layout::WorstFirst => Some(("order", "worst-first")),
            Layout::Comparison => Some(("view", "comparison")),
        };
        let texts =
            [("agency-contact", &branding.contact), ("call-to-action", &branding.call_to_action), ("note", note)];
        let texts = texts.into_iter().filter_map(|(name, text)| Some((name, text.as_deref()?)));
        Self {
            format: format.to_string(),
            language: language.code().into(),
            agency_name: branding.name.clone(),
            agency_logo: branding.logo.clone(),
            extra: texts.chain(layout).map(|(name, value)| (name.into(), value.into())).collect(),
        }
    }
}
