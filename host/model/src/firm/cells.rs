//! What the cells of a firm's row mean: its name, its phones and its profile.

use crate::Site;

/// Words that make a heading that of the firms' names.
const FIRM_WORDS: &[&str] = &[
    "фирма", "фирмы", "компания", "компании", "организация", "организации", "заведение", "ұйым", "мекеме", "company",
    "firm", "business", "organization", "organisation", "shop", "فروشگاه",
];
/// These do so too, but give way to a heading with one of the words above.
const NAME_WORDS: [&str; 9] =
    ["название", "наименование", "клиент", "бренд", "атауы", "client", "name", "title", "نام"];
const PLACE_WORDS: [&str; 8] = ["адрес", "город", "филиал", "мекенжай", "қала", "address", "city", "branch"];
const STAGE_WORDS: [&str; 7] = ["этап", "стадия", "статус", "кезең", "мәртебе", "stage", "status"];
const INSTAGRAM_WORDS: [&str; 5] = ["instagram", "insta", "инстаграм", "инстаграмм", "инста"];
/// Words that make a heading that of something else, as in «Адрес компании» or "Contact name".
const OTHER_WORDS: &[&str] = &[
    "район", "менеджер", "рубрика", "категория", "сфера", "тип", "описание", "заметка", "комментарий", "примечание",
    "лицо", "фио", "имя", "фамилия", "бин", "почта", "сайт", "сделки", "сделка", "лида", "manager", "contact", "first",
    "last", "category", "type", "note", "notes", "mail", "email", "id", "deal", "lead",
];
/// Starts of the words that make a heading that of phones.
const PHONE_STEMS: [&str; 8] = ["тел", "моб", "сот", "phone", "tel", "mobile", "whatsapp", "ватсап"];
/// First words of a cell that says that the firm has no site.
const NONE_WORDS: [&str; 11] =
    ["н", "разработке", "нет", "нету", "без", "отсутствует", "жоқ", "жок", "no", "none", "n"];
/// A number in Kazakhstan has this many digits after its leading 8 or +7.
const NATIONAL_DIGITS: usize = 10;
/// The shortest local number.
const LEAST_DIGITS: usize = 5;
const MOST_DIGITS: usize = 15;

pub struct Phone<'a> {
    pub written: &'a str,
    /// The number as a `tel:` link takes it. A whole number of Kazakhstan starts with +7, however it is written.
    pub dialled: String,
}

/// The text in lower case, with «ё» as «е».
pub fn folded(text: &str) -> String {
    text.to_lowercase().replace('ё', "е")
}

/// The words and numbers of the folded text.
pub fn words(text: &str) -> Vec<String> {
    folded(text).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

fn has_word(text: &str, listed: &[&str]) -> bool {
    words(text).iter().any(|word| listed.contains(&word.as_str()))
}

pub fn is_name_heading(heading: &str) -> bool {
    (has_word(heading, FIRM_WORDS) || has_word(heading, &NAME_WORDS)) && !is_other_heading(heading)
}

/// Whether a column tells a firm's branches apart. «Адрес сайта» and «Электронный адрес» do not.
pub fn is_place_heading(heading: &str) -> bool {
    has_word(heading, &PLACE_WORDS) && !has_word(heading, &["сайта", "почты", "электронный", "mail", "email", "web"])
}

pub fn is_stage_heading(heading: &str) -> bool {
    has_word(heading, &STAGE_WORDS)
}

pub fn names_instagram(text: &str) -> bool {
    has_word(text, &INSTAGRAM_WORDS)
}

fn is_other_heading(heading: &str) -> bool {
    is_phone_heading(heading)
        || [OTHER_WORDS, &PLACE_WORDS, &STAGE_WORDS].iter().any(|listed| has_word(heading, listed))
}

fn is_phone_heading(heading: &str) -> bool {
    let is_phone_word = |word: &String| PHONE_STEMS.iter().any(|stem| word.starts_with(stem));
    let is_lookalike = |word: &String| ["telegr", "телегр", "сотруд"].iter().any(|stem| word.starts_with(stem));
    words(heading).iter().any(|word| is_phone_word(word) && !is_lookalike(word))
}

/// The first filled cell under a heading of names. In a row without such a heading, it is the first cell of words.
pub fn name(cells: &[(String, String)]) -> Option<&str> {
    let named: Vec<_> = cells.iter().filter(|(heading, _)| is_name_heading(heading)).collect();
    let looks_like_name = |(heading, text): &&(String, String)| {
        !is_other_heading(heading) && text.contains(char::is_alphabetic) && !text.contains(['@', '/'])
    };
    let cell = match named.is_empty() {
        true => cells.iter().find(looks_like_name),
        false => named
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .min_by_key(|(heading, _)| !has_word(heading, FIRM_WORDS)),
    };
    cell.map(|(_, text)| text.as_str())
}

/// The phones in the cells, in order. Outside a column of phones only a whole number counts, so a price does not.
pub fn phones(cells: &[(String, String)]) -> impl Iterator<Item = Phone<'_>> {
    cells.iter().flat_map(|(heading, text)| {
        let may_be_local = text.contains(|c: char| c.is_ascii_digit()) && is_phone_heading(heading);
        numbers_in(text).filter_map(move |written| Some(Phone { written, dialled: dialled(written, may_be_local)? }))
    })
}

/// The number as a `tel:` link takes it. None if it is no phone.
pub fn dialled(written: &str, may_be_local: bool) -> Option<String> {
    let digits = digits_of(written);
    Some(match digits.len() {
        length if length == 1 + NATIONAL_DIGITS && digits.starts_with(['7', '8']) => format!("+7{}", &digits[1..]),
        NATIONAL_DIGITS..=MOST_DIGITS if written.starts_with('+') => format!("+{digits}"),
        NATIONAL_DIGITS if may_be_local && digits.starts_with('7') => format!("+7{digits}"),
        LEAST_DIGITS..=MOST_DIGITS if may_be_local => digits,
        _ => return None,
    })
}

pub fn is_phone_character(character: char) -> bool {
    character.is_ascii_digit() || " \u{a0}()+-‑–".contains(character)
}

pub fn digits_of(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}

/// Each run of digits and their separators. A run also ends at a space after a whole number, where the next begins.
pub fn numbers_in(text: &str) -> impl Iterator<Item = &str> {
    let (mut digits, mut is_after_whole_number) = (0, false);
    let is_end = move |character: char| {
        let is_end = !is_phone_character(character) || is_after_whole_number && character.is_whitespace();
        digits = if is_end { 0 } else { digits + usize::from(character.is_ascii_digit()) };
        is_after_whole_number = digits == 1 + NATIONAL_DIGITS;
        is_end
    };
    let trimmed = |run| {
        str::trim_end_matches(str::trim_start_matches(run, [' ', '-', '–', ')']), |c: char| !c.is_ascii_digit())
    };
    text.split(is_end).map(trimmed).filter(|run| !run.is_empty())
}

/// Whether a cell in the column of sites says that there is none: it is empty, a dash, or a word such as «нет».
pub fn says_none(typed: &str) -> bool {
    let words = words(typed);
    let is_none_word = |word: Option<&String>| word.is_some_and(|word| NONE_WORDS.contains(&word.as_str()));
    let may_hold_address =
        typed.contains(|c: char| c.is_ascii_alphabetic()) && typed.trim_end_matches('.').contains(['.', ',']);
    let says_so = is_none_word(words.first()) || is_none_word(words.last()) || names_instagram(typed);
    words.is_empty() || words == ["0"] || says_so && !may_hold_address
}

/// The first address of a profile in the text, or an Instagram name such as `@torty`.
pub fn profile_in(text: &str) -> Option<&str> {
    let is_profile = |word: &&str| {
        word.len() > 1 && word.starts_with('@')
            || word.contains('.') && word.parse::<Site>().is_ok_and(|site| site.is_profile())
    };
    text.split_whitespace().map(|word| word.trim_matches([',', ';', '(', ')'])).find(is_profile)
}

/// A profile's address or a search word, without what people type or leave out at will.
pub fn bare_address(address: &str) -> &str {
    let address = address.split_once("://").map_or(address, |(_, rest)| rest);
    address.strip_prefix("www.").unwrap_or(address).trim_end_matches('/')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(cells: &[(&str, &str)]) -> Vec<(String, String)> {
        cells.iter().map(|(heading, text)| (heading.to_string(), text.to_string())).collect()
    }

    #[test]
    fn the_name_is_found_by_its_heading_or_else_by_its_look() {
        let named = row(&[("№", "1"), ("Адрес компании", "Абая, 1"), ("Название компании", "Ромашка")]);
        let unheaded = row(&[("#1", "7"), ("#2", "a@b.kz"), ("#3", "Ромашка")]);
        assert_eq!([name(&named), name(&unheaded)], [Some("Ромашка"); 2]);
        assert_eq!(name(&row(&[("Фирма", ""), ("Улица", "Абая")])), None);
        let from_crm = row(&[("Название лида", "Заявка"), ("Название", "SEO"), ("Компания", "Ромашка")]);
        assert_eq!(name(&from_crm), Some("Ромашка"));
        assert_eq!(name(&row(&[("Город", "Алматы")])), None);
    }

    #[test]
    fn phones_are_found_however_they_are_written() {
        for (heading, text, expected) in [
            ("Телефон", "8 (701) 555-01-42, +7 727 250 00 01 (офис)", "+77015550142 +77272500001"),
            ("Контакты", "Айгуль 87015550142 87015550143", "+77015550142 +77015550143"),
            ("Тел.", "701 555 01 42; 25-00-01", "+77015550142 250001"),
            ("Phone", "+996 555 123 456", "+996555123456"),
            ("БИН", "870140001234", ""),
            ("Бюджет", "1 500 000", ""),
            ("Дата", "2026-03-04 12:00", ""),
        ] {
            let dialled: Vec<_> = phones(&row(&[(heading, text)])).map(|phone| phone.dialled).collect();
            assert_eq!(dialled.join(" "), expected, "{text}");
        }
    }

    #[test]
    fn a_mistyped_address_does_not_say_that_there_is_no_site() {
        assert!(
            ["", "—", "Нет", "нет сайта", "сайта нет", "N/A", "н/д", "нет сайта, только инста", "жоқ"]
                .into_iter()
                .all(says_none)
        );
        assert!(!["romashka kz", "no,kz", "уточнить"].into_iter().any(says_none));
    }
}
