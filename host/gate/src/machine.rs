//! What this machine gives the gate to work with. Nothing here sends a packet.

use std::net::IpAddr;
use std::path::Path;

use anyhow::{Result, anyhow};

use crate::tls;

/// The name servers that the system's settings list.
pub fn name_servers() -> Result<Vec<IpAddr>> {
    let (settings, _) = hickory_resolver::system_conf::read_system_conf().map_err(|error| anyhow!("{error}"))?;
    Ok(settings.name_servers().iter().map(|server| server.ip).collect())
}

/// How many authorities the system trusts, and how many `ca_file` adds.
pub fn authorities(ca_file: Option<&Path>) -> Result<(usize, usize)> {
    let (roots, added) = tls::trusted_roots(ca_file)?;
    Ok((roots.len() - added, added))
}

/// Raises the limit on open files as far as it may be raised, and returns it.
pub fn open_files() -> std::io::Result<u64> {
    rlimit::increase_nofile_limit(1 << 16)
}
