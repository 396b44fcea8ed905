//! Tells what an `href` leads to, however it is mistyped.

mod contact;
mod target;

pub use contact::is_whatsapp_username;
use encoding_rs::{Encoding, UTF_8};
use percent_encoding::percent_decode_str;
pub use target::{ContactKind, Target};
use url::Url;

use crate::text;

pub fn classify(href: &str, base: Option<&Url>) -> Target {
    classify_in(href, base, UTF_8)
}

/// A browser sends a link's query in the page's own `encoding`.
pub fn classify_in(href: &str, base: Option<&Url>, encoding: &'static Encoding) -> Target {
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
    let once = percent_decode_str(href).decode_utf8_lossy();
    let mut lower = percent_decode_str(&once).decode_utf8_lossy().to_lowercase();
    lower.retain(|character| !character.is_whitespace() && !text::is_invisible(character));
    lower
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(href: &str) -> String {
        match classify(href, Some(&Url::parse("https://site.test/a/").unwrap())) {
            Target::Web(url) => url.into(),
            Target::Contact { kind, well_formed: true } => format!("{kind:?}").to_lowercase(),
            Target::Contact { kind, well_formed: false } => format!("broken {kind:?}").to_lowercase(),
            Target::Other => "other".into(),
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
                    "https://wa.me/obuv.almaty24",
                    "https://chat.whatsapp.com/X1",
                ],
            ),
            (
                "broken whatsapp",
                &[
                    "https://wa.me/87010001122", "/wa.me/77010001122", "wa.me/77010001122",
                    "https://wa.me/07010001122", "https://wa.me/tel87010001122",
                ],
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
