//! One compiled component. Every call runs in a fresh instance.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Result, anyhow, bail, ensure};
use sha2::{Digest, Sha256};
use wasmtime::component::{Component, InstancePre, Linker};
use wasmtime::{Store, Trap};

use super::engine::{Engine, Limits, OutOfMemory, RESULT_BYTES};
use super::error::{GuestError, GuestResult};
use super::wit::{self, Interface};

pub(super) const BUILT_IN: &str = "built-in";
/// Each trap adds this to a module's trap score, and each good call takes 1 off.
const TRAP_POINTS: u32 = 10;
/// A module is rolled back at this score: after three traps in a row, or when more than one call in ten traps.
const ROLLBACK_SCORE: u32 = 25;

pub struct Module {
    pub name: &'static str,
    pub sha256: String,
    /// `built-in`, or the file that it was read from.
    pub origin: String,
    /// A component, even if the file held a core module.
    pub bytes: Cow<'static, [u8]>,
    engine: Engine,
    prepared: InstancePre<Limits>,
    trap_score: AtomicU32,
}

impl Module {
    pub fn compile(engine: &Engine, name: &'static str, origin: String, bytes: Cow<'static, [u8]>) -> Result<Self> {
        let sha256 = hex::encode(Sha256::digest(&bytes));
        let bytes = match *bytes {
            [0, b'a', b's', b'm', 1, 0, 0, 0, ..] => component_of(&bytes)?.into(),
            [0, b'a', b's', b'm', ..] => bytes,
            _ => bail!("this is not WebAssembly"),
        };
        if origin == BUILT_IN {
            super::cache::announce_first_compilation(&sha256);
        }
        let component = Component::from_binary(&engine.wasmtime, &bytes)
            .map_err(|error| anyhow!("this is no valid component, or only part of one: {}", error.root_cause()))?;
        refuse_other_versions(engine, &component)?;
        let prepared = Linker::new(&engine.wasmtime).instantiate_pre(&component).map_err(|error| {
            anyhow!("a module may import nothing; build it for wasm32-unknown-unknown, without WASI: {error}")
        })?;
        Ok(Self { name, sha256, origin, bytes, engine: engine.clone(), prepared, trap_score: AtomicU32::new(0) })
    }

    pub fn is_built_in(&self) -> bool {
        self.origin == BUILT_IN
    }

    pub fn exports(&self, interface: &str) -> bool {
        self.prepared.component().get_export_index(None, &*wit::export_name(interface)).is_some()
    }

    pub fn keeps_trapping(&self) -> bool {
        self.trap_score.load(Ordering::Relaxed) >= ROLLBACK_SCORE
    }

    pub fn forget_traps(&self) {
        self.trap_score.store(0, Ordering::Relaxed);
    }

    /// Runs `call` on the interface of a fresh instance. `function` is the name that an error gives the call.
    pub(super) fn call<I: Interface, R>(
        &self,
        function: &str,
        call: impl FnOnce(&I, &mut Store<Limits>) -> wasmtime::Result<R>,
    ) -> GuestResult<R> {
        let result = self
            .instantiate()
            .and_then(|(interface, mut store)| call(&interface, &mut store).map_err(|error| self.explain(&error)));
        let rescore = |score: u32| match result {
            _ if score >= ROLLBACK_SCORE => None,
            Ok(_) => score.checked_sub(1),
            Err(_) => Some(score + TRAP_POINTS),
        };
        _ = self.trap_score.fetch_update(Ordering::Relaxed, Ordering::Relaxed, rescore);
        result.map_err(|error| GuestError::Failed(format!("{self} failed in {function}: {error}")))
    }

    fn instantiate<I: Interface>(&self) -> Result<(I, Store<Limits>)> {
        ensure!(self.exports(I::NAME), "it does not export {}", wit::export_name(I::NAME));
        let mut store = self.engine.store();
        let instance = self.prepared.instantiate(&mut store).map_err(|error| self.explain(&error))?;
        let interface = I::load(&self.prepared, &mut store, &instance).map_err(|error| {
            anyhow!("its {} has other functions or types than in the WIT: {error:#}", wit::export_name(I::NAME))
        })?;
        Ok((interface, store))
    }

    /// Proves that each swappable interface that the module exports has the types of `wit/`.
    pub(super) fn check_types(&self) -> Result<()> {
        self.check::<wit::PageExtractor>()?;
        self.check::<wit::SiteJudge>()?;
        self.check::<wit::ReportRenderer>()?;
        self.check::<wit::ProductExtractor>()?;
        self.check::<wit::ShopExtractor>()?;
        self.check::<wit::TitleReader>()?;
        self.check::<wit::DirectoryExtractor>()
    }

    fn check<I: Interface>(&self) -> Result<()> {
        if self.exports(I::NAME) { self.instantiate::<I>().map(drop) } else { Ok(()) }
    }

    /// The version that the module gives itself, fit to be printed.
    pub fn version(&self) -> GuestResult<String> {
        let version = self.call("version", |about: &wit::About, store| about.call_version(store))?;
        Ok(model::text::printable(&version).chars().take(64).collect())
    }

    fn explain(&self, error: &wasmtime::Error) -> anyhow::Error {
        let cause = error.root_cause().to_string();
        match error.downcast_ref::<Trap>() {
            Some(Trap::Interrupt) => anyhow!("it ran longer than {} s", self.engine.time_limit.as_secs_f64()),
            Some(Trap::StackOverflow) => anyhow!("it overflowed its stack"),
            _ if error.is::<OutOfMemory>() => anyhow!(OutOfMemory),
            // Wasmtime keeps this error's type private. Only the wording of our message depends on the match.
            _ if cause.contains("too much data") => anyhow!("its result is larger than {} MiB", RESULT_BYTES >> 20),
            _ => anyhow!(cause),
        }
    }
}

fn refuse_other_versions(engine: &Engine, component: &Component) -> Result<()> {
    let (exports, major) = (component.component_type(), |version: &str| version.split('.').next().map(String::from));
    let names = exports.exports(&engine.wasmtime).map(|(name, _)| name);
    let mut versions = names.filter_map(|name| Some(name.strip_prefix("mehman:guest/")?.split_once('@')?.1));
    match versions.find(|version| major(version) != major(wit::VERSION)) {
        Some(version) => bail!(
            "it is built for WIT {version}, and this Mehman has WIT {}. Build it again as \"Rebuild your modules\" in \
             CHANGELOG.md says",
            wit::VERSION
        ),
        None => Ok(()),
    }
}

/// Wraps a core module as a component. The compiler puts the module's WIT in a custom section, which is all that this
/// needs.
fn component_of(core_module: &[u8]) -> Result<Vec<u8>> {
    let component = wit_component::ComponentEncoder::default().module(core_module).and_then(|it| it.encode());
    component.map_err(|error| {
        anyhow!(
            "this core module makes no component; it must come from wit-bindgen, and import nothing: {}",
            error.root_cause()
        )
    })
}

impl std::fmt::Display for Module {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "module {} {} ({})", self.name, &self.sha256[..12], self.origin)
    }
}
