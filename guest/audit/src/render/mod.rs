//! From a judgement to something a person reads.

mod appendix;
mod changes;
mod finding;
mod html;
mod messages;
mod plain;
mod preview;
mod shown;
mod speed;
mod view;

use crate::wit::audit_types::{RenderOptions, Report};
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
    let views = reports.iter().map(|report| View::new(report, &messages)).collect();
    messages.vouch_for(html::index(views, &messages, options)?)
}
