//! Undoes two habits of shops that would mislead matching: signing every title, and giving many products one barcode.

use foldhash::{HashMap, HashSet};
use model::Gtin;
use model::title::Place;

use super::intake::{Intake, TitleId, by_shop, distinct_titles};
use super::title::Title;
use super::vocabulary::WordId;

/// A shop with fewer different titles shows no habit.
const LEAST_SIGNED_TITLES: usize = 3;

/// The words, such as the shop's name, that a shop puts after a dash at the end of most of its titles.
#[derive(Default)]
pub struct Signature(HashSet<WordId>);

impl Signature {
    fn of<'a>(titles: impl ExactSizeIterator<Item = &'a Title>) -> Self {
        let least = LEAST_SIGNED_TITLES.max(titles.len() / 2 + 1);
        let mut counts = HashMap::<WordId, usize>::default();
        for title in titles {
            let closing = title.written().iter().rev().take_while(|term| term.place == Place::Aside);
            closing.for_each(|term| *counts.entry(term.word).or_default() += 1);
        }
        Self(counts.into_iter().filter(|(_, count)| *count >= least).map(|(word, _)| word).collect())
    }

    pub fn remove_from(&self, title: &mut Title) {
        let written = title.written();
        let signed = written.iter().rev().take_while(|term| term.place == Place::Aside && self.0.contains(&term.word));
        title.remove_terms(written.len() - signed.count()..written.len());
    }
}

/// Returns each shop's signature, in the order of the shops' ids.
pub fn undo(intake: &mut Intake) -> Vec<Signature> {
    let shops = by_shop(&intake.offers);
    let undo_for_shop = |offers: Vec<usize>| {
        let titles = distinct_titles(offers.iter().map(|&index| &intake.offers[index]));
        let signature = Signature::of(titles.iter().map(|&title| intake.title(title)));
        for &index in offers.iter().filter(|_| !signature.0.is_empty()) {
            let mut title = intake.title(intake.offers[index].title).clone();
            signature.remove_from(&mut title);
            intake.offers[index].title = intake.titles.insert_full(title).0 as TitleId;
        }
        drop_reused_gtins(intake, &offers);
        signature
    };
    shops.into_iter().map(undo_for_shop).collect()
}

/// A barcode that one shop gives to different products is a placeholder, or a parent's that its variants inherit.
fn drop_reused_gtins(intake: &mut Intake, offers: &[usize]) {
    let mut first_titles = HashMap::<Gtin, &Title>::default();
    let mut reused = HashSet::<Gtin>::default();
    for offer in offers.iter().map(|&index| &intake.offers[index]) {
        let Some(gtin) = offer.gtin else { continue };
        let title = intake.title(offer.title);
        let first = *first_titles.entry(gtin).or_insert(title);
        let is_within = |one: &Title, other: &Title| {
            one.written().iter().all(|term| other.terms.iter().any(|it| it.word == term.word))
        };
        if first.amounts != title.amounts || !is_within(first, title) && !is_within(title, first) {
            reused.insert(gtin);
        }
    }
    for &index in offers {
        intake.offers[index].gtin.take_if(|gtin| reused.contains(gtin));
    }
}
