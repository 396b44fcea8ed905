//! Sends alerts to the webhook and the Telegram bot that the operator has named.
//!
//! Both addresses are fixed when the process starts, and no redirect is followed. A user's text only ever travels in
//! the body, so it cannot choose where the server connects.

use anyhow::{Context, Result};
use reqwest::StatusCode;
use reqwest::header::CONTENT_TYPE;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::wire::Wire;
use config::Config;
use model::Link;

#[derive(Clone, Copy, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Channel {
    Webhook,
    Telegram,
}

pub enum Delivery {
    Done,
    /// The alert was not delivered. The reason never quotes the receiver's address.
    Failed {
        reason: String,
        is_retryable: bool,
    },
}

/// A client and the URL that it posts to. The URL may hold a secret, and is never shown.
struct Receiver(reqwest::Client, url::Url);

pub struct Alerts {
    webhook: Option<Receiver>,
    telegram: Option<Receiver>,
}

impl Alerts {
    pub fn new(config: &Config, wire: &Wire) -> Result<Self> {
        let receiver = |address: &str| {
            let link = Link::parse(address).context("it is no http or https URL")?;
            let client = wire.api_client(&config.audit.user_agent.0, link.host())?.timeout(config.timeout.0).build()?;
            anyhow::Ok(Receiver(client, link.unmasked().clone()))
        };
        let bot = config
            .alerts
            .telegram
            .as_ref()
            .map(|bot| format!("{}/bot{}/sendMessage", bot.endpoint.trim_end_matches('/'), bot.token.trim()));
        Ok(Self {
            webhook: config.alerts.webhook.as_deref().map(receiver).transpose().context("alerts.webhook")?,
            telegram: bot.as_deref().map(receiver).transpose().context("alerts.telegram.endpoint")?,
        })
    }

    pub fn has(&self, channel: Channel) -> bool {
        self.receiver(channel).is_some()
    }

    pub async fn send(&self, channel: Channel, body: &Value) -> Delivery {
        let Some(Receiver(client, url)) = self.receiver(channel) else {
            return Delivery::Failed { reason: "it is not set up in this process".into(), is_retryable: false };
        };
        let answer =
            client.post(url.clone()).header(CONTENT_TYPE, "application/json").body(body.to_string()).send().await;
        match answer.map(|answer| answer.status()) {
            Ok(status) if status.is_success() => Delivery::Done,
            Ok(status) => Delivery::Failed {
                reason: format!("it answers {status}"),
                is_retryable: status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS,
            },
            Err(error) if error.is_timeout() => {
                Delivery::Failed { reason: "it did not answer in time".into(), is_retryable: true }
            }
            Err(error) => Delivery::Failed { reason: error.without_url().to_string(), is_retryable: true },
        }
    }

    fn receiver(&self, channel: Channel) -> Option<&Receiver> {
        match channel {
            Channel::Webhook => self.webhook.as_ref(),
            Channel::Telegram => self.telegram.as_ref(),
        }
    }
}
