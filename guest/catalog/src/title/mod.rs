//! Reads an offer's title: its kind of thing, brand, model, codes, quantities, colour and condition.

mod quantities;
mod sound;
#[cfg(test)]
mod tests;
mod tokens;

use tokens::{BREAK, is_persian};

use crate::wit::title_reader::{OfferTitle, TitleFacts, Word, WordRole};
use crate::words::titles::{Class, class};

/// A seller's remark is no longer than this, in tokens.
const MAX_REMARK: usize = 6;

struct Reader {
    facts: TitleFacts,
    /// The role that a label has given the next word.
    labelled: Option<WordRole>,
    /// Where among the words "for" stood.
    made_for: Option<usize>,
}

pub fn read(title: &OfferTitle) -> TitleFacts {
    let facts = TitleFacts {
        words: Vec::new(),
        quantities: Vec::new(),
        colours: Vec::new(),
        condition: None,
        is_accessory: false,
    };
    let mut reader = Reader { facts, labelled: None, made_for: None };
    let (tokens, mut at) = (tokens::split(&title.name), 0);
    while at < tokens.len() {
        at += reader.take(at.checked_sub(1).map_or("", |before| &tokens[before]), &tokens[at..]);
    }
    reader.finish(title.brand.as_deref())
}

impl Reader {
    /// Reads from the start of `tokens`, and says how many it has used.
    fn take(&mut self, before: &str, tokens: &[String]) -> usize {
        let (token, next) = (tokens[0].as_str(), tokens.get(1).map_or("", String::as_str));
        // "18 months" before "warranty" is a part of that remark.
        if token.starts_with(char::is_numeric) && matches!(next, "ماه" | "ماهه" | "سال" | "ساله" | "year" | "years")
        {
            return 2;
        }
        let is_code = matches!(before, "مدل" | "کد") && next.is_ascii();
        if let Some((quantities, length)) = quantities::read(before, tokens).filter(|_| !is_code) {
            self.facts.quantities.extend(quantities);
            return length;
        }
        let letters: Vec<_> = tokens.iter().map_while(|token| sound::spelled_letters(token)).collect();
        // One letter's name is also a Persian word, unless a model's number follows it.
        if letters.concat().len() > 1 || letters.len() == 1 && next.starts_with(char::is_numeric) && token != "ای" {
            self.add_word(&letters.concat(), WordRole::Other);
            return letters.len();
        }
        let of_two_words =
            class(&format!("{token}{next}")).filter(|class| matches!(class, Class::Condition(_)) && !next.is_empty());
        match of_two_words.or_else(|| class(token)) {
            Some(Class::Remark) => {
                return tokens.iter().take(MAX_REMARK).take_while(|token| *token != BREAK && !is_label(token)).count();
            }
            Some(Class::Colour(colour)) => self.facts.colours.push(colour.into()),
            Some(Class::Condition(condition)) => self.facts.condition = Some(condition.into()),
            Some(Class::Edition("promax")) => {
                ["pro", "max"].into_iter().for_each(|edition| self.push(edition.into(), WordRole::Edition))
            }
            Some(Class::Edition(edition)) => self.push(edition.into(), WordRole::Edition),
            Some(Class::BrandLabel) => self.labelled = Some(WordRole::Brand),
            Some(Class::ModelLabel) => self.labelled = Some(WordRole::Model),
            Some(Class::For) => self.made_for = self.made_for.or(Some(self.facts.words.len())),
            Some(Class::Noise) => {}
            None if matches!(token, BREAK | "\"" | "ای" | "رم" | "ram") => {}
            None | Some(Class::Accessory) => self.add_word(token, WordRole::Other),
        }
        1 + usize::from(of_two_words.is_some())
    }

    fn add_word(&mut self, token: &str, role: WordRole) {
        let role = self.labelled.take().unwrap_or(role);
        if !token.contains(|c: char| c.is_ascii_digit()) {
            return token
                .split(['-', '.', '/', '_'])
                .for_each(|part| self.push(part.replace('آ', "ا").replace('ئ', "ی"), role));
        }
        // A separator between digits parts two numbers, as in 734/52. Sellers put the others in or leave them out.
        let is_digit = |at: usize| token.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let kept = token.char_indices().filter_map(|(at, letter)| match letter {
            _ if letter.is_alphanumeric() => Some(letter),
            _ => (is_digit(at - 1) && is_digit(at + 1)).then_some('.'),
        });
        self.push(kept.collect(), WordRole::Code);
    }

    fn push(&mut self, text: String, role: WordRole) {
        let sound = if role == WordRole::Code { String::new() } else { sound::of(&text) };
        if self.facts.words.iter().all(|word| word.text != text) {
            self.facts.words.push(Word { text, sound, role });
        }
    }

    fn finish(mut self, brand: Option<&str>) -> TitleFacts {
        let words = &mut self.facts.words;
        let is_accessory = |word: &Word| class(&word.text) == Some(Class::Accessory);
        let is_persian_title = words.first().is_some_and(|word| word.text.starts_with(is_persian));
        self.facts.is_accessory = match self.made_for {
            _ if is_persian_title => words.first().is_some_and(is_accessory),
            made_for => words[..made_for.unwrap_or_default()].iter().any(is_accessory),
        };
        // Persian names the kind of thing first and the brand just before the model; other titles start with the brand.
        let model = words.iter().position(|word| word.role != WordRole::Other);
        let has_brand = words.iter().any(|word| word.role == WordRole::Brand);
        let guessed =
            if is_persian_title { model.unwrap_or(words.len()).checked_sub(1).filter(|at| *at > 0) } else { Some(0) };
        let mut assign = |at: Option<usize>, role: WordRole| {
            at.and_then(|at| words.get_mut(at))
                .filter(|word| word.role == WordRole::Other)
                .into_iter()
                .for_each(|word| word.role = role);
        };
        assign(guessed.filter(|_| !has_brand && brand.is_none()), WordRole::Brand);
        assign(is_persian_title.then_some(0), WordRole::Kind);
        if let Some(brand) = brand {
            self.add_brand(brand);
        }
        self.facts
    }

    fn add_brand(&mut self, brand: &str) {
        for Word { text, sound, .. } in read(&OfferTitle { name: brand.into(), brand: None }).words.into_iter().take(2)
        {
            let is_same = |word: &&mut Word| word.text == text || !sound.is_empty() && word.sound == sound;
            match self.facts.words.iter_mut().find(is_same) {
                Some(word) if word.role == WordRole::Code => {}
                Some(word) => word.role = WordRole::Brand,
                None => self.push(text, WordRole::Brand),
            }
        }
    }
}

fn is_label(token: &str) -> bool {
    matches!(token, "مدل" | "ظرفیت" | "حافظه" | "رم" | "حجم" | "رنگ")
}
