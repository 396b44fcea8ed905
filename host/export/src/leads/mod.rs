//! A firm's row with its latest check put in words: for the command line's index and the web app alike.

mod page;
mod sheets;

use anyhow::Result;
pub use page::page;
use serde_json::{Value, json};
pub use sheets::{CSV_COLUMNS, csv, own_words, workbook};

use messages::Messages;
use model::firm::{Firm, Need, Standing};
use model::{Language, Outcome};
use sandbox::Sandbox;

/// How many judgements go to the module in one call, whose memory is capped.
const JUDGEMENTS_IN_CALL: usize = 1000;

pub struct Lead {
    pub firm: Firm,
    /// None until the firm's site has been checked.
    pub standing: Option<Standing>,
    /// The report's file or address.
    pub report: Option<String>,
    /// The titles of the top findings. `put_in_words` fills this and `pitch`.
    pub titles: Vec<String>,
    /// One sentence that a salesperson can say to the firm.
    pub pitch: Option<String>,
}

impl Lead {
    pub fn new(firm: Firm, standing: Option<Standing>, report: Option<String>) -> Self {
        Self { firm, standing, report, titles: Vec::new(), pitch: None }
    }

    pub fn score(&self) -> Option<u8> {
        self.standing.as_ref()?.judgement.score
    }

    pub fn need(&self) -> Need {
        self.firm.lack().map(Need::of_lack).or(self.standing.as_ref().map(Standing::need)).unwrap_or(Need::UNCHECKED)
    }

    /// The row's state in a few words: what the firm lacks, how its check ended, or that it has had none.
    pub fn state(&self, messages: &Messages) -> String {
        let outcome = self.standing.as_ref().map(|standing| standing.outcome.to_string());
        let state = self.firm.lack().map(|lack| lack.to_string()).or(outcome);
        messages.get(&format!("state-{}", state.as_deref().unwrap_or("unchecked")))
    }

    /// What a list says in place of the score, or beside it if the check did not end as usual.
    pub fn remark(&self, messages: &Messages) -> Option<String> {
        match self.standing.as_ref().map(|standing| standing.outcome) {
            Some(Outcome::Complete | Outcome::Truncated) if self.score().is_some() => None,
            Some(_) if self.need() == Need::DOWN => Some(messages.get("state-down")),
            Some(_) if self.need() == Need::CLOSED_TO_SEARCH => Some(messages.get("state-closed")),
            Some(outcome) if outcome.was_read() => Some(messages.get("state-unscored")),
            _ => Some(self.state(messages)),
        }
    }

    /// The fields of `audits::row`. For a firm without a site, `outcome` says what it lacks.
    pub fn json(&self, site: &str) -> Value {
        match &self.standing {
            Some(standing) => crate::audits::row(site, standing),
            None => json!({"site": site, "score": null, "outcome": self.firm.lack().map(|lack| lack.to_string())}),
        }
    }
}

/// The CSS class that colours a score. The thresholds are the same as in the report.
pub fn grade(score: &u8) -> &'static str {
    match score {
        ..50 => "poor",
        50..85 => "fair",
        _ => "good",
    }
}

/// Gives each lead its findings' titles and its sentence.
pub fn put_in_words(sandbox: &Sandbox, leads: &mut [Lead], language: Language) -> Result<()> {
    let messages = Messages::of_web_app(language);
    for lead in leads.iter_mut() {
        lead.pitch = lead.firm.lack().and_then(|lack| messages.find(&format!("pitch-{lack}")));
    }
    // A finding that is known only by its id has no count, and a title that counts pages would be made up.
    let can_be_told =
        |it: &Standing| it.judgement.score.is_none() || it.judgement.findings.iter().all(|it| it.count > 0);
    let mut checked: Vec<_> = leads.iter_mut().filter(|lead| lead.standing.as_ref().is_some_and(can_be_told)).collect();
    for leads in checked.chunks_mut(JUDGEMENTS_IN_CALL) {
        let judgements: Vec<_> = leads.iter().flat_map(|lead| &lead.standing).map(|it| it.judgement.clone()).collect();
        let (titles, pitches) =
            (sandbox.finding_titles(judgements.clone(), language)?, sandbox.pitches(judgements, language)?);
        for (lead, (titles, pitch)) in leads.iter_mut().zip(titles.into_iter().zip(pitches)) {
            (lead.titles, lead.pitch) = (titles, pitch);
        }
    }
    Ok(())
}
