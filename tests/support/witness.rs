//! A site on loopback that logs what it is asked, and when.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustls::{ServerConfig, ServerConnection, StreamOwned};

#[derive(Clone)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// The body is sent again and again.
    pub is_endless: bool,
    /// Sent as it is, in the place of the status line and the headers.
    pub raw_head: Option<String>,
    /// The connection is closed after this answer, with no `close_notify`.
    pub hangs_up: bool,
}

impl Reply {
    pub fn of(media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        let (headers, body) = (vec![("Content-Type".into(), media_type.into())], body.into());
        Self { status: 200, headers, body, is_endless: false, raw_head: None, hangs_up: false }
    }

    pub fn html(body: impl Into<Vec<u8>>) -> Self {
        Self::of("text/html; charset=utf-8", body)
    }

    pub fn text(body: impl Into<Vec<u8>>) -> Self {
        Self::of("text/plain", body)
    }

    pub fn json(body: serde_json::Value) -> Self {
        Self::of("application/json", body.to_string())
    }

    pub fn status(status: u16) -> Self {
        Self { status, ..Self::html("") }
    }

    pub fn redirect(to: &str) -> Self {
        Self::status(301).with("Location", to)
    }

    /// Closes the connection without a word.
    pub fn silence() -> Self {
        Self { raw_head: Some(String::new()), hangs_up: true, ..Self::html("") }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.headers.push((name.into(), value.to_string()));
        self
    }
}

#[derive(Clone)]
pub struct Visit {
    pub method: String,
    pub path: String,
    pub headers: HashMap<String, String>,
    /// The lines of the request as they were sent.
    pub lines: Vec<String>,
    pub body: Vec<u8>,
    /// As the client named the site.
    pub origin: String,
    /// Counts from 1.
    pub connection: usize,
    pub start: Instant,
    /// Just before the answer is sent, so that a measured pause is never shorter than the real one.
    pub end: Instant,
}

type Answerer = dyn Fn(&Visit) -> Option<Reply> + Send + Sync;

struct Log {
    answer: Box<Answerer>,
    visits: Mutex<Vec<Visit>>,
    connections: AtomicUsize,
}

pub struct Witness {
    pub origin: String,
    pub port: u16,
    /// The option that lets the binary reach it.
    pub pin: String,
    log: Arc<Log>,
}

impl Witness {
    /// Where `answer` gives None, the site answers 404.
    pub fn new(host: &str, answer: impl Fn(&Visit) -> Option<Reply> + Send + Sync + 'static) -> Self {
        Self::serve(host, None, answer)
    }

    pub fn serve(
        host: &str,
        tls: Option<Arc<ServerConfig>>,
        answer: impl Fn(&Visit) -> Option<Reply> + Send + Sync + 'static,
    ) -> Self {
        Self::serve_at("127.0.0.1", host, tls, answer)
    }

    /// `address` is one of 127.0.0.0/8.
    pub fn serve_at(
        address: &str,
        host: &str,
        tls: Option<Arc<ServerConfig>>,
        answer: impl Fn(&Visit) -> Option<Reply> + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind((address, 0)).unwrap();
        let (port, scheme) = (listener.local_addr().unwrap().port(), if tls.is_some() { "https" } else { "http" });
        let log =
            Arc::new(Log { answer: Box::new(answer), visits: Mutex::default(), connections: AtomicUsize::new(0) });
        let site = Self {
            origin: format!("{scheme}://{host}:{port}"),
            port,
            pin: format!("--resolve={host}={address}"),
            log: log.clone(),
        };
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (log, tls, number) = (log.clone(), tls.clone(), log.connections.fetch_add(1, Ordering::SeqCst) + 1);
                socket.set_nodelay(true).unwrap();
                std::thread::spawn(move || match tls {
                    Some(tls) => {
                        log.converse(StreamOwned::new(ServerConnection::new(tls).unwrap(), socket), scheme, number)
                    }
                    None => log.converse(socket, scheme, number),
                });
            }
        });
        site
    }

    /// The words that name this site to the binary.
    pub fn target(&self) -> String {
        format!("{} {}", self.origin, self.pin)
    }

    pub fn connections(&self) -> usize {
        self.log.connections.load(Ordering::SeqCst)
    }

    pub fn visits(&self) -> Vec<Visit> {
        self.log.visits.lock().unwrap().clone()
    }

    pub fn paths(&self) -> Vec<String> {
        self.visits().into_iter().map(|visit| visit.path).collect()
    }

    pub fn count(&self, start: &str) -> usize {
        self.paths().iter().filter(|path| path.starts_with(start)).count()
    }

    /// Zero where two requests overlap.
    pub fn pauses(&self) -> Vec<Duration> {
        self.visits().windows(2).map(|pair| pair[1].start.saturating_duration_since(pair[0].end)).collect()
    }

    pub fn least_pause(&self) -> f64 {
        self.pauses().into_iter().min().unwrap().as_secs_f64()
    }
}

impl Log {
    fn converse(&self, stream: impl Read + Write, scheme: &str, connection: usize) -> Option<()> {
        let mut stream = BufReader::new(stream);
        loop {
            // A TLS greeting on a plain port.
            stream.fill_buf().ok()?.first().filter(|byte| byte.is_ascii_uppercase())?;
            let lines: Vec<_> =
                stream.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let (mut words, start) = (lines.first()?.split(' ').map(String::from), Instant::now());
            let headers = lines.iter().filter_map(|line| line.split_once(": "));
            let headers: HashMap<_, String> =
                headers.map(|(name, value)| (name.to_lowercase(), value.into())).collect();
            let origin = format!("{scheme}://{}", headers.get("host")?);
            let (method, path) = (words.next()?, words.next()?);
            let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
            stream.read_exact(&mut body).ok()?;
            let visit = Visit { method, path, headers, lines, body, origin, connection, start, end: start };
            let index = {
                let mut visits = self.visits.lock().unwrap();
                visits.push(visit.clone());
                visits.len() - 1
            };
            let reply = (self.answer)(&visit).unwrap_or(Reply::status(404));
            self.visits.lock().unwrap()[index].end = Instant::now();
            let mut head = format!("HTTP/1.1 {} -\r\n", reply.status);
            head.extend(reply.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
            head.extend((!reply.is_endless).then(|| format!("Content-Length: {}\r\n", reply.body.len())));
            let head = reply.raw_head.clone().unwrap_or(head + "\r\n");
            stream.get_mut().write_all(&[head.as_bytes(), &reply.body].concat()).ok().filter(|()| !reply.hangs_up)?;
            while reply.is_endless && stream.get_mut().write_all(&reply.body).is_ok() {}
        }
    }
}
