//! Orders a page's links by what they tell about a business.

use std::collections::{BTreeMap, BTreeSet};

use kit::text::contains_any;
use url::{Position, Url};

use crate::address::Place;
use crate::topics::{self, Topic};
use crate::wit::page_types::PageFacts;

/// In order of worth.
const TOPICS: [Topic; 5] = [topics::CONTACTS, topics::SERVICES, topics::PRICES, topics::ABOUT, topics::ENQUIRY];

/// A page with no links and less text than this keeps its content in its frames.
const FRAMING_PAGE_CHARS: usize = 200;

/// The frames that make up the page, then the first link of each topic, then the other languages, then one link from
/// each section in turn, so that a long list of like pages does not use up the budget.
pub fn ranked(page: &Url, facts: &PageFacts, refresh: Option<String>) -> Vec<String> {
    let (here, origin) = (Place::of(page), &page[..Position::BeforePath]);
    let is_wrapper = facts.links.is_empty() && facts.text.chars().nth(FRAMING_PAGE_CHARS).is_none();
    let is_framing = is_wrapper || facts.signs.iter().any(|sign| sign == "frameset");
    let frames: Vec<_> = facts.frames.iter().filter(|_| is_framing).collect();
    let refresh = refresh.iter().chain(frames.iter().copied()).map(|url| (url, "", false));
    let links = facts.links.iter().filter_map(|link| Some((link.url.as_ref()?, link.text.as_str(), link.nofollow)));
    let alternates = facts.alternates.iter().map(|(_, url)| (url, "", false));
    let canonicals = facts.canonicals.iter().map(|url| (url, "", false));

    let (mut seen, mut topics_met, mut section_sizes) =
        (BTreeSet::from([here.clone()]), [false; TOPICS.len()], BTreeMap::new());
    let mut ranked = Vec::new();
    for (url, text, nofollow) in refresh.chain(links).chain(alternates).chain(canonicals) {
        let Some(place) = here.neighbour(origin, url).or_else(|| Place::parse(url)) else { continue };
        if place.domain != here.domain || !seen.insert(place.clone()) || place.is_utility() {
            continue;
        }
        let words = topics::words_of(&place, text);
        let is_about = |topic: &usize| contains_any(&words, TOPICS[*topic]);
        // Most links are about nothing new, which is quicker to tell than what they are about.
        let may_be_new = (0..TOPICS.len()).any(|topic| !topics_met[topic] && is_about(&topic));
        let topic = may_be_new.then(|| (0..TOPICS.len()).find(is_about)).flatten();
        let new_topic = topic.filter(|&topic| !std::mem::replace(&mut topics_met[topic], true));
        let is_language = facts.alternates.iter().take(4).any(|(_, alternate)| alternate == url)
            || matches!(place.path.trim_matches('/'), "kk" | "kz" | "ru");
        let section = place.path.split('/').nth(1).unwrap_or_default().to_owned();
        let turn: &mut usize = section_sizes.entry(section).or_default();
        *turn += 1;
        let worth = new_topic.unwrap_or(TOPICS.len() + usize::from(!is_language));
        let is_minor = nofollow || place.is_policy() || place.is_listing_variant();
        ranked.push(((!frames.contains(&url), is_minor, worth, *turn, !place.query.is_empty()), url));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, url)| url.clone()).collect()
}
