//! Reads the certificate of a server that takes none of today's ciphers, and tells how outdated it is.
//!
//! Up to TLS 1.2 a server sends its certificate in the clear, straight after the client's hello. So this offers every
//! old suite, reads the answer and hangs up. It agrees on no key.

pub use model::record::Outdated;
use rustls::pki_types::CertificateDer;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::Chain;
use model::site::ip_literal;

const HANDSHAKE_RECORD: u8 = 22;
const SERVER_HELLO: u8 = 2;
const CERTIFICATE: u8 = 11;
const TLS_1_2: u16 = 0x0303;
const MAX_BYTES: usize = 128 << 10;

/// ECDHE with AES-GCM or ChaCha20. A server that picks one of these is not outdated: the handshake before failed for a
/// passing reason.
const MODERN_SUITES: [u16; 6] = [0xc02b, 0xc02f, 0xc02c, 0xc030, 0xcca9, 0xcca8];
/// ECDHE with AES-CBC and SHA-1, and RSA key exchange with AES.
const OLD_SUITES: [u16; 8] = [0xc013, 0xc014, 0xc009, 0xc00a, 0x009c, 0x009d, 0x002f, 0x0035];
/// CBC with SHA-2, finite-field DHE, 3DES and RC4.
const RETIRED_SUITES: [u16; 15] = [
    0xc027, 0xc028, 0xc023, 0xc024, 0x003c, 0x003d, 0x009e, 0x009f, 0x0033, 0x0039, 0x0067, 0x006b, 0x000a, 0x0005,
    0x0004,
];
const SECURE_RENEGOTIATION: u16 = 0x00ff;
/// X25519, P-256, P-384 and P-521.
const CURVES: [u16; 4] = [29, 23, 24, 25];
/// ECDSA, RSA-PSS and RSA, with SHA-2 and SHA-1.
const SIGNATURES: [u16; 9] = [0x0403, 0x0503, 0x0804, 0x0805, 0x0401, 0x0501, 0x0601, 0x0203, 0x0201];

pub async fn read(mut socket: impl AsyncRead + AsyncWrite + Unpin, host: &str) -> Option<(Chain, Option<Outdated>)> {
    socket.write_all(&client_hello(host)).await.ok()?;
    let mut messages = Vec::new();
    while messages.len() < MAX_BYTES {
        let mut header = [0; 5];
        socket.read_exact(&mut header).await.ok().filter(|_| header[0] == HANDSHAKE_RECORD)?;
        let start = messages.len();
        messages.resize(start + number(&header[3..]), 0);
        socket.read_exact(&mut messages[start..]).await.ok()?;
        if let Some(answer) = parse(&messages) {
            return Some(answer);
        }
    }
    None
}

fn client_hello(host: &str) -> Vec<u8> {
    let list = |numbers: &[u16]| with_length(2, &numbers.iter().flat_map(|it| it.to_be_bytes()).collect::<Vec<_>>());
    let extension = |id: u16, data: Vec<u8>| [id.to_be_bytes().into(), with_length(2, &data)].concat();
    let server_name = extension(0, with_length(2, &[vec![0], with_length(2, host.as_bytes())].concat()));
    let extensions = [
        if ip_literal(host).is_none() { server_name } else { Vec::new() },
        extension(10, list(&CURVES)),
        // The extension `ec_point_formats` offers only uncompressed points.
        extension(11, vec![1, 0]),
        extension(13, list(&SIGNATURES)),
    ];
    let random = uuid::Uuid::new_v4().as_bytes().repeat(2);
    let suites = list(&[&MODERN_SUITES[..], &OLD_SUITES, &RETIRED_SUITES, &[SECURE_RENEGOTIATION]].concat());
    let (no_session, no_compression) = (vec![0], vec![1, 0]);
    let hello = [
        TLS_1_2.to_be_bytes().into(),
        random,
        no_session,
        suites,
        no_compression,
        with_length(2, &extensions.concat()),
    ];
    let message = [vec![1], with_length(3, &hello.concat())].concat();
    [vec![HANDSHAKE_RECORD, 3, 1], with_length(2, &message)].concat()
}

/// Parses the server's handshake messages. None until both its hello and its certificate have arrived.
fn parse(mut messages: &[u8]) -> Option<(Chain, Option<Outdated>)> {
    let mut message = |kind: u8| {
        messages = messages.strip_prefix(&[kind])?;
        take_with_length(3, &mut messages)
    };
    let (mut hello, mut certificates) = (message(SERVER_HELLO)?, message(CERTIFICATE)?);
    let version = number(hello.split_off(..2)?) as u16;
    let (_random, _session) = (hello.split_off(..32)?, take_with_length(1, &mut hello)?);
    let outdated = match number(hello.split_off(..2)?) as u16 {
        _ if version < TLS_1_2 => Some(Outdated::RetiredVersion),
        suite if MODERN_SUITES.contains(&suite) => None,
        suite if OLD_SUITES.contains(&suite) => Some(Outdated::OldCiphers),
        _ => Some(Outdated::RetiredCiphers),
    };
    let mut list = take_with_length(3, &mut certificates)?;
    let chain = std::iter::from_fn(|| take_with_length(3, &mut list)).map(|der| CertificateDer::from(der.to_vec()));
    Some((chain.collect(), outdated))
}

fn with_length(length_bytes: usize, content: &[u8]) -> Vec<u8> {
    [&(content.len() as u32).to_be_bytes()[4 - length_bytes..], content].concat()
}

fn take_with_length<'a>(length_bytes: usize, bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = number(bytes.split_off(..length_bytes)?);
    bytes.split_off(..length)
}

fn number(big_endian: &[u8]) -> usize {
    big_endian.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}
