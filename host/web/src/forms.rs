//! What the pages' forms post to. Each but the sign-in carries the visitor's form token.

use axum::body::Bytes;
use axum::extract::{Multipart, Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Form};
use axum_extra::extract::CookieJar;

use super::clients::Change;
use super::listing::View;
use super::pages::{self, Feedback, SignIn, Who};
use super::visitor::SIGN_IN_COOKIE;
use super::{Problem, Shared, orders};
use jobs::audit::branding::logo_address;
use model::agency::{Branding, Settings};
use model::{Pairs, Site, lookup};

type Fields = Form<Pairs>;

fn field<'a>(fields: &'a Pairs, name: &str) -> &'a str {
    lookup(fields, name).unwrap_or_default()
}

/// The text fields of a form, and the bytes of its field `file`.
async fn with_file(mut form: Multipart) -> Result<(Pairs, Bytes), Problem> {
    let problem = |error: axum::extract::multipart::MultipartError| match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Problem::TooLarge,
        _ => Problem::BadRequest,
    };
    let (mut fields, mut file) = (Pairs::new(), Bytes::new());
    while let Some(part) = form.next_field().await.map_err(problem)? {
        match part.name().unwrap_or_default().to_owned() {
            name if name == "file" => file = part.bytes().await.map_err(problem)?,
            name => fields.push((name, part.text().await.map_err(problem)?)),
        }
    }
    Ok((fields, file))
}

/// A sign-in leads on only to a path of this app, or a crafted link could redirect a user to another site.
fn is_own_path(path: &str) -> bool {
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
    let next = lookup(&fields, "next").filter(|path| is_own_path(path)).unwrap_or("/");
    Ok(match app.store.accounts.sign_in(field(&fields, "token").trim()).await? {
        Some(cookie) => (jar.add(visitor.cookie(SIGN_IN_COOKIE, cookie)), Redirect::to(next)).into_response(),
        None => pages::page(StatusCode::UNAUTHORIZED, SignIn { visitor: &visitor, next, has_failed: true }),
    })
}

pub async fn sign_out(
    State(app): Shared,
    Extension(visitor): Who,
    jar: CookieJar,
    Form(fields): Fields,
) -> Result<Response, Problem> {
    visitor.check_form(field(&fields, "form"))?;
    app.store.accounts.sign_out(visitor.sign_in.as_deref().unwrap_or_default()).await?;
    Ok((jar.remove(visitor.cookie(SIGN_IN_COOKIE, String::new())), Redirect::to("/")).into_response())
}

pub async fn order(State(app): Shared, Extension(visitor): Who, Form(fields): Fields) -> Result<Response, Problem> {
    let (account, typed) = (visitor.check_form(field(&fields, "form"))?, field(&fields, "site"));
    let notice = if Site::is_typed_with_path(typed) { "?notice=path" } else { "" };
    match async { app.order(account, &orders::site(typed)?, &Pairs::new(), true).await }.await {
        Ok(id) => Ok(Redirect::to(&format!("/audits/{id}{notice}")).into_response()),
        Err(problem) => {
            let feedback = Feedback { typed: typed.into(), problem: Some(problem), ..Feedback::default() };
            pages::site_list(&app, &visitor, View::default(), feedback).await
        }
    }
}

/// Orders checks for a list of sites. An uploaded file takes precedence over pasted text.
pub async fn order_list(State(app): Shared, Extension(visitor): Who, form: Multipart) -> Result<Response, Problem> {
    let (fields, file) = with_file(form).await?;
    let (account, pasted) = (visitor.check_form(field(&fields, "form"))?, field(&fields, "list"));
    let column = Some(field(&fields, "column").trim().to_owned()).filter(|column| !column.is_empty());
    let result = app.order_list(account, if file.is_empty() { pasted.into() } else { file.into() }, column).await?;
    if result.as_ref().is_ok_and(|it| it.faults.is_empty() && it.refused.is_empty() && !it.has_paths) {
        return Ok(Redirect::to("/").into_response());
    }
    let feedback = Feedback {
        pasted: if result.is_err() { pasted.into() } else { String::new() },
        list: Some(result),
        ..Feedback::default()
    };
    pages::site_list(&app, &visitor, View::default(), feedback).await
}

pub async fn link(
    State(app): Shared,
    Extension(visitor): Who,
    Path(id): Path<String>,
    Form(fields): Fields,
) -> Result<Redirect, Problem> {
    let order = app.own_order(visitor.check_form(field(&fields, "form"))?, &id).await?;
    match lookup(&fields, "withdraw") {
        Some(_) => app.store.reports.withdraw_link(&order.id).await?,
        None => drop(app.store.reports.share(&order.id).await?),
    }
    Ok(Redirect::to(&format!("/audits/{}", order.id)))
}

/// Changes a site's settings. Each form on the page sends only its own fields, and the others stay as they are.
pub async fn change_client(
    State(app): Shared,
    Extension(visitor): Who,
    Path(site): Path<String>,
    Form(fields): Fields,
) -> Result<Response, Problem> {
    let client = app.own_client(visitor.check_form(field(&fields, "form"))?, &site).await?;
    let all = |wanted: &'static str| fields.iter().filter(move |(name, _)| name == wanted).map(|(_, id)| id.clone());
    // A check that is hidden and does not fail today has no box on the page, and stays hidden.
    let kept = client.hidden.iter().filter(|id| all("offered").all(|offered| offered != **id)).cloned();
    let names = |text: &str| {
        text.split([',', ';', ' ', '\t', '\r', '\n']).filter(|name| !name.is_empty()).map(String::from).collect()
    };
    let change = Change {
        watch: lookup(&fields, "watch").map(|word| word.parse().ok()),
        note: lookup(&fields, "note").map(|note| Some(note.into())),
        hidden: Some(kept.chain(all("hide")).collect()),
        rivals: lookup(&fields, "rivals").map(names),
    };
    match app.change_client(client.clone(), change).await {
        Ok(client) => Ok(Redirect::to(&format!("/sites/{}", client.site.shop_name())).into_response()),
        Err(problem) => pages::client_page(&app, &visitor, client, Some(problem)).await,
    }
}

pub async fn remove_client(
    State(app): Shared,
    Extension(visitor): Who,
    Path(site): Path<String>,
    Form(fields): Fields,
) -> Result<Redirect, Problem> {
    app.store.clients.remove(&app.own_client(visitor.check_form(field(&fields, "form"))?, &site).await?).await?;
    Ok(Redirect::to("/"))
}

/// Saves the account's settings. The language in which the form was saved becomes the language of alerts.
pub async fn save_account(State(app): Shared, Extension(visitor): Who, form: Multipart) -> Result<Response, Problem> {
    let (fields, file) = with_file(form).await?;
    let account = visitor.check_form(field(&fields, "form"))?;
    let (old, text) = (app.store.accounts.settings(account).await?, |name| lookup(&fields, name).map(String::from));
    let kept_logo = old.branding.logo.filter(|_| lookup(&fields, "remove_logo").is_none());
    let new_logo = (!file.is_empty()).then(|| logo_address(&file).ok_or(Problem::BadLogo)).transpose();
    let chat = match lookup(&fields, "telegram_chat").map(str::trim) {
        None => Ok(old.telegram_chat),
        Some("") => Ok(None),
        Some(number) => number.parse().map(Some).map_err(|_| Problem::BadChat),
    };
    let logo = new_logo.clone().ok().flatten().or(kept_logo);
    let branding =
        Branding { name: text("name"), logo, contact: text("contact"), call_to_action: text("call_to_action") };
    let settings = Settings {
        branding,
        telegram_chat: chat.unwrap_or(old.telegram_chat),
        language: Some(visitor.language.code().into()),
    };
    let saved = match new_logo.and(chat) {
        Ok(_) => app.save_settings(account, settings.clone()).await,
        Err(problem) => Err(problem),
    };
    Ok(match saved {
        Ok(_) => Redirect::to("/account?notice=saved").into_response(),
        Err(problem) => pages::account_page(&app, &visitor, settings, false, Some(problem)),
    })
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
