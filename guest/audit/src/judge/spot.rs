//! Adds to evidence what lets an owner find the very link or form on its page.

use kit::lookup;

use super::page::Page;
use crate::wit::audit_types::Evidence;
use crate::wit::page_types::{Form, Link};

impl Evidence {
    pub(super) fn of_link(self, page: &Page, link: &Link) -> Self {
        self.with("text", &link.text).in_region(page, lookup(&link.extra, "region").unwrap_or("body"))
    }

    /// A contact link's address and text are not recorded (A11), so flags of the page locate the first link with each
    /// fault.
    pub(super) fn of_counted_link(self, page: &Page, count: &str) -> Self {
        match lookup(&page.facts.extra, &format!("spot_{count}")).and_then(|spot| spot.split_once(' ')) {
            Some((region, look)) => self.with("look", look).in_region(page, region),
            None => self,
        }
    }

    pub(super) fn of_form(self, page: &Page, form: &Form) -> Self {
        let has = |kind: &str| form.fields.iter().any(|field| field == kind);
        let look = match () {
            () if has("tel") => "phone-form",
            () if has("textarea") => "message-form",
            () if has("email") => "mail-form",
            () => "form",
        };
        self.with("look", look).in_region(page, lookup(&form.extra, "region").unwrap_or("body"))
    }

    /// Where the markup names no header or no footer, what seems to be the body may be either.
    fn in_region(self, page: &Page, region: &str) -> Self {
        if region == "body" && !page.has("header-and-footer") { self } else { self.with("region", region) }
    }
}
