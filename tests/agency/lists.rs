//! An account's list of firms, through the API.

use serde_json::{Value, json};

use super::workbooks::{records_of, workbook};
use super::{NO_CONTACT, OPTIONS, name_of, one_page_site, settled_rows};
use crate::support::client::{Server, token};
use crate::support::sites::at;
use crate::support::{Reply, Witness, Workspace, column, wait_until};

fn table(text: &str) -> Vec<Vec<String>> {
    text.lines().map(|line| line.split(';').map(String::from).collect()).collect()
}

/// Starts a server whose accounts get no new checks.
fn idle_server(space: &Workspace) -> (Server, Option<crate::support::Running>) {
    space.write("mehman.toml", "[serve]\norders_per_day = 0");
    Server::start(space, OPTIONS)
}

#[test]
fn a_sheet_as_people_save_it_gives_the_firms_of_a_clean_one() {
    let clean = "Фирма;Сайт;Телефон;Звонок;Instagram\nШины;;87015550141;;\n#1 Пицца;pizza.test;87015550142;2026-03-04;instagram.com/pizza\n\
        Школа #5;нет;;;instagram.com/school\nЁлка;Ёлка.test;;;instagram.com/yolka\nДвери;dveri test;;;";
    let titled = format!("Клиенты на май\n\n{}\n;;;;\n", clean.replace(';', " ; "));
    let linked =
        clean.replace("Шины", "Шины→https://shiny-review.test").replace("Ёлка;", "Ёлка→https://2gis.kz/firm/1;");
    let utf16 = format!("\u{feff}{}", clean.replace(';', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 6] = [
        clean.into(),
        titled.into(),
        utf16,
        workbook(&table(&linked)),
        clean.replace(';', ",").into(),
        encoding_rs::WINDOWS_1251.encode(&clean.replace('\n', "\r\n")).0.into(),
    ];
    let space = Workspace::new();
    let (server, _worker) = idle_server(&space);
    let summary =
        |row: &Value| json!([row["name"], row["site"], row["outcome"], row["phone"], row["columns"]["Звонок"]]);
    let expected = [
        json!(["Шины", null, "no-site", "87015550141", ""]),
        json!(["#1 Пицца", "pizza.test", null, "87015550142", "2026-03-04"]),
        json!(["Школа #5", null, "profile-only", null, ""]),
        json!(["Ёлка", "xn--80atc1g.test", null, null, ""]),
        json!(["Двери", null, "bad-address", null, ""]),
    ];
    for (number, list) in saved.iter().enumerate() {
        let token = token(&space, &format!("agency{number}"));
        let upload = server.upload(&token, list);
        assert_eq!(
            (&upload["added"], upload["faults"].as_array().map(Vec::len)),
            (&json!(5), Some(1)),
            "{number}: {upload}"
        );
        assert_eq!(Vec::from_iter(server.firms(&token, &[]).iter().map(summary)), expected, "{number}");
        assert_eq!(server.upload(&token, clean)["merged"], 5, "{number}");
    }

    let token = token(&space, "links");
    server.upload(&token, workbook(&table("Компания;Город\nОкна→https://okna.test/;Алматы\nДвери;Астана")));
    let firms = server.firms(&token, &[]);
    assert_eq!(
        firms.iter().map(|row| json!([row["name"], row["site"]])).collect::<Value>(),
        json!([["Окна", "okna.test"], ["Двери", null]])
    );
}

#[test]
fn sections_merged_cells_and_labelled_links_are_read_as_a_person_reads_them() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    let rows = table(
        "№;Название лида;Компания;Сайт;Адрес;Соцсети\nСтоматологии\n1;Заявка;;;Абая 1\n2;Заявка;;;Толе би 3\n3;Заявка;Торты\n4;Заявка;Окна\n;;Итого: 4",
    );
    (0..).zip(&rows).for_each(|(row, cells)| _ = sheet.write_row(row, 0, cells).unwrap());
    for (column, text) in [(2, "Дента"), (3, "denta.test")] {
        sheet.merge_range(2, column, 3, column, text, &Default::default()).unwrap();
    }
    sheet.write_url_with_text(4, 5, "https://instagram.com/torty", "инста").unwrap();
    sheet
        .write_formula(
            5,
            3,
            rust_xlsxwriter::Formula::new(r#"HYPERLINK("https://okna.test","открыть")"#).set_result("открыть"),
        )
        .unwrap();
    let space = Workspace::new();
    let (token, (server, _worker)) = (token(&space, "agency"), idle_server(&space));
    assert_eq!(server.upload(&token, workbook.save_to_buffer().unwrap())["skipped"], 2);
    let firms: Value =
        server.firms(&token, &[]).iter().map(|row| json!([row["name"], row["site"], row["outcome"]])).collect();
    let branch = json!(["Дента", "denta.test", null]);
    assert_eq!(firms, json!([branch, branch, ["Торты", null, "profile-only"], ["Окна", "okna.test", null]]));
    assert_eq!(server.upload(&token, "Ромашка\t87015550001")["added"], 1);
    assert_eq!(server.upload(&token, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR a.kz,b.kz")["error"], "bad-list");
}

#[test]
fn a_second_sheet_adds_columns_and_a_download_comes_back_unchanged() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", false));
    let (token, (server, _worker)) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    server
        .upload(&token, format!("Фирма;Сайт;Телефон;Оценка\n=Окна;{};+7 701 555 01 42;4.5\nШины;;007;\n", site.origin));
    settled_rows(&server, &token, "");
    let second =
        server.upload(&token, format!("фирма,Сайт,Телефон,Звонок\n=Окна,{},,2026-03-04\nДвери,,,\n", site.origin));
    assert_eq!(["added", "merged", "reused", "no_site"].map(|count| second[count].clone()), [1, 1, 1, 1]);
    assert_eq!(server.upload(&token, "Фирма;Менеджер\nШины;Айгуль")["merged"], 1);
    server.call(&token, &format!("PATCH /api/sites/{}", name_of(&site)), json!({"stage": "contacted"}));
    let before = settled_rows(&server, &token, "?sort=name");

    let download = server.call(&token, "GET /api/sites.xlsx?stage=contacted&lang=ru", "").bytes;
    let [row] = &records_of(&download)[..] else { panic!("one firm has that stage") };
    let own = ["Фирма", "Телефон", "Оценка (list)", "Звонок", "Этап"].map(|heading| row[heading].as_str());
    assert_eq!(own, ["=Окна", "+7 701 555 01 42", "4.5", "2026-03-04 00:00", "Связались"]);
    assert!(
        row["Главные замечания"].contains("способа связаться") && row["Что сказать"].contains("ни телефона"),
        "{row:?}"
    );
    let checked_at: jiff::Timestamp = before[1]["checked_at"].as_str().unwrap().parse().unwrap();
    assert_eq!(row["Проверено (UTC+5)"], jiff::tz::offset(5).to_datetime(checked_at).strftime("%F %R").to_string());

    let filled = |row: &Value| {
        (
            row["stage"].clone(),
            Vec::from_iter(row["columns"].as_object().unwrap().clone().into_iter().filter(|(_, text)| text != "")),
        )
    };
    for file in ["sites.xlsx?lang=kk", "sites.csv"] {
        let again = server.upload(&token, server.call(&token, &format!("GET /api/{file}"), "").bytes);
        assert_eq!(
            ["added", "merged", "replaced_cells"].map(|count| again[count].clone()),
            [0, 3, 0],
            "{file}: {again}"
        );
        assert!(settled_rows(&server, &token, "?sort=name").iter().map(filled).eq(before.iter().map(filled)), "{file}");
    }
}

#[test]
fn search_filters_and_pages_reach_the_whole_of_a_long_list() {
    let space = Workspace::new();
    let (token, (server, _worker)) = (token(&space, "agency"), idle_server(&space));
    server.upload(&token, "Фирма;Сайт;Телефон\nЁлка 100%;HTTPS://WWW.Ёлка.test/главная;8 (701) 555-01-42\nӘсем;;+7 727 250 00 01\nЯблоко;;\nАрман;;");
    server.call(&token, "PATCH /api/sites/%D1%91%D0%BB%D0%BA%D0%B0.test", json!({"watch": "weekly"}));
    server.upload(&token, (0..1200).map(|number| format!("p{number}.test\n")).collect::<String>());
    let names =
        |query: &[(&str, &str)]| Vec::from_iter(server.firms(&token, query).iter().map(|row| row["name"].clone()));
    for text in [
        "Елка", "елка 100%", "https://www.ёлка.test/главная", "xn--80atc1g.test", "87015550142", "+7 701 555",
        "555-01-42", "%",
    ] {
        assert_eq!(names(&[("q", text)]), ["Ёлка 100%"], "{text}");
    }
    assert_eq!([names(&[("q", "8 727 250")]), names(&[("show", "watched")])], [["Әсем"], ["Ёлка 100%"]]);
    assert_eq!(names(&[("show", "no-site"), ("sort", "name")]), ["Арман", "Әсем", "Яблоко"]);
    let last = server.call(&token, "GET /api/sites?page=2", "");
    assert_eq!((last.json().as_array().unwrap().len(), last.header("x-total-count")), (204, "1204"));
    assert_eq!(server.call(&token, "GET /api/sites.csv", "").text.lines().count(), 1205);
}

#[test]
fn each_waiting_check_says_when_it_starts_and_a_typed_site_goes_first() {
    let space = Workspace::new();
    space.write("mehman.toml", "[serve]\norders_per_day = 2");
    let sites: Vec<_> = (0..6).map(|_| one_page_site("one.test", true)).collect();
    let (token, started) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    assert_eq!(
        started.0.upload(&token, Vec::from_iter(sites[..5].iter().map(|site| site.origin.as_str())).join("\n"))["waiting"],
        3
    );
    wait_until(|| started.0.firms(&token, &[]).iter().filter(|row| row["status"] == "done").count() == 2);
    let typed = [&sites[5], &sites[4]]
        .map(|site| started.0.api(&token, "", Some(&json!({"site": site.origin, "wait": true}).to_string())).json());
    assert!(
        typed.iter().all(|order| order["place_in_queue"].as_u64() <= Some(2) && order["waiting"] == 4),
        "{typed:?}"
    );
    let hours_until = |site: &Witness| {
        let row = started.0.call(&token, &format!("GET /api/sites/{}", name_of(site)), "").json();
        let start: jiff::Timestamp = row["starts_at"].as_str().unwrap().parse().unwrap();
        (start.duration_since(jiff::Timestamp::now()).as_secs_f64() / 3600.0).round()
    };
    assert_eq!(Vec::from_iter(sites[2..].iter().map(hours_until)), [48.0, 48.0, 24.0, 24.0]);

    drop(started);
    space.move_clock(25);
    let (server, _worker) = Server::start(&space, OPTIONS);
    wait_until(|| server.firms(&token, &[]).iter().filter(|row| row["status"] == "done").count() == 4);
    assert_eq!(Vec::from_iter(sites.iter().map(|site| site.count("/robots.txt"))), [1, 1, 0, 0, 1, 1]);
}

#[test]
fn a_removed_site_is_not_tried_again_and_a_shared_one_stays_for_its_other_firm() {
    let (space, shared) = (Workspace::new(), one_page_site("two.test", true));
    let busy = Witness::new("one.test", at("/", Reply::status(429).with("Retry-After", 3600)));
    let (token, started) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    started
        .0
        .upload(&token, format!("Фирма;Сайт\nЗанят;{}\nОкна Алматы;{1}\nОкна Астана;{1}", busy.origin, shared.origin));
    wait_until(|| {
        let rows = started.0.firms(&token, &[]);
        rows[0]["outcome"] == "deferred" && rows[1]["status"] == "done"
    });
    started.0.call(&token, &format!("PATCH /api/sites/{}", name_of(&shared)), json!({"note": "NOTE-MARK"}));
    for row in &started.0.firms(&token, &[])[..2] {
        assert_eq!(started.0.call(&token, &format!("DELETE /api/sites/{}", row["id"]), "").status, 204);
    }
    assert_eq!(column(&started.0.firms(&token, &[("q", "Астана")]), "note"), ["NOTE-MARK"]);
    assert_eq!((space.sql("SELECT id FROM reports WHERE outcome IS NULL").len(), shared.count("/robots.txt")), (0, 1));
    let profile = started.0.api(&token, "", Some(r#"{"site": "instagram.com/torty"}"#));
    assert_eq!((profile.status, &profile.json()["error"]), (400, &json!("profile")));
}

#[test]
fn hiding_a_clients_finding_leaves_the_rivals_score_alone() {
    let (space, client, rival) = (Workspace::new(), one_page_site("one.test", false), one_page_site("two.test", false));
    let (token, (server, _worker)) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    let (score, site) = (
        server.result(&token, &server.order(&token, &client))["score"].clone(),
        format!("/api/sites/{}", name_of(&client)),
    );
    let changed =
        server.call(&token, &format!("PATCH {site}"), json!({"rivals": [rival.origin], "hidden": [NO_CONTACT]})).json();
    let comparison = || server.call(&token, &format!("GET {site}/comparison?lang=en"), "").text;
    wait_until(|| comparison().contains("Verdict"));
    assert!(comparison().contains(&format!(
        "it scores {}, and the best rival, {}, scores {score}.",
        changed["score"],
        name_of(&rival)
    )));
}
