//! The page reader's agreement with shops' feeds, summed by platform.

use std::collections::BTreeMap;

use model::text::counted;
use model::{ComparedField, PageAgreement, Shop};

#[derive(Default)]
pub struct ReaderAccuracy {
    by_platform: BTreeMap<String, Sum>,
    all: Sum,
}

#[derive(Default)]
pub struct Sum {
    pub shops: u64,
    counts: PageAgreement,
    /// For each field, the shops in which some page was wrong or missed.
    faulty_shops: BTreeMap<ComparedField, u64>,
}

impl Sum {
    /// As [`in_words`], with the number of shops that the faults are in.
    pub fn in_words(&self) -> Vec<(ComparedField, String)> {
        let with_shops = |(field, words)| match self.faulty_shops.get(&field) {
            Some(shops) => (field, format!("{words}, in {}", counted(shops, "shop"))),
            None => (field, words),
        };
        in_words(&self.counts).into_iter().map(with_shops).collect()
    }
}

impl ReaderAccuracy {
    pub fn add(&mut self, shop: &Shop) {
        let Some(counts) = shop.summary.as_ref().map(|it| &it.page_agreement).filter(|it| !it.is_empty()) else {
            return;
        };
        let platform = shop.facts.platform.as_ref().map_or("unknown".into(), |platform| platform.to_lowercase());
        for sum in [self.by_platform.entry(platform).or_default(), &mut self.all] {
            sum.shops += 1;
            for (field, count) in counts {
                *sum.counts.entry(*field).or_default() += *count;
                if count.same < count.pages() {
                    *sum.faulty_shops.entry(*field).or_default() += 1;
                }
            }
        }
    }

    /// Each platform's sum, and then the sum of all if there are several.
    pub fn rows(&self) -> Vec<(&str, &Sum)> {
        let platforms = self.by_platform.iter().map(|(platform, sum)| (platform.as_str(), sum));
        platforms.chain((self.by_platform.len() > 1).then_some(("all", &self.all))).collect()
    }
}

/// Each judged field with its counts in words, as in "90%: 18 of 20, 1 wrong, 1 missed".
pub fn in_words(counts: &PageAgreement) -> Vec<(ComparedField, String)> {
    let words = |count: &model::Agreement| {
        // The share is rounded down, so that 100% always means every page.
        let mut words = format!("{}%: {} of {}", 100 * count.same / count.pages().max(1), count.same, count.pages());
        for (pages, word) in [(count.different, "wrong"), (count.missed, "missed")] {
            if pages > 0 {
                words += &format!(", {pages} {word}");
            }
        }
        words
    };
    counts.iter().map(|(field, count)| (*field, words(count))).collect()
}
