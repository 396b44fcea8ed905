//! The web app's accounts and sign-ins. Of a token or a cookie only the hash is kept.

use std::sync::Arc;

use sha2::{Digest, Sha256};
use sqlx::{query, query_as, query_scalar};

use super::json::{from_json, to_json};
use super::{Database, Result};
use model::agency::Settings;
use model::clock::{DAY, Millis};

const SIGN_IN_AGE: Millis = 30 * DAY;

/// A new secret of 244 random bits. With that many, a plain hash protects it well enough.
pub(super) fn secret() -> String {
    format!("{}{}", uuid::Uuid::new_v4().simple(), uuid::Uuid::new_v4().simple())
}

fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

#[derive(Clone)]
pub struct Accounts {
    pub(crate) db: Arc<Database>,
}

impl Accounts {
    /// Adds an account and returns its token, or None if the name is taken.
    pub async fn add(&self, name: &str) -> Result<Option<String>> {
        let token = secret();
        let add = query(
            "INSERT INTO accounts (name, token_hash, created_at) VALUES ($1, $2, $3) ON CONFLICT (name) DO NOTHING",
        );
        let added = add.bind(name).bind(hash(&token)).bind(self.db.clock.now()).execute(&self.db.pool).await?;
        Ok((added.rows_affected() > 0).then_some(token))
    }

    /// A new token in place of the old one, or None if there is no such account.
    pub async fn renew(&self, name: &str) -> Result<Option<String>> {
        let token = secret();
        Ok(self.set_token_hash(name, Some(hash(&token))).await?.then_some(token))
    }

    /// Revokes the account's token and keeps its reports. False if there is no such account.
    pub async fn revoke(&self, name: &str) -> Result<bool> {
        self.set_token_hash(name, None).await
    }

    async fn set_token_hash(&self, name: &str, hash: Option<String>) -> Result<bool> {
        let mut transaction = self.db.pool.begin().await?;
        let set = query("UPDATE accounts SET token_hash = $1 WHERE name = $2").bind(hash).bind(name);
        let exists = set.execute(&mut *transaction).await?.rows_affected() > 0;
        query("DELETE FROM sign_ins WHERE account = $1").bind(name).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(exists)
    }

    /// Each name, with its time of creation, how many tokens it has (0 or 1) and how many orders.
    pub async fn all(&self) -> Result<Vec<(String, Millis, i64, i64)>> {
        let accounts = query_as(
            "SELECT name, created_at, COUNT(token_hash), (SELECT COUNT(*) FROM reports WHERE account = name)
             FROM accounts GROUP BY name, created_at ORDER BY name",
        );
        Ok(accounts.fetch_all(&self.db.pool).await?)
    }

    pub async fn settings(&self, account: &str) -> Result<Settings> {
        let settings =
            query_scalar("SELECT settings FROM accounts WHERE name = $1 AND settings IS NOT NULL").bind(account);
        settings.fetch_optional(&self.db.pool).await?.map_or(Ok(Settings::default()), |text: String| from_json(&text))
    }

    pub async fn save_settings(&self, account: &str, settings: &Settings) -> Result<()> {
        query("UPDATE accounts SET settings = $1 WHERE name = $2")
            .bind(to_json(settings))
            .bind(account)
            .execute(&self.db.pool)
            .await?;
        Ok(())
    }

    /// Follows a Telegram group to its new id, unless the account has named another chat meanwhile.
    pub async fn move_chat(&self, account: &str, old: i64, new: i64) -> Result<()> {
        let settings = self.settings(account).await?;
        if settings.telegram_chat == Some(old) && old != new {
            self.save_settings(account, &Settings { telegram_chat: Some(new), ..settings }).await?;
        }
        Ok(())
    }

    /// Where the account's user last reached the app.
    pub async fn origin(&self, account: &str) -> Result<Option<String>> {
        let origin = query_scalar("SELECT origin FROM accounts WHERE name = $1 AND origin IS NOT NULL");
        Ok(origin.bind(account).fetch_optional(&self.db.pool).await?)
    }

    pub async fn note_origin(&self, account: &str, origin: &str) -> Result<()> {
        let note = query("UPDATE accounts SET origin = $2 WHERE name = $1 AND (origin IS NULL OR origin <> $2)");
        note.bind(account).bind(origin).execute(&self.db.pool).await?;
        Ok(())
    }

    /// As `note_origin`, for a program. It may reach the app by an inner address, so a browser's origin is not replaced.
    pub async fn note_origin_if_unknown(&self, account: &str, origin: &str) -> Result<()> {
        let note = query("UPDATE accounts SET origin = $2 WHERE name = $1 AND origin IS NULL");
        note.bind(account).bind(origin).execute(&self.db.pool).await?;
        Ok(())
    }

    pub async fn by_token(&self, token: &str) -> Result<Option<String>> {
        let name = query_scalar("SELECT name FROM accounts WHERE token_hash = $1").bind(hash(token));
        Ok(name.fetch_optional(&self.db.pool).await?)
    }

    /// The cookie of a new sign-in, or None if the token is no account's.
    pub async fn sign_in(&self, token: &str) -> Result<Option<String>> {
        let cookie = secret();
        let add = query(
            "INSERT INTO sign_ins (cookie_hash, account, expires_at) SELECT $1, name, $2 FROM accounts WHERE token_hash = $3",
        );
        let added = add
            .bind(hash(&cookie))
            .bind(self.db.clock.now() + SIGN_IN_AGE)
            .bind(hash(token))
            .execute(&self.db.pool)
            .await?;
        Ok((added.rows_affected() > 0).then_some(cookie))
    }

    pub async fn by_cookie(&self, cookie: &str) -> Result<Option<String>> {
        let name = query_scalar("SELECT account FROM sign_ins WHERE cookie_hash = $1 AND expires_at > $2");
        Ok(name.bind(hash(cookie)).bind(self.db.clock.now()).fetch_optional(&self.db.pool).await?)
    }

    /// Keeps what the next page is to tell this browser.
    pub async fn keep_notice(&self, cookie: &str, notice: &impl serde::Serialize) -> Result<()> {
        let keep = query("UPDATE sign_ins SET notice = $1 WHERE cookie_hash = $2");
        keep.bind(to_json(notice)).bind(hash(cookie)).execute(&self.db.pool).await?;
        Ok(())
    }

    /// Gives the kept notice, and deletes it.
    pub async fn take_notice<T: serde::de::DeserializeOwned>(&self, cookie: &str) -> Result<Option<T>> {
        let notice = query_scalar("SELECT notice FROM sign_ins WHERE cookie_hash = $1 AND notice IS NOT NULL");
        let notice: Option<String> = notice.bind(hash(cookie)).fetch_optional(&self.db.pool).await?;
        query("UPDATE sign_ins SET notice = NULL WHERE cookie_hash = $1")
            .bind(hash(cookie))
            .execute(&self.db.pool)
            .await?;
        notice.as_deref().map(from_json).transpose()
    }

    pub async fn sign_out(&self, cookie: &str) -> Result<()> {
        query("DELETE FROM sign_ins WHERE cookie_hash = $1").bind(hash(cookie)).execute(&self.db.pool).await?;
        Ok(())
    }
}
