//! Hashes that may be stored.

use sha2::{Digest, Sha256};

/// A 64-bit hash that is the same in every release, so it may be stored.
pub fn digest(bytes: &[u8]) -> i64 {
    Sha256::digest(bytes).iter().take(8).fold(0, |digest, &byte| digest << 8 | i64::from(byte))
}

/// Prints a number that Mehman has computed, such as a hash or a time, in at least `digits` hexadecimal digits.
pub struct Hex {
    pub number: i64,
    pub digits: usize,
}

impl std::fmt::Display for Hex {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:01$x}", self.number, self.digits)
    }
}

crate::holds_no_site_text!(Hex);
