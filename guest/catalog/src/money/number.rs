//! Numbers as people write them: in any digits, with any separators.

use kit::text::digit;
use rust_decimal::Decimal;

/// Stands in visible text where one inline element meets the next with no space between.
pub const SEAM: char = '\u{1f}';
const MAX_DIGITS: u32 = 18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: Decimal,
    /// The other reading of `1.250`, whose only separator may mark a fraction after all.
    pub as_fraction: Option<Decimal>,
    /// In bytes.
    pub length: usize,
}

struct Group {
    digits: u32,
    value: u64,
    length: usize,
}

fn group(text: &str) -> Group {
    let mut group = Group { digits: 0, value: 0, length: 0 };
    for character in text.chars() {
        let Some(ascii) = digit(character) else { break };
        group.digits += 1;
        group.value = group.value.wrapping_mul(10).wrapping_add(u64::from(ascii as u8 - b'0'));
        group.length += character.len_utf8();
    }
    group
}

/// The separator at the start of `text`, whether a space comes with it, and its length.
fn separator(text: &str) -> Option<(char, bool, usize)> {
    let (mut mark, mut is_spaced) = (None, false);
    for (length, character) in text.char_indices().take(6) {
        match character {
            SEAM => {}
            ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}' => is_spaced = true,
            '.' | '٫' if mark.is_none() => mark = Some('.'),
            ',' | '٬' | '،' | '，' if mark.is_none() => mark = Some(','),
            '\'' | '’' | '`' if mark.is_none() => mark = Some('\''),
            '/' if mark.is_none() => mark = Some('/'),
            _ => return mark.or(is_spaced.then_some(' ')).map(|mark| (mark, is_spaced, length)),
        }
    }
    None
}

/// The length of the run of digits at the start of `text`.
pub fn digits_length(text: &str) -> usize {
    group(text).length
}

/// Reads the number at the start of `text`.
pub fn read(text: &str) -> Option<Number> {
    let first = group(text);
    if !(1..=MAX_DIGITS).contains(&first.digits) {
        return None;
    }
    let (mut value, mut digits, mut length) = (first.value, first.digits, first.length);
    let (mut thousands, mut scale, mut groups) = (None, 0, 1);
    while let Some((mark, is_spaced, gap)) = separator(&text[length..]) {
        let next = group(&text[length + gap..]);
        if next.digits == 0 || digits + next.digits > MAX_DIGITS {
            break;
        }
        let may_group = thousands.map_or(first.digits <= 3 && first.value > 0, |known| known == mark);
        let is_lakh = mark == ',' && next.digits == 2 && continues_with_comma(&text[length + gap + next.length..]);
        // PrestaShop's pattern for toman can leave out all separators but the first, as in 1,246000.
        let has_one_comma = mark == ','
            && !is_spaced
            && groups == 1
            && matches!(next.digits, 6 | 9)
            && is_before_iranian_unit(&text[length + gap + next.length..]);
        let is_thousand = match mark {
            // Persian shops write 1/250/000, and everyone writes 100/200.
            '/' => !is_spaced && (next.length > 3 || next.value == 0 || has_slash(&text[length + gap + next.length..])),
            ' ' => true,
            _ => !is_spaced,
        };
        if may_group && (next.digits == 3 && is_thousand || has_one_comma || is_lakh && !is_spaced) {
            thousands = Some(mark);
        } else if matches!(mark, '.' | ',' | '\'') && (!is_spaced || next.digits == 2)
            || mark == '/' && !is_spaced && next.digits < 3 && is_persian_unit(&text[length + gap + next.length..])
        {
            scale = next.digits;
        } else {
            break;
        }
        value = value * 10u64.pow(next.digits) + next.value;
        (digits, length, groups) = (digits + next.digits, length + gap + next.length, groups + 1);
        if scale > 0 {
            break;
        }
    }
    let is_ambiguous = groups == 2 && matches!(thousands, Some('.' | ','));
    let decimal = |scale| Decimal::new(value as i64, scale);
    Some(Number { value: decimal(scale), as_fraction: is_ambiguous.then(|| decimal(3)), length })
}

fn continues_with_comma(text: &str) -> bool {
    text.strip_prefix(',').is_some_and(|rest| matches!(group(rest).digits, 2 | 3))
}

fn is_before_iranian_unit(rest: &str) -> bool {
    let word = rest.trim_start_matches([' ', '\u{a0}', SEAM]);
    ["تومان", "ریال", "ريال"].iter().any(|unit| word.starts_with(unit))
}

fn has_slash(text: &str) -> bool {
    text.strip_prefix('/').is_some_and(|rest| group(rest).digits == 3)
}

/// Before a Persian unit a slash is the decimal point, as in "2/5 million toman".
fn is_persian_unit(rest: &str) -> bool {
    let word = rest.trim_start_matches([' ', SEAM]);
    ["میلیون", "ميليون", "میلیارد", "هزار", "دلار", "یورو"].iter().any(|unit| word.starts_with(unit))
}
