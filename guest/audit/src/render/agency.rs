//! What an agency adds to a report. These are its own words, so its contact is shown as it is.

use super::shown;
use crate::wit::audit_types::RenderOptions;

pub struct Agency<'a> {
    pub name: Option<String>,
    pub logo: Option<&'a str>,
    pub contact: Option<String>,
    pub call_to_action: Option<String>,
    /// About this one site.
    pub note: Option<String>,
}

impl<'a> Agency<'a> {
    pub fn new(options: &'a RenderOptions) -> Self {
        let lines = |text: &str| {
            Some(text.trim().lines().map(shown::line).collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())
        };
        let (branding, given) = (&options.branding, |text: &Option<String>| text.as_deref().and_then(lines));
        Self {
            name: branding.name.as_deref().map(shown::line).filter(|name| !name.is_empty()),
            logo: branding.logo.as_deref().filter(|logo| logo.starts_with("data:image/")),
            contact: given(&branding.contact),
            call_to_action: given(&branding.call_to_action),
            note: given(&options.note),
        }
    }
}
