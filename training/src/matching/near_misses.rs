//! Turns a real title into that of the product beside it on the shelf.
//!
//! In the real data, each type of difference occurs in only a few kinds of thing, such as laptops. Invented near misses
//! teach the model every type of difference for every kind.

use std::collections::HashMap;

use fastrand::Rng;
use model::title::{Place, Quantity, QuantityRole, Role};

use super::original::{Naming, Original, Piece};

const EDITIONS: [&str; 8] = ["pro", "plus", "max", "mini", "lite", "ultra", "xt", "se"];
const EXTRAS: [&str; 6] = ["کیف", "شارژر", "دسته", "پایه", "هدیه", "یدک"];
/// None of these stands for a colour.
const LETTERS: [char; 12] = ['a', 'c', 'd', 'e', 'f', 'k', 'm', 'n', 'p', 'r', 'x', 'z'];

pub struct NearMisses<'a> {
    chance: Rng,
    all: Vec<&'a Original>,
    by_kind: HashMap<&'a str, Vec<&'a Original>>,
}

impl<'a> NearMisses<'a> {
    pub fn new(originals: impl Iterator<Item = &'a Original>) -> Self {
        let (all, mut by_kind) = (originals.collect::<Vec<_>>(), HashMap::<_, Vec<_>>::new());
        all.iter().for_each(|original| by_kind.entry(original.kind()).or_default().push(*original));
        Self { chance: Rng::with_seed(2), all, by_kind }
    }

    /// None if a few tries found no change that suits the title.
    pub fn of(&mut self, original: &Original) -> Option<Original> {
        const TRIES: usize = 6;
        (0..TRIES).filter(|_| original.pieces.len() > 1).find_map(|_| {
            let mut draft = original.clone();
            self.change(&mut draft).map(|()| draft)
        })
    }

    fn change(&mut self, draft: &mut Original) -> Option<()> {
        let (is_named, is_coded) = (draft.naming >= Naming::Named, draft.naming == Naming::Coded);
        let is_latin_name = |it: &Piece| it.word.text.is_ascii() && it.code().is_none() && it.role != Role::Brand;
        let is_persian = |it: &Piece| !it.word.text.is_ascii() && it.role != Role::Brand;
        let letter = self.chance.choice(LETTERS)?;
        match self.chance.u8(..17) {
            0 if is_named => {
                let edition = self.chance.choice(EDITIONS)?;
                add_after_name(draft, Piece::new(edition.into(), Role::Edition, Place::Name))
            }
            1 if is_named => {
                let place = self.chance.choice([Place::Name, Place::Aside])?;
                let count = self.chance.usize(..3);
                let more = self.chance.choose_multiple(LETTERS, count);
                add_after_name(draft, Piece::new([letter].into_iter().chain(more).collect(), Role::Model, place))
            }
            2 => add_after_name(
                draft,
                Piece::new(self.chance.u8(2..5).to_string(), draft.pieces.last()?.word.role, Place::Name),
            ),
            3 | 4 => self.replace(draft, is_latin_name),
            5 => self.replace(draft, |it| it.role == Role::Brand),
            6 => self.replace(draft, |it| it.word.place == Place::Fits),
            7 if !is_coded => self.replace(draft, |it| is_persian(it) && (it.role == Role::Model || !is_named)),
            8 if !is_named => {
                let added = self.borrow(draft, |it| is_persian(it) && it.word.place == Place::Name)?;
                draft.pieces.insert(self.chance.usize(1..=draft.pieces.len()), added);
                Some(())
            }
            9..=12 => self.change_code(draft, letter),
            13 => self.add_quantity(draft),
            14 if self.chance.bool() => {
                draft.pieces.push(Piece::new(self.chance.choice(EXTRAS)?.into(), Role::Plain, Place::Bundle));
                Some(())
            }
            15 if is_named && !draft.has_unique_code() => {
                let other = self.chance.choice(&self.all)?.pieces.first()?;
                let kind_words = draft.pieces.iter().take_while(|it| is_persian(it) && it.role != Role::Model).count();
                draft.pieces.splice(..kind_words, [other.clone()]).next().map(drop)
            }
            8 | 15 | 16 if draft.opens_with_kind => {
                let part = self.chance.choice(&self.all).filter(|it| it.opens_with_kind)?.pieces.first()?;
                draft.pieces[0].word.is_joined = true;
                (part.word.text != draft.kind()).then(|| draft.pieces.insert(0, part.clone()))
            }
            _ => None,
        }
    }

    /// A word that `is_eligible`, from another title of the same kind of thing, which this title does not have.
    fn borrow(&mut self, draft: &Original, is_eligible: impl Fn(&Piece) -> bool) -> Option<Piece> {
        let other = self.chance.choice(self.by_kind.get(draft.kind())?)?;
        let is_new =
            |piece: &&Piece| is_eligible(piece) && draft.pieces.iter().all(|it| it.word.text != piece.word.text);
        self.chance.choice(other.pieces.iter().filter(is_new).collect::<Vec<_>>()).cloned()
    }

    fn replace(&mut self, draft: &mut Original, is_eligible: impl Fn(&Piece) -> bool) -> Option<()> {
        let index = draft.pick(&mut self.chance, &is_eligible)?;
        let (new, old) = (self.borrow(draft, &is_eligible)?, &mut draft.pieces[index]);
        (old.word.text, old.word.sound) = (new.word.text, new.word.sound);
        Some(())
    }

    /// Changes one character of a code, or adds a letter to it.
    fn change_code(&mut self, draft: &mut Original, letter: char) -> Option<()> {
        let index = draft.pick(&mut self.chance, |piece| piece.code().is_some() && piece.word.text.is_ascii())?;
        let code = &mut draft.pieces[index].word.text;
        let (place, digit) = (self.chance.usize(..=code.len()), self.chance.digit(10));
        match code[place..].chars().next() {
            None => code.push(letter),
            Some(old) if old == digit || old == letter => return None,
            Some(old) => {
                code.replace_range(place..=place, &if old.is_ascii_digit() { digit } else { letter }.to_string())
            }
        }
        Some(())
    }

    /// Makes the product a small pack or one volume, or gives it a second disk.
    fn add_quantity(&mut self, draft: &mut Original) -> Option<()> {
        let quantities = &mut draft.reading.quantities;
        let amount = f64::from(self.chance.u8(2..=6));
        let added = match quantities.iter().find(|it| it.role == QuantityRole::Disk) {
            Some(disk) => Quantity { amount: amount * disk.amount, ..disk.clone() },
            None if self.chance.u8(..4) == 0 => Quantity { amount, unit: "volume".into(), role: QuantityRole::Plain },
            None => Quantity { amount, unit: "pieces".into(), role: QuantityRole::Pack },
        };
        quantities.push(added);
        Some(())
    }
}

/// Adds a word after the last Latin word of the name, or else after the whole name.
fn add_after_name(draft: &mut Original, added: Piece) -> Option<()> {
    let is_named = |piece: &Piece| piece.word.place == Place::Name;
    let latin = draft.pieces.iter().rposition(|piece| is_named(piece) && piece.word.text.is_ascii());
    let last = latin.or_else(|| draft.pieces.iter().rposition(is_named))?;
    let is_new = draft.pieces.iter().all(|piece| piece.word.text != added.word.text);
    is_new.then(|| draft.pieces.insert(last + 1, added))
}
