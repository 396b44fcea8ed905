//! An empty folder in which the binary runs, with a store of its own.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Once;

use serde_json::Value;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row};
use tempfile::TempDir;

use super::{Witness, wait_until};

pub struct Workspace {
    folder: TempDir,
    /// None for SQLite.
    pub postgres: Option<String>,
    pub binary: PathBuf,
    shift: RefCell<String>,
    runs: Cell<u32>,
}

pub struct Running {
    child: Child,
    /// What it prints goes to this file, with `.out` or `.err`.
    printed: PathBuf,
}

pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Workspace {
    pub fn new() -> Self {
        Self::on(std::env::var("MEHMAN_TEST_POSTGRES").ok().as_deref())
    }

    /// `server` is a PostgreSQL URL without a database.
    pub fn on(server: Option<&str>) -> Self {
        let postgres = server.map(|server| {
            let name = format!("test_{}", uuid::Uuid::new_v4().simple());
            sql(&format!("{server}/postgres"), &format!("CREATE DATABASE {name}"));
            format!("{server}/{name}")
        });
        let space = Self {
            folder: TempDir::new().unwrap(),
            postgres,
            binary: std::env::var_os("MEHMAN_TEST_BINARY").unwrap_or(env!("CARGO_BIN_EXE_mehman").into()).into(),
            shift: RefCell::new("0s".into()),
            runs: Cell::new(0),
        };
        static COMPILED: Once = Once::new();
        COMPILED.call_once(|| assert!(space.command("modules").stdout(Stdio::null()).status().unwrap().success()));
        space
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn move_clock(&self, hours: u32) {
        self.shift.replace(format!("{hours}h"));
    }

    pub fn set_clock(&self, time: jiff::Timestamp) {
        self.shift.replace(format!("{}s", time.as_second() - jiff::Timestamp::now().as_second()));
    }

    /// With its clock set, the binary looks up no name and dials nothing but loopback.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(words.split_whitespace()).args(self.postgres.iter().map(|url| format!("--db={url}")));
        command.env("MEHMAN_CLOCK_SHIFT", &*self.shift.borrow()).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        command
    }

    pub fn spawn(&self, mut command: Command) -> Running {
        let printed = self.path(&format!("printed-{}", self.runs.replace(self.runs.get() + 1)));
        let [out, err] = ["out", "err"].map(|ending| File::create(printed.with_extension(ending)).unwrap());
        Running { child: command.stdout(out).stderr(err).spawn().unwrap(), printed }
    }

    pub fn start(&self, words: &str) -> Running {
        self.spawn(self.command(words))
    }

    pub fn run(&self, words: &str) -> Output {
        self.start(words).finish()
    }

    /// Runs under a `ulimit`. A file that reaches its limit then fails as on a full disk.
    pub fn run_limited(&self, limit: &str, words: &str) -> Output {
        let (inner, mut shell) = (self.command(words), Command::new("sh"));
        shell
            .args(["-c", &format!(r#"trap "" XFSZ; ulimit {limit}; exec "$@""#), "sh"])
            .arg(inner.get_program())
            .args(inner.get_args());
        shell.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?)))).current_dir(self.folder.path());
        self.spawn(shell).finish()
    }

    pub fn pipe(&self, words: &str, input: impl AsRef<[u8]>) -> Output {
        self.write("input", input);
        let mut command = self.command(words);
        command.stdin(File::open(self.path("input")).unwrap());
        self.spawn(command).finish()
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> Vec<Value> {
        self.run(&format!("{words} --json")).lines()
    }

    #[track_caller]
    pub fn audit(&self, site: &Witness) -> Value {
        self.json(&format!("audit {} --pause 0", site.target())).remove(0)
    }

    #[track_caller]
    pub fn catalog(&self, site: &Witness) -> Value {
        self.json(&format!("catalog {} --pause 0", site.target())).remove(0)
    }

    pub fn products(&self) -> Vec<Value> {
        self.json("export products")
    }

    /// Runs statements on the store, and gives the first column of each row, which must be text.
    pub fn sql(&self, statements: &str) -> Vec<String> {
        let file = format!("sqlite:{}", self.path("mehman.db").display());
        sql(self.postgres.as_ref().unwrap_or(&file), statements)
    }

    /// Each of the store's own tables, with all its rows as text.
    pub fn tables(&self) -> BTreeMap<String, String> {
        let tables = self.sql(match self.postgres {
            Some(_) => "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'",
            None => "SELECT name FROM sqlite_schema WHERE type = 'table'",
        });
        let rows = |table: &str| match self.postgres {
            Some(_) => self.sql(&format!("SELECT {table}::text FROM {table}")),
            None => {
                let columns = self.sql(&format!("SELECT 'quote(' || name || ')' FROM pragma_table_info('{table}')"));
                self.sql(&format!("SELECT {} FROM {table}", columns.join(" || ")))
            }
        };
        tables.into_iter().map(|table| (table.clone(), rows(&table).join("\n"))).collect()
    }

    /// All bytes of the store.
    pub fn stored(&self) -> String {
        let bytes = match &self.postgres {
            Some(url) => Command::new("pg_dump").arg(url).output().unwrap().stdout,
            None => {
                ["mehman.db", "mehman.db-wal"].iter().flat_map(|name| fs::read(self.path(name))).flatten().collect()
            }
        };
        assert!(!bytes.is_empty());
        String::from_utf8_lossy(&bytes).into()
    }

    /// The secrets found in anything that the binary printed, wrote or stored.
    pub fn leaks<'a>(&self, secrets: &[&'a str]) -> Vec<&'a str> {
        let written = self.stored() + &everything_in(self.folder.path());
        secrets.iter().copied().filter(|secret| written.contains(secret)).collect()
    }
}

fn sql(url: &str, statements: &str) -> Vec<String> {
    sqlx::any::install_default_drivers();
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let mut connection = AnyConnection::connect(url).await.unwrap();
        let rows = sqlx::raw_sql(AssertSqlSafe(statements)).fetch_all(&mut connection).await.unwrap();
        connection.close().await.unwrap();
        rows.iter().map(|row| row.get(0)).collect()
    })
}

pub fn signal(process: u32, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status().unwrap().success());
}

fn everything_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| everything_in(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "wasm" || ending == "toml") => String::new(),
        Err(_) => String::from_utf8_lossy(&fs::read(path).unwrap()).into(),
    }
}

impl Running {
    pub fn log(&self) -> String {
        fs::read_to_string(self.printed.with_extension("err")).unwrap()
    }

    pub fn printed(&self) -> String {
        fs::read_to_string(self.printed.with_extension("out")).unwrap()
    }

    /// Waits for the log to name an address after these words, and gives its origin.
    pub fn announced(&self, words: &str) -> String {
        let origin = || {
            Some(
                self.log()
                    .split_once(words)?
                    .1
                    .split_once('\n')?
                    .0
                    .trim()
                    .split('/')
                    .take(3)
                    .collect::<Vec<_>>()
                    .join("/"),
            )
        };
        wait_until(|| origin().is_some());
        origin().unwrap()
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, name: &str) {
        signal(self.id(), name);
    }

    pub fn finish(mut self) -> Output {
        wait_until(|| self.child.try_wait().unwrap().is_some());
        let out = String::from_utf8_lossy(&fs::read(self.printed.with_extension("out")).unwrap()).into();
        Output { code: self.child.wait().unwrap().code().unwrap_or(-1), out, err: self.log() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("{}", self.log());
        }
    }
}

impl Output {
    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        assert!(matches!(self.code, 0 | 1), "exit {}: {}", self.code, self.err);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
