//! Alerts by mail, through a real SMTP server.

use std::process::Command;

use serde_json::{Value, json};

use super::alerts::decaying_site;
use super::{OPTIONS, name_of};
use crate::support::client::{Server, token};
use crate::support::{Authority, Workspace, project_file, wait_until};

#[test]
#[ignore = "needs Python with aiosmtpd"]
fn a_test_message_and_an_alert_arrive_by_either_kind_of_tls() {
    for security in ["starttls", "tls"] {
        let (space, site, authority, key) =
            (Workspace::new(), decaying_site(), Authority::new(), rcgen::KeyPair::generate().unwrap());
        space.write("ca.pem", authority.pem());
        space.write("mail.pem", authority.certificate_pem("mail.test", &key) + &key.serialize_pem());
        let mut command = Command::new(std::env::var("MEHMAN_TEST_PYTHON").unwrap_or("python3".into()));
        command.arg(project_file("tests/mail_server.py")).arg(security).arg(space.path("mail.pem"));
        let mail_server = space.spawn(command);
        wait_until(|| mail_server.printed().contains('\n'));
        let login = "user = 'mehman'\npassword = 'MAIL-SECRET'\nfrom = 'Бюро <alerts@luch.test>'";
        let port = mail_server.printed();
        space.write(
            "mehman.toml",
            format!("[alerts.mail]\nhost = 'mail.test'\nsecurity = '{security}'\n{login}\nport = {port}"),
        );
        let messages =
            || Vec::from_iter(mail_server.printed().lines().skip(1).map(|line| line.parse::<Value>().unwrap()));

        let (token, options) = (token(&space, "agency"), format!("{OPTIONS} --resolve mail.test=127.0.0.1"));
        let test = |server: &Server, mailbox: &str| {
            server.call(&token, "PUT /api/account", json!({"email": mailbox, "language": "kk"}));
            server.call(&token, "POST /api/account/test", "").json()[0].clone()
        };
        let untrusting = Server::start(&space, &options);
        assert!(test(&untrusting.0, "aigerim@luch.test")["state"] == "failed" && messages().is_empty());
        drop(untrusting);
        let options = format!("{options} --ca-file ca.pem");
        let started = Server::start(&space, &options);
        assert_eq!(
            started.0.call(&token, "PUT /api/account", json!({"email": "a@b.test\r\nBcc: c@d.test"})).status,
            400
        );
        assert!(test(&started.0, "nobody@luch.test")["reason"].as_str().unwrap().contains("No such mailbox"));
        assert_eq!(test(&started.0, "aigerim@luch.test")["state"], "sent");
        started.0.result(&token, &started.0.order(&token, &site));
        started.0.call(&token, &format!("PATCH /api/sites/{}", name_of(&site)), json!({"watch": "weekly"}));
        let origin = started.0.origin.clone();

        drop(started);
        space.move_clock(7 * 24 + 1);
        let _started = Server::start(&space, &options);
        wait_until(|| messages().len() == 2);
        let alert = messages().remove(1);
        assert_eq!(
            (&alert["to"], &alert["subject"]),
            (&json!(["aigerim@luch.test"]), &json!(format!("{} сайтына назар аударыңыз", name_of(&site))))
        );
        assert!(
            ["UTC+5", &format!("{origin}/audits/")].iter().all(|part| alert["text"].as_str().unwrap().contains(part)),
            "{alert}"
        );
        assert_eq!(space.leaks(&["MAIL-SECRET"]), [""; 0]);
    }
}
