//! The index of a folder of reports, as a page that stands alone: no script, and no request.

use anyhow::Result;
use askama::Template;
use strum::VariantArray;

use super::{Lead, grade};
use messages::Messages;
use model::Language;
use model::agency::Branding;
use model::firm::{Lack, Stage};

#[derive(Template)]
#[template(path = "leads.html")]
struct Page<'a> {
    leads: &'a [Lead],
    messages: &'static Messages,
    branding: &'a Branding,
    scope: String,
    /// Each stage that some firm has, with their number.
    stages: Vec<(Stage, usize)>,
}

pub fn page(leads: &[Lead], language: Language, branding: &Branding, is_worst_first: bool) -> Result<String> {
    let messages = Messages::of_web_app(language);
    let scope = messages
        .with(if is_worst_first { "index-by-need" } else { "index-by-score" }, &[("count", leads.len().into())]);
    let count = |stage: &Stage| (*stage, leads.iter().filter(|lead| lead.firm.stage == *stage).count());
    let stages = Stage::VARIANTS.iter().map(count).filter(|(_, count)| *count > 0).collect();
    Ok(Page { leads, messages, branding, scope, stages }.render()?)
}

impl Page<'_> {
    /// The report's file, unless its name could lead out of the folder. The name may come from an edited `index.csv`.
    fn file<'l>(&self, lead: &'l Lead) -> Option<&'l str> {
        lead.report.as_deref().filter(|file| !file.contains([':', '/', '\\']))
    }
}
