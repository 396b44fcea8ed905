//! The sites in accounts' lists, with their settings and their rivals.

use std::sync::Arc;

use sqlx::{FromRow, query, query_as, query_scalar};

use super::json::{from_json, to_json};
use super::{Database, Error, Result, Transaction};
use model::agency::Client;
use model::clock::Millis;
use model::{Pairs, Site};

#[derive(FromRow)]
struct Row {
    account: String,
    address: String,
    watch: Option<String>,
    due_at: Option<Millis>,
    hidden: String,
    note: Option<String>,
    columns: String,
}

impl Row {
    fn into_client(self) -> Result<Client> {
        Ok(Client {
            account: self.account,
            site: self.address.parse().map_err(Error::damaged)?,
            watch: self.watch.and_then(|word| word.parse().ok()),
            due_at: self.due_at,
            hidden: from_json(&self.hidden)?,
            note: self.note,
            columns: from_json(&self.columns)?,
        })
    }
}

#[derive(Clone)]
pub struct Clients {
    pub(crate) db: Arc<Database>,
}

impl Clients {
    /// Adds a site to the account's list. A site that is listed already keeps its settings, and keeps its columns
    /// unless new ones are given.
    pub async fn add(&self, account: &str, site: &Site, columns: &Pairs) -> Result<()> {
        let list = query(
            "INSERT INTO clients (account, site, address, domain, ordered_at, columns) VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (account, site) DO UPDATE SET address = $3, ordered_at = $5,
                 columns = CASE WHEN $6 = '[]' THEN clients.columns ELSE $6 END",
        );
        let list = list.bind(account).bind(site.shop_name()).bind(site.to_string()).bind(site.domain());
        list.bind(self.db.clock.now()).bind(to_json(columns)).execute(&self.db.pool).await?;
        Ok(())
    }

    pub async fn get(&self, account: &str, site: &Site) -> Result<Option<Client>> {
        let row =
            query_as("SELECT * FROM clients WHERE account = $1 AND site = $2").bind(account).bind(site.shop_name());
        row.fetch_optional(&self.db.pool).await?.map(Row::into_client).transpose()
    }

    /// The account's sites, the most recently ordered first.
    pub async fn of_account(&self, account: &str, most: u32) -> Result<Vec<Client>> {
        let rows = query_as("SELECT * FROM clients WHERE account = $1 ORDER BY ordered_at DESC, site LIMIT $2");
        rows.bind(account)
            .bind(i64::from(most))
            .fetch_all(&self.db.pool)
            .await?
            .into_iter()
            .map(Row::into_client)
            .collect()
    }

    /// The watched sites whose check is due, of accounts that are not revoked.
    pub async fn due(&self) -> Result<Vec<Client>> {
        let rows = query_as(
            "SELECT clients.* FROM clients JOIN accounts ON name = account WHERE due_at <= $1 AND token_hash IS NOT NULL",
        );
        rows.bind(self.db.clock.now()).fetch_all(&self.db.pool).await?.into_iter().map(Row::into_client).collect()
    }

    pub async fn save(&self, client: &Client) -> Result<()> {
        let save = query(
            "UPDATE clients SET watch = $1, due_at = $2, hidden = $3, note = $4 WHERE account = $5 AND site = $6",
        );
        let save =
            save.bind(client.watch.map(|watch| watch.to_string())).bind(client.due_at).bind(to_json(&client.hidden));
        save.bind(&client.note).bind(&client.account).bind(client.site.shop_name()).execute(&self.db.pool).await?;
        Ok(())
    }

    /// Sets when the next check is due. Does nothing if the watch has been ended meanwhile.
    pub async fn set_due_time(&self, client: &Client, due_at: Millis) -> Result<()> {
        let set = query("UPDATE clients SET due_at = $1 WHERE account = $2 AND site = $3 AND watch IS NOT NULL");
        set.bind(due_at).bind(&client.account).bind(client.site.shop_name()).execute(&self.db.pool).await?;
        Ok(())
    }

    /// Removes the site from the list, deletes its waiting orders and withdraws its reports' links. The reports stay,
    /// and come back if the site is listed again.
    pub async fn remove(&self, client: &Client) -> Result<()> {
        let mut transaction = self.db.pool.begin().await?;
        for sql in [
            "DELETE FROM clients WHERE account = $1 AND site = $2",
            "DELETE FROM rivals WHERE account = $1 AND client = $2",
            "DELETE FROM reports WHERE account = $1 AND site IN ($2, 'www.' || $2) AND outcome IS NULL AND admitted_at IS NULL",
            "UPDATE reports SET link = NULL WHERE account = $1 AND site IN ($2, 'www.' || $2)",
        ] {
            query(sql).bind(&client.account).bind(client.site.shop_name()).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn rivals(&self, client: &Client) -> Result<Vec<Site>> {
        let addresses = query_scalar("SELECT address FROM rivals WHERE account = $1 AND client = $2 ORDER BY domain");
        let addresses: Vec<String> =
            addresses.bind(&client.account).bind(client.site.shop_name()).fetch_all(&self.db.pool).await?;
        addresses.iter().map(|address| address.parse().map_err(Error::damaged)).collect()
    }

    pub async fn set_rivals(&self, client: &Client, rivals: &[Site]) -> Result<()> {
        let mut transaction = self.db.pool.begin().await?;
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
        Ok(transaction.commit().await?)
    }
}

/// Records that this check's alerts are being queued. False if that has been done before, as when its result is reused.
pub(super) async fn note_alerted(transaction: &mut Transaction, client: &Client, checked_at: Millis) -> Result<bool> {
    let note = query("UPDATE clients SET alerted_at = $1 WHERE account = $2 AND site = $3 AND alerted_at < $1");
    let note = note.bind(checked_at).bind(&client.account).bind(client.site.shop_name());
    Ok(note.execute(&mut **transaction).await?.rows_affected() > 0)
}
