//! Orders a page's links by what they tell about a business.

use std::collections::BTreeMap;

use kit::lookup;
use kit::text::{contains, contains_any, fingerprint};
use url::{Position, Url};

use crate::address::{POLICY_WORDS, Place};
use crate::topics::{self, Topic};
use crate::wit::page_types::PageFacts;

/// In order of worth.
const TOPICS: [Topic; 5] = [topics::CONTACTS, topics::SERVICES, topics::PRICES, topics::ABOUT, topics::ENQUIRY];

/// A page with no links and less text than this keeps its content in its frames.
const FRAMING_PAGE_CHARS: usize = 200;
/// Links are picked from each section in rotation. Top-level pages have no section, so this many are picked at a time
/// from the header, the body and the footer. A menu of 200 categories then leaves room for the products below it.
const FLAT_PAGES_A_TURN: usize = 8;

/// One way in which a page names another.
struct Mention<'a> {
    url: &'a String,
    /// The texts of all links to it. The first link is often an icon.
    texts: Vec<&'a str>,
    region: &'a str,
    nofollow: bool,
}

/// The frames that make up the page, then the first link of each topic, then the other languages, then one link from
/// each section in turn, so that a long list of like pages does not use up the budget.
pub fn ranked(page: &Url, facts: &PageFacts, refresh: Option<String>) -> Vec<String> {
    let is_wrapper = facts.links.is_empty() && facts.text.chars().nth(FRAMING_PAGE_CHARS).is_none();
    let is_framing = is_wrapper || facts.signs.iter().any(|sign| sign == "frameset");
    let frames = if is_framing { &facts.frames[..] } else { &[] };
    let bare = |url| Mention { url, texts: Vec::new(), region: "", nofollow: false };
    let links = facts.links.iter().filter(|link| lookup(&link.extra, "mistyped").is_none()).filter_map(|link| {
        let region = lookup(&link.extra, "region").unwrap_or_default();
        Some(Mention { url: link.url.as_ref()?, texts: vec![&link.text], region, nofollow: link.nofollow })
    });
    let versions = facts.alternates.iter().map(|(_, url)| url).chain(&facts.canonicals);
    let pages = own_pages(page, refresh.iter().chain(frames).map(bare).chain(links).chain(versions.map(bare)));

    let (mut topics_met, mut section_sizes, mut ranked) = ([false; TOPICS.len()], BTreeMap::new(), Vec::new());
    for (Mention { url, texts, region, nofollow }, place) in pages {
        let text = texts.join(" ");
        let topic = TOPICS.iter().position(|topic| topics::is_about(topic, &place, &text));
        let new_topic = topic.filter(|&topic| !std::mem::replace(&mut topics_met[topic], true));
        let is_language = facts.alternates.iter().take(4).any(|(_, alternate)| alternate == url)
            || matches!(place.path.trim_matches('/'), "kk" | "kz" | "ru");
        let (section, pages_a_turn) = match (place.route(), place.segments().next()) {
            ("", Some(folder)) if place.segments().nth(1).is_some() => (folder, 1),
            ("", _) if place.query.is_empty() => (region, FLAT_PAGES_A_TURN),
            ("", script) => (script.unwrap_or("?"), 1),
            (route, _) => (route, 1),
        };
        let size: &mut usize = section_sizes.entry((fingerprint(section), pages_a_turn)).or_default();
        let turn = *size / pages_a_turn;
        *size += 1;
        let worth = new_topic.unwrap_or(TOPICS.len() + usize::from(!is_language));
        let is_minor = nofollow
            || contains_any(&place.path.to_lowercase(), POLICY_WORDS)
            || place.is_listing_variant()
            || texts.iter().any(|text| topics::names_utility(text));
        ranked.push(((!frames.contains(url), is_minor, worth, turn, !place.query.is_empty()), url));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, url)| url.clone()).collect()
}

/// Each other page of the site once, without carts, logins and the like.
fn own_pages<'a>(page: &Url, mentions: impl Iterator<Item = Mention<'a>>) -> Vec<(Mention<'a>, Place)> {
    let (here, origin) = (Place::of(page), &page[..Position::BeforePath]);
    let (mut pages, mut indexes) = (Vec::<(Mention, Place)>::new(), BTreeMap::new());
    for mention in mentions {
        let elsewhere = || contains(mention.url, &here.domain).then(|| Place::parse(mention.url))?;
        let Some(place) = here.neighbour(origin, mention.url).or_else(elsewhere) else { continue };
        if place.domain != here.domain || place == here || place.is_utility() {
            continue;
        }
        let index = *indexes.entry((fingerprint(&place.path), fingerprint(&place.query))).or_insert(pages.len());
        match pages.get_mut(index) {
            Some((first, _)) => first.texts.extend(mention.texts),
            None => pages.push((mention, place)),
        }
    }
    pages
}
