//! Every option, setting, JSON field and column of the release is still there.

use std::collections::BTreeSet;

use parquet::file::reader::{FileReader, SerializedFileReader};
use regex::Regex;
use serde_json::Value;

use super::sites::Sites;
use super::{LATEST, frozen, read_frozen, release, write_frozen};
use crate::support::client::{Server, token};
use crate::support::{Workspace, project_file};

/// Run in this order, with `--json`.
const COMMANDS: [&str; 31] = [
    "catalog http://pages.test http://feed.test http://half-sitemap.test http://walled.test",
    "catalog http://east.test http://west.test",
    "match",
    "export clusters",
    "export links",
    "export whole-products",
    "audit http://firm.test",
    "export audits",
    "report firm.test",
    "report firm.test --format record",
    "discover http://directory.test",
    "status",
    "export products",
    "export shops",
    "export history",
    "export pairs",
    "extract page index.html --url https://shop.test/",
    "extract product kettle.html --url https://shop.test/product/kettle --explain",
    "extract product missing.html",
    "extract shop index.html",
    "extract sitemap sitemap.xml",
    "robots robots.txt --agent bot /a",
    "modules",
    "modules check index.html",
    "account add owner",
    "account list",
    "account renew owner",
    "account revoke owner",
    "unblock walled.test",
    "forget feed.test",
    "purge",
];
const TABLES: [&str; 8] = ["products", "shops", "history", "pairs", "whole-products", "clusters", "links", "audits"];

/// The parts of an audit record whose `extra` has become typed fields. The changelog has the upgrade step.
const RETYPED_IN_A_RECORD: [&str; 5] = ["", ".pages[]", ".probes[]", ".robots", ".sitemaps[]"];

fn assert_nothing_is_lost(file: &str, list: fn(&Workspace) -> BTreeSet<String>) {
    if let Some(release) = release(None) {
        write_frozen(file, list(&release).into_iter().map(|line| line + "\n").collect::<String>());
    }
    let (released, now) = (read_frozen(LATEST, file), list(&Workspace::on(None)));
    assert!(released.lines().count() > 100);
    let is_withdrawn = |line: &str| {
        let place = line.strip_prefix("report --format record: ");
        place.is_some_and(|place| place.find(".extra").is_some_and(|end| RETYPED_IN_A_RECORD.contains(&&place[..end])))
    };
    let lost: Vec<_> = released.lines().filter(|line| !now.contains(*line) && !is_withdrawn(line)).collect();
    assert_eq!(lost, [""; 0]);
}

/// Each command with each of its options, and each of the values that its help lists.
fn options(space: &Workspace) -> BTreeSet<String> {
    let option = Regex::new(r"(?m)^ +(?:-\w, )?(--[a-z-]+)( <)?").unwrap();
    let values = Regex::new(r"(?m)^ +- ([a-z]+)(?::|$)|\[possible\s+values:([^\]]+)\]").unwrap();
    let (mut lines, mut commands) = (BTreeSet::new(), vec!["mehman".to_owned()]);
    while let Some(command) = commands.pop() {
        let help = space.run(&format!("{} --help", &command["mehman".len()..])).out;
        for found in option.captures_iter(&help) {
            lines.insert(format!("{command} {}{}", &found[1], found.get(2).map_or("", |_| " VALUE")));
        }
        for found in values.captures_iter(&help) {
            let listed = found.get(1).or(found.get(2)).unwrap().as_str();
            lines.extend(listed.split(',').map(|value| format!("{command} takes {}", value.trim())));
        }
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        commands.extend(names.filter(|name| *name != "help").map(|name| format!("{command} {name}")));
    }
    lines
}

#[test]
fn the_released_options_are_all_there() {
    assert_nothing_is_lost("options.txt", options);
}

#[test]
fn the_released_settings_are_all_taken() {
    for space in release(None).into_iter().chain([Workspace::on(None)]) {
        space.write("mehman.toml", std::fs::read(frozen(LATEST, "mehman.toml")).unwrap());
        let output = space.run("policy catalog --lang en");
        assert!(output.code == 0 && output.out.contains("ShopBot"), "{}", output.err);
    }
}

/// Adds the path of each field, and its type where it is not null.
fn add_fields(lines: &mut BTreeSet<String>, path: &str, value: &Value) {
    lines.insert(path.into());
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| add_fields(lines, &format!("{path}.{name}"), field))
        }
        Value::Array(items) => items.iter().for_each(|item| add_fields(lines, &format!("{path}[]"), item)),
        Value::String(_) => _ = lines.insert(format!("{path} is text")),
        Value::Number(_) => _ = lines.insert(format!("{path} is a number")),
        Value::Bool(_) => _ = lines.insert(format!("{path} is true or false")),
        Value::Null => {}
    }
}

fn fields(space: &Workspace) -> BTreeSet<String> {
    let (_sites, mut lines) = (Sites::serve(space), BTreeSet::new());
    for name in ["index.html", "kettle.html", "sitemap.xml", "robots.txt"] {
        space.write(name, std::fs::read(project_file(&format!("fixtures/shop/{name}"))).unwrap());
    }
    for command in COMMANDS {
        let name: Vec<_> = command.split(' ').filter(|word| !word.contains(['.', '/'])).collect();
        space.json(command).iter().for_each(|line| add_fields(&mut lines, &format!("{}: ", name.join(" ")), line));
    }
    for table in TABLES {
        space.run(&format!("export {table} --out table.csv"));
        let header = csv::Reader::from_path(space.path("table.csv")).unwrap().headers().unwrap().clone();
        lines.extend(header.iter().enumerate().map(|(index, name)| format!("{table}.csv: column {index} is {name}")));
        space.run(&format!("export {table} --out table.parquet"));
        let file = SerializedFileReader::new(std::fs::File::open(space.path("table.parquet")).unwrap()).unwrap();
        for column in file.metadata().file_metadata().schema_descr().columns() {
            let (path, stored, meant) = (column.path().string(), column.physical_type(), column.converted_type());
            lines.insert(format!("{table}.parquet: {path} is {stored} {meant}"));
        }
    }
    let (token, (server, _)) = (token(space, "client"), Server::start(space, ""));
    let order = server.order_of(&token, "http://firm.test");
    add_fields(&mut lines, "GET /api/audits/ID: ", &server.result(&token, &order));
    add_fields(&mut lines, "GET /api/audits: ", &server.api(&token, "", None).json());
    for route in ["GET /api/sites", "GET /api/sites/firm.test", "GET /api/account"] {
        add_fields(&mut lines, &format!("{route}: "), &server.call(&token, route, "").json());
    }
    add_fields(&mut lines, "POST /api/audits: ", &server.api(&token, "", Some("{")).json());
    lines
}

#[test]
fn the_released_fields_and_columns_are_all_there() {
    assert_nothing_is_lost("fields.txt", fields);
}
