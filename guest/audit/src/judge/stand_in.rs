//! Home pages that stand in for a site: a hoster's stub, a white screen, or a shell that scripts fill.

use std::collections::BTreeSet;

use super::page::{BARE_PAGE_CHARS, Page};
use super::site::Site;

const PARKING_PHRASES: &[&str] = &[
    "домен припаркован",
    "домен продается",
    "домен продаётся",
    "срок регистрации домена истек",
    "срок регистрации домена истёк",
    "срок действия домена истек",
    "домен не прилинкован",
    "домен не привязан",
    "сайт заблокирован",
    "аккаунт заблокирован",
    "работа сайта приостановлена",
    "хостинг приостановлен",
    "услуга хостинга приостановлена",
    "сайт временно отключен",
    "сайт успешно создан",
    "здесь скоро будет сайт",
    "domain is for sale",
    "domain is parked",
    "domain has expired",
    "account has been suspended",
    "account suspended",
    "welcome to nginx",
    "apache2 ubuntu default page",
    "apache2 debian default page",
    "web server's default page",
    "default web site page",
    "index of /",
    "please renew your subscription",
    "domain has been assigned",
];
/// A hosting firm's own site may use those phrases, but has more to say.
const STUB_WORDS: u32 = 300;
const STUB_LINKS: usize = 5;

impl Site<'_> {
    pub fn parking_phrase(&self) -> Option<&'static str> {
        let home =
            self.front().filter(|home| home.count("words") < STUB_WORDS && own_destinations(home) <= STUB_LINKS)?;
        let said = format!("{} {}", home.title(), home.facts.text).to_lowercase();
        PARKING_PHRASES.iter().copied().find(|phrase| said.contains(phrase))
    }

    pub fn is_blank(&self) -> bool {
        self.front().is_some_and(|home| {
            let facts = home.facts;
            let has_parts = facts.links.len() + facts.forms.len() + facts.frames.len() > 0 || home.has("video");
            let has_scripts = facts.scripts.len() + facts.inline_scripts.len() > 0;
            let has_words = facts.title.is_some() || home.counted("text_chars") != Some(0);
            !has_words && home.count("images") == 0 && !has_parts && !has_scripts
        })
    }

    pub fn is_shell(&self) -> bool {
        self.front().is_some_and(|home| {
            let facts = home.facts;
            let shows_something = home.count("images") > 0
                || !facts.forms.is_empty()
                || !facts.frames.is_empty()
                || facts.links.len() > 1;
            home.count("text_chars") < BARE_PAGE_CHARS
                && own_destinations(home) <= 1
                && facts.scripts.len() + facts.inline_scripts.len() > 0
                && (home.has("app-root") || !shows_something)
        })
    }
}

fn own_destinations(page: &Page) -> usize {
    page.own_links().map(|(.., place)| place).filter(|place| **place != page.place).collect::<BTreeSet<_>>().len()
}
