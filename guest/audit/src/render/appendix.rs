//! The appendix's entries. A template's faults stand on the same pages, and those are listed once.

use super::finding::{Evidence, Finding};
use super::view::View;

/// So few addresses are quicker to read again than to look up.
const FEW_PAGES: usize = 3;

pub struct Entry<'a> {
    pub finding: Finding<'a>,
    pub evidence: Vec<Evidence>,
    /// Says which pages it is on, in place of a list, and names the entry that has that list.
    pub same_pages: Option<(String, Option<String>)>,
}

pub fn entries<'a>(view: &View<'a>) -> Vec<Entry<'a>> {
    let pages_read = kit::lookup(&view.report.judgement.extra, "pages_read").and_then(|count| count.parse().ok());
    let mut entries: Vec<Entry> = Vec::new();
    for &finding in &view.findings {
        let (mut evidence, pages) = (finding.evidence(), &finding.record.pages);
        let says_one_thing = evidence.len() == pages.len()
            && pages.len() > FEW_PAGES
            && evidence.iter().all(|it| it.bare.is_none() && it.sentence == evidence[0].sentence);
        let count = pages.len().to_string();
        let same_pages = match entries.iter().find(|earlier| earlier.finding.record.pages == *pages) {
            _ if !says_one_thing => None,
            _ if Some(pages.len()) == pages_read => {
                Some((view.messages.fill("on-all-pages", &[("count", &count)]), None))
            }
            Some(earlier) => Some((
                view.messages.fill("on-same-pages", &[("count", &count), ("title", &earlier.finding.title())]),
                Some(earlier.finding.id()),
            )),
            None => None,
        };
        if same_pages.is_some() {
            evidence.truncate(1);
            evidence[0].page = None;
            evidence.retain(|it| it.sentence.is_some());
        }
        entries.push(Entry { finding, evidence, same_pages });
    }
    entries
}
