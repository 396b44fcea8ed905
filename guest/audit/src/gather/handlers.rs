//! Whether a page's scripts could give a button with no address something to do.

use kit::text::contains_any;

use crate::vendors::{self, Role};

/// The starts of the file names of libraries that handle no button unless other code tells them to.
const IDLE_LIBRARIES: [&str; 15] = [
    "jquery.js", "jquery.min.", "jquery-1", "jquery-2", "jquery-3", "jquery-migrate", "bootstrap.", "popper.",
    "swiper", "slick.", "owl.carousel", "aos.", "wow.", "lazysizes", "email-decode",
];
const IDLE_HOSTS: [&str; 3] = ["kit.fontawesome.com", "cdn.tailwindcss.com", "/recaptcha/"];
/// Inline code with one of these may handle a click, or load code that does.
const HANDLER_MARKS: [&str; 8] =
    ["click", "createelement", "document.write", "import", "modal", "popup", "fancybox", "href"];

/// `addresses` are those of the external scripts, and `sources` the inline ones.
pub fn may_handle_clicks(addresses: &[String], sources: &[String]) -> bool {
    let is_idle_file = |address: &str| {
        let name = address.split('?').next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
        IDLE_LIBRARIES.iter().any(|library| name.starts_with(library))
            || contains_any(address, &IDLE_HOSTS)
            || only_counts(address)
    };
    let is_idle_source = |source: &str| {
        !contains_any(source, &HANDLER_MARKS)
            || only_counts(source) && !contains_any(source, &["'click'", "\"click\"", ".click(", "onclick"])
    };
    addresses.iter().any(|address| !is_idle_file(&address.to_lowercase()))
        || sources.iter().any(|source| !is_idle_source(&source.to_lowercase()))
}

fn only_counts(code: &str) -> bool {
    let found = vendors::loaded_in(code);
    !found.is_empty() && found.iter().all(|vendor| matches!(vendor.role, Role::Counter | Role::Pixel))
}
