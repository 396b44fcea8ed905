//! A site beside its rivals.

use mehman_audit::Audit;
use mehman_audit::wit::audit_types::Report;
use mehman_audit::wit::report_renderer::Guest as _;
use mehman_audit::wit::site_judge::Guest as _;

use crate::cases::Change;
use crate::rendering::{LANGUAGES, assert_has, between, options, report};

const RICH: Change =
    |s| s.body("/", "<a href='/kz/'>Қаз</a><h2>Отзывы</h2><p>Чистка — 12 000 ₸, пломба от 18000 тг.</p>");

fn named(site: &str, change: Change) -> Report {
    Report { site: site.into(), ..report(change) }
}

fn compared(reports: Vec<Report>) -> String {
    Audit::render_comparison(reports, options("html", "en")).unwrap()
}

fn row<'a>(html: &'a str, name: &str) -> Vec<&'a str> {
    between(html, &format!(">{name}</th>"), "</tr>").first().map_or(Vec::new(), |row| between(row, "class=\"", "\""))
}

#[test]
fn the_grid_shows_what_each_has_and_the_verdict_names_what_the_client_lacks() {
    let near_misses: Change =
        |s| s.body("/", "<p>Корзина: 0 ₸. Доставка от 5000 ₸. Медицинский центр в Қарағанды.</p>");
    let reports = vec![named("own.example", near_misses), named("rival.example", RICH)];
    let html = compared(reports.clone());
    assert_eq!(["Prices", "A Kazakh version", "Reviews"].map(|name| row(&html, name)), [["no", "yes"]; 3]);
    assert_eq!(["WhatsApp", "A form or booking", "A map"].map(|name| row(&html, name)), [["yes", "yes"]; 3]);
    assert_has(&html, &["level with the best rival", "on your site: prices, a Kazakh version, reviews."]);
    for language in LANGUAGES {
        assert!(!Audit::render_comparison(reports.clone(), options("html", language)).unwrap().contains("standing"));
    }
}

#[test]
fn good_news_has_no_badge_and_a_dead_rival_is_left_out() {
    let rivals =
        [named("closed.example", |s| s.close("yandex", "/")), named("dead.example", |s| s.stopped("unreachable"))];
    let html = compared([named("own.example", |s| s)].into_iter().chain(rivals.clone()).collect());
    let good_news = between(&html, "<section class=\"rivals-behind\">", "</section>")[0];
    assert!(
        good_news.contains("closed.example") && !good_news.contains("badge") && !good_news.contains("dead.example")
    );
    assert_has(&html, &["dead.example is not compared.", "Your site leads"]);
    assert_eq!(row(&html, "WhatsApp").len(), 2);
    assert_has(&compared(vec![named("own.example", |s| s), rivals[1].clone()]), &["nothing to compare with"]);
}

#[test]
fn what_was_not_seen_is_not_called_absent_and_a_hidden_lack_has_no_row() {
    let mut earlier = named("rival.example", RICH);
    earlier.judgement.extra.clear();
    let mut own = named("own.example", |s| s.edit_all("2gis.kz", "example.org"));
    assert_eq!(row(&compared(vec![own.clone(), earlier.clone()]), "A map"), ["no", "unknown"]);
    own.judgement = Audit::without_checks(own.judgement, vec!["lead.no-map".into()]);
    assert_eq!(row(&compared(vec![own, earlier]), "A map"), [""; 0]);
}
