//! Searches, filters, sorts and pages an account's list in the database.

use std::ops::Range;

use serde::Deserialize;
use sqlx::any::AnyArguments;
use sqlx::query::QueryScalar;
use sqlx::{Any, AssertSqlSafe, query_scalar};

use super::{Firms, JOINED};
use crate::Result;
use model::firm::{Need, Stage, search};

/// A search with more words than this looks for the rest as one phrase.
const MAX_TERMS: usize = 12;

#[derive(Clone, Copy, Default, PartialEq, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Sort {
    #[default]
    Newest,
    /// Sorts by need, the greatest first.
    Worst,
    Best,
    /// Sorts by change of score, the greatest fall first.
    Change,
    Name,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Show {
    #[default]
    All,
    Critical,
    NoSite,
    Watched,
    Unscored,
}

#[derive(Clone, Default, PartialEq)]
pub struct View {
    pub sort: Sort,
    pub show: Show,
    pub stage: Option<Stage>,
    /// The text that is looked for in each firm's address and cells.
    pub search: String,
}

impl View {
    pub fn is_narrowed(&self) -> bool {
        self.show != Show::All || self.stage.is_some() || !self.search.trim().is_empty()
    }

    /// A query for `what` of the firms that the view shows, which `rest` sorts and pages.
    fn select(&self, account: &str, what: &str, rest: &str) -> QueryScalar<'static, Any, i64, AnyArguments> {
        let mut conditions = vec![match self.show {
            Show::All => "TRUE".to_owned(),
            Show::Critical => "has_critical = 1".into(),
            Show::NoSite => "firms.site IS NULL".into(),
            Show::Watched => "watch IS NOT NULL".into(),
            Show::Unscored => "score IS NULL".into(),
        }];
        conditions.extend(self.stage.map(|stage| format!("stage = '{stage}'")));
        let mut terms = search::terms(&self.search.replace('\0', " "));
        if terms.len() > MAX_TERMS {
            let phrase = terms.split_off(MAX_TERMS).join(" ");
            terms.push(phrase);
        }
        conditions.extend((0..terms.len()).map(|index| format!("search LIKE ${} ESCAPE '!'", index + 2)));
        let sql =
            format!("SELECT {what} FROM {JOINED} WHERE firms.account = $1 AND {} {rest}", conditions.join(" AND "));
        let pattern = |term: &String| format!("%{}%", term.replace('!', "!!").replace('%', "!%").replace('_', "!_"));
        terms
            .iter()
            .fold(query_scalar(AssertSqlSafe(sql)).bind(account.to_owned()), |select, term| select.bind(pattern(term)))
    }

    fn order(&self) -> String {
        let need = format!("COALESCE(firms.need, clients.need, {})", Need::UNCHECKED.0);
        match self.sort {
            Sort::Newest => "COALESCE(is_broken, 0) DESC, listed_at DESC, id".into(),
            Sort::Worst => format!("COALESCE(is_broken, 0) DESC, {need}, id"),
            Sort::Best => format!("score DESC NULLS LAST, {need}, id"),
            Sort::Change => "change NULLS LAST, listed_at DESC, id".into(),
            Sort::Name => "sort_key, id".into(),
        }
    }
}

impl Firms {
    pub async fn count(&self, account: &str, view: &View) -> Result<usize> {
        Ok(view.select(account, "COUNT(*)", "").fetch_one(&self.db.pool).await? as usize)
    }

    /// The ids of the firms at these positions of the view.
    pub async fn ids(&self, account: &str, view: &View, positions: Range<usize>) -> Result<Vec<i64>> {
        let rest = format!("ORDER BY {} LIMIT {} OFFSET {}", view.order(), positions.len(), positions.start);
        Ok(view.select(account, "id", &rest).fetch_all(&self.db.pool).await?)
    }
}
