//! The catalog guest's reading of offers' titles. The titles are masked already, and so is what is read from them.

use std::sync::Arc;

use super::{GuestError, GuestResult, Module, Sandbox};
use crate::convert::Convert;
use crate::wit::title_reader::{self, OfferTitle, TitleFacts};
use crate::wit::{self, Interface};
use model::matching::WrittenOffer;
use model::title::{Quantity, TitleReading, Word};

const TITLES_IN_A_CALL: usize = 500;
const MAX_TEXT_CHARS: usize = 1000;
/// The limit on a title's words, on its quantities and on its colours. The time to compare two offers grows with the
/// square of this.
const MAX_PARTS: usize = 60;

impl Sandbox {
    pub fn title_reader(&self) -> GuestResult<Arc<Module>> {
        self.catalog.providing(wit::TitleReader::NAME, &self.catalog.current()?)
    }

    pub fn read_titles(&self, offers: &[WrittenOffer]) -> GuestResult<Vec<TitleReading>> {
        let mut readings = Vec::with_capacity(offers.len());
        for offers in offers.chunks(TITLES_IN_A_CALL) {
            let title = |offer: &WrittenOffer| OfferTitle {
                text: head(&offer.title),
                brand: offer.brand.as_deref().map(head),
                category: offer.category.as_deref().map(head),
            };
            let titles: Vec<_> = offers.iter().map(title).collect();
            let read = self.catalog.with_fallback(self.title_reader()?, |module| {
                let read = |reader: &wit::TitleReader, store: &mut _| reader.call_read_titles(store, &titles);
                let read = Some(module.call("read-titles", read)?).filter(|read| read.len() == titles.len());
                read.ok_or_else(|| GuestError::Failed(format!("{module} did not read every title")))
            })?;
            readings.extend(read.into_iter().map(reading));
        }
        Ok(readings)
    }
}

fn head(text: &str) -> String {
    text.chars().take(MAX_TEXT_CHARS).collect()
}

fn reading(facts: TitleFacts) -> TitleReading {
    let quantities = facts.quantities.into_iter().filter(|quantity| quantity.amount.is_finite());
    let quantity =
        |it: title_reader::Quantity| Quantity { amount: it.amount, unit: head(&it.unit), role: it.role.convert() };
    TitleReading {
        words: words(facts.words),
        quantities: quantities.take(MAX_PARTS).map(quantity).collect(),
        colours: facts.colours.iter().take(MAX_PARTS).map(|colour| head(colour)).collect(),
        condition: facts.condition.as_deref().map(head),
        stated_brand: words(facts.stated_brand),
    }
}

fn words(words: Vec<title_reader::Word>) -> Vec<Word> {
    let is_sound =
        |word: &title_reader::Word| !word.text.is_empty() && word.text.len() + word.sound.len() <= MAX_TEXT_CHARS;
    let word = |word: title_reader::Word| Word {
        text: word.text,
        sound: word.sound,
        role: word.role.convert(),
        place: word.place.convert(),
        is_joined: word.is_joined,
        span: word.start as usize..word.end as usize,
    };
    words.into_iter().filter(is_sound).take(MAX_PARTS).map(word).collect()
}
