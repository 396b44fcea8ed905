//! A shop as a whole: its home page, its addresses, and its entry in a directory.

pub mod addresses;
pub mod directory;
pub mod home;
pub mod links;
mod listing;
mod seal;
