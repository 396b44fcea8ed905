//! Blocks of offers that share a key, and the candidates that are found in them.

use std::collections::BTreeMap;
use std::sync::Arc;

use sqlx::{FromRow, query, query_as, query_scalar};

use super::{MATCH_LEASE, MatchLease, insert_numbers, list, once};
use crate::{Database, Result};
use model::clock::{Millis, millis};
use model::matching::{BlockKey, Candidate, OfferId};

const BLOCKS_IN_A_CLAIM: i64 = 500;

#[derive(Clone, Copy, FromRow)]
pub struct PendingBlock {
    pub block: BlockKey,
    /// The lowest id of the block's new offers. Offers with lower ids have already been compared with each other.
    pub first_new: OfferId,
    pub size: i64,
    claimed_until: Millis,
}

#[derive(Clone)]
pub struct Blocks {
    pub(crate) db: Arc<Database>,
}

impl Blocks {
    /// Moves the new keys into their blocks, and marks each such block that has two offers as pending.
    pub async fn publish(&self, lease: &MatchLease) -> Result<()> {
        let mut transaction = self.db.leased(lease).await?;
        for sql in [
            "INSERT INTO blocks SELECT block, offer FROM new_block_keys WHERE TRUE ORDER BY block, offer ON CONFLICT DO NOTHING",
            "INSERT INTO pending_blocks (block, first_new, size)
             SELECT * FROM (
                 SELECT block, MIN(offer), (SELECT COUNT(*) FROM blocks WHERE blocks.block = new_block_keys.block) AS size
                 FROM new_block_keys GROUP BY block) AS touched
             WHERE size > 1
             ON CONFLICT (block) DO UPDATE SET size = excluded.size, claimed_until = 0",
            "DELETE FROM new_block_keys",
        ] {
            query(sql).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Claims a batch of pending blocks. A claim expires like a lease, which is safe because a block that is scored
    /// twice gives the same candidates.
    pub async fn claim(&self) -> Result<Vec<PendingBlock>> {
        let (now, locking) = (self.db.clock.now(), if self.db.is_postgres { "FOR UPDATE SKIP LOCKED" } else { "" });
        let claim = query_as(sqlx::AssertSqlSafe(format!(
            "WITH free AS MATERIALIZED (SELECT block FROM pending_blocks WHERE claimed_until < $1 ORDER BY block LIMIT $2 {locking})
             UPDATE pending_blocks SET claimed_until = $3 WHERE block IN (SELECT block FROM free) RETURNING *"
        )));
        Ok(claim.bind(now).bind(BLOCKS_IN_A_CLAIM).bind(now + millis(MATCH_LEASE)).fetch_all(&self.db.pool).await?)
    }

    pub async fn has_pending(&self) -> Result<bool> {
        Ok(query("SELECT 1 FROM pending_blocks LIMIT 1").fetch_optional(&self.db.pool).await?.is_some())
    }

    /// The next few blocks that have two offers or more, each with its size.
    pub async fn after(&self, key: BlockKey) -> Result<Vec<(BlockKey, i64)>> {
        let select = query_as(
            "SELECT block, COUNT(*) FROM blocks WHERE block > $1 GROUP BY block HAVING COUNT(*) > 1 ORDER BY block LIMIT $2",
        );
        Ok(select.bind(key).bind(BLOCKS_IN_A_CLAIM).fetch_all(&self.db.pool).await?)
    }

    pub async fn offers_in(&self, keys: &[BlockKey]) -> Result<BTreeMap<BlockKey, Vec<OfferId>>> {
        let sql = |keys| format!("SELECT block, offer FROM blocks WHERE block IN ({keys})");
        let mut blocks = BTreeMap::<_, Vec<_>>::new();
        for (key, id) in self.db.select_by_numbers(keys, sql).await? {
            blocks.entry(key).or_default().push(id);
        }
        Ok(blocks)
    }

    /// Saves the candidates that were found in the blocks, which must all come from one claim. A block that has gained
    /// offers since the claim stays pending.
    pub async fn finish(&self, blocks: &[PendingBlock], found: &[(BlockKey, Candidate)]) -> Result<()> {
        let mut transaction = self.db.pool.begin().await?;
        let done = once(format!(
            "DELETE FROM pending_blocks WHERE claimed_until = $1 AND block IN ({})",
            list(blocks.iter().map(|it| it.block))
        ));
        done.bind(blocks[0].claimed_until).execute(&mut *transaction).await?;
        let rows: Vec<_> = found.iter().map(|(key, it)| [it.rank, *key, it.offers.0, it.offers.1]).collect();
        insert_numbers(&mut transaction, "candidates", &rows).await?;
        Ok(transaction.commit().await?)
    }

    /// The surest candidates, each with its block.
    pub async fn first_candidates(&self, most: i64) -> Result<Vec<(BlockKey, Candidate)>> {
        let select = query_as("SELECT * FROM candidates ORDER BY rank, block, offer, other_offer LIMIT $1").bind(most);
        let candidate = |(rank, key, one, other)| (key, Candidate { offers: (one, other), rank });
        Ok(select.fetch_all(&self.db.pool).await?.into_iter().map(candidate).collect())
    }

    /// Whether a matching run has been cut short, or no run has seen the newest crawls.
    pub async fn is_matching_behind(&self) -> Result<bool> {
        let count = query_scalar::<_, i64>(
            "SELECT COUNT(*) FROM shops WHERE COALESCE(matched, '') NOT LIKE CAST(visited_at AS TEXT) || ' %'
                 OR EXISTS (SELECT 1 FROM new_block_keys) OR EXISTS (SELECT 1 FROM pending_blocks) OR EXISTS (SELECT 1 FROM candidates)",
        );
        Ok(count.fetch_one(&self.db.pool).await? > 0)
    }
}
