//! Rewrites a real title as another seller of the same product might, since real matches are few.
//!
//! The better a title names its product, the more a seller can change around the name. Non-matches get the same noise,
//! so the model cannot take the noise itself for a sign of a match.

use std::collections::HashMap;

use fastrand::Rng;
use model::title::{Place, QuantityRole, Role, TitleReading};

use super::original::{COMMON, Naming, Original, Piece};

/// Words that sellers add to any title.
const PRAISE: [&str; 16] = [
    "جدید", "حرفه", "کیفیت", "باکیفیت", "وارداتی", "خانگی", "لوکس", "عالی", "ویژه", "اقتصادی", "خارجی", "شیک",
    "پرفروش", "محصول", "مرغوب", "اعلا",
];

/// How many of the changes in `Noise::change` leave the name alone, and how many there are.
const DESCRIBING_CHANGES: u8 = 8;
const ALL_CHANGES: u8 = 20;

pub struct Noise {
    pub chance: Rng,
    /// For each first word, the words that describe things of that kind.
    descriptions: HashMap<String, Vec<Piece>>,
    remarks: Vec<Piece>,
}

impl Noise {
    pub fn new<'a>(originals: impl Iterator<Item = &'a Original>) -> Self {
        let mut noise = Self { chance: Rng::with_seed(1), descriptions: HashMap::new(), remarks: Vec::new() };
        for (first, rest) in originals.filter_map(|original| original.pieces.split_first()) {
            let described = rest.iter().filter(|piece| {
                piece.role == Role::Plain && piece.word.place == Place::Name && !piece.word.text.is_ascii()
            });
            noise.descriptions.entry(first.word.text.clone()).or_default().extend(described.cloned());
            let is_remark = |piece: &&Piece| piece.word.place == Place::Aside && !piece.word.text.is_ascii();
            noise.remarks.extend(rest.iter().filter(is_remark).cloned());
        }
        noise
    }

    /// Two sellers' versions of two titles, which may be one. Only the second seller changes the name itself, because
    /// two who both did would put one word in another's place, as only titles of different products do.
    pub fn rewrite(&mut self, originals: [&Original; 2]) -> [TitleReading; 2] {
        let most = match originals[1].naming {
            Naming::Vague | Naming::Described => [0, 3],
            Naming::Named => [2, 4],
            Naming::Coded => [4, 6],
        };
        [
            self.rewrite_one(originals[0], most[0], DESCRIBING_CHANGES),
            self.rewrite_one(originals[1], most[1], ALL_CHANGES),
        ]
    }

    fn rewrite_one(&mut self, original: &Original, most: usize, changes: u8) -> TitleReading {
        let mut draft = original.clone();
        for _ in 0..self.chance.usize(0..=most) {
            if draft.pieces.len() > 1 {
                let change = self.chance.u8(..changes);
                self.change(&mut draft, original.kind(), change);
            }
        }
        draft.into_reading()
    }

    fn change(&mut self, draft: &mut Original, kind: &str, change: u8) {
        let (is_named, is_coded) = (draft.naming >= Naming::Named, draft.naming == Naming::Coded);
        let seldom = self.chance.f32() < 0.25;
        match change {
            0 => draft
                .pieces
                .iter_mut()
                .filter(|it| it.word.role == Role::Model)
                .for_each(|it| it.word.role = Role::Plain),
            1 => self.move_brand(draft),
            2 | 3 if is_named || seldom && draft.pieces.len() > 5 => self.remove_one(draft, |it| it.is_descriptive),
            4 | 5 if is_named => self.describe(draft, kind),
            6 if is_named || seldom => self.praise(draft),
            7 if is_named || seldom => self.remove_quantity(draft),
            8 if is_coded && seldom => draft.pieces.retain(|piece| piece.word.place != Place::Fits),
            9 if is_named || seldom => self.remark(draft),
            10 if is_coded => self.add_colour_letter(draft),
            11 if is_coded => self.remove_one(draft, |it| {
                it.word.text.is_ascii() && it.code().is_none() && it.role != Role::Edition && it.word.text.len() > 2
            }),
            12 if is_coded && seldom => draft.pieces.retain(|piece| piece.role != Role::Brand),
            13 if is_named && self.chance.bool() => self.remove_kind(draft),
            14 if is_coded => {
                self.remove_one(draft, |it| it.role == Role::Model && it.code().is_none() && !it.word.text.is_ascii())
            }
            15 if seldom => self.misspell(draft),
            16 if is_coded && seldom => {
                let stock_number = self.chance.u32(100_000..10_000_000).to_string();
                draft.pieces.push(Piece::new(stock_number, Role::Model, Place::Name));
            }
            17 if !draft.opens_with_kind && !is_named && seldom => self.name_as_book(draft),
            18 if draft.has_unique_code() && self.chance.bool() => self.rename_kind(draft, kind),
            // Sellers add the name of the maker's series.
            19 if draft.has_unique_code() => {
                let name = self.chance.choice(&self.remarks).filter(|piece| piece.rarity >= COMMON);
                draft.pieces.extend(name.map(|name| Piece::new(name.word.text.clone(), Role::Plain, Place::Name)));
            }
            // Sellers add a size to a model's name, or leave it out.
            17 if draft.naming == Naming::Named && seldom => {
                draft.pieces.push(Piece::new(self.chance.u8(20..100).to_string(), Role::Model, Place::Name));
            }
            _ => {}
        }
    }

    fn remove_one(&mut self, draft: &mut Original, is_eligible: impl Fn(&Piece) -> bool) {
        if let Some(index) = draft.pick(&mut self.chance, is_eligible) {
            draft.pieces.remove(index);
        }
    }

    /// Leaves out the first of several words for the kind. Before a line's Latin name, sellers drop all and the brand too.
    fn remove_kind(&mut self, draft: &mut Original) {
        let is_opening =
            |piece: &&Piece| !piece.word.text.is_ascii() && (piece.is_descriptive || piece.role == Role::Brand);
        let opening = draft.pieces.iter().take_while(is_opening).count();
        let is_line = |piece: &Piece| piece.word.text.is_ascii() && piece.code().is_none() && piece.word.text.len() > 3;
        if draft.pieces.get(opening).is_some_and(is_line) && draft.pieces.len() > opening + 1 {
            let kind_words = draft.pieces.iter().take_while(|piece| piece.is_descriptive).count().min(opening);
            draft.pieces.drain(..if self.chance.bool() { kind_words } else { opening });
        } else if opening > 1 && draft.opens_with_phrase {
            draft.pieces.remove(0);
        }
    }

    /// Puts another word first, as «ریش تراش» for «ماشین اصلاح».
    fn rename_kind(&mut self, draft: &mut Original, kind: &str) {
        let other = self.descriptions.get(kind).and_then(|known| self.chance.choice(known));
        if let Some(other) = other.filter(|_| draft.pieces[0].role == Role::Plain) {
            draft.pieces[0] = other.clone();
        }
    }

    fn move_brand(&mut self, draft: &mut Original) {
        let brand: Vec<_> = draft.pieces.extract_if(.., |piece| piece.role == Role::Brand).collect();
        let place = if self.chance.bool() { draft.pieces.len() } else { draft.pieces.len().min(2) };
        draft.pieces.splice(place..place, brand);
    }

    /// Adds words that other titles use for this kind of thing. Beside a code they may be many, and rare.
    fn describe(&mut self, draft: &mut Original, kind: &str) {
        let is_coded = draft.naming == Naming::Coded;
        let Some(known) = self.descriptions.get(kind).filter(|known| !known.is_empty()) else { return };
        let start = self.chance.usize(..known.len());
        let count = if is_coded { [1, 1, 2, 2, 3, 6][self.chance.usize(..6)] } else { self.chance.usize(1..=2) };
        let takes_rare = is_coded && self.chance.f32() < 0.3;
        let added =
            known[start..].iter().filter(|it| it.is_descriptive || takes_rare && it.rarity >= COMMON).take(count);
        let place = if self.chance.bool() { draft.pieces.len() } else { self.chance.usize(1..=2) };
        draft.pieces.splice(place..place, added.cloned());
    }

    fn praise(&mut self, draft: &mut Original) {
        let word = PRAISE[self.chance.usize(..PRAISE.len())];
        let place = if self.chance.bool() { draft.pieces.len() } else { self.chance.usize(1..=2) };
        draft.pieces.insert(place, Piece::new(word.into(), Role::Plain, Place::Name));
    }

    fn remark(&mut self, draft: &mut Original) {
        let start = self.chance.usize(..=self.remarks.len());
        draft.pieces.extend(self.remarks[start..].iter().take(self.chance.usize(1..=4)).cloned());
    }

    /// Some shops write «کتاب» before a book's title, and its author after it.
    fn name_as_book(&mut self, draft: &mut Original) {
        draft.pieces.insert(0, Piece::new("کتاب".into(), Role::Kind, Place::Aside));
        let (start, length) = (self.chance.usize(..=self.remarks.len()), 2 * self.chance.usize(..2));
        let author = self.remarks[start..].iter().filter(|piece| piece.rarity >= COMMON).take(length);
        draft.pieces.extend(author.map(|piece| Piece::new(piece.word.text.clone(), Role::Plain, Place::Name)));
    }

    fn remove_quantity(&mut self, draft: &mut Original) {
        let quantities = &mut draft.reading.quantities;
        let index = self.chance.choice(0..quantities.len());
        // A pack's count is dropped only above 12, where it is what one box holds and sellers often leave it out.
        if let Some(index) =
            index.filter(|&it| quantities[it].role != QuantityRole::Pack || quantities[it].amount > 12.0)
        {
            quantities.remove(index);
        }
    }

    fn add_colour_letter(&mut self, draft: &mut Original) {
        let is_open = |piece: &Piece| piece.code().is_some_and(|code| code.suffix.is_empty() && code.number.len() > 2);
        if let Some(index) = draft.pick(&mut self.chance, is_open) {
            draft.pieces[index].word.text.push(['w', 's', 'b'][self.chance.usize(..3)]);
        }
    }

    /// Gives a Persian word the ending that sellers often add or drop.
    fn misspell(&mut self, draft: &mut Original) {
        if let Some(index) =
            draft.pick(&mut self.chance, |piece| !piece.word.text.is_ascii() && piece.word.text.chars().count() > 3)
        {
            draft.pieces[index].word.text.push('ی');
        }
    }
}
