//! The texts by which a firm is searched for and sorted. They are made here and not in SQL, because SQLite and
//! PostgreSQL fold and order letters differently.

use super::Firm;
use super::cells::{bare_address, digits_of, folded, is_phone_character, numbers_in};

/// The Kazakh alphabet, which holds the Russian one in its own order.
const CYRILLIC: &str = "аәбвгғдежзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя";
const SORTED_LETTERS: usize = 32;

/// The text in which a search looks for its terms.
pub fn text_of(firm: &Firm) -> String {
    let ascii_name = firm.site.iter().map(|site| site.shop_name());
    let cells = firm.cells.iter().map(|(_, text)| text.clone());
    let numbers = firm.cells.iter().flat_map(|(_, text)| numbers_in(text)).map(digits_of);
    // A number is found by +7 and by 8, whichever the list has.
    let national =
        firm.phones().filter_map(|phone| phone.dialled.strip_prefix("+7").map(|rest| format!("7{rest} 8{rest}")));
    // A workbook's date is kept as 2026-03-04, and people look for it as their spreadsheet shows it.
    let dates = firm.cells.iter().filter_map(|(_, text)| text.get(..10)?.parse::<jiff::civil::Date>().ok());
    let numbers = numbers.chain(dates.map(|date| date.strftime("%d.%m.%Y").to_string()));
    let texts =
        [firm.address(), firm.typed.clone()].into_iter().chain(ascii_name).chain(cells).chain(numbers).chain(national);
    folded(&texts.collect::<Vec<_>>().join("\n"))
}

/// The terms of a search, all of which a firm's text must hold.
pub fn terms(query: &str) -> Vec<String> {
    let digits = digits_of(query);
    if !digits.is_empty() && query.chars().all(is_phone_character) {
        return vec![digits];
    }
    let is_quote = |character: char| "\"'«»“”,".contains(character);
    let words = query.split_whitespace().map(|word| bare_address(&folded(word.trim_matches(is_quote))).to_owned());
    words.filter(|word| !word.is_empty()).collect()
}

/// A key that sorts firms by their titles, in any collation, since it is all digits.
pub fn sort_key(firm: &Firm) -> String {
    let place = |letter: char| match CYRILLIC.chars().position(|known| known == letter) {
        Some(index) => 'а' as usize + index,
        None => (letter as usize).min(9999),
    };
    let title = folded(&firm.title());
    let letters = title.chars().filter(|letter| letter.is_alphanumeric() || *letter == ' ');
    letters.take(SORTED_LETTERS).map(|letter| format!("{:04}", place(letter))).collect()
}
