//! Reduces an extractor's facts to what the audit promises to record (A9 to A11).

use kit::links::{Base, Target, classify};

use crate::fields::{MAX_WORDS, address, each, extra, prose, word, words};
use crate::wit::page_types::{Form, Link, PageFacts};

const LINK_TEXT_CHARS: usize = 100;
const SCRIPT_CHARS: usize = 300;
const TEXT_CHARS: usize = 500;
const META_CHARS: usize = 500;
const MAX_LINKS: usize = 5000;
const MAX_ITEMS: usize = 200;

const CONTACT_KINDS: [&str; 6] = ["phone", "sms", "email", "whatsapp", "viber", "telegram"];
const FIELD_TYPES: &[&str] = &[
    "text", "tel", "email", "search", "password", "number", "url", "date", "time", "datetime-local", "month", "week",
    "checkbox", "radio", "file", "range", "color", "hidden", "submit", "button", "image", "reset", "textarea",
    "select",
];

pub fn mask(facts: PageFacts) -> PageFacts {
    let addresses = |urls| each(urls, MAX_ITEMS, |url: String| address(&url));
    let mut recent = Recent::default();
    PageFacts {
        title: facts.title.map(|title| prose(&title, META_CHARS)),
        description: facts.description.map(|description| prose(&description, META_CHARS)),
        canonicals: addresses(facts.canonicals),
        open_graph: each(facts.open_graph, MAX_WORDS, open_graph),
        robots: each(facts.robots, MAX_WORDS, |(bot, rules)| (word(&bot), prose(&rules, META_CHARS))),
        language: facts.language.map(|code| word(&code)),
        alternates: each(facts.alternates, MAX_ITEMS, |(code, url)| (word(&code), address(&url))),
        links: each(facts.links, MAX_LINKS, |it| link(it, &mut recent)),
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

/// What the last links have shown. Most lead to one site, and a picture and its caption lead to one page.
#[derive(Default)]
struct Recent {
    site: Option<Base>,
    address: Option<WebAddress>,
}

struct WebAddress {
    unmasked: String,
    masked: String,
}

/// The address decides the kind, whatever the extractor called it.
fn link(link: Link, recent: &mut Recent) -> Link {
    let claimed = CONTACT_KINDS.into_iter().find(|kind| *kind == link.kind);
    let (kind, url) = match (claimed, link.url) {
        (None, Some(url)) => recent.kind_and_masked(url),
        _ => (claimed.unwrap_or("other"), None),
    };
    let is_contact = CONTACT_KINDS.contains(&kind);
    Link {
        kind: kind.into(),
        url,
        text: if is_contact { String::new() } else { prose(&link.text, LINK_TEXT_CHARS) },
        extra: if is_contact { Vec::new() } else { extra(link.extra) },
        nofollow: link.nofollow,
        well_formed: link.well_formed,
    }
}

impl Recent {
    /// Only a web address is kept.
    fn kind_and_masked(&mut self, url: String) -> (&'static str, Option<String>) {
        if self.address.as_ref().is_none_or(|last| last.unmasked != url) {
            let kind = self.kind_of(&url);
            if kind != "web" {
                return (kind, None);
            }
            self.address = Some(WebAddress { masked: address(&url), unmasked: url });
        }
        ("web", self.address.as_ref().map(|last| last.masked.clone()))
    }

    fn kind_of(&mut self, url: &str) -> &'static str {
        if self.site.as_ref().is_some_and(|site| site.is_own_address(url)) {
            return "web";
        }
        match classify(url, None) {
            Target::Contact { kind, .. } => kind,
            Target::Other => "other",
            Target::Web(url) => {
                if self.site.as_ref().is_none_or(|site| site.url.host_str() != url.host_str()) {
                    self.site = Some(Base::new(url, None));
                }
                "web"
            }
        }
    }
}

fn form(form: Form) -> Form {
    let destination = form.destination.and_then(|url| match classify(&url, None) {
        Target::Web(url) => Some(address(&url.origin().ascii_serialization())),
        _ => None,
    });
    Form {
        method: if form.method.eq_ignore_ascii_case("post") { "post" } else { "get" }.into(),
        destination,
        fields: each(
            form.fields,
            MAX_ITEMS,
            |field| if FIELD_TYPES.contains(&field.as_str()) { field } else { "text".into() },
        ),
        extra: extra(form.extra),
    }
}
