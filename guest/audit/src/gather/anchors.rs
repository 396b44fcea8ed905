//! Links that lead nowhere: to a bare `#`, or to a part of the page that is not there.
//!
//! A script may handle any link, so each rule here looks for signs of one before it calls a link dead.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use kit::html::Tag;
use kit::text::{contains, contains_any, fingerprint, lowercase};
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
    /// One to a line. Few pages ask for them, so their fingerprints are taken only then.
    written_names: String,
    names: OnceCell<BTreeSet<u64>>,
    /// What follows `data-` in the page's attributes, each between line ends.
    data_attributes: String,
    has_translations: OnceCell<bool>,
}

impl Targets {
    /// A builder names its dialogs and slides in attributes of its own, so every short `data-` value counts too.
    pub fn add(&mut self, tag: &Tag) {
        for (name, value) in tag.attributes() {
            let data = name.split_at_checked("data-".len()).filter(|(start, _)| start.eq_ignore_ascii_case("data-"));
            if let Some((_, data_name)) = data {
                self.data_attributes.push('\n');
                self.data_attributes.push_str(data_name);
                self.data_attributes.push('\n');
            }
            let is_naming = data.is_some() || name.eq_ignore_ascii_case("id") || name.eq_ignore_ascii_case("name");
            if is_naming && value.len() <= MAX_NAME_BYTES {
                self.written_names.push_str(value);
                self.written_names.push('\n');
            }
        }
    }

    fn has(&self, name: &str) -> bool {
        let plain = |line: &str| fingerprint(line.trim().trim_start_matches('#'));
        let names = self.names.get_or_init(|| lowercase(&self.written_names).split(['\n']).map(plain).collect());
        names.contains(&fingerprint(name))
    }

    /// The page holds its texts in several languages, for a script to switch.
    fn has_translations(&self) -> bool {
        let signs = ["i18n", "lang", "translat", "\nru\n", "\nkk\n", "\nkz\n", "\nkey\n"];
        *self.has_translations.get_or_init(|| contains_any(&self.data_attributes.to_ascii_lowercase(), &signs))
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
            anchor.is_handled = tag.attributes().any(|(name, _)| is_handler(&name.to_ascii_lowercase()))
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
                page.targets.has_translations()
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
            && !page.targets.has(&name)
            && !contains(page.loaded, &format!("#{name}"))
    }
}
