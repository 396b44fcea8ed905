//! Which page to read next.

use std::collections::{HashMap, HashSet, VecDeque};

use percent_encoding::percent_decode_str;

use model::record::Role;
use model::{Link, digest};

/// Query keys that vary how a page is shown or reached, not which page it is.
const VIEW_KEYS: [&str; 22] = [
    "utm", "gclid", "yclid", "fbclid", "ysclid", "from", "ref", "roistat", "sid", "phpsessid", "sessid", "sort",
    "order", "orderby", "view", "print", "filter", "set", "limit", "page", "pagen", "paged",
];
/// On sites that route by query, this key names the page, so it is not always one of the `VIEW_KEYS`.
const ROUTING_KEY: &str = "page";
const MAX_WAITING: usize = 2000;

#[derive(Default)]
pub struct Plan {
    home_links: VecDeque<Link>,
    deeper_links: VecDeque<Link>,
    sitemap: VecDeque<Link>,
    taken: HashSet<i64>,
    /// For each link: on how many pages it stands, when it was first met, and the link.
    repeats: HashMap<i64, (u32, usize, Link)>,
}

impl Plan {
    pub fn add_links(&mut self, found_on: Role, links: impl Iterator<Item = Link>) {
        let queue = match found_on {
            Role::Home => &mut self.home_links,
            Role::Linked | Role::Sitemap => &mut self.deeper_links,
            _ => return,
        };
        for link in links {
            let (key, position) = (identity(&link), self.repeats.len());
            if position < MAX_WAITING || self.repeats.contains_key(&key) {
                self.repeats.entry(key).or_insert_with(|| (0, position, link.clone())).0 += 1;
            }
            queue.extend((queue.len() < MAX_WAITING).then_some(link));
        }
    }

    /// Sorts the sitemap's links by hash, which spreads the sample over the file and is the same in each check.
    pub fn set_sitemap(&mut self, mut links: Vec<Link>) {
        links.sort_by_cached_key(Link::digest);
        self.sitemap = links.into();
    }

    pub fn unlinked_in_sitemap(&self) -> u32 {
        let linked: HashSet<_> = self.home_links.iter().map(identity).collect();
        self.sitemap.iter().filter(|link| !linked.contains(&identity(link))).count() as u32
    }

    pub fn next_home_link(&mut self) -> Option<Link> {
        next(&mut self.home_links, &mut self.taken)
    }

    pub fn next_link(&mut self) -> Option<Link> {
        self.next_home_link().or_else(|| next(&mut self.deeper_links, &mut self.taken))
    }

    /// The untried link that appears on the most pages. A tie goes to the link ranked last, such as a policy in the
    /// footer, because nobody follows those and they break unnoticed.
    pub fn next_repeated_link(&mut self) -> Option<Link> {
        self.repeats.retain(|key, (.., link)| !self.taken.contains(key) && !is_home_twin(link));
        let (key, (.., link)) = self
            .repeats
            .iter()
            .filter(|(_, (pages, ..))| *pages > 1)
            .max_by_key(|(_, (pages, position, _))| (pages, position))?;
        self.taken.insert(*key);
        Some(link.clone())
    }

    pub fn next_in_sitemap(&mut self) -> Option<Link> {
        next(&mut self.sitemap, &mut self.taken)
    }
}

fn next(queue: &mut VecDeque<Link>, taken: &mut HashSet<i64>) -> Option<Link> {
    std::iter::from_fn(|| queue.pop_front()).find(|link| !is_home_twin(link) && taken.insert(identity(link)))
}

fn is_home_twin(link: &Link) -> bool {
    identity(link) == identity(&link.at("/"))
}

/// A hash that is equal for links that differ only in `VIEW_KEYS` or in the order of their query parameters.
fn identity(link: &Link) -> i64 {
    let is_view = |key: &str, value: &str| {
        let stem = key.split(['_', '[']).next().unwrap_or(key).to_lowercase();
        let names_a_page = stem == ROUTING_KEY && (key != ROUTING_KEY || value.parse::<u32>().is_err());
        VIEW_KEYS.contains(&stem.as_str()) && !names_a_page
    };
    // Values are compared as bytes, because old sites send them in windows-1251.
    let pairs = link.unmasked().query().into_iter().flat_map(|query| query.split('&')).filter(|pair| !pair.is_empty());
    let pairs = pairs.map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    let pairs = pairs.map(|(key, value)| (percent_decode_str(key).decode_utf8_lossy(), value));
    let kept = pairs.filter(|(key, value)| !is_view(key, value));
    let mut query: Vec<_> = kept.map(|(key, value)| (key, percent_decode_str(value).collect::<Vec<_>>())).collect();
    query.sort();
    link.at(link.unmasked().path()).digest() ^ digest(format!("{query:?}").as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameter_twins_are_taken_once() {
        let paths =
            "/a /a?utm_source=x /a?sort=price&PAGEN_1=2 /?from=logo /?page_id=7 /?page=about /b?x=1&y=2 /b?y=2&x=1";
        let mut plan = Plan::default();
        plan.add_links(Role::Home, paths.split(' ').filter_map(|path| Link::parse(&format!("https://a.test{path}"))));
        let taken: Vec<_> =
            std::iter::from_fn(|| plan.next_link()).map(|link| link.unmasked_path_and_query().to_owned()).collect();
        assert_eq!(taken, ["/a", "/?page_id=7", "/?page=about", "/b?x=1&y=2"]);
    }
}
