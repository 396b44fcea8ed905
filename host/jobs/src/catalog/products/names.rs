//! How far two names that one shop has used are from each other.

use std::collections::BTreeSet;

/// How alike two names are, ordered from the most alike to the least.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Likeness {
    /// The names differ at most in spacing, punctuation or word order.
    Equal,
    /// One name has all the words of the other.
    Extended,
    /// Most words are the same, and some have been exchanged.
    Reworded,
    /// Most words are the same, and a number has been exchanged, as in "Galaxy A54" and "Galaxy A34".
    OtherModel,
    Unrelated,
}

pub fn compare(one: &str, other: &str) -> Likeness {
    let (one, other) = (words(one), words(other));
    if one.concat() == other.concat() {
        return Likeness::Equal;
    }
    let (one, other) = (BTreeSet::from_iter(one), BTreeSet::from_iter(other));
    let (shared, shorter) = (one.intersection(&other).count(), one.len().min(other.len()));
    let has_own_number = |own: &BTreeSet<&str>, theirs: &BTreeSet<&str>| {
        own.difference(theirs).any(|word| word.starts_with(char::is_numeric))
    };
    if one == other {
        Likeness::Equal
    } else if shared == 0 || 2 * shared < shorter {
        Likeness::Unrelated
    } else if shared == shorter {
        Likeness::Extended
    } else if has_own_number(&one, &other) && has_own_number(&other, &one) {
        Likeness::OtherModel
    } else {
        Likeness::Reworded
    }
}

/// The runs of letters and the runs of digits, so that `tk-100` and `tk100` have the same words.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in name.split(|character: char| !character.is_alphanumeric()) {
        while let Some(first) = rest.chars().next() {
            let length = rest.find(|next: char| next.is_numeric() != first.is_numeric()).unwrap_or(rest.len());
            words.push(&rest[..length]);
            rest = &rest[length..];
        }
    }
    words
}
