//! What speaks for and against two offers being one product. No feature depends on which offer comes first.

use foldhash::HashSet;
use model::title::{Place, QuantityRole, Role};

use super::alignment::{AlignedTerm, Alignment};
use super::codes::Fate;
use super::conflicts::{has_amount, has_other_amount, is_comparable};
use crate::catalog::Knowledge;
use crate::catalog::counts::Tally;
use crate::catalog::title::{Amount, Title};
use crate::forest::Features;

/// A larger count is what one box holds, as of capsules, and sellers often leave it out.
const MOST_IN_PACK: f32 = 12.0;

/// `price_distance` is the size of the decimal logarithm of the prices' ratio.
pub fn of(
    knowledge: &Knowledge,
    titles: [&Title; 2],
    sides: &Alignment,
    is_persian: bool,
    price_distance: f32,
) -> Features {
    let mut pair = Pair { knowledge, titles, sides, is_persian, features: Features(Vec::with_capacity(80)) };
    pair.add_shared_words();
    pair.add_own_words();
    pair.add_roles();
    pair.add_replacements();
    pair.add_codes();
    pair.add_places();
    pair.add_quantities();
    pair.add_letters();
    pair.features.against("unlike prices", price_distance);
    pair.features
}

struct Pair<'a> {
    knowledge: &'a Knowledge,
    titles: [&'a Title; 2],
    sides: &'a Alignment<'a>,
    is_persian: bool,
    features: Features,
}

/// A measure of each title, the smaller first.
type Both = [f32; 2];

fn sorted([one, other]: Both) -> Both {
    [one.min(other), one.max(other)]
}

fn is_named(it: &AlignedTerm) -> bool {
    it.term.place == Place::Name
}

/// Whether the term is a word of the name, and no code, that the other title lacks.
fn is_own_word(it: &AlignedTerm) -> bool {
    it.fate == Fate::Own && it.code.is_none() && is_named(it)
}

fn is_own_code(it: &AlignedTerm) -> bool {
    it.fate <= Fate::OtherPrefix && it.code.is_some() && is_named(it) && !is_stock_number(it)
}

/// A long plain number is as often the shop's own as the maker's.
fn is_stock_number(it: &AlignedTerm) -> bool {
    it.spelling.text.len() > 5 && it.spelling.text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_shared(it: &AlignedTerm) -> bool {
    it.is_found() && it.term.place != Place::Fits
}

fn weight(it: &AlignedTerm) -> f32 {
    it.weight
}

fn length(it: &AlignedTerm) -> f32 {
    it.spelling.text.len() as f32
}

impl Pair<'_> {
    fn sum(&self, is_counted: impl Fn(&AlignedTerm) -> bool, measure: impl Fn(&AlignedTerm) -> f32) -> Both {
        sorted(self.sides.each_ref().map(|side| side.iter().filter(|it| is_counted(it)).map(&measure).sum()))
    }

    fn most(&self, is_counted: impl Fn(&AlignedTerm) -> bool, measure: impl Fn(&AlignedTerm) -> f32) -> Both {
        let most = |side: &Vec<AlignedTerm>| side.iter().filter(|it| is_counted(it)).map(&measure).fold(0.0, f32::max);
        sorted(self.sides.each_ref().map(most))
    }

    fn count(&self, is_counted: impl Fn(&AlignedTerm) -> bool) -> Both {
        self.sum(is_counted, |_| 1.0)
    }

    /// Adds two features against a match, from a measure of each title's unmatched part. The smaller value is high only
    /// if both titles have such a part, and the larger if either has.
    fn against_both(&mut self, [in_each, in_one]: [&'static str; 2], [smaller, larger]: Both) {
        self.features.against(in_each, smaller);
        self.features.against(in_one, larger);
    }

    fn add_shared_words(&mut self) {
        let counts = &self.knowledge.counts;
        let rarity = |it: &AlignedTerm| counts.rarity(it.term.word);
        let is_descriptive =
            |it: &AlignedTerm| matches!(it.term.role, Role::Plain | Role::Kind | Role::Accessory | Role::Opposite);
        let coverage = sorted(self.sides.each_ref().map(|side| {
            let named = || side.iter().filter(|it| is_named(it));
            let found: f32 = named().filter(|it| it.is_found()).map(weight).sum();
            found / named().map(weight).sum::<f32>().max(1.0)
        }));
        let naming = self.sum(|it| is_shared(it) && (!is_descriptive(it) || it.code.is_some()), weight);
        self.features.favour("rare words in common", self.sum(is_shared, weight)[0]);
        self.features.favour("rare words in common", self.most(is_shared, rarity)[0]);
        self.features.favour("rare words in common", naming[0]);
        let beside_brand = self.most(|it| is_shared(it) && it.term.role != Role::Brand, rarity);
        self.features.favour("rare words in common", beside_brand[0]);
        self.features.favour("one title's words in the other", coverage[1]);
        self.features.favour("each title's words in the other", coverage[0]);
        let whole_coverage = sorted(self.sides.each_ref().map(|side| {
            let said = || side.iter().filter(|it| it.term.place != Place::Translation);
            said().filter(|it| it.is_found()).map(weight).sum::<f32>() / said().map(weight).sum::<f32>().max(1.0)
        }));
        self.features.favour("one title's words in the other", whole_coverage[1]);
        self.features.favour("each title's words in the other", whole_coverage[0]);
        self.features.either("words in common", self.count(is_shared)[0]);
        // Shared words prove less if the title starts with a kind of thing, which needs a brand or a model to name a
        // product. A book's title names the product by itself.
        let of_first = |tally| self.most(|it| it.index == 0, |it| counts.share(it.term.word, tally))[1];
        let (leading, coded) = (of_first(Tally::Leading), of_first(Tally::Coded));
        self.features.either("a kind of thing first", leading);
        self.features.either("a kind of thing that has models", coded);
    }

    fn add_own_words(&mut self) {
        const OWN_WORDS: [&str; 2] = ["words of its own in each", "words that the other lacks"];
        let counts = &self.knowledge.counts;
        let needed = |it: &AlignedTerm| 1.0 - counts.dispensability(it.term.word);
        let is_own =
            |it: &AlignedTerm| it.fate == Fate::Own && it.code.is_none() && it.term.place != Place::Translation;
        let is_latin = |it: &AlignedTerm| is_own(it) && it.spelling.is_latin();
        self.against_both(OWN_WORDS, self.sum(is_own_word, |it| weight(it) * needed(it)));
        self.against_both(OWN_WORDS, self.most(is_own_word, |it| counts.rarity(it.term.word) * needed(it)));
        self.against_both(OWN_WORDS, self.sum(|it| is_latin(it) && is_named(it), |it| weight(it) * needed(it)));
        self.against_both(
            ["letters of its own in each", "letters that the other lacks"],
            self.count(|it| is_latin(it) && it.spelling.text.len() <= 2),
        );
        self.against_both(
            ["words that tell products apart in each", super::PARTING_WORD],
            self.most(is_own, |it| counts.parting_power(it.term.word)),
        );
        let is_name = |it: &AlignedTerm| it.code.is_none() && counts.is_narrow(it.term.word);
        let is_early = |it: &AlignedTerm| it.index < 5;
        self.against_both(OWN_WORDS, self.count(|it| is_own_word(it) && is_name(it)));
        self.against_both(OWN_WORDS, self.count(|it| is_own_word(it) && is_name(it) && is_early(it)));
        self.against_both(OWN_WORDS, self.count(|it| !it.is_found() && is_early(it)));
        self.features.favour("rare words in common", self.count(|it| is_shared(it) && is_name(it))[0]);
        self.features.against("a word in another spelling", self.sum(|it| it.fate == Fate::Misspelt, weight)[1]);
    }

    fn add_roles(&mut self) {
        let is_own_in = |role: Role| move |it: &AlignedTerm| is_own_word(it) && it.term.role == role;
        let is_found_in = |role: Role| move |it: &AlignedTerm| is_shared(it) && it.term.role == role;
        let is_own_edition =
            |it: &AlignedTerm| it.fate == Fate::Own && it.term.role == Role::Edition && it.term.place != Place::Bundle;
        self.features.favour("the same brand", self.count(is_found_in(Role::Brand))[1].min(1.0));
        self.against_both(["another brand", "a brand that the other lacks"], self.most(is_own_in(Role::Brand), weight));
        let counts = &self.knowledge.counts;
        let brand_share = |it: &AlignedTerm| {
            counts.share(it.term.word, Tally::Brand).max(counts.share(it.term.word, Tally::BeforeModel))
        };
        self.against_both(["another brand", "a brand that the other lacks"], self.most(is_own_word, brand_share));
        self.features.favour("the same model name", self.sum(is_found_in(Role::Model), weight)[1]);
        self.against_both(
            ["another model name", "a model name that the other lacks"],
            self.sum(is_own_in(Role::Model), weight),
        );
        self.features.against("another edition", self.count(is_own_edition)[1]);

        let is_kind_lost = |side: &Vec<AlignedTerm>| f32::from(is_own_word(&side[0]) && !side[0].spelling.is_latin());
        let lost_kinds = sorted(self.sides.each_ref().map(is_kind_lost));
        self.against_both(["another kind of thing", "a kind of thing that the other lacks"], lost_kinds);
        // «تیغ ریش تراش» is a part of the shaver. «ماشین لباسشویی» is only the usual long name of the washer.
        let part_likeness = |own: &[AlignedTerm], others: &[AlignedTerm]| match own {
            [first, second, ..]
                if is_own_word(first) && first.term.role != Role::Brand && others[0].partner == Some(1) =>
            {
                1.0 - counts.cohesion(first.term.word, second.term.word, second.term.word)
            }
            _ => 0.0,
        };
        let [one, other] = self.sides;
        self.features
            .against("a part of the other's kind of thing", part_likeness(one, other).max(part_likeness(other, one)));
        self.features.against("an accessory and another kind of thing", self.count(is_own_in(Role::Accessory))[1]);
    }

    /// A word that stands where the other title has another is worse than one that is only added.
    fn add_replacements(&mut self) {
        let [one, other] = self.sides;
        let (mut words, mut power, mut code, mut digits) = ([0.0f32; 2], 0.0f32, 0.0f32, false);
        let is_open =
            |(_, it): &(usize, &AlignedTerm)| it.fate <= Fate::OtherPrefix && it.term.place != Place::Translation;
        for (index, own) in one.iter().enumerate().filter(is_open) {
            for (other_index, others) in other.iter().enumerate().filter(is_open) {
                let is_in_same_slot = is_same_slot(self.sides, index, other_index);
                match (own.code, others.code) {
                    (Some(own_code), Some(other_code)) => {
                        let has_same_letters = own_code.prefix == other_code.prefix && !own_code.prefix.is_empty();
                        digits |= has_same_letters || own_code.suffix == other_code.suffix && own_code.suffix.len() > 1;
                        code = code.max(if is_in_same_slot { weight(own).min(weight(others)) } else { 0.0 });
                    }
                    (None, None) if is_in_same_slot && own.spelling.is_latin() == others.spelling.is_latin() => {
                        let power_of = |it: &AlignedTerm| self.knowledge.counts.parting_power(it.term.word);
                        let word = &mut words[usize::from(own.spelling.is_latin())];
                        *word = word.max(weight(own).min(weight(others)));
                        power = power.max(power_of(own).min(power_of(others)));
                    }
                    _ => {}
                }
            }
        }
        words.into_iter().for_each(|word| self.features.against("another word in the same place", word));
        self.features.against("another word in the same place", power);
        self.features.against("another code in the same place", code);
        self.features.against("a code with other digits", digits);
    }

    fn add_codes(&mut self) {
        const OWN_CODES: [&str; 2] = ["a code of its own in each", "a code that the other lacks"];
        let counts = &self.knowledge.counts;
        let is_shared_code = |it: &AlignedTerm| is_shared(it) && it.code.is_some() && it.partner.is_some();
        let rarity = |it: &AlignedTerm| counts.rarity(it.term.word);
        let first_codes = self.sides.each_ref().map(|side| side.iter().find(|it| it.code.is_some() && is_named(it)));
        let found_first_codes = first_codes.iter().flatten().filter(|it| it.is_found()).count() as f32;
        let is_number = |it: &AlignedTerm| it.code.is_some_and(|code| code.number == it.spelling.text);
        self.features.favour("a code in common", self.most(is_shared_code, rarity)[0]);
        self.features.favour("a code in common", self.most(is_shared_code, length)[0]);
        self.features.favour("a code in common", self.most(is_shared_code, |it| rarity(it) * length(it).min(6.0))[1]);
        self.features.favour("the same first code", found_first_codes);
        self.against_both(OWN_CODES, self.count(is_own_code));
        self.against_both(OWN_CODES, self.most(is_own_code, rarity));
        self.against_both(OWN_CODES, self.count(|it| is_own_code(it) && !is_number(it) && length(it) <= 4.0));
        self.features
            .against("a small number that the other lacks", self.count(|it| is_own_code(it) && length(it) <= 1.0)[1]);
        self.features.against("a number that the other lacks", self.count(|it| is_own_code(it) && is_number(it))[1]);
        self.against_both(OWN_CODES, self.count(|it| it.fate == Fate::Own && is_stock_number(it)));
        for (fate, name) in [
            (Fate::OtherPrefix, "a number after other letters"),
            (Fate::OtherSuffix, "a number before other letters"),
            (Fate::Suffixed, "a code with a letter more"),
            (Fate::ColourSuffix, "a code with a colour's letter"),
            (Fate::Shortened, "a code cut short"),
        ] {
            self.features.against(name, self.count(|it| it.fate == fate)[1]);
        }
    }

    fn add_places(&mut self) {
        let is_own_in = |place: Place| move |it: &AlignedTerm| !it.is_found() && it.term.place == place;
        let is_code_in = |place: Place| move |it: &AlignedTerm| is_own_in(place)(it) && it.code.is_some();
        const FITS: [&str; 2] = ["made for other things", "made for something that the other does not name"];
        const ASIDES: [&str; 2] = ["other remarks", "a remark that the other lacks"];
        self.against_both(FITS, self.sum(is_own_in(Place::Fits), weight));
        self.against_both(FITS, self.count(is_code_in(Place::Fits)));
        self.against_both(ASIDES, self.sum(is_own_in(Place::Aside), weight));
        self.against_both(ASIDES, self.count(is_code_in(Place::Aside)));
        let is_latin_aside = |it: &AlignedTerm| is_own_in(Place::Aside)(it) && it.spelling.is_latin();
        self.against_both(ASIDES, self.most(is_latin_aside, weight));
        self.features.against("something else comes with it", self.sum(is_own_in(Place::Bundle), weight)[1]);
        let [fewer_extras, more_extras] = self.count(|it| it.term.place == Place::Bundle);
        self.features.against("something else comes with it", fewer_extras == 0.0 && more_extras > 0.0);
        let [one, other] = self.titles.map(|title| &title.colours);
        self.features
            .against("another colour", !self.is_persian && !one.is_empty() && !other.is_empty() && one != other);
    }

    /// Titles in other languages cut and shorten words in more ways than the alignment knows. Their runs of three
    /// letters still overlap.
    fn add_letters(&mut self) {
        let triples = |is_counted: fn(&AlignedTerm) -> bool| {
            self.sides.each_ref().map(|side| {
                let words = side.iter().filter(|it| !self.is_persian && is_counted(it));
                words.flat_map(|it| it.spelling.text.as_bytes().windows(3)).collect::<HashSet<_>>()
            })
        };
        for [one, other] in [triples(|_| true), triples(|it| it.code.is_some())] {
            let shared = one.intersection(&other).count() as f32;
            let [fewer, more] = sorted([one.len().max(1) as f32, other.len().max(1) as f32]);
            self.features.favour("letters in common", shared / fewer);
            self.features.favour("letters in common", shared / more);
        }
    }

    fn add_quantities(&mut self) {
        let [one, other] = self.titles.map(|title| &title.amounts[..]);
        let own = |is_counted: &dyn Fn(&Amount) -> bool| {
            let count =
                |own: &[Amount], others| own.iter().filter(|it| is_counted(it) && !has_amount(others, it)).count();
            sorted([count(one, other) as f32, count(other, one) as f32])
        };
        let unit = |amount: &Amount| self.knowledge.vocabulary.text(amount.unit);
        let packs = own(&|amount| amount.role == QuantityRole::Pack && (2.0..=MOST_IN_PACK).contains(&amount.value()));
        let parts = own(&|amount| matches!(unit(amount), "volume" | "volumes" | "part" | "generation"));
        let shared = |own: &[Amount], others| own.iter().filter(|amount| has_amount(others, amount)).count() as f32;
        self.features.favour("a quantity in common", shared(one, other).min(shared(other, one)));
        self.against_both(["a quantity of its own in each", "a quantity that the other lacks"], own(&|_| true));
        let further = own(&|amount| [one, other].iter().all(|side| side.iter().any(|it| is_comparable(it, amount))));
        self.features.against("a further quantity of the same kind", further[1]);
        self.features.against("a pack that the other does not name", packs[1]);
        self.features.against("a part that the other does not name", parts[1]);
        self.features.against("another quantity", has_other_amount(one, other, |_| true));
    }
}

/// Whether the terms at the two indices have the same neighbour on one side, or both open or end their titles.
fn is_same_slot([one, other]: &Alignment, index: usize, other_index: usize) -> bool {
    [-1, 1].into_iter().any(|step| {
        let neighbours = (index.checked_add_signed(step), other_index.checked_add_signed(step));
        match (neighbours.0.and_then(|it| one.get(it)), neighbours.1.and_then(|it| other.get(it))) {
            (Some(own), Some(others)) => own.partner == neighbours.1 || others.partner == neighbours.0,
            (None, None) => true,
            _ => false,
        }
    })
}
