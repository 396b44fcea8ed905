//! Web addresses that are typed so that a browser cannot open what was meant.

const SCHEME_SLIPS: [&str; 12] = [
    "http//", "https//", "http;//", "https;//", "htp://", "htps://", "htpps://", "htts://", "ttp://", "ttps://",
    "hhttps://", "httpss://",
];
/// Without a scheme, a browser looks for these on the site itself.
const OUTSIDE_STARTS: [&str; 8] =
    ["www.", "instagram.com/", "facebook.com/", "vk.com/", "youtube.com/", "tiktok.com/", "2gis.kz/", "kaspi.kz/"];

/// What is wrong with the address: `twice`, `scheme`, `no-scheme` or `empty`.
pub fn flaw(href: &str) -> Option<&'static str> {
    fn after_scheme(address: &str) -> Option<&str> {
        address.strip_prefix("https://").or_else(|| address.strip_prefix("http://"))
    }
    let lower = kit::text::head(href, 40).to_lowercase();
    let starts_with_any = |text: &str, starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
    match after_scheme(&lower).map(|rest| rest.trim_start_matches("%20").trim_start()) {
        Some(rest) if after_scheme(rest).is_some() || starts_with_any(rest, &SCHEME_SLIPS) => Some("twice"),
        Some("" | "#") => Some("empty"),
        Some(_) => None,
        None if starts_with_any(&lower, &SCHEME_SLIPS) => Some("scheme"),
        None => starts_with_any(&lower, &OUTSIDE_STARTS).then_some("no-scheme"),
    }
}
