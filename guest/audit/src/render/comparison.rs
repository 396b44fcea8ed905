//! A site beside its rivals: a grid of what each has, the checks in which they differ, and a verdict.

use askama::Template;
use strum::VariantArray;

use super::agency::Agency;
use super::finding::Finding;
use super::messages::Messages;
use super::view::{View, in_mid_sentence};
use crate::judge::Feature;
use crate::wit::audit_types::RenderOptions;

/// Overall scores that differ by no more than this are called level.
const LEVEL_POINTS: u8 = 3;

#[derive(Template)]
#[template(path = "comparison.html")]
struct ComparisonPage<'a> {
    messages: &'a Messages,
    agency: Agency<'a>,
    title: String,
    client: &'a View<'a>,
    /// The rivals that have a score. A site that is dead, or that we could not see, is no rival.
    rivals: Vec<&'a View<'a>>,
    left_out: Vec<&'a View<'a>>,
}

/// A check that one side fails and the other passes. One that is unknown on either side proves nothing.
struct Difference<'a> {
    finding: Finding<'a>,
    /// A sentence that names the rivals that differ.
    sites: String,
}

pub fn page(views: &[View], messages: &Messages, options: &RenderOptions) -> Result<String, String> {
    let (client, others) = views.split_first().ok_or("a comparison needs a site")?;
    let (rivals, left_out) = others.iter().partition(|view| view.overall().is_some());
    let title = messages.fill("comparison", &[("site", &client.site)]);
    let page = ComparisonPage { messages, agency: Agency::new(options), title, client, rivals, left_out };
    page.render().map_err(|error| error.to_string())
}

fn has(view: &View, feature: Feature) -> Option<bool> {
    feature.is_in(&view.report.judgement)
}

fn passes(view: &View, finding: &Finding) -> bool {
    view.report.judgement.has_passed(&finding.record.id)
}

impl<'a> ComparisonPage<'a> {
    fn compared(&self) -> Vec<&'a View<'a>> {
        [self.client].into_iter().chain(self.rivals.iter().copied()).collect()
    }

    fn why_left_out(&self, rival: &View) -> String {
        format!("{} {}.", self.messages.fill("rival-left-out", &[("site", &rival.site)]), rival.obstacle())
    }

    /// The features of the grid. One that the client lacks is left out if its check is hidden from the client.
    fn features(&self) -> Vec<Feature> {
        let is_hidden = |feature: Feature| feature.check().is_some_and(|id| self.client.report.judgement.hides(id));
        let is_shown = |feature: &Feature| has(self.client, *feature) != Some(false) || !is_hidden(*feature);
        Feature::VARIANTS.iter().copied().filter(is_shown).collect()
    }

    /// Each row of the grid: the feature's name, and `yes`, `no` or `unknown` for each site.
    fn grid(&self) -> Vec<(String, Vec<&'static str>)> {
        let answer = |view: &View, feature| has(view, feature).map_or("unknown", |has| if has { "yes" } else { "no" });
        let row = |feature: Feature| {
            (
                self.messages.word("feature", feature.as_ref()),
                self.compared().iter().map(|view| answer(view, feature)).collect(),
            )
        };
        self.features().into_iter().map(row).collect()
    }

    fn differing(&self, finding: Finding<'a>, key: &str, differs: impl Fn(&View) -> bool) -> Option<Difference<'a>> {
        let names: Vec<_> =
            self.rivals.iter().filter(|rival| differs(rival)).map(|rival| rival.site.as_str()).collect();
        (!names.is_empty())
            .then(|| Difference { finding, sites: self.messages.fill(key, &[("sites", &names.join(", "))]) })
    }

    /// The client's faults that a rival does not have.
    fn behind(&self) -> Vec<Difference<'a>> {
        let differing = |&finding| self.differing(finding, "rivals-with", |rival| passes(rival, &finding));
        self.client.faults().filter_map(differing).collect()
    }

    /// The rivals' faults that the client does not have.
    fn ahead(&self) -> Vec<Difference<'a>> {
        // A site without a score passes some checks only for want of anything to fail on.
        let is_advantage = |finding: &&Finding| self.client.overall().is_some() && passes(self.client, finding);
        let mut theirs: Vec<_> = self.rivals.iter().flat_map(|rival| rival.faults()).filter(is_advantage).collect();
        theirs.sort_by_key(|finding| finding.rank());
        let mut listed = std::collections::BTreeSet::new();
        theirs.retain(|finding| listed.insert(&finding.record.id));
        let differing = |&finding: &Finding<'a>| {
            self.differing(finding, "rivals-without", |rival| {
                rival.faults().any(|it| it.record.id == finding.record.id)
            })
        };
        theirs.into_iter().filter_map(differing).collect()
    }

    /// The sentences of the closing verdict.
    fn verdict(&self) -> Vec<String> {
        let score = |view: &View| view.report.judgement.score;
        let Some((best_score, best)) =
            self.rivals.iter().filter_map(|rival| Some((score(rival)?, rival))).max_by_key(|it| it.0)
        else {
            return vec![self.messages.say("standing-alone")];
        };
        let own_score = score(self.client);
        let key = match own_score {
            None => "standing-unscored",
            Some(own) if own.abs_diff(best_score) <= LEVEL_POINTS => "standing-level",
            Some(own) if own > best_score => "standing-ahead",
            Some(_) => "standing-behind",
        };
        let (own, theirs) = (own_score.unwrap_or_default().to_string(), best_score.to_string());
        let standing = self.messages.fill(key, &[("own", &own), ("best", &theirs), ("site", &best.site)]);
        let lacks = |feature| {
            has(self.client, feature) == Some(false) && self.rivals.iter().any(|it| has(it, feature) == Some(true))
        };
        let has_alone = |feature| {
            has(self.client, feature) == Some(true) && self.rivals.iter().all(|it| has(it, feature) == Some(false))
        };
        let first_fix = self.client.faults().next().map(|finding| in_mid_sentence(&finding.title()));
        let first_fix = first_fix.map(|problem| self.messages.fill("standing-first-fix", &[("problem", &problem)]));
        let sentences = [
            Some(standing),
            self.listing("standing-lacks", lacks),
            self.listing("standing-has-alone", has_alone),
            first_fix,
        ];
        sentences.into_iter().flatten().collect()
    }

    /// A sentence that lists the features for which `holds` is true. None if there are none.
    fn listing(&self, key: &str, holds: impl Fn(Feature) -> bool) -> Option<String> {
        let name = |feature: Feature| in_mid_sentence(&self.messages.word("feature", feature.as_ref()));
        let names: Vec<_> = self.features().into_iter().filter(|feature| holds(*feature)).map(name).collect();
        (!names.is_empty()).then(|| self.messages.fill(key, &[("features", &names.join(", "))]))
    }
}
