//! From a judgement to something a person reads.

mod agency;
mod appendix;
mod changes;
mod comparison;
mod finding;
mod html;
mod messages;
mod plain;
mod preview;
mod shown;
mod speed;
mod view;

use crate::wit::audit_types::{Judgement, RenderOptions, Report};
use messages::Messages;
use view::View;

pub fn report(report: &Report, options: &RenderOptions) -> Result<String, String> {
    let messages = Messages::load(&options.language)?;
    let view = View::new(report, &messages);
    let output = match options.format.as_str() {
        "html" => html::report(&view, options)?,
        "text" => plain::text(&view, options),
        "summary" => plain::summary(&view),
        other => return Err(format!("there is no format named {other}; use html, text or summary")),
    };
    messages.vouch_for(output)
}

pub fn index(reports: &[Report], options: &RenderOptions) -> Result<String, String> {
    if options.format != "html" {
        return Err(format!("an index has no format named {}; use html", options.format));
    }
    let messages = Messages::load(&options.language)?;
    let views: Vec<_> = reports.iter().map(|report| View::new(report, &messages)).collect();
    messages.vouch_for(match kit::lookup(&options.extra, "view") {
        Some("comparison") => comparison::page(&views, &messages, options)?,
        _ => html::index(views, &messages, options)?,
    })
}

pub fn finding_titles(judgements: &[Judgement], language: &str) -> Result<Vec<Vec<String>>, String> {
    let messages = Messages::load(language)?;
    Ok(judgements
        .iter()
        .map(|judgement| finding::Finding::in_order(judgement, &messages).map(|it| it.title()).collect())
        .collect())
}
