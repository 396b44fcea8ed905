//! A start tag, as a visitor of the walk gets it.

use super::kinds::is_unseen;
use super::visibility;

pub struct Tag<'a> {
    pub name: &'a str,
    /// How many elements are open around it.
    pub depth: usize,
    attributes: Vec<(String, String)>,
}

impl<'a> Tag<'a> {
    pub(super) fn new(name: &'a str, depth: usize, attributes: Vec<(String, String)>) -> Self {
        Self { name, depth, attributes }
    }

    /// The attribute's decoded and trimmed value.
    pub fn attribute(&self, name: &str) -> Option<String> {
        crate::lookup(&self.attributes, name).map(|value| htmlize::unescape_attribute(value).trim().into())
    }

    pub fn has(&self, name: &str) -> bool {
        crate::lookup(&self.attributes, name).is_some()
    }

    /// Each attribute's name in lower case, with its value as it is written.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The attribute's value in lower case, or an empty text.
    pub fn lowercase(&self, name: &str) -> String {
        self.attribute(name).unwrap_or_default().to_lowercase()
    }

    pub(super) fn hides_text(&self) -> bool {
        let is_page = matches!(self.name, "html" | "body");
        is_unseen(self.name) || self.attributes().any(|(name, value)| visibility::hides(is_page, name, value))
    }
}
