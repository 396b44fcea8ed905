//! A finding in the reader's words.

use crate::wit::audit_types::Severity;
use kit::lookup;

use super::messages::Messages;
use super::quote::{Address, quoted};
use super::shown;
use crate::wit::audit_types as record;

pub static SEVERITIES: [Severity; 5] =
    [Severity::Critical, Severity::High, Severity::Medium, Severity::Low, Severity::Info];

/// Puts one finding into words. A check from another judge has no message, and shows its id.
#[derive(Clone, Copy)]
pub struct Finding<'a> {
    pub record: &'a record::Finding,
    platform: Option<&'a str>,
    /// The home page's address.
    home: Option<&'a str>,
    messages: &'a Messages,
}

pub struct Evidence {
    pub page: Option<Address>,
    pub sentence: Option<String>,
    /// The value and its limit as they came, if no message fits them.
    pub bare: Option<String>,
}

impl<'a> Finding<'a> {
    /// As the judge gave them.
    pub fn in_order(judgement: &'a record::Judgement, messages: &'a Messages) -> impl Iterator<Item = Self> {
        let platform = judgement.platform.as_deref();
        let home = lookup(&judgement.preview, "url").filter(|_| lookup(&judgement.extra, "subject").is_none());
        judgement.findings.iter().map(move |record| Self { record, platform, home, messages })
    }

    /// The most serious first.
    pub fn all(judgement: &'a record::Judgement, messages: &'a Messages) -> Vec<Self> {
        let mut all: Vec<_> = Self::in_order(judgement, messages).collect();
        all.sort_by_key(Self::rank);
        all
    }

    pub fn rank(&self) -> usize {
        self.record.severity as usize
    }

    /// The severity's word, which is also its class in the report's style.
    pub fn severity(&self) -> &'a str {
        self.record.severity.as_ref()
    }

    pub fn is_fault(&self) -> bool {
        self.record.severity != Severity::Info
    }

    pub fn severity_name(&self) -> String {
        self.messages.word("severity", self.severity())
    }

    pub fn id(&self) -> String {
        shown::line(&self.record.id)
    }

    pub fn title(&self) -> String {
        // Only a check's message has a `why`, so a strange id cannot pick one of the report's own.
        self.why().and_then(|_| self.part("")).unwrap_or_else(|| self.id())
    }

    /// What is true once the fault is gone.
    pub fn passed(&self) -> String {
        passed(&self.record.id, self.messages)
    }

    pub fn why(&self) -> Option<String> {
        self.part(".why")
    }

    pub fn fix(&self) -> Option<String> {
        self.part(".fix")
    }

    /// The check's own sentence for a salesperson, if it has one.
    pub fn pitch(&self) -> Option<String> {
        self.part(".pitch")
    }

    /// The name of the site's platform, and how the fix is made there.
    pub fn platform_fix(&self) -> Option<(String, String)> {
        let platform = self.platform?;
        let fix = self.part(&format!(".fix-{platform}"))?;
        Some((self.messages.word("platform", platform), fix))
    }

    pub fn evidence(&self) -> Vec<Evidence> {
        let page_alone = |page: &String| Evidence { page: Some(self.address(page)), sentence: None, bare: None };
        if self.record.evidence.is_empty() {
            return self.record.pages.iter().map(page_alone).collect();
        }
        let all = self.record.evidence.iter().map(|evidence| self.put_in_words(evidence));
        all.filter(|shown| shown.page.is_some() || shown.sentence.is_some() || shown.bare.is_some()).collect()
    }

    /// A place where the owner can see it for themselves.
    pub fn example(&self) -> Option<Evidence> {
        self.evidence().into_iter().find(|evidence| evidence.page.is_some())
    }

    pub fn example_label(&self) -> String {
        self.messages.say(if self.record.count > 1 { "for-example" } else { "where" })
    }

    /// How many cases the evidence leaves out.
    pub fn unlisted(&self) -> usize {
        match self.record.evidence.len().max(self.record.pages.len()) {
            0 => 0,
            listed => (self.record.count as usize).saturating_sub(listed),
        }
    }

    fn address(&self, url: &str) -> Address {
        let address = Address::new(url, self.messages);
        if Some(url) == self.home { Address { label: self.messages.say("home-page"), ..address } } else { address }
    }

    fn key(&self, attribute: &str) -> String {
        format!("{}{attribute}", self.record.id.replace('.', "-"))
    }

    /// A check with several causes tells them apart by `$fault`, which is empty for a mix of them.
    fn part(&self, attribute: &str) -> Option<String> {
        let mut faults =
            self.record.evidence.iter().map(|evidence| lookup(&evidence.extra, "fault").unwrap_or_default());
        let fault = faults.next().filter(|first| faults.all(|other| other == *first)).unwrap_or_default();
        let is_home_alone = matches!(&self.record.pages[..], [page] if Some(page.as_str()) == self.home);
        let arguments = [
            ("count", &*self.record.count.to_string()),
            ("fault", fault),
            ("where", if is_home_alone { "home" } else { "other" }),
        ];
        self.messages.find(&self.key(attribute), &arguments)
    }

    fn put_in_words(&self, evidence: &record::Evidence) -> Evidence {
        let measured = [("value", &evidence.value), ("limit", &evidence.limit)];
        let measured = measured.into_iter().filter_map(|(name, text)| Some((name, text.as_ref()?)));
        let given: Vec<_> = measured
            .clone()
            .chain(evidence.extra.iter().map(|(name, text)| (name.as_str(), text)))
            .map(|(name, text)| (name, quoted(text, self.messages)))
            .collect();
        let flags: Vec<_> = (["value", "limit", "text"].into_iter().chain(given.iter().map(|(name, _)| *name)))
            .map(|name| (format!("has_{name}"), given.iter().any(|(other, text)| *other == name && !text.is_empty())))
            .collect();
        let arguments: Vec<_> = [("fault", "")]
            .into_iter()
            .chain(given.iter().map(|(name, text)| (*name, text.as_str())))
            .chain(flags.iter().map(|(name, holds)| (name.as_str(), if *holds { "yes" } else { "no" })))
            .collect();

        let sentence = self.messages.find(&self.key(".evidence"), &arguments);
        let spot = ["look", "region", "also"]
            .into_iter()
            .filter_map(|name| self.messages.find(&format!("{name}-{}", lookup(&evidence.extra, name)?), &[]));
        let said: Vec<_> = sentence.iter().cloned().chain(spot).collect();
        let bare = measured.map(|(_, text)| quoted(text, self.messages)).collect::<Vec<_>>().join(" / ");
        Evidence {
            page: evidence.page.as_deref().map(|page| self.address(page)),
            bare: (sentence.is_none() && !bare.is_empty()).then_some(bare),
            sentence: (!said.is_empty()).then(|| said.join(" · ")),
        }
    }
}

/// The state of a site that passes a check, in words.
pub fn passed(id: &str, messages: &Messages) -> String {
    messages.find(&format!("{}.passed", id.replace('.', "-")), &[]).unwrap_or_else(|| shown::line(id))
}
