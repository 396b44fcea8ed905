//! A site beside its rivals: what they have that it lacks, and the other way round.

use askama::Template;

use super::agency::Agency;
use super::finding::Finding;
use super::messages::Messages;
use super::view::View;
use crate::wit::audit_types::RenderOptions;

#[derive(Template)]
#[template(path = "comparison.html")]
struct ComparisonPage<'a> {
    messages: &'a Messages,
    agency: Agency<'a>,
    title: String,
    views: &'a [View<'a>],
    /// Each after its heading's key.
    lists: [(&'static str, Vec<Difference<'a>>); 2],
}

/// A check that one side fails and the other passes. One that is unknown on either side proves nothing.
struct Difference<'a> {
    finding: Finding<'a>,
    /// Names the rivals that differ, in a sentence.
    sites: String,
}

pub fn page(views: &[View], messages: &Messages, options: &RenderOptions) -> Result<String, String> {
    let (client, rivals) = views.split_first().ok_or("a comparison needs a site")?;
    let passes = |view: &View, finding: &Finding| view.report.judgement.has_passed(&finding.record.id);
    let naming = |key: &str, holds: &dyn Fn(&View) -> bool| {
        let names: Vec<_> = rivals.iter().filter(|rival| holds(rival)).map(|rival| rival.site.as_str()).collect();
        (!names.is_empty()).then(|| messages.fill(key, &[("sites", &names.join(", "))]))
    };
    let behind = client.faults().filter_map(|&finding| {
        // A rival that we could not see passes some checks for want of anything to fail on.
        Some(Difference {
            finding,
            sites: naming("rivals-with", &|rival| rival.overall().is_some() && passes(rival, &finding))?,
        })
    });
    let mut theirs: Vec<_> = rivals.iter().flat_map(View::faults).filter(|finding| passes(client, finding)).collect();
    theirs.sort_by_key(|finding| finding.rank());
    let mut listed = std::collections::BTreeSet::new();
    let ahead = theirs.into_iter().filter(|finding| listed.insert(&finding.record.id)).filter_map(|&finding| {
        let fails = |rival: &View| rival.faults().any(|theirs| theirs.record.id == finding.record.id);
        Some(Difference { finding, sites: naming("rivals-without", &fails)? })
    });
    let lists = [("rivals-ahead", behind.collect()), ("rivals-behind", ahead.collect())];
    let title = messages.fill("comparison", &[("site", &client.site)]);
    ComparisonPage { messages, agency: Agency::new(options), title, views, lists }
        .render()
        .map_err(|error| error.to_string())
}
