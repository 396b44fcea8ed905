use crate::support::sites::{at, firm, page, shop};
use crate::support::{Reply, Workspace};

#[test]
fn verbose_logs_one_masked_line_for_each_request() {
    let site = firm(0, at("/", page("Главная", "<a href='/ask?mail=aigerim@firm.example'>Спросить</a>")));
    let log = Workspace::new().run(&format!("audit {} --pause 0 -v", site.target())).err;
    assert_eq!(log.lines().filter(|line| line.contains("GET http://firm.test")).count(), site.count("/"));
    assert!(log.contains("/ask?mail=[email]") && !log.contains("aigerim"), "{log}");
}

#[test]
fn the_status_of_a_shop_names_a_few_failed_pages_and_their_causes() {
    let space = Workspace::new();
    let site = shop(40, |visit| (visit.path.starts_with("/product/1")).then(|| Reply::status(418)));
    assert_eq!(space.catalog(&site)["pages_failed"], 11);
    let status = &space.json(&format!("status {}", site.origin))[0];
    let failures = status["failures"].as_array().unwrap();
    assert_eq!(failures.len(), 10);
    assert!(
        failures
            .iter()
            .all(|it| it["url"].to_string().contains("/product/1") && it["reason"].to_string().contains("418"))
    );
    assert!(space.run(&format!("status {}", site.origin)).out.contains("/product/1"));
}
