//! The texts that replace hidden contacts.

pub const PHONE_MASK: &str = "[phone]";
pub const EMAIL_MASK: &str = "[email]";
