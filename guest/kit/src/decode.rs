//! From a page's bytes to its text: the header's label, else the meta tag's, else a browser's guess.
//! A byte order mark overrides them all.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;

/// Within so many bytes a tag counts wherever it stands. Past them it must be in the head, which templates fill with
/// long scripts and styles.
const EARLY_BYTES: usize = 16 * 1024;

pub fn html<'a>(body: &'a [u8], headers: &[(String, String)]) -> Cow<'a, str> {
    encoding(body, headers).decode(body).0
}

pub fn encoding(body: &[u8], headers: &[(String, String)]) -> &'static Encoding {
    declared(body, headers).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(body, true);
        detector.guess(None, Utf8Detection::Allow)
    })
}

/// None if the page names no encoding.
pub fn declared(body: &[u8], headers: &[(String, String)]) -> Option<&'static Encoding> {
    let in_header = || charset_in(crate::lookup(headers, "content-type")?.as_bytes());
    Encoding::for_bom(body).map(|(encoding, _)| encoding).or_else(in_header).or_else(|| meta_charset(body))
}

fn meta_charset(body: &[u8]) -> Option<&'static Encoding> {
    let (mut read_until, mut is_in_body) = (0, false);
    for start in memchr::memchr_iter(b'<', body) {
        let rest = &body[start..];
        let opens = |tag: &[u8]| rest.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
        if start < read_until {
            continue;
        } else if is_in_body && start > EARLY_BYTES {
            break;
        } else if opens(b"<!--") {
            read_until = start + memchr::memmem::find(&rest[2..], b"-->")?;
        } else if opens(b"<meta") {
            read_until = start + memchr::memchr(b'>', rest)?;
            if let Some(encoding) = charset_in(&body[start..read_until]) {
                // A tag that could be read as ASCII cannot be right about UTF-16.
                return Some(encoding.output_encoding());
            }
        }
        is_in_body |= opens(b"<body");
    }
    None
}

fn charset_in(text: &[u8]) -> Option<&'static Encoding> {
    let start = text.windows(7).position(|word| word.eq_ignore_ascii_case(b"charset"))?;
    let value = text[start + 7..].trim_ascii_start().strip_prefix(b"=")?;
    Encoding::for_label_no_replacement(value.split(|byte| b" \"';/".contains(byte)).find(|part| !part.is_empty())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(content_type: &str, markup: &str, text: &[u8]) -> String {
        let body = [markup.as_bytes(), text].concat();
        html(&body, &[("content-type".into(), content_type.into())]).replace(markup, "")
    }

    #[test]
    fn the_header_outranks_the_meta_tag_which_outranks_a_guess() {
        let meta = r#"<META http-equiv="Content-Type" content="text/html; charset=windows-1251">"#;
        assert_eq!(decoded("text/html", meta, b"\xc4\xe0"), "Да");
        assert_eq!(decoded("text/html; charset=\"UTF-8\"", meta, "Да".as_bytes()), "Да");
        assert_eq!(decoded("text/html", "<p>", "Да".as_bytes()), "Да");
    }

    #[test]
    fn a_page_that_declares_nothing_is_read_in_the_encoding_that_it_has() {
        for (encoding, text) in [
            (encoding_rs::WINDOWS_1251, "Ремонт стиральных машин в Алматы"),
            (encoding_rs::WINDOWS_1256, "فروشگاه لوازم خانه و آشپزخانه"),
        ] {
            assert_eq!(decoded("text/html", "<p>", &encoding.encode(text).0), text);
        }
    }

    #[test]
    fn unknown_impossible_and_commented_labels_are_passed_over() {
        for markup in ["<meta charset=ru>", "<meta charset='utf-16'>", "<!-- <meta charset=koi8-r> -->"] {
            assert_eq!(decoded("text/html", markup, "Да".as_bytes()), "Да", "{markup}");
        }
    }

    #[test]
    fn a_late_tag_counts_in_the_head_only() {
        let filler = format!("<style>{}</style><meta charset=windows-1251>", "p{}".repeat(20_000));
        assert_eq!(decoded("text/html", &filler, b"\xc4\xe0"), "Да");
        assert_eq!(decoded("text/html", &format!("<body>{filler}"), "Да".as_bytes()), "Да");
    }

    #[test]
    fn a_byte_order_mark_overrides_the_header() {
        assert_eq!(decoded("text/html; charset=utf-8", "", b"\xff\xfe\x14\x04\x30\x04"), "Да");
    }
}
