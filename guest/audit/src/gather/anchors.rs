//! Links that lead nowhere: to a bare `#`, or to a part of the page that is not there.
//!
//! A script may handle any link, so each rule here looks for signs of one before it calls a link dead.

use std::collections::BTreeSet;

use kit::html::Tag;
use kit::text::{contains, contains_any};
use percent_encoding::percent_decode_str;

use super::nesting::{Hiding, Position};
use crate::topics::KAZAKH_LABELS;

/// A link with one of these in a class is opened by a script.
const HANDLER_CLASSES: [&str; 15] = [
    "active", "js-", "_js", "modal", "popup", "popmake", "toggle", "dropdown", "fancybox", "open", "trigger", "share",
    "tab", "collaps", "callback",
];
/// Attributes that page builders put on any element.
const IDLE_ATTRIBUTES: [&str; 7] =
    ["data-aos", "data-wow", "data-animate", "data-v-", "data-astro", "data-field", "data-buttonfieldset"];
/// Each messenger or network, with the words that name it in a label or an icon's class.
const CHANNELS: [(&str, &[&str]); 8] = [
    ("WhatsApp", &["whatsapp", "whats app", "ватсап", "вотсап", "уатсап"]),
    ("Telegram", &["telegram", "телеграм"]),
    ("Viber", &["viber"]),
    ("Instagram", &["instagram", "инстаграм"]),
    ("Facebook", &["facebook"]),
    ("VK", &["вконтакте"]),
    ("TikTok", &["tiktok"]),
    ("YouTube", &["youtube"]),
];
const LOGIN_WORDS: [&str; 6] = ["войти", "вход", "кіру", "log in", "sign in", "continue with"];
const CALL_WORDS: [&str; 6] = ["звон", "тел", "қоңырау", "call", "phone", "tel-"];
const CALLS_TO_ACTION: [&str; 19] = [
    "позвонит", "звонок", "написат", "напишите", "заявк", "записат", "связат", "консультаци", "заказать",
    "оформить заказ", "купить", "забронировать", "вызвать", "қоңырау", "хабарлас", "өтінім", "жазылу", "тапсырыс бер",
    "сатып алу",
];
/// The buttons of Elementor and of WordPress's editor, whose address is `#` until someone sets it.
const BUILDER_BUTTONS: [&str; 2] = ["elementor-button", "wp-block-button__link"];
const TRANSLATOR_MARKS: [&str; 8] =
    ["translat", "i18n", "setlang", "changelang", "switchlang", "lang.js", "lang-switch", "weglot"];
const LANGUAGES: [(&str, &[&str]); 3] = [
    ("ru", &["ru", "rus", "ру", "рус", "русский", "орысша"]),
    ("kk", KAZAKH_LABELS),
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
/// A percent-encoded Cyrillic id takes six bytes a letter.
const MAX_ID_BYTES: usize = 600;
const MAX_LABEL_CHARS: usize = 40;

pub struct Anchor {
    pub href: String,
    pub text: String,
    /// Its text nodes, with a space after each. A caption and a mailbox in neighbouring spans stay apart here.
    pub pieces: String,
    pub nofollow: bool,
    pub position: Position,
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
    pub may_handle_clicks: bool,
    /// Whether the page has a form, a dialog or a widget that a button could open.
    pub has_something_to_open: bool,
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
            let is_id = matches!(name, "id" | "name") && value.len() <= MAX_ID_BYTES;
            if is_id || data_name.is_some() && value.len() <= MAX_NAME_BYTES {
                self.names.insert(value.trim().trim_start_matches('#').to_lowercase());
            }
        }
    }

    /// Whether a script may show the page in another language. `loaded` is in lower case.
    pub fn may_switch_language(&self, loaded: &str) -> bool {
        self.has_translations || contains_any(loaded, &TRANSLATOR_MARKS)
    }
}

/// Whether the element's own attributes show that a script handles it.
pub fn has_handler(tag: &Tag) -> bool {
    let is_handler = |name: &str| {
        ["on", "data-", "@", "v-", "x-", "ng-", "uk-", "aria-controls", "aria-haspopup"]
            .iter()
            .any(|start| name.starts_with(start))
            && !IDLE_ATTRIBUTES.iter().any(|start| name.starts_with(start))
    };
    tag.attributes().any(|(name, _)| is_handler(name)) || contains_any(&tag.lowercase("class"), &HANDLER_CLASSES)
}

/// The code of the language that a switch with this label leads to.
pub fn language_named(label: &str) -> Option<&'static str> {
    let name = Some(label.trim_matches(|c: char| !c.is_alphabetic())).filter(|name| name.len() < MAX_LABEL_CHARS)?;
    LANGUAGES.iter().find(|(_, names)| names.contains(&name.to_lowercase().as_str())).map(|(code, _)| *code)
}

impl Anchor {
    pub fn new(tag: &Tag, href: String, position: Position) -> Self {
        let mut anchor = Self {
            href,
            text: String::new(),
            pieces: String::new(),
            nofollow: tag.lowercase("rel").split([' ', ',']).any(|relation| relation == "nofollow"),
            is_handled: has_handler(tag) || position.is_in_sharing,
            position,
            has_id: tag.has("id"),
            icon: String::new(),
        };
        anchor.add_icon(tag);
        anchor
    }

    pub fn add_icon(&mut self, tag: &Tag) {
        let needs_icon = self.href.is_empty() || self.href.starts_with('#') || self.href.starts_with("tel:");
        if needs_icon && self.icon.len() < 10 * MAX_NAME_BYTES {
            self.icon.extend(["class", "title", "aria-label", "alt", "src"].map(|name| tag.lowercase(name) + " "));
        }
    }

    pub fn add_piece(&mut self, text: &str) {
        if self.href.starts_with("mailto:") {
            self.pieces.extend([text, " "]);
        }
    }

    fn is_blank(&self) -> bool {
        matches!(self.href.as_str(), "#" | "" | "#!" | "#0")
    }

    pub fn leads_somewhere(&self) -> bool {
        !self.is_blank() || self.is_handled
    }

    /// Whether visitors see it, and no script takes its click.
    pub fn is_plain(&self) -> bool {
        !self.is_handled && self.position.hiding.is_none()
    }

    /// Its text in lower case, or else what stands for it.
    fn label(&self) -> String {
        if self.text.is_empty() { self.icon.clone() } else { self.text.to_lowercase() }
    }

    /// The messenger or network that its text or icon names.
    pub fn channel(&self) -> Option<&'static str> {
        let label = self.label();
        CHANNELS.iter().find(|(_, words)| contains_any(&label, words)).map(|(name, _)| *name)
    }

    /// Whether it promises a WhatsApp chat and nothing else. A link that shows a number may well be meant for calls.
    pub fn promises_only_whatsapp(&self) -> bool {
        self.channel() == Some("WhatsApp")
            && !self.is_handled
            && !self.text.contains(|c: char| c.is_ascii_digit())
            && !contains_any(&self.label(), &CALL_WORDS)
    }

    /// The value of the link's `dead` flag: `contact` or `language`, or `perhaps` if a script may handle it.
    pub fn dead_button(&self, page: &Surroundings) -> Option<&'static str> {
        if self.leads_somewhere() || self.text.chars().nth(MAX_LABEL_CHARS).is_some() {
            return None;
        }
        let label = self.text.to_lowercase();
        let is_channel =
            self.channel().is_some() && !contains_any(&label, &LOGIN_WORDS) || kit::contacts::count(&label) != (0, 0);
        let (kind, may_be_handled) = match language_named(&label) {
            // The switch of the page's own language has nowhere to go.
            Some(code) if code == page.language || contains_any(&self.icon, &["active", "current"]) => return None,
            Some(_) => ("language", page.targets.may_switch_language(page.loaded)),
            None if is_channel => ("contact", contains_any(page.loaded, &["wa.me", "api.whatsapp", "t.me/"])),
            // Such a button commonly opens a form, by a script that we do not read.
            None if contains_any(&label, &CALLS_TO_ACTION) => {
                let is_left_unset = contains_any(&self.icon, &BUILDER_BUTTONS) && !page.has_something_to_open;
                ("contact", page.may_handle_clicks && !is_left_unset)
            }
            None => return None,
        };
        Some(if may_be_handled || self.has_id && page.may_handle_clicks { "perhaps" } else { kind })
    }

    /// How the link is kept from visitors, by its markup or by a script that hides its block at once. None in a widget.
    pub fn hiding(&self, page: &Surroundings) -> Option<Hiding> {
        let id = &self.position.block_id;
        let is_hidden_by_script = || {
            let is_hidden = |quote| contains(page.loaded, &format!("{quote}{id}{quote}).style.display"));
            !id.is_empty() && crate::spam::names_trade(&self.text) && ['"', '\''].into_iter().any(is_hidden)
        };
        let hiding = self.position.hiding.or_else(|| is_hidden_by_script().then_some(Hiding::Closed));
        hiding.filter(|_| !self.position.is_in_widget)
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
            // Only a keyboard or a screen reader meets a link that skips the menu.
            && !self.icon.contains("skip-link")
            && !contains_any(&name, &WIDGET_WORDS)
            && !HOOKS.iter().any(|hook| name.starts_with(hook))
            // A browser tries the fragment as it is written before it decodes it.
            && !page.targets.names.contains(&fragment.to_lowercase())
            && !page.targets.names.contains(&name)
            && !contains(page.loaded, &format!("#{name}"))
    }
}
