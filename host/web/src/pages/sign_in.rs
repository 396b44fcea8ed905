//! Signing in and out.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Form};
use axum_extra::extract::CookieJar;

use super::form::{Fields, account_of, field};
use super::{Who, page};
use crate::visitor::{LIST_COOKIE, SIGN_IN_COOKIE, Visitor};
use crate::{Problem, Shared};

#[derive(Template)]
#[template(path = "sign-in.html")]
struct SignIn<'a> {
    visitor: &'a Visitor,
    /// Where the visitor was going.
    next: &'a str,
    has_failed: bool,
}

pub fn form(visitor: &Visitor, status: StatusCode) -> Response {
    page(status, SignIn { visitor, next: &visitor.path, has_failed: false })
}

/// A form leads on only to a path of this app, or a crafted link could redirect a user to another site.
pub fn is_own_path(path: &str) -> bool {
    path.starts_with('/')
        && !path.contains("//")
        && path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-._:%[]".contains(&byte))
}

pub async fn sign_in(
    State(app): Shared,
    Extension(visitor): Who,
    jar: CookieJar,
    Form(fields): Fields,
) -> Result<Response, Problem> {
    let next = model::lookup(&fields, "next").filter(|path| is_own_path(path)).unwrap_or("/");
    Ok(match app.store.accounts.sign_in(field(&fields, "token").trim()).await? {
        Some(cookie) => (jar.add(visitor.cookie(SIGN_IN_COOKIE, cookie)), Redirect::to(next)).into_response(),
        None => page(StatusCode::UNAUTHORIZED, SignIn { visitor: &visitor, next, has_failed: true }),
    })
}

pub async fn sign_out(
    State(app): Shared,
    Extension(visitor): Who,
    jar: CookieJar,
    Form(fields): Fields,
) -> Result<Response, Problem> {
    account_of(&visitor, &fields)?;
    app.store.accounts.sign_out(visitor.sign_in.as_deref().unwrap_or_default()).await?;
    let jar = [SIGN_IN_COOKIE, LIST_COOKIE]
        .into_iter()
        .fold(jar, |jar, name| jar.remove(visitor.cookie(name, String::new())));
    Ok((jar, Redirect::to("/")).into_response())
}

#[cfg(test)]
mod tests {
    use super::is_own_path;

    #[test]
    fn a_sign_in_leads_on_only_within_the_app() {
        for path in ["/", "/sites/firm.test:8080", "/sites/[::1]"] {
            assert!(is_own_path(path), "{path}");
        }
        for path in ["", "https://other.test", "//other.test", "/\\other.test", "/\t/other.test"] {
            assert!(!is_own_path(path), "{path}");
        }
    }
}
