//! Why the store did not do what it was asked.

use model::{Ending, Halt, Outcome};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The database has failed, for instance because the disk is full or the server is down. This ends the run.
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    /// A stored row cannot be decoded. This fails only the site that the row belongs to.
    #[error("the store holds a damaged row: {0}")]
    Damaged(String),
    #[error("this run stood still for too long, and another `mehman match` has taken over")]
    MatchTakenOver,
    /// The lease on the site is lost, or the site has been banned meanwhile.
    #[error("the visit may not go on")]
    VisitEnded(Ending),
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
            Error::VisitEnded(ending) => ending.into(),
            Error::Damaged(_) => Outcome::Failed.because(masked::from_guard(error.to_string())).into(),
        }
    }
}

/// Whether this link of an error's chain says that the database itself has failed.
pub fn is_database_failure(cause: &(dyn std::error::Error + 'static)) -> bool {
    matches!(cause.downcast_ref(), Some(Error::Database(_))) || cause.is::<sqlx::Error>()
}
