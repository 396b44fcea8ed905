//! Sends a message through the operator's SMTP server. The gate opens the connection, so it goes through the proxy too.

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context as TaskContext, Poll};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS};
use lettre::transport::smtp::client::{AsyncSmtpConnection, AsyncTokioStream, Certificate, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use lettre::{Address, Message};
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use super::Undelivered;
use crate::wire::{Dialer, Wire};
use config::{Config, Mail, MailSecurity};

pub fn is_mailbox(text: &str) -> bool {
    text.parse::<Address>().is_ok_and(|address| address.domain().contains('.'))
}

pub struct Mailer {
    server: Mail,
    from: Mailbox,
    dialer: Dialer,
    timeout: Duration,
    /// The TLS settings for a connection that is encrypted from its start, and for one that is upgraded by STARTTLS.
    connector: TlsConnector,
    upgrade: TlsParameters,
}

impl Mailer {
    pub fn new(server: &Mail, config: &Config, wire: &Wire) -> Result<Self> {
        let addresses = &wire.dialer.operator_addresses;
        addresses.admit(&server.host)?;
        ensure!(server.user.is_some() == server.password.is_some(), "give both `user` and `password`, or neither");
        let is_exposed = server.security == MailSecurity::None && !addresses.is_loopback(&server.host);
        ensure!(server.password.is_none() || !is_exposed, "a password is not sent without TLS; set `security`");
        let mut upgrade = TlsParameters::builder(server.host.clone());
        for authority in crate::tls::authorities_in(config.ca_file.as_deref())? {
            upgrade = upgrade.add_root_certificate(Certificate::from_der(authority.to_vec())?);
        }
        let mut tls = wire.tls.for_secrets.clone();
        tls.alpn_protocols.clear();
        Ok(Self {
            server: server.clone(),
            from: server.from.parse().context("`from` is no e-mail address")?,
            dialer: wire.dialer.clone(),
            timeout: config.timeout.0,
            connector: Arc::new(tls).into(),
            upgrade: upgrade.build_rustls()?,
        })
    }

    pub async fn send(&self, mailbox: &str, subject: &str, text: &str) -> Result<(), Undelivered> {
        let to = Mailbox::new(None, mailbox.parse().map_err(|error| Undelivered::new(error, false))?);
        let id = format!("<{}@{}>", uuid::Uuid::new_v4().simple(), self.from.email.domain());
        let message = Message::builder().from(self.from.clone()).to(to).subject(subject).message_id(Some(id));
        let message = message
            .header(ContentType::TEXT_PLAIN)
            .body(text.to_owned())
            .map_err(|error| Undelivered::new(error, false))?;
        let sending = async {
            let stream = self.connect().await.map_err(|error| Undelivered::new(error, true))?;
            self.hand_over(stream, &message)
                .await
                .map_err(|error| Undelivered::new(&error, !error.is_permanent() && !error.is_client()))
        };
        tokio::time::timeout(self.timeout, sending).await.unwrap_or_else(|_| Err(Undelivered::too_slow()))
    }

    async fn connect(&self) -> Result<Box<dyn AsyncTokioStream>> {
        let usual_port = match self.server.security {
            MailSecurity::Starttls => 587,
            MailSecurity::Tls => 465,
            MailSecurity::None => 25,
        };
        let mut addresses = self.dialer.operator_addresses.of(&self.server.host).await?;
        addresses.iter_mut().for_each(|address| address.set_port(self.server.port.unwrap_or(usual_port)));
        let (socket, _) = self.dialer.dial(&addresses).await?;
        if self.server.security != MailSecurity::Tls {
            return Ok(Box::new(socket));
        }
        Ok(Box::new(Encrypted(self.connector.connect(ServerName::try_from(self.server.host.clone())?, socket).await?)))
    }

    async fn hand_over(
        &self,
        stream: Box<dyn AsyncTokioStream>,
        message: &Message,
    ) -> Result<(), lettre::transport::smtp::Error> {
        let own_name = ClientId::Domain(self.from.email.domain().into());
        let mut connection = AsyncSmtpConnection::connect_with_transport(stream, &own_name).await?;
        if self.server.security == MailSecurity::Starttls {
            connection.starttls(self.upgrade.clone(), &own_name).await?;
        }
        if let Some((user, password)) = self.server.user.clone().zip(self.server.password.clone()) {
            connection.auth(DEFAULT_MECHANISMS, &Credentials::new(user, password)).await?;
        }
        connection.send(message.envelope(), &message.formatted()).await?;
        // The server has taken the message, so a failed goodbye must not cause it to be sent again.
        _ = tokio::time::timeout(Duration::from_secs(1), connection.quit()).await;
        Ok(())
    }
}

/// A TLS stream in the form that lettre takes, which is a trait of lettre's own.
#[derive(Debug)]
struct Encrypted(TlsStream<TcpStream>);

impl AsyncTokioStream for Encrypted {
    fn peer_addr(&self) -> std::io::Result<SocketAddr> {
        self.0.get_ref().0.peer_addr()
    }
}

impl AsyncRead for Encrypted {
    fn poll_read(mut self: Pin<&mut Self>, task: &mut TaskContext, buffer: &mut ReadBuf) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.0).poll_read(task, buffer)
    }
}

impl AsyncWrite for Encrypted {
    fn poll_write(mut self: Pin<&mut Self>, task: &mut TaskContext, bytes: &[u8]) -> Poll<std::io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(task, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, task: &mut TaskContext) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(task)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, task: &mut TaskContext) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(task)
    }
}
