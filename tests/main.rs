//! Drives the real binary against sites on loopback.
//!
//! Tests that need Chromium, OpenSSL, PostgreSQL or Python are ignored by default; `.ci/run` runs them too.
//! With `MEHMAN_TEST_POSTGRES` set to a server's URL, every test uses a database of its own there.

mod agency;
mod audit_faults;
mod audit_promises;
mod audit_reports;
mod catalog_details;
mod catalog_faults;
mod catalog_identity;
mod catalog_profile;
mod catalog_promises;
mod catalog_recrawl;
mod catalog_sources;
mod catalog_stops;
mod commands;
mod dataset;
mod exports;
mod fleet;
mod lifetime;
mod matching;
mod modules;
mod network;
mod operator;
mod preview;
mod queue;
mod released;
mod simulation;
mod site_lists;
mod support;
mod web;
mod workers;
