//! The names that every group of checks imports.

pub(super) use crate::address::Place;
pub(super) use crate::judge::check::Goal::*;
pub(super) use crate::judge::check::Severity::*;
pub(super) use crate::judge::check::{Check, Strength};
pub(super) use crate::judge::page::Page;
pub(super) use crate::judge::saved::Scope::*;
pub(super) use crate::judge::site::{Site, asked, code, vendors_of};
pub(super) use crate::judge::verdict::{Verdict, at, sitewide};
pub(super) use crate::vendors::Role;
pub(super) use crate::wit::audit_types::{FoundBy, Outcome, PageRole};
pub(super) use crate::wit::page_types::LinkKind;
