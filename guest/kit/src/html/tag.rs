//! A start tag, as a visitor of the walk gets it.

use super::entities::decoded_value;
use super::kinds::is_unseen;
use crate::scan;

pub struct Tag<'a> {
    pub name: &'a str,
    pub(super) attributes: &'a [(&'a str, &'a str)],
}

impl<'a> Tag<'a> {
    /// The attribute's decoded and trimmed value.
    #[inline(always)]
    pub fn attribute(&self, name: &str) -> Option<String> {
        self.written(name).map(decoded_value)
    }

    #[inline(always)]
    pub fn has(&self, name: &str) -> bool {
        self.written(name).is_some()
    }

    /// Each attribute's name and value, as written.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.attributes.iter().copied()
    }

    #[inline(always)]
    pub fn lowercase(&self, name: &str) -> String {
        self.attribute(name).map_or_else(String::new, |value| crate::text::lowercase(&value))
    }

    #[inline(always)]
    fn written(&self, wanted: &str) -> Option<&'a str> {
        self.attributes.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| *value)
    }

    pub(super) fn hides_text(&self) -> bool {
        let is_styled_away = || {
            let style = self.lowercase("style");
            scan::contains(&style, "none") && style.replace(' ', "").contains("display:none")
        };
        // A page that hides its whole body shows it by script once it has loaded.
        is_unseen(self.name)
            || !matches!(self.name, "html" | "body") && (self.has("hidden") || self.has("style") && is_styled_away())
    }
}
