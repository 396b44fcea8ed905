//! Tells challenges, stubs and forwarders from a site's real pages.

mod bare_page;
#[cfg(test)]
mod tests;
mod vendors;

use bare_page::BarePage;
use kit::lookup;
use kit::text::contains_any;
use url::Url;

use crate::wit::common::Document;
use crate::wit::screening::Challenge;
use crate::wit::screening::{ShortPage, Verdict};

const CHALLENGE_PHRASES: [&str; 22] = [
    "not a robot", "not a bot", "are you a robot", "you are human", "you're human", "you are a human",
    "bot verification", "human verification", "checking your browser", "verifying your browser", "ddos protection by",
    "request is being verified", "javascript and cookies to continue", "вы не робот", "я не робот",
    "проверка браузера", "вашего браузера перед", "проверяем ваш браузер", "робот емес", "ربات نیست", "بررسی مرورگر",
    "مرورگر شما بررسی",
];
const NOT_FOUND_PHRASES: [&str; 14] = [
    "404", "not found", "no longer", "no results", "no products", "не найден", "не существует", "снят с", "табылмады",
    "یافت نشد", "پیدا نشد", "وجود ندارد", "موجود نیست", "حذف شده",
];
const OUTAGE_PHRASES: [&str; 14] = [
    "maintenance", "back soon", "unavailable", "error", "suspended", "технические работы", "обслуживани", "недоступен",
    "ошибка", "تعمیر", "بروزرسانی", "به‌روزرسانی", "در دسترس نیست", "خطا",
];
/// Frameworks set these on every answer, also on one that loops by mistake.
const SESSION_COOKIES: [&str; 5] = ["sess", "xsrf", "csrf", "sid", "lang"];
/// A page with more to say than this is worth reading, though it refreshes later.
const FORWARDER_CHARS: usize = 200;

pub fn screen(answer: &Document) -> Verdict {
    let stopped_by = |found| Verdict { challenge: Some(found), short_page: None, forward: None };
    let challenge = |vendor: &str| stopped_by(Challenge { is_login: false, vendor: vendor.into() });
    let nothing = Verdict { challenge: None, short_page: None, forward: None };
    if let Some(found) = vendors::find(answer) {
        return stopped_by(found);
    }
    let Ok(url) = Url::parse(&answer.url) else { return nothing };
    if (300..400).contains(&answer.status) {
        let leads_back =
            lookup(&answer.headers, "location").is_some_and(|target| url.join(target).as_ref() == Ok(&url));
        return if leads_back && sets_own_cookie(answer) { challenge("a cookie test") } else { nothing };
    }
    let Some(page) = BarePage::read(answer, &url).filter(|_| !matches!(answer.status, 404 | 410)) else {
        return nothing;
    };
    let says = |phrases: &[&str]| contains_any(&page.words, phrases);
    let is_stub = !page.has_content && !page.is_app_shell;
    let sets_cookie = page.sets_cookie || answer.status == 200 && sets_own_cookie(answer);
    if is_stub && page.links <= 1 && sets_cookie && page.reloads && page.words.chars().count() <= FORWARDER_CHARS {
        return challenge("a cookie test");
    } else if is_stub && says(&CHALLENGE_PHRASES) && (page.has_script || page.has_form || answer.status >= 400) {
        return challenge("a test for robots");
    }
    let forward = page.refresh.as_ref().filter(|(seconds, target)| {
        answer.status == 200 && *target != url && (*seconds <= 1.0 || page.words.chars().count() <= FORWARDER_CHARS)
    });
    let short_page = ShortPage {
        fingerprint: fingerprint(&page.words),
        is_interactive: page.is_interactive() && !says(&OUTAGE_PHRASES),
        is_outage: says(&OUTAGE_PHRASES),
    };
    let short_page = (is_stub && !says(&NOT_FOUND_PHRASES)).then_some(short_page);
    Verdict { challenge: None, short_page, forward: forward.map(|(_, target)| target.to_string()) }
}

fn sets_own_cookie(answer: &Document) -> bool {
    let mut names = answer.headers.iter().filter(|(name, _)| name == "set-cookie");
    names.any(|(_, name)| !contains_any(&name.to_lowercase(), &SESSION_COOKIES))
}

/// A challenge often shows a request's id, its time or our address. A page's own number is shorter.
fn fingerprint(words: &str) -> u64 {
    let is_id = |word: &&str| word.len() >= 8 && word.contains(|c: char| c.is_ascii_digit()) && !word.contains('/');
    kit::text::fingerprint(&words.split(' ').filter(|word| !is_id(word)).collect::<Vec<_>>().join(" "))
}
