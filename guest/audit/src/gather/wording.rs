//! What a page's whole text says of the firm, kept as years, flags and ids from fixed lists (A9).

use std::collections::BTreeMap;

use kit::text::{contains, contains_any, head};

use crate::cities::Gazetteer;
use crate::wit::page_types::PageFacts;
use crate::{demo, mishaps, spam};

const CONSENT_WORDS: [&str; 13] = [
    "персональных данных", "персональные данные", "персональными данными", "личных данных", "конфиденциальн",
    "на обработку", "с обработкой", "соглашаетесь", "құпиялылық", "дербес дерек", "жеке дерек", "privacy",
    "personal data",
];
const STREET_WORDS: [&str; 16] = [
    " ул.", "улиц", "проспект", " пр.", " пр-т", " мкр", "микрорайон", "переулок", " пер.", "бульвар", "шоссе",
    "көшесі", "даңғыл", "ауданы", " street", " avenue",
];
const NATIONWIDE_WORDS: [&str; 21] = [
    "по всему казахстану", "по всей республике", "по всей рк", "по всей россии", "по всей стране", "по всему миру",
    "бүкіл қазақстан", "қазақстан бойынша", "доставка по россии", "по казахстану", "по всей территории",
    "казахстана и россии", "россии и казахстана", "казахстан и россию", "стран снг", "страны снг", "странам снг",
    "во все регионы", "во все города", "в любой регион", "в любой город",
];
/// The name that Astana had from 2019 to 2022. Without the hyphen it is a person's name, or a street's.
const FORMER_CAPITAL: [&str; 3] = ["нур-султан", "нұр-сұлтан", "nur-sultan"];
/// A city's name and its street stand within so many bytes of each other.
const ADDRESS_BYTES: usize = 70;
const CURRENCY_WORDS: [&str; 9] = ["₸", "тг", "тенге", "теңге", "тнг", "kzt", "₽", "руб", "usd"];
const REVIEW_WORDS: [&str; 7] =
    ["отзывы", "отзывов", "говорят клиенты", "клиенты о нас", "пікірлер", "reviews", "testimonials"];
/// A notice's years stand within so many characters of its sign.
const NOTICE_CHARS: usize = 60;

pub fn speaks_of_consent(lower: &str) -> bool {
    contains_any(lower, &CONSENT_WORDS)
}

pub fn add(facts: &mut PageFacts) {
    let lower = facts.text.to_lowercase();
    for (sign, words) in [("street-address", &STREET_WORDS[..]), ("nationwide", &NATIONWIDE_WORDS)] {
        facts.signs.extend(contains_any(&lower, words).then(|| sign.into()));
    }
    let review_mentions = REVIEW_WORDS.iter().map(|word| lower.matches(word).count() as u32).sum();
    facts.counts.extend([("prices".into(), count_prices(&lower)), ("review_mentions".into(), review_mentions)]);
    facts.counts.extend(copyright_year(&lower).map(|year| ("copyright_year".into(), year)));
    facts.extra.extend(mishaps::find(&facts.text, &lower).map(|phrase| ("mishap".into(), phrase.into())));
    facts.extra.extend(demo::sample_goods(&lower).map(|name| ("sample_goods".into(), name.into())));
    facts.signs.extend(has_former_capital_in_address(&lower).then(|| "former-capital".into()));
    facts.signs.extend(spam::names_trade(&lower).then(|| "spam-words".into()));
    if let Some((id, mentions)) = main_city(&facts.text) {
        facts.extra.push(("city".into(), id.into()));
        facts.counts.push(("city_mentions".into(), mentions as u32));
    }
}

/// An address that gives today's name beside the former one is up to date.
fn has_former_capital_in_address(lower: &str) -> bool {
    FORMER_CAPITAL.iter().flat_map(|name| lower.match_indices(name)).any(|(start, name)| {
        let from = lower.floor_char_boundary(start.saturating_sub(ADDRESS_BYTES));
        let around = &lower[from..lower.floor_char_boundary(start + name.len() + ADDRESS_BYTES)];
        contains_any(around, &STREET_WORDS) && !contains_any(around, &["астан", "astana"])
    })
}

/// How many sums above zero stand before a currency. An empty cart shows "0 ₸" on every page.
fn count_prices(lower: &str) -> u32 {
    let ends_with_sum = |before: &str| {
        let mut figure =
            before.chars().rev().take(16).take_while(|c| c.is_ascii_digit() || c.is_whitespace() || ".,".contains(*c));
        figure.any(|digit| ('1'..='9').contains(&digit))
    };
    let currencies = CURRENCY_WORDS.iter().flat_map(|word| lower.match_indices(word));
    currencies.filter(|(start, _)| ends_with_sum(&lower[..*start])).count() as u32
}

/// The city that has most of the mentions, or `many`, with the highest count of mentions.
fn main_city(text: &str) -> Option<(&'static str, usize)> {
    let mut mentions = BTreeMap::<_, usize>::new();
    Gazetteer::new().mentions(text).for_each(|city| *mentions.entry(city.english).or_default() += 1);
    let (id, most) = mentions.iter().max_by_key(|(_, count)| **count)?;
    Some((if 2 * most > mentions.values().sum() { id } else { "many" }, *most))
}

/// The last year that a copyright notice names. None if a notice runs on to today, or says when the firm began.
fn copyright_year(lower: &str) -> Option<u32> {
    let mut latest = None;
    let signs = ["©", "copyright", "все права защищены"].into_iter().filter(|sign| contains(lower, sign));
    for (start, sign) in signs.flat_map(|sign| lower.match_indices(sign)) {
        // The years may stand before the sign, as in "2016–2019 ©".
        let from = lower.floor_char_boundary(start.saturating_sub("2016 — 2019 гг. ".len()));
        let notice = &lower[from..start + sign.len() + head(&lower[start + sign.len()..], NOTICE_CHARS).len()];
        for (before, year, after) in years(notice) {
            let is_open = after
                .trim_start()
                .strip_prefix(['-', '–', '—'])
                .is_some_and(|rest| !rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) && is_open_end(rest));
            if is_open || [" с ", "since ", "est. "].iter().any(|word| before.ends_with(word)) {
                return None;
            }
            let short_end = after
                .strip_prefix(['-', '–'])
                .and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next())
                .filter(|end| end.len() == 2);
            latest = latest
                .max(Some(short_end.and_then(|end| end.parse::<u32>().ok()).map_or(year, |end| year.max(2000 + end))));
        }
    }
    latest
}

/// After a year's dash comes the firm's name, or else "today" or the gap that a script fills.
fn is_open_end(rest: &str) -> bool {
    !rest.starts_with(' ')
        || rest.trim().is_empty()
        || contains_any(head(rest, 20), &["н.в", "настоящ", "сегодня", "present", "now", " г.", " ."])
}

/// Each year from 1990 to 2099 that stands alone, with the text on each side.
fn years(text: &str) -> impl Iterator<Item = (&str, u32, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    text.match_indices(['1', '2']).filter_map(move |(start, _)| {
        let (before, year, after) = (&text[..start], text.get(start..start + 4)?.parse().ok()?, &text[start + 4..]);
        ((1990..2100).contains(&year) && !before.ends_with(is_digit) && !after.starts_with(is_digit))
            .then_some((before, year, after))
    })
}
