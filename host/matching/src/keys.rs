//! The keys by which offers fall into blocks. Two offers of one product need to share only one of them.

use super::pair::numbers;
use model::digest;
use model::matching::BlockKey;
use model::title::{OfferFacts, Role, Word};

const MAX_NUMBERS: usize = 2;
/// A number of so many digits is rare enough to be a key by itself.
const LONG_NUMBER: usize = 4;
const WORD_SAMPLES: usize = 2;

/// Sorted. A stored offer keeps the keys that it was given, so a new kind of key finds only newer offers.
pub fn of(offer: &OfferFacts) -> Vec<BlockKey> {
    let first = |role| offer.with_role(role).next().map_or("", Word::spelling);
    let (kind, brand) = (first(Role::Kind), first(Role::Brand));
    let mut keys: Vec<_> = offer.gtin.iter().map(|gtin| format!("gtin {gtin}")).collect();
    keys.extend(offer.mpn.iter().map(|mpn| format!("mpn {mpn}")));

    let mut numbers = numbers(offer);
    numbers.sort_by_key(|number| std::cmp::Reverse(number.digits.len()));
    for number in numbers.iter().take(MAX_NUMBERS) {
        match (number.digits, number.prefix.chars().next_back()) {
            (digits, _) if digits.len() >= LONG_NUMBER => keys.push(format!("number {digits}")),
            (digits, letter) => {
                keys.extend(letter.map(|letter| format!("code {letter}{digits}")));
                keys.push(format!("number {digits} of {}", if brand.is_empty() { kind } else { brand }));
            }
        }
    }
    keys.extend(offer.with_role(Role::Model).next().map(|model| format!("model {} {kind}", model.spelling())));
    keys.extend((!brand.is_empty()).then(|| format!("brand {brand} {kind}")));
    if numbers.iter().all(|number| number.digits.len() < LONG_NUMBER) {
        keys.extend((0..WORD_SAMPLES).filter_map(|sample| word_sample(offer, sample)));
    }
    let mut keys: Vec<_> = keys.iter().map(|key| digest(key.as_bytes())).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// MinHash: the two words with the lowest hashes. The more words two titles share, the likelier these are the same.
fn word_sample(offer: &OfferFacts, sample: usize) -> Option<String> {
    let mut hashes: Vec<_> =
        offer.words.iter().map(|word| digest(word.spelling().as_bytes()).rotate_left(32 * sample as u32)).collect();
    hashes.sort_unstable();
    Some(format!("words {} {:?}", hashes.first()?, hashes.get(1)))
}

/// Equal for two offers that conflict with the same other offers.
pub fn signature(offer: &OfferFacts) -> i64 {
    let mut parts: Vec<_> = offer.quantities.iter().map(|quantity| format!("{quantity:?}")).collect();
    parts.extend(
        offer
            .words
            .iter()
            .filter(|word| matches!(word.role(), Role::Code | Role::Edition | Role::Model))
            .map(|word| word.spelling().into()),
    );
    parts.sort_unstable();
    digest(format!("{parts:?} {:?} {:?} {}", offer.gtin, offer.condition, offer.is_accessory).as_bytes())
}
