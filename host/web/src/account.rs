//! An account's own settings.

use super::notice::Refusal;
use super::{App, Problem};
use jobs::audit::branding::checked_logo;
use model::Language;
use model::agency::{Branding, Settings};

const MAX_NAME_CHARS: usize = 100;
const MAX_LINE_CHARS: usize = 300;

/// A user's text as it is stored: trimmed, without control characters, and None if empty.
pub fn tidy(text: Option<String>, most_chars: usize) -> Result<Option<String>, Problem> {
    let text = text
        .map(|text| model::text::printable(&text.replace("\r\n", "\n")).trim().to_owned())
        .filter(|text| !text.is_empty());
    if text.as_ref().is_some_and(|text| text.chars().count() > most_chars) { Err(Problem::TooLong) } else { Ok(text) }
}

/// The settings as they are stored, or the first field that is refused.
pub fn validated(settings: Settings) -> Result<Settings, Refusal> {
    let Branding { name, logo, contact, call_to_action } = settings.branding;
    let text = |field, text, most_chars| tidy(text, most_chars).map_err(|problem| problem.at(field));
    let branding = Branding {
        name: text("name", name, MAX_NAME_CHARS)?,
        logo: logo.map(|address| checked_logo(&address).ok_or(Problem::BadLogo.at("file"))).transpose()?,
        contact: text("contact", contact, MAX_LINE_CHARS)?,
        call_to_action: text("call_to_action", call_to_action, MAX_LINE_CHARS)?,
    };
    if settings.language.as_ref().is_some_and(|code| code.parse::<Language>().is_err()) {
        return Err(Problem::BadRequest.at("language"));
    }
    Ok(Settings { branding, ..settings })
}

impl App {
    /// The account's branding, or the operator's if it has none. The two are never mixed, so that one agency's name
    /// never appears beside another's logo.
    pub(super) async fn branding_of(&self, account: &str) -> Result<Branding, Problem> {
        let own = self.store.accounts.settings(account).await?.branding;
        Ok(if own == Branding::default() { self.branding.clone() } else { own })
    }
}
