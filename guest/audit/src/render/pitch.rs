//! One sentence about a site that a salesperson can say to its owner.

use super::finding::Finding;
use super::messages::Messages;
use super::view::in_mid_sentence;
use crate::judge;
use crate::wit::audit_types::{Judgement, Severity};

/// None if the check saw too little to say anything, as when the site's protection kept only our bot out.
pub fn of(judgement: &Judgement, messages: &Messages) -> Option<String> {
    let findings = Finding::all(judgement, messages);
    // A redirect to another domain costs no points, but it is all that there is to say of such a site.
    let worst =
        findings.iter().find(|finding| finding.is_fault() || judgement.score.is_none() && finding.pitch().is_some());
    let Some(worst) = worst else { return judgement.score.map(|_| messages.say("pitch-sound")) };
    Some(worst.pitch().unwrap_or_else(|| {
        let key = match worst.record.severity {
            Severity::Critical | Severity::High => format!("pitch-{}", judge::goal_of(&worst.record.id).as_ref()),
            _ => "pitch-minor".into(),
        };
        messages.fill(&key, &[("problem", &in_mid_sentence(&worst.title()))])
    }))
}
