//! What one product page showed, in the form that a profile learns from.

/// What one product page showed.
#[derive(Default)]
pub struct Observation {
    pub sights: Vec<Sight>,
    pub unit: Option<&'static str>,
    pub markup_unit: Option<&'static str>,
    /// The price has no unit.
    pub lacks_unit: bool,
    /// The price is from markup, in a unit that nothing on the page confirms.
    pub lacks_markup_unit: bool,
}

/// What stood in one spot.
#[derive(Default)]
pub struct Sight {
    pub place: u32,
    pub value: u16,
    /// Whether a witness gave this amount as the price. None if there was no witness.
    pub is_confirmed: Option<bool>,
    /// Whether the page gives a reason to think that this value is not about its product.
    pub is_doubted: bool,
    /// Whether the value is an amount that could be taken for the price if it stood alone.
    pub is_plausible_price: bool,
    /// Whether the product's row would be different without this value.
    pub is_used: bool,
}
