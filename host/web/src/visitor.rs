//! Who is asking, in which language, and whether a form is really theirs.

use std::sync::Arc;

use axum::http::HeaderMap;
use axum_extra::extract::cookie::{Cookie, SameSite};
use sha2::{Digest, Sha256};

use super::Problem;
use super::notice::Notice;
use config::Config;
use messages::Messages;
use model::Language;
use model::clock::Millis;

pub const SIGN_IN_COOKIE: &str = "mehman";
pub const LIST_COOKIE: &str = "list";

#[derive(Clone)]
pub struct Visitor {
    pub account: Option<String>,
    pub language: Language,
    pub sign_in: Option<String>,
    /// The page to come back to after signing in or choosing a language.
    pub path: String,
    /// That page's query, without the parameters that choose a language or take a notice.
    pub query: String,
    /// The address of the list as this browser last saw it, with its search, filter, order and page.
    pub list_path: String,
    pub notice: Option<Arc<Notice>>,
    /// Where the visitor's browser reaches the app.
    pub origin: String,
    pub unread_alerts: usize,
    pub now: Millis,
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

    /// The address of this page in another language.
    pub fn path_in(&self, language: &str) -> String {
        format!("{}?{}{}lang={language}", self.path, self.query, if self.query.is_empty() { "" } else { "&" })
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
