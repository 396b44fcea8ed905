//! Reads an offer's title: its words with their roles and places, its quantities, its colours and its condition.

mod memory;
mod quantities;
mod reader;
mod settle;
mod sound;
#[cfg(test)]
mod tests;
mod tokens;

use crate::wit::title_reader::{OfferTitle, TitleFacts, WordRole};

pub fn read(title: &OfferTitle) -> TitleFacts {
    let mut facts = read_text(&title.text);
    facts.stated_brand = title.brand.as_deref().map(read_text).map(|brand| brand.words).unwrap_or_default();
    let category = title.category.as_deref().map(read_text).map(|category| category.words).unwrap_or_default();
    for word in facts.words.iter_mut().filter(|word| word.role == WordRole::Plain) {
        if category.iter().any(|named| named.text == word.text) {
            word.role = WordRole::Kind;
        }
    }
    facts
}

fn read_text(text: &str) -> TitleFacts {
    settle::facts(reader::read(&tokens::split(text)))
}
