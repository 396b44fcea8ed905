//! The index that the command line keeps in a folder of reports.

use std::collections::HashMap;

use super::workbooks::{records_of, rows_of, workbook};
use super::{OPTIONS, home_page, name_of, one_page_site, plain_http_proxy};
use crate::support::sites::at;
use crate::support::{Reply, Witness, Workspace, column};

fn cells(space: &Workspace, heading: &str) -> Vec<String> {
    let rows =
        csv::Reader::from_path(space.path("reports/index.csv")).unwrap().into_deserialize::<HashMap<String, String>>();
    rows.map(|row| row.unwrap()[heading].clone()).collect()
}

#[test]
fn every_firm_keeps_its_row_and_those_in_most_need_come_first() {
    let (space, good, bad) = (Workspace::new(), one_page_site("one.test", true), one_page_site("two.test", false));
    let closed = Witness::new("one.test", at("/robots.txt", Reply::text("User-agent: *\nDisallow: /")));
    let network = one_page_site("instagram.com", true);
    let rows = [
        ("Окна Алматы", good.origin.as_str()),
        ("Окна Астана", &good.origin),
        ("#1 Пицца", &bad.origin),
        ("Шины", "нет"),
        ("<b>Торты", &format!("{}/torty", network.origin)),
        ("Брови", "@brovi"),
        ("Закрыто", &closed.origin),
        ("Мёртвый", "http://one.test:1"),
    ];
    space.write(
        "list.csv",
        rows.iter().fold("Фирма;Сайт;Телефон\n".to_owned(), |list, (name, site)| {
            list + &format!("{name};{site};8 701 555 01 42\n")
        }),
    );
    space.run(&format!("audit --list list.csv --worst-first {OPTIONS} {}", network.pin));
    assert_eq!(
        cells(&space, "Фирма"),
        ["Мёртвый", "Закрыто", "<b>Торты", "Брови", "Шины", "#1 Пицца", "Окна Алматы", "Окна Астана"]
    );
    assert_eq!(cells(&space, "outcome")[2..5], ["profile-only", "profile-only", "no-site"]);
    assert_eq!((network.connections(), good.count("/robots.txt")), (0, 1));
    let page = space.read("reports/index.html");
    let parts = ["Окна Астана", "href=\"tel:+77015550142\"", "Ваш сайт закрыт от Яндекса", "Мы не нашли у вас сайта"];
    assert!(parts.iter().all(|part| page.contains(part)) && !page.contains("<b>Торты"), "{page}");

    let named = space.run(&format!("audit {}/torty {OPTIONS} {}", network.origin, network.pin));
    assert!(named.code == 1 && named.err.contains("Nothing is fetched") && network.connections() == 0, "{}", named.err);
}

#[test]
fn a_later_run_keeps_the_columns_findings_language_and_order_even_from_another_store() {
    let (space, good, bad) = (Workspace::new(), one_page_site("one.test", true), one_page_site("two.test", false));
    space.write(
        "list.csv",
        format!("Фирма;Сайт;score\n=1+1;{};a\nБета;{};b\nГамма;http://one.test:1;c\n", good.origin, bad.origin),
    );
    space.run(&format!("audit --list list.csv --worst-first --lang en {OPTIONS}"));
    let findings = cells(&space, "top_findings");
    assert_eq!(
        (cells(&space, "Фирма"), cells(&space, "score (list)")),
        (vec!["Гамма".into(), "Бета".into(), "'=1+1".into()], vec!["c".into(), "b".into(), "a".into()])
    );

    let elsewhere = Workspace::new();
    let out = space.path("reports");
    elsewhere.write("second.csv", format!("Сайт,Менеджер,score\n{},Айгуль,\n", good.origin));
    elsewhere.run(&format!("audit --list second.csv --out {} {OPTIONS}", out.display()));
    assert_eq!((cells(&space, "top_findings"), cells(&space, "Менеджер")[2].as_str()), (findings, "Айгуль"));
    assert_eq!(cells(&space, "score (list)"), ["c", "b", "a"]);
    let page = space.read("reports/index.html");
    assert!(
        page.contains("did not open") && page.contains("We saw no phone") && !page.contains("no problems"),
        "{page}"
    );

    space.run("forget two.test");
    space.run(&format!("audit {} --best-first {OPTIONS}", good.origin));
    assert_eq!(cells(&space, "Фирма"), ["'=1+1", "Гамма"]);
    assert!(!space.read("reports/index.json").contains("two.test"));
    assert_eq!(column(&space.json("export audits"), "site"), [name_of(&good)]);
}

#[test]
fn what_its_user_types_into_the_workbook_stays() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", true));
    space.write("list.csv", format!("Фирма;Сайт;Телефон\nОкна;{};+7 701 555 01 42\nШины;;\nДвери;;\n", site.origin));
    let run = || space.run(&format!("audit {} {OPTIONS}", site.origin));
    space.run(&format!("audit --list list.csv {OPTIONS}"));
    let mut rows = rows_of(&std::fs::read(space.path("reports/index.xlsx")).unwrap());
    rows.pop();
    rows[1][2] = "Клиент".into();
    rows.iter_mut().zip(["Заметка", "перезвонить"]).for_each(|(row, text)| row.push(text.into()));
    space.write("reports/index.xlsx", workbook(&rows));
    assert_eq!([run().code, run().code], [0, 0]);
    let kept = records_of(&std::fs::read(space.path("reports/index.xlsx")).unwrap());
    let own = ["Этап", "Заметка", "Телефон"].map(|heading| kept[0][heading].as_str());
    assert_eq!((own, kept.len(), kept[0].len()), (["Клиент", "перезвонить", "+7 701 555 01 42"], 2, 14));
    assert!(
        std::fs::read_dir(space.path("reports")).unwrap().any(|file| file
            .unwrap()
            .file_name()
            .to_string_lossy()
            .starts_with("index-20"))
    );

    space.write("other/index.csv", "name,site\nmine,mine.test\n");
    let refused = space.run(&format!("audit {} --out other {OPTIONS}", site.origin));
    assert!(refused.code == 2 && refused.err.contains("would be overwritten"), "{}", refused.err);
}

#[test]
fn the_index_of_the_earlier_release_keeps_its_findings() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", true));
    space.write(
        "reports/index.csv",
        "site,score,found,customers,critical,high,medium,low,top_findings,outcome,reason,checked_at,report,platform,Фирма,Телефон
bad.test,31,20,66,1,2,3,4,index.home-noindex | link.broken,complete,,2026-12-01T08:00:00Z,bad.test.html,tilda,Альфа,'+7 701 555 01 42
dead.test,,,,1,0,0,0,site.unreachable,unreachable,no connection,2026-12-01T08:00:00Z,dead.test.html,,Бета,\n",
    );
    for _ in 0..2 {
        space.run(&format!("audit {} --worst-first {OPTIONS}", site.origin));
        assert_eq!(cells(&space, "top_findings")[..2], ["site.unreachable", "index.home-noindex | link.broken"]);
        assert_eq!(["low", "Телефон"].map(|heading| cells(&space, heading).swap_remove(1)), ["4", "'+7 701 555 01 42"]);
    }
    assert!(!space.read("reports/index.html").contains("не нашли"));
}

#[test]
fn a_site_and_its_www_twin_are_one_row_and_one_crawl() {
    let (space, proxy) = (Workspace::new(), plain_http_proxy(|visit| (visit.path == "/").then(|| home_page(true))));
    for list in ["Окна;http://one.test\nОкна;http://www.one.test", "Окна;http://www.one.test/"] {
        space.write("list.csv", format!("Фирма;Сайт\n{list}"));
        space.run(&format!("audit --list list.csv --proxy {} {OPTIONS}", proxy.origin));
    }
    assert_eq!(
        (cells(&space, "Фирма").len(), proxy.count("/sitemap.xml"), cells(&space, "score")[0].is_empty()),
        (1, 1, false)
    );
}
