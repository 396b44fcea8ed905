//! Where in a feed a request stands, and how to ask for the same items in another way.

use url::Url;

use super::answer::Answer;
use crate::wit::common::Document;

/// What PHP prints, often with status 200, when a page is too much for it.
const EXHAUSTION_MARKS: [&str; 2] = ["Allowed memory size", "Maximum execution time"];
/// Without these, a request would list other items.
const ESSENTIAL_KEYS: [&str; 3] = ["rest_route", "type", "parent"];

pub struct Paging {
    pub size_key: &'static str,
    /// The size of a page if the request names none.
    pub default_size: usize,
    /// From large to small. Each divides those before it, so a page of the next size starts at the same item.
    pub sizes: [usize; 3],
    /// Whether the feed takes `offset` in the place of `page`.
    pub has_offset: bool,
}

impl Paging {
    pub fn size(&self, url: &Url) -> usize {
        number_in_query(url, self.size_key).unwrap_or(self.default_size).max(1)
    }

    /// How many items come before this page.
    pub fn start(&self, url: &Url) -> usize {
        let by_page = || number_in_query(url, "page").unwrap_or(1).saturating_sub(1).saturating_mul(self.size(url));
        number_in_query(url, "offset").unwrap_or_else(by_page)
    }

    pub fn next(&self, url: &Url) -> Url {
        self.at(url, self.start(url).saturating_add(self.size(url)))
    }

    /// The page that holds the item after `start` others.
    pub fn at(&self, url: &Url, start: usize) -> Url {
        match number_in_query(url, "offset") {
            Some(_) => with_query(url, &[("offset", &start.to_string())]),
            None => with_query(url, &[("page", &(start / self.size(url)).saturating_add(1).to_string())]),
        }
    }

    /// A plainer request if robots.txt closes this one, or a smaller one if it was too much for the server.
    pub fn retry(&self, answer: &Answer) -> Option<Url> {
        let url = &answer.url;
        match answer.allowed_url {
            Some(allowed) => self.plainer(url, Url::parse(allowed).ok()?),
            None if answer.document.is_none_or(|document| self.was_too_much(document)) => {
                let size = self.size(url);
                let smaller =
                    self.sizes.into_iter().find(|smaller| *smaller < size && size.is_multiple_of(*smaller))?;
                Some(self.at(&with_query(url, &[(self.size_key, &smaller.to_string())]), self.start(url)))
            }
            None => None,
        }
    }

    fn plainer(&self, url: &Url, allowed: Url) -> Option<Url> {
        let has = |url: &Url, key: &str| url.query_pairs().any(|(name, _)| name == key);
        let is_closed = |key: &str| has(url, key) && !has(&allowed, key);
        if allowed == *url || ESSENTIAL_KEYS.into_iter().chain(["offset"]).any(is_closed) {
            None
        } else if is_closed("page") {
            self.has_offset.then(|| with_query(&allowed, &[("offset", &self.start(url).to_string())]))
        } else {
            Some(self.at(&allowed, self.start(url)))
        }
    }

    fn was_too_much(&self, answer: &Document) -> bool {
        let tail = String::from_utf8_lossy(&answer.body[answer.body.len().saturating_sub(2048)..]);
        match answer.status {
            413 | 500 | 502 | 504 | 520..=524 => true,
            // A plugin has lowered the largest size.
            400 => tail.contains(self.size_key) && self.has_offset,
            200 => kit::text::contains_any(&tail, &EXHAUSTION_MARKS),
            _ => false,
        }
    }
}

fn number_in_query(url: &Url, key: &str) -> Option<usize> {
    url.query_pairs().find(|(name, _)| name == key)?.1.parse().ok()
}

/// `url` with these keys set, and its others kept as written.
pub fn with_query(url: &Url, changes: &[(&str, &str)]) -> Url {
    let is_kept = |pair: &&str| !pair.is_empty() && !changes.iter().any(|(key, _)| pair.split('=').next() == Some(key));
    let kept = url.query().unwrap_or_default().split('&').filter(is_kept).map(String::from);
    let pairs: Vec<_> = kept.chain(changes.iter().map(|(key, value)| format!("{key}={value}"))).collect();
    let mut changed = url.clone();
    changed.set_query(Some(&pairs.join("&")));
    changed
}
