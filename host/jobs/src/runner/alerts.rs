//! Delivers an alert on one channel, and records how it fared.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::VariantArray;

use super::jobs::{done_or_again, numbered};
use super::{Attempt, Job, Placement, Priority, Runner};
use crate::watch::{self, Told};
use gate::{Channel, Undelivered};
use messages::Messages;
use model::Language;
use model::agency::Settings;
use model::clock::{in_kazakhstan, rfc3339};
use model::report::Finding;
use model::watch::News;
use store::alerts::{Alert, Delivery, DeliveryState};
use store::{NewAlert, Order};

const RETRY_WAITS: [Duration; 5] = [
    Duration::from_secs(2),
    Duration::from_mins(1),
    Duration::from_mins(10),
    Duration::from_hours(1),
    Duration::from_hours(6),
];

/// The job that sends one alert. It holds the order's id and none of the report's text, so that nothing is sent about a
/// site that has been forgotten.
#[derive(Clone, Serialize, Deserialize)]
pub struct SendAlert {
    order: String,
    channel: Channel,
    retries: u32,
    /// Only a job that release 0.1 queued has these ids, since that release stored no alert.
    #[serde(default, skip_serializing)]
    findings: Vec<String>,
}

impl Job for SendAlert {
    const TASK: &'static str = "send_alert";
    type Output = ();

    fn placement(&self) -> Placement {
        let key = numbered(format!("{} {}", self.order, self.channel), self.retries);
        Placement { key, domain: None, priority: Priority::Order }
    }

    async fn run(self, runner: &Runner) -> Result<Attempt<Self>> {
        let (store, channel) = (&runner.services.store, self.channel.to_string());
        self.store_earlier_alert(runner).await?;
        let is_sent =
            |alert: &Alert| alert.deliveries.iter().any(|it| it.channel == channel && it.state == DeliveryState::Sent);
        let Some(alert) = store.alerts.get(&self.order).await?.filter(|alert| !is_sent(alert)) else {
            return Ok(Attempt::Done(()));
        };
        let Some(result) = runner.services.stop.run_until_cancelled(runner.send_alert(alert, self.channel)).await
        else {
            return Ok(Attempt::Stopped);
        };
        let (state, reason, wait) = match result? {
            Ok(()) => (DeliveryState::Sent, None, None),
            Err(Undelivered { reason, retry_after }) => {
                let wait = RETRY_WAITS.get(self.retries as usize).zip(retry_after).map(|(own, asked)| asked.max(*own));
                let fate = if wait.is_some() { "will be tried again" } else { "is given up" };
                tracing::warn!("an alert by {channel} failed, and {fate}: {reason}");
                (if wait.is_some() { DeliveryState::Pending } else { DeliveryState::Failed }, Some(reason), wait)
            }
        };
        store.alerts.note_delivery(&self.order, &Delivery { channel, state, reason }).await?;
        Ok(done_or_again((), Self { retries: self.retries + 1, ..self }, wait))
    }
}

impl SendAlert {
    async fn store_earlier_alert(&self, runner: &Runner) -> Result<()> {
        let store = &runner.services.store;
        if !self.findings.is_empty()
            && let Some((order, report)) =
                store.orders.get(&self.order).await?.zip(store.reports.get(&self.order).await?)
        {
            let mut news =
                News { checked_at: report.checked_at, broke: report.judgement.for_titles(), ..News::default() };
            let named = report.judgement.findings.iter().filter(|finding| self.findings.contains(&finding.id));
            news.broke.findings = named.map(Finding::for_title).collect();
            store.alerts.add(&order, &news).await?;
        }
        Ok(())
    }
}

/// A message to a person.
struct Letter {
    subject: String,
    text: String,
}

impl Runner {
    /// The channels on which this account gets its alerts.
    pub fn channels_of(&self, settings: &Settings) -> Vec<Channel> {
        let has_recipient = |channel: &Channel| match channel {
            Channel::Webhook => true,
            Channel::Telegram => settings.telegram_chat.is_some(),
            Channel::Mail => settings.email.is_some(),
        };
        Channel::VARIANTS.iter().copied().filter(|it| has_recipient(it) && self.services.gate.alerts.has(*it)).collect()
    }

    pub(super) async fn new_alert(&self, order: &Order, news: News) -> Result<NewAlert> {
        let (queue, channels) =
            (self.queue().await?, self.channels_of(&self.services.store.accounts.settings(&order.account).await?));
        let job = |&channel| {
            queue.row(&SendAlert { order: order.id.clone(), channel, retries: 0, findings: Vec::new() }, Duration::ZERO)
        };
        Ok(NewAlert {
            news,
            jobs: channels.iter().map(job).collect(),
            channels: channels.iter().map(Channel::to_string).collect(),
        })
    }

    /// Sends a test message to the account's chat or mailbox at once.
    pub async fn send_test(&self, account: &str, channel: Channel) -> Result<Result<(), Undelivered>> {
        let settings = self.services.store.accounts.settings(account).await?;
        let messages = Messages::of_web_app(self.language_of(&settings));
        let letter = Letter { subject: messages.get("test-subject"), text: messages.get("test-text") };
        self.send_letter(account, &settings, channel, &letter).await
    }

    fn language_of(&self, settings: &Settings) -> Language {
        settings
            .language
            .as_ref()
            .and_then(|code| code.parse().ok())
            .or(self.services.config.audit.lang)
            .unwrap_or_default()
    }

    async fn send_alert(&self, alert: Alert, channel: Channel) -> Result<Result<(), Undelivered>> {
        let services = &self.services;
        let settings = services.store.accounts.settings(&alert.account).await?;
        let (language, news) = (self.language_of(&settings), alert.news.clone());
        let told = services.sandbox.run(move |sandbox| watch::in_words(sandbox, &[&news], language)).await?.remove(0);
        let link =
            services.store.accounts.origin(&alert.account).await?.map(|origin| format!("{origin}/audits/{}", alert.id));
        let letter = letter(&alert, &told, link.as_deref(), Messages::of_web_app(language));
        if channel != Channel::Webhook {
            return self.send_letter(&alert.account, &settings, channel, &letter).await;
        }
        let mut body = alert_json(&alert, &told);
        let site = services.store.orders.get(&alert.id).await?.map_or(alert.site, |order| order.site);
        (body["account"], body["site"], body["text"], body["link"]) =
            (json!(alert.account), json!(site), json!(letter.text), json!(link));
        Ok(services.gate.alerts.send_to_webhook(&body, services.store.clock.now()).await)
    }

    async fn send_letter(
        &self,
        account: &str,
        settings: &Settings,
        channel: Channel,
        letter: &Letter,
    ) -> Result<Result<(), Undelivered>> {
        let alerts = &self.services.gate.alerts;
        Ok(match (channel, settings.telegram_chat, &settings.email) {
            (Channel::Telegram, Some(saved_chat), _) => {
                let mut chat = saved_chat;
                let result = alerts.send_to_chat(&mut chat, &letter.text).await;
                self.services.store.accounts.move_chat(account, saved_chat, chat).await?;
                result
            }
            (Channel::Mail, _, Some(mailbox)) => alerts.send_to_mailbox(mailbox, &letter.subject, &letter.text).await,
            _ => Err(Undelivered { reason: "the account has named no recipient".into(), retry_after: None }),
        })
    }
}

fn letter(alert: &Alert, told: &Told, link: Option<&str>, messages: &Messages) -> Letter {
    let id = if alert.news.is_bad() { "alert" } else { "alert-good" };
    let heading = messages.with(id, &[("site", model::site::readable(&alert.site).into())]);
    let lines =
        (told.bad.iter().map(|line| format!("• {line}"))).chain(told.good.iter().map(|line| format!("✓ {line}")));
    let time = messages.with("alert-time", &[("time", in_kazakhstan(alert.news.checked_at).into())]);
    let lines: Vec<_> =
        [heading.clone()].into_iter().chain(lines).chain([time]).chain(link.map(String::from)).collect();
    Letter { subject: heading.trim_end_matches(':').into(), text: lines.join("\n") }
}

/// What the webhook and the API both say of an alert.
pub fn alert_json(alert: &Alert, told: &Told) -> Value {
    let news = &alert.news;
    let finding =
        |(finding, title): (&Finding, &String)| json!({"id": finding.id, "severity": finding.severity, "title": title});
    let mended = news.mended.iter().zip(&told.mended_titles).map(|(id, title)| json!({"id": id, "title": title}));
    json!({
        "site": alert.site, "order": alert.id, "checked_at": rfc3339(news.checked_at),
        "kind": if news.is_bad() { "problem" } else { "recovery" }, "went_down": news.went_down, "came_back": news.back_since.is_some(),
        "findings": Vec::from_iter(news.broke.findings.iter().zip(&told.broke_titles).map(finding)), "mended": Vec::from_iter(mended),
    })
}
