//! Compares a page's contacts with each other and with what can be dialled. Only counts and flags leave here (A10, A11).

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

#[derive(Default)]
pub struct Faults {
    pub counts: BTreeMap<String, u32>,
    /// For each count of faulty links, the part of the page that the first stands in, and how it looks.
    pub spots: BTreeMap<String, String>,
    /// The numbers of the broken call links and WhatsApp links. They are compared, and not kept.
    broken_calls: BTreeSet<String>,
    broken_chats: BTreeSet<String>,
}

/// Also marks a link whose number no network has as not well formed.
pub fn find(anchors: &[Anchor], links: &mut [Link], text: &str, placeholders: &BTreeSet<String>) -> Faults {
    let mut faults = Faults::default();
    for (anchor, link) in anchors.iter().zip(links) {
        if matches!(link.kind, LinkKind::Phone | LinkKind::Whatsapp | LinkKind::Email) {
            faults.check_link(anchor, link);
        }
    }
    faults.check_text(text, placeholders);
    let has_one_cause = !faults.broken_chats.is_empty() && faults.broken_chats.is_subset(&faults.broken_calls);
    if has_one_cause && !faults.broken_chats.contains("") {
        faults.add("chat_repeats_broken_call");
    }
    faults
}

impl Faults {
    fn add(&mut self, name: impl Into<String>) {
        *self.counts.entry(name.into()).or_default() += 1;
    }

    fn add_link(&mut self, name: String, anchor: &Anchor) {
        let look = match () {
            () if anchor.text.is_empty() => "icon",
            () if anchor.text.contains('@') || digits(&anchor.text).len() >= LOCAL_DIGITS => "contact",
            () => "words",
        };
        let spot = || format!("{} {look}", anchor.position.region.as_ref());
        self.spots.entry(format!("spot_{name}")).or_insert_with(spot);
        self.add(name);
    }

    /// Each link is counted for one fault at most, so that one slip does not become several findings.
    fn check_link(&mut self, anchor: &Anchor, link: &mut Link) {
        let (href, kind) = (kit::links::plain(&anchor.href), link.kind);
        let after_name = href.split_once("phone=").map_or(&*href, |(_, number)| number);
        let target = after_name.split(['?', '&', ';']).next().unwrap_or_default();
        // A short link, a group's invitation or a username holds no number.
        let is_coded = contains_any(target, &["/message/", "/qr/", "wa.link", "chat.whatsapp", "/channel/"])
            || target.split_once("wa.me/").is_some_and(|(_, name)| kit::links::is_whatsapp_username(name));
        let is_mail = kind == LinkKind::Email;
        let number =
            if is_mail || is_coded { String::new() } else { digits(target.split(',').next().unwrap_or_default()) };
        let is_sample =
            if is_mail { is_sample_mailbox(target) } else { is_sample_number(&number) || target.contains("xxx") };
        if is_blank_number(&number) {
            self.add("blank_numbers");
        }
        if !is_mail && contacts::count(&anchor.text).0 > 0 {
            self.add("phones_in_links");
        }
        link.well_formed &= is_sample || !has_unknown_code(&number);
        if is_sample {
            self.add_link(format!("placeholder_{}", if is_mail { "email" } else { "phone" }), anchor);
        } else if !link.well_formed {
            let flaw = flaw(&number, target.contains('+') || kind == LinkKind::Whatsapp);
            self.add_link(format!("broken_{}_{flaw}", kind.as_ref()), anchor);
            match kind {
                LinkKind::Phone => self.broken_calls.insert(number),
                LinkKind::Whatsapp => self.broken_chats.insert(number),
                _ => false,
            };
        } else {
            if !is_mail {
                self.add("working_numbers");
            }
            if kind == LinkKind::Phone && anchor.promises_only_whatsapp() {
                self.add_link("broken_whatsapp_dials".into(), anchor);
            } else if shows_another(anchor, kind, target, &number) {
                self.add_link(format!("mismatch_{}", kind.as_ref()), anchor);
            }
        }
    }

    fn check_text(&mut self, text: &str, placeholders: &BTreeSet<String>) {
        for name in ["phones_in_text", "emails_in_text"] {
            self.counts.insert(name.into(), 0);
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
                self.add(format!("placeholder_{}", if is_phone { "phone" } else { "email" }));
                if is_phone && is_blank_number(&digits(found)) {
                    self.add("blank_numbers");
                }
            } else if is_phone {
                self.add("working_numbers");
            }
            self.add(if is_phone { "phones_in_text" } else { "emails_in_text" });
        }
    }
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
    is_sample_number(number)
        && (has_unknown_code(number) || number.ends_with("000000000") || number.ends_with("999999999"))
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

/// A link that shows a sample does not count, because the sample is reported as such.
fn shows_another(anchor: &Anchor, kind: LinkKind, target: &str, number: &str) -> bool {
    let text = anchor.text.as_str();
    let shows_sample = is_sample_number(&digits(text)) || is_sample_mailbox(&text.to_lowercase());
    if shows_sample || text.chars().nth(MAX_SHOWN_CHARS).is_some() {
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
        let is_beside_caption =
            anchor.pieces.split_whitespace().any(|piece| target.strip_prefix("mailto:") == Some(&piece.to_lowercase()));
        return target.contains('@')
            && !is_beside_caption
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
