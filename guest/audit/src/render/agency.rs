//! What an agency adds to a report. These are its own words, so its contact is shown as it is.

use super::shown;
use crate::wit::audit_types::RenderOptions;

pub struct Agency<'a> {
    pub name: Option<String>,
    pub logo: Option<&'a str>,
    /// The stretches of the contact line, each with the address that a tap on it opens.
    pub contact: Vec<(String, Option<&'a str>)>,
    pub call_to_action: Option<String>,
    /// About this one site.
    pub note: Option<String>,
}

impl<'a> Agency<'a> {
    pub fn new(options: &'a RenderOptions) -> Self {
        let lines = |text: &str| {
            Some(text.trim().lines().map(shown::line).collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())
        };
        let within_lines = |text: &str| text.replace(|c: char| c.is_control() && c != '\n', " ");
        let is_tappable =
            |address: &&str| ["tel:", "mailto:", "https://", "http://"].iter().any(|start| address.starts_with(start));
        let (branding, given) = (&options.branding, |text: &Option<String>| text.as_deref().and_then(lines));
        Self {
            name: branding.name.as_deref().map(shown::line).filter(|name| !name.is_empty()),
            logo: branding.logo.as_deref().filter(|logo| logo.starts_with("data:image/")),
            contact: branding
                .contact
                .iter()
                .map(|part| (within_lines(&part.text), part.address.as_deref().filter(is_tappable)))
                .collect(),
            call_to_action: given(&branding.call_to_action),
            note: given(&options.note),
        }
    }
}
