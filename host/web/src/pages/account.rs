//! The page of an account's own settings.

use askama::Template;
use axum::Extension;
use axum::extract::{Multipart, State};
use axum::http::StatusCode;
use axum::response::{Redirect, Response};
use strum::VariantArray;

use super::form::{self, account_of, field};
use super::{Who, page};
use crate::notice::{Notice, Refusal};
use crate::visitor::Visitor;
use crate::{Problem, Shared};
use gate::Channel;
use jobs::audit::branding::{checked_logo, logo_address};
use model::agency::{Branding, Settings};
use model::{Language, Pairs, lookup};

#[derive(Template)]
#[template(path = "account.html")]
struct Account<'a> {
    visitor: &'a Visitor,
    settings: Settings,
    /// The logo that was chosen in a refused form, and is not saved yet.
    new_logo: Option<String>,
    channels: Vec<Channel>,
}

pub async fn show(State(app): Shared, Extension(visitor): Who) -> Result<Response, Problem> {
    let shown = Account {
        visitor: &visitor,
        settings: app.store.accounts.settings(visitor.account()?).await?,
        new_logo: checked_logo(&visitor.typed_or("new_logo", "")),
        channels: app.personal_channels(),
    };
    Ok(page(StatusCode::OK, shown))
}

/// Saves the account's settings, and sends a test message to a new chat or mailbox. The language in which the form was saved becomes the language of alerts.
pub async fn save(State(app): Shared, Extension(visitor): Who, posted: Multipart) -> Result<Redirect, Problem> {
    let (mut fields, file) = form::with_file(posted).await;
    let account = account_of(&visitor, &fields)?;
    let chosen_logo =
        file.ok().and_then(|file| if file.is_empty() { Some(None) } else { logo_address(&file).map(Some) });
    if let Some(Some(logo)) = &chosen_logo {
        form::set(&mut fields, "new_logo", logo.clone());
        fields.retain(|(name, _)| name != "remove_logo");
    }
    let saved = app.store.accounts.settings(account).await?;
    let notice = match chosen_logo
        .ok_or(Problem::BadLogo.at("file"))
        .and_then(|_| settings_of(&fields, saved.clone(), &visitor))
    {
        Ok(settings) => {
            app.store.accounts.save_settings(account, &settings).await?;
            app.store.accounts.note_origin(account, &visitor.origin).await?;
            let is_new = |channel| match channel {
                Channel::Telegram => settings.telegram_chat != saved.telegram_chat,
                _ => settings.email != saved.email,
            };
            let tests =
                app.send_tests(account, |channel| is_new(channel) || field(&fields, "save") == "save-and-test").await?;
            let results =
                tests.iter().map(|test| format!("{} {}", visitor.say("test-message"), visitor.delivery(test)));
            let has_failed = tests.iter().any(|test| test.reason.is_some());
            Notice {
                is_warning: has_failed,
                ..Notice::done("save", [visitor.say("saved")].into_iter().chain(results).collect())
            }
        }
        Err(refusal) => Notice::refused(&visitor, &refusal, fields),
    };
    app.tell(&visitor, "/account", notice).await
}

fn settings_of(fields: &Pairs, saved: Settings, visitor: &Visitor) -> Result<Settings, Refusal> {
    let text = |name: &str| lookup(fields, name).map(String::from);
    let logo = text("new_logo").or(saved.branding.logo).filter(|_| field(fields, "remove_logo").is_empty());
    let telegram_chat = match lookup(fields, "telegram_chat").map(str::trim) {
        None => saved.telegram_chat,
        Some("") => None,
        // The chat's address in Telegram's web app ends in its number, and may be pasted whole.
        Some(typed) => {
            Some(typed.rsplit('#').next().unwrap_or(typed).parse().map_err(|_| Problem::BadChat.at("telegram_chat"))?)
        }
    };
    let call = |language: &Language| Some((*language, text(&format!("call_{}", language.code()))?));
    let branding = Branding {
        name: text("name"),
        logo,
        contact: text("contact"),
        call_to_action: text("call_to_action"),
        calls_to_action: Language::VARIANTS.iter().filter_map(call).collect(),
    };
    let (email, language) = (text("email").or(saved.email), Some(visitor.language.code().into()));
    crate::account::validated(Settings { branding, telegram_chat, email, language })
}
