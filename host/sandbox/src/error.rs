//! Why a call of a guest gave no result. Either way it costs one page or one site, never the run.

use model::{Halt, Outcome, SafeToStore};

#[derive(Clone, Debug, thiserror::Error)]
pub enum GuestError {
    /// The guest returned an error, because it cannot read its input. The text is masked.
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

/// These errors are safe to store, because only the sandbox makes them, from its own words and from masked text.
impl SafeToStore for GuestError {}
