//! Turns labelled pages into what is fitted on: their variants, their free labels, and a sample for each question.

use std::collections::HashMap;

use anyhow::Result;
use mehman_catalog::scorer::{Candidate, Choice, MARKUP_AGREES, Question, REDUCED, Weights, YES};

use super::examples::WHOLE_PAGES;
use super::labels::{Answers, Page};
use super::reading::{Reading, read};
use super::variants::{self, Variant};
use super::verdicts::same_name;
use crate::fit::Sample;

/// Beside a real page of a shop of its own, which weighs 1.
const EXAMPLE_WEIGHT: f32 = 2.0;
const VARIANT_WEIGHT: f32 = 0.4;
/// A page without a product has no price, but says less about prices than a product's page.
const NO_PRODUCT_PRICE_WEIGHT: f32 = 0.2;

pub struct Lesson {
    pub page: Page,
    pub variant: Variant,
    weight: f32,
    /// Whether a buyer sees the labelled price in this variant.
    shows_price: bool,
}

/// Nothing here depends on fitted weights, so one set of lessons serves every fold.
pub fn prepare(pages: Vec<Page>) -> Result<Vec<Lesson>> {
    let mut shop_sizes = HashMap::<Option<String>, f32>::new();
    pages.iter().for_each(|page| *shop_sizes.entry(page.shop.clone()).or_default() += 1.0);
    let mut lessons = Vec::new();
    for page in pages {
        // Pages of one shop tell much the same.
        let weight = if page.shop.is_some() { 1.0 / shop_sizes[&page.shop].sqrt() } else { EXAMPLE_WEIGHT };
        if page.shop.is_some() || page.set == WHOLE_PAGES {
            lessons.extend(variants_of(&page, weight.min(1.0) * VARIANT_WEIGHT)?);
        }
        lessons.push(Lesson { page, variant: Variant::AsSaved, weight, shows_price: true });
    }
    Ok(lessons)
}

fn variants_of(page: &Page, weight: f32) -> Result<Vec<Lesson>> {
    let unfitted = Weights::Fitted(Default::default());
    let page = with_free_labels(page, &read(page, &unfitted));
    let mut lessons = Vec::new();
    for variant in [Variant::NoMarkup, Variant::NoClasses, Variant::OtherClasses, Variant::NoTitle, Variant::NoHeading]
    {
        let page = variants::apply(&page, variant)?;
        let shows_price = offers(&read(&page, &unfitted), Question::Price, &page.label.price);
        lessons.push(Lesson { page, variant, weight, shows_price });
    }
    let first_price = page.label.price.iter().flatten().next();
    if let Some(page) = first_price.and_then(|price| variants::with_price_first(&lessons[0].page, price)) {
        let shows_price = offers(&read(&page, &unfitted), Question::Price, &page.label.price);
        lessons.push(Lesson { page, variant: Variant::PriceFirst, weight, shows_price });
    }
    // An old price that is left alone would pass for the price.
    let plain = &lessons[0];
    if let Some([price]) = page.label.price.as_deref().filter(|_| plain.shows_price && !may_be_on_sale(&plain.page)) {
        let bare = variants::without_price(&plain.page, price);
        if !offers(&read(&bare, &unfitted), Question::Price, &page.label.price) {
            lessons.push(Lesson { page: bare, variant: Variant::NoPrice, weight, shows_price: false });
        }
    }
    Ok(lessons)
}

fn may_be_on_sale(page: &Page) -> bool {
    let reading = read(page, &Weights::Fitted(Default::default()));
    let mut candidates = reading.choice(Question::Price).into_iter().flat_map(|choice| &choice.candidates);
    candidates
        .any(|it| it.has(REDUCED) && page.label.price.iter().flatten().any(|price| it.answer.as_ref() == Some(price)))
}

/// What markup and the visible page agree on is a label for the page without its markup.
fn with_free_labels(page: &Page, reading: &Reading) -> Page {
    let agreed = |question| {
        let candidates = &reading.choice(question)?.candidates;
        let mut answers: Vec<_> =
            candidates.iter().filter(|it| it.has(MARKUP_AGREES)).filter_map(|it| it.answer.clone()).collect();
        answers.dedup();
        Some(answers).filter(|answers| answers.len() == 1)
    };
    let mut page = page.clone();
    if page.label.is_product == Some(true) {
        let label = &mut page.label;
        label.price = label.price.take().or_else(|| agreed(Question::Price));
        label.availability = label.availability.take().or_else(|| agreed(Question::Stock));
        label.sku = label.sku.take().or_else(|| agreed(Question::Sku));
        // An `h1` that says what the title says needs no choice, and so names the product for the variants that do.
        let is_obvious = reading.choice(Question::Name).is_none();
        label.name = label.name.take().or_else(|| Some(vec![reading.heading.clone().filter(|_| is_obvious)?]));
    }
    page
}

fn offers(reading: &Reading, question: Question, answers: &Answers) -> bool {
    let candidates = reading.choice(question).into_iter().flat_map(|choice| &choice.candidates);
    candidates
        .filter_map(|candidate| candidate.answer.as_ref())
        .any(|answer| answers.iter().flatten().any(|it| it == answer))
}

impl Lesson {
    /// The answers that are right, if this lesson teaches the question.
    pub fn answers(&self, question: Question) -> Answers {
        let (label, variant) = (&self.page.label, self.variant);
        let is_product = label.is_product == Some(true);
        match question {
            Question::Price if !is_product => Some(Vec::new()).filter(|_| self.page.shop.is_some()),
            Question::Price | Question::Confidence if self.shows_price || variant == Variant::NoPrice => {
                label.price.clone()
            }
            Question::Price | Question::Confidence => label.price.clone().filter(Vec::is_empty),
            _ if variant == Variant::NoPrice => None,
            // A product that only markup shows is rightly missed without it.
            Question::Kind if is_product => Some(vec![YES.into()]).filter(|_| self.shows_price),
            Question::Kind => Some(Vec::new()),
            Question::Name => label.name.clone(),
            Question::Stock | Question::Sku if !matches!(variant, Variant::AsSaved | Variant::NoMarkup) => None,
            Question::Stock => label.availability.clone(),
            Question::Sku => label.sku.clone(),
        }
    }

    /// None if no candidate is right: the label is then wrong, or the search for candidates is.
    pub fn sample(&self, question: Question, choice: &Choice) -> Option<Sample> {
        let answers = self.answers(question)?;
        // Where the page does not show the labelled stock or SKU, the best that can be said is nothing.
        let is_offered = choice.candidates.iter().filter_map(|it| it.answer.as_ref()).any(|it| answers.contains(it));
        let is_right = |candidate: &Candidate| match &candidate.answer {
            None => answers.is_empty() || !is_offered && matches!(question, Question::Stock | Question::Sku),
            Some(answer) if question == Question::Name => answers.iter().any(|name| same_name(name, answer)),
            Some(answer) => answers.contains(answer),
        };
        let candidates: Vec<_> = choice.candidates.iter().map(|it| (it.features.clone(), is_right(it))).collect();
        let is_side_lesson = question == Question::Price && self.page.label.is_product == Some(false);
        let weight = self.weight * if is_side_lesson { NO_PRODUCT_PRICE_WEIGHT } else { 1.0 };
        candidates.iter().any(|(_, is_right)| *is_right).then_some(Sample { candidates, weight })
    }

    /// Whether the likeliest price was right, on a page that was held out. A price that no candidate has counts too.
    pub fn confidence_sample(&self, reading: &Reading) -> Option<Sample> {
        let (answers, price) = (self.answers(Question::Confidence)?, reading.choice(Question::Price)?);
        let is_right = answers.contains(price.candidates[price.winner].answer.as_ref()?);
        let features = reading.choice(Question::Confidence)?.candidates[0].features.clone();
        Some(Sample { candidates: vec![(features, is_right), (Vec::new(), !is_right)], weight: self.weight })
    }
}
