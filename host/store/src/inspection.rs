//! Looks at a store without creating or upgrading it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sqlx::{AnyConnection, Connection, query_scalar};

use crate::database::{MIGRATOR, sqlite_path, sqlite_url};
use model::clock::Millis;

#[derive(PartialEq)]
pub enum Format {
    /// The first run will create the tables.
    Absent,
    Earlier,
    Current,
}

pub struct Inspection {
    /// The engine and its version, or the file.
    pub name: String,
    pub format: Format,
    /// PostgreSQL's time.
    pub server_time: Option<Millis>,
    /// When a site last answered.
    pub last_response: Option<Millis>,
}

pub async fn inspect(db: &str) -> Result<Inspection> {
    sqlx::any::install_default_drivers();
    let (mut connection, mut inspection, has_tables);
    if let Some(path) = sqlite_path(db)? {
        let name = format!("The SQLite file {path}");
        inspection = Inspection { name, format: Format::Absent, server_time: None, last_response: None };
        // SQLite keeps its log beside the file, so the folder must be writable too.
        let folder = Path::new(path).parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        tempfile::tempfile_in(folder).with_context(|| format!("cannot write in the folder {}", folder.display()))?;
        if !Path::new(path).exists() {
            return Ok(inspection);
        }
        std::fs::File::options().append(true).open(path).with_context(|| format!("cannot write to {path}"))?;
        connection = AnyConnection::connect(&sqlite_url(path, "rw")).await?;
        has_tables = "SELECT COUNT(*) FROM sqlite_schema WHERE name = '_sqlx_migrations'";
    } else {
        // The error's own text would name a line of PostgreSQL's source code.
        let cause = |error: sqlx::Error| error.as_database_error().map_or(error.to_string(), |it| it.message().into());
        connection = AnyConnection::connect(db)
            .await
            .map_err(|error| anyhow::anyhow!("cannot reach PostgreSQL: {}", cause(error)))?;
        let (version, now, may_create): (String, Millis, i64) = sqlx::query_as(
            "SELECT split_part(current_setting('server_version'), ' ', 1),
                 CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT),
                 CAST(CASE WHEN has_database_privilege(current_database(), 'CREATE') THEN 1 ELSE 0 END AS BIGINT)",
        )
        .fetch_one(&mut connection)
        .await?;
        ensure!(may_create == 1, "this user may not create schemas in the database. Make it the database's owner");
        let name = format!("PostgreSQL {version}");
        inspection = Inspection { name, format: Format::Absent, server_time: Some(now), last_response: None };
        has_tables = "SELECT COUNT(to_regclass('_sqlx_migrations'))";
    }
    if query_scalar::<_, i64>(has_tables).fetch_one(&mut connection).await? > 0 {
        let stored: i64 =
            query_scalar("SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations").fetch_one(&mut connection).await?;
        let current = MIGRATOR.iter().map(|migration| migration.version).max().unwrap_or_default();
        ensure!(stored <= current, "a later release of Mehman has written it");
        inspection.format = if stored == current { Format::Current } else { Format::Earlier };
        let last_response = query_scalar("SELECT COALESCE(MAX(last_response), 0) FROM sites");
        inspection.last_response = Some(last_response.fetch_one(&mut connection).await?);
    }
    connection.close().await?;
    Ok(inspection)
}
