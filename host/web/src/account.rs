//! An account's own settings.

use std::collections::BTreeMap;

use super::notice::Refusal;
use super::{App, Problem};
use gate::Channel;
use jobs::audit::branding::checked_logo;
use model::Language;
use model::agency::{Branding, Settings};
use store::alerts::{Delivery, DeliveryState};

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
    let Branding { name, logo, contact, call_to_action, calls_to_action } = settings.branding;
    let text = |field, text, most_chars| tidy(text, most_chars).map_err(|problem| problem.at(field));
    let mut calls = BTreeMap::new();
    for (language, call) in calls_to_action {
        calls.extend(text("call_to_action", Some(call), MAX_LINE_CHARS)?.map(|call| (language, call)));
    }
    let email = text("email", settings.email, MAX_LINE_CHARS)?;
    if email.as_deref().is_some_and(|mailbox| !gate::is_mailbox(mailbox)) {
        return Err(Problem::BadMailbox.at("email"));
    }
    let branding = Branding {
        calls_to_action: calls,
        name: text("name", name, MAX_NAME_CHARS)?,
        logo: logo.map(|address| checked_logo(&address).ok_or(Problem::BadLogo.at("file"))).transpose()?,
        contact: text("contact", contact, MAX_LINE_CHARS)?,
        call_to_action: text("call_to_action", call_to_action, MAX_LINE_CHARS)?,
    };
    if settings.language.as_ref().is_some_and(|code| code.parse::<Language>().is_err()) {
        return Err(Problem::BadRequest.at("language"));
    }
    Ok(Settings { branding, email, ..settings })
}

impl App {
    /// The channels that the operator has set up, and on which an account names its own recipient.
    pub(super) fn personal_channels(&self) -> Vec<Channel> {
        [Channel::Telegram, Channel::Mail]
            .into_iter()
            .filter(|channel| self.runner.services.gate.alerts.has(*channel))
            .collect()
    }

    /// Sends a test message on each of the account's own channels for which `is_wanted` holds.
    pub(super) async fn send_tests(
        &self,
        account: &str,
        is_wanted: impl Fn(Channel) -> bool,
    ) -> Result<Vec<Delivery>, Problem> {
        let mut deliveries = Vec::new();
        for channel in self.runner.channels_of(&self.store.accounts.settings(account).await?) {
            if channel != Channel::Webhook && is_wanted(channel) {
                let reason = self.runner.send_test(account, channel).await?.err().map(|undelivered| undelivered.reason);
                let state = if reason.is_some() { DeliveryState::Failed } else { DeliveryState::Sent };
                deliveries.push(Delivery { channel: channel.to_string(), state, reason });
            }
        }
        Ok(deliveries)
    }

    /// The account's branding, or the operator's if it has none. The two are never mixed, so that one agency's name
    /// never appears beside another's logo.
    pub(super) async fn branding_of(&self, account: &str) -> Result<Branding, Problem> {
        let own = self.store.accounts.settings(account).await?.branding;
        Ok(if own == Branding::default() { self.branding.clone() } else { own })
    }
}
