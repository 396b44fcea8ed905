//! The start of a visit: robots.txt and, for a new crawl, the home page.

use super::state::CrawlState;
use crate::Services;
use gate::{Failure, Fetch, Visit, Want};
use model::own_words;
use model::{Ending, Halt, Link, Masked, Outcome, ShopFacts, Site};
use sandbox::{GuestResult, Settings, TextKind};

/// Paths that a home page may have, besides a language code. Any other path is taken for a page on someone else's site.
const HOME_PATHS: [&str; 7] = ["shop", "store", "home", "fa-ir", "index.php", "index.html", "default.aspx"];

pub enum Arrival {
    Start(Start),
    /// The home page redirects to another site.
    Moved {
        target: Site,
        is_permanent: bool,
    },
    NothingToCrawl(Ending),
}

pub struct Start {
    /// The root of the origin where the shop was found, after redirects.
    pub home: Link,
    /// What the home page showed. None if an unfinished crawl is resumed.
    pub home_page: Option<HomePage>,
}

#[derive(Default)]
pub struct HomePage {
    /// `facts` and `links` are None if no module could read the page.
    pub facts: Option<ShopFacts>,
    pub links: Option<Vec<Link>>,
    /// The first request of each feed that the shop may have.
    pub feeds: Vec<Masked>,
}

pub async fn arrive(
    services: &Services,
    visit: &mut Visit<'_>,
    unfinished: Option<&CrawlState>,
) -> Result<Arrival, Halt> {
    // If the shop's own module cannot be loaded, the visit fails here, before any request is made.
    services.sandbox.catalog_module(services.config.catalog.shop(&visit.site))?;
    let earlier_home = unfinished.and_then(|state| Link::parse(&state.origin)).filter(|home| visit.site.holds(home));
    // A shop may have moved to its other scheme or name; then a new crawl starts there.
    let other_roots = visit.site.roots().into_iter().filter(|root| Some(root) != earlier_home.as_ref());
    let roots: Vec<_> = earlier_home.clone().into_iter().chain(other_roots).collect();
    let robots = visit.enter(&roots).await?;
    if let Some(ending) = robots.unavailability() {
        return Err(ending.into());
    }
    let resumed_home = match earlier_home {
        Some(home) if !visit.robots(&home).await?.met_silence() => Some(home),
        _ => None,
    };
    let root = resumed_home.as_ref().unwrap_or(&robots.link).at(visit.site.folder().unwrap_or("/"));
    match resumed_home {
        _ if robots.admit(&root).is_err() => Ok(closed()),
        Some(home) => Ok(Arrival::Start(Start { home, home_page: None })),
        None => read_home_page(services, visit, &root).await,
    }
}

async fn read_home_page(services: &Services, visit: &mut Visit<'_>, root: &Link) -> Result<Arrival, Halt> {
    let mut fetch = visit.get_with_retries(root, Want::Page).await?;
    // The given path looked like a folder but answers 404 or 410, so the crawl starts at the site's root.
    if visit.site.folder().is_some() && fetch.answer.as_ref().is_ok_and(|answer| matches!(answer.status, 404 | 410)) {
        visit.site = visit.site.clone().without_folder();
        fetch = visit.get_with_retries(&root.at("/"), Want::Page).await?;
    }
    let answer = match fetch.answer {
        Ok(answer) if answer.is_success() && answer.is_html() => answer,
        Err(Failure::Closed) => return Ok(closed()),
        Err(Failure::OtherSite) => return moved(services, visit, &fetch).await,
        _ => return Err(without_home_page(&fetch).into()),
    };
    let settings = Settings::of(&services.config.catalog, Some(&visit.site));
    let own_settings = services.config.catalog.shop(&visit.site);
    let is_pages_only = own_settings.is_some_and(|shop| shop.pages_only);
    let module = services.sandbox.catalog_module(own_settings)?;
    let reading = services.sandbox.run(move |sandbox| {
        let reading = sandbox.read_home(&module, answer.document(), &settings)?;
        let feeds = sandbox.links_if_safe_to_store(&reading.feeds.iter().collect::<Vec<_>>())?;
        let feeds = feeds.into_iter().flatten().filter(|_| !is_pages_only).collect();
        GuestResult::Ok(HomePage { facts: Some(reading.facts), links: Some(reading.follow), feeds })
    });
    let home_page = reading.await.unwrap_or_else(|error| {
        tracing::warn!("the home page of {} was not read: {error}", visit.site.shop_name());
        HomePage::default()
    });
    Ok(Arrival::Start(Start { home: fetch.link.at("/"), home_page: Some(home_page) }))
}

async fn moved(services: &Services, visit: &Visit<'_>, fetch: &Fetch) -> Result<Arrival, Halt> {
    let (target, is_permanent) = (&fetch.link, matches!(fetch.redirects.last(), Some((_, 301 | 308))));
    let path = target.unmasked().path().trim_matches('/').to_lowercase();
    let is_same_folder = visit.site.folder().is_some_and(|folder| folder.trim_matches('/') == path);
    let is_home_page = path.len() <= 2 || HOME_PATHS.contains(&path.as_str()) || is_same_folder;
    let host = target.host().to_owned();
    let safe_host = services.sandbox.run(move |sandbox| sandbox.if_safe_to_store(TextKind::Address, &host)).await?;
    Ok(if is_home_page && safe_host.is_some() {
        Arrival::Moved {
            target: if is_same_folder { Site::of(target).or_folder_of(&visit.site) } else { Site::of(target) },
            is_permanent,
        }
    } else {
        Arrival::NothingToCrawl(Outcome::Empty.because("the home page redirects to a page of another site"))
    })
}

fn without_home_page(fetch: &Fetch) -> Ending {
    let outcome = match &fetch.answer {
        Err(failure) if failure.is_on_the_way() => return Ending::briefly_deferred(failure),
        Err(failure) if failure.is_tls_refusal() => Outcome::Failed,
        Err(Failure::Excluded) => Outcome::Excluded,
        Err(Failure::RobotsUnavailable) => Outcome::RobotsUnavailable,
        Err(failure) if failure.is_silence() => Outcome::Unreachable,
        Ok(answer) if answer.is_refusal() => Outcome::Deferred,
        _ => Outcome::Failed,
    };
    let reason = fetch.success().err().unwrap_or_else(|| own_words!("{}", Failure::NotAPage));
    outcome.because(own_words!("the home page: {}", reason))
}

fn closed() -> Arrival {
    Arrival::NothingToCrawl(Outcome::BlockedByRobots.because("robots.txt closes the home page to this bot"))
}
