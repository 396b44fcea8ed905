//! Each promise of the audit, watched from the site's side.

use serde_json::json;

use crate::support::sites::{CHALLENGE, at, firm, links, page};
use crate::support::{Authority, Reply, Witness, Workspace, column, findings};

fn robots(text: &str) -> Witness {
    firm(2, at("/robots.txt", Reply::text(text)))
}

#[test]
fn a1_names_itself_as_configured() {
    let (space, site) = (Workspace::new(), firm(1, |_| None));
    space.audit(&site);
    assert!(
        site.visits().iter().all(|visit| visit.headers["user-agent"] == "PrivlekaiBot/1.0 (+https://privlek.ai/bot)")
    );

    let site = robots("User-agent: otherbot\nDisallow: /");
    space.move_clock(25);
    space.write("mehman.toml", "[audit]\nuser_agent = 'OtherBot/2.0 (+https://other.example)'");
    assert_eq!(space.audit(&site)["outcome"], "blocked-by-robots");
    assert_eq!(site.visits()[0].headers["user-agent"], "OtherBot/2.0 (+https://other.example)");
}

#[test]
fn a2_reads_the_certificate_before_any_request() {
    let (space, authority) = (Workspace::new(), Authority::new());
    let site = Witness::serve("firm.test", authority.server("firm.test", 2099), at("/", page("Главная", "")));
    space.write("ca.pem", authority.pem());
    let result = &space.json(&format!("audit {} --pause 0 --ca-file ca.pem", site.target()))[0];
    assert_eq!(
        (&result["certificate"]["not_after"], &result["outcome"]),
        (&json!("2099-01-01T00:00:00Z"), &json!("complete"))
    );
    assert!(site.visits().iter().all(|visit| visit.connection > 1));
}

#[test]
fn a2_reads_a_bad_certificate_and_fetches_nothing_over_it() {
    let (trusted, unknown) = (Authority::new(), Authority::new());
    for (server, problem, finding) in [
        (trusted.server("firm.test", 2020), "expired", "tls.expired"),
        (trusted.server("other.test", 2099), "wrong-name", "tls.invalid"),
        (unknown.server("firm.test", 2099), "untrusted", "tls.invalid"),
    ] {
        let (space, site) = (Workspace::new(), Witness::serve("firm.test", server, at("/", page("Главная", ""))));
        space.write("ca.pem", trusted.pem());
        let result = &space.json(&format!("audit {} --pause 0 --ca-file ca.pem", site.target()))[0];
        assert_eq!(
            (&result["certificate"]["valid"], findings(result)),
            (&json!(false), vec![finding.to_owned()]),
            "{problem}"
        );
        assert!(result["certificate"]["not_after"].is_string() && site.visits().is_empty());
    }
}

#[test]
fn a3_reads_robots_first_and_obeys_it_on_every_hop() {
    let site = firm(4, |visit| match visit.path.as_str() {
        "/robots.txt" => {
            Some(Reply::text("User-agent: *\nDisallow: /service/*\nAllow: /service/0$\nAllow: /service/1$"))
        }
        "/service/1" => Some(Reply::redirect("/service/11")),
        _ => None,
    });
    Workspace::new().audit(&site);
    assert_eq!(site.paths()[0], "/robots.txt");
    assert_eq!(
        site.paths().into_iter().filter(|path| path.starts_with("/service")).collect::<Vec<_>>(),
        ["/service/0", "/service/1"]
    );
}

#[test]
fn a4_follows_its_own_group_before_the_general_one() {
    let shut = robots("User-agent: *\nAllow: /\n\nuser-agent: PRIVLEKAIBOT\nDisallow: /");
    assert_eq!(Workspace::new().audit(&shut)["outcome"], "blocked-by-robots");
    assert_eq!(shut.paths(), ["/robots.txt"]);
    assert_eq!(
        Workspace::new().audit(&robots("User-agent: *\nDisallow: /\n\nUser-agent: PrivlekaiBot\nAllow: /"))["outcome"],
        "complete"
    );
}

#[test]
fn a5_goes_on_after_a_4xx_for_robots_and_after_nothing_else() {
    for status in [401, 403, 404, 410] {
        assert_eq!(Workspace::new().audit(&firm(0, at("/robots.txt", Reply::status(status))))["outcome"], "complete");
    }
    let broken = Reply::text("not gzip").with("Content-Encoding", "gzip");
    for reply in [Reply::status(429), Reply::status(500), Reply::status(503), Reply::redirect("/robots.txt"), broken] {
        let site = firm(0, at("/robots.txt", reply));
        assert_eq!(Workspace::new().audit(&site)["outcome"], "robots-unavailable");
        assert_eq!(site.count("/robots.txt"), site.count("/"));
    }
}

#[test]
fn a6_only_gets_the_sites_own_pages() {
    let other = Witness::new("other.test", |_| Some(page("Другой", "")));
    let body = format!(
        r#"<a href="{0}/">a</a><a href="/away">b</a><a href="/price.pdf">c</a><a href="/?add-to-cart=1">d</a><img src="/a.png">
        <script src="/a.js"></script><link rel=stylesheet href="/a.css"><iframe src="/frame"></iframe><form action="/send"></form>"#,
        other.origin
    );
    let away = Reply::redirect(&other.origin);
    let site = firm(0, move |visit| match visit.path.as_str() {
        "/" => Some(page("Главная", &body).with("Set-Cookie", "id=1")),
        "/away" => Some(away.clone()),
        _ => None,
    });
    Workspace::new().json(&format!("audit {} {} --pause 0", site.target(), other.pin));
    let asked: Vec<_> = site.paths().into_iter().filter(|path| !path.starts_with("/no-such-page")).collect();
    assert_eq!(asked, ["/robots.txt", "/", "/sitemap.xml", "/away"]);
    assert!(site.visits().iter().all(|visit| visit.method == "GET" && !visit.headers.contains_key("cookie")));
    assert_eq!(other.connections(), 0);
}

#[test]
fn a6_refuses_a_private_address_unless_it_is_allowed() {
    let (space, site) = (Workspace::new(), firm(0, |_| None));
    for host in ["127.0.0.1", "localhost", "0x7f000001", "[::ffff:127.0.0.1]"] {
        assert_eq!(space.json(&format!("audit http://{host}:{}", site.port))[0]["outcome"], "refused", "{host}");
    }
    assert_eq!(site.connections(), 0);
    assert_eq!(
        space.json(&format!("audit http://127.0.0.1:{} --allow-private --pause 0", site.port))[0]["outcome"],
        "complete"
    );
}

#[test]
fn a7_pauses_a_second_after_each_answer_and_ignores_crawl_delay() {
    let site = firm(1, |visit| match visit.path.as_str() {
        "/robots.txt" => Some(Reply::text("User-agent: *\nCrawl-delay: 60")),
        "/service/0" => {
            std::thread::sleep(std::time::Duration::from_millis(700));
            Some(Reply::redirect("/service/1"))
        }
        _ => None,
    });
    Workspace::new().json(&format!("audit {}", site.target()));
    assert!(site.least_pause() >= 1.0 && site.count("/service/1") == 1);
    assert!(site.pauses().iter().all(|pause| pause.as_secs() < 60));
}

#[test]
fn a8_takes_25_pages_with_errors_and_redirected_ones_counted() {
    let site = firm(60, |visit| match visit.path.as_str() {
        "/robots.txt" | "/sitemap.xml" => Some(Reply { status: 404, ..Reply::text("") }),
        "/service/1" | "/service/2" => Some(Reply::status(500)),
        "/service/3" => Some(Reply::redirect("/service/99")),
        _ => None,
    });
    Workspace::new().audit(&site);
    assert_eq!(site.count("/") - ["/robots.txt", "/sitemap.xml", "/service/3"].len(), 25);
}

#[test]
fn a9_records_what_it_says_and_cuts_it_to_length() {
    let (long, script) = ("слово ".repeat(200), "var a; ".repeat(100));
    let body = format!(
        r#"<meta name=description content="Описание"><link rel=canonical href="/"><a href="/a" rel=nofollow>{long}</a>
        <form method=post action="https://crm.test/lead?id=1"><input type=tel name=phone value=typed-secret></form>
        <script src="/app.js"></script><script>{script}</script>"#
    );
    let home = page("Главная", &body)
        .with("X-Robots-Tag", "all")
        .with("Set-Cookie", "id=cookie-secret")
        .with("X-Own", "header-secret");
    let (space, site) = (Workspace::new(), firm(0, at("/", home)));
    let page = &space.audit(&site)["pages"][0];
    let length = |text: &serde_json::Value| text.as_str().unwrap().chars().count();
    assert_eq!([&page["links"][0]["text"], &page["inline_scripts"][0], &page["text"]].map(length), [100, 300, 500]);
    assert_eq!(page["headers"], json!({"content-type": "text/html; charset=utf-8", "x-robots-tag": "all"}));
    assert_eq!(page["forms"], json!([{"method": "post", "destination": "https://crm.test", "fields": ["tel"]}]));
    assert_eq!((&page["description"], &page["links"][0]["nofollow"]), (&json!("Описание"), &json!(true)));
    assert_eq!(page["scripts"], json!([format!("{}/app.js", site.origin)]));
    assert_eq!(space.leaks(&["typed-secret", "cookie-secret", "header-secret"]), [""; 0]);
}

#[test]
fn a10_hides_contacts_everywhere_before_it_cuts() {
    let site = firm(0, |visit| match visit.path.as_str() {
        "/robots.txt" => Some(Reply::text("# owner@firm.example\nSitemap: /map-87710009998.xml")),
        "/map-87710009998.xml" => Some(Reply::text(format!("{}/call/87710009998", visit.origin))),
        "/" => {
            let cut_in_half =
                format!(r#"<a href="/to?mail=owner%40firm.example">{} 8 771 000 99 98</a>"#, "я".repeat(88));
            Some(page("Звоните +7 (771) 000-99-98", &cut_in_half).with("Server", "owner@firm.example"))
        }
        _ => Some(Reply::redirect("/lost/+77710009998")),
    });
    let space = Workspace::new();
    assert_eq!(space.audit(&site)["pages"][0]["title"], "Звоните [phone]");
    assert_eq!(site.count("/call/87710009998"), 1);
    assert_eq!(space.leaks(&["7710009998", "771 000", "000-99-98", "owner@", "owner%40"]), [""; 0]);
}

#[test]
fn a_script_is_masked_whole_before_it_is_cut() {
    // The hidden address shrinks to its mask, which brings the script's far end into the part that is recorded.
    let script = format!("<script>email-protection#{} ivan.petrov@gmail.com</script>", "5".repeat(8157));
    let result = Workspace::new().audit(&firm(0, at("/", page("Главная", &script))));
    assert_eq!(result["pages"][0]["inline_scripts"], json!(["email-protection#[email] [email]"]));
}

#[test]
fn a11_records_a_contact_link_as_its_kind() {
    let body = r#"<a href="tel:+77710009998">Айгуль</a><a href="mailto:a@firm.example">Айгуль</a>
        <a href="https://wa.me/77710009998">Айгуль</a><a href="viber://chat?number=77710009998">Айгуль</a>"#;
    let result = Workspace::new().audit(&firm(0, at("/", page("Главная", body))));
    let links = result["pages"][0]["links"].as_array().unwrap();
    assert_eq!(column(links, "kind"), ["email", "phone", "viber", "whatsapp"]);
    assert!(links.iter().all(|link| link["url"].is_null() && link["text"] == ""));
}

#[test]
fn a12_turns_the_record_into_a_report() {
    let (space, site) = (Workspace::new(), firm(2, at("/robots.txt", Reply::text("User-agent: Yandex\nDisallow: /"))));
    let result = space.audit(&site);
    assert_eq!(
        (&result["findings"][0]["id"], &result["findings"][0]["severity"]),
        (&json!("robots.blocks-yandex"), &json!("critical"))
    );
    assert!(result["score"].as_u64().unwrap() < 50 && result["speed"].is_null());
    assert!(space.read(result["report"].as_str().unwrap()).contains("Яндекс"));
}

#[test]
fn a12_reads_robots_txt_as_each_bot_does() {
    let rules = "User-agent: Yandex\nClean-param: ref\n\nUser-agent: PerplexityBot\nUser-agent: GPTBot\nDisallow: /";
    let result = Workspace::new().audit(&firm(0, at("/robots.txt", Reply::text(rules))));
    assert_eq!(result["checks"]["robots.blocks-yandex"], "pass");
    let mut findings = result["findings"].as_array().unwrap().iter();
    let finding = findings.find(|finding| finding["id"] == "robots.blocks-ai-search").unwrap();
    assert_eq!(finding["evidence"][0]["value"], "PerplexityBot");
}

#[test]
fn a13_keeps_a_result_for_24_hours() {
    let (space, site) = (Workspace::new(), firm(1, |_| None));
    assert_eq!(space.audit(&site)["cached"], false);
    let connections = site.connections();
    space.move_clock(23);
    assert_eq!((&space.audit(&site)["cached"], site.connections()), (&json!(true), connections));
    space.move_clock(25);
    assert_eq!((&space.audit(&site)["cached"], site.count("/robots.txt")), (&json!(false), 2));
}

#[test]
fn a13_two_checks_at_once_share_one_crawl() {
    let (space, site) = (Workspace::new(), firm(5, |_| None));
    let runs = [(); 2].map(|()| space.start(&format!("audit {} --pause 0.2 --json", site.target())));
    let results = runs.map(|run| run.finish().lines().remove(0));
    assert_eq!((column(&results, "cached"), site.count("/robots.txt")), (vec!["false".into(), "true".into()], 1));
}

#[test]
fn a13_a_check_that_never_reached_the_site_is_not_kept() {
    let (space, site) = (Workspace::new(), firm(0, |_| None));
    assert_eq!(space.json(&format!("audit {} --pause 0", site.origin))[0]["outcome"], "unreachable");
    assert_eq!(space.audit(&site)["outcome"], "complete");
}

#[test]
fn a14_deletes_the_record_after_7_days_and_keeps_the_report() {
    let (space, site) =
        (Workspace::new(), firm(0, at("/", page("Главная", &format!("RECORD-MARK {}", links("/gone/", 1))))));
    let fresh = space.audit(&site);
    space.move_clock(7 * 24 - 1);
    assert_eq!((&space.json("purge")[0]["records"], space.stored().contains("RECORD-MARK")), (&json!(0), true));
    space.move_clock(7 * 24);
    let report = &space.json(&format!("report {}", site.origin))[0];
    assert!(!space.stored().contains("RECORD-MARK"));
    assert_eq!((&report["findings"], &report["pages"][0]["title"]), (&fresh["findings"], &json!("Главная")));
}

#[test]
fn c15_the_audit_stops_at_a_challenge_too() {
    let (space, site) = (Workspace::new(), firm(5, at("/service/1", Reply::html(CHALLENGE))));
    let result = space.audit(&site);
    assert_eq!((&result["outcome"], &result["score"]), (&json!("challenged"), &json!(null)));
    space.move_clock(48);
    assert_eq!(space.audit(&site)["outcome"], "challenged");
    assert_eq!(site.paths().last().unwrap(), "/service/1");
}

#[test]
fn a9_a_page_served_as_robots_txt_is_not_recorded() {
    let (space, site) = (Workspace::new(), firm(0, at("/robots.txt", page("Главная", "<input value=typed-secret>"))));
    assert!(findings(&space.audit(&site)).contains(&"robots.is-html".into()));
    assert_eq!(space.leaks(&["typed-secret"]), [""; 0]);
}
