//! The one rule for when a site is tried again.

use std::time::Duration;

use model::{Ending, Outcome};

const MAX_RETRIES: u32 = 8;
/// Wait before the first retry. Each further retry waits four times as long, up to a day.
const FIRST_WAIT: Duration = Duration::from_secs(5);
/// A site that has just refused request after request gets longer to recover.
const FIRST_WAIT_AFTER_REFUSALS: Duration = Duration::from_secs(80);
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 60 * 60);
/// A site that asks for a longer wait than this is left to a later run.
const LONGEST_ASKED_WAIT: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct Setback<'a> {
    pub ending: &'a Ending,
    /// Whether a crawl is unfinished. Each visit fetches robots.txt again, and one failure must not end such a crawl.
    pub is_mid_crawl: bool,
    /// How many retries in a row have made no progress.
    pub retries: u32,
    /// What is left of a wait that the site has asked for.
    pub asked_wait: Duration,
}

/// How long to wait before the site is tried again. None if the ending is final.
pub fn wait_before_retry(Setback { ending, is_mid_crawl, retries, asked_wait }: Setback) -> Option<Duration> {
    let first_wait = match ending.outcome {
        _ if retries >= MAX_RETRIES || asked_wait > LONGEST_ASKED_WAIT => return None,
        Outcome::Deferred if ending.is_brief => FIRST_WAIT,
        Outcome::Deferred => FIRST_WAIT_AFTER_REFUSALS,
        Outcome::RobotsUnavailable | Outcome::Unreachable if is_mid_crawl => FIRST_WAIT,
        _ => return None,
    };
    Some((first_wait * 4_u32.pow(retries)).min(LONGEST_WAIT).max(asked_wait))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_grows_and_never_undercuts_the_sites_own() {
        let (refused, down) = (Outcome::Deferred.because("429"), Outcome::Unreachable.because("no connection"));
        for (ending, is_mid_crawl, retries, asked, expected) in [
            (&Ending::lost_lease(), false, 0, 0, Some(5)),
            (&Ending::lost_lease(), false, 2, 0, Some(80)),
            (&refused, false, 0, 0, Some(80)),
            (&refused, false, 0, 3600, Some(3600)),
            (&refused, true, 7, 0, Some(86_400)),
            (&refused, true, 8, 0, None),
            (&refused, true, 0, 365 * 86_400, None),
            (&down, true, 1, 0, Some(20)),
            (&down, false, 0, 0, None),
            (&Outcome::Challenged.because("a CAPTCHA"), true, 0, 0, None),
            (&Ending::COMPLETE, false, 0, 0, None),
        ] {
            let wait =
                wait_before_retry(Setback { ending, is_mid_crawl, retries, asked_wait: Duration::from_secs(asked) });
            assert_eq!(wait.map(|wait| wait.as_secs()), expected, "{ending:?} after {retries} retries");
        }
    }
}
