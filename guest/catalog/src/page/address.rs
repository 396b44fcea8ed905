//! What a page's own address says.

use percent_encoding::percent_decode_str;
use url::Url;

use super::names::likeness;
use crate::words::addresses::ID_KEYS;
use crate::words::{currencies, lists};

pub fn last_segment(url: &Url) -> String {
    let segment = url.path().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    percent_decode_str(segment).decode_utf8_lossy().to_lowercase()
}

/// Shops give one product many paths, which share their last segment.
pub fn is_same_page(page: &Url, other: &str) -> bool {
    page.join(other).is_ok_and(|other| last_segment(&other) == last_segment(page))
}

/// The canonical address, if it bears this page's last segment, or the `name` or the number of its product.
/// Careless templates make the home page or a category every page's canonical, which would fold a shop into one row.
pub fn canonical(page: &Url, href: &str, name: &str) -> Option<String> {
    let mut url = page.join(href).ok()?;
    url.set_fragment(None);
    let host = |url: &Url| url.host_str().map(|host| host.trim_start_matches("www.").to_owned());
    let is_script =
        last_segment(page).is_empty() || [".php", ".asp", ".aspx"].iter().any(|it| page.path().ends_with(it));
    let loses_id = url.query().is_none() && page.query().is_some() && (is_script || id_in_query(page).is_some());
    let (own_id, other_id) = (id(page), id(&url));
    let is_same_page = is_same_page(page, href) && !loses_id && (own_id.is_none() || own_id == other_id);
    // A category's slug is often a part of the name, as "teapots" is of "green teapots", but not all of it.
    let bears_name = likeness(&last_segment(&url), name) > 0.9 && name.contains(' ');
    let is_own = is_same_page || bears_name || own_id.is_some() && own_id == other_id;
    (is_own && host(&url) == host(page)).then(|| url.into())
}

fn id_in_query(url: &Url) -> Option<String> {
    let mut pairs = url.query_pairs().filter(|(key, _)| lists(ID_KEYS, &key.to_ascii_lowercase()));
    pairs.find(|(_, value)| (1..40).contains(&value.len())).map(|(_, value)| value.into())
}

/// The product's number in the address: in the query, a segment of its own, or an end of the last one.
pub fn id(url: &Url) -> Option<String> {
    let is_number = |word: &str, least: usize| word.len() >= least && word.bytes().all(|byte| byte.is_ascii_digit());
    let last = last_segment(url);
    let stem = last.rsplit_once('.').filter(|(_, ending)| !is_number(ending, 1)).map_or(&*last, |(stem, _)| stem);
    let words = || stem.split(['-', '_', ',', '.']);
    let tail = words().next_back().map(|word| word.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(word));
    let in_last =
        [tail, words().next()].into_iter().flatten().find(|word| is_number(word, if *word == stem { 3 } else { 5 }));
    let in_path = || url.path_segments()?.rev().take(2).find(|segment| is_number(segment, 5));
    id_in_query(url).or_else(|| in_last.or_else(in_path).map(String::from))
}

/// The currency of the country that the address names, as in `.kz` or `/ar-sa/`, else of the page's `language`.
pub fn local_currency(url: &Url, language: &str) -> Option<&'static str> {
    let of_locale = |locale: &str| currencies::of_country(&locale.split_once(['-', '_'])?.1.to_ascii_lowercase());
    let host = url.host_str().unwrap_or_default();
    let labels = [host.split('.').next(), url.path().split('/').nth(1)].into_iter().flatten();
    let by_address = labels.filter(|label| label.len() == 5).find_map(of_locale);
    let by_language = || of_locale(language).or_else(|| currencies::of_language(language.split(['-', '_']).next()?));
    by_address.or_else(|| currencies::of_country(host.rsplit('.').next()?)).or_else(by_language)
}
