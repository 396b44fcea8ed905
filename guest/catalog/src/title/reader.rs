//! Goes through a title's tokens once, and gives each word the role and the place that the labels before it imply.

use super::tokens::{Gap, Token, text_at};
use super::{quantities, sound};
use crate::wit::title_reader::{Quantity, Word, WordPlace, WordRole};
use crate::words::quantities::roman_numeral;
use crate::words::titles::{Class, class, is_clothing_size, is_market, is_shade};

/// A seller's remark is no longer than this, in tokens.
const MAX_REMARK: usize = 7;

/// What one pass has found. Whether a colour is a choice or a part of the name is settled afterwards.
#[derive(Default)]
pub struct Draft {
    pub words: Vec<DraftWord>,
    pub quantities: Vec<Quantity>,
    pub condition: Option<String>,
}

pub struct DraftWord {
    pub word: Word,
    pub colour: Option<&'static str>,
}

struct Reader<'a> {
    tokens: &'a [Token],
    draft: Draft,
    role: WordRole,
    place: WordPlace,
    /// The place to go back to after a closing bracket.
    outer_place: Option<WordPlace>,
    /// The index of the token after the last word.
    after_word: usize,
    /// A plus that was typed before Latin words, so that it shows at their end in right-to-left text.
    leading_plus: Option<usize>,
}

pub fn read(tokens: &[Token]) -> Draft {
    let mut reader = Reader {
        tokens,
        draft: Draft::default(),
        role: WordRole::Plain,
        place: WordPlace::Name,
        outer_place: None,
        after_word: usize::MAX,
        leading_plus: None,
    };
    let mut at = 0;
    while at < tokens.len() {
        reader.cross(tokens[at].gap);
        at += reader.take(at).max(1);
        if tokens.get(at).is_none_or(|next| !next.is_latin() || !next.is_joined())
            && let Some(plus) = reader.leading_plus.take()
        {
            reader.push("plus", WordRole::Edition, plus..plus + 1);
        }
    }
    reader.draft
}

impl Reader<'_> {
    fn cross(&mut self, gap: Gap) {
        match gap {
            Gap::Space | Gap::Joint(_) => return,
            Gap::Line => self.place = WordPlace::Name,
            Gap::ClosingBracket => self.place = self.outer_place.take().unwrap_or(self.place),
            Gap::OpeningBracket => self.outer_place = Some(std::mem::replace(&mut self.place, WordPlace::Aside)),
            // A list of the things that a product fits has commas of its own.
            Gap::Break if self.place == WordPlace::Fits || self.draft.words.is_empty() => {}
            Gap::Break => self.place = WordPlace::Aside,
        }
        self.role = WordRole::Plain;
    }

    /// Reads from the token `at` on, and says how many tokens it has used.
    fn take(&mut self, at: usize) -> usize {
        let tokens = &self.tokens[at..];
        let token = tokens[0].text.as_str();
        if let Some((quantities, length)) = quantities::read(self.tokens, at) {
            let is_of_remark = class(text_at(tokens, length)) == Some(Class::Remark) && quantities[0].unit == "months";
            // What comes with a product has sizes of its own.
            if !is_of_remark && self.place != WordPlace::Bundle {
                self.draft.quantities.extend(quantities);
            }
            // A laptop with a hard disk is another product than one with an SSD of that size.
            if tokens[..length].iter().any(|token| token.text.ends_with("hdd")) {
                self.push("hdd", WordRole::Edition, at..at + length);
            }
            self.role = WordRole::Plain;
            return length
                + usize::from(
                    text_at(tokens, length) == "+" && tokens[length].span.start == tokens[length - 1].span.end,
                );
        }
        if let Some(length) = self.take_spelled_letters(at) {
            return length;
        }
        let phrase =
            tokens.get(1).filter(|next| next.is_joined()).and_then(|next| class(&format!("{token} {}", next.text)));
        if let Some(class) = phrase.or_else(|| class(token)) {
            return self.take_class(class, at, 1 + usize::from(phrase.is_some()));
        }
        match token {
            "+" => self.take_plus(at),
            "%" | "\"" => {}
            "a" if is_market(text_at(self.tokens, at.wrapping_sub(1))) => {}
            _ if token.strip_suffix('a').is_some_and(is_market) => self.push(&token[..2], self.role, at..at + 1),
            // The points of a reference such as 210.20.42 are no decimal points, and sellers drop them.
            _ if token.matches('.').count() > 1 => self.push(&token.replace('.', ""), self.role, at..at + 1),
            // A price comparer puts a lone alef between a title and its translation.
            "ا" => self.cross(Gap::Break),
            _ if is_clothing_size(token) && matches!(text_at(self.tokens, at.wrapping_sub(1)), "سایز" | "size") => {
            }
            // A shade is 7/7 to one seller and 7.7 to another.
            _ if tokens.get(1).is_some_and(|next| matches!(next.gap, Gap::Joint(_)))
                && tokens[..2].iter().all(|part| part.is_number() && part.text.len() <= 2) =>
            {
                self.push(&format!("{token}.{}", tokens[1].text), self.role, at..at + 2);
                return 2;
            }
            _ => self.push(roman_numeral(token).unwrap_or(token), self.role, at..at + 1),
        }
        1
    }

    /// Reads a listed word or phrase of `length` tokens, and says how many tokens it has used.
    fn take_class(&mut self, class: Class, at: usize, length: usize) -> usize {
        let (tokens, is_first) = (&self.tokens[at..], self.draft.words.is_empty());
        let written = || tokens[..length].iter().map(|token| token.text.as_str()).collect::<String>();
        match class {
            Class::Noise | Class::Origin => {}
            // The word before it is compared without its ending, and shown with it.
            Class::Ending => {
                if let Some(last) =
                    self.draft.words.last_mut().filter(|_| self.after_word == at && tokens[0].is_joined())
                {
                    (last.word.end, self.after_word) = (tokens[0].span.end as u32, at + 1);
                }
            }
            Class::Measure if is_first && !tokens.get(length).is_some_and(Token::is_number) => {
                self.push(&written(), self.role, at..at + length)
            }
            Class::By | Class::For if is_first => self.push(&written(), self.role, at..at + length),
            Class::Measure => self.role = WordRole::Plain,
            Class::Remark => {
                let goes_on = |token: &&Token| token.is_joined() && !is_label(&token.text);
                return length + tokens[length..].iter().take(MAX_REMARK).take_while(goes_on).count();
            }
            Class::Colour(colour) => {
                let length = length + usize::from(is_shade(text_at(tokens, length)));
                self.push(
                    &tokens[..length].iter().map(|token| token.text.as_str()).collect::<String>(),
                    self.role,
                    at..at + length,
                );
                self.draft.words.last_mut().into_iter().for_each(|last| last.colour = Some(colour));
                return length;
            }
            Class::Condition(condition) => self.draft.condition = Some(condition.into()),
            Class::Edition(edition) if self.is_after_model() => {
                let editions = if edition == "promax" { &["pro", "max"][..] } else { &[edition] };
                editions.iter().for_each(|edition| self.push(edition, WordRole::Edition, at..at + length));
            }
            Class::Edition(_) => self.push(&written(), self.role, at..at + length),
            Class::Opposite(set, word) => {
                self.push(word, WordRole::Opposite, at..at + length);
                self.draft.words.last_mut().into_iter().for_each(|last| last.word.sound = set.into());
            }
            Class::BrandLabel => (self.role, self.place) = (WordRole::Brand, WordPlace::Name),
            Class::ModelLabel if self.place == WordPlace::Bundle => {}
            Class::ModelLabel if self.place == WordPlace::Aside && tokens[0].is_latin() => {}
            Class::ModelLabel => {
                let is_of_what_it_fits = self.place == WordPlace::Fits && tokens[0].text != "کد" && self.has_model();
                self.role = WordRole::Model;
                self.place = if is_of_what_it_fits { WordPlace::Fits } else { WordPlace::Name };
            }
            Class::For => (self.role, self.place) = (WordRole::Plain, WordPlace::Fits),
            Class::With if matches!(tokens[0].text.as_str(), "باندل" | "bundle") => {
                let place = std::mem::replace(&mut self.place, WordPlace::Bundle);
                self.push("bundle", WordRole::Plain, at..at + length);
                self.place = place;
            }
            Class::With => (self.role, self.place) = (WordRole::Plain, WordPlace::Bundle),
            Class::By => (self.role, self.place) = (WordRole::Plain, WordPlace::Aside),
        }
        length
    }

    fn has_model(&self) -> bool {
        self.draft.words.iter().any(|draft| draft.word.role == WordRole::Model)
    }

    /// Whether a word such as «مینی» would name an edition here. Earlier it is a part of the kind or of the brand.
    fn is_after_model(&self) -> bool {
        self.role == WordRole::Model || self.draft.words.last().is_some_and(|last| last.word.text.is_ascii())
    }

    fn take_plus(&mut self, at: usize) {
        let plus = &self.tokens[at];
        let touched_last = self.tokens[..at].last().filter(|last| last.span.end == plus.span.start);
        let touched_next = self.tokens.get(at + 1).filter(|next| next.span.start == plus.span.end);
        match (touched_last, touched_next) {
            (Some(last), None) if last.is_latin() => self.push("plus", WordRole::Edition, at..at + 1),
            (None, Some(_)) if quantities::read(self.tokens, at + 1).is_some() => {}
            (None, Some(next)) if next.is_latin() && !next.is_number() => self.leading_plus = Some(at),
            (Some(_), Some(next)) if next.is_latin() => {}
            _ if self.tokens.get(at + 1).is_some_and(|next| !next.is_latin()) && at > 1 => {
                self.place = WordPlace::Bundle
            }
            _ => {}
        }
    }

    /// Reads Latin letters that are spelled out in Persian, as in «ال جی» and «اس 23».
    fn take_spelled_letters(&mut self, at: usize) -> Option<usize> {
        let tokens = &self.tokens[at..];
        let spelled = |(index, token): (usize, &Token)| {
            sound::spelled_letters(&token.text).filter(|_| index == 0 || token.is_joined())
        };
        let letters: Vec<_> = tokens.iter().enumerate().map_while(spelled).collect();
        // Persian spells A and E alike.
        let (length, letters) = (letters.len(), letters.concat().replace("lad", "led"));
        let is_before_number = tokens.get(length).is_some_and(|next| next.is_joined() && next.is_number());
        // A single letter's name may be an ordinary Persian word, so it counts as a letter only before a model number.
        if letters.len() == 1
            && is_before_number
            && tokens[0].text != "ای"
            && quantities::read(self.tokens, at + 1).is_none()
        {
            self.push(&letters, self.role, at..at + 1);
        } else if letters.len() > 1 {
            self.push(
                &tokens[..length].iter().map(|token| token.text.as_str()).collect::<String>(),
                self.role,
                at..at + length,
            );
            self.draft.words.last_mut()?.word.sound = letters;
        } else {
            return None;
        }
        Some(length)
    }

    /// Adds the word that is written with these tokens.
    fn push(&mut self, text: &str, role: WordRole, tokens: std::ops::Range<usize>) {
        let (first, last) = (&self.tokens[tokens.start], &self.tokens[tokens.end - 1]);
        let plain = |letter: char| match letter {
            'آ' => 'ا',
            'ئ' => 'ی',
            'ؤ' => 'و',
            _ => letter,
        };
        // Persian words after a Latin model's name describe the product.
        let before = self.draft.words.last().map(|last| &last.word).filter(|_| self.after_word == tokens.start);
        let ends_model = !text.is_ascii() && before.is_some_and(|before| before.text.is_ascii());
        let role = if role == WordRole::Model && ends_model { WordRole::Plain } else { role };
        let has_digit = text.contains(|letter: char| letter.is_ascii_digit());
        let word = Word {
            text: text.chars().map(plain).collect(),
            sound: if has_digit { String::new() } else { sound::of(text) },
            role,
            place: self.place,
            is_joined: self.after_word == tokens.start && first.is_joined(),
            start: first.span.start as u32,
            end: last.span.end as u32,
        };
        self.draft.words.push(DraftWord { word, colour: None });
        self.after_word = tokens.end;
        if role == WordRole::Brand || ends_model {
            self.role = WordRole::Plain;
        }
    }
}

fn is_label(token: &str) -> bool {
    matches!(
        class(token),
        Some(Class::Measure | Class::ModelLabel | Class::BrandLabel | Class::Colour(_) | Class::Condition(_))
    )
}
