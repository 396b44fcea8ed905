//! The list of firms and its forms in Chromium, at a phone's width.

use serde_json::json;

use super::browser::{LOGO, assert_fits, signed_in};
use super::{NO_CONTACT, OPTIONS, home_page, name_of, one_page_site};
use crate::support::chromium::Chromium;
use crate::support::client::{Server, token};
use crate::support::{Witness, Workspace};

/// The page's notice, which must be in view and must not have come as the answer to a POST.
#[track_caller]
pub fn notice(browser: &mut Chromium) -> String {
    browser.wait_for("(box => box.top >= 0 && box.bottom <= innerHeight)(notice.getBoundingClientRect())");
    assert_eq!(browser.eval("performance.getEntriesByType('navigation')[0].redirectCount"), 1);
    assert_fits(browser);
    browser.texts("#notice p").join(" ")
}

#[test]
#[ignore = "needs Chromium"]
fn a_list_is_added_and_then_updates_sorts_filters_and_shrinks() {
    let (space, good) = (Workspace::new(), one_page_site("one.test", true));
    let slow = Witness::new("two.test", |visit| {
        std::thread::sleep(std::time::Duration::from_secs(1));
        (visit.path == "/").then(|| home_page(false))
    });
    let (token, (server, _worker)) = (token(&space, &"long-name".repeat(7)), Server::start(&space, OPTIONS));
    let mut browser = signed_in(&server.origin, &token);
    assert_eq!(browser.eval("document.querySelector('header').offsetHeight < 60"), true);
    browser.fill("#list", &format!("{}\nno site", good.origin));
    browser.follow("#order-list");
    assert_eq!(
        notice(&mut browser),
        "Firms added: 1. Checks ordered: 1. Skipped, with neither a site nor a firm: line 2."
    );
    let heading = "Комментарий менеджера после первого звонка и договорённости о встрече";
    space.write(
        "list.csv",
        format!(
            "№;Фирма;Сайт;Телефон;{heading}\n1;Бета;{};8 701 555 01 42;Перезвонить в среду\n2;Шины;;;\n",
            slow.origin
        ),
    );
    browser.choose_file("#file", &space.path("list.csv"));
    browser.follow("#order-list");
    browser.fill("#site", "half-typed");
    browser.wait_for("document.querySelectorAll('.firms .score').length === 2 && site.value === 'half-typed'");

    browser.fill("[name=sort]", "worst");
    browser.follow("#apply");
    assert_eq!(browser.texts(".firms .name"), ["Шины", "Бета", name_of(&good)]);
    assert_eq!(browser.eval("document.querySelector('.contacts a').href"), "tel:+77015550142");
    assert!(browser.texts(".pitch")[0].starts_with("We found no site of yours"));
    browser.eval("(it => { it.value = 'contacted'; it.dispatchEvent(new Event('change', {bubbles: true})) })(document.querySelectorAll('.stage select')[1])");
    browser.wait_for("document.querySelectorAll('.stage output')[1].value === 'Saved.'");
    browser.fill(".filters [name=stage]", "contacted");
    browser.fill("[name=q]", "701 555");
    browser.follow("#apply");
    let sheet = browser.eval("fetch(csv.href).then((it) => it.text())");
    assert!(sheet.as_str().is_some_and(|text| text.contains("Бета") && !text.contains("one.test")));

    browser.follow(".firms .name");
    assert_eq!(browser.eval("[...document.querySelectorAll('dd')].every((it) => it.offsetWidth > 250)"), true);
    browser.follow("#back");
    browser.follow("header [lang=ru]");
    let view = "[...document.querySelectorAll('.filters [name]')].map((it) => it.value)";
    assert_eq!(
        (browser.eval(view), browser.texts(".firms .name")),
        (json!(["701 555", "all", "contacted", "worst"]), vec!["Бета".into()])
    );
    browser.follow(".firms .name");
    browser.follow("#remove");
    assert_eq!((notice(&mut browser), browser.texts(".firms .name").len()), ("Убрано из списка: Бета.".into(), 0));
}

#[test]
#[ignore = "needs Chromium"]
fn a_long_list_has_pages_and_says_when_its_checks_start() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", true));
    space.write("mehman.toml", "[serve]\norders_per_day = 1");
    let (token, (server, _worker)) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    server.upload(&token, (0..60).fold(site.origin.clone(), |list, number| list + &format!("\np{number}.test")));
    let mut browser = signed_in(&server.origin, &token);
    assert!(
        browser.texts("#queue")[0].starts_with("Checks waiting: 60. New checks a day: 1. The last starts at about")
    );
    browser.follow("#next");
    assert!(browser.texts(".facts")[10].starts_with("No. 60 in the queue, starts at about"));
    browser.follow(".firms li:last-child .name");
    browser.follow("#again");
    assert!(browser.texts("[role=status]")[0].contains("No. 1 in the queue"));
    browser.follow("#back");
    assert_eq!(browser.texts(".pages span"), ["2 / 2"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_refused_form_keeps_what_was_typed_and_one_save_saves_the_whole_page() {
    let (space, site, rival) = (Workspace::new(), one_page_site("one.test", false), one_page_site("two.test", true));
    space.write("mehman.toml", "[alerts.telegram]\nendpoint = 'http://127.0.0.1:1'\ntoken = '1:MADE-UP'");
    let (token, (server, _worker)) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    let mut browser = signed_in(&server.origin, &token);
    browser.follow("header [lang=ru]");
    browser.fill("#site", "не сайт");
    browser.follow("#site + button");
    assert!(notice(&mut browser).starts_with("Это не адрес сайта") && browser.eval("site.value") == "не сайт");
    space.write("list.csv", format!("Фирма;Наш;Конкурент\nОкна;{};{}\nШины;;\n", site.origin, rival.origin));
    browser.choose_file("#file", &space.path("list.csv"));
    browser.follow("#order-list");
    assert!(notice(&mut browser).contains("в нескольких столбцах: 2 (Наш), 3 (Конкурент)"));
    browser.fill("#column", "наш");
    browser.follow("#order-list");
    assert!(notice(&mut browser).starts_with("Добавлено фирм: 2."));

    browser.wait_for("document.querySelector('.firms .score')");
    browser.follow(".firms .name");
    let hide = format!("document.querySelector('[name=hide][value=\"{NO_CONTACT}\"]')");
    browser.eval(&format!("{hide}.click()"));
    let rivals = format!("{}\nне сайт\n", rival.origin);
    for (field, text) in [("#stage", "client"), ("#watch", "monthly"), ("#note", "NOTE-MARK"), ("#rivals", &rivals)] {
        browser.fill(field, text);
    }
    browser.follow("#save-stage");
    assert!(notice(&mut browser).starts_with("Строка 2. Это не адрес сайта"));
    assert_eq!(browser.eval("rivals.value"), rivals);
    browser.fill("#rivals", &rival.origin);
    browser.follow("#save-report");
    assert_eq!(notice(&mut browser), "Сохранено.");
    let saved = server.call(&token, &format!("GET /api/sites/{}", name_of(&site)), "").json();
    let fields = json!(["stage", "watch", "note", "hidden", "rivals"].map(|name| &saved[name]));
    assert_eq!(fields, json!(["client", "monthly", "NOTE-MARK", [NO_CONTACT], [name_of(&rival)]]));

    browser.follow("#back");
    browser.follow(".firms li:last-child .name");
    browser.fill("#site", &rival.origin);
    browser.follow("#save-stage");
    browser.wait_for("document.querySelector('.headline .score')");

    browser.follow("[href='/account']");
    space.write("logo.svg", LOGO);
    browser.choose_file("#file", &space.path("logo.svg"));
    browser.fill("#name", "Бюро");
    browser.fill("#chat", "мой чат");
    browser.follow("#save");
    assert!(notice(&mut browser).starts_with("Номер чата") && browser.eval("chat.value") == "мой чат");
    browser.fill("#chat", "");
    browser.follow("#save");
    let account = server.call(&token, "GET /api/account", "").json();
    assert!(notice(&mut browser) == "Сохранено." && account["name"] == "Бюро" && account["logo"].is_string());
}
