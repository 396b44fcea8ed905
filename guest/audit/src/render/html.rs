//! The report and the index as pages that stand alone: no script, and no request.

use std::cmp::Reverse;

use askama::Template;
use kit::lookup;

use super::appendix::{self, Entry};
use super::messages::Messages;
use super::preview::Preview;
use super::shown::{self, Address};
use super::speed::Speed;
use super::view::{Score, View};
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
    entries: Vec<Entry<'a>>,
    pages: Vec<PageRow>,
}

#[derive(Template)]
#[template(path = "index.html")]
struct IndexPage<'a> {
    messages: &'a Messages,
    agency: Agency<'a>,
    title: String,
    views: Vec<View<'a>>,
}

struct Agency<'a> {
    name: Option<String>,
    logo: Option<&'a str>,
}

struct PageRow {
    address: Address,
    title: Option<String>,
    status: Option<u16>,
    notes: Vec<String>,
}

pub fn report(view: &View, options: &RenderOptions) -> Result<String, String> {
    let (messages, judgement) = (view.messages, &view.report.judgement);
    let page = ReportPage {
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

/// The best score comes first, and sites with none last.
pub fn index(mut views: Vec<View>, messages: &Messages, options: &RenderOptions) -> Result<String, String> {
    views.sort_by_cached_key(|view| (Reverse(view.report.judgement.score), view.site.clone()));
    let page = IndexPage { messages, agency: Agency::new(options), title: messages.say("ranking"), views };
    page.render().map_err(|error| error.to_string())
}

impl ReportPage<'_> {
    fn checks_in(&self, state: &str) -> Vec<String> {
        let checks = self.view.report.judgement.checks.iter();
        checks.filter(|(_, own)| own == state).map(|(id, _)| super::finding::passed(id, self.messages)).collect()
    }
}

impl IndexPage<'_> {
    fn scores(&self, view: &View) -> [Option<Score>; 3] {
        [view.overall(), view.part("found"), view.part("customers")]
    }

    /// The report's address, unless it could lead away from the index's own place.
    fn file<'v>(&self, view: &'v View) -> Option<&'v str> {
        lookup(&view.report.extra, "file")
            .filter(|file| file.starts_with(|c: char| c > ' ' && c != '/') && !file.contains([':', '\\']))
    }
}

impl<'a> Agency<'a> {
    fn new(options: &'a RenderOptions) -> Self {
        Self {
            name: options.agency_name.as_deref().map(shown::line).filter(|name| !name.is_empty()),
            logo: options.agency_logo.as_deref().filter(|logo| logo.starts_with("data:image/")),
        }
    }
}

impl PageRow {
    fn new(line: &PageLine, messages: &Messages) -> Self {
        let asked = lookup(&line.extra, "asked")
            .map(|asked| messages.fill("redirected-from", &[("address", &shown::quoted(asked, messages))]));
        let failure = lookup(&line.extra, "failure").map(|code| messages.word("failure", code));
        Self {
            address: Address::new(&line.url, messages),
            title: line.title.as_deref().map(|title| shown::quoted(title, messages)),
            status: line.status,
            notes: asked.into_iter().chain(failure).collect(),
        }
    }

    fn is_error(&self) -> bool {
        self.status >= Some(400)
    }
}
