//! Compares a page's contacts with each other and with what can be dialled. Only counts leave here (A10, A11).

use std::collections::{BTreeMap, BTreeSet};

use kit::contacts::{self, Kind, PHONE_MASK};
use kit::text::{contains_any, digit};

use super::anchors::Anchor;
use crate::wit::page_types::{Link, LinkKind};

/// A longer link is a whole block, and not a number or an address that is shown.
const MAX_SHOWN_CHARS: usize = 80;
/// A number without its city's code has at least so many digits, and one with it has so many.
const LOCAL_DIGITS: usize = 6;
const NATIONAL_DIGITS: usize = 10;
const SAMPLE_DOMAINS: [&str; 9] = [
    "example.", "yourdomain.", "yoursite.", "yourcompany.", "your-domain.", "domain.com", "mysite.com", "company.com",
    "website.com",
];
/// What stands before a number that only shows how to fill in a form.
const HINT_WORDS: [&str; 6] = ["формат", "пример", "образец", "мысалы", "example", "e.g"];
const HINT_REACH: usize = 80;

/// Also marks a link whose number no network has as not well formed.
pub fn count(
    anchors: &[Anchor],
    links: &mut [Link],
    text: &str,
    placeholders: &BTreeSet<String>,
) -> BTreeMap<String, u32> {
    let mut counts = BTreeMap::<String, u32>::new();
    let mut add = |name: String| *counts.entry(name).or_default() += 1;
    for (anchor, link) in anchors
        .iter()
        .zip(links)
        .filter(|(_, link)| matches!(link.kind, LinkKind::Phone | LinkKind::Whatsapp | LinkKind::Email))
    {
        let (href, kind) = (kit::links::plain(&anchor.href), link.kind);
        let target = href
            .split_once("phone=")
            .map_or(&*href, |(_, number)| number)
            .split(['?', '&', ';'])
            .next()
            .unwrap_or_default();
        // A short link or a group's invitation holds no number.
        let is_coded = contains_any(target, &["/message/", "/qr/", "wa.link", "chat.whatsapp", "/channel/"]);
        let number = if kind == LinkKind::Email || is_coded {
            String::new()
        } else {
            digits(target.split(',').next().unwrap_or_default())
        };
        let is_sample = if kind == LinkKind::Email {
            is_sample_mailbox(target)
        } else {
            is_sample_number(&number) || target.contains("xxx")
        };
        if is_blank_number(&number) {
            add("blank_numbers".into());
        }
        link.well_formed &= is_sample || !has_unknown_code(&number);
        if is_sample {
            add(format!("placeholder_{}", if kind == LinkKind::Email { "email" } else { "phone" }));
        } else if !link.well_formed {
            add(format!(
                "broken_{}_{}",
                kind.as_ref(),
                flaw(&number, target.contains('+') || kind == LinkKind::Whatsapp)
            ));
        } else if kind != LinkKind::Email {
            add("working_numbers".into());
        }
        if link.well_formed && shows_another(&anchor.text, kind, target, &number) {
            add(format!("mismatch_{}", kind.as_ref()));
        }
    }
    for (bytes, mask) in contacts::find(text, Kind::Prose) {
        let (found, is_phone) = (&text[bytes.clone()], mask == PHONE_MASK);
        let before = &text[text.floor_char_boundary(bytes.start.saturating_sub(HINT_REACH))..bytes.start];
        let is_sample =
            if is_phone { is_sample_number(&digits(found)) } else { is_sample_mailbox(&found.to_lowercase()) };
        // Builders repeat a field's placeholder as text, to animate it.
        if is_sample && placeholders.contains(found) {
            continue;
        } else if is_sample && !contains_any(&before.to_lowercase(), &HINT_WORDS) {
            add(format!("placeholder_{}", if is_phone { "phone" } else { "email" }));
            if is_phone && is_blank_number(&digits(found)) {
                add("blank_numbers".into());
            }
        } else if is_phone {
            add("working_numbers".into());
        }
        add(if is_phone { "phones_in_text" } else { "emails_in_text" }.into());
    }
    counts.entry("phones_in_text".into()).or_default();
    counts.entry("emails_in_text".into()).or_default();
    counts
}

fn digits(text: &str) -> String {
    text.chars().filter_map(digit).collect()
}

fn last(number: &str, count: usize) -> &str {
    &number[number.len().saturating_sub(count)..]
}

/// Firms pay for numbers such as 777-77-77, so repeated digits alone prove nothing.
fn is_sample_number(number: &str) -> bool {
    let national = last(number, NATIONAL_DIGITS);
    national.len() == NATIONAL_DIGITS
        && (national.ends_with("0000000")
            || national.contains("1234567")
            || national.bytes().all(|digit| digit == national.as_bytes()[0]))
}

/// A sample that no one could have bought either, as 701 000-00-00 could be.
fn is_blank_number(number: &str) -> bool {
    is_sample_number(number) && (number.ends_with("000000000") || number.ends_with("999999999"))
}

fn is_sample_mailbox(address: &str) -> bool {
    address.split_once('@').is_some_and(|(name, domain)| {
        SAMPLE_DOMAINS.iter().any(|sample| domain.starts_with(sample))
            || ["example", "youremail", "yourname"].contains(&name.trim_start_matches("mailto:"))
    })
}

/// Under +7, no code of Kazakhstan or Russia starts with these.
fn has_unknown_code(number: &str) -> bool {
    number.len() == NATIONAL_DIGITS + 1 && number.starts_with('7') && number[1..].starts_with(['0', '1', '2', '5'])
}

/// What is wrong with a number that cannot be reached.
fn flaw(number: &str, needs_country: bool) -> &'static str {
    match number.len() {
        11.. if needs_country && number.starts_with(['8', '0']) => "prefix",
        ..=NATIONAL_DIGITS => "short",
        12.. if number.starts_with(['7', '8']) => "long",
        _ if has_unknown_code(number) => "code",
        _ => "spelling",
    }
}

fn shows_another(text: &str, kind: LinkKind, target: &str, number: &str) -> bool {
    if text.chars().nth(MAX_SHOWN_CHARS).is_some() {
        return false;
    }
    let found = contacts::find(text, Kind::Prose);
    let shown = |is_phone: bool| {
        found.iter().filter(move |(_, mask)| (*mask == PHONE_MASK) == is_phone).map(|(bytes, _)| &text[bytes.clone()])
    };
    if kind == LinkKind::Email {
        // An address that is spelled out against robots, or scrambled by Cloudflare, cannot be compared.
        let mailboxes: Vec<_> = shown(false)
            .filter(|it| it.is_ascii() && it.contains('@') && !it.contains(' '))
            .map(str::to_lowercase)
            .collect();
        return target.contains('@')
            && !mailboxes.is_empty()
            && !mailboxes.iter().any(|mailbox| target.contains(mailbox));
    }
    let is_bare_number = text.chars().all(|c| digit(c).is_some() || " +-–‑().".contains(c));
    let is_covered = text.contains(['*', 'X', 'Х', '…']) || text.contains("...");
    let all = digits(text);
    let is_comparable =
        number.len() >= LOCAL_DIGITS && all.len() >= LOCAL_DIGITS && (is_bare_number || shown(true).next().is_some());
    let agrees = |shown: &str| number.ends_with(last(shown, NATIONAL_DIGITS));
    is_comparable
        && !is_covered
        && !all.contains(last(number, NATIONAL_DIGITS))
        && !agrees(&all)
        && !shown(true).any(|it| agrees(&digits(it)))
}
