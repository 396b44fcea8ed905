//! The slot of one guest: its built-in module, and the operator's replacement for it.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, ensure};

use super::engine::Engine;
use super::error::{GuestError, GuestResult};
use super::module::{Interface, Module};

const MAX_FILE_BYTES: usize = 32 << 20;

pub struct Slot {
    pub name: &'static str,
    /// A replacement exports at least one of these. Empty if the guest cannot be replaced.
    pub interfaces: &'static [Interface],
    /// The built-in component.
    pub bytes: &'static [u8],
    engine: Engine,
    /// Compiled on first use: a command pays only for the guests that it runs.
    built_in: OnceLock<GuestResult<Arc<Module>>>,
    /// The replacement in force comes last, after the one to roll back to.
    swapped: Mutex<Vec<Arc<Module>>>,
}

impl Slot {
    pub(super) fn new(
        engine: &Engine,
        name: &'static str,
        bytes: &'static [u8],
        interfaces: &'static [Interface],
    ) -> Self {
        Self { name, interfaces, bytes, engine: engine.clone(), built_in: OnceLock::new(), swapped: Mutex::default() }
    }

    pub fn built_in(&self) -> GuestResult<Arc<Module>> {
        let compile = || match Module::compile(&self.engine, self.name, "built-in".into(), self.bytes.into()) {
            Ok(module) => Ok(Arc::new(module)),
            Err(error) => Err(GuestError::Failed(format!("the built-in {} module does not load: {error}", self.name))),
        };
        self.built_in.get_or_init(compile).clone()
    }

    pub fn current(&self) -> GuestResult<Arc<Module>> {
        let mut swapped = self.swapped.lock().unwrap();
        while let Some(module) = swapped.pop_if(|module| module.keeps_trapping()) {
            tracing::warn!("{module} keeps trapping, and is rolled back");
        }
        let newest = swapped.last().cloned();
        drop(swapped);
        newest.map_or_else(|| self.built_in(), Ok)
    }

    /// `chosen` if it exports the interface and has not been rolled back, else the module that stands in for it.
    pub fn providing(&self, interface: Interface, chosen: &Arc<Module>) -> GuestResult<Arc<Module>> {
        let module = if chosen.keeps_trapping() { self.current()? } else { chosen.clone() };
        if module.exports(interface) { Ok(module) } else { self.built_in() }
    }

    /// Calls `module`, and the built-in module if that fails. It is for calls whose loss would cost a whole site.
    pub(super) fn with_fallback<T>(
        &self,
        module: Arc<Module>,
        call: impl Fn(&Module) -> GuestResult<T>,
    ) -> GuestResult<T> {
        let error = match call(&module) {
            Ok(result) => return Ok(result),
            Err(error) => error,
        };
        let built_in = self.built_in()?;
        if Arc::ptr_eq(&module, &built_in) {
            return Err(error);
        }
        tracing::warn!("{error}; the built-in {} module steps in", self.name);
        call(&built_in)
    }

    /// Compiles and checks a replacement, without putting it in force.
    pub fn candidate(&self, file: &Path) -> Result<Arc<Module>> {
        let bytes = crate::text::read_file(file, MAX_FILE_BYTES)?;
        let check = || {
            let module = Module::compile(&self.engine, self.name, file.display().to_string(), bytes.into())?;
            let wanted: Vec<_> = self.interfaces.iter().map(Interface::to_string).collect();
            let fits = self.interfaces.iter().any(|interface| module.exports(*interface));
            ensure!(fits, "it is no {} module: it exports none of {}", self.name, wanted.join(", "));
            module.check_types()?;
            module.own_version()?;
            Ok(Arc::new(module))
        };
        check().with_context(|| format!("{} is refused", file.display()))
    }

    pub(super) fn swap(&self, module: Arc<Module>) {
        let mut swapped = self.swapped.lock().unwrap();
        let last_good = swapped.drain(..).rfind(|older| !older.keeps_trapping() && older.sha256 != module.sha256);
        swapped.extend(last_good.into_iter().chain([module]));
    }

    pub(super) fn restore(&self) {
        self.swapped.lock().unwrap().clear();
    }
}
