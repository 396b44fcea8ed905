//! Settles what only the whole title can tell: which colours and sizes are choices, and what an accessory fits.

use super::memory;
use super::reader::{Draft, DraftWord};
use crate::wit::title_reader::{Quantity, QuantityRole, TitleFacts, Word, WordPlace, WordRole};
use crate::words::quantities::SIZE;
use crate::words::titles::{accessory, is_worn};

/// In a title of no more words, such as a book's, a colour is a part of the name.
const SHORT_TITLE: usize = 3;

pub fn facts(Draft { words: mut drafts, mut quantities, condition }: Draft) -> TitleFacts {
    mark_translation(&mut drafts);
    let is_sold_by_weight = quantities.iter().any(|quantity| matches!(quantity.unit.as_str(), "grams" | "millilitres"));
    let has_code = drafts.iter().any(|draft| draft.word.text.contains(|letter: char| letter.is_ascii_digit()));
    let is_short = drafts.len() <= SHORT_TITLE && !has_code;
    let (mut words, mut colours, mut follows_kept_word) = (Vec::<Word>::new(), Vec::<String>::new(), false);
    for (index, DraftWord { mut word, colour }) in drafts.into_iter().enumerate() {
        // Green tea and black tea are two products.
        let names_food = is_sold_by_weight && (1..=2).contains(&index) && word.is_joined && !has_code;
        let choice = colour
            .filter(|_| !names_food && (!is_short || word.place == WordPlace::Aside || index > 0 && !word.is_joined));
        colours.extend(choice.filter(|colour| !colours.iter().any(|known| known == colour)).map(String::from));
        let is_kept = choice.is_none() && words.iter().all(|earlier| earlier.text != word.text);
        word.is_joined &= std::mem::replace(&mut follows_kept_word, is_kept);
        words.extend(is_kept.then_some(word));
    }
    mark_accessory(&mut words);
    // «کتاب» before a book's title is no part of its name.
    if let [first, _, ..] = &mut words[..]
        && first.text == "کتاب"
    {
        (first.role, first.place) = (WordRole::Kind, WordPlace::Aside);
    }
    if words.iter().take(2).any(|word| is_worn(&word.text)) {
        quantities.retain(|quantity| quantity.unit != SIZE);
    }
    memory::settle_roles(&words, &mut quantities);
    TitleFacts { words, quantities: without_repeats(quantities), colours, condition, stated_brand: Vec::new() }
}

/// Many sellers end a Persian title with its English version, which is known by the brand or the model that it repeats.
fn mark_translation(drafts: &mut [DraftWord]) {
    let is_closing = |draft: &&DraftWord| draft.word.text.is_ascii() && draft.word.place == WordPlace::Aside;
    let (title, ending) = drafts.split_at_mut(drafts.len() - drafts.iter().rev().take_while(is_closing).count());
    let is_repeat = |DraftWord { word, .. }: &DraftWord| {
        let sounds_like = |earlier: &Word| word.sound.len() > 1 && word.sound == earlier.sound;
        title.iter().any(|earlier| word.text.len() > 1 && earlier.word.text == word.text || sounds_like(&earlier.word))
    };
    if title.iter().any(|draft| !draft.word.text.is_ascii()) && ending.iter().any(is_repeat) {
        let has_no_digit = |draft: &&mut DraftWord| draft.word.text.chars().all(char::is_alphabetic);
        ending.iter_mut().filter(has_no_digit).for_each(|draft| draft.word.place = WordPlace::Translation);
    }
}

/// Persian names the kind of thing first. Other titles name an accessory somewhere before their "for".
fn mark_accessory(words: &mut [Word]) {
    let is_persian = words.first().is_some_and(|first| first.text.starts_with(super::tokens::is_persian));
    let before_for = words.iter().position(|word| word.place == WordPlace::Fits);
    let reach = if is_persian { 1 } else { before_for.unwrap_or_default() };
    if let Some((name, word)) = words[..reach].iter_mut().find_map(|word| Some((accessory(&word.text)?.into(), word))) {
        (word.text, word.role) = (name, WordRole::Accessory);
    }
}

/// A title in two languages gives each quantity twice, and may label it only once.
fn without_repeats(mut quantities: Vec<Quantity>) -> Vec<Quantity> {
    quantities.sort_by_key(|quantity| quantity.role == QuantityRole::Plain);
    let mut kept = Vec::<Quantity>::new();
    for quantity in quantities {
        let is_same = |earlier: &Quantity| {
            (earlier.amount, &earlier.unit) == (quantity.amount, &quantity.unit)
                && (quantity.role == earlier.role || quantity.role == QuantityRole::Plain)
        };
        if !kept.iter().any(is_same) {
            kept.push(quantity);
        }
    }
    kept
}
