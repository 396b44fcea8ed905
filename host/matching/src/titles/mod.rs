//! Understands a title with the help of the whole catalog: its brand, its kind of thing and its model.

pub mod brand;
mod facts;
mod kind;
pub mod spellings;
pub mod twins;

pub use facts::TitleFacts;
