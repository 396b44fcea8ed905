//! From a judgement to something a person reads.

mod agency;
mod appendix;
mod changes;
mod comparison;
mod finding;
mod fixes;
mod html;
mod messages;
mod pitch;
mod plain;
mod preview;
mod quote;
mod shown;
mod speed;
mod view;

use crate::wit::audit_types::{Format, Judgement, Language, RenderOptions, Report};
use messages::Messages;
use view::View;

pub fn report(report: &Report, options: &RenderOptions) -> Result<String, String> {
    let messages = Messages::load(options.language)?;
    let view = View::new(report, &messages);
    let output = match options.format {
        Format::Html => html::report(&view, options)?,
        Format::Text => plain::text(&view, options),
        Format::Summary => plain::summary(&view),
    };
    messages.vouch_for(output)
}

pub fn comparison(reports: &[Report], options: &RenderOptions) -> Result<String, String> {
    if options.format != Format::Html {
        return Err("a comparison comes as HTML only".into());
    }
    let messages = Messages::load(options.language)?;
    let views: Vec<_> = reports.iter().map(|report| View::new(report, &messages)).collect();
    messages.vouch_for(comparison::page(&views, &messages, options)?)
}

pub fn passed_titles(ids: &[String], language: Language) -> Result<Vec<String>, String> {
    let messages = Messages::load(language)?;
    Ok(ids.iter().map(|id| finding::passed(id, &messages)).collect())
}

pub fn pitches(judgements: &[Judgement], language: Language) -> Result<Vec<Option<String>>, String> {
    let messages = Messages::load(language)?;
    messages.vouch_for(judgements.iter().map(|judgement| pitch::of(judgement, &messages)).collect())
}

pub fn finding_titles(judgements: &[Judgement], language: Language) -> Result<Vec<Vec<String>>, String> {
    let messages = Messages::load(language)?;
    Ok(judgements
        .iter()
        .map(|judgement| finding::Finding::in_order(judgement, &messages).map(|it| it.title()).collect())
        .collect())
}
