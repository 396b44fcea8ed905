//! One pass from HTML to a flat tree. It knows the implied end tags that shops rely on, and no more of HTML's repairs.

use super::attributes::{self, Summary};
use super::entry::Entry;
use super::has::Has;
use super::tag::{self, Name, Tag};
use crate::scan;

/// Deeper elements become empty siblings, as in browsers. This bounds every walk up the tree.
pub const MAX_DEPTH: usize = 256;
/// The rest of a page with more elements and texts than this is not read.
pub const MAX_NODES: usize = 500_000;

struct Open {
    index: u32,
    name: Name,
    tag: Tag,
}

impl Open {
    /// Nearly every end tag is the plain one of the innermost element, which one comparison tells.
    #[inline(always)]
    fn end_tag_length(&self, rest: &[u8]) -> Option<usize> {
        let bits = (Name::BITS - self.name.leading_zeros()).next_multiple_of(8);
        let expected = self.name | Name::from(b'>').checked_shl(bits)?;
        let written = Name::from_le_bytes(*rest.first_chunk()?) & Name::MAX >> (Name::BITS - 8 - bits);
        (written == expected && !matches!(self.tag, Tag::Root | Tag::Body)).then_some(bits as usize / 8 + 1)
    }
}

struct Parser<'a> {
    source: &'a str,
    entries: Vec<Entry>,
    open: Vec<Open>,
    /// Once an SVG image lacks its end tag, so do all later ones, and searching again would be quadratic.
    svg_never_ends: bool,
}

pub fn parse(source: &str) -> Vec<Entry> {
    let mut parser = Parser {
        source,
        entries: Vec::with_capacity((source.len() / 64).min(MAX_NODES)),
        open: Vec::with_capacity(MAX_DEPTH),
        svg_never_ends: false,
    };
    parser.push(Tag::Root, 0, 0);
    parser.open.push(Open { index: 0, name: Name::default(), tag: Tag::Root });
    parser.run();
    parser.close_from(0);
    parser.entries
}

/// The first end tag of this name, and whether a comment opens before it. Scripts make up most of a page and contain
/// few `<` characters, so `memchr` skips through them quickly.
fn next_end_tag(bytes: &[u8], start: usize, name: &[u8]) -> (Option<usize>, bool) {
    let mut has_comment = false;
    let is_end_tag = |&at: &usize| {
        has_comment |= bytes[at..].starts_with(b"<!--");
        bytes.get(at + 1) == Some(&b'/') && starts_with_name(&bytes[at + 2..], name)
    };
    let end = memchr::memchr_iter(b'<', &bytes[start..]).map(|found| start + found).find(is_end_tag);
    (end, has_comment)
}

impl Parser<'_> {
    fn run(&mut self) {
        let bytes = self.source.as_bytes();
        let mut position = 0;
        while position < bytes.len() && self.entries.len() < MAX_NODES {
            let start = position;
            if bytes[position] <= b' ' {
                position = scan::find(bytes, position, |block| !block.is_blank());
            }
            if bytes.get(position) == Some(&b'<') {
                if position > start {
                    self.note_space();
                }
            } else if position < bytes.len() {
                position = scan::find(bytes, position, |block| block.is(b'<'));
                self.push(Tag::Text, start, position);
            }
            position = match bytes.get(position + 1) {
                Some(letter) if letter.is_ascii_alphabetic() => self.start_tag(position + 1),
                Some(b'/') if bytes.get(position + 2).is_some_and(u8::is_ascii_alphabetic) => {
                    self.end_tag(position + 2)
                }
                Some(b'!') if bytes[position..].starts_with(b"<!--") => self.after_comment(position + 4),
                Some(b'!' | b'?' | b'/') => self.after_bracket(position),
                Some(_) => {
                    self.push(Tag::Text, position, position + 1);
                    position + 1
                }
                None => break,
            };
        }
    }

    #[inline(always)]
    fn push(&mut self, tag: Tag, start: usize, end: usize) -> &mut Entry {
        let index = self.entries.len();
        let parent = self.open.last().map_or(0, |open| open.index);
        let (start, end, after) = (start as u32, end as u32, index as u32 + 1);
        self.entries.push(Entry { tag, start, end, parent, after, class_start: 0, class_length: 0, has: Has::empty() });
        &mut self.entries[index]
    }

    fn note_space(&mut self) {
        if let Some(last) = self.entries.last_mut() {
            last.has |= Has::SPACE_AFTER;
        }
    }

    #[inline(always)]
    fn after_bracket(&self, from: usize) -> usize {
        self.source.len().min(scan::find(self.source.as_bytes(), from, |block| block.is(b'>')) + 1)
    }

    #[inline(never)]
    fn after_comment(&self, from: usize) -> usize {
        let bytes = self.source.as_bytes();
        let mut ends = memchr::memchr_iter(b'>', &bytes[from..]).map(|found| from + found);
        // The dashes that open a comment may also close it, as in `<!-->`, but not before an exclamation mark.
        let closes = |&end: &usize| bytes[..end].ends_with(b"--") || bytes[from..end].ends_with(b"--!");
        ends.find(closes).map_or(bytes.len(), |end| end + 1)
    }

    #[inline(always)]
    fn name(&self, start: usize) -> (Name, usize) {
        let bytes = self.source.as_bytes();
        let end = scan::find(bytes, start, |block| block.is_blank() | block.is(b'>') | block.is(b'/'));
        let word =
            bytes[start..].first_chunk().map_or_else(|| tag::pack(&bytes[start..]), |&word| Name::from_le_bytes(word));
        let kept = Name::MAX.unbounded_shr(Name::BITS - 8 * (end - start).min(size_of::<Name>()) as u32);
        ((word | Name::from_le_bytes([0x20; 8])) & kept, end)
    }

    fn start_tag(&mut self, name_start: usize) -> usize {
        let (name, name_end) = self.name(name_start);
        let tag = Tag::named(name);
        let Summary { class, found, end } = attributes::summary(self.source, name_end, tag == Tag::Body);
        if end >= self.source.len() {
            // The page breaks off inside this tag, whose last attribute may be half of a price.
            return self.source.len();
        }
        while self.open.last().is_some_and(|open| tag.ends(open.tag)) {
            self.close_from(self.open.len() - 1);
        }
        let index = self.entries.len() as u32;
        let entry = self.push(tag, name_end, end);
        (entry.has, entry.class_start, entry.class_length) =
            (found, class.start as u32, class.len().try_into().unwrap_or(0));
        let next = end + 1;
        let closes_itself = self.source.as_bytes()[end - 1] == b'/';
        if tag.holds_raw_text() && (tag == Tag::Script || !closes_itself) {
            return self.raw_text(index, tag, &self.source.as_bytes()[name_start..name_end], next);
        }
        if !tag.is_void() && !tag.holds_raw_text() && self.open.len() < MAX_DEPTH {
            self.open.push(Open { index, name, tag });
        }
        next
    }

    #[inline(never)]
    fn raw_text(&mut self, element: u32, tag: Tag, name: &[u8], start: usize) -> usize {
        if tag == Tag::Svg && self.svg_never_ends {
            return start;
        }
        let bytes = self.source.as_bytes();
        let (mut end, has_comment) = next_end_tag(bytes, start, name);
        if tag == Tag::Script && end.is_some() && has_comment {
            end = end_of_commented_script(bytes, start);
        }
        if tag == Tag::Svg && end.is_none() {
            self.svg_never_ends = true;
            return start;
        }
        let end = end.unwrap_or(bytes.len());
        if tag != Tag::Opaque {
            self.push(Tag::Raw, start, end).parent = element;
            self.entries[element as usize].after += 1;
        }
        self.after_end_tag(bytes.len().min(end + "</".len() + name.len()))
    }

    fn end_tag(&mut self, name_start: usize) -> usize {
        if let Some(length) =
            self.open.last().and_then(|open| open.end_tag_length(&self.source.as_bytes()[name_start..]))
        {
            self.close_from(self.open.len() - 1);
            return name_start + length;
        }
        let (name, name_end) = self.name(name_start);
        if let Some(depth) = self.depth_ended_by(name) {
            self.close_from(depth);
        }
        self.after_end_tag(name_end)
    }

    /// An end tag may have attributes, and a `>` in their quotes does not close it.
    fn after_end_tag(&self, name_end: usize) -> usize {
        self.source.len().min(attributes::summary(self.source, name_end, false).end + 1)
    }

    #[inline(never)]
    fn depth_ended_by(&self, name: Name) -> Option<usize> {
        let depth = self.open.iter().rposition(|open| open.name == name)?;
        let tag = self.open[depth].tag;
        let shields = |inner: &Open| match tag {
            Tag::Table | Tag::Template => false,
            Tag::Inline | Tag::Form => !inner.tag.is_inline() && inner.tag != Tag::Paragraph,
            _ => inner.tag == Tag::Table,
        };
        (!matches!(tag, Tag::Root | Tag::Body) && !self.open[depth + 1..].iter().any(shields)).then_some(depth)
    }

    #[inline(always)]
    fn close_from(&mut self, depth: usize) {
        let after = self.entries.len() as u32;
        while self.open.len() > depth
            && let Some(open) = self.open.pop()
        {
            self.entries[open.index as usize].after = after;
        }
    }
}

fn starts_with_name(bytes: &[u8], name: &[u8]) -> bool {
    bytes.split_at_checked(name.len()).is_some_and(|(word, rest)| {
        let ends_name = |next: &u8| next.is_ascii_whitespace() || matches!(next, b'/' | b'>');
        word.eq_ignore_ascii_case(name) && rest.first().is_some_and(ends_name)
    })
}

/// Finds the end tag of a script that holds `<!--`. Inside such a comment, the HTML standard lets a script write out
/// another script, whose end tag does not end the outer one.
fn end_of_commented_script(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut in_comment, mut in_inner_script) = (false, false);
    for at in memchr::memchr2_iter(b'<', b'>', &bytes[start..]).map(|found| start + found) {
        let rest = &bytes[at..];
        if starts_with_name(rest, b"</script") {
            if !in_inner_script {
                return Some(at);
            }
            in_inner_script = false;
        } else if in_comment && starts_with_name(rest, b"<script") {
            in_inner_script = true;
        } else if rest.starts_with(b"<!--") {
            in_comment = true;
        } else if rest[0] == b'>' && bytes[..at].ends_with(b"--") {
            (in_comment, in_inner_script) = (false, false);
        }
    }
    None
}
