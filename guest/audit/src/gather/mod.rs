//! From a page's bytes to its facts.

mod anchors;
mod contact_faults;
mod elements;
mod follow;
mod forms;
mod handlers;
mod head;
mod measures;
mod mistyped;
mod nesting;
mod policy;
mod schema;
mod version;
mod wording;

use kit::links::{ContactKind, Target, classify_in};
use kit::text::contains_any;
use url::Url;

use crate::address::domain;
use crate::vendors::{self, Role};
use crate::wit::common::Document;
use crate::wit::page_extractor::PageReading;
use crate::wit::page_types::{Link, LinkKind, PageFacts};
use anchors::{Anchor, Surroundings};
use elements::Elements;
use nesting::Region;

pub fn read(page: &Document) -> Result<PageReading, String> {
    let url = Url::parse(&page.url).map_err(|error| format!("the page's address is invalid: {error}"))?;
    let encoding = kit::decode::encoding(&page.body, &page.headers);
    let html = encoding.decode(&page.body).0;
    let (mut seen, text) = kit::html::walk::<Elements>(&html)?;
    seen.finish();
    seen.conclude();
    seen.add_header_links(&page.headers, &url);

    seen.sign("no-charset", kit::decode::declared(&page.body, &page.headers).is_none() && !page.body.is_ascii());
    let base = seen.base.as_deref().and_then(|base| url.join(base).ok()).unwrap_or_else(|| url.clone());
    let classify = |href: &str| classify_in(href, Some(&base), encoding);
    let absolute = |href: &str| match classify(href) {
        Target::Web(url) => Some(String::from(url)),
        _ => None,
    };
    let all_absolute = |hrefs: &[String]| hrefs.iter().filter_map(|href| absolute(href)).collect::<Vec<_>>();
    let mut canonicals = all_absolute(&seen.canonicals);
    canonicals.dedup();
    let script_addresses = [&seen.scripts[..], &seen.delayed_scripts].concat();
    let loaded_vendors = vendors::loaded_in(&seen.loaded);
    let has_widget = loaded_vendors.iter().any(|vendor| {
        matches!(vendor.role, Role::TagManager | Role::CallTracking | Role::Chat | Role::Form | Role::Market)
    });
    let surroundings = Surroundings {
        targets: &seen.targets,
        loaded: &seen.loaded,
        may_handle_clicks: handlers::may_handle_clicks(&script_addresses, &seen.inline_scripts),
        has_something_to_open: has_widget || !seen.forms.is_empty() || seen.signs.contains("dialog"),
        language: measures::likely_language(&text),
    };
    let mut links: Vec<_> =
        seen.anchors.iter().map(|anchor| link(anchor, classify(&anchor.href), &url, &surroundings)).collect();
    let contacts = contact_faults::find(&seen.anchors, &mut links, &text, &seen.placeholders);
    let linked = links.iter().filter_map(|link| link.url.as_deref()).collect::<Vec<_>>().join("\n");

    let mut facts = PageFacts {
        title: seen.title.take().filter(|title| !title.is_empty()),
        description: seen.description.take(),
        canonicals,
        language: seen.language.take(),
        alternates: seen.alternates.iter().filter_map(|(code, href)| Some((code.clone(), absolute(href)?))).collect(),
        forms: seen.forms.iter().map(|form| form.finish(&base)).collect(),
        frames: all_absolute(&seen.frames),
        scripts: all_absolute(&seen.scripts),
        vendors: vendors::used(&loaded_vendors, &linked.to_ascii_lowercase()),
        counts: seen.counts.iter().map(|(name, count)| (name.to_string(), *count)).chain(contacts.counts).collect(),
        signs: seen.signs.iter().map(|sign| sign.to_string()).collect(),
        open_graph: seen.open_graph,
        robots: seen.robots,
        inline_scripts: seen.inline_scripts,
        links,
        text,
        extra: contacts.spots.into_iter().collect(),
    };
    if let Some((platform, major, minor)) = version::find(&seen.loaded) {
        facts.extra.push(("versioned".into(), platform.into()));
        facts.counts.extend([("version_major".into(), major), ("version_minor".into(), minor)]);
    }
    measures::add(&mut facts);
    wording::add(&mut facts);
    let follow = follow::ranked(&url, &facts, seen.refresh.as_deref().and_then(absolute));
    Ok(PageReading { facts, follow })
}

fn link(anchor: &Anchor, target: Target, here: &Url, page: &Surroundings) -> Link {
    let is_outside = matches!(&target, Target::Web(url) if domain(url) != domain(here));
    // A script fills these in before a visitor sees them.
    let is_placeholder = contains_any(&anchor.href, &["{{", "${", "<%", "{%", "[[", "'+", "' +", "%7B%7B"]);
    let (kind, url, well_formed) = match target {
        // With letters lost in decoding, the address is not the one that a browser asks for.
        _ if is_placeholder || anchor.href.contains(char::REPLACEMENT_CHARACTER) => (LinkKind::Other, None, true),
        Target::Web(url) => (LinkKind::Web, Some(url.into()), true),
        Target::Contact { kind, well_formed } => (kind.into(), None, well_formed),
        Target::Other => (LinkKind::Other, None, true),
    };
    // The address loses its fragment, where old links to some networks keep the profile's name.
    let has_fragment = url.is_some() && anchor.href.split_once('#').is_some_and(|(_, fragment)| !fragment.is_empty());
    let dead = anchor.dead_button(page);
    let hiding = is_outside.then(|| anchor.hiding(page)).flatten();
    let region = anchor.position.region;
    let flags = [
        ("fragment", has_fragment.then_some("yes")),
        ("dead", dead),
        ("channel", dead.and_then(|_| anchor.channel())),
        ("target", anchor.lacks_target(page).then_some("missing")),
        ("mistyped", mistyped::flaw(&anchor.href).filter(|_| !is_placeholder && anchor.is_plain())),
        ("hidden", hiding.as_ref().map(AsRef::as_ref)),
        ("region", (region != Region::Body).then_some(region.as_ref())),
    ];
    Link {
        kind,
        url,
        text: anchor.text.clone(),
        nofollow: anchor.nofollow,
        well_formed,
        extra: flags.into_iter().filter_map(|(name, value)| Some((name.into(), value?.into()))).collect(),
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
