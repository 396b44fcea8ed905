//! Cuts a title into tokens: words, numbers, and the parts of codes. Each knows what stood before it.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::row::normal_letter;

/// What parts a token from the one before it. Where several marks meet, the latest in this list counts.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Gap {
    Space,
    /// A hyphen, a point or a slash with no space around it.
    Joint(char),
    ClosingBracket,
    /// A comma, a bar, or a dash between spaces.
    Break,
    OpeningBracket,
    Line,
}

pub struct Token {
    pub text: String,
    /// Its bytes in the title.
    pub span: Range<usize>,
    pub gap: Gap,
}

impl Token {
    pub fn is_joined(&self) -> bool {
        self.gap < Gap::ClosingBracket
    }

    pub fn is_latin(&self) -> bool {
        self.text.is_ascii()
    }

    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
    }
}

/// The text of the token at `index`, which is empty past the end.
pub fn text_at(tokens: &[Token], index: usize) -> &str {
    tokens.get(index).map_or("", |token| &token.text)
}

pub fn is_persian(letter: char) -> bool {
    ('\u{600}'..='\u{6ff}').contains(&letter)
}

pub fn split(title: &str) -> Vec<Token> {
    let letters = letters(title);
    let letter_at = |index: usize| letters.get(index).map_or(' ', |(letter, _)| *letter);
    let (mut tokens, mut gap, mut is_open) = (Vec::<Token>::new(), Gap::Space, false);
    for (index, (letter, span)) in letters.iter().cloned().enumerate() {
        let (last, next) = (letter_at(index.wrapping_sub(1)), letter_at(index + 1));
        let is_in_number = is_open && last.is_ascii_digit() && next.is_ascii_digit();
        let opens_thousands = || (1..=4).all(|ahead| letter_at(index + ahead).is_ascii_digit() == (ahead < 4));
        let kept = match letter {
            ',' | '٬' | '،' if is_in_number && opens_thousands() => continue,
            '.' | '٫' | ',' if is_in_number => Some('.'),
            '*' if is_in_number => Some('x'),
            _ => letter.is_alphanumeric().then_some(letter),
        };
        let sign = match letter {
            '%' | '٪' => Some('%'),
            // An inch sign is also typed as two apostrophes, and a careless export leaves a backslash before it.
            '"' | '\'' | '\\' if last.is_ascii_digit() && (letter == '"' || matches!(next, '"' | '\'')) => Some('"'),
            '+' => Some('+'),
            _ => None,
        };
        match (kept, tokens.last_mut()) {
            // Sellers run Persian words and numbers together, as in «مدل1118».
            (Some(kept), Some(token)) if is_open && token.text.starts_with(is_persian) == is_persian(kept) => {
                token.text.push(kept);
                token.span.end = span.end;
            }
            _ => match kept.or(sign) {
                Some(first) => {
                    tokens.push(Token { text: first.into(), span, gap: std::mem::replace(&mut gap, Gap::Space) })
                }
                None => {
                    gap = [gap, gap_of(letter, last, next)]
                        .into_iter()
                        .reduce(|a, b| if b > a { b } else { a })
                        .unwrap_or(gap)
                }
            },
        }
        is_open = kept.is_some();
    }
    tokens
}

/// The title's letters in their normal forms, each with its bytes. A letter's joined shape becomes the plain letter.
fn letters(title: &str) -> Vec<(char, Range<usize>)> {
    let mut letters = Vec::with_capacity(title.len());
    for (start, written) in title.char_indices() {
        let span = start..start + written.len_utf8();
        let mut push = |letter: char| letters.extend(normal_letter(letter).map(|letter| (letter, span.clone())));
        match written {
            // A trade mark sign would otherwise become the letters TM.
            '\0'..='\u{2122}' => push(written),
            _ => written.nfkc().for_each(push),
        }
    }
    letters
}

fn gap_of(mark: char, last: char, next: char) -> Gap {
    match mark {
        '\n' => Gap::Line,
        '(' | '[' | '{' => Gap::OpeningBracket,
        ')' | ']' | '}' => Gap::ClosingBracket,
        '-' | '/' | '.' | '_' if last.is_alphanumeric() && next.is_alphanumeric() => Gap::Joint(mark),
        '-' | '/' | '_' | ',' | '،' | '|' | ';' | '؛' => Gap::Break,
        _ => Gap::Space,
    }
}
