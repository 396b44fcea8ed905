//! Fits the model that tells which words of a title are its brand, on titles whose brand is given.

use std::collections::HashSet;
use std::sync::Arc;

use matching::catalog::title::Title;
use matching::catalog::{Catalog, Intake};
use matching::fitted::Fitted;
use matching::forest::Forest;
use matching::titles::{brand, twins};
use model::title::TitleReading;

use super::boosting::{self, Row, Shape};
use super::sets::{FOLDS, Listing, Set, fold_of};

const SHAPE: Shape = Shape { trees: 100, depth: 4, learning_rate: 0.12 };
/// Titles of one file that name no brand weigh no more than this many together.
const MOST_UNBRANDED: f32 = 700.0;

/// Fits the model, and prints how it does on brands that it was not fitted on.
pub fn fit(branded: &[Set], others: &[&Set], lists_misses: bool) -> Forest {
    let by_brand =
        |listing: &Listing| listing.offer.brand.as_deref().map_or(listing.fold, |brand| Some(fold_of(brand)));
    let by_title = |listing: &Listing| Some(fold_of(&listing.offer.title));
    // Brand fields feed the word counts, so each fold's fields are hidden while its rows are made. Folds by brand give
    // examples of brands that no field names, and folds by title give brands that other offers' fields name.
    let mut catalogs = Vec::new();
    let mut rows = Vec::new();
    for deal in [&by_brand as &dyn Fn(&Listing) -> Option<usize>, &by_title] {
        for fold in (0..FOLDS).map(Some) {
            let mut catalog = without_fields(branded, others, |listing| deal(listing) == fold);
            for set in branded {
                let unbranded = set.listings.iter().filter(|listing| listing.offer.brand.is_none()).count() as f32;
                for listing in set.listings.iter().filter(|listing| deal(listing) == fold) {
                    let weight =
                        if listing.offer.brand.is_some() { 1.0 } else { (MOST_UNBRANDED / unbranded).min(1.0) };
                    rows.extend(
                        rows_of(&mut catalog, &listing.reading, weight).into_iter().map(|row| (by_brand(listing), row)),
                    );
                }
            }
            catalogs.push(catalog);
        }
    }
    let grow = |held_out: Option<usize>| {
        let rows = rows.iter().filter(|(fold, _)| held_out.is_none() || *fold != held_out);
        boosting::grow(&rows.map(|(_, row)| row).collect::<Vec<_>>(), SHAPE)
    };
    let mut verdicts = Vec::new();
    for (fold, catalog) in (0..FOLDS).map(Some).zip(&mut catalogs) {
        catalog.knowledge.fitted = Arc::new(Fitted { brands: grow(fold), ..Fitted::default() });
        let listings = branded.iter().flat_map(|set| &set.listings).filter(|listing| by_brand(listing) == fold);
        verdicts.extend(listings.filter_map(|listing| verdict(catalog, listing, lists_misses)));
    }
    for (has_brand, titles) in [(true, "hold their brand, it is found"), (false, "have none, none is found")] {
        let verdicts: Vec<_> = verdicts.iter().filter(|verdict| verdict.0 == has_brand).collect();
        let share = verdicts.iter().filter(|verdict| verdict.1).count() as f64 / verdicts.len() as f64;
        println!("Held out by brand: of {} titles that {titles} in {share:.3}.", verdicts.len());
    }
    grow(None)
}

/// A catalog of all titles, in which those that are `is_hidden` have lost their brand fields.
fn without_fields(branded: &[Set], others: &[&Set], is_hidden: impl Fn(&Listing) -> bool) -> Catalog {
    let mut intake = Intake::default();
    others.iter().for_each(|set| set.add_for_counting(&mut intake, |_| true));
    for (index, listing) in branded.iter().flat_map(|set| &set.listings).enumerate() {
        let reading = if is_hidden(listing) { &without_field(&listing.reading) } else { &listing.reading };
        intake.add(&index.to_string(), &listing.offer, reading);
    }
    Catalog::study(intake, Arc::default())
}

fn without_field(reading: &TitleReading) -> TitleReading {
    TitleReading { stated_brand: Vec::new(), ..reading.clone() }
}

/// A row for each word of the title, of the title cut to start at its brand, and of the title without its brand.
fn rows_of(catalog: &mut Catalog, reading: &TitleReading, weight: f32) -> Vec<Row> {
    const CHANGED_WEIGHT: f32 = 0.15;
    let title = Title::new(&mut catalog.knowledge.vocabulary, reading, None);
    let (vocabulary, field) = (&catalog.knowledge.vocabulary, &title.terms[title.stated_brand()]);
    let span = twins::find(vocabulary, field, title.written()).unwrap_or_default();
    // A brand field that the title does not spell leaves it open which of its words, if any, are the brand.
    if span.is_empty() && !field.is_empty() {
        return Vec::new();
    }
    let twin = twins::find_twin(vocabulary, &title.terms[span.clone()], title.written()).unwrap_or_default();
    let candidates =
        brand::candidates(&catalog.knowledge, &title).into_iter().filter(|(index, _)| !twin.contains(index));
    let mut rows: Vec<_> =
        candidates.map(|(index, features)| Row { features, is_positive: span.contains(&index), weight }).collect();
    if !span.is_empty() && twin.is_empty() {
        let mut brand_first = title.clone();
        brand_first.remove_terms(0..span.start);
        let row = |(index, features)| Row { features, is_positive: index < span.len(), weight: CHANGED_WEIGHT };
        rows.extend(brand::candidates(&catalog.knowledge, &brand_first).into_iter().map(row));
        let mut title = title.clone();
        title.remove_terms(span);
        let candidates = brand::candidates(&catalog.knowledge, &title).into_iter();
        rows.extend(candidates.map(|(_, features)| Row { features, is_positive: false, weight: CHANGED_WEIGHT }));
    }
    rows
}

/// Whether the title holds a brand, and whether the answer is right: it has a word of the brand and at most one other.
/// None for a title that does not hold the brand that is given for it.
fn verdict(catalog: &mut Catalog, listing: &Listing, lists_misses: bool) -> Option<(bool, bool)> {
    let words = |text: &str| -> HashSet<String> {
        mehman_catalog::normal_name(text)
            .split(|it: char| !it.is_alphanumeric())
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect()
    };
    let said = catalog.title_facts("", &listing.offer.title, without_field(&listing.reading)).brand;
    let Some(brand) = &listing.offer.brand else { return Some((false, said.is_none())) };
    let (true_words, said_words) = (words(brand), words(said.as_deref().unwrap_or_default()));
    if true_words.is_disjoint(&words(&listing.offer.title)) {
        return None;
    }
    let is_right = !said_words.is_disjoint(&true_words) && said_words.difference(&true_words).count() <= 1;
    if lists_misses && !is_right {
        eprintln!("brand {brand}, not {said:?}: {}", listing.offer.title);
    }
    Some((true, is_right))
}
