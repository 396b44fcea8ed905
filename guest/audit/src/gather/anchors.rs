//! Links that lead nowhere: to a bare `#`, or to a part of the page that is not there.
//!
//! A script may handle any link, so each rule here looks for signs of one before it calls a link dead.

use std::collections::BTreeSet;

use kit::html::Tag;
use kit::text::{contains, contains_any};
use percent_encoding::percent_decode_str;

/// A link with one of these in a class is opened by a script.
const HANDLER_CLASSES: [&str; 15] = [
    "active", "js-", "_js", "modal", "popup", "popmake", "toggle", "dropdown", "fancybox", "open", "trigger", "share",
    "tab", "collaps", "callback",
];
/// Attributes that page builders put on any element.
const IDLE_ATTRIBUTES: [&str; 7] =
    ["data-aos", "data-wow", "data-animate", "data-v-", "data-astro", "data-field", "data-buttonfieldset"];
const CHANNELS: [&str; 14] = [
    "whatsapp", "whats app", "ватсап", "вотсап", "уатсап", "telegram", "телеграм", "viber", "instagram", "инстаграм",
    "facebook", "вконтакте", "tiktok", "youtube",
];
const CALLS_TO_ACTION: [&str; 12] = [
    "позвонит", "звонок", "написат", "напишите", "заявк", "записат", "связат", "консультаци", "қоңырау", "хабарлас",
    "өтінім", "жазылу",
];
const LANGUAGES: [(&str, &[&str]); 3] = [
    ("ru", &["ru", "rus", "ру", "рус", "русский", "орысша"]),
    ("kk", &["kz", "kk", "kaz", "qaz", "қаз", "каз", "қазақша", "казахский", "қз", "кз"]),
    ("en", &["en", "eng", "english", "англ"]),
];
/// What builders' scripts answer to by name, and what a browser does by itself.
const HOOKS: [&str; 18] = [
    "top", "popup", "zeropopup", "modal", "order", "open", "close", "submenu", "menuopen", "prev", "next", "tooltip",
    "show", "tocart", "addtocart", "elementor", "content", "main",
];
/// Call-back and chat services open their window for a link with such a name, from a script that we do not read.
const WIDGET_WORDS: [&str; 3] = ["widget", "callback", "chat"];
const MAX_NAME_BYTES: usize = 100;
const MAX_LABEL_CHARS: usize = 40;

pub struct Anchor {
    pub href: String,
    pub text: String,
    pub nofollow: bool,
    /// Its own attributes show that a script handles it.
    is_handled: bool,
    /// A script could find it by its id.
    has_id: bool,
    /// The classes, titles and pictures that stand for its text, in lower case.
    icon: String,
}

/// What the page shows of the scripts that might handle its links.
pub struct Surroundings<'a> {
    pub targets: &'a Targets,
    /// Inline scripts and the addresses of the others, in lower case.
    pub loaded: &'a str,
    pub has_scripts: bool,
    /// `ru`, `kk` or `en`.
    pub language: &'static str,
}

/// The names that a fragment may lead to.
#[derive(Default)]
pub struct Targets {
    /// In lower case, and without a leading `#`.
    names: BTreeSet<String>,
    /// Whether the page holds its texts in several languages, for a script to switch.
    has_translations: bool,
}

impl Targets {
    /// A builder names its dialogs and slides in attributes of its own, so every short `data-` value counts too.
    pub fn add(&mut self, tag: &Tag) {
        for (name, value) in tag.attributes() {
            let data_name = name.strip_prefix("data-");
            self.has_translations |= data_name.is_some_and(|name| {
                contains_any(name, &["i18n", "lang", "translat"]) || matches!(name, "ru" | "kk" | "kz" | "key")
            });
            if (data_name.is_some() || matches!(name, "id" | "name")) && value.len() <= MAX_NAME_BYTES {
                self.names.insert(value.trim().trim_start_matches('#').to_lowercase());
            }
        }
    }
}

impl Anchor {
    pub fn new(tag: &Tag, href: String) -> Self {
        let nofollow = tag.has("rel") && tag.lowercase("rel").split([' ', ',']).any(|relation| relation == "nofollow");
        let mut anchor =
            Self { href, text: String::new(), nofollow, is_handled: false, has_id: false, icon: String::new() };
        if anchor.stays_on_page() {
            let is_handler = |name: &str| {
                ["on", "data-", "@", "v-", "x-", "ng-", "uk-", "aria-controls", "aria-haspopup"]
                    .iter()
                    .any(|start| name.starts_with(start))
                    && !IDLE_ATTRIBUTES.iter().any(|start| name.starts_with(start))
            };
            anchor.is_handled = tag.attributes().any(|(name, _)| is_handler(name))
                || contains_any(&tag.lowercase("class"), &HANDLER_CLASSES);
            anchor.has_id = tag.has("id");
            anchor.add_icon(tag);
        }
        anchor
    }

    pub fn add_icon(&mut self, tag: &Tag) {
        if self.stays_on_page() && self.icon.len() < 10 * MAX_NAME_BYTES {
            self.icon.extend(["class", "title", "aria-label", "alt", "src"].map(|name| tag.lowercase(name) + " "));
        }
    }

    fn stays_on_page(&self) -> bool {
        self.href.is_empty() || self.href.starts_with('#')
    }

    /// The value of the link's `dead` flag: `contact` or `language`, or `perhaps` if a script may really handle it.
    pub fn dead_button(&self, page: &Surroundings) -> Option<&'static str> {
        if !matches!(self.href.as_str(), "#" | "" | "#!" | "#0")
            || self.is_handled
            || self.text.chars().nth(MAX_LABEL_CHARS).is_some()
        {
            return None;
        }
        let label = self.text.to_lowercase();
        let language =
            LANGUAGES.iter().find(|(_, names)| names.contains(&label.trim_matches(|c: char| !c.is_alphabetic())));
        let shown = if label.is_empty() { &self.icon } else { &label };
        let is_channel = contains_any(shown, &CHANNELS) || kit::contacts::count(&label) != (0, 0);
        let (kind, may_be_handled) = match language {
            // The switch of the page's own language has nowhere to go.
            Some((code, _)) if *code == page.language || contains_any(&self.icon, &["active", "current"]) => {
                return None;
            }
            Some(_) => (
                "language",
                page.targets.has_translations
                    || contains_any(
                        page.loaded,
                        &["translat", "i18n", "setlang", "changelang", "switchlang", "lang.js", "lang-switch"],
                    ),
            ),
            None if is_channel => ("contact", contains_any(page.loaded, &["wa.me", "api.whatsapp", "t.me/"])),
            // Such a button commonly opens a form, by a script that we do not read.
            None if contains_any(&label, &CALLS_TO_ACTION) => ("contact", page.has_scripts),
            None => return None,
        };
        Some(if may_be_handled || self.has_id && page.has_scripts { "perhaps" } else { kind })
    }

    pub fn lacks_target(&self, page: &Surroundings) -> bool {
        let Some(fragment) = self.href.strip_prefix('#') else { return false };
        let name = percent_decode_str(fragment).decode_utf8_lossy().to_lowercase();
        // Routes and hooks have punctuation, as in `#/cart` and `#popup:form`.
        let is_plain_name =
            name.contains(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        is_plain_name
            && !self.is_handled
            && !self.text.is_empty()
            && !contains_any(&name, &WIDGET_WORDS)
            && !HOOKS.iter().any(|hook| name.starts_with(hook))
            && !page.targets.names.contains(&name)
            && !contains(page.loaded, &format!("#{name}"))
    }
}
