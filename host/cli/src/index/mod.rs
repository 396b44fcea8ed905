//! The index of a folder of reports: `index.html`, `index.xlsx` and `index.csv`. A later run adds to it.
//!
//! All three are written from `index.json`, so the folder needs no store to remember its firms and their findings.

mod earlier_release;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context as _, Result};
use serde::{Deserialize, Serialize};

use super::Context;
use export::leads::{self, Lead};
use export::write_whole;
use files::site_list::{FirmList, MAX_BYTES};
use model::agency::Branding;
use model::firm::{self, Firm, Merge, Standing};
use model::{Language, Outcome, Site};
use store::OPERATOR;

const STATE: &str = "index.json";
const CSV: &str = "index.csv";
const WORKBOOK: &str = "index.xlsx";

/// A site's latest check, with the name of its report's file.
#[derive(Serialize, Deserialize)]
pub struct Check {
    pub site: Site,
    pub standing: Standing,
    pub file: Option<String>,
}

/// The contents of `index.json`. A new field needs a default, so that earlier folders open.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Index {
    /// The language that `--lang` last chose.
    pub language: Option<Language>,
    pub is_worst_first: bool,
    firms: Vec<Firm>,
    /// Each site's check, by its name without `www`.
    checks: BTreeMap<String, Check>,
    /// The digest of each sheet as it was written. Another digest shows that its user has edited it.
    sheets: BTreeMap<String, i64>,
    /// Whether the user has added sheets to the workbook, which a new one would not have.
    #[serde(skip)]
    has_users_sheets: bool,
}

impl Index {
    /// Reads the folder's index, with what its user has changed in the sheets. Forgotten sites are left out.
    pub async fn read(context: &Context, folder: &Path) -> Result<Self> {
        let (state, csv) = (folder.join(STATE), folder.join(CSV));
        let mut index = match (state.exists(), csv.exists()) {
            (true, _) => serde_json::from_slice(&std::fs::read(&state)?).with_context(|| {
                format!("{} is damaged; delete it, and the index is made again from {CSV}", state.display())
            })?,
            (false, true) => Self { checks: earlier_release::checks(&csv)?, ..Self::default() },
            (false, false) => Self::default(),
        };
        index.take_edits(folder)?;
        index.refresh(context).await?;
        Ok(index)
    }

    /// Merges the sheets that have been edited. A firm that was deleted from one of them leaves the index.
    fn take_edits(&mut self, folder: &Path) -> Result<()> {
        let (known_before, mut deleted) = (self.firms.len(), BTreeSet::new());
        for name in [CSV, WORKBOOK].into_iter().filter(|name| folder.join(name).exists()) {
            let bytes = files::read(&folder.join(name), MAX_BYTES)?;
            if self.sheets.get(name) != Some(&model::digest(&bytes)) {
                let list = FirmList::read(bytes, None, &leads::own_words())
                    .with_context(|| folder.join(name).display().to_string())?;
                anyhow::ensure!(
                    !list.firms.is_empty() && (list.is_mehmans || self.sheets.contains_key(name)),
                    "{} is no index of reports, and would be overwritten; move it, or name another folder",
                    folder.join(name).display()
                );
                self.has_users_sheets |= list.left_out.iter().any(|place| place.line.is_none());
                let kept: BTreeSet<_> = firm::merge(&mut self.firms, list.firms).places.into_iter().collect();
                deleted.extend((0..known_before).filter(|place| !kept.contains(place)));
            }
        }
        let firms = std::mem::take(&mut self.firms).into_iter().enumerate();
        self.firms = firms.filter(|(place, _)| !deleted.contains(place)).map(|(_, firm)| firm).collect();
        Ok(())
    }

    /// Drops forgotten sites, and applies today's ignored checks to each check whose report the store holds.
    async fn refresh(&mut self, context: &Context) -> Result<()> {
        let (store, mut forgotten) = (context.store().await?, BTreeSet::new());
        for site in self.firms.iter().filter_map(|firm| firm.site.as_ref()) {
            if store.sites.ban_of(&site.domain()).await?.is_some_and(|ban| ban.outcome == Outcome::Forgotten) {
                forgotten.insert(site.shop_name());
            }
        }
        self.firms.retain(|firm| !firm.site.as_ref().is_some_and(|site| forgotten.contains(&site.shop_name())));
        let listed: BTreeSet<_> =
            self.firms.iter().filter_map(|firm| firm.site.as_ref().map(Site::shop_name)).collect();
        self.checks.retain(|name, _| listed.contains(name));
        for check in self.checks.values_mut() {
            let stored = store.reports.newest(OPERATOR, &check.site).await?;
            // Times are compared in seconds, which is all that an earlier release's CSV file holds.
            if let Some(mut report) =
                stored.filter(|report| report.checked_at / 1000 == check.standing.checked_at / 1000)
            {
                context.sandbox()?.hide_checks(&mut report, &context.config.audit.ignore)?;
                check.standing = Standing::of(&report);
            }
        }
        Ok(())
    }

    /// Merges a run's firms and checks. A reused check does not replace a later one of the site's other name.
    pub fn add(&mut self, firms: Vec<Firm>, checks: Vec<Check>) -> Merge {
        for check in checks {
            let name = check.site.shop_name();
            if self.checks.get(&name).is_none_or(|known| {
                known.site.name() == check.site.name() || known.standing.checked_at <= check.standing.checked_at
            }) {
                self.checks.insert(name, check);
            }
        }
        firm::merge(&mut self.firms, firms)
    }

    /// Writes the index, unless it holds no more than one bare address.
    pub fn write(mut self, context: &Context, folder: &Path, language: Language, branding: &Branding) -> Result<()> {
        let is_bare = self.firms.len() < 2 && self.firms.iter().all(|firm| firm.cells.is_empty());
        if is_bare && !folder.join(CSV).exists() {
            return Ok(());
        }
        let lead = |firm: &Firm| {
            let check = firm.site.as_ref().and_then(|site| self.checks.get(&site.shop_name()));
            Lead::new(
                firm.clone(),
                check.map(|check| check.standing.clone()),
                check.and_then(|check| check.file.clone()),
            )
        };
        let mut leads: Vec<_> = self.firms.iter().map(lead).collect();
        leads.sort_by_cached_key(|lead| (Reverse(lead.score().filter(|_| !self.is_worst_first)), lead.need()));
        leads::put_in_words(context.sandbox()?, &mut leads, language)?;

        // The state is written before the sheets too, so that a sheet that cannot be written loses no check.
        write_whole(&folder.join(STATE), &serde_json::to_vec(&self)?)?;
        if self.has_users_sheets {
            let copy = folder.join(format!("index-{}.xlsx", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S")));
            std::fs::copy(folder.join(WORKBOOK), &copy).with_context(|| format!("cannot write {}", copy.display()))?;
            tracing::info!("The sheets that you added to {WORKBOOK} are kept in {}.", copy.display());
        }
        let page = folder.join("index.html");
        write_whole(&page, leads::page(&leads, language, branding, self.is_worst_first)?.as_bytes())?;
        for (name, bytes) in [(CSV, leads::csv(&leads, Site::name)?), (WORKBOOK, leads::workbook(&leads, language)?)] {
            write_whole(&folder.join(name), &bytes)?;
            self.sheets.insert(name.into(), model::digest(&bytes));
            write_whole(&folder.join(STATE), &serde_json::to_vec(&self)?)?;
        }
        tracing::info!("The firms are ranked in {}, and in {WORKBOOK} and {CSV} beside it.", page.display());
        Ok(())
    }
}
