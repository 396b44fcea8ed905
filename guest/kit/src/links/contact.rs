//! Links that call or write to someone, and whether they would work.

use super::target::{ContactKind, Target};
use crate::contacts;
use crate::text::{self, contains_any, is_within};

const CALL_SCHEMES: [&str; 6] = ["tel", "callto", "fax", "sip", "facetime", "skype"];
const WEBMAIL_COMPOSE: [&str; 4] =
    ["mail.google.com/mail/?view=cm", "e.mail.ru/compose", "mail.yandex.ru/compose", "/mail/deeplink/compose"];

fn contact(kind: ContactKind, well_formed: bool) -> Option<Target> {
    Some(Target::Contact { kind, well_formed })
}

pub fn by_scheme(scheme: &str, rest: &str) -> Option<Target> {
    let meant = scheme.trim_matches(|c: char| !c.is_alphabetic());
    let exact = meant == scheme;
    match meant {
        "skype" | "sip" | "facetime" if rest.contains(char::is_alphabetic) && !rest.starts_with('+') => {
            Some(Target::Other)
        }
        _ if CALL_SCHEMES.contains(&meant) => contact(ContactKind::Phone, exact && is_dialable(rest)),
        "тел" | "tell" | "phone" | "call" | "telto" => contact(ContactKind::Phone, false),
        "sms" | "smsto" => contact(ContactKind::Sms, exact),
        "mailto" => contact(ContactKind::Email, exact && rest.contains('@')),
        "mail" | "email" | "e-mail" | "malito" | "maito" => contact(ContactKind::Email, false),
        "whatsapp" => whatsapp(rest, exact),
        "intent" if rest.contains("whatsapp") => contact(ContactKind::Whatsapp, true),
        "viber" if rest.starts_with("//forward") => Some(Target::Other),
        "viber" => contact(ContactKind::Viber, exact),
        "tg" if rest.starts_with("//msg") => Some(Target::Other),
        "tg" => contact(ContactKind::Telegram, exact),
        _ => None,
    }
}

pub fn by_address(scheme: &str, rest: &str) -> Option<Target> {
    let absolute = matches!(scheme, "http" | "https") || rest.starts_with("//");
    let address = rest.trim_start_matches('/');
    let (host, path) = address.split_at(address.find(['/', '?', '#']).unwrap_or(address.len()));
    let host = host.trim_start_matches("www.");
    if text::contains(address, "cdn-cgi/l/email-protection") || contains_any(address, &WEBMAIL_COMPOSE) {
        return contact(ContactKind::Email, true);
    }
    match host {
        "wa.link" | "chat.whatsapp.com" => contact(ContactKind::Whatsapp, absolute),
        "wa.me" | "api.whatsapp.com" | "web.whatsapp.com" => whatsapp(path, absolute),
        "whatsapp.com" if path.len() > 1 => whatsapp(path, absolute),
        "viber.click" | "invite.viber.com" | "chats.viber.com" => contact(ContactKind::Viber, absolute),
        _ if ["t.me", "telegram.me", "telegram.dog"].iter().any(|domain| is_within(host, domain)) => match path {
            _ if path.starts_with("/share") && !path[6..].starts_with(char::is_alphanumeric) => Some(Target::Other),
            "" | "/" if host.matches('.').count() == 1 => None,
            _ => contact(ContactKind::Telegram, absolute),
        },
        // A browser takes each of these for a page of the site.
        _ if address.starts_with("tel:")
            || address.starts_with("mailto:")
            || contains_any(path, &["/tel:", "/mailto:"]) =>
        {
            contact(if address.contains("mailto:") { ContactKind::Email } else { ContactKind::Phone }, false)
        }
        _ if scheme.is_empty() && !rest.starts_with('/') => bare_contact(rest),
        _ if host.contains('@') && !host.contains(':') => contact(ContactKind::Email, false),
        _ => None,
    }
}

fn bare_contact(href: &str) -> Option<Target> {
    let number = href.trim_start_matches(|c: char| c.is_alphabetic() || c == '.');
    let prefix = href[..href.len() - number.len()].trim_end_matches('.');
    match contacts::mask(if matches!(prefix, "tel" | "тел") { number } else { href }, contacts::Kind::Address).as_ref()
    {
        contacts::PHONE_MASK => contact(ContactKind::Phone, false),
        contacts::EMAIL_MASK => contact(ContactKind::Email, false),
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
    let is_named = digits.is_empty() || is_whatsapp_username(number);
    contact(ContactKind::Whatsapp, reachable && (is_named || !has_trunk_prefix && fits_country(&digits)))
}

/// Whether the part after `wa.me/` is a username. A word before a whole number, as in `tel77010001122`, is a slip.
pub fn is_whatsapp_username(name: &str) -> bool {
    const NUMBER_DIGITS: usize = 9;
    let name = name.trim_start_matches('@');
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c))
        && name.chars().filter(char::is_ascii_digit).count() < NUMBER_DIGITS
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
