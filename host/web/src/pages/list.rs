//! The list of firms, with the forms that add to it.

use askama::Template;
use axum::extract::{Multipart, Query, State};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Form};
use axum_extra::extract::CookieJar;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use strum::VariantArray;

use super::form::{self, Fields, account_of, field};
use super::{Who, page, sign_in};
use crate::listing::{ListQuery, Row};
use crate::notice::Notice;
use crate::upload::BadList;
use crate::visitor::{LIST_COOKIE, Visitor};
use crate::{Problem, Shared};
use export::leads::grade;
use model::Site;
use model::firm::{Lack, Stage};
use store::WaitingLine;
use store::firms::{Show, Sort, View};

const ROWS_ON_PAGE: usize = 50;
/// The header by which `live.js` marks its requests. A list that refreshes in another tab is not the one to go back to.
const REFRESH_HEADER: &str = "x-refresh";

#[derive(Template)]
#[template(path = "list.html")]
struct List<'a> {
    visitor: &'a Visitor,
    query: ListQuery,
    view: View,
    rows: Vec<Row>,
    count: usize,
    last_page: usize,
    line: WaitingLine,
}

impl List<'_> {
    fn waiting_note(&self) -> Option<String> {
        let (visitor, serve) = (self.visitor, &self.visitor.config.serve);
        let counts = [("count", self.line.count().into()), ("per_day", serve.orders_per_day.into())];
        let last_start =
            self.line.last_start().filter(|time| *time > visitor.now).map(|time| visitor.at("queue-ends", time));
        let sentences =
            [Some(visitor.messages().with("queue-length", &counts)), last_start, Some(visitor.say("queue-hint"))];
        (self.line.count() > 0).then(|| Vec::from_iter(sentences.into_iter().flatten()).join(" "))
    }
}

pub async fn show(
    State(app): Shared,
    Extension(visitor): Who,
    jar: CookieJar,
    headers: HeaderMap,
    Query(query): Query<ListQuery>,
) -> Result<Response, Problem> {
    let Some(account) = &visitor.account else { return Ok(sign_in::form(&visitor, StatusCode::OK)) };
    app.store.accounts.note_origin(account, &visitor.origin).await?;
    let view = query.view();
    let (count, line) = (app.count_firms(account, &view).await?, app.waiting_line(account).await?);
    let last_page = count.div_ceil(ROWS_ON_PAGE).max(1);
    let query = query.on_page(query.page().min(last_page));
    let ids = app.store.firms.ids(account, &view, query.positions(ROWS_ON_PAGE)).await?;
    let rows = app.rows(account, &ids, &line, visitor.language).await?;
    let jar = (!headers.contains_key(REFRESH_HEADER)).then(|| jar.add(visitor.cookie(LIST_COOKIE, query.encoded())));
    Ok((jar, page(StatusCode::OK, List { visitor: &visitor, query, view, rows, count, last_page, line }))
        .into_response())
}

pub async fn sheet(
    State(app): Shared,
    Extension(visitor): Who,
    address: Uri,
    Query(query): Query<ListQuery>,
) -> Result<Response, Problem> {
    app.sheet_file(visitor.account()?, &query.view(), &address.path()[1..], &visitor).await
}

pub async fn add_site(State(app): Shared, Extension(visitor): Who, Form(fields): Fields) -> Result<Redirect, Problem> {
    let (account, typed) = (account_of(&visitor, &fields)?, field(&fields, "site"));
    match app.add_typed(account, typed, true).await {
        Ok(listed) => match listed.placed.ids.first() {
            Some(order) => Ok(Redirect::to(&format!(
                "/audits/{order}{}",
                if Site::is_typed_with_path(typed) { "?notice=path" } else { "" }
            ))),
            None => app.tell(&visitor, "/", Notice::done("site", vec![visitor.say("profile-added")])).await,
        },
        Err(problem) => {
            app.tell(&visitor, &visitor.list_path, Notice::refused(&visitor, &problem.at("site"), fields.clone())).await
        }
    }
}

/// Adds the file and the pasted text. A chosen file takes the place of one that a refusal has kept.
pub async fn add_list(State(app): Shared, Extension(visitor): Who, posted: Multipart) -> Result<Redirect, Problem> {
    let (mut fields, file) = form::with_file(posted).await;
    let account = account_of(&visitor, &fields)?;
    let column = Some(field(&fields, "column").trim().to_owned()).filter(|column| !column.is_empty());
    let kept_file = STANDARD.decode(field(&fields, "kept_file")).unwrap_or_default();
    let file = file.map(|chosen| if chosen.is_empty() { kept_file } else { chosen.into() });
    let (pasted, has_file) = (Vec::from(field(&fields, "list").trim_end()), !file.as_ref().is_ok_and(Vec::is_empty));
    let lists = [has_file.then_some((file, true)), (!has_file || !pasted.is_empty()).then_some((Ok(pasted), false))];
    let mut lines = Vec::new();
    for (list, is_file) in lists.into_iter().flatten() {
        let result = match &list {
            Ok(bytes) => app.upload(account, bytes.clone(), column.clone()).await?,
            Err(problem) => Err(BadList::Other(*problem)),
        };
        match result {
            Ok(upload) => lines.extend(upload.in_words(&visitor)),
            Err(bad_list) => {
                // A browser cannot be made to choose a file again, so the form carries it until its column is named.
                let kept_file = list.ok().filter(|_| is_file && bad_list.needs_column()).unwrap_or_default();
                form::set(&mut fields, "kept_file", STANDARD.encode(kept_file));
                lines.extend(bad_list.in_words(&visitor));
                let notice = Notice { place: "list".into(), is_refusal: true, is_warning: false, lines, typed: fields };
                return app.tell(&visitor, &visitor.list_path, notice).await;
            }
        }
    }
    app.tell(&visitor, "/", Notice::done("upload", lines)).await
}
