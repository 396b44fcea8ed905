//! Keeps each site's ranking in the store up to date, so that the database can filter, sort and page the list.
//!
//! The app does this and not the worker, because a ranking depends on the checks that the app ignores.

use std::sync::Arc;
use std::time::Duration;

use super::{App, Problem};
use model::agency::Client;
use model::firm::Standing;
use store::Ranking;

const INTERVAL: Duration = Duration::from_mins(1);

impl App {
    /// Ranks the account's sites whose reports or settings have changed.
    pub(super) async fn rank(&self, account: &str) -> Result<(), Problem> {
        let ignored = self.config.audit.ignore.join(" ");
        for (client, revision) in self.store.clients.to_rank(account, &ignored).await? {
            self.store.clients.rank(&client, revision, &ignored, self.ranking_of(&client).await?.as_ref()).await?;
        }
        Ok(())
    }

    /// Ranks all accounts' sites now and then, so that no page has to rank the checks of many days.
    pub(super) async fn rank_regularly(self: Arc<Self>) {
        loop {
            for (account, ..) in self.store.accounts.all().await.unwrap_or_default() {
                // A failure has been logged, and the next round tries again.
                _ = self.rank(&account).await;
            }
            tokio::time::sleep(INTERVAL).await;
        }
    }

    async fn ranking_of(&self, client: &Client) -> Result<Option<Ranking>, Problem> {
        let (checks, hidden) = (self.orders_of(&client.account, &client.site).await?.1, self.hidden_for(Some(client)));
        let Some((order, earlier)) = checks.split_first() else { return Ok(None) };
        let Some(report) = self.report_without(order, &hidden).await? else { return Ok(None) };
        let mut change = None;
        if let Some((score, before)) = report.judgement.score.zip(earlier.iter().find(|order| order.score.is_some())) {
            change = self.score_without(before, &hidden).await?.map(|before| i64::from(score) - i64::from(before));
        }
        Ok(Some(Ranking { order: order.id.clone(), standing: Standing::of(&report), change }))
    }
}
