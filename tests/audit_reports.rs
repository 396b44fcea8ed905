//! What becomes of a check: reports, rankings, speed and the exit status.

use serde_json::json;

use crate::support::sites::{at, firm, once_at, page};
use crate::support::{Reply, Witness, Workspace};

#[test]
fn a_report_comes_again_in_each_format_and_language_with_no_request() {
    let (space, site) = (Workspace::new(), firm(2, at("/service/1", Reply::status(404))));
    space.write("mehman.toml", "[audit.agency]\nname = 'Агентство <Луч>'\nlogo = 'logo.svg'");
    space.write("logo.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>");
    assert!(space.run(&format!("audit {} --pause 0", site.target())).out.contains("link.broken"));
    let requests = site.count("/");
    let report = |options: &str| space.run(&format!("report {} {options}", site.origin)).out;
    let html = report("--lang kk");
    assert!(
        html.contains(r#"lang="kk""#)
            && html.contains("data:image/svg+xml;base64,")
            && html.contains("Луч")
            && !html.contains("<Луч>")
    );
    assert!(
        report("--format text").chars().count() < 2000 && report("--format text") != report("--format text --lang en")
    );
    assert!(report("--format json").contains(r#""cached":true"#) && report("--format record").contains("probes"));
    assert_eq!((site.count("/"), space.run("report never.test").code), (requests, 1));
}

#[test]
fn a_second_report_says_what_is_fixed_and_what_is_new() {
    let (broken, checks) = (once_at("/service/0", Reply::status(404)), std::sync::atomic::AtomicU32::new(0));
    let site = firm(1, move |visit| match visit.path.as_str() {
        "/robots.txt" if checks.fetch_add(1, std::sync::atomic::Ordering::SeqCst) > 0 => {
            Some(Reply::text("User-agent: Googlebot\nDisallow: /"))
        }
        "/robots.txt" => Some(Reply::text("User-agent: *\nDisallow:")),
        _ => broken(visit),
    });
    let space = Workspace::new();
    assert!(space.audit(&site)["changes"].is_null());
    space.move_clock(30 * 24);
    let changes = &space.audit(&site)["changes"];
    assert_eq!(changes["fixed"], json!(["link.broken"]));
    assert!(changes["new"].as_array().unwrap().contains(&json!("robots.blocks-google")));
}

#[test]
fn a_list_is_ranked_and_fail_on_sets_the_exit_status() {
    let (space, fair) = (Workspace::new(), firm(1, |_| None));
    let hidden = Witness::new("hidden.test", at("/", page("Главная", "<meta name=robots content=noindex>")));
    let run =
        |options: &str| space.run(&format!("audit {} {} --pause 0 {options}", hidden.target(), fair.target())).code;
    assert_eq!((run(""), run("--fail-on critical")), (0, 1));
    let sites: Vec<_> = space.read("reports/index.csv").lines().skip(1).map(|line| line[1..5].to_owned()).collect();
    assert_eq!(sites, ["firm", "hidd"]);
    assert!(space.read("reports/index.html").contains(&format!("hidden.test_{}.html", hidden.port)));
}

#[test]
fn a12_google_measures_speed_and_its_failure_fails_nothing() {
    let measured =
        json!({"lighthouseResult": {"categories": {"performance": {"score": 0.21}}, "screenshot": "API-TEXT"}});
    for (answer, score) in [
        (Reply::json(measured), json!(21.0)),
        (Reply::status(429), json!(null)),
        (Reply::html("API-TEXT"), json!(null)),
    ] {
        let (space, site, api) =
            (Workspace::new(), firm(0, |_| None), Witness::new("127.0.0.1", move |_| Some(answer.clone())));
        space.write("mehman.toml", format!("[audit.pagespeed]\nendpoint = '{}/run'\nkey = 'SECRET-KEY'", api.origin));
        let result = space.audit(&site);
        assert_eq!((&result["speed"]["score"], &result["outcome"]), (&score, &json!("complete")));
        assert_eq!(result["checks"]["speed.slow"], if score.is_null() { "unknown" } else { "fail" });
        assert!(api.paths()[0].contains("key=SECRET-KEY") && api.paths()[0].contains("firm.test"));
        assert_eq!(space.leaks(&["SECRET-KEY", "API-TEXT"]), [""; 0]);
    }
}

#[test]
fn among_hundreds_of_links_the_one_in_every_footer_is_tried() {
    use crate::support::sites::{firm, links, page};
    let site = firm(0, |visit| {
        let menu = if visit.path == "/" { links("/service/", 200) } else { String::new() };
        (visit.path == "/" || visit.path.starts_with("/service/"))
            .then(|| page(&visit.path, &(menu + "<a href=/agreement>Соглашение</a>")))
    });
    assert!(crate::support::findings(&Workspace::new().audit(&site)).contains(&"link.broken".into()));
}
