//! Asks Google's PageSpeed Insights API to measure a home page. Only numbers are kept of its answer.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use reqwest::StatusCode;
use serde_json::Value;
use tokio::sync::Semaphore;

use super::wire::Wire;
use config::Config;
use model::Link;

/// The timeout of a call. Google gives a run up to 120 s, and its answer must then still reach us.
const TIMEOUT: Duration = Duration::from_secs(135);
/// The waits before retries. The API often answers 500 for a page that it measures at the next try.
const RETRY_WAITS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(5)];
const MAX_BYTES: usize = 8 << 20;
/// How many measurements run at once. Each takes some 20 s, so this stays under the reported quota of 240 a minute.
const RUNS_AT_ONCE: usize = 32;
const LAB_METRICS: [&str; 5] = [
    "first-contentful-paint", "speed-index", "largest-contentful-paint", "total-blocking-time",
    "cumulative-layout-shift",
];
const FIELD_METRICS: [&str; 3] =
    ["LARGEST_CONTENTFUL_PAINT_MS", "INTERACTION_TO_NEXT_PAINT", "CUMULATIVE_LAYOUT_SHIFT_SCORE"];
/// The fields to ask for. Screenshots and snippets are left out, because they are large and can show phone numbers.
const FIELDS: &str =
    "lighthouseResult(runtimeError/code,categories/performance/score,audits/*/numericValue),loadingExperience/metrics";

pub struct PageSpeed {
    client: reqwest::Client,
    /// The API's URL, which holds the key and so is never shown.
    endpoint: url::Url,
    runs: Semaphore,
}

impl PageSpeed {
    pub fn new(config: &Config, wire: &Wire) -> Result<Option<Self>> {
        let Some(settings) = &config.audit.pagespeed else { return Ok(None) };
        let endpoint = Link::parse(&settings.endpoint).context("audit.pagespeed.endpoint is no http or https URL")?;
        let client =
            wire.api_client(&config.audit.user_agent.0, endpoint.host()).context("audit.pagespeed.endpoint")?;
        let mut endpoint = endpoint.unmasked().clone();
        endpoint.query_pairs_mut().extend_pairs([
            ("key", settings.key.trim()),
            ("strategy", "MOBILE"),
            ("fields", FIELDS),
        ]);
        Ok(Some(Self { client: client.timeout(TIMEOUT).build()?, endpoint, runs: Semaphore::new(RUNS_AT_ONCE) }))
    }

    pub async fn measure(&self, home: &Link) -> Result<Vec<(String, f64)>> {
        let _turn = self.runs.acquire().await;
        let mut url = self.endpoint.clone();
        url.query_pairs_mut().append_pair("url", home.unmasked().as_str());
        let mut reply = self.call(&url).await;
        for wait in RETRY_WAITS {
            let is_retryable = match &reply {
                Ok((status, _)) => status.is_server_error() || *status == StatusCode::TOO_MANY_REQUESTS,
                // A timeout is not retried, because another run of that length would hold up the report.
                Err(error) => !error.is_timeout(),
            };
            if is_retryable {
                tokio::time::sleep(wait).await;
                reply = self.call(&url).await;
            }
        }
        let (status, body) = reply.map_err(reqwest::Error::without_url)?;
        ensure!(status.is_success(), "the API answers {status}");
        ensure!(body.len() <= MAX_BYTES, "the API's answer is too large");
        numbers(&serde_json::from_slice(&body).context("the API's answer is not JSON")?)
    }

    async fn call(&self, url: &url::Url) -> reqwest::Result<(StatusCode, Vec<u8>)> {
        let (mut response, mut body) = (self.client.get(url.clone()).send().await?, Vec::new());
        while let Some(chunk) = response.chunk().await?.filter(|_| body.len() <= MAX_BYTES) {
            body.extend_from_slice(&chunk);
        }
        Ok((response.status(), body))
    }
}

fn numbers(answer: &Value) -> Result<Vec<(String, f64)>> {
    let lab = &answer["lighthouseResult"];
    ensure!(matches!(lab["runtimeError"]["code"].as_str(), None | Some("NO_ERROR")), "Google could not load the page");
    let Some(score) = lab["categories"]["performance"]["score"].as_f64() else { bail!("the API gives no score") };
    let in_lab = LAB_METRICS.map(|name| (name.to_owned(), &lab["audits"][name]["numericValue"]));
    let in_field = FIELD_METRICS.map(|name| {
        (
            format!("field-{}", name.to_lowercase().replace('_', "-")),
            &answer["loadingExperience"]["metrics"][name]["percentile"],
        )
    });
    let measured = in_lab.into_iter().chain(in_field).filter_map(|(name, value)| Some((name, value.as_f64()?)));
    Ok([("score".into(), (score * 100.0).round())].into_iter().chain(measured).collect())
}
