//! The catalog guest's reading of offers' titles. The titles are masked already, and so is what is read from them.

use std::sync::Arc;

use super::{GuestError, GuestResult, Module, Sandbox};
use crate::convert::Convert;
use crate::wit::title_reader::{OfferTitle, TitleFacts};
use crate::wit::{self, Interface};
use model::matching::WrittenOffer;
use model::title::{OfferFacts, Quantity, Word};

const TITLES_IN_A_CALL: usize = 500;
const MAX_TEXT_CHARS: usize = 1000;
/// The limit on a title's words, on its quantities and on its colours. The time to compare two offers grows with the
/// square of this.
const MAX_PARTS: usize = 60;

impl Sandbox {
    pub fn title_reader(&self) -> GuestResult<Arc<Module>> {
        self.catalog.providing(wit::TitleReader::NAME, &self.catalog.current()?)
    }

    pub fn read_offers(&self, offers: &[WrittenOffer]) -> GuestResult<Vec<OfferFacts>> {
        let mut facts = Vec::with_capacity(offers.len());
        for offers in offers.chunks(TITLES_IN_A_CALL) {
            let title =
                |offer: &WrittenOffer| OfferTitle { name: head(&offer.name), brand: offer.brand.as_deref().map(head) };
            let titles: Vec<_> = offers.iter().map(title).collect();
            let read = self.catalog.with_fallback(self.title_reader()?, |module| {
                let read = |reader: &wit::TitleReader, store: &mut _| reader.call_read_titles(store, &titles);
                let read = Some(module.call("read-titles", read)?).filter(|read| read.len() == titles.len());
                read.ok_or_else(|| GuestError::Failed(format!("{module} did not read every title")))
            })?;
            facts.extend(read.into_iter().zip(offers).map(|(title, offer)| offer_facts(title, offer)));
        }
        Ok(facts)
    }
}

fn head(text: &str) -> String {
    text.chars().take(MAX_TEXT_CHARS).collect()
}

fn offer_facts(title: TitleFacts, offer: &WrittenOffer) -> OfferFacts {
    let words = title
        .words
        .into_iter()
        .filter(|word| !word.text.is_empty() && word.text.len() + word.sound.len() <= MAX_TEXT_CHARS);
    let quantities = title.quantities.into_iter().filter(|quantity| quantity.amount.is_finite());
    let mpn =
        offer.mpn.as_deref().map(|mpn| head(mpn).replace(|letter: char| !letter.is_alphanumeric(), "").to_lowercase());
    OfferFacts {
        words: words.take(MAX_PARTS).map(|it| Word(it.text, it.sound, it.role.convert())).collect(),
        quantities: quantities.take(MAX_PARTS).map(|it| Quantity(it.dimension, it.amount)).collect(),
        colours: title.colours.into_iter().take(MAX_PARTS).collect(),
        condition: title.condition,
        is_accessory: title.is_accessory,
        // A GTIN of five digits or fewer is dropped, because shops put a zero or a short number of their own in this
        // field.
        gtin: offer.gtin.as_ref().and_then(|gtin| gtin.trim().parse().ok()).filter(|gtin| *gtin > 99_999),
        // A part number has a digit. "N/A" and "Does not apply" have none.
        mpn: mpn.filter(|mpn| mpn.contains(char::is_numeric)),
        price: offer.price.clone(),
    }
}
