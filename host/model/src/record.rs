//! The record of one check of a site. `wit/audit.wit` explains the fields.
//!
//! A record is a document that users save and that the preview opens, so it has one JSON form, derived here.
//! The store keeps it in that form.

use serde::{Deserialize, Serialize};

use super::{Ending, Masked, Outcome, Pairs};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SiteRecord {
    pub site: String,
    pub url: String,
    pub checked_at: String,
    pub outcome: Outcome,
    pub reason: Option<Masked>,
    pub certificate: Option<Certificate>,
    pub tls_failure: Option<Failure>,
    pub robots: Option<RobotsFile>,
    pub sitemaps: Vec<SitemapFile>,
    pub pages: Vec<Page>,
    pub probes: Vec<Page>,
    pub speed: Vec<(String, f64)>,
    /// The hash of the module that read the pages.
    pub gathered_by: Option<String>,
    /// Whether the check ended at a bad certificate, and had no http address to fall back on.
    #[serde(default)]
    pub is_https_only: bool,
}

impl SiteRecord {
    pub fn with_ending(self, ending: Ending) -> Self {
        Self { outcome: ending.outcome, reason: ending.reason, ..self }
    }

    pub fn ending(&self) -> Ending {
        Ending::new(self.outcome, self.reason.clone())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Certificate {
    pub not_before: String,
    pub not_after: String,
    /// Whether `not_after` is that of an intermediate certificate.
    #[serde(default)]
    pub ends_with_issuer: bool,
    pub valid: bool,
    pub problem: Option<CertificateProblem>,
    pub outdated: Option<Outdated>,
}

impl Certificate {
    /// The problem, if it keeps pages from being fetched. An incomplete chain that could be completed does not.
    pub fn fatal_problem(&self) -> Option<CertificateProblem> {
        self.problem.filter(|_| !self.valid)
    }
}

crate::holds_no_site_text!(CertificateProblem, Outdated);

/// What is outdated in a server's TLS.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Outdated {
    /// The server has only ciphers that are old, and that browsers still take.
    OldCiphers,
    RetiredCiphers,
    /// The server has only TLS 1.1 or earlier.
    RetiredVersion,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum CertificateProblem {
    Expired,
    NotYetValid,
    WrongName,
    SelfSigned,
    IncompleteChain,
    Untrusted,
}

/// Why an address gave no usable answer.
#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    pub code: String,
    pub reason: String,
}

impl Failure {
    pub fn new(code: &str, reason: impl ToString) -> Self {
        Self { code: code.into(), reason: reason.to_string() }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RobotsFile {
    pub url: String,
    pub status: Option<u16>,
    pub failure: Option<Failure>,
    pub text: String,
    pub bytes: u32,
    pub closed: Pairs,
}

impl RobotsFile {
    /// How much of robots.txt is read. RFC 9309 asks for at least 500 KiB.
    pub const MAX_BYTES: usize = 512 * 1024;
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SitemapFile {
    pub url: String,
    pub found_by: FoundBy,
    pub status: Option<u16>,
    pub failure: Option<Failure>,
    pub is_index: bool,
    pub count: u32,
    pub urls: Vec<String>,
    pub newest: Option<String>,
    pub flaw: Option<Masked>,
}

/// How the check came to a sitemap.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FoundBy {
    Robots,
    /// The check tried the usual path for a sitemap.
    #[default]
    Default,
    Index,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Page {
    pub url: String,
    pub role: Role,
    pub redirects: Vec<Redirect>,
    pub status: Option<u16>,
    pub failure: Option<Failure>,
    pub headers: Pairs,
    pub facts: Option<Masked<PageFacts>>,
}

/// Why the check asked for an address.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    #[default]
    Home,
    Linked,
    Sitemap,
    /// A probe of a made-up path.
    Missing,
    /// A probe of the home page without TLS.
    Http,
    /// A probe of the home page with or without `www`.
    Twin,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Redirect {
    pub url: String,
    pub status: u16,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PageFacts {
    pub title: Option<String>,
    pub description: Option<String>,
    pub canonicals: Vec<String>,
    pub open_graph: Pairs,
    pub robots: Pairs,
    pub language: Option<String>,
    pub alternates: Pairs,
    pub links: Vec<PageLink>,
    pub forms: Vec<Form>,
    pub frames: Vec<String>,
    pub scripts: Vec<String>,
    pub inline_scripts: Vec<String>,
    pub text: String,
    pub counts: Vec<(String, u32)>,
    pub signs: Vec<String>,
    pub vendors: Vec<String>,
    pub extra: Pairs,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PageLink {
    pub kind: LinkKind,
    pub url: Option<String>,
    pub text: String,
    pub nofollow: bool,
    pub well_formed: bool,
    pub extra: Pairs,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Form {
    pub method: FormMethod,
    pub destination: Option<String>,
    pub fields: Vec<String>,
    pub extra: Pairs,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LinkKind {
    Web,
    Phone,
    Sms,
    Email,
    Whatsapp,
    Viber,
    Telegram,
    Other,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FormMethod {
    Get,
    Post,
}
