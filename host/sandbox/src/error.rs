//! Why a call of a guest gave no result. Either way it costs one page or one site, never the run.

use model::{Halt, Outcome, SafeToStore};

#[derive(Clone, Debug, thiserror::Error)]
pub enum GuestError {
    /// The guest returned an error: its input is not what it reads. The text is masked.
    #[error("{0}")]
    #[non_exhaustive]
    Unreadable(String),
    /// The guest trapped, passed a limit or broke its contract.
    #[error("{0}")]
    #[non_exhaustive]
    Failed(String),
}

pub type GuestResult<T> = Result<T, GuestError>;

impl From<GuestError> for Halt {
    fn from(error: GuestError) -> Self {
        Outcome::Failed.because(error).into()
    }
}

/// Only the sandbox makes these, from its own words and from what the guard has masked.
impl SafeToStore for GuestError {}
