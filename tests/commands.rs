//! The commands that need no site.

use serde_json::json;

use crate::support::{Workspace, column, project_file};

#[test]
fn the_demo_audits_one_site_and_matches_two_shops() {
    let space = Workspace::on(None);
    let output = space.run("demo");
    assert!(
        output.code == 0 && output.out.contains("robots.blocks-yandex") && output.err.contains("products.csv"),
        "{}",
        output.err
    );
    assert!(space.read("mehman-demo/clinic.test.html").contains("Жұлдыз"));
    assert_eq!(
        column(&space.json("export products --shop shop.test --db mehman-demo/mehman.db"), "price_irr"),
        ["12460000", "23500000", "8900000"]
    );
    assert!(
        output.out.contains("4 of 6 offers are matched, as 2 products") && output.out.contains("1700"),
        "{}",
        output.out
    );
    assert!(output.out.contains("Apart. A conflict") && output.out.contains("brand: بهار"), "{}", output.out);
}

#[test]
fn extract_gives_one_line_for_each_input_in_order() {
    let space = Workspace::new();
    for name in ["kettle", "index"] {
        space.write(name, std::fs::read(project_file(&format!("fixtures/shop/{name}.html"))).unwrap());
    }
    space.write("huge", vec![b' '; 17 << 20]);
    let inputs = [
        json!({"file": "kettle", "url": "https://shop.test/product/kettle"}),
        json!({"file": "missing"}),
        json!(7),
        json!({"file": "index"}),
        json!({"file": "huge"}),
    ];
    space.write("inputs.jsonl", format!("\u{feff}{}\r\n", inputs.map(|input| input.to_string()).join("\r\n")));
    let output = space.run("extract product --inputs inputs.jsonl --explain");
    let lines = output.lines();
    assert_eq!(
        (output.code, lines.len(), &lines[0]["product"]["price_irr"], &lines[3]["product"]),
        (1, 5, &json!("12460000"), &json!(null))
    );
    assert!(!lines[0]["explanation"].as_array().unwrap().is_empty());
    for (index, cause) in [(1, "cannot read missing"), (2, "line 3"), (4, "16 MiB")] {
        assert!(lines[index]["error"].as_str().unwrap().contains(cause));
    }
    assert_eq!(space.json("extract page index")[0]["page"]["title"], "فروشگاه بهار");
}

#[test]
fn redact_masks_line_for_line() {
    let output = Workspace::new().pipe("redact", "Звоните 8 771 000 99 98\r\n\r\nЦена 18 000 ₸, a@firm.example");
    assert_eq!(output.out, "Звоните [phone]\r\n\r\nЦена 18 000 ₸, [email]");
}

#[test]
fn robots_gives_a_verdict_for_each_address() {
    let space = Workspace::new();
    space.write("robots.txt", "User-agent: MyBot\nDisallow: /a");
    assert_eq!(
        space.run("robots robots.txt --agent mybot/1.0 https://x.test/a /b").out,
        "deny\thttps://x.test/a\nallow\t/b\n"
    );
}

#[test]
fn a_wrong_key_in_the_configuration_is_named_with_its_line() {
    let space = Workspace::new();
    space.write("mehman.toml", "\u{feff}pause = 2\r\n[audit]\r\nuseragent = 'x'\r\n");
    let output = space.run("status");
    assert!(
        output.code == 2 && output.err.contains("mehman.toml, line 3") && output.err.contains("useragent"),
        "{}",
        output.err
    );
}

#[test]
fn the_policy_page_follows_the_settings_in_force() {
    let space = Workspace::new();
    space.write(
        "mehman.toml",
        "pause = 7\ncontact = 'bot@own.example'\n[catalog]\nuser_agent = 'OwnBot/1 <b>'\nexclude = ['big.test']",
    );
    for language in ["fa", "en"] {
        let page = space.run(&format!("policy catalog --lang {language} --format html")).out;
        assert!(
            ["User-agent: OwnBot", " 7 ", "big.test", "bot@own.example"].iter().all(|fact| page.contains(fact))
                && !page.contains("<b>"),
            "{page}"
        );
    }
    for language in ["ru", "kk", "en"] {
        let page = space.run(&format!("policy audit --lang {language} --pause 0")).out;
        assert!(
            page.contains("User-agent: PrivlekaiBot")
                && page.contains(" 25 ")
                && page.contains(" 1 ")
                && !page.contains('$'),
            "{page}"
        );
    }
}

#[test]
fn every_command_has_an_example_and_is_in_the_readme() {
    let (space, readme) = (Workspace::on(None), std::fs::read_to_string(project_file("README.md")).unwrap());
    let help = space.run("--help").out;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> = commands
        .filter(|line| !line.starts_with("   "))
        .flat_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert!(names.len() > 15);
    for name in names {
        assert!(space.run(&format!("{name} --help")).out.contains(&format!("  mehman {name}")), "{name}");
        assert!(readme.contains(&format!("`{name}")), "{name}");
    }
    assert!(
        space.run("--version").out.contains("mehman:guest@2.0.0")
            && space.run("completions bash").out.contains("unblock")
    );
}

#[test]
fn the_manual_names_a_test_that_exists_for_each_promise() {
    let manual = std::fs::read_to_string(project_file("docs/promises.md")).unwrap();
    let tests = ["audit_promises", "catalog_promises", "catalog_sources"]
        .map(|file| std::fs::read_to_string(project_file(&format!("tests/{file}.rs"))).unwrap());
    for promise in (1..=14).map(|number| format!("a{number}_")).chain((1..=18).map(|number| format!("c{number}_"))) {
        let (_, rest) = manual.split_once(&format!("`{promise}")).expect(&promise);
        assert!(tests.concat().contains(&format!("fn {promise}{}()", rest.split('`').next().unwrap())), "{promise}");
    }
}
