use std::net::Ipv4Addr;

use crate::support::sites::shop;
use crate::support::{Lookup, Workspace, column, nameserver, tally};

fn here() -> Lookup {
    Lookup::Found(vec![Ipv4Addr::LOCALHOST])
}

#[test]
fn dead_names_cost_no_living_shop_and_each_gets_its_true_outcome() {
    let (space, site) = (Workspace::new(), shop(1, |_| None));
    let dns = nameserver(|name| match name.split('-').next().unwrap() {
        "living" => here(),
        "silent" => Lookup::Silence,
        "failing" => Lookup::ServerFailure,
        _ => Lookup::NoSuchName,
    });
    let expected = [
        ("silent", 60, "deferred"),
        ("failing", 2, "deferred"),
        ("missing", 2, "unreachable"),
        ("living", 3, "complete"),
    ];
    let names = expected.iter().flat_map(|&(kind, count, _)| (0..count).map(move |number| format!("{kind}-{number}")));
    space.write("sites.txt", names.map(|name| format!("http://{name}.test:{}\n", site.port)).collect::<String>());
    let results = space.json(&format!("catalog --list sites.txt {dns} --allow-private --pause 1"));
    for (kind, count, outcome) in expected {
        let of_kind = results.iter().filter(|result| result["site"].as_str().unwrap().contains(kind));
        assert_eq!(column(of_kind, "outcome"), vec![outcome; count]);
    }
}

#[test]
fn a_name_that_fails_for_a_day_is_unreachable() {
    let (space, dns) = (Workspace::new(), nameserver(|_| Lookup::ServerFailure));
    let outcome = || space.json(&format!("catalog shop.test {dns}"))[0]["outcome"].clone();
    assert_eq!(outcome(), "deferred");
    space.move_clock(25);
    assert_eq!(outcome(), "unreachable");
}

#[test]
fn a_name_that_exists_only_with_www_is_read_there() {
    let (site, dns) = (shop(2, |_| None), nameserver(|_| Lookup::NoSuchName));
    let options = format!("shop.test {dns} --resolve www.shop.test=127.0.0.1:{} --pause 0", site.port);
    assert_eq!(tally(&Workspace::new().json(&format!("catalog {options}"))[0]), ("complete", 2));
    assert_eq!(Workspace::new().json(&format!("audit {options}"))[0]["pages"][0]["url"], "http://www.shop.test/");
}

#[test]
fn a_name_that_leads_to_a_private_address_is_refused() {
    let (site, dns) = (shop(1, |_| None), nameserver(|_| here()));
    let result = &Workspace::new().json(&format!("catalog {} {dns}", site.origin))[0];
    assert_eq!((tally(result), site.connections()), (("refused", 0), 0));
}
