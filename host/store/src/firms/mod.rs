//! The firms in accounts' lists.

mod view;

use std::sync::Arc;

use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, FromRow, Row as _, query, query_scalar};
pub use view::{Show, Sort, View};

use super::json::{from_json, to_json};
use super::{
    Database, Error, NewOrders, Placed, ROWS_IN_STATEMENT, Ranking, Result, Transaction, clients, parameters, placing,
    value_rows,
};
use model::Site;
use model::agency::Client;
use model::clock::Millis;
use model::firm::{self, Firm, Merge, Need, Stage, search};

pub const MAX_FIRMS: usize = 50_000;
/// Ids are made from the time, so that a removed firm's id is never given to another. This many fit in a millisecond.
const IDS_PER_MILLISECOND: i64 = 100;
const JOINED: &str = "firms LEFT JOIN clients ON clients.account = firms.account AND clients.site = firms.site";

/// A firm in an account's list, with the settings and the latest check of its site.
pub struct ListedFirm {
    pub id: i64,
    pub firm: Firm,
    pub client: Option<Client>,
    pub ranking: Option<Ranking>,
    /// Whether something that broke under watch is still broken.
    pub is_broken: bool,
}

pub struct Listed {
    pub merge: Merge,
    /// The id of each row's firm.
    pub ids: Vec<i64>,
    pub placed: Placed,
}

pub enum NotListed {
    TooManyFirms,
    /// A check would have to wait its turn, and may not.
    AtLimit,
}

#[derive(Clone)]
pub struct Firms {
    pub(crate) db: Arc<Database>,
}

impl Firms {
    /// Merges rows into the account's list and orders their sites' checks, all or nothing.
    pub async fn add(&self, account: &str, rows: Vec<Firm>, orders: NewOrders) -> Result<Result<Listed, NotListed>> {
        let (now, mut transaction) = (self.db.clock.now(), self.db.lock_account(account).await?);
        let counts = sqlx::query_as("SELECT COUNT(*), COALESCE(MAX(id), 0) FROM firms WHERE account = $1");
        let (count, last_id): (i64, i64) = counts.bind(account).fetch_one(&mut *transaction).await?;
        let (mut ids, mut firms) = candidates(&mut transaction, account, &rows).await?;
        let merge = firm::merge(&mut firms, rows);
        if merge.added > 0 && count as usize + merge.added > MAX_FIRMS {
            return Ok(Err(NotListed::TooManyFirms));
        }
        ids.extend(((last_id + 1).max(now * IDS_PER_MILLISECOND)..).take(merge.added));
        let touched: std::collections::BTreeSet<_> = merge.places.iter().collect();
        let touched: Vec<_> = touched.into_iter().map(|&place| (ids[place], &firms[place])).collect();
        write(&mut transaction, account, now, &touched).await?;
        let sites: Vec<_> = orders.checks.iter().map(|check| &check.site).collect();
        clients::add(&mut transaction, account, &sites).await?;
        let Some(placed) = placing::place(&mut transaction, account, orders, now).await? else {
            return Ok(Err(NotListed::AtLimit));
        };
        transaction.commit().await?;
        Ok(Ok(Listed { ids: merge.places.iter().map(|&place| ids[place]).collect(), merge, placed }))
    }

    /// Stores a firm that has gained a site, and gives the site its settings.
    pub async fn give_site(&self, account: &str, id: i64, firm: &Firm) -> Result<()> {
        let mut transaction = self.db.lock_account(account).await?;
        write(&mut transaction, account, self.db.clock.now(), &[(id, firm)]).await?;
        clients::add(&mut transaction, account, &Vec::from_iter(&firm.site)).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn set_stage(&self, account: &str, id: i64, stage: Stage) -> Result<()> {
        let set = query("UPDATE firms SET stage = $3 WHERE account = $1 AND id = $2");
        set.bind(account).bind(id).bind(stage.to_string()).execute(&self.db.pool).await?;
        Ok(())
    }

    /// The account's firms with these ids, in the order given.
    pub async fn by_ids(&self, account: &str, ids: &[i64]) -> Result<Vec<ListedFirm>> {
        let mut all = Vec::new();
        for ids in ids.chunks(ROWS_IN_STATEMENT) {
            let select = query(AssertSqlSafe(format!(
                "SELECT id, typed, cells, replaced, stage, firms.account, address, watch, due_at, hidden, note, latest, change, standing,
                     is_broken
                 FROM {JOINED} WHERE firms.account = $1 AND id IN ({})",
                parameters(2, ids.len())
            )));
            let rows =
                ids.iter().fold(select.bind(account), |select, id| select.bind(id)).fetch_all(&self.db.pool).await?;
            let mut firms = rows.iter().map(listed_firm).collect::<Result<Vec<_>>>()?;
            firms.sort_by_cached_key(|firm| ids.iter().position(|id| *id == firm.id));
            all.extend(firms);
        }
        Ok(all)
    }

    /// The ids of the account's firms that have this site, the oldest first.
    pub async fn with_site(&self, account: &str, site: &Site) -> Result<Vec<i64>> {
        let ids = query_scalar("SELECT id FROM firms WHERE account = $1 AND site = $2 ORDER BY id + 0");
        Ok(ids.bind(account).bind(site.shop_name()).fetch_all(&self.db.pool).await?)
    }

    /// Removes a firm with its cells. Its site leaves the list with it, unless another firm has that site too.
    pub async fn remove(&self, account: &str, listed: &ListedFirm) -> Result<()> {
        let mut transaction = self.db.lock_account(account).await?;
        query("DELETE FROM firms WHERE account = $1 AND id = $2")
            .bind(account)
            .bind(listed.id)
            .execute(&mut *transaction)
            .await?;
        if let Some(site) = &listed.firm.site {
            let others = query_scalar("SELECT COUNT(*) FROM firms WHERE account = $1 AND site = $2");
            let others: i64 = others.bind(account).bind(site.shop_name()).fetch_one(&mut *transaction).await?;
            if others == 0 {
                clients::remove(&mut transaction, account, site).await?;
            }
        }
        Ok(transaction.commit().await?)
    }
}

/// The known firms that the rows could belong to, with their ids. A bare address can only belong to a firm with its
/// site, so typing one does not read the whole list.
async fn candidates(transaction: &mut Transaction, account: &str, rows: &[Firm]) -> Result<(Vec<i64>, Vec<Firm>)> {
    let sole_site = match rows {
        [Firm { site: Some(site), cells, .. }] if cells.is_empty() => Some(site.shop_name()),
        _ => None,
    };
    let condition = if sole_site.is_some() { "AND firms.site = $2" } else { "" };
    let select = format!(
        "SELECT id, typed, cells, replaced, stage, address FROM {JOINED} WHERE firms.account = $1 {condition} ORDER BY id + 0"
    );
    let select =
        sole_site.into_iter().fold(query(AssertSqlSafe(select)).bind(account), |select, site| select.bind(site));
    let rows = select.fetch_all(&mut **transaction).await?;
    rows.iter().map(|row| Ok((row.try_get::<i64, _>("id")?, firm_of(row)?))).collect()
}

async fn write(transaction: &mut Transaction, account: &str, listed_at: Millis, firms: &[(i64, &Firm)]) -> Result<()> {
    for firms in firms.chunks(ROWS_IN_STATEMENT) {
        let write = query(AssertSqlSafe(format!(
            "INSERT INTO firms (account, listed_at, id, site, domain, typed, cells, replaced, stage, need, search, sort_key) VALUES {}
             ON CONFLICT (account, id) DO UPDATE SET listed_at = excluded.listed_at, site = excluded.site,
                 domain = excluded.domain, typed = excluded.typed, cells = excluded.cells, replaced = excluded.replaced,
                 stage = excluded.stage,
                 need = excluded.need, search = excluded.search, sort_key = excluded.sort_key",
            value_rows(firms.len(), 2, 10)
        )));
        let mut write = write.bind(account).bind(listed_at);
        for (id, firm) in firms {
            let site = firm.site.as_ref();
            write = write.bind(id).bind(site.map(Site::shop_name)).bind(site.map(Site::domain));
            write = write
                .bind(&firm.typed)
                .bind(to_json(&firm.cells))
                .bind(to_json(&firm.replaced))
                .bind(firm.stage.to_string());
            write = write
                .bind(firm.lack().map(|lack| Need::of_lack(lack).0))
                .bind(search::text_of(firm))
                .bind(search::sort_key(firm));
        }
        write.execute(&mut **transaction).await?;
    }
    Ok(())
}

fn firm_of(row: &AnyRow) -> Result<Firm> {
    let address: Option<String> = row.try_get("address")?;
    Ok(Firm {
        site: address.map(|address| address.parse()).transpose().map_err(Error::damaged)?,
        typed: row.try_get("typed")?,
        cells: from_json(&row.try_get::<String, _>("cells")?)?,
        replaced: from_json(&row.try_get::<String, _>("replaced")?)?,
        origin: None,
        stage: row.try_get::<String, _>("stage")?.parse().unwrap_or_default(),
    })
}

fn listed_firm(row: &AnyRow) -> Result<ListedFirm> {
    let firm = firm_of(row)?;
    let client = firm.site.as_ref().map(|_| clients::Row::from_row(row)?.into_client()).transpose()?;
    let ranking = |standing: String| -> Result<Ranking> {
        Ok(Ranking { order: row.try_get("latest")?, standing: from_json(&standing)?, change: row.try_get("change")? })
    };
    let ranking = row.try_get::<Option<String>, _>("standing")?.map(ranking).transpose()?;
    let is_broken = row.try_get::<Option<i64>, _>("is_broken")? == Some(1);
    Ok(ListedFirm { id: row.try_get("id")?, firm, client, ranking, is_broken })
}
