//! A proxy on loopback that speaks HTTP and SOCKS5, wants a password, and leads to one port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};

const LOGIN: &str = "bot:p@ss-SECRET";

pub struct Proxy {
    port: u16,
    targets: Arc<Mutex<Vec<SocketAddr>>>,
}

impl Proxy {
    pub fn to(site_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { port: listener.local_addr().unwrap().port(), targets: Arc::default() };
        let targets = proxy.targets.clone();
        std::thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                let mut first = [0];
                client.peek(&mut first).unwrap();
                let target = if first == [5] { greet_socks(&mut client) } else { greet_http(&mut client) };
                targets.lock().unwrap().extend(target);
                if let Some(target) = target.filter(|target| target.ip().is_loopback() && target.port() == site_port) {
                    let site = TcpStream::connect(target).unwrap();
                    relay(&client, &site);
                    relay(&site, &client);
                }
            }
        });
        proxy
    }

    pub fn option(&self, scheme: &str) -> String {
        format!("--proxy={scheme}://{}@127.0.0.1:{}", LOGIN.replace('@', "%40"), self.port)
    }

    /// Where each client with the right password wanted to go.
    pub fn targets(&self) -> Vec<SocketAddr> {
        self.targets.lock().unwrap().clone()
    }
}

fn greet_http(client: &mut TcpStream) -> Option<SocketAddr> {
    let lines = BufReader::new(&*client).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let is_known = head.contains(&format!("Proxy-Authorization: Basic {}", BASE64_STANDARD.encode(LOGIN)));
    write!(client, "HTTP/1.1 {} -\r\n\r\n", if is_known { 200 } else { 407 }).ok()?;
    head[0].strip_prefix("CONNECT ").filter(|_| is_known)?.split(' ').next()?.parse().ok()
}

fn greet_socks(client: &mut TcpStream) -> Option<SocketAddr> {
    read(client, 1)?;
    let _methods = read_counted(client)?;
    client.write_all(&[5, 2]).ok()?;
    read(client, 1)?;
    let is_known = [read_counted(client)?, read_counted(client)?].join(&b':') == LOGIN.as_bytes();
    client.write_all(&[1, u8::from(!is_known)]).ok().filter(|()| is_known)?;
    let [5, 1, 0, 1, a, b, c, d, high, low] = read(client, 10)?[..] else { return None };
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).ok()?;
    Some(([a, b, c, d], u16::from_be_bytes([high, low])).into())
}

fn read(client: &mut TcpStream, count: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; count];
    client.read_exact(&mut bytes).ok().map(|()| bytes)
}

fn read_counted(client: &mut TcpStream) -> Option<Vec<u8>> {
    let count = read(client, 1)?[0];
    read(client, count.into())
}

fn relay(from: &TcpStream, to: &TcpStream) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    std::thread::spawn(move || {
        _ = std::io::copy(&mut from, &mut to);
        _ = to.shutdown(Shutdown::Write);
    });
}
