//! What happens around every handler: the visitor is recognised before it, and its problem is worded after it.

use axum::extract::{Request, State};
use axum::http::header::{ACCEPT_LANGUAGE, HOST, ORIGIN, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::cookie::CookieJar;
use serde_json::json;

use super::listing::ListQuery;
use super::notice::TOLD;
use super::visitor::{LIST_COOKIE, SIGN_IN_COOKIE, Visitor, header};
use super::{App, Problem, Shared, pages};
use model::Language;

const LANGUAGE_COOKIE: &str = "lang";

pub async fn attend(State(app): Shared, jar: CookieJar, mut request: Request, next: Next) -> Response {
    let (headers, is_api) = (request.headers(), request.uri().path().starts_with("/api/"));
    let language = |code: &str| code.get(..2)?.to_lowercase().parse::<Language>().ok();
    let chosen =
        request.uri().query().and_then(|query| query.split('&').find_map(|pair| language(pair.strip_prefix("lang=")?)));
    let remembered = jar.get(LANGUAGE_COOKIE).and_then(|cookie| language(cookie.value()));
    let preferred = header(headers, ACCEPT_LANGUAGE.as_str())
        .and_then(|list| list.split(',').find_map(|code| language(code.trim())));
    let host = header(headers, HOST.as_str()).and_then(|host| url::Url::parse(&format!("http://{host}")).ok());
    let is_local = host.as_ref().and_then(|url| url.host_str()).is_some_and(model::site::is_local)
        && !headers.contains_key("x-forwarded-proto");
    let parameters = request.uri().query().filter(|_| request.method() == Method::GET).unwrap_or_default().split('&');
    let is_told = parameters.clone().any(|parameter| parameter == TOLD);
    let kept: Vec<_> = parameters.filter(|parameter| *parameter != TOLD && !parameter.starts_with("lang=")).collect();
    let mut visitor = Visitor {
        query: kept.join("&"),
        list_path: jar.get(LIST_COOKIE).map_or("/".into(), |cookie| ListQuery::from_cookie(cookie.value()).path()),
        notice: None,
        unread_alerts: 0,
        now: app.store.clock.now(),
        path: if request.method() == Method::GET { request.uri().path().into() } else { "/".into() },
        origin: format!(
            "{}://{}",
            if is_local { "http" } else { "https" },
            header(headers, HOST.as_str()).unwrap_or_default()
        ),
        config: app.config.clone(),
        account: None,
        language: chosen.or(remembered).or(preferred).or(app.config.audit.lang).unwrap_or_default(),
        sign_in: jar.get(SIGN_IN_COOKIE).filter(|_| !is_api).map(|cookie| cookie.value().into()),
        is_local,
    };
    let response = match recognise(&app, &mut visitor, is_told).await {
        _ if !is_api && request.method() == Method::POST && is_from_elsewhere(request.headers()) => {
            Problem::Forged.into_response()
        }
        Err(error) => Problem::from(error).into_response(),
        Ok(()) => {
            request.extensions_mut().insert(visitor.clone());
            next.run(request).await
        }
    };
    let problem = response.extensions().get::<Problem>().copied().or(match response.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Some(Problem::TooLarge),
        StatusCode::UNPROCESSABLE_ENTITY | StatusCode::UNSUPPORTED_MEDIA_TYPE => Some(Problem::BadRequest),
        StatusCode::METHOD_NOT_ALLOWED if !is_api => Some(Problem::NotFound),
        _ => None,
    });
    let response = match problem {
        Some(problem) if is_api => {
            let message = Visitor { language: Language::En, ..visitor.clone() }.explain(problem);
            let challenge = (problem == Problem::Unauthorized).then_some([(WWW_AUTHENTICATE, "Bearer")]);
            (problem.status(), challenge, axum::Json(json!({"error": problem.code(), "message": message})))
                .into_response()
        }
        Some(problem) => pages::problem(&visitor, problem),
        None => response,
    };
    match chosen.filter(|_| !is_api) {
        Some(language) => (jar.add(visitor.cookie(LANGUAGE_COOKIE, language.code().into())), response).into_response(),
        None => response,
    }
}

/// Finds the visitor's account by the sign-in cookie and, if `is_told`, takes the notice that waits for this browser.
async fn recognise(app: &App, visitor: &mut Visitor, is_told: bool) -> store::Result<()> {
    let Some(cookie) = &visitor.sign_in else { return Ok(()) };
    visitor.account = app.store.accounts.by_cookie(cookie).await?;
    let Some(account) = &visitor.account else { return Ok(()) };
    visitor.unread_alerts = app.store.alerts.count_unread(account).await?;
    if is_told {
        visitor.notice = app.store.accounts.take_notice(cookie).await?.map(std::sync::Arc::new);
    }
    Ok(())
}

/// Whether a request comes from another origin. This check also guards the sign-in form, which has no form token.
pub fn is_from_elsewhere(headers: &HeaderMap) -> bool {
    match (header(headers, "sec-fetch-site"), header(headers, ORIGIN.as_str())) {
        (Some(site), _) => !matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => origin.split_once("://").map(|(_, host)| host) != header(headers, HOST.as_str()),
        (None, None) => false,
    }
}
