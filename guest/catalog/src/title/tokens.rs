//! Cuts a title into tokens: words, numbers, and codes that keep their inner hyphens and points.

use crate::row::normal_name;

const MAX_CHARS: usize = 300;
/// Stands for a comma, a bracket, a dash between words and the like.
pub const BREAK: &str = "|";

pub fn split(title: &str) -> Vec<String> {
    let letters: Vec<_> =
        normal_name(kit::text::head(title, MAX_CHARS)).chars().map(|c| if c == '٫' { '.' } else { c }).collect();
    let (mut tokens, mut token) = (Vec::<String>::new(), String::new());
    for (index, &letter) in letters.iter().enumerate() {
        let (last, next) = (token.chars().next_back(), letters.get(index + 1));
        let is_inside_code =
            last.is_some_and(|it| it.is_ascii_alphanumeric()) && next.is_some_and(char::is_ascii_alphanumeric);
        let is_inside_number = last.is_some_and(|it| it.is_ascii_digit()) && next.is_some_and(char::is_ascii_digit);
        let is_joint = is_inside_code && matches!(letter, '-' | '.' | '/' | '_') || is_inside_number && letter == ',';
        // Sellers run Persian words and numbers together, as in «مدل1118».
        let changes_script = last.is_some_and(|last| is_persian(last) != is_persian(letter));
        if !is_joint && (!letter.is_alphanumeric() || changes_script) && !token.is_empty() {
            tokens.push(std::mem::take(&mut token));
        }
        match letter {
            _ if is_joint || letter.is_alphanumeric() => token.push(letter),
            '"' if last.is_some_and(|it| it.is_ascii_digit()) => tokens.push('"'.into()),
            '+' if last.is_some_and(|it| it.is_ascii_alphanumeric()) && next.is_none_or(|it| *it == ' ') => {
                tokens.push("plus".into())
            }
            ',' | '،' | '|' | '(' | ')' | '[' | ']' | '-' | '+' | '/' | '*' => tokens.push(BREAK.into()),
            _ => {}
        }
    }
    tokens.extend(Some(token).filter(|token| !token.is_empty()));
    tokens
}

pub fn is_persian(letter: char) -> bool {
    ('\u{600}'..='\u{6ff}').contains(&letter)
}
