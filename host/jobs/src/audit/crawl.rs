//! One check: the certificate, robots.txt, the home page, sitemaps, linked pages, probes and a sample.

use std::sync::Arc;
use std::time::Duration;

use crate::Services;
use anyhow::Result;
use tokio_util::task::AbortOnDropHandle;

use super::plan::Plan;
use gate::{Failure, Robots, Visit};
use model::Link;
use model::record::{RobotsFile, Role, SiteRecord};
use model::{Ending, Halt, Outcome};
use model::{Masked, Site, own_words, site};
use sandbox::{GuestResult, Module};

/// Pages held back from the home page's links, for the sitemap's sample.
const SAMPLE_PAGES: u32 = 5;
/// Pages held back from the home page's links, for the links that appear on the most pages.
const REPEATED_PAGES: u32 = 4;
/// Most addresses that one check records. Disallowed and redirecting ones use no page budget, so they need this limit.
const MAX_ADDRESSES: usize = 60;
const RETRY_WAIT: Duration = Duration::from_secs(1);

type Measurements = Vec<(String, f64)>;

pub struct Crawl<'a> {
    pub visit: Visit<'a>,
    pub(super) services: &'a Services,
    pub(super) module: Arc<Module>,
    pub(super) record: SiteRecord,
    pub(super) plan: Plan,
    /// Where the home page was found.
    pub(super) home: Link,
    robots: Option<Arc<Robots>>,
    speed: Option<AbortOnDropHandle<Result<Measurements>>>,
}

impl<'a> Crawl<'a> {
    pub fn new(services: &'a Services, visit: Visit<'a>, module: Arc<Module>, mut record: SiteRecord) -> Self {
        record.gathered_by = Some(module.sha256.clone());
        let home = visit.site.root().clone();
        Self { visit, services, module, record, plan: Plan::default(), home, robots: None, speed: None }
    }

    pub async fn run(&mut self) -> Result<(), Halt> {
        let roots = self.check_certificate().await?;
        let robots = self.enter(&roots).await?;
        self.read_home(&robots.link.at("/")).await?;
        self.read_sitemaps(&self.robots.clone().unwrap_or(robots)).await?;

        let probes = self.probes();
        let held_back = probes.len() as u32 + SAMPLE_PAGES.min(self.plan.unlinked_in_sitemap());
        self.read_while(held_back + REPEATED_PAGES, Role::Linked, Plan::next_home_link).await?;
        let held_back_from_repeats = held_back.max(self.visit.pages_left().saturating_sub(REPEATED_PAGES));
        self.read_while(held_back_from_repeats, Role::Linked, Plan::next_repeated_link).await?;
        self.read_while(held_back, Role::Linked, Plan::next_home_link).await?;
        for (role, link) in probes {
            let probe = self.read(&link, role).await?.0;
            self.record.probes.push(probe);
        }
        self.read_while(self.visit.pages_left().saturating_sub(SAMPLE_PAGES), Role::Sitemap, Plan::next_in_sitemap)
            .await?;
        self.read_while(0, Role::Linked, Plan::next_link).await?;
        self.read_while(0, Role::Sitemap, Plan::next_in_sitemap).await
    }

    /// Returns the masked record, and the site's other host name if both names lead to the same home page.
    pub async fn finish(&mut self, ending: Ending) -> GuestResult<(Masked<SiteRecord>, Option<String>)> {
        if let Some(speed) = self.speed.take() {
            match self.services.stop.run_until_cancelled(async { speed.await? }).await {
                Some(Ok(numbers)) => self.record.speed = numbers,
                Some(Err(error)) => tracing::warn!("the speed of {} is unknown: {error:#}", self.record.site),
                None => {}
            }
        }
        let twin = self
            .record
            .probes
            .iter()
            .find(|probe| probe.role == Role::Twin && probe.url == self.home.unmasked().as_str());
        let twin = twin.and_then(|probe| Link::parse(&probe.redirects.first()?.url));
        let alias =
            twin.iter().chain([&self.home]).map(|link| Site::of(link).name()).find(|name| *name != self.record.site);

        let (mut record, robots) = (std::mem::take(&mut self.record).with_ending(ending), self.robots.clone());
        let token = self.visit.policy.token().to_owned();
        let masked = self.services.sandbox.run(move |sandbox| {
            record.robots = robots.map(|robots| RobotsFile {
                url: robots.link.unmasked().to_string(),
                status: robots.status,
                failure: robots.failure.map(Into::into),
                text: gate::robots_txt::recorded_text(&robots.body),
                bytes: robots.body.len() as u32,
                closed: super::closed::addresses(&record, &robots, &token),
            });
            sandbox.mask_record(record)
        });
        Ok((masked.await?, alias))
    }

    /// Checks the certificate and returns the home addresses left to try. None is requested over a bad certificate.
    async fn check_certificate(&mut self) -> Result<Vec<Link>, Halt> {
        let site = self.visit.site.clone();
        let mut roots = site.roots();
        if site.root().is_secure() || site.root().port().is_none() {
            let is_unknown_name = self.note_certificate(site.root()).await? == Some(Failure::Dns);
            if let Some(twin) = site.twin_of(site.root()).filter(|_| is_unknown_name)
                && self.note_certificate(&twin).await? != Some(Failure::Dns)
            {
                roots = roots.iter().filter_map(|root| site.twin_of(root)).collect();
            }
        }
        if let Some(ending) = self.bad_certificate() {
            // An explicit port has just answered with TLS, so it has no plain HTTP site to fall back on.
            roots.retain(|root| !root.is_secure() && root.port().is_none());
            if roots.is_empty() {
                self.record.is_https_only = true;
                return Err(ending.into());
            }
        }
        Ok(roots)
    }

    /// Records the host's certificate. Returns the failure that kept it from being read, if any.
    async fn note_certificate(&mut self, host: &Link) -> Result<Option<Failure>, Halt> {
        let mut reading = self.visit.certificate(host).await?;
        if reading.as_ref().is_err_and(|failure| failure.is_on_the_way()) {
            tokio::time::sleep(RETRY_WAIT).await;
            reading = self.visit.certificate(host).await?;
        }
        let failure = reading.as_ref().err().copied();
        if let Some(failure) = failure.filter(|failure| failure.is_on_the_way()) {
            return Err(Ending::briefly_deferred(failure).into());
        }
        (self.record.certificate, self.record.tls_failure) = (reading.ok(), failure.map(Into::into));
        Ok(failure)
    }

    fn bad_certificate(&self) -> Option<Ending> {
        let problem = self.record.certificate.as_ref()?.fatal_problem()?;
        Some(Outcome::Failed.because(own_words!("the certificate is not valid ({})", problem)))
    }

    /// How the check ends after `failure`, if the server's TLS is too old for this bot.
    fn outdated_tls(&self, failure: Option<Failure>) -> Option<Ending> {
        let fault = self.record.certificate.as_ref()?.outdated?;
        let ending = Outcome::Failed.because(own_words!("the server's TLS is too outdated for this bot ({})", fault));
        matches!(failure, Some(Failure::Tls(_))).then_some(ending)
    }

    async fn enter(&mut self, roots: &[Link]) -> Result<Arc<Robots>, Halt> {
        let robots = self.visit.enter(roots).await?;
        self.record.url = robots.link.at("/").unmasked().to_string();
        if let Some(ending) = robots.failure.and(self.bad_certificate()).or(self.outdated_tls(robots.failure)) {
            return Err(ending.into());
        }
        self.robots = Some(robots.clone());
        robots.unavailability().map_or(Ok(robots), |ending| Err(ending.into()))
    }

    async fn read_home(&mut self, root: &Link) -> Result<(), Halt> {
        let (page, landed, failure) = self.read(root, Role::Home).await?;
        let status = page.status;
        let reason = own_words!("the home page: {}", failure.unwrap_or(Failure::NotAPage));
        self.record.pages.push(page);
        if self.visit.site.holds(&landed) && landed.origin() != root.origin() {
            // The home page redirected to another origin, whose certificate and robots.txt are the ones to record.
            if landed.host() != root.host() {
                self.note_certificate(&landed).await?;
            }
            self.robots = Some(self.visit.robots(&landed).await?);
        }
        if let Some(ending) = self.outdated_tls(failure) {
            return Err(ending.into());
        }
        match (failure, status) {
            (Some(Failure::Closed), _) => {
                return Err(Outcome::BlockedByRobots.because("robots.txt closes the home page to this bot").into());
            }
            (Some(Failure::RobotsUnavailable), _) => return Err(Outcome::RobotsUnavailable.because(reason).into()),
            (Some(Failure::OtherSite), _) => return Err(Outcome::Empty.because(reason).into()),
            (Some(failure), _) if failure.is_on_the_way() => return Err(Ending::briefly_deferred(reason).into()),
            (Some(_), _) => return Err(Outcome::Failed.because(reason).into()),
            (None, Some(429)) => return Err(Outcome::Deferred.because("the home page answers 429").into()),
            (None, Some(status @ 300..)) => {
                return Err(Outcome::Failed.because(own_words!("the home page answers {}", status)).into());
            }
            (None, _) => self.home = landed,
        }
        if let Some(pagespeed) = self.services.gate.pagespeed.clone() {
            let home = self.home.clone();
            self.speed = Some(AbortOnDropHandle::new(tokio::spawn(async move { pagespeed.measure(&home).await })));
        }
        Ok(())
    }

    /// Addresses that no link leads to, but a visitor or a search engine may try.
    fn probes(&self) -> Vec<(Role, Link)> {
        let (site, home) = (&self.visit.site, &self.home);
        // The made-up path has letters only, so that it is never masked as a phone number.
        let made_up: String = home.digest().to_le_bytes().map(|byte| char::from(b'a' + byte % 26)).iter().collect();
        let scheme = home.unmasked().scheme();
        let probes = [
            (Role::Missing, Some(home.at(&format!("/no-such-page-{made_up}")))),
            (Role::Http, site.root_with("http", home.host()).filter(|_| home.is_secure())),
            (Role::Twin, site::twin(home.host()).and_then(|twin| site.root_with(scheme, &twin))),
        ];
        let is_new = |link: &Link| site.holds(link) && !self.visit.has_read(link);
        let probes = probes.into_iter().filter(|(role, _)| *role == Role::Missing || home.port().is_none());
        probes.filter_map(|(role, link)| Some((role, link.filter(is_new)?))).collect()
    }

    /// Reads pages until only `held_back` of the budget is left.
    async fn read_while(
        &mut self,
        held_back: u32,
        role: Role,
        next: fn(&mut Plan) -> Option<Link>,
    ) -> Result<(), Halt> {
        while self.visit.pages_left() > held_back && self.record.pages.len() < MAX_ADDRESSES {
            let Some(link) = next(&mut self.plan) else { break };
            if !self.visit.has_read(&link) && self.visit.robots(&link).await?.admit(&link).is_ok() {
                let page = self.read(&link, role).await?.0;
                self.record.pages.push(page);
            }
        }
        Ok(())
    }
}
