//! A walk over HTML as a stream of events, with text joined and entities decoded.
//!
//! No elements and no end tags are implied: the end of an unclosed element comes with that of an ancestor, or never.
//! A visitor must not count on `close`.

mod attributes;
mod entities;
mod kinds;
mod prose;
mod tag;
mod tokens;

use std::borrow::Cow;

pub use attributes::Attributes;
pub use entities::unescape;
pub use kinds::is_inline;
use kinds::is_void;
pub use prose::Prose;
pub use tag::Tag;
use tokens::{Token, Tokenizer};

use crate::scan;

/// Far deeper than browsers nest; reached only by markup that never closes anything.
pub const MAX_OPEN_ELEMENTS: usize = 20_000;

pub trait Visitor {
    fn open(&mut self, _tag: &Tag) {}
    fn close(&mut self, _name: &str) {}
    /// One whole text node, seen or not.
    fn text(&mut self, _text: &str) {}
    /// The whole body of a script, as written.
    fn script(&mut self, _source: &str) {}
}

impl Visitor for () {}

struct OpenElement<'a> {
    name: Cow<'a, str>,
    /// These hold for the element and all within it.
    is_hidden: bool,
    is_in_svg: bool,
    /// Templates and SVG images hold elements that are not the page's own.
    holds_foreign: bool,
}

struct Walk<'a, V> {
    visitor: V,
    visible: Prose,
    tokens: Tokenizer<'a>,
    open: Vec<OpenElement<'a>>,
}

/// Shows the page to `visitor`, and returns it with the page's visible text.
pub fn walk<V: Visitor>(html: &str, visitor: V) -> Result<(V, String), String> {
    let mut walk = Walk { visitor, visible: Prose::default(), tokens: Tokenizer::new(html), open: Vec::new() };
    while let Some(token) = walk.tokens.next_token() {
        match token {
            Token::Start { name, closes_itself } => walk.start(name, closes_itself),
            Token::End(name) => walk.end(&name),
            Token::Text(text) => walk.text(text),
        }
        if walk.open.len() > MAX_OPEN_ELEMENTS {
            return Err(format!("elements are nested more than {MAX_OPEN_ELEMENTS} deep"));
        }
        walk.tokens.is_in_svg = walk.open.last().is_some_and(|open| open.is_in_svg);
    }
    Ok((walk.visitor, walk.visible.finish()))
}

impl<'a, V: Visitor> Walk<'a, V> {
    fn is_in_own_markup(&self) -> bool {
        self.open.last().is_none_or(|open| !open.holds_foreign)
    }

    fn is_hidden(&self) -> bool {
        self.open.last().is_some_and(|open| open.is_hidden)
    }

    fn start(&mut self, name: Cow<'a, str>, closes_itself: bool) {
        let (tag, is_own) = (Tag { name: &name, attributes: &self.tokens.attributes }, self.is_in_own_markup());
        self.visible.pass_tag(&name);
        if is_own {
            self.visitor.open(&tag);
        }
        let is_in_svg = self.tokens.is_in_svg || name == "svg";
        if is_void(&name) || is_in_svg && closes_itself {
            return;
        }
        let is_hidden = self.is_hidden() || tag.hides_text();
        let holds_foreign = !is_own || is_in_svg || name == "template";
        self.open.push(OpenElement { name: name.clone(), is_hidden, is_in_svg, holds_foreign });
        match &*name {
            _ if is_in_svg => {}
            "style" | "iframe" | "xmp" | "noembed" | "noframes" | "noscript" => _ = self.tokens.raw_text(&name),
            "title" | "textarea" | "plaintext" => {
                let text = self.tokens.raw_text(&name);
                self.text(text);
            }
            "script" => {
                let source = self.tokens.raw_text(&name);
                if is_own && !source.is_empty() {
                    self.visitor.script(source);
                }
            }
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        let Some(depth) = self.open.iter().rposition(|open| open.name == name) else { return };
        while self.open.len() > depth
            && let Some(element) = self.open.pop()
        {
            self.visible.pass_tag(&element.name);
            if self.is_in_own_markup() {
                self.visitor.close(&element.name);
            }
        }
    }

    fn text(&mut self, written: &str) {
        if written.is_empty() || !self.is_in_own_markup() {
            return;
        }
        // Most texts are the indentation between tags.
        let is_blank = scan::find(written.as_bytes(), 0, |block| !block.is_blank()) == written.len();
        let text = if is_blank { " ".into() } else { unescape(written) };
        self.visitor.text(&text);
        if !self.is_hidden() {
            self.visible.push(&text);
        }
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
