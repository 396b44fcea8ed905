//! An agency's branding: the operator's from `mehman.toml`, and the checks on a logo.

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use config::Agency;
use model::agency::Branding;

pub const MAX_LOGO_BYTES: usize = 1 << 20;

pub fn of_operator(agency: &Agency) -> Result<Branding> {
    let read =
        |file| logo_address(&files::read(file, MAX_LOGO_BYTES)?).context("expected a PNG, JPEG, WebP or SVG file");
    Ok(Branding {
        name: agency.name.clone(),
        logo: agency.logo.as_deref().map(read).transpose().context("audit.agency.logo")?,
        contact: agency.contact.clone(),
        call_to_action: agency.call_to_action.clone(),
        calls_to_action: agency.calls_to_action.clone(),
    })
}

/// Encodes a logo as a `data:` URL, because a report is one file. None if it is too large or not a known image type.
pub fn logo_address(bytes: &[u8]) -> Option<String> {
    let kind = match bytes {
        _ if bytes.len() > MAX_LOGO_BYTES => return None,
        [0x89, b'P', b'N', b'G', ..] => "png",
        [0xff, 0xd8, 0xff, ..] => "jpeg",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
        _ if bytes.windows("<svg".len()).any(|tag| tag == b"<svg") => "svg+xml",
        _ => return None,
    };
    Some(format!("data:image/{kind};base64,{}", STANDARD.encode(bytes)))
}

/// Validates a logo given as a `data:` URL. Its type is taken from its bytes, whatever type the URL claims.
pub fn checked_logo(address: &str) -> Option<String> {
    logo_address(&STANDARD.decode(address.strip_prefix("data:")?.split_once(";base64,")?.1).ok()?)
}
