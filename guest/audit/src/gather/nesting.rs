//! Where an element stands: in which part of the page, and whether an ancestor hides it.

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
    /// The id of the nearest element that has one, by which a script may hide it.
    pub block_id: String,
}

/// The positions that the open elements have set, each with its element's depth.
#[derive(Default)]
pub struct Nesting(Vec<(usize, Position)>);

impl Nesting {
    /// Takes the next start tag, and returns its element's position.
    pub fn enter(&mut self, tag: &Tag) -> Position {
        self.0.truncate(self.0.partition_point(|(depth, _)| *depth < tag.depth));
        let mut position = self.0.last().map(|(_, position)| position.clone()).unwrap_or_default();
        if matches!(tag.name, "html" | "body") {
            return position;
        }
        let id = tag.lowercase("id");
        if position.region == Region::Body {
            position.region = region_of(tag, &id, position.is_in_article);
        }
        let own_hiding = hiding_of(tag);
        if own_hiding > position.hiding {
            position.hiding = own_hiding;
        }
        position.is_in_article |= matches!(tag.name, "article" | "section" | "aside");
        position.is_in_sharing |= contains_any(&format!("{id} {}", tag.lowercase("class")), &SHARING_NAMES);
        if !id.is_empty() {
            position.block_id = kit::text::head(&id, 64).into();
        }
        self.0.push((tag.depth, position.clone()));
        position
    }
}

fn region_of(tag: &Tag, id: &str, is_in_article: bool) -> Region {
    let (class, role) = (tag.lowercase("class"), tag.lowercase("role"));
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
    let style = tag.lowercase("style");
    let declared = |property: &str| {
        let declarations = style.split(';').filter_map(|declaration| declaration.split_once(':'));
        declarations.filter(|(name, _)| name.trim() == property).map(|(_, value)| value.trim()).next_back()
    };
    // Only pixels are compared, because 1em or 1% is no speck.
    let pixels = |value: &str| value.split('!').next()?.trim().trim_end_matches("px").parse::<f32>().ok();
    let size = |property: &str| declared(property).and_then(pixels);
    let is_speck = |size: Option<f32>| size.is_some_and(|size| size <= SPECK);

    let is_off_screen = ["left", "top", "margin-left", "margin-top", "text-indent"]
        .into_iter()
        .any(|property| size(property).is_some_and(|offset| offset <= OFF_SCREEN));
    let is_clipped = declared("overflow").is_some_and(|overflow| overflow.starts_with("hidden"))
        && (is_speck(size("height")) || is_speck(size("width")));
    let is_tiny_marquee = tag.name == "marquee"
        && ["width", "height"].into_iter().any(|side| is_speck(pixels(&tag.lowercase(side))) || is_speck(size(side)));
    // A closed accordion has a height of zero, and a list of inline blocks a font size of zero.
    let is_collapsed = is_clipped && size("height") == Some(0.0) || size("font-size") == Some(0.0);
    let is_invisible = declared("visibility").is_some_and(|visibility| visibility.starts_with("hidden"))
        || size("opacity") == Some(0.0)
        || tag.attributes().any(|(name, value)| visibility::hides(false, name, value));
    if is_off_screen || is_tiny_marquee || !is_collapsed && (is_clipped || is_speck(size("font-size"))) {
        Some(Hiding::Concealed)
    } else {
        (is_collapsed || is_invisible).then_some(Hiding::Closed)
    }
}
