//! How often the page reader agrees with a shop's feed. It is the only measure of that reader on a live shop.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::holds_no_site_text;

/// The counts of one crawl's sampled pages. A field that no page could be judged on has no entry.
pub type PageAgreement = BTreeMap<ComparedField, Agreement>;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ComparedField {
    /// Whether a product was found on the page at all. The other fields are judged only where one was.
    Product,
    Name,
    /// A price agrees if its number or its value in rials does. A right number in a wrong currency unit counts against
    /// `Unit` alone.
    Price,
    Unit,
    Availability,
    Sku,
}

/// Pages, by how the reader's value compares with the feed's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    pub same: u64,
    /// The reader gave another value than the feed, or a value where the feed has none.
    pub different: u64,
    /// The feed has a value, and the reader gave none.
    pub missed: u64,
}

holds_no_site_text!(ComparedField, Agreement);

impl Agreement {
    pub fn pages(self) -> u64 {
        self.same + self.different + self.missed
    }
}

impl AddAssign for Agreement {
    fn add_assign(&mut self, other: Self) {
        self.same += other.same;
        self.different += other.different;
        self.missed += other.missed;
    }
}
