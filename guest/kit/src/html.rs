//! A walk over HTML as a stream of events, with text joined and entities decoded.
//!
//! lol_html implies no elements and no end tags: the end of an unclosed element comes with that of
//! an ancestor, or never. A visitor must not count on `close`.

use std::cell::RefCell;
use std::rc::Rc;

use lol_html::html_content::{Element, TextChunk, TextType};
use lol_html::{HtmlRewriter, Settings, doc_text, element};

/// Elements whose text a visitor of the page does not see.
const UNSEEN: [&str; 11] =
    ["script", "style", "title", "noscript", "template", "svg", "textarea", "iframe", "noframes", "noembed", "select"];
/// Elements that do not part words.
const INLINE: [&str; 17] = [
    "b", "i", "u", "s", "em", "strong", "span", "font", "small", "big", "sub", "sup", "mark", "bdi", "bdo", "nobr",
    "wbr",
];
/// Far deeper than browsers nest; reached only by markup that never closes anything.
pub const MAX_OPEN_ELEMENTS: usize = 20_000;

pub fn is_inline(name: &str) -> bool {
    INLINE.contains(&name)
}

pub struct Tag<'a, 'r, 't> {
    pub name: &'a str,
    element: &'a Element<'r, 't>,
}

impl Tag<'_, '_, '_> {
    /// The attribute's decoded and trimmed value.
    pub fn attribute(&self, name: &str) -> Option<String> {
        self.element.get_attribute(name).map(|raw| htmlize::unescape_attribute(raw).trim().to_owned())
    }

    /// Each attribute's name, and its value as written.
    pub fn attributes(&self) -> impl Iterator<Item = (String, String)> {
        self.element.attributes().iter().map(|attribute| (attribute.name(), attribute.value()))
    }

    pub fn lowercase(&self, name: &str) -> String {
        self.attribute(name).unwrap_or_default().to_lowercase()
    }

    fn hides_text(&self) -> bool {
        // A page that hides its whole body shows it by script once it has loaded.
        UNSEEN.contains(&self.name)
            || !matches!(self.name, "html" | "body")
                && (self.element.has_attribute("hidden")
                    || self.lowercase("style").replace(' ', "").contains("display:none"))
    }
}

pub trait Visitor {
    fn open(&mut self, _tag: &Tag) {}
    fn close(&mut self, _name: &str) {}
    /// One whole text node, seen or not.
    fn text(&mut self, _text: &str) {}
    /// The whole body of a script, as written.
    fn script(&mut self, _source: &str) {}
}

impl Visitor for () {}

/// Builds a reader's text from pieces that tags have parted.
#[derive(Default)]
pub struct Prose {
    text: String,
    last_piece_chars: usize,
}

impl Prose {
    pub fn push(&mut self, piece: &str) {
        // Two numbers in neighbouring spans must not fuse into one that no longer looks like a phone.
        let is_digit = |c| crate::text::digit(c).is_some();
        if self.last_piece_chars > 1 && self.text.ends_with(is_digit) && piece.starts_with(is_digit) {
            self.text.push(' ');
        }
        self.last_piece_chars = piece.chars().take(2).count();
        self.text.push_str(piece);
    }

    pub fn pass_tag(&mut self, name: &str) {
        if !is_inline(name) && !self.text.ends_with(' ') {
            self.text.push(' ');
        }
    }

    pub fn finish(self) -> String {
        crate::text::collapse(&self.text)
    }
}

struct Walk<V> {
    visitor: V,
    visible: Prose,
    node: String,
    open_elements: usize,
    open_hidden: usize,
    /// Templates and SVG images hold elements that are not the page's own.
    open_foreign: usize,
}

/// Shows the page to `visitor`, and returns it with the page's visible text.
pub fn walk<V: Visitor + 'static>(html: &str, visitor: V) -> Result<(V, String), String> {
    let walk = Rc::new(RefCell::new(Walk {
        visitor,
        visible: Prose::default(),
        node: String::new(),
        open_elements: 0,
        open_hidden: 0,
        open_foreign: 0,
    }));
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!("*", |element| open(&walk, element)))
        .append_document_content_handler(doc_text!(|chunk| {
            walk.borrow_mut().take_text(chunk);
            Ok(())
        }));
    let mut rewriter = HtmlRewriter::new(settings, |_: &[u8]| {});
    rewriter.write(html.as_bytes()).and_then(|()| rewriter.end()).map_err(|error| error.to_string())?;
    let walk = Rc::into_inner(walk).ok_or("the parser outlived the page")?.into_inner();
    Ok((walk.visitor, walk.visible.finish()))
}

fn open<V: Visitor + 'static>(shared: &Rc<RefCell<Walk<V>>>, element: &mut Element) -> lol_html::HandlerResult {
    let name = element.tag_name();
    let tag = Tag { name: &name, element };
    let mut walk = shared.borrow_mut();
    let is_own = walk.open_foreign == 0;
    walk.visible.pass_tag(&name);
    if is_own {
        walk.visitor.open(&tag);
    }
    if !element.can_have_content() {
        return Ok(());
    }
    let hidden = usize::from(tag.hides_text());
    let foreign = usize::from(matches!(tag.name, "svg" | "template"));
    walk.open_hidden += hidden;
    walk.open_foreign += foreign;
    walk.open_elements += 1;
    if walk.open_elements > MAX_OPEN_ELEMENTS {
        return Err(format!("elements are nested more than {MAX_OPEN_ELEMENTS} deep").into());
    }
    let shared = Rc::clone(shared);
    element.on_end_tag(Box::new(move |_| {
        let mut walk = shared.borrow_mut();
        walk.open_hidden -= hidden;
        walk.open_foreign -= foreign;
        walk.open_elements -= 1;
        walk.visible.pass_tag(&name);
        if is_own {
            walk.visitor.close(&name);
        }
        Ok(())
    }))
}

impl<V: Visitor> Walk<V> {
    fn take_text(&mut self, chunk: &TextChunk) {
        if self.open_foreign > 0 || chunk.text_type() == TextType::RawText {
            return;
        }
        self.node.push_str(chunk.as_str());
        if !chunk.last_in_text_node() {
            return;
        }
        if chunk.text_type() == TextType::ScriptData {
            self.visitor.script(&self.node);
        } else {
            let text = htmlize::unescape(&self.node);
            self.visitor.text(&text);
            if self.open_hidden == 0 {
                self.visible.push(&text);
            }
        }
        self.node.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visible(html: &str) -> String {
        walk(html, ()).unwrap().1
    }

    #[test]
    fn visible_text_is_what_a_reader_sees() {
        let page = "<title>T</title><style>p{}</style><p>a<b>b</b>&amp;c<p>d<div hidden>x</div>\
                    <svg><title>icon</title></svg><i style='display: none'>y</i>1 < 2<script>z</script>";
        assert_eq!(visible(page), "ab&c d 1 < 2");
    }

    #[test]
    fn numbers_in_neighbouring_elements_stay_apart() {
        assert_eq!(visible("<span>87710009998</span><span>87710009990</span>"), "87710009998 87710009990");
        assert_eq!(visible("<b>8</b>7710009998"), "87710009998");
    }

    #[test]
    fn markup_that_strict_parsing_refuses_is_read() {
        assert_eq!(visible("<select><style>a</style></select><p>text"), "text");
    }

    #[test]
    fn endless_nesting_is_refused() {
        assert!(walk(&"<div>".repeat(MAX_OPEN_ELEMENTS + 1), ()).unwrap_err().contains("nested"));
    }
}
