//! One node as the flat tree stores it.

use super::has::Has;
use super::tag::Tag;

pub struct Entry {
    /// `start..end` is the byte range of an element's attributes, or of a text, in the page's source.
    pub start: u32,
    pub end: u32,
    pub parent: u32,
    /// The index after the last descendant.
    pub after: u32,
    pub class_start: u32,
    pub class_length: u16,
    pub tag: Tag,
    pub has: Has,
}
