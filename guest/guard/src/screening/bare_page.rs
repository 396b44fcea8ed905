//! What there is to see in a page with hardly any text or links.

use kit::html::{Tag, Visitor};
use kit::lookup;
use kit::text::contains_any;
use memchr::memmem;
use url::Url;

use super::vendors::BARE_PAGE_CHARS;
use crate::wit::common::Document;

const MAX_LINKS: usize = 4;
/// More addresses than this, style sheets included, mark a real page before it is parsed.
const MAX_HREFS: usize = 16;
const MAX_BYTES: usize = 128 << 10;
const APP_ROOT_IDS: [&str; 6] = ["root", "app", "__next", "__nuxt", "q-app", "___gatsby"];
const NAVIGATIONS: [&str; 4] = ["location.href=", "location=", "location.replace(", "location.assign("];

#[derive(Default)]
pub struct BarePage {
    /// The title and the visible text, in lower case.
    pub words: String,
    pub links: usize,
    /// It has structured data, frames, a contact link, or a form for an enquiry or a login.
    pub has_content: bool,
    pub is_app_shell: bool,
    pub has_script: bool,
    pub has_form: bool,
    pub sets_cookie: bool,
    /// Whether a script or a refresh asks for this same page again.
    pub reloads: bool,
    /// After how many seconds a refresh leads where.
    pub refresh: Option<(f64, Url)>,
    /// The inline scripts, without white space.
    scripts: String,
    refresh_content: Option<String>,
    is_in_title: bool,
}

impl BarePage {
    /// None if the answer is not HTML, or has more to it.
    pub fn read(answer: &Document, url: &Url) -> Option<Self> {
        let is_html = lookup(&answer.headers, "content-type").is_none_or(|kind| kind.to_lowercase().contains("html"));
        if !is_html || answer.body.len() > MAX_BYTES || has_many_addresses(&answer.body) {
            return None;
        }
        let (mut page, text) = kit::html::walk::<Self>(&kit::decode::html(&answer.body, &answer.headers)).ok()?;
        if page.links > MAX_LINKS || text.chars().nth(BARE_PAGE_CHARS).is_some() {
            return None;
        }
        page.words = kit::text::collapse(&format!("{} {text}", page.words)).to_lowercase();
        let refresh = page.refresh_content.as_deref().or(lookup(&answer.headers, "refresh"));
        page.refresh = refresh.and_then(|content| read_refresh(content, url));
        page.sets_cookie = page.scripts.replace("==", "").contains("document.cookie=");
        let refreshes_itself =
            page.refresh.as_ref().is_some_and(|(seconds, to)| to.path() == url.path() && *seconds <= 10.0);
        page.reloads = refreshes_itself || script_reloads(&page.scripts, url);
        Some(page)
    }

    pub fn is_interactive(&self) -> bool {
        self.has_form || self.sets_cookie || self.reloads || contains_any(&self.scripts, &["eval(", ".submit("])
    }
}

/// Whether the body has at least `MAX_BYTES`, with more than `MAX_HREFS` addresses in them, which marks an ordinary
/// page.
pub fn is_long_with_links(body: &[u8]) -> bool {
    body.get(..MAX_BYTES).is_some_and(has_many_addresses)
}

fn has_many_addresses(html: &[u8]) -> bool {
    memmem::find_iter(html, b"href").nth(MAX_HREFS).is_some()
}

impl Visitor for BarePage {
    fn open(&mut self, tag: &Tag) {
        self.is_in_title = tag.name == "title";
        self.has_content |= tag.attribute("itemtype").is_some();
        self.is_app_shell |= tag.name == "app-root" || APP_ROOT_IDS.contains(&tag.lowercase("id").as_str());
        match tag.name {
            "a" => {
                let href = tag.lowercase("href");
                self.has_content |= href.starts_with("tel:") || href.contains("wa.me/");
                self.links +=
                    usize::from(!href.is_empty() && !href.starts_with('#') && !href.starts_with("javascript:"));
            }
            "script" => {
                self.has_script = true;
                self.has_content |= tag.lowercase("type").contains("ld+json");
            }
            "form" => self.has_form = true,
            "input" => {
                let is_search = ["q", "s", "search"].contains(&tag.lowercase("name").as_str());
                self.has_content |= is_search || ["tel", "email", "password"].contains(&tag.lowercase("type").as_str());
            }
            "textarea" | "frame" => self.has_content = true,
            "meta" if tag.lowercase("http-equiv") == "refresh" => self.refresh_content = tag.attribute("content"),
            "meta" => self.has_content |= tag.lowercase("property").starts_with("product:"),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if std::mem::take(&mut self.is_in_title) {
            self.words.push_str(text);
        }
    }

    fn script(&mut self, source: &str) {
        self.scripts.extend(source.chars().filter(|c| !c.is_whitespace()).chain([';']));
    }
}

/// Reads `5; url='/next'` and its looser spellings. With no address, the page itself is meant.
fn read_refresh(content: &str, page: &Url) -> Option<(f64, Url)> {
    let (seconds, rest) = content.trim().split_once([';', ',', ' ']).unwrap_or((content.trim(), ""));
    let rest = rest.trim_start_matches([';', ',', ' ']);
    let named = rest.split_once('=').filter(|(key, _)| key.trim().eq_ignore_ascii_case("url"));
    let mut target = page.join(named.map_or(rest, |(_, target)| target).trim_matches([' ', '\'', '"'])).ok()?;
    target.set_fragment(None);
    Some((seconds.parse().ok()?, target))
}

/// A script that sends the browser to another path, such as a language's, is no reload.
fn script_reloads(scripts: &str, page: &Url) -> bool {
    let stays = |expression: &str| match expression.strip_prefix(['"', '\'']) {
        Some(literal) => {
            let target = literal.split(['"', '\'']).next().unwrap_or_default();
            page.join(target).is_ok_and(|target| target.path() == page.path() && target.host() == page.host())
        }
        None => ["location.", "window.location", "document.location", "document.URL"]
            .iter()
            .any(|it| expression.starts_with(it)),
    };
    let mut targets = NAVIGATIONS.iter().flat_map(|navigation| scripts.split(navigation).skip(1));
    scripts.contains("location.reload(") || scripts.contains("history.go(0)") || targets.any(stays)
}
