use std::convert::Infallible;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;

use hyper_util::rt::{TokioExecutor, TokioIo};
use serde_json::{Value, json};

use crate::support::sites::{at, shop_answer};
use crate::support::{Authority, Reply, Witness, Workspace, findings, tally};

fn trusting(authority: &Authority) -> Workspace {
    let space = Workspace::new();
    space.write("ca.pem", authority.pem());
    space.write("mehman.toml", "ca_file = 'ca.pem'\npause = 0");
    space
}

/// A shop that sends no intermediate, and the server that its certificate names for one.
fn shop_without_intermediate(issuer: &Authority, published: &Authority) -> (Witness, Witness) {
    let repository = Witness::new("ca.test", at("/issuer.der", Reply::of("application/pkix-cert", published.der())));
    let tls = issuer.server_naming_issuer("shop.test", &format!("{}/issuer.der", repository.origin));
    (Witness::serve("shop.test", tls, |visit| shop_answer(visit, 2)), repository)
}

#[test]
fn a2_a_missing_intermediate_is_fetched_and_still_reported() {
    let root = Authority::new();
    let (space, issuer) = (trusting(&root), root.intermediate());
    let (site, repository) = shop_without_intermediate(&issuer, &issuer);
    let run = |job: &str| space.json(&format!("{job} {} {}", site.target(), repository.pin)).remove(0);
    let result = run("audit");
    assert_eq!(
        (&result["outcome"], &result["certificate"]["problem"]),
        (&json!("complete"), &json!("incomplete-chain"))
    );
    assert!(findings(&result).contains(&"tls.invalid".into()));
    assert_eq!((tally(&run("catalog")), repository.count("/")), (("complete", 2), 2));
}

#[test]
#[ignore = "needs OpenSSL"]
fn a2_an_intermediate_is_found_in_a_bundle() {
    let root = Authority::new();
    let (space, issuer) = (trusting(&root), root.intermediate());
    space.write("bundle.pem", root.intermediate().pem() + &issuer.pem());
    let mut openssl = Command::new("openssl");
    openssl.args(["crl2pkcs7", "-nocrl", "-outform", "DER", "-certfile"]).arg(space.path("bundle.pem"));
    let bundle = Reply::of("application/pkcs7-mime", openssl.output().unwrap().stdout);
    let repository = Witness::new("ca.test", at("/issuer.p7c", bundle));
    let tls = issuer.server_naming_issuer("shop.test", &format!("{}/issuer.p7c", repository.origin));
    let site = Witness::serve("shop.test", tls, |visit| shop_answer(visit, 2));
    assert_eq!(tally(&space.json(&format!("catalog {} {}", site.target(), repository.pin))[0]), ("complete", 2));
}

#[test]
fn a2_a_fetched_certificate_gains_no_trust_of_its_own() {
    let stranger = Authority::new();
    let (site, repository) = shop_without_intermediate(&stranger, &stranger);
    let result = &trusting(&Authority::new()).json(&format!("catalog {} {}", site.target(), repository.pin))[0];
    assert_eq!((tally(result), site.count("/")), (("failed", 0), 0));
}

#[test]
fn a2_a_certificate_cannot_lead_to_a_private_address() {
    let (root, private) = (Authority::new(), Witness::new("127.0.0.1", |_| None));
    let tls = root.intermediate().server_naming_issuer("shop.test", &private.origin);
    let result = trusting(&root).audit(&Witness::serve("shop.test", tls, |_| None));
    assert_eq!((&result["certificate"]["valid"], private.connections()), (&json!(false), 0));
}

#[test]
fn a_server_that_speaks_only_http_2_is_read() {
    let authority = Authority::new();
    let mut tls = Arc::unwrap_or_clone(authority.server("firm.test", 2099).unwrap());
    tls.alpn_protocols = vec![b"h2".into()];
    let (acceptor, runtime) = (tokio_rustls::TlsAcceptor::from(Arc::new(tls)), tokio::runtime::Runtime::new().unwrap());
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let port = listener.local_addr().unwrap().port();
    let service = hyper::service::service_fn(|request: hyper::Request<_>| async move {
        let response = hyper::Response::builder().status(if request.uri().path() == "/" { 200 } else { 404 });
        let page = String::from("<title>Over HTTP/2</title>");
        Ok::<_, Infallible>(response.header("content-type", "text/html").body(page).unwrap())
    });
    runtime.spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            let Ok(socket) = acceptor.accept(socket).await else { continue };
            let server = hyper::server::conn::http2::Builder::new(TokioExecutor::new());
            tokio::spawn(server.serve_connection(TokioIo::new(socket), service));
        }
    });
    let result =
        &trusting(&authority).json(&format!("audit https://firm.test:{port} --resolve firm.test=127.0.0.1"))[0];
    assert_eq!(result["pages"][0]["title"], "Over HTTP/2");
}

/// Audits OpenSSL's test server, which is given these options.
fn audit_of_openssl(options: &str) -> Value {
    let openssl = |words: &str| {
        let mut command = Command::new("openssl");
        command.args(words.split(' ')).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        command
    };
    let (authority, key) = (Authority::new(), openssl("genpkey -algorithm RSA").output().unwrap().stdout);
    let (space, key) = (trusting(&authority), String::from_utf8(key).unwrap());
    space.write("server.pem", authority.certificate_pem("firm.test", &rcgen::KeyPair::from_pem(&key).unwrap()) + &key);
    let mut command = openssl(&format!("s_server -accept 127.0.0.1:0 -www {options}"));
    let mut server = command.current_dir(space.path("")).spawn().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map_while(Result::ok);
    let address = lines.find_map(|line| Some(line.strip_prefix("ACCEPT ")?.to_owned())).unwrap();
    let output = space.run(&format!("audit https://firm.test --resolve firm.test={address} --timeout 3 --json"));
    server.kill().unwrap();
    server.wait().unwrap();
    output.lines().remove(0)
}

#[test]
#[ignore = "needs OpenSSL"]
fn old_ciphers_are_called_outdated_and_read_if_they_can_be() {
    for (options, is_read) in [
        ("-tls1_2 -cipher ECDHE-RSA-AES128-SHA", true),
        ("-tls1_2 -cipher ECDHE-RSA-AES256-SHA -no_etm", true),
        ("-tls1_2 -cipher AES128-SHA", false),
        ("-tls1 -cipher ALL:@SECLEVEL=0", false),
    ] {
        let result = audit_of_openssl(options);
        let found = findings(&result);
        assert!(
            found.contains(&"tls.outdated".into()) && !found.contains(&"tls.absent".into()),
            "{options}: {found:?}"
        );
        assert_eq!(result["pages"][0]["status"] == 200, is_read, "{options}");
        assert_ne!(result["outcome"], "unreachable");
    }
}
