//! The questions that the scorer answers about a page. Each has its own weights.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Question {
    Name,
    Price,
    /// Is the chosen price right? This turns the price's raw probability into a calibrated one.
    Confidence,
    Stock,
    Sku,
    Kind,
}
