//! Talks to the web app.

use serde_json::Value;

use super::{Running, Witness, Workspace, wait_until};

pub struct Server {
    pub origin: String,
    pub process: Running,
}

pub struct Answer {
    pub status: u16,
    headers: reqwest::header::HeaderMap,
    pub text: String,
    pub bytes: Vec<u8>,
}

impl Answer {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }
}

/// A POST if there is a body, else a GET.
pub fn ask(url: &str, headers: &[(&str, &str)], body: Option<&str>) -> Answer {
    send(if body.is_some() { "POST" } else { "GET" }, url, headers, body.unwrap_or_default())
}

pub fn send(method: &str, url: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Answer {
    _ = super::tls::provider().install_default();
    let client = reqwest::Client::builder()
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .tls_certs_only([])
        .build()
        .unwrap();
    let request = client.request(method.parse().unwrap(), url).body(body.as_ref().to_vec());
    let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let bytes = response.bytes().await.unwrap().to_vec();
        Answer { status, headers, text: String::from_utf8_lossy(&bytes).into(), bytes }
    })
}

pub fn token(space: &Workspace, name: &str) -> String {
    space.json(&format!("account add {name}"))[0]["token"].as_str().unwrap().into()
}

impl Server {
    /// On PostgreSQL it comes with the worker that does its checks.
    pub fn start(space: &Workspace, options: &str) -> (Self, Option<Running>) {
        let process = space.start(&format!("serve --listen 127.0.0.1:0 {options}"));
        let worker = space.postgres.as_ref().map(|_| space.start(&format!("worker --concurrency 4 {options}")));
        (Self { origin: process.announced("Listening on"), process }, worker)
    }

    pub fn api(&self, token: &str, path: &str, body: Option<&str>) -> Answer {
        ask(&format!("{}/api/audits{path}", self.origin), &[("authorization", &format!("Bearer {token}"))], body)
    }

    /// `route` is a method and a path, as in `PUT /api/account`.
    pub fn call(&self, token: &str, route: &str, body: impl ToString) -> Answer {
        let (method, path) = route.split_once(' ').unwrap();
        send(
            method,
            &format!("{}{path}", self.origin),
            &[("authorization", &format!("Bearer {token}"))],
            body.to_string(),
        )
    }

    pub fn upload(&self, token: &str, list: impl AsRef<[u8]>) -> Value {
        send("POST", &format!("{}/api/sites", self.origin), &[("authorization", &format!("Bearer {token}"))], list)
            .json()
    }

    /// The rows of the account's list for a query, which is encoded here.
    pub fn firms(&self, token: &str, query: &[(&str, &str)]) -> Vec<Value> {
        let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish();
        self.call(token, &format!("GET /api/sites?{query}"), "").json().as_array().unwrap().clone()
    }

    /// The path of the new order, under `/api/audits`.
    pub fn order(&self, token: &str, site: &Witness) -> String {
        self.order_of(token, &site.origin)
    }

    pub fn order_of(&self, token: &str, site: &str) -> String {
        let answer = self.api(token, "", Some(&serde_json::json!({"site": site}).to_string()));
        assert_eq!(answer.status, 202, "{}", answer.text);
        format!("/{}", answer.json()["id"].as_str().unwrap())
    }

    pub fn result(&self, token: &str, order: &str) -> Value {
        wait_until(|| self.api(token, order, None).json()["status"] == "done");
        self.api(token, order, None).json()
    }
}
