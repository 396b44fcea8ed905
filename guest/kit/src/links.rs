//! Tells what an `href` leads to, however it is mistyped.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use percent_encoding::percent_decode_str;
use url::{Position, Url};

use crate::contacts;
use crate::scan::{self, Block};
use crate::text::{self, contains_any, is_within};

#[derive(Debug, PartialEq)]
pub enum Target {
    Web(Url),
    /// `kind` is one of the link kinds of the WIT.
    Contact {
        kind: &'static str,
        well_formed: bool,
    },
    /// Scripts, share buttons, and what is no address at all.
    Other,
}

const CALL_SCHEMES: [&str; 6] = ["tel", "callto", "fax", "sip", "facetime", "skype"];
const WEBMAIL_COMPOSE: [&str; 4] =
    ["mail.google.com/mail/?view=cm", "e.mail.ru/compose", "mail.yandex.ru/compose", "/mail/deeplink/compose"];

/// What a page's addresses are relative to.
pub struct Base {
    pub url: Url,
    /// A browser sends a link's query in the page's own encoding.
    encoding: &'static Encoding,
    origin: String,
    /// The path up to its last slash.
    folder: String,
    /// It is on the web, and is no messenger's.
    is_plain_site: bool,
}

impl Base {
    pub fn new(url: Url, encoding: Option<&'static Encoding>) -> Self {
        let origin = url[..Position::BeforePath].to_owned();
        let is_plain_site = matches!(classify(&format!("{origin}/page"), None), Target::Web(_));
        let folder = url.path().trim_end_matches(|c| c != '/').to_owned();
        Self { url, encoding: encoding.unwrap_or(UTF_8), origin, folder, is_plain_site }
    }

    pub fn classify(&self, href: &str) -> Target {
        classify_in(href, Some(&self.url), self.encoding)
    }

    /// Whether a whole address is a plain path on this site, which `classify` would call a web page.
    pub fn is_own_address(&self, url: &str) -> bool {
        self.is_plain_site && url.strip_prefix(&self.origin).is_some_and(is_plain_path)
    }

    /// The address of a link that is a plain path on this site, as most are. It spares the parsing, and gives what
    /// `classify` would.
    pub fn own_address(&self, href: &str) -> Option<String> {
        let path = match href.strip_prefix(&self.origin) {
            Some(path) => Cow::Borrowed(path),
            None if is_page_file(href) => [&self.folder, href].concat().into(),
            None => href.into(),
        };
        (self.is_plain_site && is_plain_path(&path)).then(|| [self.origin.as_str(), &path].concat())
    }
}

/// Whether it is a bare name such as `prices.html`, which no one could mean for a host or a contact.
fn is_page_file(href: &str) -> bool {
    let stem = href.strip_suffix(".html").or_else(|| href.strip_suffix(".php")).unwrap_or_default();
    !stem.is_empty() && stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

/// Whether it starts at the root, needs no escaping or resolving, and cannot be a contact in disguise.
fn is_plain_path(path: &str) -> bool {
    let is_plain = |block: Block| {
        let letters = block.within(b'a', b'z') | block.within(b'A', b'Z');
        letters | block.within(b'+', b'9') | block.is(b'_') | block.is(b'?') | block.is(b'=') | block.within(b'%', b'&')
    };
    // The escapes of Cyrillic and Persian letters start with these digits, and those of ASCII do not.
    let opens_letter_escape = |block: Block| {
        block.within(b'8', b'9') | block.within(b'A', b'B') | block.within(b'a', b'b') | block.is(b'D') | block.is(b'd')
    };
    let is_odd = |first: Block, second: Block| {
        !is_plain(first) | first.is(b'/') & second.within(b'.', b'/') | first.is(b'%') & !opens_letter_escape(second)
    };
    // Only a path with one of these pairs of letters can name Cloudflare's folder or a webmail's.
    let may_name_mail = |first: Block, second: Block| {
        let is = |block: Block, letter: u8| block.is(letter) | block.is(letter.to_ascii_uppercase());
        is(first, b'g') & is(second, b'i') | is(first, b'a') & is(second, b'i')
    };
    path.starts_with('/')
        && scan::find_pair(path.as_bytes(), 0, is_odd) == path.len()
        && (scan::find_pair(path.as_bytes(), 0, may_name_mail) == path.len()
            || !contains_any(&path.to_ascii_lowercase(), &["cdn-cgi/", "mail"]))
}

pub fn classify(href: &str, base: Option<&Url>) -> Target {
    classify_in(href, base, UTF_8)
}

fn classify_in(href: &str, base: Option<&Url>, encoding: &'static Encoding) -> Target {
    let plain = plain(href);
    let (scheme, rest) = plain.split_once(':').filter(|(scheme, _)| !scheme.contains('/')).unwrap_or(("", &plain));
    if let Some(target) = by_scheme(scheme, rest).or_else(|| by_address(scheme, rest)) {
        return target;
    }
    match Url::options().base_url(base).encoding_override(Some(&|query| encoding.encode(query).0)).parse(href) {
        Ok(mut url) if matches!(url.scheme(), "http" | "https") => {
            url.set_fragment(None);
            Target::Web(url)
        }
        _ => Target::Other,
    }
}

/// Lower case, percent-decoded twice, and free of padding.
pub fn plain(href: &str) -> String {
    let once = percent_decoded(href);
    let mut lower = text::lowercase(&percent_decoded(&once));
    if scan::find(lower.as_bytes(), 0, |block| !block.within(b'!', b'~')) < lower.len() {
        lower.retain(|c| !c.is_whitespace() && !text::is_invisible(c));
    }
    lower
}

fn percent_decoded(text: &str) -> Cow<'_, str> {
    let has_escape = scan::find(text.as_bytes(), 0, |block| block.is(b'%')) < text.len();
    if has_escape { percent_decode_str(text).decode_utf8_lossy() } else { text.into() }
}

fn contact(kind: &'static str, well_formed: bool) -> Option<Target> {
    Some(Target::Contact { kind, well_formed })
}

fn by_scheme(scheme: &str, rest: &str) -> Option<Target> {
    let meant = scheme.trim_matches(|c: char| !c.is_alphabetic());
    let exact = meant == scheme;
    match meant {
        "skype" | "sip" | "facetime" if rest.contains(char::is_alphabetic) && !rest.starts_with('+') => {
            Some(Target::Other)
        }
        _ if CALL_SCHEMES.contains(&meant) => contact("phone", exact && is_dialable(rest)),
        "тел" | "tell" | "phone" | "call" | "telto" => contact("phone", false),
        "sms" | "smsto" => contact("sms", exact),
        "mailto" => contact("email", exact && rest.contains('@')),
        "mail" | "email" | "e-mail" | "malito" | "maito" => contact("email", false),
        "whatsapp" => whatsapp(rest, exact),
        "intent" if rest.contains("whatsapp") => contact("whatsapp", true),
        "viber" if rest.starts_with("//forward") => Some(Target::Other),
        "viber" => contact("viber", exact),
        "tg" if rest.starts_with("//msg") => Some(Target::Other),
        "tg" => contact("telegram", exact),
        _ => None,
    }
}

fn by_address(scheme: &str, rest: &str) -> Option<Target> {
    let absolute = matches!(scheme, "http" | "https") || rest.starts_with("//");
    let address = rest.trim_start_matches('/');
    let (host, path) = address.split_at(address.find(['/', '?', '#']).unwrap_or(address.len()));
    let host = host.trim_start_matches("www.");
    if text::contains(address, "cdn-cgi/l/email-protection") || contains_any(address, &WEBMAIL_COMPOSE) {
        return contact("email", true);
    }
    match host {
        "wa.link" | "chat.whatsapp.com" => contact("whatsapp", absolute),
        "wa.me" | "api.whatsapp.com" | "web.whatsapp.com" => whatsapp(path, absolute),
        "whatsapp.com" if path.len() > 1 => whatsapp(path, absolute),
        "viber.click" | "invite.viber.com" | "chats.viber.com" => contact("viber", absolute),
        _ if ["t.me", "telegram.me", "telegram.dog"].iter().any(|domain| is_within(host, domain)) => match path {
            _ if path.starts_with("/share") && !path[6..].starts_with(char::is_alphanumeric) => Some(Target::Other),
            "" | "/" if host.matches('.').count() == 1 => None,
            _ => contact("telegram", absolute),
        },
        // A browser takes each of these for a page of the site.
        _ if address.starts_with("tel:")
            || address.starts_with("mailto:")
            || contains_any(path, &["/tel:", "/mailto:"]) =>
        {
            contact(if address.contains("mailto:") { "email" } else { "phone" }, false)
        }
        _ if scheme.is_empty() && !rest.starts_with('/') => bare_contact(rest),
        _ if host.contains('@') && !host.contains(':') => contact("email", false),
        _ => None,
    }
}

fn bare_contact(href: &str) -> Option<Target> {
    // Most such links are files' names, and no phone ends in a letter.
    if href.ends_with(|c: char| c.is_ascii_alphabetic()) && !contacts::may_hold_email(href) {
        return None;
    }
    let number = href.trim_start_matches(|c: char| c.is_alphabetic() || c == '.');
    let prefix = href[..href.len() - number.len()].trim_end_matches('.');
    match contacts::mask(if matches!(prefix, "tel" | "тел") { number } else { href }, contacts::Kind::Address).as_ref()
    {
        contacts::PHONE_MASK => contact("phone", false),
        contacts::EMAIL_MASK => contact("email", false),
        _ => None,
    }
}

fn whatsapp(path: &str, reachable: bool) -> Option<Target> {
    let number = match path.split_once("phone=") {
        Some((_, query)) => query.split('&').next()?,
        None => path.trim_start_matches('/').trim_start_matches("c/").split(['?', '&', '/']).next()?,
    };
    let digits: String = number.chars().filter_map(text::digit).collect();
    if matches!(number, "" | "send") {
        return Some(Target::Other);
    }
    // WhatsApp wants the country code, so a trunk prefix (8 or 0) opens an error page.
    let has_trunk_prefix =
        digits.starts_with('0') || digits.len() == 11 && digits.starts_with('8') && !digits.starts_with("85");
    let is_named = digits.is_empty();
    contact("whatsapp", reachable && (is_named || !has_trunk_prefix && fits_country(&digits)))
}

fn is_dialable(rest: &str) -> bool {
    let number = rest.trim_start_matches('/').split([';', '?', ',', '#', 'p', 'w']).next().unwrap_or_default();
    let digits: String = number.chars().filter_map(text::digit).collect();
    match number.matches('+').count() {
        0 => matches!(digits.len(), 3..=8 | 10..=15),
        1 => fits_country(&digits),
        _ => false,
    }
}

fn fits_country(digits: &str) -> bool {
    // No country has such numbers: this is the 8 that is dialled at home, written after a plus.
    let is_trunk_form = digits.len() == 11 && digits.starts_with("87");
    if digits.starts_with('7') { digits.len() == 11 } else { (8..=15).contains(&digits.len()) && !is_trunk_form }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(href: &str) -> String {
        match classify(href, Some(&Url::parse("https://site.test/a/").unwrap())) {
            Target::Web(url) => url.into(),
            Target::Contact { kind, well_formed: true } => kind.into(),
            Target::Contact { kind, well_formed: false } => format!("broken {kind}"),
            Target::Other => "other".into(),
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_shortcut_agrees_with_parsing(href in "(https://site.test)?/?(a|B|7|[-+,._?=&/]|tel:|%2e|%D0%b0|%|#| ){0,8}(\\.php)?") {
            let base = Base::new(Url::parse("https://site.test/a/").unwrap(), None);
            proptest::prop_assert!(base.own_address(&href).is_none_or(|address| address == seen(&href)));
        }
    }

    #[test]
    fn each_href_gets_its_kind() {
        for (expected, hrefs) in [
            (
                "phone",
                &[
                    "tel:+77010001122", " TEL: +7%20701 000-11-22", "tel://87010001122", "tel:1414",
                    "callto:+77010001122;ext=4",
                ][..],
            ),
            (
                "broken phone",
                &[
                    "tel.:+7 701 000 11 22", "tel:++77010001122", "tel:+770100011", "tel:+87010001122", "tel:",
                    "+77010001122", "tel+77010001122", "http://tel:+77010001122", "/tel:87010001122",
                ],
            ),
            ("sms", &["sms:+77010001122?body=hi"]),
            ("email", &["mailto:a%40b.kz", "/cdn-cgi/l/email-protection#5a3b1a38"]),
            ("broken email", &["info@site.test", "mail:info@site.test", "http://info@site.test"]),
            (
                "whatsapp",
                &[
                    "https://wa.me/77010001122?text=1",
                    "https://api.whatsapp.com/send/?phone=%2B77010001122",
                    "whatsapp://send?phone=77010001122",
                    "https://wa.me/message/AB12",
                    "https://chat.whatsapp.com/X1",
                ],
            ),
            ("broken whatsapp", &["https://wa.me/87010001122", "wa.me/77010001122", "https://wa.me/07010001122"]),
            ("viber", &["viber://chat?number=%2B77010001122", "https://viber.click/77010001122"]),
            (
                "telegram",
                &["https://t.me/shop", "https://shop.t.me", "tg://resolve?phone=77010001122", "https://t.me/sharewood"],
            ),
            (
                "other",
                &[
                    "javascript:void(0)", "https://wa.me/?text=look", "https://api.whatsapp.com/send?text=1",
                    "https://t.me/share/url?url=x", "skype:shop?chat",
                ],
            ),
            ("https://site.test/a/hotel", &["hotel#top"]),
            ("https://site.test/a/20240101", &["20240101"]),
            ("https://t.me/", &["https://t.me"]),
        ] {
            for href in hrefs {
                assert_eq!(seen(href), expected, "{href}");
            }
        }
    }
}
