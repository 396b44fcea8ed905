//! Reads what a form has posted. Each form but the sign-in carries the visitor's form token.

use axum::Form;
use axum::body::Bytes;
use axum::extract::Multipart;
use axum::extract::multipart::MultipartError;
use axum::http::StatusCode;

use crate::Problem;
use crate::visitor::Visitor;
use model::{Pairs, lookup};

pub type Fields = Form<Pairs>;

pub fn field<'a>(fields: &'a Pairs, name: &str) -> &'a str {
    lookup(fields, name).unwrap_or_default()
}

/// The account whose browser has posted these fields.
pub fn account_of<'a>(visitor: &'a Visitor, fields: &Pairs) -> Result<&'a str, Problem> {
    visitor.check_form(field(fields, "form"))
}

/// The text fields of a form, and the bytes of its field `file`. If the form is too large, the fields before the point
/// at which it was cut off are still given, so that they need not be typed again.
pub async fn with_file(mut form: Multipart) -> (Pairs, Result<Bytes, Problem>) {
    let (mut fields, mut file) = (Pairs::new(), Bytes::new());
    let read = async {
        while let Some(part) = form.next_field().await? {
            match part.name().unwrap_or_default().to_owned() {
                name if name == "file" => file = part.bytes().await?,
                name => fields.push((name, part.text().await?)),
            }
        }
        Ok(())
    };
    let problem = |error: MultipartError| match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Problem::TooLarge,
        _ => Problem::BadRequest,
    };
    let ending = read.await.map_err(problem);
    (fields, ending.map(|()| file))
}

/// Gives a field another value.
pub fn set(fields: &mut Pairs, name: &str, value: String) {
    fields.retain(|(other, _)| other != name);
    fields.push((name.into(), value));
}
