//! Why a request is not served. The API says it in JSON, and a page in the visitor's language.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Problem {
    Unauthorized,
    Forged,
    NotFound,
    BadRequest,
    BadSite,
    TooLarge,
    Limit,
    Internal,
    BadList,
    BadLogo,
    BadChat,
    BadMailbox,
    TooLong,
    TooManyRivals,
    NoPrinter,
    Profile,
    TooManyFirms,
}

impl Problem {
    pub fn code(self) -> &'static str {
        self.into()
    }

    pub fn message_id(self) -> String {
        format!("problem-{}", self.code())
    }

    pub fn status(self) -> StatusCode {
        match self {
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::Forged => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::BadRequest
            | Self::BadSite
            | Self::BadList
            | Self::BadLogo
            | Self::BadChat
            | Self::BadMailbox
            | Self::TooLong
            | Self::Profile
            | Self::TooManyFirms
            | Self::TooManyRivals => StatusCode::BAD_REQUEST,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Limit => StatusCode::TOO_MANY_REQUESTS,
            Self::NoPrinter => StatusCode::NOT_IMPLEMENTED,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

/// The cause goes to the log, and not to the visitor.
impl<E: Into<anyhow::Error>> From<E> for Problem {
    fn from(error: E) -> Self {
        tracing::error!("a request failed: {}", error.into());
        Self::Internal
    }
}

/// The response has no body yet: `middleware::attend` adds it.
impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status(), axum::Extension(self)).into_response()
    }
}
