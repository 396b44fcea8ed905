//! A real title, taken apart so that the trainer can change it.

use fastrand::Rng;
use matching::catalog::counts::Tally;
use matching::catalog::title::Term;
use matching::catalog::{Catalog, OfferIndex};
use matching::pair::codes::Code;
use model::title::{Place, Role, TitleReading, Word};

/// A word that is less rare than this describes many products.
pub const COMMON: f32 = 7.0;
/// A word that is at least this rare may be a name.
const RARE: f32 = 8.0;

/// How well a title names its product.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Naming {
    /// It gives only a kind of thing, and perhaps a brand that makes many such things.
    Vague,
    /// Every word may matter, as in a book's title or a grocery's.
    Described,
    /// It has a brand and a model's name.
    Named,
    /// It has a maker's code.
    Coded,
}

#[derive(Clone)]
pub struct Piece {
    pub word: Word,
    /// The role that the catalog has learnt, which the reading does not have.
    pub role: Role,
    pub rarity: f32,
    /// Whether the word describes the kind of thing, so that a seller may leave it out.
    pub is_descriptive: bool,
}

/// A real title, taken apart.
#[derive(Clone)]
pub struct Original {
    pub pieces: Vec<Piece>,
    pub reading: TitleReading,
    pub naming: Naming,
    pub opens_with_kind: bool,
    /// Whether the second word usually comes with the first, and so names the same kind of thing without it.
    pub opens_with_phrase: bool,
}

impl Piece {
    pub fn new(text: String, role: Role, place: Place) -> Self {
        let word = Word { text, role, place, is_joined: true, ..Word::default() };
        Self { word, role, rarity: COMMON, is_descriptive: false }
    }

    pub fn code(&self) -> Option<Code<'_>> {
        Code::of(&self.word.text).filter(|_| self.word.place == Place::Name)
    }

    fn is_strong_code(&self) -> bool {
        self.code().is_some_and(|code| self.rarity > 6.0 && self.word.text.len() + code.prefix.len().min(1) >= 3)
    }
}

impl Original {
    pub fn new(catalog: &Catalog, offer: OfferIndex, reading: &TitleReading) -> Self {
        let (counts, terms) = (&catalog.knowledge.counts, catalog.title_of(offer).written());
        let piece = |(word, term): (&Word, &Term)| {
            let rarity = counts.rarity(term.word);
            let is_plain =
                matches!(term.role, Role::Plain | Role::Opposite) && term.place == Place::Name && !word.text.is_ascii();
            let is_descriptive = is_plain && rarity < COMMON && counts.parting_power(term.word) < 0.03;
            Piece { word: word.clone(), role: term.role, rarity, is_descriptive }
        };
        let pieces: Vec<_> = reading.words.iter().zip(terms).map(piece).collect();
        let has = |role: Role| pieces.iter().any(|piece| piece.role == role && piece.word.place == Place::Name);
        let is_long_code = |piece: &Piece| piece.is_strong_code() && piece.word.text.len() >= 5;
        let opens_with_kind = terms.first().is_some_and(|first| {
            counts.share(first.word, Tally::Leading) > 0.3 && counts.share(first.word, Tally::Coded) > 0.3
        });
        let is_fitted = pieces.iter().any(|piece| piece.word.place == Place::Fits);
        let is_sized_brand = has(Role::Brand) && !reading.quantities.is_empty();
        let is_common =
            |piece: &Piece| piece.role == Role::Brand || Code::of(&piece.word.text).is_none() && piece.rarity < COMMON;
        let naming = match () {
            () if pieces.iter().any(is_long_code) || has(Role::Brand) && pieces.iter().any(Piece::is_strong_code) => {
                Naming::Coded
            }
            () if has(Role::Brand) && has(Role::Model) && !is_fitted => Naming::Named,
            () if opens_with_kind && !has(Role::Model) && !is_sized_brand && pieces.iter().all(is_common) => {
                Naming::Vague
            }
            () => Naming::Described,
        };
        let opens_with_phrase =
            matches!(terms, [first, second, ..] if counts.cohesion(first.word, second.word, second.word) > 0.3);
        Self { pieces, reading: reading.clone(), naming, opens_with_kind, opens_with_phrase }
    }

    /// The reading of the pieces as they now are. Like the reader, it gives no word twice.
    pub fn into_reading(self) -> TitleReading {
        let mut words = Vec::<Word>::new();
        for piece in self.pieces {
            if words.iter().all(|word| word.text != piece.word.text) {
                words.push(piece.word);
            }
        }
        TitleReading { words, ..self.reading }
    }

    /// Whether the brand and a long code with letters name the product, whatever a seller calls its kind.
    pub fn has_unique_code(&self) -> bool {
        let is_unique =
            |it: &Piece| it.is_strong_code() && it.word.text.len() >= 5 && it.word.text.parse::<u64>().is_err();
        self.has_brand() && self.pieces.iter().any(is_unique)
    }

    pub fn has_brand(&self) -> bool {
        self.pieces.iter().any(|piece| piece.role == Role::Brand)
    }

    /// The first word.
    pub fn kind(&self) -> &str {
        self.pieces.first().map_or("", |first| &first.word.text)
    }

    /// The index of a random piece that `is_eligible`, other than the first.
    pub fn pick(&self, chance: &mut Rng, is_eligible: impl Fn(&Piece) -> bool) -> Option<usize> {
        chance.choice((1..self.pieces.len()).filter(|&index| is_eligible(&self.pieces[index])).collect::<Vec<_>>())
    }

    /// The words before the brand and the model, which many products share. None if the title has no such words.
    pub fn kind_only(&self) -> Option<TitleReading> {
        let is_kind = |piece: &&Piece| {
            matches!(piece.role, Role::Plain | Role::Opposite | Role::Accessory)
                && piece.code().is_none()
                && piece.rarity < RARE
        };
        let words: Vec<_> = self.pieces.iter().take_while(is_kind).map(|piece| piece.word.clone()).collect();
        let is_shorter = self.naming >= Naming::Named && self.opens_with_kind && !words.is_empty();
        is_shorter.then(|| TitleReading { words, ..TitleReading::default() })
    }

    /// One word of a longer title, other than a code.
    pub fn one_word(&self, chance: &mut Rng) -> Option<TitleReading> {
        let word = self.pieces[self.pick(chance, |piece| piece.code().is_none())?].word.clone();
        Some(TitleReading { words: vec![word], ..TitleReading::default() })
    }

    /// The title without its model, which then fits many products of its brand.
    pub fn without_model(&self) -> Option<TitleReading> {
        let is_kept =
            |piece: &&Piece| piece.role != Role::Model && piece.code().is_none() && !piece.word.text.is_ascii();
        let words: Vec<_> = self.pieces.iter().filter(is_kept).map(|piece| piece.word.clone()).collect();
        (self.naming >= Naming::Named && !words.is_empty()).then(|| TitleReading { words, ..TitleReading::default() })
    }
}
