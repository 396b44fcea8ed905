//! The operator's proxy. It has no `Display` or `Debug`, and no message quotes it, because it may hold a password.

use percent_encoding::percent_decode_str;
use url::Url;

const DEFAULT_SOCKS_PORT: u16 = 1080;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
pub enum ProxyKind {
    #[strum(to_string = "http")]
    Http,
    /// With both `socks5` and `socks5h`, Mehman resolves names itself, so that the address guard can check the result.
    #[strum(to_string = "socks5", serialize = "socks5h")]
    Socks5,
}

#[derive(Clone, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Proxy {
    pub kind: ProxyKind,
    pub host: String,
    pub port: u16,
    /// The user and the password.
    pub login: Option<(String, String)>,
}

impl Proxy {
    /// The proxy's URL without the user and the password.
    pub fn address(&self) -> String {
        format!("{}://{}:{}", self.kind, self.host, self.port)
    }
}

impl TryFrom<String> for Proxy {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let read = || {
            let url = Url::parse(text.trim()).ok()?;
            // A URL with a path, query or fragment is refused: an unescaped `/`, `?` or `#` in a password makes the
            // parser take the user's name for the host.
            let is_bare = url.path().len() <= 1 && url.query().is_none() && url.fragment().is_none();
            let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
            let login = (decoded(url.username()), decoded(url.password().unwrap_or_default()));
            Some(Self {
                kind: url.scheme().parse().ok().filter(|_| is_bare)?,
                host: url.host_str()?.to_lowercase(),
                port: url.port_or_known_default().unwrap_or(DEFAULT_SOCKS_PORT),
                login: Some(login).filter(|(user, _)| !user.is_empty()),
            })
        };
        read().ok_or(
            "expected a proxy as http://HOST:PORT or socks5://HOST:PORT, with any USER:PASSWORD@ percent-encoded",
        )
    }
}
