//! The pages. They run no script: forms post, and a page that waits reloads itself.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::{Extension, Form};
use axum_extra::extract::CookieJar;
use serde::Deserialize;

use super::api::Paging;
use super::visitor::{SIGN_IN_COOKIE, Visitor};
use super::{App, Problem, Shared};
use crate::sandbox::ReportFormat;
use crate::store::Order;

const ORDERS_ON_A_PAGE: u32 = 50;
/// A module renders the report, so it gets no origin, no script and no request.
const REPORT_POLICY: &str = "sandbox allow-popups allow-popups-to-escape-sandbox; default-src 'none'; \
    style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'self'";

type Who = Extension<Visitor>;

#[derive(Template)]
#[template(path = "sign-in.html")]
struct SignIn<'a> {
    visitor: &'a Visitor,
    has_failed: bool,
}

#[derive(Template)]
#[template(path = "orders.html")]
struct OrderList<'a> {
    visitor: &'a Visitor,
    orders: Vec<Order>,
    has_more: bool,
    typed: &'a str,
    problem: Option<Problem>,
}

#[derive(Template)]
#[template(path = "audit.html")]
struct OneOrder<'a> {
    visitor: &'a Visitor,
    order: Order,
    has_record: bool,
}

#[derive(Template)]
#[template(path = "problem.html")]
struct Trouble<'a> {
    visitor: &'a Visitor,
    problem: Problem,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    form: String,
    token: String,
    site: String,
}

fn page(status: StatusCode, template: impl Template) -> Response {
    template.render().map(|html| (status, Html(html))).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR).into_response()
}

/// What the templates call.
impl Visitor {
    fn say(&self, id: &str) -> String {
        self.messages().get(id)
    }

    fn state_of(&self, order: &Order) -> String {
        let values = [("read", order.pages_read.into()), ("most", crate::gate::policy::AUDIT_PAGES.into())];
        let state = order.outcome().map_or_else(|| order.status().to_string(), |outcome| outcome.to_string());
        self.messages().with(&format!("state-{state}"), &values)
    }
}

impl Order {
    fn shown_site(&self) -> String {
        let (host, rest) = self.site.split_at(self.site.find([':', '[']).unwrap_or(self.site.len()));
        idna::domain_to_unicode(host).0 + rest
    }

    fn shown_time(&self) -> String {
        // All of Kazakhstan keeps this time.
        crate::clock::rfc3339(self.ordered_at + 5 * crate::clock::HOUR)[..16].replace('T', " ") + " UTC+5"
    }
}

pub fn problem(visitor: &Visitor, problem: Problem) -> Response {
    match problem {
        Problem::Unauthorized => page(problem.status(), SignIn { visitor, has_failed: false }),
        _ => page(problem.status(), Trouble { visitor, problem }),
    }
}

pub async fn home(
    State(app): Shared,
    Extension(visitor): Who,
    Query(paging): Query<Paging>,
) -> Result<Response, Problem> {
    match visitor.account {
        Some(_) => order_list(&app, &visitor, paging, "", None).await,
        None => Ok(page(StatusCode::OK, SignIn { visitor: &visitor, has_failed: false })),
    }
}

async fn order_list(
    app: &App,
    visitor: &Visitor,
    paging: Paging,
    typed: &str,
    problem: Option<Problem>,
) -> Result<Response, Problem> {
    let mut orders = paging.orders(app, visitor.account()?, ORDERS_ON_A_PAGE + 1).await?;
    let has_more = orders.len() > ORDERS_ON_A_PAGE as usize && orders.pop().is_some();
    Ok(page(problem.map_or(StatusCode::OK, Problem::status), OrderList { visitor, orders, has_more, typed, problem }))
}

pub async fn sign_in(
    State(app): Shared,
    Extension(visitor): Who,
    jar: CookieJar,
    Form(fields): Form<Fields>,
) -> Result<Response, Problem> {
    Ok(match app.gate.store.sign_in(fields.token.trim()).await? {
        Some(cookie) => (jar.add(visitor.cookie(SIGN_IN_COOKIE, cookie)), Redirect::to("/")).into_response(),
        None => page(StatusCode::UNAUTHORIZED, SignIn { visitor: &visitor, has_failed: true }),
    })
}

pub async fn sign_out(
    State(app): Shared,
    Extension(visitor): Who,
    jar: CookieJar,
    Form(fields): Form<Fields>,
) -> Result<Response, Problem> {
    visitor.check_form(&fields.form)?;
    app.gate.store.sign_out(visitor.sign_in.as_deref().unwrap_or_default()).await?;
    Ok((jar.remove(visitor.cookie(SIGN_IN_COOKIE, String::new())), Redirect::to("/")).into_response())
}

pub async fn order(
    State(app): Shared,
    Extension(visitor): Who,
    Form(fields): Form<Fields>,
) -> Result<Response, Problem> {
    match app.orders.place(visitor.check_form(&fields.form)?, &fields.site).await {
        Ok(order) => Ok(Redirect::to(&format!("/audits/{}", order.id)).into_response()),
        Err(problem) => order_list(&app, &visitor, Paging { before: None }, &fields.site, Some(problem)).await,
    }
}

pub async fn audit(State(app): Shared, Extension(visitor): Who, Path(id): Path<String>) -> Result<Response, Problem> {
    let order = app.orders.own(visitor.account()?, &id).await?;
    let has_record = app.orders.audit(&order).await?.is_some_and(|audit| audit.record.is_some());
    Ok(page(StatusCode::OK, OneOrder { visitor: &visitor, order, has_record }))
}

/// `report` is shown; the others are downloads.
pub async fn report(
    State(app): Shared,
    Extension(visitor): Who,
    Path((id, file)): Path<(String, String)>,
) -> Result<Response, Problem> {
    let order = app.orders.own(visitor.account()?, &id).await?;
    let audit = app.orders.audit(&order).await?.ok_or(Problem::NotFound)?;
    let render = |audit, format| {
        let style = app.presentation.style(format, visitor.language);
        app.gate.sandbox.run(move |sandbox| sandbox.render(&audit, &style))
    };
    let content = match file.as_str() {
        "report" | "report.html" => render(audit, ReportFormat::Html).await?,
        "report.txt" => render(audit, ReportFormat::Text).await?,
        "record.json" => serde_json::json!(audit.record.as_ref().ok_or(Problem::NotFound)?).to_string(),
        _ => return Err(Problem::NotFound),
    };
    let name = format!("{}-{file}", crate::model::site::file_stem(&order.site));
    let download = file.contains('.').then(|| [(CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))]);
    Ok((download, [(CONTENT_SECURITY_POLICY, REPORT_POLICY)], super::file(&file, content)).into_response())
}
