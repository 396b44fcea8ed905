//! Collects what the walk shows, with addresses as the page writes them.

use std::collections::{BTreeMap, BTreeSet};

use kit::html::{Prose, Tag, Visitor};
use kit::text::{collapse, contains, contains_any};

use super::anchors::{Anchor, Targets};
use super::forms::{self, OpenForm};
use super::{schema, wording};

const APP_ROOT_IDS: [&str; 6] = ["root", "app", "__next", "__nuxt", "q-app", "___gatsby"];
/// Left empty, an element with such a name or id waits for a script to put the site's contacts in it.
const LAYOUT_NAMES: [&str; 6] =
    ["header", "footer", "site-header", "site-footer", "header-placeholder", "footer-placeholder"];
/// Paths of scripts that hold a whole site's code, counters and forms perhaps included.
const BUNDLE_MARKS: [&str; 12] = [
    "/_next/", "/_nuxt/", "/bundle.", "/bundle-", "/main.bundle.", "/app.bundle.", "/assets/index-",
    "/static/js/main.", "/cache/min/", "autoptimize", "/litespeed/js/", "parastorage",
];

const SCRIPT_SIGNS: [(&str, &[&str]); 2] = [
    ("scripted-messenger", &["wa.me/", "wa.me\\/", "api.whatsapp.com"]),
    ("scripted-year", &["getFullYear", "getYear"]),
];

#[derive(Default, PartialEq)]
enum Inside {
    #[default]
    Other,
    Title,
    JsonLd,
}

#[derive(Default)]
pub struct Elements {
    pub base: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub language: Option<String>,
    pub refresh: Option<String>,
    pub canonicals: Vec<String>,
    pub open_graph: Vec<(String, String)>,
    pub robots: Vec<(String, String)>,
    pub alternates: Vec<(String, String)>,
    pub anchors: Vec<Anchor>,
    pub targets: Targets,
    pub forms: Vec<OpenForm>,
    /// What empty fields show.
    pub placeholders: BTreeSet<String>,
    pub frames: Vec<String>,
    pub scripts: Vec<String>,
    pub inline_scripts: Vec<String>,
    pub counts: BTreeMap<&'static str, u32>,
    pub signs: BTreeSet<&'static str>,
    /// Whole scripts and the addresses of all that the page loads, to look for vendors in.
    pub loaded: String,
    all_text: String,
    inside: Inside,
    anchor_text: Option<Prose>,
    in_form: bool,
    in_label: bool,
    in_empty_heading: bool,
    in_empty_layout: bool,
}

impl Visitor for Elements {
    fn open(&mut self, tag: &Tag) {
        self.inside = Inside::Other;
        let id = tag.attribute("id").unwrap_or_default();
        let names_layout = |name: &str| LAYOUT_NAMES.iter().any(|layout| layout.eq_ignore_ascii_case(name));
        self.in_empty_layout = names_layout(tag.name) || names_layout(&id);
        if let Some(text) = &mut self.anchor_text {
            text.pass_tag(tag.name);
            self.anchors.last_mut().into_iter().for_each(|anchor| anchor.add_icon(tag));
        }
        self.targets.add(tag);
        if tag.name == "input" {
            self.placeholders.extend(tag.attribute("placeholder"));
        }
        match tag.name {
            "html" if self.language.is_none() => {
                self.language = filled(tag, "lang").or_else(|| filled(tag, "xml:lang"))
            }
            "base" if self.base.is_none() => self.base = filled(tag, "href"),
            "title" if self.title.is_none() => self.inside = Inside::Title,
            "meta" => self.meta(tag),
            "link" => self.link(tag),
            "a" | "area" => self.anchor(tag),
            "script" => self.open_script(tag),
            "img" => self.image(tag),
            "h1" => self.in_empty_heading = true,
            "iframe" | "frame" => {
                let source = filled(tag, "src").filter(|src| !src.starts_with("about:"));
                let source = source.or_else(|| filled(tag, "data-src")).or_else(|| filled(tag, "data-lazy-src"));
                self.load(source.as_deref());
                self.frames.extend(source);
            }
            "form" => {
                self.forms.push(OpenForm::new(tag));
                self.in_form = true;
            }
            "input" | "textarea" | "select" => match self.forms.last_mut().filter(|_| self.in_form) {
                Some(form) => form.add_field(tag),
                None => self.sign("loose-contact-field", forms::asks_for_contact(tag)),
            },
            "label" => self.in_label = true,
            "frameset" => self.sign("frameset", true),
            "app-root" => self.sign("app-root", true),
            "div" => {
                self.sign("app-root", APP_ROOT_IDS.contains(&id.as_str()));
                let is_tilda_map = tag.has("data-map-x") || tag.has("data-maplazy-load");
                self.load(is_tilda_map.then_some("tilda-map"));
            }
            _ => {}
        }
        self.sign(
            "business-schema",
            tag.attribute("itemtype").is_some_and(|types| types.split(' ').any(schema::is_business)),
        );
        if let Some(handler) = tag.attribute("onclick") {
            self.sign("scripted-call", handler.contains("tel:"));
            self.sign("scripted-messenger", contains_any(&handler, &["wa.me", "whatsapp", "t.me/"]));
        }
    }

    fn close(&mut self, name: &str) {
        self.inside = Inside::Other;
        let is_empty_layout = std::mem::take(&mut self.in_empty_layout);
        self.sign("empty-layout", is_empty_layout && (name == "div" || LAYOUT_NAMES.contains(&name)));
        match name {
            "a" => self.finish(),
            "form" => self.in_form = false,
            "label" => self.in_label = false,
            "h1" => self.in_empty_heading = false,
            _ => self.anchor_text.iter_mut().for_each(|text| text.pass_tag(name)),
        }
    }

    fn text(&mut self, text: &str) {
        if self.inside == Inside::Title {
            self.title = Some(collapse(text));
        } else if let Some(anchor_text) = &mut self.anchor_text {
            anchor_text.push(text);
        }
        if let Some(form) = self.forms.last_mut().filter(|_| self.in_form && self.in_label) {
            form.add_label(text);
        }
        if !text.trim_start().is_empty() {
            self.all_text.push_str(text);
            self.all_text.push('\n');
            self.in_empty_layout = false;
            self.fill_heading(text);
        }
    }

    fn script(&mut self, source: &str) {
        let source = source.trim();
        if source.is_empty() {
            return;
        }
        if self.inside == Inside::JsonLd {
            match schema::describes_business(source) {
                Some(is_business) => self.sign("business-schema", is_business),
                None => self.count("broken_json_ld"),
            }
        } else {
            for (sign, marks) in SCRIPT_SIGNS {
                self.sign(sign, !self.signs.contains(sign) && contains_any(source, marks));
            }
            if !source.is_ascii() && contains_any(source, &["ерсональн", "онфиденциальн"]) {
                self.count("consent_mentions");
            }
            // Some widgets' stock code spells their address in pieces.
            let joined = contains(source, "'+'").then(|| source.replace("'+'", ""));
            self.load(Some(joined.as_deref().unwrap_or(source)));
        }
        // Only the guard may cut it, after masking, or a contact could be torn (A10).
        self.inline_scripts.push(source.into());
    }
}

impl Elements {
    /// Ends the open link, which broken markup may never close.
    pub fn finish(&mut self) {
        if let (Some(text), Some(anchor)) = (self.anchor_text.take(), self.anchors.last_mut()) {
            anchor.text = text.finish();
        }
    }

    #[inline(always)]
    pub(super) fn sign(&mut self, sign: &'static str, holds: bool) {
        if holds {
            self.signs.insert(sign);
        }
    }

    /// A form and its note of consent often wait in a hidden dialog, so this takes all text, seen or not.
    pub fn note_consent(&mut self) {
        let mentions = self.counts.entry("consent_mentions").or_default();
        *mentions += u32::from(*mentions == 0 && wording::speaks_of_consent(&self.all_text));
    }

    fn count(&mut self, name: &'static str) {
        *self.counts.entry(name).or_default() += 1;
    }

    pub(super) fn load(&mut self, source: Option<&str>) {
        if let Some(source) = source {
            self.loaded.push_str(source);
            self.loaded.push('\n');
        }
    }

    fn fill_heading(&mut self, text: &str) {
        if self.in_empty_heading && !text.trim().is_empty() {
            self.in_empty_heading = false;
            self.count("h1");
        }
    }

    fn anchor(&mut self, tag: &Tag) {
        self.finish();
        if let Some(href) = tag.attribute("href") {
            self.anchors.push(Anchor::new(tag, href));
            self.anchor_text = (tag.name == "a").then(Prose::default);
        }
    }

    fn open_script(&mut self, tag: &Tag) {
        let kind = tag.lowercase("type");
        self.inside = if kind.contains("ld+json") { Inside::JsonLd } else { Inside::Other };
        let source = filled(tag, "src");
        self.sign("bundle", source.as_deref().is_some_and(|src| contains_any(src, &BUNDLE_MARKS)));
        // Speed plugins park the address in an attribute of their own until the visitor moves.
        let delayed = ["data-src", "data-rocket-src"].into_iter().find_map(|name| filled(tag, name));
        self.load(source.as_deref().or(delayed.as_deref()));
        self.scripts.extend(source);
    }

    fn image(&mut self, tag: &Tag) {
        let is_pixel =
            ["width", "height"].into_iter().any(|side| matches!(tag.attribute(side).as_deref(), Some("0" | "1")));
        if is_pixel || contains_any(&tag.lowercase("src"), &["mc.yandex.", "facebook.com/tr", "/counter", "yadro.ru"]) {
            return self.load(tag.attribute("src").as_deref());
        }
        self.count("images");
        match tag.attribute("alt") {
            Some(alt) => self.fill_heading(&alt),
            None => self.count("images_without_alt"),
        }
    }
}

pub(super) fn filled(tag: &Tag, attribute: &str) -> Option<String> {
    tag.attribute(attribute).filter(|value| !value.is_empty())
}
