//! The sites in accounts' lists, with their settings and their rivals.

use std::sync::Arc;

use sqlx::{AssertSqlSafe, FromRow, Row as _, query, query_as, query_scalar};

use super::json::{from_json, to_json};
use super::orders::IS_WANTED;
use super::{Database, Error, Order, ROWS_IN_STATEMENT, Result, Transaction, parameters, value_rows};
use model::Site;
use model::agency::Client;
use model::clock::Millis;
use model::firm::Standing;

#[derive(FromRow)]
pub(super) struct Row {
    account: String,
    address: String,
    watch: Option<String>,
    due_at: Option<Millis>,
    hidden: String,
    note: Option<String>,
}

impl Row {
    pub(super) fn into_client(self) -> Result<Client> {
        Ok(Client {
            account: self.account,
            site: self.address.parse().map_err(Error::damaged)?,
            watch: self.watch.and_then(|word| word.parse().ok()),
            due_at: self.due_at,
            hidden: from_json(&self.hidden)?,
            note: self.note,
        })
    }
}

/// What the list shows of a site's latest check.
pub struct Ranking {
    /// The id of that check's order.
    pub order: String,
    pub standing: Standing,
    /// The change of its score from the one before it.
    pub change: Option<i64>,
}

/// Where a site's watch stands after its last check.
#[derive(Clone, Copy)]
pub struct WatchState {
    pub due_at: Millis,
    /// Whether something that broke under watch is still broken.
    pub is_broken: bool,
}

#[derive(Clone)]
pub struct Clients {
    pub(crate) db: Arc<Database>,
}

impl Clients {
    pub async fn get(&self, account: &str, site: &Site) -> Result<Option<Client>> {
        let row =
            query_as("SELECT * FROM clients WHERE account = $1 AND site = $2").bind(account).bind(site.shop_name());
        row.fetch_optional(&self.db.pool).await?.map(Row::into_client).transpose()
    }

    /// The sites whose ranking is out of date, each with its revision. `ignored` names the ignored checks.
    pub async fn to_rank(&self, account: &str, ignored: &str) -> Result<Vec<(Client, i64)>> {
        let rows = query(
            "SELECT account, address, watch, due_at, hidden, note, revision FROM clients
             WHERE account = $1 AND revision > 0 AND (ranked_for IS NULL OR ranked_for <> $2)",
        );
        let rows = rows.bind(account).bind(ignored).fetch_all(&self.db.pool).await?;
        rows.iter().map(|row| Ok((Row::from_row(row)?.into_client()?, row.try_get("revision")?))).collect()
    }

    /// Stores a site's ranking, unless a report or a setting has changed since `revision`.
    pub async fn rank(&self, client: &Client, revision: i64, ignored: &str, ranking: Option<&Ranking>) -> Result<()> {
        let rank = query(
            "UPDATE clients SET ranked_for = $4, latest = $5, score = $6, change = $7, need = $8, has_critical = $9, standing = $10
             WHERE account = $1 AND site = $2 AND revision = $3",
        );
        let standing = ranking.map(|ranking| &ranking.standing);
        let rank = rank.bind(&client.account).bind(client.site.shop_name()).bind(revision).bind(ignored);
        let rank = rank
            .bind(ranking.map(|ranking| &ranking.order))
            .bind(standing.and_then(|it| it.judgement.score).map(i64::from));
        let rank =
            rank.bind(ranking.and_then(|ranking| ranking.change)).bind(standing.map(|standing| standing.need().0));
        let rank = rank.bind(i64::from(standing.is_some_and(Standing::has_critical))).bind(standing.map(to_json));
        rank.execute(&self.db.pool).await?;
        Ok(())
    }

    /// The watched sites whose check is due, of accounts that are not revoked.
    pub async fn due(&self) -> Result<Vec<Client>> {
        let rows = query_as(
            "SELECT clients.* FROM clients JOIN accounts ON name = account WHERE due_at <= $1 AND token_hash IS NOT NULL",
        );
        rows.bind(self.db.clock.now()).fetch_all(&self.db.pool).await?.into_iter().map(Row::into_client).collect()
    }

    /// Stores the site's settings. `watch` is None if the site is not watched.
    pub async fn save(&self, client: &Client, watch: Option<WatchState>) -> Result<()> {
        let save = query(
            "UPDATE clients SET watch = $3, due_at = $4, is_broken = $5, hidden = $6, note = $7, revision = revision + 1, ranked_for = NULL
             WHERE account = $1 AND site = $2",
        );
        let save =
            save.bind(&client.account).bind(client.site.shop_name()).bind(client.watch.map(|watch| watch.to_string()));
        let save =
            save.bind(watch.map(|watch| watch.due_at)).bind(i64::from(watch.is_some_and(|watch| watch.is_broken)));
        save.bind(to_json(&client.hidden)).bind(&client.note).execute(&self.db.pool).await?;
        Ok(())
    }

    /// Sets when the next check is due. Does nothing if the watch has been ended meanwhile.
    pub async fn set_due_time(&self, client: &Client, due_at: Millis) -> Result<()> {
        let set = query("UPDATE clients SET due_at = $1 WHERE account = $2 AND site = $3 AND watch IS NOT NULL");
        set.bind(due_at).bind(&client.account).bind(client.site.shop_name()).execute(&self.db.pool).await?;
        Ok(())
    }

    pub async fn rivals(&self, client: &Client) -> Result<Vec<Site>> {
        let addresses = query_scalar("SELECT address FROM rivals WHERE account = $1 AND client = $2 ORDER BY domain");
        let addresses: Vec<String> =
            addresses.bind(&client.account).bind(client.site.shop_name()).fetch_all(&self.db.pool).await?;
        addresses.iter().map(|address| address.parse().map_err(Error::damaged)).collect()
    }

    pub async fn set_rivals(&self, client: &Client, rivals: &[Site]) -> Result<()> {
        let mut transaction = self.db.lock_account(&client.account).await?;
        let clear = query("DELETE FROM rivals WHERE account = $1 AND client = $2");
        clear.bind(&client.account).bind(client.site.shop_name()).execute(&mut *transaction).await?;
        for rival in rivals {
            let add = query("INSERT INTO rivals VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING").bind(&client.account);
            add.bind(client.site.shop_name())
                .bind(rival.to_string())
                .bind(rival.domain())
                .execute(&mut *transaction)
                .await?;
        }
        delete_unwanted_orders(&mut transaction, &client.account).await?;
        Ok(transaction.commit().await?)
    }
}

/// Stores what a new check means for its site's watch, and shows again the hidden checks whose faults have come back.
pub(super) async fn note_check(
    transaction: &mut Transaction,
    order: &Order,
    watch: Option<WatchState>,
    returned: &[String],
) -> Result<()> {
    let site = model::site::without_www(&order.site);
    let hidden =
        query_scalar("SELECT hidden FROM clients WHERE account = $1 AND site = $2").bind(&order.account).bind(site);
    let Some::<String>(hidden) = hidden.fetch_optional(&mut **transaction).await? else { return Ok(()) };
    let hidden: Vec<_> = from_json::<Vec<String>>(&hidden)?.into_iter().filter(|id| !returned.contains(id)).collect();
    let note = query(
        "UPDATE clients SET hidden = $3, revision = revision + 1, ranked_for = NULL WHERE account = $1 AND site = $2",
    );
    note.bind(&order.account).bind(site).bind(to_json(&hidden)).execute(&mut **transaction).await?;
    if let Some(WatchState { due_at, is_broken }) = watch {
        let note = query(
            "UPDATE clients SET due_at = $3, is_broken = $4 WHERE account = $1 AND site = $2 AND watch IS NOT NULL",
        );
        note.bind(&order.account)
            .bind(site)
            .bind(due_at)
            .bind(i64::from(is_broken))
            .execute(&mut **transaction)
            .await?;
    }
    Ok(())
}

/// Gives each site its row of settings. A site that has one keeps it, under the address given here.
pub(super) async fn add(transaction: &mut Transaction, account: &str, sites: &[&Site]) -> Result<()> {
    for sites in sites.chunks(ROWS_IN_STATEMENT) {
        let add = query(AssertSqlSafe(format!(
            "INSERT INTO clients (account, site, address, domain) VALUES {}
             ON CONFLICT (account, site) DO UPDATE SET address = excluded.address",
            value_rows(sites.len(), 1, 3)
        )));
        let bound = sites
            .iter()
            .fold(add.bind(account), |add, site| add.bind(site.shop_name()).bind(site.to_string()).bind(site.domain()));
        bound.execute(&mut **transaction).await?;
        // A site that was removed once, or was a rival, comes with its reports.
        let mark = query(AssertSqlSafe(format!(
            "UPDATE clients SET revision = 1 WHERE account = $1 AND site IN ({}) AND revision = 0 AND EXISTS (
                 SELECT 1 FROM reports WHERE reports.domain = clients.domain AND reports.account = $1 AND outcome IS NOT NULL)",
            parameters(2, sites.len())
        )));
        sites
            .iter()
            .fold(mark.bind(account), |mark, site| mark.bind(site.shop_name()))
            .execute(&mut **transaction)
            .await?;
    }
    Ok(())
}

/// Deletes a site's settings, rivals and alerts, and withdraws its reports' links. The reports stay, and come back if the site
/// is listed again.
pub(super) async fn remove(transaction: &mut Transaction, account: &str, site: &Site) -> Result<()> {
    for sql in [
        "DELETE FROM clients WHERE account = $1 AND site = $2",
        "DELETE FROM rivals WHERE account = $1 AND client = $2",
        "DELETE FROM deliveries WHERE alert IN (SELECT id FROM alerts WHERE account = $1 AND site = $2)",
        "DELETE FROM alerts WHERE account = $1 AND site = $2",
        "UPDATE reports SET link = NULL, link_note = NULL WHERE account = $1 AND site IN ($2, 'www.' || $2) AND link IS NOT NULL",
    ] {
        query(sql).bind(account).bind(site.shop_name()).execute(&mut **transaction).await?;
    }
    delete_unwanted_orders(transaction, account).await
}

/// Deletes the orders, retries included, of sites that have left the list. A check that is under way runs to its end.
async fn delete_unwanted_orders(transaction: &mut Transaction, account: &str) -> Result<()> {
    let delete =
        format!("DELETE FROM reports WHERE account = $1 AND outcome IS NULL AND is_started = 0 AND NOT {IS_WANTED}");
    query(AssertSqlSafe(delete)).bind(account).execute(&mut **transaction).await?;
    Ok(())
}
