//! Sends a message through Telegram's Bot API, and reads its refusals.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::{Receiver, Undelivered};

/// A longer `retry_after` is taken as this, so that a wrong figure cannot put an alert off for good.
const LONGEST_WAIT: Duration = Duration::from_hours(24);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Refusal {
    description: Option<String>,
    parameters: Parameters,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Parameters {
    retry_after: Option<u64>,
    migrate_to_chat_id: Option<i64>,
}

pub async fn send(bot: &Receiver, chat: &mut i64, text: &str) -> Result<(), Undelivered> {
    let mut has_moved = false;
    loop {
        let message = json!({"chat_id": chat, "text": text, "link_preview_options": {"is_disabled": true}});
        let answer = bot.post(message.to_string(), None).await?;
        let status = answer.status();
        if status.is_success() {
            return Ok(());
        }
        let Refusal { description, parameters } =
            serde_json::from_slice(&answer.bytes().await.unwrap_or_default()).unwrap_or_default();
        if let Some(new_id) = parameters.migrate_to_chat_id.filter(|_| !has_moved) {
            (*chat, has_moved) = (new_id, true);
            continue;
        }
        let by_status = Undelivered::of_status(status);
        let asked_wait = parameters.retry_after.map(|seconds| Duration::from_secs(seconds).min(LONGEST_WAIT));
        return Err(Undelivered {
            retry_after: asked_wait.or(by_status.retry_after),
            ..Undelivered::new(description.unwrap_or(by_status.reason), false)
        });
    }
}
