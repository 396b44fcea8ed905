//! Fetches one address and builds its entry in the audit record.

use super::crawl::Crawl;
use gate::{Failure, Fetch, Want};
use model::Halt;
use model::Link;
use model::record::{self, Page, Redirect, Role};

/// Tries for a page. An error is reported to the site's owner only if it repeats.
pub(super) const TRIES: i64 = 2;
const HOME_TRIES: i64 = 3;
/// The headers that are recorded (A9). Cookies are never among them.
const KEPT_HEADERS: [&str; 13] = [
    "age", "cache-control", "content-language", "content-security-policy", "content-type", "etag", "expires",
    "last-modified", "retry-after", "server", "strict-transport-security", "vary", "x-robots-tag",
];

impl Crawl<'_> {
    /// Fetches a page. Returns its record entry, the address where its redirects ended, and the failure, if any.
    pub(super) async fn read(&mut self, link: &Link, role: Role) -> Result<(Page, Link, Option<Failure>), Halt> {
        let tries = if role == Role::Home { HOME_TRIES } else { TRIES };
        let fetch = self.visit.get_up_to(tries, link, Want::Page, Fetch::may_be_hiccup).await?;
        let mut page = entry(&fetch, role);
        let mut failure = fetch.answer.as_ref().err().copied();
        match fetch.answer {
            Ok(answer) if answer.is_success() && !answer.is_html() => failure = Some(Failure::NotAPage),
            Ok(answer) if answer.is_success() => {
                let module = self.module.clone();
                match self.services.sandbox.run(move |sandbox| sandbox.read_page(&module, answer.document())).await {
                    Ok((facts, follow)) => {
                        page.facts = Some(facts);
                        let follow = follow.iter().filter_map(|link| self.visit.adopt(link, &fetch.link));
                        self.plan.add_links(role, follow);
                    }
                    Err(error) => {
                        tracing::warn!("a page of {} was not read: {error}", self.record.site);
                        page.failure = Some(record::Failure::new("extractor", error));
                    }
                }
            }
            _ => {}
        }
        page.failure = page.failure.or(failure.map(Into::into));
        self.services.store.orders.note_pages_read(&self.visit.site, self.record.pages.len() as u32 + 1).await?;
        Ok((page, fetch.link, failure))
    }
}

fn entry(fetch: &Fetch, role: Role) -> Page {
    let answer = fetch.answer.as_ref().ok();
    let headers =
        answer.iter().flat_map(|answer| &answer.headers).filter(|(name, _)| KEPT_HEADERS.contains(&name.as_str()));
    let redirect = |(link, status): &(Link, u16)| Redirect { url: link.unmasked().to_string(), status: *status };
    Page {
        url: fetch.link.unmasked().to_string(),
        role,
        redirects: fetch.redirects.iter().map(redirect).collect(),
        status: answer.map(|answer| answer.status),
        headers: headers.cloned().collect(),
        ..Page::default()
    }
}
