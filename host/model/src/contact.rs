//! Finds what can be tapped in an agency's contact line: phones, mailboxes, WhatsApp and web addresses.

use crate::Site;
use crate::firm::cells;

/// Words that make the number beside them a WhatsApp number.
const WHATSAPP_WORDS: [&str; 5] = ["whatsapp", "ватсап", "вотсап", "уатсап", "wa"];

/// A stretch of the contact line, with the address that a tap on it opens.
#[derive(Clone, Debug, PartialEq)]
pub struct ContactPart {
    pub text: String,
    pub address: Option<String>,
}

/// Splits the line into parts, which together are the whole line.
pub fn parts(line: &str) -> Vec<ContactPart> {
    let mut links: Vec<(usize, &str, String)> = Vec::new();
    let start_of = |inner: &str| inner.as_ptr() as usize - line.as_ptr() as usize;
    for word in line.split_whitespace().map(|word| word.trim_matches(|c: char| ",;.()<>«»".contains(c))) {
        links.extend(address_of(word).map(|address| (start_of(word), word, address)));
    }
    let numbers: Vec<_> =
        cells::numbers_in(line).filter_map(|written| Some((written, cells::dialled(written, false)?))).collect();
    for (written, dialled) in numbers {
        let start = start_of(written);
        if links.iter().all(|(at, text, _)| start + written.len() <= *at || at + text.len() <= start) {
            let is_whatsapp = is_beside_whatsapp(&line[..start], &line[start + written.len()..]);
            let address =
                if is_whatsapp { format!("https://wa.me/{}", &dialled[1..]) } else { format!("tel:{dialled}") };
            links.push((start, written, address));
        }
    }
    links.sort();
    let (mut parts, mut end) = (Vec::new(), 0);
    for (start, text, address) in links {
        parts.push(ContactPart { text: line[end..start].into(), address: None });
        parts.push(ContactPart { text: text.into(), address: Some(address) });
        end = start + text.len();
    }
    parts.push(ContactPart { text: line[end..].into(), address: None });
    parts.retain(|part| !part.text.is_empty());
    parts
}

fn address_of(word: &str) -> Option<String> {
    if let Some((name, host)) = word.split_once('@') {
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "._+-".contains(c));
        return (is_name && !host.contains(['/', '?', ':']) && host.parse::<Site>().is_ok())
            .then(|| format!("mailto:{word}"));
    }
    // «ул.Абая» has the form of a Cyrillic domain, so only an ASCII word is taken for an address without its scheme.
    let has_scheme = word.starts_with("http://") || word.starts_with("https://");
    (word.parse::<Site>().is_ok() && (has_scheme || word.is_ascii()))
        .then(|| if has_scheme { word.into() } else { format!("https://{word}") })
}

/// Whether the word before a number, or one in brackets after it, names WhatsApp.
fn is_beside_whatsapp(before: &str, after: &str) -> bool {
    let is_whatsapp = |word: Option<&String>| word.is_some_and(|word| WHATSAPP_WORDS.contains(&word.as_str()));
    let (before, after) = (before.rsplit([',', ';', '\n', ')']).next().unwrap_or_default(), after.trim_start());
    is_whatsapp(cells::words(before).last()) || after.starts_with('(') && is_whatsapp(cells::words(after).first())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_contact_gets_its_address_and_no_text_is_lost() {
        for (line, expected) in [
            ("Тел. 8 (727) 250-00-01, WhatsApp: +7 701 555 01 99", "tel:+77272500001 https://wa.me/77015550199"),
            ("+7 701 555 01 99 (WhatsApp), 87015550198", "https://wa.me/77015550199 tel:+77015550198"),
            ("hello@luch.example; wa.me/77015550199.", "mailto:hello@luch.example https://wa.me/77015550199"),
            ("Алматы, ул.Абая 150, с 9 до 18, @luch, javascript:alert(1)", ""),
        ] {
            let parts = parts(line);
            assert_eq!(Vec::from_iter(parts.iter().filter_map(|part| part.address.as_deref())).join(" "), expected);
            assert_eq!(parts.iter().map(|part| part.text.as_str()).collect::<String>(), line);
        }
    }
}
