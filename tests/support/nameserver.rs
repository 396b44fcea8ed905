//! A DNS server on loopback.

use std::net::{Ipv4Addr, UdpSocket};

use hickory_resolver::proto::op::{Message, ResponseCode};
use hickory_resolver::proto::rr::{RData, Record, RecordType};

pub enum Lookup {
    Found(Vec<Ipv4Addr>),
    NoSuchName,
    ServerFailure,
    Silence,
}

/// Starts the server, and gives the option that makes the binary ask it.
pub fn nameserver(look_up: impl Fn(&str) -> Lookup + Send + 'static) -> String {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let option = format!("--nameserver={}", socket.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut packet = [0; 1500];
        while let Ok((length, client)) = socket.recv_from(&mut packet) {
            let mut message = Message::from_vec(&packet[..length]).unwrap().into_response();
            let (name, kind) = (message.queries[0].name().clone(), message.queries[0].query_type());
            match look_up(name.to_ascii().trim_end_matches('.')) {
                Lookup::Found(addresses) if kind == RecordType::A => {
                    let record = |address: Ipv4Addr| Record::from_rdata(name.clone(), 60, RData::A(address.into()));
                    message.answers = addresses.into_iter().map(record).collect();
                }
                Lookup::Found(_) => {}
                Lookup::NoSuchName => message.metadata.response_code = ResponseCode::NXDomain,
                Lookup::ServerFailure => message.metadata.response_code = ResponseCode::ServFail,
                Lookup::Silence => continue,
            }
            socket.send_to(&message.to_vec().unwrap(), client).unwrap();
        }
    });
    option
}
