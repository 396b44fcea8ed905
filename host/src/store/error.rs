//! Why the store did not do what it was asked.

use crate::model::{Halt, Outcome};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The disk is full or the server is away, say. This ends the run.
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    /// This costs only the site that the row belongs to.
    #[error("the store holds a damaged row: {0}")]
    Damaged(String),
    #[error("this run stood still for too long, and another `mehman match` has taken over")]
    MatchTakenOver,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        match error {
            Error::Database(_) | Error::MatchTakenOver => Self::Fatal(error.into()),
            Error::Damaged(_) => Outcome::Failed.because(error).into(),
        }
    }
}

impl From<sqlx::Error> for Halt {
    fn from(error: sqlx::Error) -> Self {
        Error::from(error).into()
    }
}
