//! The checks, by group. Among findings of one severity and reach, this order is the order of priority.

mod analytics;
mod canonical;
mod contact;
mod content;
mod host;
mod index;
pub mod language;
pub mod lead;
mod link;
mod local;
mod neglect;
mod page;
mod prelude;
mod robots;
mod site;
mod sitemap;
mod snippet;
mod speed;
mod tls;

use super::check::Check;

const GROUPS: [&[Check]; 18] = [
    site::CHECKS,
    tls::CHECKS,
    robots::CHECKS,
    index::CHECKS,
    neglect::CHECKS,
    contact::CHECKS,
    page::CHECKS,
    lead::CHECKS,
    link::CHECKS,
    snippet::CHECKS,
    canonical::CHECKS,
    host::CHECKS,
    speed::CHECKS,
    analytics::CHECKS,
    sitemap::CHECKS,
    content::CHECKS,
    language::CHECKS,
    local::CHECKS,
];

pub fn all() -> impl Iterator<Item = &'static Check> {
    GROUPS.into_iter().flatten()
}
