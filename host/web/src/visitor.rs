//! Who is asking, in which language, and whether a form is really theirs.

use std::sync::Arc;

use axum::http::HeaderMap;
use axum_extra::extract::cookie::{Cookie, SameSite};
use sha2::{Digest, Sha256};

use super::Problem;
use config::Config;
use messages::Messages;
use model::Language;

pub const SIGN_IN_COOKIE: &str = "mehman";

#[derive(Clone)]
pub struct Visitor {
    pub account: Option<String>,
    pub language: Language,
    pub sign_in: Option<String>,
    /// The page to come back to after signing in or choosing a language.
    pub path: String,
    /// Where the visitor's browser reaches the app.
    pub origin: String,
    pub config: Arc<Config>,
    /// Whether the app was reached by a local host name. If not, cookies are marked `Secure`.
    pub is_local: bool,
}

impl Visitor {
    pub fn account(&self) -> Result<&str, Problem> {
        self.account.as_deref().ok_or(Problem::Unauthorized)
    }

    pub fn messages(&self) -> &'static Messages {
        Messages::of_web_app(self.language)
    }

    /// The CSRF token for each form. Another site can make a browser send the cookie, but cannot know this token.
    pub fn form_token(&self) -> String {
        hex::encode(Sha256::digest(format!("form {}", self.sign_in.as_deref().unwrap_or_default())))
    }

    pub fn check_form(&self, token: &str) -> Result<&str, Problem> {
        let account = self.account()?;
        if Sha256::digest(token) == Sha256::digest(self.form_token()) { Ok(account) } else { Err(Problem::Forged) }
    }

    pub fn cookie(&self, name: &'static str, value: String) -> Cookie<'static> {
        let cookie = Cookie::build((name, value)).path("/").http_only(true).same_site(SameSite::Lax);
        cookie.secure(!self.is_local).permanent().build()
    }
}

pub fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
