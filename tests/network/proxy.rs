use crate::support::sites::{shop, shop_answer};
use crate::support::{Authority, Proxy, Witness, Workspace, tally};

#[test]
fn every_connection_goes_through_the_proxy_and_its_password_stays_secret() {
    for scheme in ["http", "socks5"] {
        let (space, authority) = (Workspace::new(), Authority::new());
        let site = Witness::serve("shop.test", authority.server("shop.test", 2099), |visit| shop_answer(visit, 2));
        let proxy = Proxy::to(site.port);
        space.write("ca.pem", authority.pem());
        let options = format!("{} {} --ca-file ca.pem --pause 0 -v", site.target(), proxy.option(scheme));
        assert_eq!(space.json(&format!("audit {options}"))[0]["certificate"]["valid"], true);
        assert_eq!(tally(&space.json(&format!("catalog {options}"))[0]), ("complete", 2));
        assert_eq!(proxy.targets().len(), site.connections());
        assert_eq!(space.leaks(&["SECRET"]), [""; 0]);
    }
}

#[test]
fn a_proxy_that_refuses_defers_the_site_and_is_not_bypassed() {
    for scheme in ["http", "socks5"] {
        let (space, site) = (Workspace::new(), shop(1, |_| None));
        let wrong_login = Proxy::to(site.port).option(scheme).replace("bot:", "other:");
        let result = &space.json(&format!("catalog {} {wrong_login} --pause 0", site.target()))[0];
        assert_eq!((tally(result), site.connections()), (("deferred", 0), 0));
        assert!(result["reason"].as_str().unwrap().contains("the proxy wants another user or password"));
        assert_eq!(space.leaks(&["SECRET"]), [""; 0]);
    }
}

#[test]
fn the_address_guard_holds_behind_a_proxy() {
    let site = shop(1, |_| None);
    let proxy = Proxy::to(site.port);
    let result = &Workspace::new().json(&format!("catalog http://127.0.0.1:{} {}", site.port, proxy.option("http")))[0];
    assert_eq!((tally(result), proxy.targets()), (("refused", 0), vec![]));
}

#[test]
fn a_mistyped_proxy_is_named_without_its_password() {
    let space = Workspace::new();
    let by_option = space.run("status --proxy ftp://bot:SECRET@127.0.0.1:1");
    space.write("mehman.toml", "proxy = 'ftp://bot:SECRET@127.0.0.1:1'");
    for output in [by_option, space.run("status")] {
        assert!(output.code == 2 && output.err.contains("proxy") && !output.err.contains("SECRET"), "{}", output.err);
    }
}
