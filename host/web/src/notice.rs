//! What a page tells of the form that was just sent. Every form answers with a redirect, so a reload posts nothing.

use axum::response::Redirect;
use serde::{Deserialize, Serialize};

use super::visitor::Visitor;
use super::{App, Problem};
use model::Pairs;

/// The query parameter that makes a page take the browser's notice. A page that refreshes itself asks without it.
pub const TOLD: &str = "told";

#[derive(Default, Serialize, Deserialize)]
pub struct Notice {
    /// The name of the field or button beside which the notice is shown.
    pub place: String,
    pub is_refusal: bool,
    /// Whether something went wrong, although the form was accepted.
    pub is_warning: bool,
    /// The sentences, in the visitor's language.
    pub lines: Vec<String>,
    /// The refused form's fields, which fill it again.
    pub typed: Pairs,
}

/// Why a form is refused, and where in it.
pub struct Refusal {
    pub problem: Problem,
    pub field: &'static str,
    /// The number of the line at fault, in a field of several lines.
    pub line: Option<usize>,
}

impl Problem {
    pub fn at(self, field: &'static str) -> Refusal {
        Refusal { problem: self, field, line: None }
    }
}

impl Notice {
    pub fn done(place: &str, lines: Vec<String>) -> Self {
        Self { place: place.into(), lines, ..Self::default() }
    }

    pub fn refused(visitor: &Visitor, refusal: &Refusal, typed: Pairs) -> Self {
        let line = refusal.line.map(|line| visitor.count("at-line", line) + " ").unwrap_or_default();
        Self {
            place: refusal.field.into(),
            is_refusal: true,
            is_warning: false,
            lines: vec![line + &visitor.explain(refusal.problem)],
            typed,
        }
    }
}

impl App {
    /// Sends the browser on to `path`, which then shows the notice and scrolls to it.
    pub(super) async fn tell(&self, visitor: &Visitor, path: &str, notice: Notice) -> Result<Redirect, Problem> {
        self.store.accounts.keep_notice(visitor.sign_in.as_deref().unwrap_or_default(), &notice).await?;
        Ok(Redirect::to(&format!("{path}{}{TOLD}#notice", if path.contains('?') { '&' } else { '?' })))
    }
}

impl Visitor {
    pub fn notice_at(&self, place: &str) -> Option<&Notice> {
        self.notice.as_deref().filter(|notice| notice.place == place)
    }

    /// The fields of the form that was refused. None if none was.
    pub fn refused_form(&self) -> Option<&Pairs> {
        self.notice.as_deref().filter(|notice| notice.is_refusal).map(|notice| &notice.typed)
    }

    /// What a field is to hold: what was typed in the refused form, or else what is saved.
    pub fn typed_or(&self, field: &str, saved: impl AsRef<str>) -> String {
        self.refused_form().and_then(|typed| model::lookup(typed, field)).unwrap_or(saved.as_ref()).into()
    }

    /// Whether a checkbox is to be ticked.
    pub fn is_ticked(&self, field: &str, value: &str, is_saved: bool) -> bool {
        self.refused_form()
            .map_or(is_saved, |typed| typed.iter().any(|(name, ticked)| name == field && ticked == value))
    }
}
