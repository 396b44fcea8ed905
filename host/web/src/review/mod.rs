//! `mehman review`: a page on loopback on which a reviewer answers pairs by keyboard.
//!
//! Each answer is stored before the next pair is shown, so a reload or a restart loses nothing.

mod queue;
mod view;

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::HOST;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use queue::Queue;
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

use super::middleware::is_from_elsewhere;
use super::visitor::header;
use super::{LAST_ANSWERS, Problem, file, guarded, listen, preview};
use model::review::Reviewer;
use sandbox::Sandbox;
use store::Store;

type Shared = State<Arc<Mutex<Queue>>>;

#[derive(Deserialize)]
struct Reply {
    pair: String,
    /// None means "unsure".
    is_match: Option<bool>,
}

pub async fn serve(
    store: &Store,
    sandbox: &Arc<Sandbox>,
    reviewer: Reviewer,
    address: SocketAddr,
    stop: CancellationToken,
) -> Result<()> {
    ensure!(
        address.ip().is_loopback(),
        "the review page has no sign-in, so it listens only on loopback; use an SSH tunnel from elsewhere"
    );
    let listener = listen(address).await?;
    tracing::info!("Choosing pairs. This takes about as long as `mehman match`.");
    let Some(queue) = stop.run_until_cancelled(Queue::open(store, sandbox, reviewer)).await.transpose()? else {
        return Ok(());
    };
    let router = Router::new()
        .route("/", get(async || file("index.html", include_str!("../../review/index.html"))))
        .route("/review.js", get(async || file("review.js", include_str!("../../review/review.js"))))
        .route("/review.css", get(async || file("review.css", include_str!("../../review/review.css"))))
        .route("/style.css", get(async || file("style.css", preview::STYLE)))
        .route("/pair", get(current))
        .route("/answer", post(answer))
        .route("/undo", post(undo))
        .layer(axum::middleware::from_fn(from_this_page_only))
        .layer(axum::middleware::map_response(guarded))
        .with_state(Arc::new(Mutex::new(queue)));
    tracing::info!("Every answer is saved at once, and Ctrl-C ends the review. Open http://{}", listener.local_addr()?);
    let server = tokio::spawn(
        axum::serve(listener, router).with_graceful_shutdown(stop.clone().cancelled_owned()).into_future(),
    );
    stop.cancelled().await;
    _ = tokio::time::timeout(LAST_ANSWERS, server).await;
    Ok(())
}

/// Guards against cross-site request forgery and DNS rebinding: the `Host` must be loopback, and a request that changes
/// state must not come from another site.
async fn from_this_page_only(request: Request, next: Next) -> Response {
    let host =
        header(request.headers(), HOST.as_str()).and_then(|host| url::Url::parse(&format!("http://{host}")).ok());
    let is_loopback = match host.as_ref().and_then(url::Url::host) {
        Some(url::Host::Domain(name)) => name == "localhost",
        Some(url::Host::Ipv4(address)) => address.is_loopback(),
        Some(url::Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    };
    let is_forged = !request.method().is_safe() && is_from_elsewhere(request.headers());
    if is_loopback && !is_forged { next.run(request).await } else { StatusCode::FORBIDDEN.into_response() }
}

async fn current(State(queue): Shared) -> Result<Json<Value>, Problem> {
    Ok(Json(queue.lock().await.view().await?))
}

async fn answer(State(queue): Shared, Json(reply): Json<Reply>) -> Result<Json<Value>, Problem> {
    let mut queue = queue.lock().await;
    queue.answer(&reply.pair, reply.is_match).await?;
    Ok(Json(queue.view().await?))
}

async fn undo(State(queue): Shared) -> Result<Json<Value>, Problem> {
    let mut queue = queue.lock().await;
    queue.undo().await?;
    Ok(Json(queue.view().await?))
}
