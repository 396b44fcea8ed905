//! From all that a page says to its rows. Each question's file gives its candidates their features, and decides.

pub mod details;
pub mod evidence;
pub mod explain;
pub mod findings;
pub mod heading;
mod kind;
pub mod observe;
mod price;
mod price_features;
mod priced;
pub mod product;
mod sku;
mod spots;
mod stock;
pub mod units;
mod variants;
