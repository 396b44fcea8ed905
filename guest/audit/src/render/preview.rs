//! How the home page is likely to look in search results and in a chat.

use kit::lookup;
use url::Url;

use super::messages::Messages;
use super::quote::quoted;
use super::shown;
use crate::wit::audit_types::Judgement;

/// About what search engines and messengers show before they cut.
const TITLE_CHARS: usize = 70;
const SEARCH_TEXT_CHARS: usize = 170;
const CHAT_TEXT_CHARS: usize = 110;

pub struct Preview {
    pub heading: String,
    pub host: String,
    pub address: String,
    pub title: Option<String>,
    pub description: Option<String>,
    pub chat_title: Option<String>,
    pub chat_description: Option<String>,
    /// The picture itself is never loaded.
    pub has_picture: bool,
    /// Whether a missing title, description or picture is pointed out. It is not if its check is hidden.
    pub flags_title: bool,
    pub flags_description: bool,
    pub flags_picture: bool,
}

impl Preview {
    pub fn of(judgement: &Judgement, messages: &Messages) -> Option<Self> {
        let given = |name| lookup(&judgement.preview, name).filter(|text| !text.is_empty());
        let text = |text: Option<&str>, limit| text.map(|text| shown::shortened(&quoted(text, messages), limit));
        let (url, is_inner_page) = (given("url").unwrap_or_default(), lookup(&judgement.extra, "subject").is_some());
        let host = Url::parse(url).ok().and_then(|url| url.host_str().map(shown::site));
        Some(Self {
            heading: messages.say(if is_inner_page { "preview-search-page" } else { "preview-search" }),
            host: host.or(is_inner_page.then(String::new))?,
            address: quoted(url, messages),
            title: text(given("title"), TITLE_CHARS),
            description: text(given("description"), SEARCH_TEXT_CHARS),
            chat_title: text(given("og:title").or(given("title")), TITLE_CHARS),
            chat_description: text(given("og:description").or(given("description")), CHAT_TEXT_CHARS),
            has_picture: given("og:image").is_some(),
            flags_title: !judgement.hides("title.missing"),
            flags_description: !judgement.hides("description.missing"),
            flags_picture: !judgement.hides("og.missing"),
        })
    }
}
