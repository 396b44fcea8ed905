//! The HTML pages, each with the forms that it posts. They work without a script; `live.js` only makes them quicker.

pub mod account;
pub mod alerts;
pub mod firm;
mod form;
pub mod list;
pub mod order;
pub mod sign_in;

use askama::Template;
use axum::Extension;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};

use super::Problem;
use super::visitor::Visitor;

type Who = Extension<Visitor>;

#[derive(Template)]
#[template(path = "problem.html")]
struct Trouble<'a> {
    visitor: &'a Visitor,
    problem: Problem,
}

fn page(status: StatusCode, template: impl Template) -> Response {
    template.render().map(|html| (status, Html(html))).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR).into_response()
}

pub fn problem(visitor: &Visitor, problem: Problem) -> Response {
    match problem {
        Problem::Unauthorized => sign_in::form(visitor, problem.status()),
        _ => page(problem.status(), Trouble { visitor, problem }),
    }
}
