//! Orders a page's links by what they tell about a business.

use std::collections::{BTreeMap, BTreeSet};

use kit::text::{contains, contains_any, fingerprint};
use url::{Position, Url};

use crate::address::{POLICY_WORDS, Place};
use crate::topics::{self, Topic};
use crate::wit::page_types::PageFacts;

/// In order of worth.
const TOPICS: [Topic; 5] = [topics::CONTACTS, topics::SERVICES, topics::PRICES, topics::ABOUT, topics::ENQUIRY];

/// A page with no links and less text than this keeps its content in its frames.
const FRAMING_PAGE_CHARS: usize = 200;

/// One way in which a page names another.
struct Mention<'a> {
    url: &'a String,
    text: &'a str,
    nofollow: bool,
}

/// The frames that make up the page, then the first link of each topic, then the other languages, then one link from
/// each section in turn, so that a long list of like pages does not use up the budget.
pub fn ranked(page: &Url, facts: &PageFacts, refresh: Option<String>) -> Vec<String> {
    let is_wrapper = facts.links.is_empty() && facts.text.chars().nth(FRAMING_PAGE_CHARS).is_none();
    let is_framing = is_wrapper || facts.signs.iter().any(|sign| sign == "frameset");
    let frames = if is_framing { &facts.frames[..] } else { &[] };
    let bare = |url| Mention { url, text: "", nofollow: false };
    let links = facts
        .links
        .iter()
        .filter_map(|link| Some(Mention { url: link.url.as_ref()?, text: &link.text, nofollow: link.nofollow }));
    let versions = facts.alternates.iter().map(|(_, url)| url).chain(&facts.canonicals);
    let pages = own_pages(page, refresh.iter().chain(frames).map(bare).chain(links).chain(versions.map(bare)));

    let (mut topics_met, mut section_sizes, mut ranked) = ([false; TOPICS.len()], BTreeMap::new(), Vec::new());
    for (Mention { url, text, nofollow }, place) in pages {
        let topic = TOPICS.iter().position(|topic| topics::is_about(topic, &place, text));
        let new_topic = topic.filter(|&topic| !std::mem::replace(&mut topics_met[topic], true));
        let is_language = facts.alternates.iter().take(4).any(|(_, alternate)| alternate == url)
            || matches!(place.path.trim_matches('/'), "kk" | "kz" | "ru");
        let section = place.path.split(['/']).nth(1).unwrap_or_default();
        let turn: &mut usize = section_sizes.entry(fingerprint(section)).or_default();
        *turn += 1;
        let worth = new_topic.unwrap_or(TOPICS.len() + usize::from(!is_language));
        let is_minor = nofollow || contains_any(&place.path.to_lowercase(), POLICY_WORDS) || place.is_listing_variant();
        ranked.push(((!frames.contains(url), is_minor, worth, *turn, !place.query.is_empty()), url));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, url)| url.clone()).collect()
}

/// The first mention of each other page of the site, without carts, logins and the like.
fn own_pages<'a>(page: &Url, mentions: impl Iterator<Item = Mention<'a>>) -> Vec<(Mention<'a>, Place)> {
    let (here, origin) = (Place::of(page), &page[..Position::BeforePath]);
    let key = |place: &Place| (fingerprint(&place.path), fingerprint(&place.query));
    let mut seen = BTreeSet::from([key(&here)]);
    let with_place = |mention: Mention<'a>| {
        let elsewhere = || contains(mention.url, &here.domain).then(|| Place::parse(mention.url))?;
        let place = here.neighbour(origin, mention.url).or_else(elsewhere)?;
        (place.domain == here.domain && seen.insert(key(&place)) && !place.is_utility()).then_some((mention, place))
    };
    mentions.filter_map(with_place).collect()
}
