use crate::support::sites::{firm, from_then_on, shop};
use crate::support::{Reply, Workspace, tally};

#[test]
fn a_known_challenge_is_met_once_and_never_scored() {
    for body in [
        "<title>Bot Verification</title><form id=lsrecaptcha-form action=/.lsrecap/recaptcha></form>",
        "<script>document.cookie = 'pass=1'; location.reload()</script>",
    ] {
        let site = shop(30, from_then_on("/product/0", Reply::html(body)));
        assert_eq!((tally(&Workspace::new().catalog(&site)), site.count("/product/")), (("challenged", 0), 1));
        let result = Workspace::new().audit(&firm(5, from_then_on("/", Reply::html(body))));
        assert!(result["outcome"] == "challenged" && result["score"].is_null());
    }
}

#[test]
fn an_unknown_challenge_shows_by_answering_every_address() {
    for (body, requests) in [("<form><button>Продолжить</button></form>", 3), ("<p>Доступ ограничен", 5)]
    {
        let site = shop(30, from_then_on("/product/0", Reply::html(body)));
        let result = Workspace::new().catalog(&site);
        assert_eq!((tally(&result), site.count("/product/")), (("challenged", 0), requests));
    }
}

#[test]
fn a_shops_own_short_page_for_withdrawn_goods_is_no_challenge() {
    let site = shop(20, |visit| {
        let number: usize = visit.path.strip_prefix("/product/")?.parse().ok()?;
        (number < 10).then(|| Reply::html("<p>Снято с продажи"))
    });
    assert_eq!(tally(&Workspace::new().catalog(&site)), ("complete", 10));
}

#[test]
fn a_site_that_is_out_of_order_is_deferred_and_not_blocked() {
    let site = shop(30, from_then_on("/product/0", Reply::html("<h1>Error establishing a database connection</h1>")));
    assert_eq!(Workspace::new().catalog(&site)["outcome"], "deferred");
}
