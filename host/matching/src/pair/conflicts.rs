//! What keeps two offers apart, however alike they are otherwise. A colour does not.

use model::title::{Place, QuantityRole, Role};

use super::alignment::{AlignedTerm, Alignment};
use super::codes::Fate;
use crate::catalog::counts::{Counts, Tally};
use crate::catalog::title::{Amount, Title};
use crate::catalog::vocabulary::Vocabulary;

/// Sellers round, and count a terabyte as 1,000 or 1,024 gigabytes.
const TOLERANCE: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Conflict {
    #[strum(to_string = "another GTIN")]
    Gtin,
    #[strum(to_string = "another quantity")]
    Quantity,
    #[strum(to_string = "another brand")]
    Brand,
    #[strum(to_string = "another model code")]
    ModelCode,
    #[strum(to_string = "opposites, such as left and right")]
    Opposite,
    #[strum(to_string = "another condition")]
    Condition,
    #[strum(to_string = "an accessory and another kind of thing")]
    Accessory,
}

/// Whether each list has an amount that the other lacks, and the two measure the same thing.
pub fn has_other_amount(one: &[Amount], other: &[Amount], is_counted: impl Fn(&Amount) -> bool) -> bool {
    let mut own = one.iter().filter(|amount| !has_amount(other, amount) && is_counted(amount));
    own.any(|own| other.iter().any(|amount| is_comparable(own, amount) && !has_amount(one, amount)))
}

pub fn has_other_quantity(vocabulary: &Vocabulary, one: &[Amount], other: &[Amount]) -> bool {
    has_other_amount(one, other, |amount| !is_often_wrong(vocabulary.text(amount.unit)))
        || has_other_content(vocabulary, one, other)
}

/// One seller gives a cream's weight and another its volume, but a gram of it is never far from a millilitre.
fn has_other_content(vocabulary: &Vocabulary, one: &[Amount], other: &[Amount]) -> bool {
    /// Amounts that are further apart measure different things, as a fryer's litres and its kilo of chips do.
    const OTHER_SIZE: std::ops::Range<f32> = 1.4..3.0;
    let only_content = |amounts: &[Amount]| {
        let mut contents = amounts.iter().filter(|it| matches!(vocabulary.text(it.unit), "grams" | "millilitres"));
        contents.next().filter(|_| contents.next().is_none()).map(Amount::value)
    };
    only_content(one)
        .zip(only_content(other))
        .is_some_and(|(one, other)| OTHER_SIZE.contains(&(one.max(other) / one.min(other))))
}

/// Whether sellers of one product often disagree on amounts in this unit, such as a fridge's cubic feet.
fn is_often_wrong(unit: &str) -> bool {
    matches!(unit, "cubic-feet" | "gigahertz" | "grade" | "functions")
}

pub fn has_amount(amounts: &[Amount], wanted: &Amount) -> bool {
    let is_near = |amount: &Amount| {
        let (one, other) = (amount.value(), wanted.value());
        // Two whole numbers under a hundred are counts or sizes, and are not rounded.
        let is_exact = one.max(other) < 100.0 && one.fract() == 0.0 && other.fract() == 0.0;
        one == other || !is_exact && (one - other).abs() <= TOLERANCE * one.max(other)
    };
    amounts.iter().any(|amount| is_comparable(amount, wanted) && is_near(amount))
}

pub fn is_comparable(one: &Amount, other: &Amount) -> bool {
    one.unit == other.unit && (one.role == other.role || [one.role, other.role].contains(&QuantityRole::Plain))
}

/// Whether one title names an accessory, and the other has no such word at all.
pub fn is_accessory_beside_other(titles: [&Title; 2]) -> bool {
    let is_missing = |own: &Title, other: &Title| {
        let accessory = own.terms.iter().find(|term| term.role == Role::Accessory);
        accessory.is_some_and(|accessory| other.terms.iter().all(|term| term.word != accessory.word))
    };
    let [one, other] = titles;
    // Both titles must be Persian, because a title in another language would use another word for the accessory.
    one.is_persian && other.is_persian && (is_missing(one, other) || is_missing(other, one))
}

pub fn of_words(counts: &Counts, sides: &Alignment) -> Option<Conflict> {
    match () {
        () if has_other_model_code(sides) => Some(Conflict::ModelCode),
        () if has_other_brand(counts, sides) => Some(Conflict::Brand),
        () if has_opposites(sides) => Some(Conflict::Opposite),
        () => None,
    }
}

/// Whether a code in one name is the next model beside a code in the other: A16 beside A06, or M428fdn beside M428fdw.
fn has_other_model_code([one, other]: &Alignment) -> bool {
    let is_open = |it: &&AlignedTerm| !it.is_found() && it.term.place == Place::Name;
    let is_sibling = |own: &AlignedTerm, others: &AlignedTerm| {
        let Some((own_code, other_code)) = own.code.zip(others.code) else { return false };
        let has_same_form = own_code.prefix == other_code.prefix && own_code.number.len() == other_code.number.len();
        // The letters may be a word of their own, as in FMS-125.
        let letters_before = |side: &[AlignedTerm<'_>], code: &AlignedTerm| {
            let before = side[..code.index].last().filter(|it| code.term.is_joined && it.code.is_none());
            before.filter(|it| it.spelling.is_latin()).map(|it| it.term.word)
        };
        let has_letters = !own_code.prefix.is_empty()
            || letters_before(one, own).is_some_and(|word| letters_before(other, others) == Some(word));
        let has_other_digits = has_same_form && has_letters && [own.fate, others.fate] == [Fate::Own; 2];
        has_other_digits || has_same_form && [own.fate, others.fate] == [Fate::OtherSuffix; 2]
    };
    one.iter().filter(is_open).any(|own| other.iter().filter(is_open).any(|others| is_sibling(own, others)))
}

/// Whether each title has a well-known brand of which the other has no word. Names in two scripts may still be one.
fn has_other_brand(counts: &Counts, sides: &Alignment) -> bool {
    let is_known = |it: &AlignedTerm| {
        counts.share(it.term.word, Tally::Brand) + counts.share(it.term.word, Tally::BeforeModel) > 0.7
    };
    let script_of_own_brand = |side: &Vec<AlignedTerm>| {
        let brand = || side.iter().filter(|it| it.term.role == Role::Brand);
        brand()
            .find(|it| is_known(it))
            .filter(|_| brand().all(|it| it.fate == Fate::Own))
            .map(|it| it.spelling.is_latin())
    };
    matches!(sides.each_ref().map(script_of_own_brand), [Some(one), Some(other)] if one == other)
}

/// Whether each title has its own word from one set of opposites. Such a word's sound is the name of its set.
fn has_opposites([one, other]: &Alignment) -> bool {
    let is_open = |it: &&AlignedTerm| it.term.role == Role::Opposite && it.fate == Fate::Own;
    one.iter().filter(is_open).any(|own| other.iter().filter(is_open).any(|it| it.spelling.sound == own.spelling.sound))
}
