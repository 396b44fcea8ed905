//! What the renderer is told: the format, the language and the agency.

use std::path::Path;

use anyhow::{Context, Result};
use base64::Engine;

use crate::config::{Agency, Language};
use crate::sandbox::{ReportFormat, Style};

const MAX_LOGO_BYTES: usize = 1 << 20;
const LOGO_TYPES: [(&str, &str); 5] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
];

#[derive(Clone)]
pub struct Presentation {
    agency_name: Option<String>,
    agency_logo: Option<String>,
}

impl Presentation {
    pub fn new(agency: &Agency) -> Result<Self> {
        let agency_logo = agency.logo.as_deref().map(data_address).transpose().context("audit.agency.logo")?;
        Ok(Self { agency_name: agency.name.clone(), agency_logo })
    }

    pub fn style(&self, format: ReportFormat, language: Language) -> Style {
        let Self { agency_name, agency_logo } = self.clone();
        Style { format, language, agency_name, agency_logo }
    }
}

/// A report is one file, so the logo travels inside it.
fn data_address(file: &Path) -> Result<String> {
    let ending = file.extension().unwrap_or_default();
    let (_, media_type) = LOGO_TYPES
        .iter()
        .find(|(known, _)| ending.eq_ignore_ascii_case(known))
        .context("expected a PNG, JPEG, WebP or SVG file")?;
    let bytes = crate::text::read_file(file, MAX_LOGO_BYTES)?;
    Ok(format!("data:{media_type};base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes)))
}
