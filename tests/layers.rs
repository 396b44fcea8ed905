//! The layers of `host/src`, as `docs/architecture.md` draws them.

use std::path::Path;

use regex::Regex;

use crate::support::project_file;

/// Each row uses only rows below it.
const LAYERS: [&[&str]; 13] = [
    &["main"],
    &["cli"],
    &["web"],
    &["runner", "upgrade"],
    &["audit", "catalog", "discover", "export"],
    &["matching"],
    &["gate"],
    &["sandbox", "store"],
    &["json", "messages", "metrics", "site_list"],
    &["config"],
    &["robots"],
    &["model"],
    &["clock", "text"],
];

fn code_in(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

/// Each file or folder of `host/src`, with its code.
fn parts() -> Vec<(String, String)> {
    let paths = std::fs::read_dir(project_file("host/src")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().into(), code_in(&path))).collect()
}

#[test]
fn no_part_uses_one_above_it_or_beside_it() {
    let row =
        |part: &str| LAYERS.iter().position(|row| row.contains(&part)).unwrap_or_else(|| panic!("{part} has no layer"));
    let path = Regex::new(r"\bcrate::(\w+)::").unwrap();
    for (part, code) in parts() {
        assert!(!code.contains("crate::{"), "{part} hides what it uses from this test");
        for used in path.captures_iter(&code) {
            assert!(used[1] == part || row(&used[1]) > row(&part), "{part} uses {}", &used[1]);
        }
    }
}

#[test]
fn what_guards_a_promise_stays_in_its_part() {
    for (name, owners) in [
        ("from_guard", &["model", "sandbox"][..]),
        ("wasmtime::", &["sandbox"]),
        ("reqwest::", &["gate"]),
        ("hyper::", &["gate"]),
        ("TcpStream", &["gate"]),
    ] {
        let mut users: Vec<_> =
            parts().into_iter().filter(|(_, code)| code.contains(name)).map(|(part, _)| part).collect();
        users.sort();
        assert_eq!(users, owners, "{name}");
    }
}
