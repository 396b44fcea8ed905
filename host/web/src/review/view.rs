//! What the review page shows, as JSON. It holds neither the matcher's opinion nor what the pair is for, so that neither
//! can sway the answer.

use std::collections::HashSet;

use serde_json::{Value, json};

use matching::review::progress::Progress;
use model::Link;
use model::review::{Reviewer, ShownOffer, ShownPair};
use model::text::folded_words;

pub fn page(pair: Option<&ShownPair>, reviewer: &Reviewer, answered: usize, progress: Progress) -> Value {
    let pair = pair.map(|ShownPair { name, sides: [one, other], .. }| json!({"name": name, "sides": [side(one, other), side(other, one)]}));
    let in_test = progress.test_matches + progress.test_non_matches;
    json!({
        "pair": pair, "reviewer": reviewer.name, "answered": answered,
        "test": {"pairs": in_test, "missing": progress.missing(), "summary": progress.to_string()},
    })
}

fn side(ShownOffer { shop, product, .. }: &ShownOffer, other: &ShownOffer) -> Value {
    let toman = product.terms.price_in_rials().map(|rials| rials / rust_decimal::Decimal::TEN);
    let (price, currency) = match toman {
        Some(toman) => (Some(toman), Some("toman")),
        None => (product.terms.price, product.terms.currency.as_deref().map(String::as_str)),
    };
    json!({
        "words": marked_words(&product.title(), &other.product.title()), "shop": shop, "brand": product.brand,
        "category": product.category_path.last().or(product.categories.last()),
        "price": price.map(|price| price.to_string()), "currency": currency,
        "url": product.url.as_ref().filter(|url| Link::parse(url).is_some()),
    })
}

/// Each word of the title, with whether the other title lacks it. A word that the other title writes with or without a
/// space or a dash is not marked.
fn marked_words(title: &str, other: &str) -> Vec<(String, bool)> {
    let parts = folded_words(other);
    let in_other: HashSet<_> = (1..=3).flat_map(|length| parts.windows(length).map(<[String]>::concat)).collect();
    let words: Vec<_> = title.split_whitespace().map(|word| (word, folded_words(word))).collect();
    let is_shared = |index: usize| {
        let is_in_run = |start: usize, length: usize| {
            let run = words
                .get(start..start + length)
                .map(|run| run.iter().flat_map(|(_, parts)| parts.clone()).collect::<String>());
            run.is_some_and(|run| in_other.contains(&run))
        };
        words[index].1.iter().all(|part| in_other.contains(part))
            || is_in_run(index, 1)
            || is_in_run(index, 2)
            || index.checked_sub(1).is_some_and(|before| is_in_run(before, 2))
    };
    words.iter().enumerate().map(|(index, (word, _))| ((*word).into(), !is_shared(index))).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_words_that_really_differ_are_marked() {
        let marked =
            super::marked_words("اتو بخار فيليپس GC-4909 - جارو برقی ۱۲۸ سفید", "اتو فیلیپس gc4909 جاروبرقی 128");
        let marked: Vec<_> = marked.into_iter().filter(|(_, is_marked)| *is_marked).map(|(word, _)| word).collect();
        assert_eq!(marked, ["بخار", "سفید"]);
    }
}
