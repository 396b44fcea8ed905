//! Chooses the SKU: the shop's own code for the product, as a buyer sees it.

use super::evidence::Evidence;
use crate::page::address;
use crate::page::claim::Claim;
use crate::page::view::labels::{self, MAX_CODE_WORDS};
use crate::scorer::{Candidate, MARKUP_AGREES, Question, Scorer};
use crate::words::phrases::Meaning;

const MAX_BYTES: usize = 64;

pub struct Finding {
    pub code: Option<String>,
    /// Nothing calls it a SKU.
    pub is_inferred: bool,
    /// The page shows some code under a SKU's label.
    pub has_label: bool,
}

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
enum Source {
    #[strum(serialize = "a SKU in markup")]
    Markup,
    #[strum(serialize = "a SKU in the page's data")]
    Data,
    #[strum(serialize = "after a SKU's label")]
    Label,
    #[strum(serialize = "in an element named for the SKU")]
    Class,
    #[strum(serialize = "after a vague label")]
    VagueLabel,
    #[strum(serialize = "OpenCart's model")]
    OpenCartModel,
    #[strum(serialize = "after a model's label")]
    ModelLabel,
    #[strum(serialize = "an id in markup")]
    MarkupId,
    #[strum(serialize = "an id in the page's data")]
    DataId,
    #[strum(serialize = "a number in the address")]
    Address,
}

struct Code {
    text: String,
    source: Source,
    /// For a code after a label.
    nearness: f32,
    is_cut_short: bool,
}

pub fn decide(evidence: &Evidence, scorer: &Scorer) -> Finding {
    let codes = codes(evidence);
    let name = bare(&evidence.view.name().unwrap_or_default());
    let candidates = codes.iter().map(|code| candidate(evidence, code, &codes, &name));
    let candidates: Vec<_> = candidates.chain([Candidate::new(None, "no SKU")]).collect();
    let answers: Vec<_> = candidates.iter().map(|candidate| candidate.answer.clone()).collect();
    let code = answers[scorer.decide(Question::Sku, candidates).winner].clone();
    let is_stated = |chosen: &String| {
        let stating = [Source::Markup, Source::Data, Source::Label, Source::Class];
        codes.iter().any(|it| stating.contains(&it.source) && bare(&it.text) == bare(chosen))
    };
    let has_label = codes.iter().any(|code| code.source == Source::Label);
    Finding { is_inferred: code.as_ref().is_some_and(|code| !is_stated(code)), code, has_label }
}

fn codes(evidence: &Evidence) -> Vec<Code> {
    let (view, claims) = (evidence.view, &evidence.claims);
    let plain =
        |text: Option<String>, source| Some(Code { text: tidy(&text?)?, source, nearness: 0.0, is_cut_short: false });
    let labelled = |meaning, source| {
        labels::codes(view, meaning).into_iter().filter_map(move |it| {
            Some(Code {
                nearness: it.place.nearness,
                is_cut_short: !it.is_whole_value,
                ..plain(Some(it.code), source)?
            })
        })
    };
    let sku = |claim: &Claim| {
        let source = if claim.is_published() { Source::Markup } else { Source::Data };
        // WooCommerce's markup gives the id where there is no SKU.
        let text = claim.sku.clone().or_else(|| claim.offers.first()?.sku.clone());
        plain(text.filter(|text| Some(text) != claims.platform_id.as_ref()), source)
    };
    let mut codes: Vec<_> = claims.all.iter().filter_map(sku).chain(labelled(Meaning::Sku, Source::Label)).collect();
    // A platform's feed gives no other code, and a page must agree with it.
    if claims.platform_id.is_some() {
        return codes;
    }
    codes.extend(plain(labels::unlabelled_sku(view), Source::Class));
    let vague = labelled(Meaning::Code, Source::VagueLabel);
    let vague =
        vague.chain([Meaning::Model, Meaning::PartNumber].into_iter().flat_map(|it| labelled(it, Source::ModelLabel)));
    codes.extend(vague.filter(|code| code.text.len() > 2 && code.text.contains(char::is_numeric)));
    let is_opencart = |_: &Code| view.tree.root().descendants().any(|node| node.id() == "button-cart");
    codes.extend(
        labelled(Meaning::OpenCartModel, Source::OpenCartModel).find(|code| !code.is_cut_short).filter(is_opencart),
    );
    let id =
        |claim: &Claim| plain(claim.code.clone(), if claim.is_published() { Source::MarkupId } else { Source::DataId });
    codes.extend(claims.all.iter().filter_map(id));
    codes.extend(
        plain(address::id(view.url), Source::Address).filter(|number| is_supported(evidence, &number.text, &codes)),
    );
    codes
}

/// A number in the address counts only if the page shows it, or gives it as the value of an attribute or in its data.
fn is_supported(evidence: &Evidence, number: &str, codes: &[Code]) -> bool {
    let source = evidence.view.tree.source;
    let is_value = |at: usize| {
        source[..at].ends_with(['"', '\'', ':', '(', ' '])
            && source[at + number.len()..].starts_with(['"', '\'', ',', '}', ')', ';'])
    };
    codes.iter().any(|code| bare(&code.text).contains(&bare(number)))
        || labels::as_shown(evidence.view, number).is_some()
        || memchr::memmem::find_iter(source.as_bytes(), number).take(50).any(is_value)
}

fn candidate(evidence: &Evidence, code: &Code, codes: &[Code], name: &str) -> Candidate {
    let (own, shown) = (bare(&code.text), labels::as_shown(evidence.view, &code.text));
    let sources = || codes.iter().filter(|it| it.source != code.source && bare(&it.text) == own).map(|it| it.source);
    let is_seen_source = matches!(code.source, Source::Label | Source::Class | Source::VagueLabel);
    let is_unseen = shown.is_none();
    let mut candidate = Candidate::new(Some(shown.unwrap_or_else(|| code.text.clone())), code.source.into());
    candidate.favour_by("near the heading", code.nearness);
    candidate.favour(MARKUP_AGREES, is_seen_source && sources().any(|source| source == Source::Markup));
    candidate.favour("another source agrees", sources().next().is_some());
    candidate.against("not shown", is_unseen);
    candidate.favour("in the address", own.len() > 3 && bare(evidence.view.url.as_str()).contains(&own));
    candidate.against("part of the name", own.len() > 3 && name.contains(&own));
    candidate.against("other words follow it", code.is_cut_short);
    candidate.against("under four characters", own.len() < 4);
    candidate.against("over twenty characters", own.len() > 20);
    candidate.against("no digit", !own.contains(char::is_numeric));
    candidate
}

fn bare(text: &str) -> String {
    text.chars().filter(|character| character.is_alphanumeric()).map(crate::words::fold).collect()
}

/// Without the label that markup may wrap with it, as in `sku:A12`.
fn tidy(code: &str) -> Option<String> {
    let unlabelled = code.rsplit_once(':').filter(|(label, _)| !label.contains(|c: char| c.is_ascii_digit()));
    let code = unlabelled.map_or(code, |(_, code)| code).trim();
    let is_blank =
        matches!(code.to_lowercase().as_str(), "" | "0" | "-" | "n/a" | "na" | "none" | "null" | "نامعلوم" | "н/д");
    let is_short = code.len() <= MAX_BYTES && code.split(' ').count() <= MAX_CODE_WORDS;
    (!is_blank && is_short && !code.starts_with("//")).then(|| code.into())
}
