//! Whether a page cites a privacy policy, and whether a visitor can get to read it.

use kit::text::{contains_any, head};

use super::anchors::Anchor;
use crate::address::POLICY_WORDS;

const POLICY_NAMES: [&str; 3] = ["политик", "саясат", "policy"];
const POLICY_SUBJECTS: [&str; 6] = ["конфиденциальн", "персональн", "құпиялылық", "дербес", "privacy", "личных данных"];
/// A policy's name and its subject stand within so many characters.
const NAME_CHARS: usize = 50;
const LABEL_WORDS: [&str; 10] = [
    "политик", "конфиденциальн", "персональн", "соглас", "услови", "оферт", "саясат", "құпиялылық", "privacy", "terms",
];
/// Phrases of the policy's own text, which often waits in a dialog of the same page.
const TEXT_MARKS: [&str; 7] = [
    "настоящая политика", "настоящей политик", "данная политика", "общие положения", "жалпы ережелер", "осы саясат",
    "this privacy policy",
];
/// 1C-Bitrix fetches the text of a consent by this script when its link is pressed.
const LOADER_MARKS: [&str; 2] = ["userconsent", "user_consent"];

/// Watches the text nodes of a page for ways to a policy that are no ordinary link.
#[derive(Default)]
pub struct Citations {
    last_text_names_policy: bool,
    has_way: bool,
}

impl Citations {
    /// `is_pressable` tells that the text is the label of a button, or of an element that a script handles.
    pub fn add_text(&mut self, text: &str, is_pressable: bool) {
        let lower = text.to_lowercase();
        self.last_text_names_policy = contains_any(&lower, &POLICY_NAMES);
        self.has_way |= is_pressable && (self.last_text_names_policy || contains_any(&lower, &POLICY_SUBJECTS));
    }

    /// A link right after the policy's name may be labelled only "here".
    pub fn add_link(&mut self, anchor: &Anchor, is_in_form: bool) {
        self.has_way |= is_in_form && self.last_text_names_policy && anchor.leads_somewhere();
    }

    /// The sign `policy-reachable` or `policy-cited`. `text` and `loaded` are in lower case.
    pub fn sign(&self, text: &str, anchors: &[Anchor], loaded: &str) -> Option<&'static str> {
        let leads_to_policy = |anchor: &Anchor| {
            anchor.leads_somewhere()
                && (contains_any(&anchor.text.to_lowercase(), &LABEL_WORDS)
                    || contains_any(&anchor.href.to_lowercase(), POLICY_WORDS))
        };
        let is_reachable = self.has_way
            || anchors.iter().any(leads_to_policy)
            || contains_any(text, &TEXT_MARKS)
            || contains_any(loaded, &LOADER_MARKS);
        if is_reachable { Some("policy-reachable") } else { is_cited(text).then_some("policy-cited") }
    }
}

fn is_cited(text: &str) -> bool {
    let mut names = POLICY_NAMES.iter().flat_map(|name| text.match_indices(name));
    names.any(|(start, _)| {
        let from = text.floor_char_boundary(start.saturating_sub(NAME_CHARS));
        contains_any(head(&text[from..], 2 * NAME_CHARS), &POLICY_SUBJECTS)
    })
}
