//! A title in the compact form in which the catalog holds it.

use std::ops::Range;

use model::title::{Place, QuantityRole, Role, TitleReading, Word};

use super::vocabulary::{Vocabulary, WordId};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Title {
    /// The title's words, and after them those of the offer's fields.
    pub terms: Box<[Term]>,
    pub amounts: Box<[Amount]>,
    /// Empty for a Persian title. Iranian shops sell a product's colours as one product.
    pub colours: Box<[WordId]>,
    pub condition: Option<WordId>,
    /// The same for all spellings of the brand.
    pub brand: Option<u64>,
    pub is_persian: bool,
}

/// A word as one title uses it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term {
    pub word: WordId,
    pub role: Role,
    pub place: Place,
    pub is_joined: bool,
    /// Whether the word is from the brand or the part number field, and not from the title.
    pub is_field: bool,
    /// How much the word says after the one before it, in tenths of a nat. See `Counts::surprise`.
    pub surprise: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Amount {
    pub unit: WordId,
    pub role: QuantityRole,
    /// An `f32` as its bits, so that titles can be hashed.
    bits: u32,
}

impl Title {
    pub fn new(vocabulary: &mut Vocabulary, reading: &TitleReading, mpn: Option<&str>) -> Self {
        let mut term = |word: &Word, is_field: bool| Term {
            word: vocabulary.add(&word.text, &word.sound),
            role: word.role,
            place: word.place,
            is_joined: word.is_joined,
            is_field,
            surprise: 0,
        };
        let mut terms: Vec<_> = reading.words.iter().map(|word| term(word, false)).collect();
        terms.extend(reading.stated_brand.iter().map(|word| Term { role: Role::Brand, ..term(word, true) }));
        terms.extend(mpn.and_then(part_number).map(|word| term(&word, true)));
        let is_persian = terms.iter().any(|term| !term.is_field && vocabulary.spelling(term.word).is_persian());

        let mut label = |text: &str| vocabulary.add(text, "");
        let mut amounts: Vec<_> = (reading.quantities.iter())
            .map(|it| Amount { unit: label(&it.unit), role: it.role, bits: (it.amount as f32).to_bits() })
            .collect();
        amounts.sort_unstable();
        Self {
            terms: terms.into(),
            amounts: amounts.into(),
            colours: reading.colours.iter().filter(|_| !is_persian).map(|colour| label(colour)).collect(),
            condition: reading.condition.as_deref().map(label),
            brand: None,
            is_persian,
        }
    }

    /// The terms that the title itself holds.
    pub fn written(&self) -> &[Term] {
        &self.terms[..self.terms.partition_point(|term| !term.is_field)]
    }

    /// Where the terms of the brand field stand.
    pub fn stated_brand(&self) -> Range<usize> {
        let start = self.written().len();
        start..start + self.terms[start..].iter().take_while(|term| term.role == Role::Brand).count()
    }

    pub fn remove_terms(&mut self, range: Range<usize>) {
        self.terms = [&self.terms[..range.start], &self.terms[range.end..]].concat().into();
    }
}

impl Term {
    pub fn weight(&self) -> f32 {
        f32::from(self.surprise) / 10.0
    }
}

impl Amount {
    pub fn value(&self) -> f32 {
        f32::from_bits(self.bits)
    }
}

/// A part number has a digit. "N/A" and "Does not apply" have none.
fn part_number(field: &str) -> Option<Word> {
    const MAX_LETTERS: usize = 60;
    let text = field.replace(|letter: char| !letter.is_ascii_alphanumeric(), "").to_lowercase();
    let is_code = text.len() <= MAX_LETTERS && text.contains(|letter: char| letter.is_ascii_digit());
    is_code.then(|| Word { text, role: Role::Model, place: Place::Aside, ..Word::default() })
}
