//! An offer as the matcher sees it. `wit/catalog.wit` explains what its title gives.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OfferFacts {
    pub words: Vec<Word>,
    pub quantities: Vec<Quantity>,
    pub colours: Vec<String>,
    pub condition: Option<String>,
    pub is_accessory: bool,
    /// The GTIN as a number, so that leading zeros make no difference.
    pub gtin: Option<u64>,
    /// The letters and digits of the manufacturer's part number, in lower case.
    pub mpn: Option<String>,
    /// The price, with Iranian units converted to rials. It changes often, and so is stored apart from the other facts.
    #[serde(skip)]
    pub price: Option<Price>,
}

/// An amount above zero, and its currency.
pub type Price = (f64, String);

/// A word of a title: its text, its sound and its role. A million are stored, so the fields have no names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Word(pub String, pub String, pub Role);

/// A quantity in a title: its dimension and its amount.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quantity(pub String, pub f64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Kind,
    Brand,
    Model,
    Code,
    Edition,
    #[default]
    Other,
}

impl Role {
    /// The lower the rank, the better a word in this role identifies the product.
    fn rank(self) -> u8 {
        match self {
            Self::Code => 0,
            Self::Model => 1,
            Self::Edition => 2,
            Self::Kind => 3,
            Self::Brand => 4,
            Self::Other => 5,
        }
    }
}

impl Word {
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn sound(&self) -> &str {
        &self.1
    }

    /// The form in which the word is compared: its sound, or its text if it has none.
    pub fn spelling(&self) -> &str {
        if self.sound().is_empty() { self.text() } else { self.sound() }
    }

    pub fn role(&self) -> Role {
        self.2
    }
}

impl OfferFacts {
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(move |word| word.role() == role)
    }

    pub fn amounts_of<'a>(&'a self, dimension: &'a str) -> impl Iterator<Item = f64> + 'a {
        self.quantities.iter().filter(move |quantity| quantity.0 == dimension).map(|quantity| quantity.1)
    }

    /// A key that sorts similar offers next to each other, whatever order their sellers put the words in.
    pub fn sort_key(&self) -> String {
        let mut words: Vec<_> = self.words.iter().map(|word| (word.role().rank(), word.spelling())).collect();
        words.sort_unstable();
        let quantities = self.quantities.iter().map(|quantity| format!(" {}", quantity.1));
        let (naming, describing) = words.split_at(words.partition_point(|(rank, _)| *rank < Role::Kind.rank()));
        let joined = |words: &[(u8, &str)]| words.iter().flat_map(|(_, word)| [" ", word]).collect::<String>();
        joined(naming) + &quantities.collect::<String>() + &joined(describing)
    }

    pub fn is_persian(&self) -> bool {
        self.words.first().is_some_and(|word| word.text().bytes().any(|byte| (0xd8..=0xdb).contains(&byte)))
    }
}
