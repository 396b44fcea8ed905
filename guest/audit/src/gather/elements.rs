//! Collects what the walk shows, with addresses as the page writes them.

use std::collections::{BTreeMap, BTreeSet};

use kit::html::{Prose, Tag, Visitor};
use kit::text::{collapse, contains, contains_any};

use super::anchors::{self, Anchor, Targets};
use super::forms::{self, OpenForm};
use super::nesting::{Nesting, Position, Region};
use super::policy::Citations;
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
    /// The addresses of scripts that a speed plugin loads later.
    pub delayed_scripts: Vec<String>,
    all_text: String,
    nesting: Nesting,
    citations: Citations,
    /// The parts of the page that hold a link.
    filled_regions: BTreeSet<Region>,
    /// The parts of the page that an element stands ready for, with nothing in it.
    empty_regions: BTreeSet<Region>,
    inside: Inside,
    anchor_text: Option<Prose>,
    in_form: bool,
    in_label: bool,
    in_empty_heading: bool,
    /// The part of the page that the last tag opened, until anything else follows.
    in_empty_layout: Option<Region>,
    /// Whether the last tag opened a button, or an element that a script handles.
    in_pressable: bool,
}

impl Visitor for Elements {
    fn open(&mut self, tag: &Tag) {
        self.inside = Inside::Other;
        let id = tag.attribute("id").unwrap_or_default();
        let position = self.nesting.enter(tag);
        let layout = LAYOUT_NAMES.iter().find(|name| name.eq_ignore_ascii_case(&id) || **name == tag.name);
        let region = layout.map(|name| if name.contains("header") { Region::Header } else { Region::Footer });
        self.in_empty_layout = region.filter(|_| !position.is_in_article);
        self.in_pressable = tag.name == "button" || !matches!(tag.name, "input" | "label") && anchors::has_handler(tag);
        self.sign("dialog", position.region == Region::Dialog);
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
            "a" | "area" => self.anchor(tag, position),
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
                self.forms.push(OpenForm::new(tag, position.region));
                self.in_form = true;
            }
            "input" | "textarea" | "select" => match self.forms.last_mut().filter(|_| self.in_form) {
                Some(form) => form.add_field(tag),
                None => self.sign("loose-contact-field", forms::asks_for_contact(tag)),
            },
            "label" => self.in_label = true,
            "video" => self.sign("video", true),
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
        self.in_pressable = false;
        let empty_region = self.in_empty_layout.take();
        self.empty_regions.extend(empty_region.filter(|_| name == "div" || LAYOUT_NAMES.contains(&name)));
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
            self.anchors.last_mut().into_iter().for_each(|anchor| anchor.add_piece(text));
        }
        if let Some(form) = self.forms.last_mut().filter(|_| self.in_form && self.in_label) {
            form.add_label(text);
        }
        if !text.trim_start().is_empty() {
            self.all_text.push_str(text);
            self.all_text.push('\n');
            self.in_empty_layout = None;
            self.citations.add_text(text, self.in_pressable);
            self.sign("kazakh-switch", anchors::language_named(text) == Some("kk"));
            self.fill_heading(text);
        }
    }

    fn style(&mut self, source: &str) {
        self.nesting.add_style(source);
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

    /// Notes what can be told only once the whole page has been seen.
    pub fn conclude(&mut self) {
        self.loaded.make_ascii_lowercase();
        // A form and its note of consent often wait in a hidden dialog, so this takes all text, seen or not.
        let text = collapse(&self.all_text).to_lowercase();
        let mentions = self.counts.entry("consent_mentions").or_default();
        *mentions += u32::from(*mentions == 0 && wording::speaks_of_consent(&text));
        self.signs.extend(self.citations.sign(&text, &self.anchors, &self.loaded));
        self.sign("empty-layout", !self.empty_regions.is_subset(&self.filled_regions));
        let has_frame = [Region::Header, Region::Footer].iter().all(|region| self.filled_regions.contains(region));
        self.sign("header-and-footer", has_frame);
        self.sign("scripted-languages", self.targets.may_switch_language(&self.loaded));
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

    fn anchor(&mut self, tag: &Tag, position: Position) {
        self.finish();
        if let Some(href) = tag.attribute("href") {
            self.filled_regions.insert(position.region);
            let anchor = Anchor::new(tag, href, position);
            self.citations.add_link(&anchor, self.in_form);
            self.anchors.push(anchor);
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
        // Some speed plugins defer inline code by turning it into a `data:` URL.
        if let Some(code) = source.iter().chain(&delayed).find_map(|address| embedded_code(address)) {
            return self.script(&code);
        }
        self.load(source.as_deref().or(delayed.as_deref()));
        self.scripts.extend(source);
        self.delayed_scripts.extend(delayed);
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

fn embedded_code(address: &str) -> Option<String> {
    let (bytes, _) = data_url::DataUrl::process(address).ok()?.decode_to_vec().ok()?;
    Some(String::from_utf8_lossy(&bytes).into())
}

pub(super) fn filled(tag: &Tag, attribute: &str) -> Option<String> {
    tag.attribute(attribute).filter(|value| !value.is_empty())
}
