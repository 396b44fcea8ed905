//! The version of the platform that a page is built with.

use kit::text::{contains, contains_any};

/// These folders came with WordPress 5.0. Beside them, an older version is one that a security plugin has made up.
const BLOCK_EDITOR_FOLDERS: [&str; 2] = ["/wp-includes/css/dist/", "/wp-includes/js/dist/"];

/// The platform's id, and its major and minor version. `loaded` is all that the page loads, in lower case.
pub fn find(loaded: &str) -> Option<(&'static str, u32, u32)> {
    let generated = |platform: &'static str| {
        let (_, rest) = loaded.split_once(&format!("generator:{platform}"))?;
        let version = rest.trim_start_matches(['!', ' ']).split([' ', '\n', '-']).next()?;
        let mut parts = version.split('.').map(str::parse);
        Some((platform, parts.next()?.ok()?, parts.next().and_then(Result::ok).unwrap_or(0)))
    };
    let wordpress =
        generated("wordpress").filter(|(_, major, _)| *major >= 5 || !contains_any(loaded, &BLOCK_EDITOR_FOLDERS));
    // Since 1.7 Joomla names no version, but only Joomla 3 has this folder.
    let joomla_3 = || contains(loaded, "/media/jui/js/").then_some(("joomla", 3, 0));
    wordpress.or_else(|| generated("drupal")).or_else(|| generated("joomla")).or_else(joomla_3)
}
