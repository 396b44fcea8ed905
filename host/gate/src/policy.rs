//! What a bot has promised. The two bots are two values of this type.

use std::time::Duration;

use super::{Failure, off_limits};
use config::Config;
use model::site::{is_within, without_www};
use model::{Link, Site};

pub const AUDIT_PAGES: u32 = 25;
pub const MARKETPLACES: [&str; 5] = ["digikala.com", "basalam.com", "torob.com", "snappshop.ir", "tapsi.shop"];
/// The directory of shops, which is also a price comparison site. `discover` reads its shop pages, and `catalog` never
/// visits it.
pub const DIRECTORY: &str = "emalls.ir";
/// The shortest pause for any site that is not on loopback.
pub const LEAST_PAUSE: Duration = Duration::from_secs(1);
pub const CATALOG_PAUSE: Duration = Duration::from_secs(3);
/// The longest that robots.txt is cached. It is short of a day by more than any one wait, so that no request relies on
/// a file older than 24 hours.
const LONGEST_ROBOTS_AGE: Duration = Duration::from_secs(23 * 60 * 60);

pub struct Policy {
    pub user_agent: String,
    pub pause: Duration,
    pub obeys_crawl_delay: bool,
    pub robots_age: Duration,
    /// How many HTML pages one visit may fetch. A visit with such a budget also fetches no page twice.
    pub pages: Option<u32>,
    /// How many refusals and network errors in a row end a visit.
    pub max_failures_in_a_row: u32,
    pub excluded: Vec<String>,
    /// Whether it reads sitemaps that robots.txt names on another host.
    pub reads_sitemaps_elsewhere: bool,
    avoids_accounts: bool,
    avoids_profiles: bool,
}

impl Policy {
    pub fn audit(config: &Config) -> Self {
        Self {
            user_agent: config.audit.user_agent.0.clone(),
            pause: config.pause.map_or(LEAST_PAUSE, |pause| pause.0),
            obeys_crawl_delay: false,
            robots_age: LONGEST_ROBOTS_AGE,
            pages: Some(AUDIT_PAGES),
            // The limit is 5, so that two broken pages in a row, each tried twice, do not end a check.
            max_failures_in_a_row: 5,
            excluded: Vec::new(),
            reads_sitemaps_elsewhere: false,
            avoids_accounts: false,
            avoids_profiles: true,
        }
    }

    pub fn catalog(config: &Config) -> Self {
        let directory = config.discover.site.iter().map(|site| without_www(site.root().host()));
        let mut policy = Self { reads_sitemaps_elsewhere: true, ..Self::discover(config) };
        policy.excluded.extend(directory.filter(|host| *host != DIRECTORY).chain([DIRECTORY]).map(String::from));
        policy
    }

    pub fn discover(config: &Config) -> Self {
        let added = config.catalog.exclude.iter().map(|site| without_www(site.root().host()));
        Self {
            user_agent: config.catalog.user_agent.0.clone(),
            pause: config.pause.map_or(CATALOG_PAUSE, |pause| pause.0),
            obeys_crawl_delay: true,
            robots_age: config.catalog.robots_refresh.0.min(LONGEST_ROBOTS_AGE),
            pages: None,
            max_failures_in_a_row: 8,
            excluded: MARKETPLACES.into_iter().chain(added).map(String::from).collect(),
            reads_sitemaps_elsewhere: false,
            avoids_accounts: true,
            avoids_profiles: false,
        }
    }

    pub fn token(&self) -> &str {
        model::user_agent::token(&self.user_agent)
    }

    pub fn excludes(&self, link: &Link) -> bool {
        self.excluded.iter().any(|domain| is_within(link.host(), domain))
    }

    /// Whether the site is left alone because it is only a firm's page on another's service (A6).
    pub fn refuses_as_profile(&self, site: &Site) -> bool {
        self.avoids_profiles && site.is_profile()
    }

    /// Refuses what this bot never asks for, whatever robots.txt or a module says.
    pub fn admit(&self, link: &Link) -> Result<(), Failure> {
        if self.excludes(link) {
            Err(Failure::Excluded)
        } else if off_limits::is_asset(link) {
            Err(Failure::NotAPage)
        } else if off_limits::is_action(link) || self.avoids_accounts && off_limits::is_account(link) {
            Err(Failure::OffLimits)
        } else {
            Ok(())
        }
    }
}
