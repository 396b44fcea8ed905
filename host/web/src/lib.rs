//! The web app: its routes, and the headers that guard every answer.

mod account;
mod alerts;
mod api;
mod chart;
mod files;
mod firms;
mod history;
mod listing;
mod middleware;
mod notice;
mod operator;
mod orders;
mod pages;
pub mod preview;
mod problem;
mod ranking;
pub mod review;
mod summary;
mod upload;
mod visitor;
mod wording;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::HeaderValue;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post, put};
pub use operator::serve_operator;
use problem::Problem;
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

use config::Config;
use jobs::audit::{Printer, branding};
use jobs::runner::{Pulse, Runner};
use model::agency::Branding;
use sandbox::Sandbox;
use store::Store;

const BODY_BYTES: usize = 8 << 10;
const LIST_BYTES: usize = 8 << 20;
/// Largest request body for an upload, which is a list or a logo. A form may carry a list in Base64, a third larger.
const UPLOAD_BYTES: usize = 12 << 20;
/// Largest request body with a firm's settings. Its note may have 2,000 letters, and a form encodes each in up to nine bytes.
const NOTE_BODY_BYTES: usize = 64 << 10;
const LAST_ANSWERS: Duration = Duration::from_secs(3);
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self'; img-src data:; \
    frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
/// The preview's policy allows inline styles, because the report in its frame inherits the policy and needs them.
const PREVIEW_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; \
    style-src 'self' 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'";

struct App {
    sandbox: Arc<Sandbox>,
    config: Arc<Config>,
    runner: Arc<Runner>,
    store: Store,
    /// The operator's branding, for accounts that have none of their own.
    branding: Branding,
    /// The PDF printer. None if no Chromium was found.
    printer: Option<Arc<Printer>>,
    preview: preview::Files,
}

type Shared = State<Arc<App>>;

pub async fn serve(runner: Arc<Runner>, address: SocketAddr) -> Result<()> {
    let (services, config) = (&runner.services, runner.services.config.clone());
    let (listener, branding) = (listen(address).await?, branding::of_operator(&config.audit.agency)?);
    let printer = Printer::find(config.audit.chromium.as_deref()).inspect_err(|error| tracing::warn!("{error}")).ok();
    runner.resume_orders().await?;
    services.sandbox.start_compiling_audit();
    let (store, sandbox, preview) = (services.store.clone(), services.sandbox.clone(), preview::Files::default());
    let app = Arc::new(App { sandbox, config, runner: runner.clone(), store, branding, printer, preview });
    let (upload, note) = (DefaultBodyLimit::max(UPLOAD_BYTES), DefaultBodyLimit::max(NOTE_BODY_BYTES));
    // A GET of a form's address redirects home, because such addresses end up in browser history and bookmarks.
    let home = async || Redirect::to("/");
    let router = Router::new()
        .route("/", get(pages::list::show))
        .route("/sign-in", get(home).post(pages::sign_in::sign_in))
        .route("/sign-out", get(home).post(pages::sign_in::sign_out))
        .route("/account", get(pages::account::show).post(pages::account::save).layer(upload))
        .route("/alerts", get(pages::alerts::show).post(pages::alerts::mark_read))
        .route("/audits", get(home).post(pages::list::add_site))
        .route("/audits/{id}", get(pages::order::show))
        .route("/audits/{id}/link", get(home).post(pages::order::link))
        .route("/audits/{id}/{file}", get(pages::order::file))
        .route("/r/{link}", get(pages::order::shared))
        .route("/sites", get(home).post(pages::list::add_list).layer(upload))
        .route("/sites.csv", get(pages::list::sheet))
        .route("/sites.xlsx", get(pages::list::sheet))
        .route("/sites/{key}", get(pages::firm::show).post(pages::firm::save).layer(note))
        .route("/sites/{key}/remove", get(home).post(pages::firm::remove))
        .route("/sites/{key}/{file}", get(pages::firm::file))
        .route("/api/account", get(api::account).put(api::save_account).layer(upload))
        .route("/api/account/test", post(api::send_tests))
        .route("/api/alerts", get(api::alerts))
        .route("/api/alerts/read", post(api::mark_alerts_read))
        .route("/api/audits", get(api::list).post(api::order))
        .route("/api/audits/{id}", get(api::audit))
        .route("/api/audits/{id}/link", put(api::share).delete(api::withdraw))
        .route("/api/audits/{id}/{file}", get(api::file))
        .route("/api/sites", get(api::firms).post(api::add_list).layer(upload))
        .route("/api/sites.csv", get(api::sheet))
        .route("/api/sites.xlsx", get(api::sheet))
        .route("/api/sites/{key}", get(api::firm).patch(api::change_firm).delete(api::remove_firms).layer(note))
        .route("/api/sites/{key}/{file}", get(api::site_file))
        .route("/live.js", get(async || file("live.js", include_str!("../live.js"))))
        .route("/print.js", get(async || file("print.js", include_str!("../print.js"))))
        .route("/api/openapi.json", get(async || file("openapi.json", include_str!("../openapi.json"))))
        .route("/style.css", get(async || file("style.css", preview::STYLE)))
        .route("/preview", get(async || Redirect::to("/preview/")))
        .route("/preview/", get(async |app| preview_file(app, Path("index.html".into())).await))
        .route("/preview/{name}", get(preview_file))
        .fallback(async || Problem::NotFound)
        .layer(axum::middleware::from_fn_with_state(app.clone(), middleware::attend))
        .layer(axum::middleware::map_response(guarded))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .with_state(app.clone());
    let _ranking = AbortOnDropHandle::new(tokio::spawn(app.rank_regularly()));
    tracing::info!("Listening on http://{}", listener.local_addr()?);
    let server = tokio::spawn(
        axum::serve(listener, router).with_graceful_shutdown(services.stop.clone().cancelled_owned()).into_future(),
    );
    // On PostgreSQL the workers do the jobs. On SQLite the app needs no second process.
    if services.store.is_postgres() {
        services.stop.cancelled().await;
    } else {
        let pulse = Pulse::start(services);
        runner.work_until_stopped().await?;
        pulse.end().await?;
    }
    _ = tokio::time::timeout(LAST_ANSWERS, server).await;
    Ok(())
}

async fn listen(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))
}

async fn preview_file(State(app): Shared, Path(name): Path<String>) -> Result<Response, Problem> {
    let files = app.sandbox.clone().run(move |sandbox| app.preview.current(sandbox, &app.config.audit.ignore)).await?;
    let bytes = files.get(&name).ok_or(Problem::NotFound)?.clone();
    Ok(([(CONTENT_SECURITY_POLICY, PREVIEW_POLICY)], file(&name, bytes)).into_response())
}

fn file(name: &str, content: impl IntoResponse) -> Response {
    ([(CONTENT_TYPE, media_type(name))], content).into_response()
}

pub fn media_type(name: &str) -> &'static str {
    match name.rsplit_once('.').map_or("html", |(_, ending)| ending) {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "csv" => "text/csv; charset=utf-8",
        "xlsx" => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        "pdf" => "application/pdf",
        "json" => "application/json",
        "wasm" => "application/wasm",
        "xml" => "application/xml",
        _ => "text/plain; charset=utf-8",
    }
}

async fn guarded(mut response: Response) -> Response {
    let guards = [
        (CONTENT_SECURITY_POLICY, PAGE_POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in guards {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
