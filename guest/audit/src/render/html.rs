//! The report and the index as pages that stand alone: no script, and no request.

use std::cmp::Reverse;

use crate::wit::audit_types::Layout;
use askama::Template;
use kit::lookup;

use super::agency::Agency;
use super::appendix::{self, Entry};
use super::messages::Messages;
use super::preview::Preview;
use super::quote::{Address, quoted};
use super::speed::Speed;
use super::view::View;
use crate::wit::audit_types::{PageLine, RenderOptions};

/// A longer appendix starts with a list of its findings.
const FEW_FINDINGS: usize = 4;
const STATES: [&str; 4] = ["pass", "fail", "not-applicable", "unknown"];

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    messages: &'a Messages,
    agency: Agency<'a>,
    title: String,
    view: &'a View<'a>,
    preview: Option<Preview>,
    speed: Option<Speed>,
    has_appendix: bool,
    entries: Vec<Entry<'a>>,
    pages: Vec<PageRow>,
}

#[derive(Template)]
#[template(path = "index.html")]
struct IndexPage<'a> {
    messages: &'a Messages,
    agency: Agency<'a>,
    title: String,
    scope: String,
    views: Vec<View<'a>>,
}

struct PageRow {
    address: Address,
    title: Option<String>,
    status: Option<u16>,
    notes: Vec<String>,
}

pub fn report(view: &View, options: &RenderOptions) -> Result<String, String> {
    let (messages, judgement) = (view.messages, &view.report.judgement);
    let has_details = !view.findings.is_empty() || !judgement.pages.is_empty() || view.report.reason.is_some();
    let page = ReportPage {
        has_appendix: has_details && options.layout != Layout::OwnersPage,
        messages,
        agency: Agency::new(options),
        title: messages.fill("report-title", &[("site", &view.site)]),
        view,
        preview: Preview::of(judgement, messages).filter(|_| judgement.score.is_some()),
        speed: Speed::of(judgement, messages),
        entries: appendix::entries(view),
        pages: judgement.pages.iter().map(|line| PageRow::new(line, messages)).collect(),
    };
    page.render().map_err(|error| error.to_string())
}

/// Sites with no score come last, in either order.
pub fn index(mut views: Vec<View>, messages: &Messages, options: &RenderOptions) -> Result<String, String> {
    let is_worst_first = options.layout == Layout::WorstFirst;
    let rank = |score: u8| if is_worst_first { u8::MAX - score } else { score };
    views.sort_by_cached_key(|view| (Reverse(view.report.judgement.score.map(rank)), view.site.clone()));
    let scope = messages.count(if is_worst_first { "ranking-scope-worst" } else { "ranking-scope" }, views.len());
    let page = IndexPage { messages, agency: Agency::new(options), title: messages.say("ranking"), scope, views };
    page.render().map_err(|error| error.to_string())
}

impl ReportPage<'_> {
    fn checks_in(&self, state: &str) -> Vec<String> {
        let checks = self.view.report.judgement.checks.iter();
        checks
            .filter(|(_, own)| own.as_ref() == state)
            .map(|(id, _)| super::finding::passed(id, self.messages))
            .collect()
    }
}

impl IndexPage<'_> {
    /// The report's address, unless it could lead away from the index's own place.
    fn file<'v>(&self, view: &'v View) -> Option<&'v str> {
        view.report
            .file
            .as_deref()
            .filter(|file| file.starts_with(|c: char| c > ' ' && c != '/') && !file.contains([':', '\\']))
    }
}

impl PageRow {
    fn new(line: &PageLine, messages: &Messages) -> Self {
        let asked = lookup(&line.extra, "asked")
            .map(|asked| messages.fill("redirected-from", &[("address", &quoted(asked, messages))]));
        let failure = line.failure.as_deref().map(|code| messages.word("failure", code));
        Self {
            address: Address::new(&line.url, messages),
            title: line.title.as_deref().map(|title| quoted(title, messages)),
            status: line.status,
            notes: asked.into_iter().chain(failure).collect(),
        }
    }

    fn is_error(&self) -> bool {
        self.status >= Some(400)
    }
}
