//! A PostgreSQL server of one test's own.

use std::process::Command;

use tempfile::TempDir;

use super::{Workspace, project_file};

pub struct Postgres {
    folder: TempDir,
    port: u16,
}

impl Postgres {
    pub fn start() -> (Self, Workspace) {
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let server = Self { folder: TempDir::new().unwrap(), port };
        assert!(server.control("start"));
        let space = Workspace::on(Some(&server.url()));
        (server, space)
    }

    pub fn url(&self) -> String {
        format!("postgres://mehman@127.0.0.1:{}", self.port)
    }

    pub fn control(&self, action: &str) -> bool {
        let mut command = Command::new("bash");
        command
            .arg(project_file(".ci/postgres"))
            .arg(action)
            .arg(self.folder.path())
            .arg(self.port.to_string())
            .status()
            .unwrap()
            .success()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.control("stop");
    }
}
