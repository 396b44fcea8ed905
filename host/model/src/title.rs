//! What the catalog guest reads in an offer's title. `wit/catalog.wit` explains each field.

use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TitleReading {
    pub words: Vec<Word>,
    pub quantities: Vec<Quantity>,
    pub colours: Vec<String>,
    pub condition: Option<String>,
    pub stated_brand: Vec<Word>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word {
    pub text: String,
    pub sound: String,
    pub role: Role,
    pub place: Place,
    pub is_joined: bool,
    /// Where the word is written, in bytes. A module may give any range, so slice with `get`.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Quantity {
    pub amount: f64,
    pub unit: String,
    pub role: QuantityRole,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Role {
    #[default]
    Plain,
    Kind,
    Accessory,
    Brand,
    Model,
    Edition,
    Opposite,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Place {
    #[default]
    Name,
    Fits,
    Bundle,
    Aside,
    Translation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum QuantityRole {
    Plain,
    Ram,
    Disk,
    Graphics,
    Pack,
}
