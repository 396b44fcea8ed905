//! The tables that the trainer prints, in Markdown.

use std::collections::BTreeMap;
use std::fmt;

use mehman_catalog::wit::catalog_types::Product;

use super::labels::Page;
use super::verdicts::{self, FIELDS, Verdict};

/// The lower ends of the confidence table's rows.
const BANDS: [f64; 5] = [0.98, 0.95, 0.9, 0.7, 0.0];

#[derive(Default)]
pub struct Figures {
    /// By set, then by field.
    tallies: BTreeMap<String, BTreeMap<&'static str, Tally>>,
    /// The confidence of each price that was given, and whether it was right.
    prices: Vec<(f64, bool)>,
}

#[derive(Default)]
struct Tally {
    pages: u32,
    right: u32,
    true_answers: u32,
    false_answers: u32,
    missed_answers: u32,
}

impl Figures {
    pub fn add(&mut self, set: &str, page: &Page, product: Option<&Product>) {
        for verdict in verdicts::of(page, product) {
            if verdict.field == "price" && verdict.answer.is_some() {
                self.prices.extend(product.and_then(|product| Some((product.confidence?, verdict.is_right))));
            }
            self.tallies.entry(set.into()).or_default().entry(verdict.field).or_default().add(verdict);
        }
    }

    pub fn confidence_table(&self) -> String {
        let mut table = String::from("| Confidence | Prices | Mean confidence | Right |\n|---|---|---|---|\n");
        for (low, high) in BANDS.into_iter().zip(std::iter::once(1.0).chain(BANDS)) {
            let band: Vec<_> = self.prices.iter().filter(|(confidence, _)| (low..high).contains(confidence)).collect();
            let (count, right) = (band.len() as f64, band.iter().filter(|(_, is_right)| *is_right).count() as f64);
            let mean = band.iter().map(|(confidence, _)| confidence).sum::<f64>() / count;
            if !band.is_empty() {
                table += &format!("| {low} to under {high} | {count} | {mean:.3} | {:.3} |\n", right / count);
            }
        }
        table
    }
}

impl Tally {
    fn add(&mut self, mut verdict: Verdict) {
        self.pages += 1;
        self.right += u32::from(verdict.is_right);
        // For F1, unknown stock counts as in stock, as it does in the figures of other extractors.
        if verdict.field == "availability" && verdict.answer.as_deref() != Some("out_of_stock") {
            verdict.is_right = verdict.expected.iter().any(|stock| stock != "out_of_stock");
            verdict.answer = Some("in_stock".into());
        }
        self.true_answers += u32::from(verdict.is_right && verdict.answer.is_some());
        self.false_answers += u32::from(!verdict.is_right && verdict.answer.is_some());
        self.missed_answers += u32::from(!verdict.is_right && !verdict.expected.is_empty());
    }

    fn cell(&self, field: &str) -> String {
        let twice_true = f64::from(2 * self.true_answers);
        let f1 = twice_true / (twice_true + f64::from(self.false_answers + self.missed_answers)).max(1.0);
        let has_f1 = matches!(field, "price" | "availability" | "sku");
        format!("{}/{}", self.right, self.pages) + &if has_f1 { format!(", F1 {f1:.3}") } else { String::new() }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "| Pages | {} |\n|---|{}", FIELDS.join(" | "), "---|".repeat(FIELDS.len()))?;
        for (set, tallies) in &self.tallies {
            let cells = FIELDS.map(|field| tallies.get(field).map(|tally| tally.cell(field)).unwrap_or_default());
            writeln!(out, "| {set} | {} |", cells.join(" | "))?;
        }
        Ok(())
    }
}
