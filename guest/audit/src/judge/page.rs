//! A page that answered 200 with HTML, as the checks see it.

use crate::wit::page_types::LinkKind;
use kit::lookup;
use kit::text::contains_any;
use url::Url;

use crate::address::Place;
use crate::topics;
use crate::wit::audit_types::Page as Record;
use crate::wit::page_types::{Form, Link, PageFacts};

const ENGINE_NAMES: [&str; 4] = ["robots", "yandex", "yandexbot", "googlebot"];
/// Directives with a value; any other word before a colon in X-Robots-Tag names a bot.
const VALUED_DIRECTIVES: [&str; 4] = ["max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"];
const NOT_FOUND_WORDS: [&str; 5] = ["404", "найдена", "найдено", "табылмады", "found"];
const APOLOGY_WORDS: [&str; 20] = [
    "страница", "запрашиваемая", "такая", "не", "ничего", "ошибка", "извините", "упс", "к", "сожалению", "бет",
    "парақ", "ештеңе", "қате", "page", "not", "nothing", "error", "oops", "sorry",
];
const NOT_FOUND_PHRASES: [&str; 6] = [
    "страница не найдена", "страницы не существует", "страница не существует", "бет табылмады", "page not found",
    "ошибка 404",
];
/// An article about such an error has more to say.
const ERROR_PAGE_WORDS: u32 = 80;
const FORMALITY_TITLES: [&str; 12] = [
    "конфиденциальности",
    "согласие на",
    "обработки персональных",
    "публичная оферта",
    "договор оферты",
    "пользовательское соглашение",
    "спасибо за",
    "құпиялылық",
    "дербес дерек",
    "privacy policy",
    "terms of",
    "cookie policy",
];
pub const BARE_PAGE_CHARS: u32 = 100;

/// A link, with the address and the place that it leads to.
pub type WebLink<'a> = (&'a Link, Url, Place);

pub struct Page<'a> {
    pub record: &'a Record,
    pub facts: &'a PageFacts,
    pub url: Url,
    pub place: Place,
    pub web_links: Vec<WebLink<'a>>,
}

impl<'a> Page<'a> {
    pub fn new(record: &'a Record) -> Option<Self> {
        let facts = record.facts.as_ref().filter(|_| record.status == Some(200))?;
        let url = Url::parse(&record.url).ok()?;
        let web_link = |link: &'a Link| {
            let url = Url::parse(link.url.as_ref()?).ok()?;
            let place = Place::of(&url);
            Some((link, url, place))
        };
        Some(Self {
            record,
            facts,
            place: Place::of(&url),
            url,
            web_links: facts.links.iter().filter_map(web_link).collect(),
        })
    }

    pub fn count(&self, name: &str) -> u32 {
        self.counted(name).unwrap_or(0)
    }

    pub fn has(&self, sign: &str) -> bool {
        self.facts.signs.iter().any(|seen| seen == sign)
    }

    pub fn title(&self) -> &'a str {
        self.facts.title.as_deref().unwrap_or_default()
    }

    pub fn open_graph(&self, property: &str) -> Option<&'a str> {
        lookup(&self.facts.open_graph, property)
    }

    pub fn is_secure(&self) -> bool {
        self.url.scheme() == "https"
    }

    pub fn links_of(&self, kinds: &'static [LinkKind]) -> impl Iterator<Item = &'a Link> + use<'a> {
        self.facts.links.iter().filter(|link| kinds.contains(&link.kind))
    }

    pub fn own_links(&self) -> impl Iterator<Item = &WebLink<'a>> {
        self.web_links
            .iter()
            .filter(|(_, url, place)| place.domain == self.place.domain && url.port() == self.url.port())
    }

    pub fn lead_forms(&self) -> impl Iterator<Item = &'a Form> + use<'a> {
        self.facts.forms.iter().filter(|form| match lookup(&form.extra, "purpose") {
            Some(purpose) => purpose == "lead",
            None => form.fields.iter().any(|field| ["tel", "email", "textarea"].contains(&field.as_str())),
        })
    }

    pub fn canonical(&self) -> Option<Url> {
        Url::parse(self.facts.canonicals.first()?).ok()
    }

    pub fn is_self_canonical(&self) -> bool {
        self.canonical().is_none_or(|canonical| Place::of(&canonical) == self.place)
    }

    /// The first of `directives` that a meta tag or X-Robots-Tag gives to Yandex or Google.
    pub fn directive(&self, directives: &[&str]) -> Option<String> {
        let tags = self.facts.robots.iter().map(|(bot, rules)| (bot.as_str(), rules.as_str()));
        let headers = self
            .record
            .headers
            .iter()
            .filter(|(name, _)| name == "x-robots-tag")
            .map(|(_, rules)| ("robots", rules.as_str()));
        tags.chain(headers)
            .flat_map(|(bot, rules)| engine_directives(bot, rules))
            .find(|given| directives.contains(&given.as_str()))
    }

    pub fn noindex(&self) -> Option<String> {
        self.directive(&["noindex", "none"])
    }

    /// Whether a part of the title says that, and nothing else. A bare 404 after a name is a model's number.
    pub fn says_not_found(&self) -> bool {
        self.title_parts().map(str::to_lowercase).enumerate().any(|(index, part)| {
            let words: Vec<_> = part.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
            words.iter().any(|word| NOT_FOUND_WORDS.contains(word))
                && words.iter().all(|word| NOT_FOUND_WORDS.contains(word) || APOLOGY_WORDS.contains(word))
                && (words.len() > 1 || index == 0 && words != ["found"] && words != ["найдено"])
        })
    }

    /// Also one whose title does not say so, such as a template's own `404.html`.
    pub fn is_error_page(&self) -> bool {
        let name = self.place.path.trim_matches('/').split('.').next();
        self.says_not_found()
            || name == Some("404")
            || self.count("words") < ERROR_PAGE_WORDS
                && contains_any(&self.facts.text.to_lowercase(), &NOT_FOUND_PHRASES)
    }

    /// The parts that separators such as `|` divide the title into.
    pub fn title_parts(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let parts = self.title().split(['|', '—', '–', '·']).flat_map(|part| part.split(" - "));
        parts.flat_map(|part| part.split(" :: ")).map(str::trim)
    }

    /// A cart, an account, a search or the like, by its address or its title.
    pub fn is_utility(&self) -> bool {
        self.place.is_utility() || !self.place.is_front() && self.title_parts().take(1).any(topics::names_utility)
    }

    /// A policy, a consent or a word of thanks. No customer looks for one.
    pub fn is_formality(&self) -> bool {
        self.place.is_policy() || contains_any(&self.title().to_lowercase(), &FORMALITY_TITLES)
    }

    /// None if the extractor that read the page does not count this.
    pub fn counted(&self, name: &str) -> Option<u32> {
        self.facts.counts.iter().find(|(counted, _)| counted == name).map(|(_, count)| *count)
    }

    /// The links that the extractor has flagged with this name and value.
    pub fn flagged_links(&self, name: &'static str, value: &'static str) -> impl Iterator<Item = &'a Link> + use<'a> {
        self.facts.links.iter().filter(move |link| lookup(&link.extra, name) == Some(value))
    }

    /// Does nothing but send the browser on.
    pub fn is_forwarder(&self) -> bool {
        self.has("meta-refresh") && self.count("text_chars") < 2 * BARE_PAGE_CHARS
    }
}

fn engine_directives(bot: &str, rules: &str) -> Vec<String> {
    let (mut bot, mut directives) = (bot.to_lowercase(), Vec::new());
    for rule in rules.to_lowercase().split([',', ';']) {
        let rule = match rule.split_once(':') {
            Some((name, value)) if VALUED_DIRECTIVES.contains(&name.trim()) => {
                format!("{}:{}", name.trim(), value.trim().replace(": ", ":"))
            }
            Some((name, rule)) => {
                bot = name.trim().into();
                rule.replace(": ", ":")
            }
            None => rule.into(),
        };
        if ENGINE_NAMES.contains(&bot.as_str()) {
            directives.extend(rule.split_whitespace().map(String::from));
        }
    }
    directives
}
