use super::*;

fn verdict(status: u16, headers: &[(&str, &str)], body: &str) -> Verdict {
    let headers = headers.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    screen(&Document { url: "https://shop.test/a".into(), status, headers, body: body.into() })
}

#[test]
fn stubs_that_test_the_browser_are_challenges() {
    for body in [
        "<title>Bot Verification</title><form id=lsrecaptcha-form></form>",
        "<script>document.cookie = 'beget=begetok'; location.reload();</script>",
        "<script>document.cookie = 'k=1'; window.location.href = '/a?try=1'</script>",
        "<script>document.cookie='k=1'; location = location.href</script>",
        "<meta http-equiv=refresh content=1><script>document.cookie='k=1'</script>Please wait",
        "<h1>Подтвердите, что вы не робот</h1><form><img src=/c.png><input name=code></form>",
    ] {
        assert!(verdict(200, &[], body).challenge.is_some(), "{body}");
    }
    assert!(verdict(307, &[("location", "/a"), ("set-cookie", "guard")], "").challenge.is_some());
    assert!(verdict(200, &[("refresh", "0"), ("set-cookie", "guard")], "").challenge.is_some());
}

#[test]
fn ordinary_short_pages_are_no_challenges() {
    for body in [
        "<script>document.cookie='lang=ru'; location.href='/ru/'</script>",
        "<div id=root></div><script>document.cookie='v=2'; location.reload()</script>",
        "<script>if (document.cookie == '') location.reload()</script>",
        "<form><input type=tel><label>Я не робот</label></form>",
        "<h1>I am not a robot, a T-shirt</h1><script type=application/ld+json>{}</script>",
        "<meta http-equiv=refresh content=300><h1>Курсы валют</h1>",
    ] {
        assert!(verdict(200, &[], body).challenge.is_none(), "{body}");
    }
    assert!(verdict(302, &[("location", "/a"), ("set-cookie", "PHPSESSID")], "").challenge.is_none());
}

#[test]
fn a_short_page_is_known_again_whatever_its_request_id() {
    let fingerprint = |body: &str| verdict(200, &[], body).short_page.map(|page| page.fingerprint);
    assert_eq!(fingerprint("<p>Wait. Id 8f3a2c9d11").unwrap(), fingerprint("<p>Wait. Id 77ab01ee42").unwrap());
    assert_ne!(fingerprint("<p>Kettle 1"), fingerprint("<p>Kettle 2"));
    for body in ["<p>محصول یافت نشد", "<div id=app></div>", &"<a href=/a>a</a>".repeat(5), &"word ".repeat(200)]
    {
        assert_eq!(fingerprint(body), None, "{body}");
    }
}

#[test]
fn a_refresh_forwards_in_any_spelling() {
    for content in ["0;url=/b", "0; URL='/b'", "3, url = /b#top", "0 /b"] {
        let forward = verdict(200, &[], &format!("<META HTTP-EQUIV=Refresh CONTENT=\"{content}\">")).forward;
        assert_eq!(forward.as_deref(), Some("https://shop.test/b"), "{content}");
    }
    assert!(verdict(200, &[("refresh", "0; url=/b")], "").forward.is_some());
    assert!(verdict(200, &[], "<noscript><meta http-equiv=refresh content='0;url=/b'></noscript>").forward.is_none());
    assert!(verdict(404, &[], "<meta http-equiv=refresh content='0;url=/'>").forward.is_none());
}
