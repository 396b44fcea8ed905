//! The forms in which phones are written: international, Kazakh and Russian, Iranian, and local.

use super::context::Label;
use super::kind::Kind;

pub const MIN_DIGITS: usize = 5;
/// Iran's area codes, without their zero.
const IRANIAN_AREAS: [&str; 31] = [
    "11", "13", "17", "21", "23", "24", "25", "26", "28", "31", "34", "35", "38", "41", "44", "45", "51", "54", "56",
    "58", "61", "66", "71", "74", "76", "77", "81", "83", "84", "86", "87",
];

pub enum Fit {
    /// A whole number of a known plan.
    Exact,
    /// A phone, unless a longer stretch is one too.
    Loose,
    No,
}

/// Digits, and how they were grouped.
pub struct Number {
    pub digits: String,
    pub has_plus: bool,
    groups: Vec<usize>,
    /// The punctuation between the groups, without spaces.
    marks: String,
    has_bracketed_area: bool,
    opens_bracket: bool,
    has_trailing_plus: bool,
}

/// Where the plus sign of a number that follows `before` starts.
pub fn leading_plus(before: &[char]) -> Option<usize> {
    let padding = before.iter().rev().take(2).take_while(|c| matches!(c, ' ' | '(')).count();
    let rest = &before[..before.len() - padding];
    let signs = rest.iter().rev().take(3).take_while(|&&c| c == '+').count();
    (signs > 0).then_some(rest.len() - signs)
}

impl Number {
    pub fn new(before: &[char]) -> Self {
        Self {
            digits: String::new(),
            has_plus: leading_plus(before).is_some(),
            groups: Vec::new(),
            marks: String::new(),
            has_bracketed_area: false,
            opens_bracket: before.ends_with(&['(']),
            has_trailing_plus: false,
        }
    }

    pub fn push(&mut self, gap: &[char], group: &[char], after: &[char]) {
        let closes_area =
            self.opens_bracket && gap.contains(&')') && matches!(self.groups[..], [3..=5] | [1..=3, 2..=5]);
        self.has_bracketed_area |= closes_area;
        self.opens_bracket = gap.contains(&'(') || self.opens_bracket && self.groups.is_empty();
        self.marks.extend(gap.iter().filter(|&&c| c != ' '));
        self.digits.extend(group);
        self.groups.push(group.len());
        self.has_trailing_plus = after.first() == Some(&'+');
    }

    pub fn is_in_thousands(&self) -> bool {
        matches!(&self.groups[..], [1..=3, rest @ ..] if !rest.is_empty() && rest.iter().all(|&length| length == 3))
    }

    /// Whether it is a phone even if other digits are joined to it: a whole Iranian number, or a bare Kazakh one.
    pub fn is_unmistakable(&self) -> bool {
        let is_iranian = self.is_iranian_mobile() && self.digits.starts_with('0') || self.is_iranian_landline("0");
        is_iranian && self.groups[0] > 2
            || self.is_bare()
                && self.digits.len() == 11
                && self.digits[1..].starts_with('7')
                && self.is_kazakh_or_russian()
    }

    fn is_bare(&self) -> bool {
        self.groups.len() == 1
    }

    fn is_hyphenated(&self) -> bool {
        !self.is_bare() && self.marks.len() == self.groups.len() - 1 && self.marks.bytes().all(|mark| mark == b'-')
    }

    fn is_date_or_hours(&self) -> bool {
        let is_year = |year: &str| ["13", "14", "19", "20"].contains(&&year[..2]);
        match self.groups[..] {
            [4, 1..=2, 1..=2, ..] => is_year(&self.digits) && !self.marks.is_empty(),
            [day @ 1..=2, month @ 1..=2, 4, ..] => is_year(&self.digits[day + month..]) && !self.marks.is_empty(),
            [1..=2, 2, 1..=2, 2, ..] => self.marks.starts_with(".-."),
            _ => false,
        }
    }

    /// +7 or 8, then ten digits.
    fn is_kazakh_or_russian(&self) -> bool {
        let grouped_as_phone = match &self.groups[..] {
            [11] => return self.digits.starts_with(['7', '8']),
            // "7 700 000 8 900" is two prices, so a lone digit needs a five-digit area or punctuation.
            [1, 5, ..] | [1, 10] | [4, 7] | [4..=6, _, _, ..] => true,
            [1, rest @ ..] => !self.marks.is_empty() || rest.iter().all(|&length| length > 1),
            _ => false,
        };
        grouped_as_phone
            && self.digits.len() == 11
            && matches!(self.digits.as_bytes(), [b'7' | b'8', b'0' | b'3' | b'4' | b'7'..=b'9', ..])
    }

    fn is_iranian_mobile(&self) -> bool {
        [("09", 11), ("989", 12), ("00989", 14)]
            .iter()
            .any(|&(start, length)| self.digits.starts_with(start) && self.digits.len() == length)
    }

    /// A zero, an area code and the number; right-to-left typing puts the area code last.
    fn has_trunk_zero(&self) -> bool {
        let is_area = |digits: &str| matches!(digits.as_bytes(), [b'0', b'1'..=b'9', ..]);
        let last = self.groups[self.groups.len() - 1];
        is_area(&self.digits) && self.digits.len() == 11 && matches!(self.groups[..], [(3..), ..] | [1, 2..=3, ..])
            || self.digits.len() == 11
                && matches!(last, 3..=4)
                && is_area(&self.digits[11 - last..])
                && self.groups[0] > 3
    }

    /// Whether the digits are `prefix`, an Iranian area code and a number of eight digits.
    fn is_iranian_landline(&self, prefix: &str) -> bool {
        let national = self.digits.strip_prefix(prefix).filter(|national| national.len() == 10);
        national.is_some_and(|national| IRANIAN_AREAS.contains(&&national[..2]))
    }

    /// Whether the number starts with a zero, and is too short for an Iranian phone or has no Iranian area code.
    fn is_part_number(&self) -> bool {
        let is_iranian = self.is_iranian_landline("0");
        // The groups of a foreign phone give it away, where a maker's number is bare or in threes.
        let is_set_as_code = self.is_bare() || self.groups == [1, 3, 3, 3];
        self.digits.starts_with('0') && !self.digits.starts_with("00") && is_set_as_code && !is_iranian
    }

    /// Ten digits with no prefix, or with the zero of Ukraine and Kyrgyzstan.
    fn is_national(&self, kind: Kind) -> bool {
        let is_mobile = ["9", "70", "747", "77", "0"].iter().any(|start| self.digits.starts_with(start))
            && !self.digits.starts_with("00");
        self.digits.len() == 10
            && match self.groups[..] {
                [3, 3, 2, 2] | [4, 2, 2, 2] | [3, 2, 2, 3] => {
                    is_mobile || self.digits.starts_with('7') || self.marks.ends_with("--")
                }
                [3, 3, 4] => is_mobile || self.is_hyphenated() && kind.is_text(),
                [1, 3, 3, 3] | [4, 3, 3] => self.digits.starts_with('0') && is_mobile,
                [3, 7] | [10] => is_mobile && kind.is_text(),
                _ => false,
            }
    }

    fn has_country_code(&self, kind: Kind) -> bool {
        let dialled = self.digits.strip_prefix("00");
        let code = dialled.unwrap_or(&self.digits);
        match code.len() {
            11 if dialled.is_some() && code.starts_with('7') => true,
            12 if code.starts_with("98") && (dialled.is_some() || self.has_trailing_plus || self.groups[0] == 2) => {
                true
            }
            12 if self.is_iranian_landline("98") && kind.is_text() => true,
            12 if ["380", "375", "996", "998"].iter().any(|start| code.starts_with(start)) => self.groups.len() > 2,
            9.. => dialled.is_some() && !code.starts_with('0') && !self.is_bare() && self.groups[0] <= 5,
            _ => false,
        }
    }
}

pub fn judge(number: &Number, label: Label, kind: Kind) -> Fit {
    let length = number.digits.len();
    if number.has_plus {
        match number.digits.as_bytes() {
            [b'7' | b'1', ..] if length == 11 => return Fit::Exact,
            [b'9', b'8', b'1'..=b'9', ..] if length == 12 => return Fit::Exact,
            [b'1'..=b'9', ..] if length >= 10 || length >= 7 && !number.is_date_or_hours() => return Fit::Loose,
            _ => {}
        }
    }
    let is_named_otherwise =
        label == Label::Code || label == Label::Registry && length != 11 || kind == Kind::Identifier;
    if number.is_iranian_mobile() && (!is_named_otherwise || number.digits.starts_with("09")) {
        return Fit::Exact;
    }
    // No code is grouped as these phones are, so a label before them belongs to some other number.
    if number.is_kazakh_or_russian()
        && (!is_named_otherwise || matches!(number.groups[..], [1, 3, 3, 2, 2] | [1, 3, 3, 4]))
    {
        return Fit::Exact;
    }
    if number.has_bracketed_area && (9..=13).contains(&length) && !number.is_in_thousands() {
        return if length >= 10 && !number.digits.starts_with(['0', '3']) { Fit::Exact } else { Fit::Loose };
    }
    if is_named_otherwise || number.is_date_or_hours() {
        return Fit::No;
    }
    if number.is_in_thousands() && !number.digits.starts_with('0') && !number.is_hyphenated() {
        return if label == Label::Phone && length >= 9 { Fit::Loose } else { Fit::No };
    }
    let may_be_part_number = label == Label::Property || kind == Kind::ProductName && label == Label::None;
    if may_be_part_number && number.is_part_number() {
        return Fit::No;
    }
    if number.has_trunk_zero() {
        return Fit::Exact;
    }
    let is_local = match label {
        Label::Phone => length > MIN_DIGITS || number.is_hyphenated(),
        Label::NearPhone => match number.groups[..] {
            [1..=3, 2, 2] | [4, 4] | [3, 4] => true,
            [3, 3] => number.is_hyphenated(),
            [7..=8] => kind.is_text(),
            _ => false,
        },
        // Measurements such as 120-60-90 look like a number without its area code.
        Label::Property => false,
        _ => kind.is_text() && number.groups == [3, 2, 2] && number.is_hyphenated(),
    };
    if is_local || number.has_country_code(kind) || number.is_national(kind) { Fit::Loose } else { Fit::No }
}
