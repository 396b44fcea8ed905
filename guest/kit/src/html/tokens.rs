//! Splits HTML into tags and texts, as the HTML standard does.
//!
//! lol_html builds an object for each element and attribute, which in the sandbox costs several times the rest of a
//! page's reading. These tokens borrow from the source. The tests hold them to lol_html's.

use std::borrow::Cow;

use super::Attributes;
use crate::scan::{self, Block};

pub enum Token<'a> {
    /// Its attributes are in the tokenizer until the next token.
    Start {
        name: Cow<'a, str>,
        closes_itself: bool,
    },
    End(Cow<'a, str>),
    /// As written.
    Text(&'a str),
}

pub struct Tokenizer<'a> {
    source: &'a str,
    position: usize,
    pub attributes: Vec<(&'a str, &'a str)>,
    /// Only there is `<![CDATA[` more than a comment.
    pub is_in_svg: bool,
}

impl<'a> Tokenizer<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, position: 0, attributes: Vec::new(), is_in_svg: false }
    }

    pub fn next_token(&mut self) -> Option<Token<'a>> {
        let bytes = self.source.as_bytes();
        loop {
            let (start, mut bracket) = (self.position, self.position);
            while bracket < bytes.len() && !opens_markup(&bytes[bracket..]) {
                bracket = scan::find(bytes, bracket + 1, |block| block.is(b'<'));
            }
            if bracket > start {
                self.position = bracket;
                return Some(Token::Text(&self.source[start..bracket]));
            }
            match *bytes.get(start..)? {
                [] => return None,
                [_, b'/', b'a'..=b'z' | b'A'..=b'Z', ..] => {
                    return self.tag(start + 2).map(|(name, _)| Token::End(name));
                }
                [_, b'!', b'-', b'-', ..] => self.skip_comment(),
                _ if self.is_in_svg && bytes[start..].starts_with(b"<![CDATA[") => self.skip_past("]]>"),
                [_, b'!' | b'?' | b'/', ..] => self.skip_past(">"),
                _ => return self.tag(start + 1).map(|(name, closes_itself)| Token::Start { name, closes_itself }),
            }
        }
    }

    /// Takes all up to the end tag of an element that holds no markup, such as `style`.
    pub fn raw_text(&mut self, name: &str) -> &'a str {
        let rest = &self.source[self.position..];
        let length = match name {
            "script" => script_length(rest.as_bytes()),
            "plaintext" => None,
            _ => memchr::memchr_iter(b'<', rest.as_bytes()).find(|&at| is_tag(&rest.as_bytes()[at..], "</", name)),
        };
        let text = &rest[..length.unwrap_or(rest.len())];
        self.position += text.len();
        text
    }

    /// Its name in lower case, and whether it closes itself. None if the source ends within it.
    #[inline(always)]
    fn tag(&mut self, name_start: usize) -> Option<(Cow<'a, str>, bool)> {
        let bytes = self.source.as_bytes();
        let (name, name_end) = self.name(name_start);
        let mut attributes = Attributes::new(self.source, name_end);
        self.attributes.clear();
        for attribute in &mut attributes {
            self.attributes.push(attribute);
        }
        let bracket = attributes.position;
        self.position = bracket + 1;
        bytes.get(bracket)?;
        // In `<a href=/page/>` the slash belongs to the address.
        let ends_a_value = |(_, value): &(&str, &str)| value.as_bytes().as_ptr_range().end == bytes[bracket..].as_ptr();
        let closes_itself = bytes[bracket - 1] == b'/' && !self.attributes.last().is_some_and(ends_a_value);
        Some((name, closes_itself))
    }

    /// In lower case, with its end.
    #[inline(always)]
    fn name(&self, start: usize) -> (Cow<'a, str>, usize) {
        let bytes = self.source.as_bytes();
        let ends_name = |block: Block| block.is_blank() | block.is(b'>') | block.is(b'/');
        let end = scan::find(bytes, start, |block| ends_name(block) | block.within(b'A', b'Z'));
        if !bytes.get(end).is_some_and(u8::is_ascii_uppercase) {
            return (self.source[start..end].into(), end);
        }
        let end = scan::find(bytes, end, ends_name);
        (self.source[start..end].to_ascii_lowercase().into(), end)
    }

    fn skip_comment(&mut self) {
        let rest = &self.source.as_bytes()[self.position..];
        let is_end = |&at: &usize| rest[..at].ends_with(b"--") || at >= "<!----!".len() && rest[..at].ends_with(b"--!");
        self.position += memchr::memchr_iter(b'>', rest).find(is_end).map_or(rest.len(), |at| at + 1);
    }

    fn skip_past(&mut self, end: &str) {
        let rest = &self.source[self.position..];
        self.position += rest.find(end).map_or(rest.len(), |at| at + end.len());
    }
}

#[inline(always)]
fn opens_markup(rest: &[u8]) -> bool {
    matches!(rest, [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'!' | b'?', ..] | [b'<', b'/', _, ..])
}

fn is_tag(rest: &[u8], opening: &str, name: &str) -> bool {
    let parts = rest.strip_prefix(opening.as_bytes()).and_then(|rest| rest.split_at_checked(name.len()));
    parts.is_some_and(|(written, after)| {
        written.eq_ignore_ascii_case(name.as_bytes()) && matches!(after, [b'>' | b'/' | 0..=b' ', ..])
    })
}

/// Old pages write `<!-- document.write("<script>…</script>") -->`, where the inner end tag ends nothing.
fn script_length(rest: &[u8]) -> Option<usize> {
    let (mut comment_end, mut inner_script_until) = (0, 0);
    for at in memchr::memchr_iter(b'<', rest) {
        let markup = &rest[at..];
        if is_tag(markup, "</", "script") {
            if at >= std::mem::take(&mut inner_script_until) {
                return Some(at);
            }
        } else if at < comment_end {
            inner_script_until = if is_tag(markup, "<", "script") { comment_end } else { inner_script_until };
        } else if markup.starts_with(b"<!--") {
            comment_end = memchr::memmem::find(&markup[2..], b"-->").map_or(rest.len(), |end| at + 2 + end);
        }
    }
    None
}
