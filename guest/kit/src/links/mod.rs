//! Tells what an `href` leads to, however it is mistyped.

mod base;
mod contact;

use std::borrow::Cow;

pub use base::Base;
use encoding_rs::{Encoding, UTF_8};
use percent_encoding::percent_decode_str;
use url::Url;

use crate::{scan, text};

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

pub fn classify(href: &str, base: Option<&Url>) -> Target {
    classify_in(href, base, UTF_8)
}

fn classify_in(href: &str, base: Option<&Url>, encoding: &'static Encoding) -> Target {
    let plain = plain(href);
    let (scheme, rest) = plain.split_once(':').filter(|(scheme, _)| !scheme.contains('/')).unwrap_or(("", &plain));
    if let Some(target) = contact::by_scheme(scheme, rest).or_else(|| contact::by_address(scheme, rest)) {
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
        fn the_shortcut_agrees_with_parsing(href in "(https://site.test)?/?(a|B|7|[-+,._?=&/]|tel:|wa\\.me/7|t\\.me/|%2e|%D0%b0|%|#| ){0,8}(\\.php)?") {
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
            (
                "broken whatsapp",
                &["https://wa.me/87010001122", "/wa.me/77010001122", "wa.me/77010001122", "https://wa.me/07010001122"],
            ),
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
