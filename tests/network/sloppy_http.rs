use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::support::sites::{at, product, shop, shop_answer};
use crate::support::{Authority, Reply, Visit, Witness, Workspace, tally};

fn gzip(body: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(body).unwrap();
    encoder.finish().unwrap()
}

/// `reply` with these lines in the place of its length, after which the server hangs up.
fn with_lines(reply: Reply, lines: &str) -> Reply {
    let head = format!("HTTP/1.1 200 OK\r\nContent-Type: {}\r\n{lines}\r\n", reply.headers[0].1);
    Reply { raw_head: Some(head), hangs_up: true, ..reply }
}

#[track_caller]
fn assert_loses_nothing(habit: &str, write: impl Fn(&Visit, Reply) -> Reply + Send + Sync + 'static) {
    let (space, authority) = (Workspace::new(), Authority::new());
    let tls = authority.server("shop.test", 2099);
    let site = Witness::serve("shop.test", tls, move |visit| Some(write(visit, shop_answer(visit, 3)?)));
    space.write("mehman.toml", "ca_file = 'ca.pem'");
    space.write("ca.pem", authority.pem());
    assert_eq!(tally(&space.catalog(&site)), ("complete", 3), "{habit}");
}

#[test]
fn bad_header_lines_and_a_close_without_notice_cost_nothing() {
    let many = "Set-Cookie: a=1\r\n".repeat(300);
    for lines in ["", "A: b\r\n  c\r\n", "A : b\r\n", "A b: c\r\n", "No colon\r\n", "A: b\n", &many].map(String::from) {
        assert_loses_nothing(&lines.clone(), move |_, reply| with_lines(reply, &lines));
    }
}

#[test]
fn bytes_after_a_compressed_stream_are_ignored() {
    assert_loses_nothing("a cache's comment", |_, reply| {
        Reply { body: [gzip(&reply.body), b"<!-- cached -->".into()].concat(), ..reply }
            .with("Content-Encoding", "gzip")
    });
}

#[test]
fn a_body_that_shows_its_own_end_is_whole_whatever_length_was_announced() {
    assert_loses_nothing("compressed", |_, reply| {
        with_lines(Reply { body: gzip(&reply.body), ..reply }, "Content-Encoding: gzip\r\nContent-Length: 9999\r\n")
    });
    assert_loses_nothing("a closing tag", |visit, reply| match visit.path.starts_with("/product/") {
        true => with_lines(Reply { body: [&reply.body[..], b"</html>"].concat(), ..reply }, "Content-Length: 9999\r\n"),
        false => reply,
    });
}

#[test]
fn a_page_or_robots_file_that_was_really_cut_is_not_used() {
    let cut = |reply| with_lines(reply, "Content-Length: 9999\r\n");
    let site = shop(3, at("/product/1", cut(product("1", 5))));
    assert_eq!(tally(&Workspace::new().catalog(&site)), ("truncated", 2));
    let site = shop(3, at("/robots.txt", cut(Reply::text("User-agent: *\n"))));
    assert_eq!(tally(&Workspace::new().catalog(&site)), ("robots-unavailable", 0));
}

#[test]
fn a_server_may_drop_each_connection_that_is_used_again() {
    let latest = AtomicUsize::new(0);
    assert_loses_nothing("dropping", move |visit, reply| {
        if latest.swap(visit.connection, Ordering::SeqCst) == visit.connection { Reply::silence() } else { reply }
    });
}

#[test]
fn header_names_have_their_usual_case_and_only_readable_codings_are_offered() {
    let site = shop(0, |_| None);
    Workspace::new().catalog(&site);
    let lines = &site.visits()[0].lines;
    assert!(lines[1].starts_with("Host: ") && lines.contains(&"Accept-Encoding: gzip, br".into()), "{lines:?}");
    assert!(lines.iter().any(|line| line.starts_with("User-Agent: KalagardBot")));
}
