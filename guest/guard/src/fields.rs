//! How each sort of field is masked, and how much of it is kept.

use std::borrow::Cow;

use kit::contacts::{Kind, mask_and_cut};

const ADDRESS_CHARS: usize = 2048;
const WORD_CHARS: usize = 64;
pub const MAX_WORDS: usize = 64;

pub fn prose(text: &str, limit: usize) -> String {
    mask_and_cut(text, Kind::Prose, limit)
}

pub fn address(url: &str) -> String {
    mask_and_cut(&without_login(url), Kind::Address, ADDRESS_CHARS)
}

fn without_login(url: &str) -> Cow<'_, str> {
    let Some((scheme, rest)) = url.contains('@').then(|| url.split_once("://")).flatten() else { return url.into() };
    let authority = rest.split(['/', '?', '#']).next().unwrap_or(rest);
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..]).into()
}

/// A word of a vocabulary, or an id: too short to smuggle a page's text by accident.
pub fn word(text: &str) -> String {
    prose(text, WORD_CHARS)
}

pub fn each<T, U>(items: Vec<T>, most: usize, mask: impl FnMut(T) -> U) -> Vec<U> {
    items.into_iter().take(most).map(mask).collect()
}

pub fn words(texts: Vec<String>) -> Vec<String> {
    each(texts, MAX_WORDS, |text| word(&text))
}

pub fn extra(pairs: Vec<(String, String)>) -> Vec<(String, String)> {
    each(pairs, MAX_WORDS, |(name, value)| (word(&name), word(&value)))
}
