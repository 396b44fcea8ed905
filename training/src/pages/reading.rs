//! One page as the extractor reads it, with the questions that it put to itself.

use mehman_catalog::scorer::{Choice, Question, Scorer, Trace, Weights};
use mehman_catalog::wit::catalog_types::{Availability, Product};

use super::labels::Page;

pub struct Reading {
    pub product: Option<Product>,
    pub heading: Option<String>,
    choices: Vec<Choice>,
}

impl Reading {
    /// None if the question did not arise.
    pub fn choice(&self, question: Question) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.question == question)
    }
}

pub fn read(page: &Page, weights: &Weights) -> Reading {
    let scorer = Scorer::new(weights, true);
    let reading = mehman_catalog::read_with(&page.document(), &Default::default(), &scorer).ok();
    // A training label covers the whole product, which is in stock if any of its variants is.
    let is_sold_out = |product: &Product| product.availability == Some(Availability::OutOfStock);
    let product = reading.and_then(|reading| reading.products.into_iter().min_by_key(is_sold_out));
    let Trace { heading, choices } = scorer.take_trace();
    Reading { product, heading, choices }
}
