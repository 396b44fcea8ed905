//! An account's alerts, for the pages and the API alike.

use std::ops::Range;

use super::{App, Problem};
use jobs::watch::{self, Told};
use model::Language;
use store::alerts::Alert;

impl App {
    /// The account's alerts at these positions, the newest first, each put in words.
    pub(super) async fn alerts(
        &self,
        account: &str,
        positions: Range<usize>,
        language: Language,
    ) -> Result<Vec<(Alert, Told)>, Problem> {
        let alerts = self.store.alerts.of_account(account, positions).await?;
        let told = self.sandbox.run(move |sandbox| {
            let told = watch::in_words(sandbox, &Vec::from_iter(alerts.iter().map(|alert| &alert.news)), language)?;
            anyhow::Ok(alerts.into_iter().zip(told).collect())
        });
        Ok(told.await?)
    }
}
