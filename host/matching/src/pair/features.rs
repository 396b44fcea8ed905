//! What speaks for two offers being one product, as a positive value, and what against, as a negative one.

use std::collections::HashSet;

use super::codes::{self, Fate, Number};
use super::conflicts::is_same_amount;
use super::words;
use model::title::{OfferFacts, Role, Word};

/// The first is the model's constant.
pub type Features = Vec<(&'static str, f32)>;

struct Notes(Features);

impl Notes {
    fn favour(&mut self, name: &'static str, value: impl Into<f32>) {
        self.0.extend(Some((name, value.into())).filter(|(_, value)| *value != 0.0));
    }

    fn against(&mut self, name: &'static str, value: impl Into<f32>) {
        self.favour(name, -value.into());
    }
}

/// It is the same whichever offer comes first.
pub fn of(one: &OfferFacts, other: &OfferFacts, common_words: &HashSet<String>) -> Features {
    let mut notes = Notes(vec![("constant", 1.0)]);
    let shares_code = add_codes(&mut notes, one, other, common_words);
    let sides = [words::found(one, other), words::found(other, one)];
    add_words(&mut notes, &sides);
    add_roles(&mut notes, &sides, shares_code);
    let rare = sides.map(|side| side.into_iter().filter(|(word, _)| !common_words.contains(word.text())).collect());
    add_rare_words(&mut notes, &rare, shares_code);
    add_quantities(&mut notes, one, other);
    add_the_rest(&mut notes, one, other);
    if !one.is_persian() && !other.is_persian() {
        add_overlaps(&mut notes, one, other);
    }
    notes.0
}

/// Also says whether the two share a code that is likely to name their model.
fn add_codes(notes: &mut Notes, one: &OfferFacts, other: &OfferFacts, common_words: &HashSet<String>) -> bool {
    let (own, others) = (codes::numbers(one), codes::numbers(other));
    let sides = [codes::fates(&own, &others, other), codes::fates(&others, &own, one)];
    // Codes such as DDR4 and 2.5 describe many products.
    let rare = sides
        .each_ref()
        .map(|side| side.iter().filter(|(number, _)| !common_words.contains(number.word)).collect::<Vec<_>>());
    let count = |is_counted: &dyn Fn(Number, Fate) -> bool| {
        rare.iter().filter(|side| side.iter().any(|&&(number, fate)| is_counted(number, fate))).count()
    };
    let is_shared = |fate| fate >= Fate::OtherSuffix;
    let is_absent = |fate| fate <= Fate::Missing;
    let shares_long_code = codes::shares_long_code(one, other) || codes::shares_long_code(other, one);
    let shares_number = count(&|number, fate| is_shared(fate) && number.digits.len() > 2) > 0;
    let shares_code = count(&|number, fate| is_shared(fate) && !number.prefix.is_empty()) == 2;
    let first_fates = rare.each_ref().map(|side| side.first().map(|(_, fate)| *fate));
    notes.favour("a long code in common", shares_long_code);
    notes.favour("a code's number in common", shares_number);
    notes.favour("a code's letters and digits in common", shares_code);
    notes.favour("the same first code", first_fates == [Some(Fate::Found); 2]);
    notes.favour(
        "all of one's numbers in the other",
        rare.iter().any(|side| !side.is_empty() && side.iter().all(|(_, fate)| is_shared(*fate))),
    );
    notes.against("another first code", first_fates.iter().all(|fate| fate.is_some_and(is_absent)));
    notes.against("each has a number of its own", count(&|_, fate| is_absent(fate)) == 2);
    notes.against(
        "each has a long number of its own",
        count(&|number, fate| is_absent(fate) && number.digits.len() > 2) == 2,
    );
    notes.against("one has a number of its own", count(&|_, fate| is_absent(fate)) == 1);
    notes.against("only one has a code", rare[0].is_empty() != rare[1].is_empty());
    notes.against("a code with other digits", sides.iter().flatten().any(|(_, fate)| *fate == Fate::Replaced));
    notes.against("a number after other letters", count(&|_, fate| fate == Fate::OtherPrefix) > 0);
    for (fate, short, long) in [
        (Fate::OtherSuffix, "a short number before other letters", "a long number before other letters"),
        (Fate::SuffixOnOneSide, "a short number with a letter more", "a long number with a letter more"),
    ] {
        notes.against(short, count(&|number, it| it == fate && number.digits.len() <= 2) > 0);
        notes.against(long, count(&|number, it| it == fate && number.digits.len() > 2) > 0);
    }
    notes.against(
        "another part number",
        one.mpn
            .as_ref()
            .zip(other.mpn.as_ref())
            .is_some_and(|(one, other)| !one.contains(other) && !other.contains(one)),
    );
    shares_long_code || shares_number || shares_code
}

/// Each offer's words, with whether the other has them.
type Sides<'a> = [Vec<(&'a Word, bool)>; 2];

/// Of each side's first `most` words.
fn missing(sides: &Sides, most: usize) -> [f32; 2] {
    sides.each_ref().map(|side| side.iter().take(most).filter(|(_, is_found)| !is_found).count() as f32)
}

fn shared(sides: &Sides) -> f32 {
    sides.iter().map(|side| side.iter().filter(|(_, is_found)| *is_found).count()).min().unwrap_or_default() as f32
}

fn add_words(notes: &mut Notes, sides: &Sides) {
    let (missing, early_missing) = (missing(sides, usize::MAX), missing(sides, 4));
    let shares = [0, 1].map(|side| 1.0 - missing[side] / (sides[side].len() as f32).max(1.0));
    let has_own_letters = |side: &&Vec<(&Word, bool)>| {
        side.iter().any(|(word, is_found)| !is_found && word.text().len() <= 3 && word.text().is_ascii())
    };
    notes.favour("the shorter title's words in the longer", shares[0].max(shares[1]));
    notes.favour("the longer title's words in the shorter", shares[0].min(shares[1]));
    notes.favour("words in common", shared(sides).ln_1p());
    notes.favour("one title within the other", missing.contains(&0.0) && shared(sides) > 1.0);
    notes.against("words of its own in each", missing[0].min(missing[1]).ln_1p());
    // The first words name the line; later ones describe it.
    notes.against("first words that differ", early_missing[0].min(early_missing[1]));
    notes.against("letters of its own in each", sides.iter().filter(has_own_letters).count() == 2);
}

fn add_roles(notes: &mut Notes, sides: &Sides, shares_code: bool) {
    let lacking =
        |role| sides.iter().filter(|side| side.iter().any(|(word, is_found)| word.role() == role && !is_found)).count();
    let sharing = |role| sides.iter().flatten().any(|(word, is_found)| word.role() == role && *is_found);
    notes.against("another brand", lacking(Role::Brand) == 2);
    notes.against("a brand that the other lacks", lacking(Role::Brand) == 1);
    notes.against("another edition", lacking(Role::Edition) as f32);
    notes.against("another kind of thing", lacking(Role::Kind) == 2);
    // Beside a code, sellers name the series as they please.
    if !shares_code {
        notes.favour("the same model name", sharing(Role::Model));
        notes.against("another model name", lacking(Role::Model) == 2);
        notes.against("a model name that the other lacks", lacking(Role::Model) == 1);
    }
}

fn add_rare_words(notes: &mut Notes, rare: &Sides, shares_code: bool) {
    let (missing, early_missing) = (missing(rare, usize::MAX), missing(rare, 3));
    notes.favour("rare words in common", shared(rare).ln_1p());
    notes.against("rare words of its own in each", missing[0].min(missing[1]) > 0.0);
    notes.against("early rare words of its own in each", early_missing[0].min(early_missing[1]) > 0.0);
    notes.against("early rare words that the other lacks", (early_missing[0] + early_missing[1]).ln_1p());
    notes.against(
        "no code in common, and rare words that differ",
        !shares_code && early_missing[0].min(early_missing[1]) > 0.0,
    );
    notes.against("no code and no rare word but the brand in common", !shares_code && shared(rare) <= 1.0);
}

/// Plain measures of likeness and length, for the trees to weigh against each other.
fn add_overlaps(notes: &mut Notes, one: &OfferFacts, other: &OfferFacts) {
    let triples = [one, other].map(|offer| {
        let text: Vec<_> =
            offer.words.iter().flat_map(|word| [b' '].into_iter().chain(word.text().bytes())).chain([b' ']).collect();
        let mut triples: Vec<_> = text.windows(3).map(|it| u32::from_le_bytes([it[0], it[1], it[2], 0])).collect();
        triples.sort_unstable();
        triples.dedup();
        triples
    });
    let shared = triples[0].iter().filter(|triple| triples[1].binary_search(triple).is_ok()).count() as f32;
    let [own, others] = triples.map(|triples| triples.len().max(1) as f32);
    notes.favour("letters in common", shared / (own + others - shared));
    notes.favour("the shorter title's letters in the longer", shared / own.min(others));
    notes.favour("long titles", one.words.len().min(other.words.len()) as f32 / 10.0);
    notes.favour("one long title", one.words.len().max(other.words.len()) as f32 / 10.0);
    let same_codes =
        one.with_role(Role::Code).filter(|code| other.words.iter().any(|word| word.text() == code.text())).count();
    let fewest_codes = one.with_role(Role::Code).count().min(other.with_role(Role::Code).count());
    notes.favour("codes in common", same_codes as f32);
    notes.against("codes that differ", fewest_codes.saturating_sub(same_codes) as f32);
    notes.favour("a colour in common", one.colours.iter().any(|colour| other.colours.contains(colour)));
}

fn add_quantities(notes: &mut Notes, one: &OfferFacts, other: &OfferFacts) {
    let is_in = |offer: &OfferFacts, dimension: &str, amount| {
        offer.amounts_of(dimension).any(|own| is_same_amount(own, amount))
    };
    let has_own = |own: &OfferFacts, other: &OfferFacts| own.quantities.iter().any(|it| !is_in(other, &it.0, it.1));
    let pack = |offer: &OfferFacts| offer.amounts_of("pieces").next().filter(|count| *count > 1.0);
    notes.favour("a quantity in common", one.quantities.iter().any(|it| is_in(other, &it.0, it.1)));
    notes.against("a quantity that the other lacks", has_own(one, other) || has_own(other, one));
    notes.against("a pack and a single one", pack(one).xor(pack(other)).is_some_and(|count| count <= 12.0));
}

fn add_the_rest(notes: &mut Notes, one: &OfferFacts, other: &OfferFacts) {
    let is_persian = one.is_persian() || other.is_persian();
    let has_other_colour = !one.colours.is_empty()
        && !other.colours.is_empty()
        && one.colours.iter().all(|it| !other.colours.contains(it));
    // In Iranian shops a colour is a choice within one product. Elsewhere it may hint at another, as for inks.
    notes.against("another colour", has_other_colour && !is_persian);
    notes.against("an accessory and its product", one.is_accessory != other.is_accessory);
    notes.against("another condition", one.condition != other.condition);
    if let Some(((own, _), (others, _))) =
        one.price.as_ref().zip(other.price.as_ref()).filter(|(one, other)| one.1 == other.1)
    {
        // A shop that confuses toman and rials is ten times off, and must still be matched to be found out.
        let decades = (own / others).log10().abs();
        let distance = if is_persian { decades.min((decades - 1.0).abs()) } else { decades } as f32;
        notes.favour("like prices", distance < 0.08);
        notes.against("unlike prices", (distance - 0.1).clamp(0.0, 0.5) * 2.0);
    }
}
