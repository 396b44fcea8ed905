//! Splits text into runs of digit groups, and asks of each stretch whether it is a phone.
//!
//! A stretch starts and ends only where a reader would see a break, so that a part of an ISBN
//! or of a long id is never judged alone. The exception is a phone that cannot be mistaken, because people join two
//! phones with a hyphen, and write a range of lines as `021-88776655-7`.

use std::ops::Range;

use super::context::{self, Label};
use super::glyphs::Glyphs;
use super::kind::Kind;
use super::shapes::{self, Number};

const MAX_DIGITS: usize = 15;
const MAX_SEPARATOR: usize = 3;

/// What stands before a stretch.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    AtBreak,
    AfterPhone,
    /// A hyphen or a dot joins it to other digits.
    Joined,
}

pub fn find(glyphs: &Glyphs, kind: Kind) -> Vec<Range<usize>> {
    let (chars, groups) = (&glyphs.chars[..], digit_groups(glyphs));
    let (mut found, mut first) = (Vec::<Range<usize>>::new(), 0);
    while first < groups.len() {
        let floor = found.last().map_or(0, |phone| phone.end);
        let after_phone = floor > 0 && chars[floor..groups[first].start].iter().all(|c| " ,;/(-.".contains(*c));
        let gap = if first == 0 { &[] } else { &chars[groups[first - 1].end..groups[first].start] };
        let start = match gap {
            _ if after_phone && is_break(gap, kind) => Some(Start::AfterPhone),
            _ if is_break(gap, kind) => Some(Start::AtBreak),
            // The digits after a dot are a fraction, unless a phone stands before it.
            ['.'] if !after_phone => None,
            _ => Some(Start::Joined),
        };
        match start.and_then(|start| phone_from(chars, &groups[first..], kind, start)) {
            Some(count) => {
                found.push(with_signs(chars, groups[first].start..groups[first + count - 1].end, floor));
                first += count;
            }
            None => first += 1,
        }
    }
    found
}

fn digit_groups(glyphs: &Glyphs) -> Vec<Range<usize>> {
    let group_from = |from: usize| {
        let start = glyphs.find(from, |glyph| glyph.is_ascii_digit());
        (start < glyphs.chars.len()).then(|| start..glyphs.find(start, |glyph| !glyph.is_ascii_digit()))
    };
    std::iter::successors(group_from(0), |last| group_from(last.end)).collect()
}

/// Whether digits on both sides of `gap` can belong to one phone.
fn is_separator(gap: &[char], kind: Kind) -> bool {
    let parts_groups = |c: &char| match c {
        ' ' | '-' | '.' | '(' | ')' | '_' | '·' | '•' => true,
        '/' => kind.is_text(),
        '+' => kind == Kind::Address,
        _ => false,
    };
    gap.len() <= MAX_SEPARATOR && gap.iter().all(parts_groups)
}

/// Whether a phone can start or end at `gap`. A slug joins everything with hyphens.
fn is_break(gap: &[char], kind: Kind) -> bool {
    !matches!(gap, ['.']) && (kind == Kind::Address || !matches!(gap, ['-']))
}

/// How many of `groups` the phone that starts with the first of them takes.
fn phone_from(chars: &[char], groups: &[Range<usize>], kind: Kind, start: Start) -> Option<usize> {
    // Most numbers are short and stand alone.
    let is_alone = groups.get(1).is_none_or(|next| next.start - groups[0].end > MAX_SEPARATOR);
    if is_alone && groups[0].len() < shapes::MIN_DIGITS {
        return None;
    }
    let before = &chars[..groups[0].start];
    let mut number = Number::new(before);
    let (mut label, mut loose_fit) = (None, None);
    for (index, group) in groups.iter().enumerate() {
        let gap = if index == 0 { &[] } else { &chars[groups[index - 1].end..group.start] };
        // No amount starts with a zero, so in such a number even the separators of amounts part a phone's groups.
        let has_zero_prefix = groups[0].len() > 2 && chars[groups[0].start] == '0';
        let is_parted = is_separator(gap, kind) || has_zero_prefix && matches!(gap, [',' | '،' | '٫' | '٬' | '*']);
        if !is_parted || number.digits.len() + group.len() > MAX_DIGITS {
            break;
        }
        let after = &chars[group.end..];
        number.push(gap, &chars[group.clone()], after);
        let next_gap = groups.get(index + 1).map(|next| &chars[group.end..next.start]);
        let stands_apart =
            start != Start::Joined && (number.has_plus || next_gap.is_none_or(|gap| is_break(gap, kind)));
        if number.digits.len() < shapes::MIN_DIGITS
            || !stands_apart && !number.is_unmistakable()
            || matches!(after, [':', '0'..='5', '0'..='9', ..]) && group.len() <= 2
        {
            continue;
        }
        let label = *label.get_or_insert_with(|| match context::label(before) {
            Label::None if start == Start::AfterPhone => Label::NearPhone,
            label => label,
        });
        let glued = |neighbour: Option<&char>| neighbour.is_some_and(char::is_ascii_alphabetic);
        let is_in_token = index == 0 && label != Label::Phone && !number.has_plus && glued(before.last());
        if is_in_token || context::is_amount(before, after) && (index == 0 || number.is_in_thousands()) {
            loose_fit = None;
            continue;
        }
        match shapes::judge(&number, label, kind) {
            shapes::Fit::Exact => return Some(index + 1),
            shapes::Fit::Loose => loose_fit = Some(index + 1),
            shapes::Fit::No => {}
        }
    }
    loose_fit
}

/// Widens the digits to the plus sign and brackets that belong to them.
fn with_signs(chars: &[char], digits: Range<usize>, floor: usize) -> Range<usize> {
    let (mut start, mut end) = (digits.start, digits.end);
    let first_bracket = chars[digits.clone()].iter().find(|c| matches!(c, '(' | ')'));
    let last_bracket = chars[digits].iter().rfind(|c| matches!(c, '(' | ')'));
    if let Some(plus) = shapes::leading_plus(&chars[floor..start]) {
        start = floor + plus;
    } else if chars.get(end) == Some(&'+') && !chars.get(end + 1).is_some_and(char::is_ascii_digit) {
        end += 1;
    }
    start -= usize::from(first_bracket == Some(&')') && chars[floor..start].ends_with(&['(']));
    end += usize::from(last_bracket == Some(&'(') && chars.get(end) == Some(&')'));
    start..end
}
