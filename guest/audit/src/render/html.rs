//! The report as a page that stands alone: no script, and no request.

use crate::wit::audit_types::Layout;
use askama::Template;
use kit::lookup;

use super::agency::Agency;
use super::appendix::{self, Entry};
use super::fixes::{self, Fix};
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
    fixes: Vec<Fix<'a>>,
    pages: Vec<PageRow>,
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
        fixes: fixes::all(view),
        pages: judgement.pages.iter().map(|line| PageRow::new(line, messages)).collect(),
    };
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
