//! Tells an account of a watched site's new critical findings, and of a certificate that is about to expire.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::jobs::{done_or_again, numbered};
use super::{Attempt, Job, Placement, Priority, Runner};
use gate::{Channel, Delivery};
use messages::Messages;
use model::Language;
use model::Report;
use model::agency::Client;
use model::clock::{DAY, Millis, rfc3339};
use model::report::{Finding, Severity};
use store::{FollowUp, Order};

const EXPIRING: &str = "tls.expiring";
/// A watched site gets an extra check this long before its certificate expires, since a monthly one could miss it.
const CERTIFICATE_NOTICE: Millis = 10 * DAY;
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
    findings: Vec<String>,
    retries: u32,
}

impl Job for SendAlert {
    const TASK: &'static str = "send_alert";
    type Output = ();

    fn placement(&self) -> Placement {
        Placement {
            key: numbered(format!("{} {}", self.order, self.channel), self.retries),
            domain: None,
            priority: Priority::Order,
        }
    }

    async fn run(self, runner: &Runner) -> Result<Attempt<Self>> {
        let Some(body) = self.body(runner).await? else { return Ok(Attempt::Done(())) };
        let sending = runner.services.stop.run_until_cancelled(runner.services.gate.alerts.send(self.channel, &body));
        let wait = match sending.await {
            None => return Ok(Attempt::Stopped),
            Some(Delivery::Done) => None,
            Some(Delivery::Failed { reason, is_retryable }) => {
                let wait = RETRY_WAITS.get(self.retries as usize).copied().filter(|_| is_retryable);
                let fate = if wait.is_some() { "will be tried again" } else { "is given up" };
                tracing::warn!("an alert by {} failed, and {fate}: {reason}", self.channel);
                wait
            }
        };
        Ok(done_or_again((), Self { retries: self.retries + 1, ..self }, wait))
    }
}

impl SendAlert {
    /// The alert's request body. None if the report is gone, or if it is for Telegram and the account has named no
    /// chat.
    async fn body(&self, runner: &Runner) -> Result<Option<Value>> {
        let store = &runner.services.store;
        let Some((order, mut report)) = store.orders.get(&self.order).await?.zip(store.reports.get(&self.order).await?)
        else {
            return Ok(None);
        };
        let settings = store.accounts.settings(&order.account).await?;
        let chosen = settings.language.and_then(|code| code.parse::<Language>().ok());
        let language = chosen.or(runner.services.config.audit.lang).unwrap_or_default();
        report.judgement.findings.retain(|finding| self.findings.contains(&finding.id));
        let judgement = report.judgement.clone();
        let titles = runner
            .services
            .sandbox
            .run(move |sandbox| sandbox.finding_titles(vec![judgement], language))
            .await?
            .concat();

        let heading =
            Messages::of_web_app(language).with("alert", &[("site", model::site::readable(&order.site).into())]);
        let text = titles.iter().fold(heading, |text, title| format!("{text}\n• {title}"));
        let finding = |(finding, title): (&Finding, &String)| json!({"id": finding.id, "severity": finding.severity, "title": title});
        Ok(match self.channel {
            Channel::Telegram => settings
                .telegram_chat
                .map(|chat| json!({"chat_id": chat, "text": text, "link_preview_options": {"is_disabled": true}})),
            Channel::Webhook => Some(json!({
                "account": order.account, "site": order.site, "order": order.id, "checked_at": rfc3339(report.checked_at), "text": text,
                "findings": report.judgement.findings.iter().zip(&titles).map(finding).collect::<Vec<_>>(),
            })),
        })
    }
}

impl Runner {
    /// The alerts that the new report of a watched site calls for.
    pub(super) async fn alerts_for(&self, client: Client, order: &Order, report: &Report) -> Result<FollowUp> {
        let store = &self.services.store;
        let expiry =
            report.certificate.as_ref().and_then(|certificate| certificate.not_after.parse::<jiff::Timestamp>().ok());
        let notice_time = expiry.map(|time| time.as_millisecond() - CERTIFICATE_NOTICE);
        if let Some(time) = notice_time.filter(|time| *time > report.checked_at + DAY && Some(*time) < client.due_at) {
            store.clients.set_due_time(&client, time).await?;
        }

        let previous = store.reports.any_before(&client.account, &client.site, report.checked_at).await?;
        let is_critical = |finding: &Finding| finding.severity == Severity::Critical;
        let was_critical =
            |id: &str| previous.iter().flat_map(|it| &it.judgement.findings).any(|it| it.id == id && is_critical(it));
        let is_news = |finding: &&Finding| finding.id == EXPIRING || is_critical(finding) && !was_critical(&finding.id);
        let mut findings: Vec<_> =
            report.judgement.findings.iter().filter(is_news).map(|finding| finding.id.clone()).collect();
        findings.retain(|id| !client.hidden.contains(id) && !self.services.config.audit.ignore.contains(id));
        if findings.is_empty() {
            return Ok(FollowUp::Nothing);
        }
        let queue = self.queue().await?;
        let channels =
            [Channel::Webhook, Channel::Telegram].into_iter().filter(|channel| self.services.gate.alerts.has(*channel));
        let alert = |channel| SendAlert { order: order.id.clone(), channel, findings: findings.clone(), retries: 0 };
        let jobs = channels.map(|channel| queue.row(&alert(channel), Duration::ZERO)).collect();
        Ok(FollowUp::Alerts { client: Box::new(client), jobs })
    }
}
