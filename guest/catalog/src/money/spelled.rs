//! Amounts in Persian words, such as «یک میلیون و دویست هزار تومان».

use super::figure::Figure;
use super::number::SEAM;
use super::unit;
use crate::words::fold;

/// More than any price needs.
const MAX_WORDS: usize = 20;

pub fn amounts(text: &str, start: usize) -> impl Iterator<Item = Figure> {
    let units = memchr::memmem::find_iter(&text.as_bytes()[start..], " تومان");
    units.filter_map(move |at| ending_at(text, start + at))
}

/// `end` is where the space before the unit stands.
fn ending_at(text: &str, end: usize) -> Option<Figure> {
    let words = text[..end].rsplit([' ', '\n', SEAM, ':']).take(MAX_WORDS);
    let words: Vec<_> = words.map_while(|word| Some((word, value(word)?))).collect();
    // An amount starts with a count: in "850 thousand" the digits do, and in "and five" the "and" is the sentence's.
    let first = words.iter().rposition(|(_, value)| (1..1000).contains(value))?;
    let start = end + 1 - words[..=first].iter().map(|(word, _)| word.len() + 1).sum::<usize>();
    if words[first..].iter().any(|(_, value)| *value >= 1000) {
        return None;
    }
    let (mut total, mut count) = (0u64, 0u64);
    for &(_, value) in words[..=first].iter().rev() {
        (total, count) = if value < 1000 { (total, count + value) } else { (total + count * value, 0) };
    }
    let (sign, length) = unit::sign_after(&text[end..])?;
    Some(Figure {
        value: (total + count).into(),
        as_fraction: None,
        sign: Some(sign),
        digits: start,
        span: start..end + length,
    })
}

/// "And" adds nothing, so its value is zero.
fn value(word: &str) -> Option<u64> {
    const SMALL: &str = "و یک دو سه چهار پنج شش هفت هشت نه ده یازده دوازده سیزده چهارده پانزده شانزده هفده هجده نوزده";
    const TENS: &str = "بیست سی چهل پنجاه شصت هفتاد هشتاد نود";
    const HUNDREDS: &str = "صد دویست سیصد چهارصد پانصد ششصد هفتصد هشتصد نهصد";
    if word.is_empty() || word.starts_with(char::is_numeric) || word.is_ascii() {
        return None;
    }
    let word: String = word.chars().map(fold).collect();
    let position = |list: &str| list.split(' ').position(|listed| listed == word).map(|at| at as u64);
    match word.as_str() {
        "یکصد" => Some(100),
        "هزار" => Some(1_000),
        "میلیون" => Some(1_000_000),
        "میلیارد" => Some(1_000_000_000),
        _ => position(SMALL)
            .or_else(|| Some(10 * (position(TENS)? + 2)))
            .or_else(|| Some(100 * (position(HUNDREDS)? + 1))),
    }
}
