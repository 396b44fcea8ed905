//! What a link leads to.

use url::Url;

#[derive(Debug, PartialEq)]
pub enum Target {
    Web(Url),
    Contact {
        kind: ContactKind,
        well_formed: bool,
    },
    /// Scripts, share buttons, and what is no address at all.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ContactKind {
    Phone,
    Sms,
    Email,
    Whatsapp,
    Viber,
    Telegram,
}
