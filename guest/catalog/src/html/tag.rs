//! The kinds of element that the readers tell apart.

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Tag {
    /// Not an element: text that a visitor can see.
    Text,
    /// Not an element: the body of a script, a title or an SVG image.
    Raw,
    Root,
    Body,
    Anchor,
    Aside,
    Base,
    Break,
    Button,
    Cell,
    Definition,
    Footer,
    Form,
    Frame,
    H1,
    H2,
    Heading,
    Header,
    Image,
    Input,
    Item,
    Label,
    Link,
    Meta,
    Nav,
    Choice,
    Paragraph,
    Row,
    Script,
    Select,
    Struck,
    Raised,
    Svg,
    Table,
    Template,
    Title,
    /// Holds text that is never shown, such as a style sheet.
    Opaque,
    Void,
    Inline,
    Block,
}

/// Any other element is a `Block`.
const NAMES: &[(&str, Tag)] = &[
    ("a", Tag::Anchor),
    ("span b i u em strong font big bdi bdo ins nobr mark abbr data small sub", Tag::Inline),
    ("li", Tag::Item),
    ("p", Tag::Paragraph),
    ("img", Tag::Image),
    ("html body", Tag::Body),
    ("aside", Tag::Aside),
    ("base", Tag::Base),
    ("br hr", Tag::Break),
    ("button", Tag::Button),
    ("td th", Tag::Cell),
    ("dt dd", Tag::Definition),
    ("footer", Tag::Footer),
    ("form", Tag::Form),
    ("frame", Tag::Frame),
    ("h1", Tag::H1),
    ("h2", Tag::H2),
    ("h3 h4 h5 h6", Tag::Heading),
    ("header", Tag::Header),
    ("input", Tag::Input),
    ("label", Tag::Label),
    ("link", Tag::Link),
    ("meta", Tag::Meta),
    ("nav", Tag::Nav),
    ("option", Tag::Choice),
    ("tr", Tag::Row),
    ("script", Tag::Script),
    ("select", Tag::Select),
    ("del s strike", Tag::Struck),
    ("sup", Tag::Raised),
    ("svg", Tag::Svg),
    ("table", Tag::Table),
    ("template", Tag::Template),
    ("title", Tag::Title),
    ("style textarea iframe noframes noscript", Tag::Opaque),
    ("source area col embed param track wbr head", Tag::Void),
];

/// The first eight bytes of an element's name, in lower case.
pub type Name = u64;

pub const fn pack(name: &[u8]) -> Name {
    let (mut packed, mut at) = (0, 0);
    while at < name.len() && at < size_of::<Name>() && name[at] != b' ' {
        packed |= (name[at] as Name) << (8 * at);
        at += 1;
    }
    packed
}

const SLOTS: usize = 512;

/// The factor gives each known name a slot of its own, which the compiler checks.
const fn slot(name: Name) -> usize {
    (name.wrapping_mul(0xe198_8ad9_f06c_144b) >> 55) as usize
}

static BY_NAME: [(Name, Tag); SLOTS] = {
    let mut table = [(0, Tag::Block); SLOTS];
    let mut row = 0;
    while row < NAMES.len() {
        let (names, mut at) = (NAMES[row].0.as_bytes(), 0);
        while at < names.len() {
            if at == 0 || names[at - 1] == b' ' {
                let name = pack(names.split_at(at).1);
                assert!(table[slot(name)].0 == 0);
                table[slot(name)] = (name, NAMES[row].1);
            }
            at += 1;
        }
        row += 1;
    }
    table
};

impl Tag {
    #[inline(always)]
    pub fn named(name: Name) -> Tag {
        let (known, tag) = BY_NAME[slot(name)];
        if known == name { tag } else { Tag::Block }
    }

    pub fn is_void(self) -> bool {
        matches!(
            self,
            Tag::Base | Tag::Break | Tag::Frame | Tag::Image | Tag::Input | Tag::Link | Tag::Meta | Tag::Void
        )
    }

    pub fn holds_raw_text(self) -> bool {
        matches!(self, Tag::Script | Tag::Title | Tag::Svg | Tag::Opaque)
    }

    /// Whether it stays within a line of text.
    pub fn is_inline(self) -> bool {
        use Tag::*;
        matches!(
            self,
            Text | Raw | Inline | Anchor | Label | Struck | Raised | Svg | Image | Input | Link | Meta | Void
        )
    }

    /// Whether its start ends an element of the kind `open` that was left unclosed.
    pub fn ends(self, open: Tag) -> bool {
        match open {
            Tag::Paragraph => {
                !self.is_inline() && !matches!(self, Tag::Break | Tag::Button | Tag::Select | Tag::Script)
            }
            Tag::Cell => matches!(self, Tag::Cell | Tag::Row),
            Tag::Item | Tag::Definition | Tag::Choice | Tag::Row | Tag::Anchor => self == open,
            _ => false,
        }
    }
}
