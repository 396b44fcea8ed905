//! The pairs that reviewers were asked about, and their answers.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::Arc;

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::Offers;
use crate::json::from_json;
use crate::{Database, Error, ROWS_IN_STATEMENT, Result, Transaction, parameters};
use model::digest;
use model::matching::OfferId;
use model::review::{Answer, Drawn, LabelSource, Opinion, Purpose, Review, Reviewer, ShownOffer, ShownPair};

/// Each review with today's offers as `a` and `b`. An offer is left out if other goods have taken over its product's id.
const WITH_OFFERS: &str = "reviews
    LEFT JOIN products AS pa ON pa.shop = shop_a AND pa.product = product_a
        AND (name_key_a IS NULL OR name_key_a = pa.name_key)
    LEFT JOIN products AS pb ON pb.shop = shop_b AND pb.product = product_b
        AND (name_key_b IS NULL OR name_key_b = pb.name_key)
    LEFT JOIN offers AS a ON a.shop = pa.shop AND a.product = pa.product
    LEFT JOIN offers AS b ON b.shop = pb.shop AND b.product = pb.product";
const COLUMNS: &str = "pair, a.offer AS live_a, b.offer AS live_b, purpose, is_match, label_source, answered_by,
    newest_offer, propensity, next_key, is_joined, thousandths";

#[derive(FromRow)]
struct Row {
    pair: String,
    live_a: Option<OfferId>,
    live_b: Option<OfferId>,
    purpose: String,
    is_match: Option<i64>,
    label_source: Option<String>,
    answered_by: Option<String>,
    newest_offer: OfferId,
    propensity: f64,
    next_key: f64,
    is_joined: i64,
    thousandths: i64,
}

#[derive(FromRow)]
struct ShownRow {
    #[sqlx(flatten)]
    row: Row,
    offer_a: OfferId,
    offer_b: OfferId,
    shop_a: String,
    shop_b: String,
    facts_a: String,
    facts_b: String,
}

/// What came of an answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Taken {
    Stored,
    /// The answer is stored in place of one that said the opposite.
    Reversed,
    /// The pair keeps an earlier answer, which counts for more.
    Outranked,
    NoSuchPair,
}

impl Row {
    fn into_review(self) -> Result<Review> {
        let Self { newest_offer, propensity, next_key, .. } = self;
        let source = self.label_source.map(|word| word.parse()).transpose().map_err(Error::damaged)?;
        let answer = |source| Answer {
            is_match: self.is_match.map(|is_match| is_match != 0),
            by: Reviewer { name: self.answered_by.unwrap_or_default(), source },
        };
        Ok(Review {
            offers: [self.live_a, self.live_b],
            purpose: self.purpose.parse().map_err(Error::damaged)?,
            drawn: (newest_offer > 0).then_some(Drawn { newest_offer, propensity, next_key }),
            opinion: Opinion { is_joined: self.is_joined != 0, probability: self.thousandths as f32 / 1000.0 },
            answer: source.map(answer),
        })
    }
}

#[derive(Clone)]
pub struct Reviews {
    pub(crate) db: Arc<Database>,
}

impl Reviews {
    /// Records the pairs with a copy of their offers, and gives their names in order. A pair that is for the test, or
    /// that is answered, keeps the row that it has.
    pub async fn add(&self, reviews: &[Review]) -> Result<Vec<String>> {
        let ids: Vec<_> = reviews.iter().flat_map(|review| review.offers).flatten().collect();
        let offers = Offers { db: self.db.clone() }.get(ids).await?;
        let (mut names, mut transaction) = (Vec::new(), self.db.apart_from_matching().await?);
        for review in reviews {
            let [Some(one), Some(other)] = review.offers.map(|id| offers.get(&id?)) else { continue };
            let digests = [one, other].map(|offer| digest(format!("{} {}", offer.shop, offer.product).as_bytes()));
            // The name starts with a letter, so that no spreadsheet takes it for a number.
            let name = format!("p{:016x}", digests[0].wrapping_add(digests[1]));
            let make_room = query(AssertSqlSafe(format!(
                "DELETE FROM reviews WHERE pair = $1 AND purpose = $2 AND (label_source IS NULL OR EXISTS (
                     SELECT 1 FROM {WITH_OFFERS} WHERE pair = $1 AND (a.offer IS NULL OR b.offer IS NULL)))"
            )));
            make_room.bind(&name).bind(Purpose::Training.to_string()).execute(&mut *transaction).await?;

            let insert = query(
                "INSERT INTO reviews (pair, shop_a, product_a, offer_a, facts_a, shop_b, product_b, offer_b, facts_b,
                     purpose, newest_offer, propensity, next_key, is_joined, thousandths, is_match, label_source, answered_by)
                 SELECT $1, a.shop, a.product, a.offer, pa.facts, b.shop, b.product, b.offer, pb.facts,
                     $4, $5, $6, $7, $8, $9, $10, $11, $12
                 FROM offers AS a JOIN products AS pa ON pa.shop = a.shop AND pa.product = a.product,
                     offers AS b JOIN products AS pb ON pb.shop = b.shop AND pb.product = b.product
                 WHERE a.offer = $2 AND b.offer = $3 ON CONFLICT (pair) DO NOTHING",
            );
            let drawn = review.drawn.unwrap_or(Drawn { newest_offer: 0, propensity: 0.0, next_key: 0.0 });
            let by = review.answer.as_ref().map(|answer| &answer.by);
            let insert = insert.bind(&name).bind(one.id).bind(other.id).bind(review.purpose.to_string());
            let insert = insert.bind(drawn.newest_offer).bind(drawn.propensity).bind(drawn.next_key);
            let insert = insert.bind(i64::from(review.opinion.is_joined)).bind(thousandths(review.opinion));
            let insert = insert.bind(review.label().map(i64::from)).bind(by.map(|by| by.source.to_string()));
            insert.bind(by.map(|by| by.name.clone())).execute(&mut *transaction).await?;
            names.push(name);
        }
        transaction.commit().await?;
        Ok(names)
    }

    /// Records an answer, unless the earlier one's source outranks it. "Unsure" does not replace a yes or a no of the same
    /// rank. Only an answer that `can_be_undone` is found by `undo`.
    pub async fn answer(&self, name: &str, answer: &Answer, can_be_undone: bool) -> Result<Taken> {
        let mut transaction = self.db.apart_from_matching().await?;
        let earlier = query_as("SELECT is_match, label_source FROM reviews WHERE pair = $1").bind(name);
        let earlier: Option<(Option<i64>, Option<String>)> = earlier.fetch_optional(&mut *transaction).await?;
        let Some((label, source)) = earlier else { return Ok(Taken::NoSuchPair) };
        let rank = source.and_then(|word| word.parse::<LabelSource>().ok()).map(|source| source.cmp(&answer.by.source));
        if rank == Some(Ordering::Less) || rank == Some(Ordering::Equal) && label.is_some() && answer.is_match.is_none()
        {
            return Ok(Taken::Outranked);
        }
        if rank == Some(Ordering::Greater) {
            let keep =
                query("UPDATE reviews SET replaced_model = answered_by, replaced_match = is_match WHERE pair = $1");
            keep.bind(name).execute(&mut *transaction).await?;
        }
        let update = query(
            "UPDATE reviews SET is_match = $1, label_source = $2, answered_by = $3, answered_at = $4 WHERE pair = $5",
        );
        let update =
            update.bind(answer.is_match.map(i64::from)).bind(answer.by.source.to_string()).bind(&answer.by.name);
        update.bind(can_be_undone.then(|| self.db.clock.now())).bind(name).execute(&mut *transaction).await?;
        note_new_answers(transaction).await?;
        let is_reversed = label.zip(answer.is_match).is_some_and(|(earlier, now)| (earlier != 0) != now);
        Ok(if is_reversed { Taken::Reversed } else { Taken::Stored })
    }

    /// Withdraws the reviewer's answer about a pair, and restores a model's answer that it has replaced. False if the
    /// pair has no answer of this reviewer.
    pub async fn withdraw(&self, name: &str, reviewer: &Reviewer) -> Result<bool> {
        let mut transaction = self.db.apart_from_matching().await?;
        let withdraw = query(
            "UPDATE reviews SET is_match = replaced_match, answered_by = replaced_model, answered_at = NULL,
                 label_source = CASE WHEN replaced_model IS NOT NULL THEN $3 END, replaced_model = NULL, replaced_match = NULL
             WHERE pair = $1 AND answered_by = $2",
        );
        let withdraw = withdraw.bind(name).bind(&reviewer.name).bind(LabelSource::Model.to_string());
        let is_withdrawn = withdraw.execute(&mut *transaction).await?.rows_affected() > 0;
        note_new_answers(transaction).await?;
        Ok(is_withdrawn)
    }

    /// Withdraws the reviewer's latest answer on the review page, and gives the name of its pair.
    pub async fn undo(&self, reviewer: &Reviewer) -> Result<Option<String>> {
        let latest = query_scalar(
            "SELECT pair FROM reviews WHERE answered_by = $1 AND answered_at IS NOT NULL ORDER BY answered_at DESC LIMIT 1",
        );
        let Some(name): Option<String> = latest.bind(&reviewer.name).fetch_optional(&self.db.pool).await? else {
            return Ok(None);
        };
        Ok(self.withdraw(&name, reviewer).await?.then_some(name))
    }

    /// Every pair that is answered or is for the test, by name.
    pub async fn all(&self) -> Result<Vec<Review>> {
        let select = query_as(AssertSqlSafe(format!(
            "SELECT {COLUMNS} FROM {WITH_OFFERS} WHERE label_source IS NOT NULL OR purpose <> $1"
        )));
        let mut rows: Vec<Row> = select.bind(Purpose::Training.to_string()).fetch_all(&self.db.pool).await?;
        // The rows are sorted here, since the two databases order text differently.
        rows.sort_by(|one, other| one.pair.cmp(&other.pair));
        rows.into_iter().map(Row::into_review).collect()
    }

    /// The pairs with these names, in that order.
    pub async fn shown(&self, names: &[String]) -> Result<Vec<ShownPair>> {
        let mut found = HashMap::new();
        for names in names.chunks(ROWS_IN_STATEMENT) {
            let pairs = self.select_shown(&format!("pair IN ({})", parameters(1, names.len())), names).await?;
            found.extend(pairs.into_iter().map(|pair| (pair.name.clone(), pair)));
        }
        Ok(names.iter().filter_map(|name| found.remove(name)).collect())
    }

    /// The test's pairs that have a yes or a no, by name.
    pub async fn labelled_for_test(&self) -> Result<Vec<ShownPair>> {
        let mut pairs =
            self.select_shown("is_match IS NOT NULL AND purpose <> $1", &[Purpose::Training.to_string()]).await?;
        pairs.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(pairs)
    }

    async fn select_shown(&self, condition: &str, values: &[String]) -> Result<Vec<ShownPair>> {
        let select = query_as(AssertSqlSafe(format!(
            "SELECT {COLUMNS}, offer_a, offer_b, shop_a, shop_b, facts_a, facts_b FROM {WITH_OFFERS}
             WHERE facts_a IS NOT NULL AND {condition}"
        )));
        let select = values.iter().fold(select, |select, value| select.bind(value));
        let shown = |ShownRow { row, offer_a, offer_b, shop_a, shop_b, facts_a, facts_b }| {
            let sides = [
                ShownOffer { id: offer_a, shop: shop_a, product: from_json(&facts_a)? },
                ShownOffer { id: offer_b, shop: shop_b, product: from_json(&facts_b)? },
            ];
            Ok(ShownPair { name: row.pair.clone(), review: row.into_review()?, sides })
        };
        select.fetch_all(&self.db.pool).await?.into_iter().map(shown).collect()
    }

    /// Notes what the matcher now makes of these pairs of the random sample.
    pub async fn save_opinions(&self, opinions: &HashMap<[OfferId; 2], Opinion>) -> Result<()> {
        let select = query_as(AssertSqlSafe(format!("SELECT {COLUMNS} FROM {WITH_OFFERS} WHERE newest_offer > 0")));
        let rows: Vec<Row> = select.fetch_all(&self.db.pool).await?;
        let mut transaction = self.db.apart_from_matching().await?;
        for row in rows {
            let Some(&opinion) = row.live_a.zip(row.live_b).and_then(|(a, b)| opinions.get(&[a, b])) else { continue };
            let update = query("UPDATE reviews SET is_joined = $1, thousandths = $2 WHERE pair = $3");
            let update = update.bind(i64::from(opinion.is_joined)).bind(thousandths(opinion)).bind(row.pair);
            update.execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}

fn thousandths(opinion: Opinion) -> i64 {
    (1000.0 * opinion.probability).round() as i64
}

/// Commits a change of answers, after which the stored clusters are out of date.
async fn note_new_answers(mut transaction: Transaction) -> Result<()> {
    query("UPDATE match_lease SET has_new_answers = 1").execute(&mut *transaction).await?;
    Ok(transaction.commit().await?)
}

/// Ties a shop's reviews to its products' names. After a reset its ids may pass to other products, so an answer then
/// holds only for products of the same names.
pub(crate) async fn tie_reviews_to_names(transaction: &mut Transaction, shop: &str) -> Result<()> {
    for sql in [
        "UPDATE reviews SET name_key_a = (SELECT name_key FROM products WHERE shop = $1 AND product = product_a)
         WHERE shop_a = $1 AND name_key_a IS NULL",
        "UPDATE reviews SET name_key_b = (SELECT name_key FROM products WHERE shop = $1 AND product = product_b)
         WHERE shop_b = $1 AND name_key_b IS NULL",
    ] {
        query(sql).bind(shop).execute(&mut **transaction).await?;
    }
    Ok(())
}

/// Finds the reviews by their shops' names (`domain` or `domain:port`), because a shop that was reset has no row to
/// join.
pub(crate) async fn delete_reviews(transaction: &mut Transaction, domain: &str) -> Result<()> {
    let delete = query(
        "DELETE FROM reviews WHERE $1 IN (SUBSTR(shop_a || ':', 1, LENGTH($1)), SUBSTR(shop_b || ':', 1, LENGTH($1)))",
    );
    delete.bind(format!("{domain}:")).execute(&mut **transaction).await?;
    Ok(())
}
