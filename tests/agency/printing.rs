//! Printing with browsers that misbehave as installed ones do. Shell scripts stand in for them.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;

use super::{OPTIONS, one_page_site};
use crate::support::client::{Server, token};
use crate::support::{Workspace, wait_until};

/// Writes a PDF where it is asked to, if that place is under `$ALLOWED`.
const PRINTS: &str = r#"for word; do case $word in --print-to-pdf="$ALLOWED"*) echo %PDF > "${word#*=}";; esac; done"#;
const HAS_NO_SANDBOX: &str = "echo noise >&2; echo 'FATAL: No usable sandbox!' >&2; echo '#0 0x5f' >&2; exit 133";

fn install(space: &Workspace, name: &str, script: &str) {
    space.write(name, format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(space.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn each_browser_and_the_home_folder_are_tried_and_a_failure_names_its_cause() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", true));
    space.write("home/note", "");
    let print = |allowed: &str| {
        let mut command = space.command(&format!("audit {} --pdf {OPTIONS}", site.origin));
        command.env("PATH", space.path("bin")).env("HOME", space.path("home")).env("ALLOWED", space.path(allowed));
        space.spawn(command).finish()
    };
    install(&space, "bin/chromium", HAS_NO_SANDBOX);
    let failed = print("home");
    assert!(failed.code != 0 && failed.err.contains("It said: FATAL: No usable sandbox!"), "{}", failed.err);
    install(&space, "bin/google-chrome", PRINTS);
    assert_eq!((print("home").code, std::fs::read_dir(space.path("home")).unwrap().count()), (0, 1));
}

#[test]
fn a_cancelled_request_keeps_its_turn_until_its_browser_ends() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", true));
    install(
        &space,
        "printer",
        &format!("echo + >> runs; while [ ! -e go ]; do sleep 0.1; done; echo - >> runs; {PRINTS}"),
    );
    space.write("mehman.toml", "[audit]\nchromium = './printer'");
    space.write("runs", "");
    let (token, (server, _worker)) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    let order = server.order(&token, &site);
    server.result(&token, &order);
    for click in 1..=4 {
        let mut browser = std::net::TcpStream::connect(&server.origin["http://".len()..]).unwrap();
        write!(
            browser,
            "GET /api/audits{order}/report.pdf HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n\r\n"
        )
        .unwrap();
        wait_until(|| space.read("runs").lines().count() >= click.min(2));
        std::thread::sleep(std::time::Duration::from_millis(300));
    }
    assert_eq!(space.read("runs"), "+\n+\n");
    space.write("go", "");
    assert!(server.api(&token, &format!("{order}/report.pdf"), None).text.starts_with("%PDF"));
}
