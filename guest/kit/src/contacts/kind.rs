//! The kinds of text that are searched for contacts. The kind decides which numbers count as phones.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Prose,
    /// A URL, where slashes separate numbers and long ids are common.
    Address,
    /// A field known to hold an id, SKU or barcode.
    Identifier,
    /// A product's name. A long number there is mostly a part number, so one that starts with a zero counts as a phone
    /// only if Iran's numbering plan allows it.
    ProductName,
}

impl Kind {
    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::Prose | Self::ProductName)
    }
}
