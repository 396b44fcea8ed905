//! Reduces an extractor's facts to what the audit promises to record (A9 to A11).

use kit::links::{ContactKind, Target, classify};

use crate::fields::{MAX_WORDS, address, each, extra, prose, word, words};
use crate::wit::page_types::{Form, Link, LinkKind, PageFacts};

const LINK_TEXT_CHARS: usize = 100;
const SCRIPT_CHARS: usize = 300;
const TEXT_CHARS: usize = 500;
const META_CHARS: usize = 500;
const MAX_LINKS: usize = 5000;
const MAX_ITEMS: usize = 200;

const FIELD_TYPES: &[&str] = &[
    "text", "tel", "email", "search", "password", "number", "url", "date", "time", "datetime-local", "month", "week",
    "checkbox", "radio", "file", "range", "color", "hidden", "submit", "button", "image", "reset", "textarea",
    "select",
];

pub fn mask(facts: PageFacts) -> PageFacts {
    let addresses = |urls| each(urls, MAX_ITEMS, |url: String| address(&url));
    PageFacts {
        title: facts.title.map(|title| prose(&title, META_CHARS)),
        description: facts.description.map(|description| prose(&description, META_CHARS)),
        canonicals: addresses(facts.canonicals),
        open_graph: each(facts.open_graph, MAX_WORDS, open_graph),
        robots: each(facts.robots, MAX_WORDS, |(bot, rules)| (word(&bot), prose(&rules, META_CHARS))),
        language: facts.language.map(|code| word(&code)),
        alternates: each(facts.alternates, MAX_ITEMS, |(code, url)| (word(&code), address(&url))),
        links: each(facts.links, MAX_LINKS, link),
        forms: each(facts.forms, MAX_ITEMS, form),
        frames: addresses(facts.frames),
        scripts: addresses(facts.scripts),
        inline_scripts: each(facts.inline_scripts, MAX_ITEMS, |source| prose(&source, SCRIPT_CHARS)),
        text: prose(&facts.text, TEXT_CHARS),
        counts: each(facts.counts, MAX_WORDS, |(name, count)| (word(&name), count)),
        signs: words(facts.signs),
        vendors: words(facts.vendors),
        extra: extra(facts.extra),
    }
}

fn open_graph((property, content): (String, String)) -> (String, String) {
    let is_address = content.starts_with("http") && !content.contains(' ');
    (word(&property), if is_address { address(&content) } else { prose(&content, META_CHARS) })
}

/// A link's address decides its kind, whatever the extractor has called it. Only a web link keeps its address.
fn link(link: Link) -> Link {
    let is_contact = |kind| !matches!(kind, LinkKind::Web | LinkKind::Other);
    let (kind, url) = match link.url.as_deref().map(|url| (url, classify(url, None))) {
        _ if is_contact(link.kind) => (link.kind, None),
        Some((url, Target::Web(_))) => (LinkKind::Web, Some(address(url))),
        Some((_, Target::Contact { kind, .. })) => (kind.into(), None),
        Some((_, Target::Other)) | None => (LinkKind::Other, None),
    };
    Link {
        kind,
        url,
        text: if is_contact(kind) { String::new() } else { prose(&link.text, LINK_TEXT_CHARS) },
        extra: if is_contact(kind) { Vec::new() } else { extra(link.extra) },
        nofollow: link.nofollow,
        well_formed: link.well_formed,
    }
}

impl From<ContactKind> for LinkKind {
    fn from(kind: ContactKind) -> Self {
        match kind {
            ContactKind::Phone => Self::Phone,
            ContactKind::Sms => Self::Sms,
            ContactKind::Email => Self::Email,
            ContactKind::Whatsapp => Self::Whatsapp,
            ContactKind::Viber => Self::Viber,
            ContactKind::Telegram => Self::Telegram,
        }
    }
}

fn form(form: Form) -> Form {
    let destination = form.destination.and_then(|url| match classify(&url, None) {
        Target::Web(url) => Some(address(&url.origin().ascii_serialization())),
        _ => None,
    });
    Form {
        method: form.method,
        destination,
        fields: each(
            form.fields,
            MAX_ITEMS,
            |field| if FIELD_TYPES.contains(&field.as_str()) { field } else { "text".into() },
        ),
        extra: extra(form.extra),
    }
}
