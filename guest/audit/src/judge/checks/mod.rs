//! The checks, by group. Among findings of one severity and reach, this order is the order of priority.

mod analytics;
mod canonical;
mod contact;
mod content;
mod host;
mod index;
mod language;
mod lead;
mod link;
mod page;
mod robots;
mod site;
mod sitemap;
mod snippet;
mod speed;
mod tls;

use super::check::Check;

/// What every group needs.
mod prelude {
    pub(super) use super::super::check::Goal::*;
    pub(super) use super::super::check::Severity::*;
    pub(super) use super::super::check::{Check, Strength, Verdict, at, sitewide};
    pub(super) use super::super::page::Page;
    pub(super) use super::super::saved::Scope::*;
    pub(super) use super::super::site::{Site, asked, code, vendors_of};
    pub(super) use crate::address::Place;
    pub(super) use crate::vendors::Role;
    pub(super) use crate::wit::audit_types::{FoundBy, Outcome, PageRole};
    pub(super) use crate::wit::page_types::LinkKind;
}

const GROUPS: [&[Check]; 16] = [
    site::CHECKS,
    tls::CHECKS,
    robots::CHECKS,
    index::CHECKS,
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
];

pub fn all() -> impl Iterator<Item = &'static Check> {
    GROUPS.into_iter().flatten()
}
