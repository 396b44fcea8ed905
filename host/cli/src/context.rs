//! What commands share. Each part starts when it is first asked for, so a command pays only for what it uses.

use std::sync::{Arc, OnceLock};

use anyhow::{Context as _, Result};
use serde_json::Value;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

use super::terminal;
use config::Config;
use jobs::Services;
use jobs::runner::Runner;
use sandbox::Sandbox;
use store::Store;

pub struct Context {
    pub config: Arc<Config>,
    sandbox: OnceLock<Arc<Sandbox>>,
    store: OnceCell<Store>,
    services: OnceCell<Arc<Services>>,
}

impl Context {
    pub fn new(config: Config) -> Self {
        Self { config: Arc::new(config), sandbox: OnceLock::new(), store: OnceCell::new(), services: OnceCell::new() }
    }

    pub fn sandbox(&self) -> Result<&Arc<Sandbox>> {
        if let Some(sandbox) = self.sandbox.get() {
            return Ok(sandbox);
        }
        let sandbox = Sandbox::new(&self.config)?;
        Ok(self.sandbox.get_or_init(|| sandbox))
    }

    pub async fn store(&self) -> Result<&Store> {
        let open = async || {
            let store = Store::open(&self.config.db).await?;
            if store.upgrades.next().await?.is_some() {
                jobs::upgrade::run(&store, self.sandbox()?).await.context("cannot upgrade the store")?;
            }
            Ok(store)
        };
        self.store.get_or_try_init(open).await
    }

    /// From here on, the first Ctrl-C cancels the token and a second one ends the process.
    pub fn stop_on_signal(&self) -> Result<CancellationToken> {
        let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        let token = CancellationToken::new();
        let stop = token.clone();
        tokio::spawn(async move {
            loop {
                tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
                if stop.is_cancelled() {
                    std::process::exit(130);
                }
                stop.cancel();
            }
        });
        Ok(token)
    }

    pub async fn services(&self) -> Result<Arc<Services>> {
        let open = async || {
            let (store, sandbox) = (self.store().await?.clone(), self.sandbox()?.clone());
            store.purge_regularly();
            anyhow::Ok(Arc::new(Services::new(self.config.clone(), store, sandbox, self.stop_on_signal()?)?))
        };
        self.services.get_or_try_init(open).await.cloned()
    }

    pub async fn warn_if_no_shop(&self) -> Result<()> {
        if self.store().await?.shops.after("").await?.is_empty() {
            tracing::warn!("The store holds no shop. Is --db right?");
        }
        Ok(())
    }

    pub async fn runner(&self) -> Result<Arc<Runner>> {
        Ok(Arc::new(Runner::new(self.services().await?)))
    }

    /// Prints one result, in the form that was asked for.
    pub fn show(&self, json: &Value, text: impl FnOnce() -> String) -> Result<()> {
        terminal::print(&if self.config.json { json.to_string() } else { model::text::printable(&text()) })
    }

    pub async fn close(&self) {
        if let Some(services) = self.services.get() {
            services.gate.close().await;
        }
        if let Some(store) = self.store.get() {
            store.close().await;
        }
    }
}
