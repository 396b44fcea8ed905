//! `mehman account`

use anyhow::{Context as _, Result, ensure};
use serde_json::json;

use super::Context;
use model::clock::rfc3339;

const NAME_CHARS: usize = 64;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Make an account, and print its token once
    #[command(after_help = "Example:\n  mehman account add aigerim --json")]
    Add { name: String },
    /// List the accounts
    #[command(after_help = "Example:\n  mehman account list")]
    List,
    /// Withdraw an account's token and sign it out; its reports stay
    #[command(after_help = "Example:\n  mehman account revoke aigerim")]
    Revoke { name: String },
    /// Print a new token in place of a lost or revoked one
    #[command(after_help = "Example:\n  mehman account renew aigerim")]
    Renew { name: String },
}

pub async fn run(context: &Context, action: Action) -> Result<()> {
    let store = context.store().await?;
    let show_token = |name: &str, token: String| {
        context.show(&json!({"name": name, "token": token}), || {
            format!("The token of {name}, which is shown only now:\n{token}")
        })
    };
    match action {
        Action::Add { name } => {
            let name = name.trim();
            let is_fit = (1..=NAME_CHARS).contains(&name.chars().count()) && !name.contains(char::is_control);
            ensure!(is_fit, "a name has 1 to {NAME_CHARS} printable characters");
            let token = store.accounts.add(name).await?;
            show_token(
                name,
                token.with_context(|| format!("the account {name} exists; `account renew` gives it a new token"))?,
            )
        }
        Action::Renew { name } => {
            show_token(&name, store.accounts.renew(&name).await?.with_context(|| unknown(&name))?)
        }
        Action::Revoke { name } => {
            ensure!(store.accounts.revoke(&name).await?, unknown(&name));
            context.show(&json!({"name": name, "revoked": true}), || format!("{name} is revoked."))
        }
        Action::List => store.accounts.all().await?.into_iter().try_for_each(|(name, created_at, tokens, orders)| {
            let (created_at, is_revoked) = (rfc3339(created_at), tokens == 0);
            context.show(
                &json!({"name": name, "created_at": created_at, "revoked": is_revoked, "orders": orders}),
                || {
                    format!(
                        "{name}\t{created_at}\t{}{}",
                        model::text::counted(orders, "order"),
                        if is_revoked { "\trevoked" } else { "" }
                    )
                },
            )
        }),
    }
}

fn unknown(name: &str) -> String {
    format!("there is no account named {name}")
}
