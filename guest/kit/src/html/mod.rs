//! Walks a page with lol_html, and shows a visitor its tags and its whole, decoded texts.
//!
//! No elements and no end tags are implied: the end of an unclosed element comes with that of an ancestor, or never.
//! A visitor must not count on `close`.

mod kinds;
mod prose;
mod tag;
pub mod visibility;

use std::cell::RefCell;
use std::rc::Rc;

pub use kinds::is_inline;
use lol_html::html_content::{Element, TextChunk, TextType};
use lol_html::{HandlerResult, HtmlRewriter, Settings, doc_text, element};
pub use prose::Prose;
pub use tag::Tag;

/// Far deeper than browsers nest; reached only by markup that never closes anything.
pub const MAX_OPEN_ELEMENTS: usize = 20_000;

pub trait Visitor {
    fn open(&mut self, _tag: &Tag) {}
    fn close(&mut self, _name: &str) {}
    /// One whole text node, seen or not.
    fn text(&mut self, _text: &str) {}
    /// The whole body of a script, as written.
    fn script(&mut self, _source: &str) {}
    /// The whole body of a style sheet, as written.
    fn style(&mut self, _source: &str) {}
}

impl Visitor for () {}

struct OpenElement {
    name: String,
    /// Whether the element or one of its ancestors hides its text.
    is_hidden: bool,
    /// Whether it is or lies in a template or an SVG image, whose elements are not the page's own.
    holds_foreign: bool,
}

#[derive(Default)]
struct Walk<V> {
    visitor: V,
    visible: Prose,
    open: Vec<OpenElement>,
    /// The chunks so far of the text node that is being read.
    text: String,
}

/// Shows the page to a new visitor, and returns that with the page's visible text.
pub fn walk<V: Visitor + Default + 'static>(html: &str) -> Result<(V, String), String> {
    // lol_html keeps the handlers of end tags for as long as it likes, so they must own a share of the walk.
    let walk = Rc::new(RefCell::new(Walk::<V>::default()));
    let on_element = |element: &mut Element| {
        let depth = walk.borrow().open.len();
        walk.borrow_mut().start(element)?;
        let walk = walk.clone();
        if let Some(handlers) = element.end_tag_handlers() {
            handlers.push(Box::new(move |_| {
                walk.borrow_mut().close_from(depth);
                Ok(())
            }));
        }
        Ok(())
    };
    let on_text = |chunk: &mut TextChunk| {
        walk.borrow_mut().add_chunk(chunk);
        Ok(())
    };
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!("*", on_element))
        .append_document_content_handler(doc_text!(on_text));
    let mut rewriter = HtmlRewriter::new(settings, |_: &[u8]| {});
    rewriter.write(html.as_bytes()).and_then(|()| rewriter.end()).map_err(|error| error.to_string())?;
    let Walk { visitor, visible, .. } = walk.take();
    Ok((visitor, visible.finish()))
}

impl<V: Visitor> Walk<V> {
    fn is_in_own_markup(&self) -> bool {
        self.open.last().is_none_or(|open| !open.holds_foreign)
    }

    fn is_hidden(&self) -> bool {
        self.open.last().is_some_and(|open| open.is_hidden)
    }

    fn start(&mut self, element: &Element) -> HandlerResult {
        let (name, is_own) = (element.tag_name(), self.is_in_own_markup());
        let attributes = element.attributes().iter().map(|attribute| (attribute.name(), attribute.value())).collect();
        let tag = Tag::new(&name, self.open.len(), attributes);
        self.visible.pass_tag(&name);
        if is_own {
            self.visitor.open(&tag);
        }
        if self.open.len() >= MAX_OPEN_ELEMENTS {
            return Err(format!("elements are nested more than {MAX_OPEN_ELEMENTS} deep").into());
        } else if element.can_have_content() {
            let is_hidden = self.is_hidden() || tag.hides_text();
            let holds_foreign = !is_own || matches!(name.as_str(), "svg" | "template");
            self.open.push(OpenElement { name, is_hidden, holds_foreign });
        }
        Ok(())
    }

    fn close_from(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(element) = self.open.pop()
        {
            self.visible.pass_tag(&element.name);
            if self.is_in_own_markup() {
                self.visitor.close(&element.name);
            }
        }
    }

    fn add_chunk(&mut self, chunk: &TextChunk) {
        self.text.push_str(chunk.as_str());
        if !chunk.last_in_text_node() {
            return;
        }
        let written = std::mem::take(&mut self.text);
        match chunk.text_type() {
            _ if written.is_empty() || !self.is_in_own_markup() => {}
            TextType::ScriptData => self.visitor.script(&written),
            TextType::RawText if self.open.last().is_some_and(|open| open.name == "style") => {
                self.visitor.style(&written)
            }
            // The fallbacks of frames are no text of the page.
            TextType::RawText => {}
            _ => {
                let text = htmlize::unescape(written);
                self.visitor.text(&text);
                if !self.is_hidden() {
                    self.visible.push(&text);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visible(html: &str) -> String {
        walk::<()>(html).unwrap().1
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
        assert!(walk::<()>(&"<div>".repeat(MAX_OPEN_ELEMENTS + 1)).unwrap_err().contains("nested"));
    }
}
