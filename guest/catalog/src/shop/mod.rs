//! A shop as a whole: its addresses, its links, its seal, and its entry in a directory.

pub mod addresses;
pub mod directory;
pub mod links;
mod listing;
pub mod seal;
