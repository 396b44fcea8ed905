//! Where an element stands: in which part of the page, and whether an ancestor hides it.

use std::collections::BTreeSet;

use kit::html::{Tag, visibility};
use kit::text::contains_any;

const HEADER_NAMES: [&str; 10] = [
    "header", "site-header", "main-header", "top-header", "t-header", "masthead", "topbar", "top-bar", "navbar",
    "elementor-location-header",
];
const FOOTER_NAMES: [&str; 7] =
    ["footer", "site-footer", "main-footer", "page-footer", "t-footer", "colophon", "elementor-location-footer"];
const DIALOG_NAMES: [&str; 5] = ["modal", "popup", "t-popup", "pum", "elementor-location-popup"];
const SHARING_NAMES: [&str; 3] = ["share", "sharing", "addthis"];
/// Words in the names of widgets that hide their content until a visitor asks for it.
const WIDGET_WORDS: [&str; 24] = [
    "tab", "tabs", "tabpanel", "pane", "accordion", "collapse", "spoiler", "toggle", "faq", "slide", "slides",
    "slider", "carousel", "swiper", "slick", "owl", "menu", "submenu", "dropdown", "nav", "modal", "popup", "dialog",
    "tooltip",
];
/// An element that is moved this many pixels to the left or up is off every screen.
const OFF_SCREEN: f32 = -900.0;
/// A box that is no larger, in pixels, shows no readable text.
const SPECK: f32 = 2.0;

/// A part of a page, as a report names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Region {
    #[default]
    Body,
    Header,
    Footer,
    Dialog,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Hiding {
    /// Not displayed, as closed menus, tabs and dialogs are too.
    Closed,
    /// Moved off the screen or shrunk to nothing, which serves no visitor.
    Concealed,
}

#[derive(Clone, Default)]
pub struct Position {
    pub region: Region,
    pub hiding: Option<Hiding>,
    /// An article has a header and a footer of its own, which are not the site's.
    pub is_in_article: bool,
    /// A script gives the buttons of a "share" block their addresses.
    pub is_in_sharing: bool,
    /// A tab, a slide or a menu has a good reason to be hidden.
    pub is_in_widget: bool,
    /// The id of the nearest element that has one, by which a script may hide it.
    pub block_id: String,
}

#[derive(Default)]
pub struct Nesting {
    /// The positions of the open elements, each with its element's depth.
    open: Vec<(usize, Position)>,
    /// The selectors, such as `.name` or `#name`, that the page's own style sheets conceal.
    concealed: BTreeSet<String>,
}

impl Nesting {
    /// Notes the rules that conceal one class or one id. Longer selectors are passed over.
    pub fn add_style(&mut self, source: &str) {
        for rule in source.to_lowercase().split('}') {
            if let Some((selector, style)) = rule.split_once('{')
                && hiding_by_style(style) == Some(Hiding::Concealed)
            {
                self.concealed.insert(selector.trim().into());
            }
        }
    }

    /// Takes the next start tag, and returns its element's position.
    pub fn enter(&mut self, tag: &Tag) -> Position {
        self.open.truncate(self.open.partition_point(|(depth, _)| *depth < tag.depth));
        let mut position = self.open.last().map(|(_, position)| position.clone()).unwrap_or_default();
        if matches!(tag.name, "html" | "body") {
            return position;
        }
        let [id, class, role] = ["id", "class", "role"].map(|name| tag.lowercase(name));
        if position.region == Region::Body {
            position.region = region_of(tag, &id, &class, &role, position.is_in_article);
        }
        let mut selectors = class.split_whitespace().map(|name| format!(".{name}")).chain([format!("#{id}")]);
        let is_concealed = !self.concealed.is_empty() && selectors.any(|it| self.concealed.contains(&it));
        let own_hiding = if is_concealed { Some(Hiding::Concealed) } else { hiding_of(tag) };
        if own_hiding > position.hiding {
            position.hiding = own_hiding;
        }
        position.is_in_article |= matches!(tag.name, "article" | "section" | "aside");
        let names = format!("{} {id} {class} {role}", tag.name);
        position.is_in_sharing |= contains_any(&names, &SHARING_NAMES);
        position.is_in_widget |= names.split(|c: char| !c.is_alphabetic()).any(|word| WIDGET_WORDS.contains(&word));
        if !id.is_empty() {
            position.block_id = kit::text::head(&id, 64).into();
        }
        self.open.push((tag.depth, position.clone()));
        position
    }
}

fn region_of(tag: &Tag, id: &str, class: &str, role: &str, is_in_article: bool) -> Region {
    let is_named = |names: &[&str]| {
        !is_in_article && class.split_whitespace().chain([id, tag.name]).any(|name| names.contains(&name))
    };
    if tag.name == "dialog" || role == "dialog" || class.split_whitespace().any(|name| DIALOG_NAMES.contains(&name)) {
        Region::Dialog
    } else if role == "contentinfo" || is_named(&FOOTER_NAMES) {
        Region::Footer
    } else if role == "banner" || is_named(&HEADER_NAMES) {
        Region::Header
    } else {
        Region::Body
    }
}

fn hiding_of(tag: &Tag) -> Option<Hiding> {
    let is_tiny_marquee =
        tag.name == "marquee" && ["width", "height"].into_iter().any(|side| is_speck(pixels(&tag.lowercase(side))));
    let is_undisplayed = tag.attributes().any(|(name, value)| visibility::hides(false, name, value));
    let by_style = hiding_by_style(&tag.lowercase("style"));
    is_tiny_marquee.then_some(Hiding::Concealed).or(by_style).or(is_undisplayed.then_some(Hiding::Closed))
}

fn hiding_by_style(style: &str) -> Option<Hiding> {
    let declared = |property: &str| {
        let declarations = style.split(';').filter_map(|declaration| declaration.split_once(':'));
        declarations.filter(|(name, _)| name.trim() == property).map(|(_, value)| value.trim()).next_back()
    };
    let size = |property: &str| declared(property).and_then(pixels);
    let is_hidden = |property: &str| declared(property).is_some_and(|value| value.starts_with("hidden"));

    let is_off_screen = ["left", "top", "margin-left", "margin-top", "text-indent"]
        .into_iter()
        .any(|property| size(property).is_some_and(|offset| offset <= OFF_SCREEN));
    let is_clipped = is_hidden("overflow") && (is_speck(size("height")) || is_speck(size("width")));
    // A closed accordion has a height of zero, and a list of inline blocks a font size of zero.
    let is_collapsed = is_clipped && size("height") == Some(0.0) || size("font-size") == Some(0.0);
    if is_off_screen || !is_collapsed && (is_clipped || is_speck(size("font-size"))) {
        Some(Hiding::Concealed)
    } else {
        (is_collapsed || is_hidden("visibility") || size("opacity") == Some(0.0)).then_some(Hiding::Closed)
    }
}

/// Only pixels are compared, because 1em or 1% is no speck.
fn pixels(value: &str) -> Option<f32> {
    value.split('!').next()?.trim().trim_end_matches("px").parse().ok()
}

fn is_speck(size: Option<f32>) -> bool {
    size.is_some_and(|size| size <= SPECK)
}
