//! An offer as the matcher sees it. `wit/catalog.wit` explains what its title gives.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Offer {
    pub words: Vec<Word>,
    pub quantities: Vec<Quantity>,
    pub colours: Vec<String>,
    pub condition: Option<String>,
    pub is_accessory: bool,
    /// As a number, so that leading zeros make no difference.
    pub gtin: Option<u64>,
    /// Its letters and digits, in lower case.
    pub mpn: Option<String>,
    /// With its currency. Iranian units are all given as rials.
    pub price: Option<(f64, String)>,
}

/// Its text, its sound and its role. A million are stored, so the fields have no names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Word(pub String, pub String, pub Role);

/// Its dimension and its amount.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Quantity(pub String, pub f64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Kind,
    Brand,
    Model,
    Code,
    Edition,
    #[default]
    Other,
}

impl Word {
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn sound(&self) -> &str {
        &self.1
    }

    pub fn role(&self) -> Role {
        self.2
    }
}

impl Offer {
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(move |word| word.role() == role)
    }

    pub fn amounts_of<'a>(&'a self, dimension: &'a str) -> impl Iterator<Item = f64> + 'a {
        self.quantities.iter().filter(move |quantity| quantity.0 == dimension).map(|quantity| quantity.1)
    }

    pub fn is_persian(&self) -> bool {
        self.words.first().is_some_and(|word| word.text().bytes().any(|byte| (0xd8..=0xdb).contains(&byte)))
    }
}
