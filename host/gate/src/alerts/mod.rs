//! Sends alerts to the webhook, the Telegram bot and the mail server that the operator has named.
//!
//! All three addresses are fixed when the process starts, and no redirect is followed. A user's text only ever travels
//! in the message, so it cannot choose where the server connects.

mod mail;
mod telegram;

use std::time::Duration;

use anyhow::{Context, Result};
pub use mail::is_mailbox;
use reqwest::StatusCode;
use reqwest::header::CONTENT_TYPE;
use ring::hmac;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::wire::Wire;
use config::Config;
use model::Link;
use model::clock::Millis;

/// How much of a receiver's own explanation is kept.
const REASON_CHARS: usize = 300;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Channel {
    Webhook,
    Telegram,
    Mail,
}

pub struct Undelivered {
    /// Why not, in English. It never quotes the receiver's address, which may hold a secret.
    pub reason: String,
    /// The least wait before another try. None if trying again cannot help.
    pub retry_after: Option<Duration>,
}

impl Undelivered {
    fn new(reason: impl std::fmt::Display, is_retryable: bool) -> Self {
        let reason = model::text::printable(&reason.to_string()).chars().take(REASON_CHARS).collect();
        Self { reason, retry_after: is_retryable.then_some(Duration::ZERO) }
    }

    fn of_status(status: StatusCode) -> Self {
        Self::new(format!("it answers {status}"), status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS)
    }

    fn too_slow() -> Self {
        Self::new("it did not answer in time", true)
    }

    fn not_set_up() -> Self {
        Self::new("it is not set up in this process", false)
    }
}

/// A client and the URL that it posts to.
struct Receiver(reqwest::Client, url::Url);

impl Receiver {
    async fn post(&self, body: String, signature: Option<String>) -> Result<reqwest::Response, Undelivered> {
        let request = self.0.post(self.1.clone()).header(CONTENT_TYPE, "application/json").body(body);
        let request =
            signature.into_iter().fold(request, |request, signature| request.header("Mehman-Signature", signature));
        request.send().await.map_err(|error| match error.is_timeout() {
            true => Undelivered::too_slow(),
            false if error.is_connect() => Undelivered::new("no connection could be made", true),
            false => Undelivered::new(error.without_url(), true),
        })
    }
}

pub struct Alerts {
    webhook: Option<Receiver>,
    signing_key: Option<hmac::Key>,
    telegram: Option<Receiver>,
    mail: Option<mail::Mailer>,
}

impl Alerts {
    pub fn new(config: &Config, wire: &Wire) -> Result<Self> {
        let receiver = |address: &str| {
            let link = Link::parse(address).context("it is no http or https URL")?;
            let client = wire.api_client(&config.audit.user_agent.0, link.host())?.timeout(config.timeout.0).build()?;
            anyhow::Ok(Receiver(client, link.unmasked().clone()))
        };
        let alerts = &config.alerts;
        let bot = alerts
            .telegram
            .as_ref()
            .map(|bot| format!("{}/bot{}/sendMessage", bot.endpoint.trim_end_matches('/'), bot.token.trim()));
        Ok(Self {
            webhook: alerts.webhook.as_deref().map(receiver).transpose().context("alerts.webhook")?,
            signing_key: alerts
                .webhook_secret
                .as_ref()
                .map(|secret| hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes())),
            telegram: bot.as_deref().map(receiver).transpose().context("alerts.telegram.endpoint")?,
            mail: alerts
                .mail
                .as_ref()
                .map(|server| mail::Mailer::new(server, config, wire))
                .transpose()
                .context("alerts.mail")?,
        })
    }

    pub fn has(&self, channel: Channel) -> bool {
        match channel {
            Channel::Webhook => self.webhook.is_some(),
            Channel::Telegram => self.telegram.is_some(),
            Channel::Mail => self.mail.is_some(),
        }
    }

    /// Posts to the webhook. The signature covers the time too, so that a receiver can refuse a replayed request.
    pub async fn send_to_webhook(&self, body: &Value, now: Millis) -> Result<(), Undelivered> {
        let (body, seconds) = (body.to_string(), now / 1000);
        let signature = self.signing_key.as_ref().map(|key| hmac::sign(key, format!("{seconds}.{body}").as_bytes()));
        let signature = signature.map(|tag| format!("t={seconds},v1={}", hex::encode(tag)));
        let status = self.webhook.as_ref().ok_or_else(Undelivered::not_set_up)?.post(body, signature).await?.status();
        if status.is_success() { Ok(()) } else { Err(Undelivered::of_status(status)) }
    }

    /// Sends a text to a Telegram chat. If the chat has become a supergroup, `chat` is set to its new id.
    pub async fn send_to_chat(&self, chat: &mut i64, text: &str) -> Result<(), Undelivered> {
        telegram::send(self.telegram.as_ref().ok_or_else(Undelivered::not_set_up)?, chat, text).await
    }

    pub async fn send_to_mailbox(&self, mailbox: &str, subject: &str, text: &str) -> Result<(), Undelivered> {
        self.mail.as_ref().ok_or_else(Undelivered::not_set_up)?.send(mailbox, subject, text).await
    }
}
