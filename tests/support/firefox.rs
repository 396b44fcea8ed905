//! Headless Firefox on one page. Nothing drives it: the page tells the test's server what it finds.

use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::Witness;

/// Firefox reaches loopback directly, and all else through the proxy, with no way round it.
const PREFERENCES: [(&str, &str); 7] = [
    ("network.proxy.type", "1"),
    ("network.proxy.http", r#""127.0.0.1""#),
    ("network.proxy.ssl", r#""127.0.0.1""#),
    ("network.proxy.allow_bypass", "false"),
    ("network.proxy.failover_direct", "false"),
    ("network.dns.disabled", "true"),
    ("network.trr.mode", "5"),
];

pub struct Firefox {
    process: Child,
    _profile: TempDir,
}

impl Firefox {
    pub fn open(url: &str) -> Self {
        // It answers 404 to everything, and passes nothing on.
        let port = Witness::new("127.0.0.1", |_| None).port.to_string();
        let ports = [("network.proxy.http_port", port.as_str()), ("network.proxy.ssl_port", port.as_str())];
        let lines: Vec<_> = PREFERENCES
            .into_iter()
            .chain(ports)
            .map(|(name, value)| format!("user_pref({name:?}, {value});"))
            .collect();
        let profile = TempDir::new().unwrap();
        std::fs::write(profile.path().join("user.js"), lines.join("\n")).unwrap();
        let mut command = Command::new("firefox-esr");
        command.args(["--headless", "--no-remote", "--profile"]).arg(profile.path()).arg(url);
        command.env("HOME", profile.path()).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        Self { process: command.spawn().expect("firefox-esr is installed"), _profile: profile }
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        // Its helpers end when they lose it.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
