//! The slot of one guest: its built-in module, and the operator's replacement for it.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, ensure};

use super::engine::Engine;
use super::error::{GuestError, GuestResult};
use super::module::{BUILT_IN, Module};
use super::wit::{self, common::ReadError};

const MAX_FILE_BYTES: usize = 32 << 20;

pub struct Slot {
    pub name: &'static str,
    /// The interfaces of which a replacement must export at least one. Empty if the guest cannot be replaced.
    pub interfaces: &'static [&'static str],
    /// The built-in component.
    pub bytes: &'static [u8],
    engine: Engine,
    /// The built-in module is compiled on first use, so that a command pays only for the guests that it runs.
    built_in: OnceLock<GuestResult<Arc<Module>>>,
    /// The operator's replacements. The one in force comes last, after the one to roll back to.
    swapped: Mutex<Vec<Arc<Module>>>,
    /// Why the slot's file was refused, until another file takes its place.
    refusal: Mutex<Option<Refusal>>,
}

#[derive(Clone)]
pub(super) struct Refusal {
    pub reason: String,
    /// Whether the slot's file has been unusable since the process began. If so, no module has been in force that the
    /// operator could have meant to keep.
    pub was_at_start: bool,
}

impl Slot {
    pub(super) fn new(
        engine: &Engine,
        name: &'static str,
        bytes: &'static [u8],
        interfaces: &'static [&'static str],
    ) -> Self {
        Self {
            name,
            interfaces,
            bytes,
            engine: engine.clone(),
            built_in: OnceLock::new(),
            swapped: Mutex::default(),
            refusal: Mutex::default(),
        }
    }

    pub fn built_in(&self) -> GuestResult<Arc<Module>> {
        let compile = || match Module::compile(&self.engine, self.name, BUILT_IN.into(), self.bytes.into()) {
            Ok(module) => Ok(Arc::new(module)),
            Err(error) => Err(GuestError::Failed(format!("the built-in {} module does not load: {error}", self.name))),
        };
        self.built_in.get_or_init(compile).clone()
    }

    pub fn current(&self) -> GuestResult<Arc<Module>> {
        self.replacement().map_or_else(|| self.built_in(), Ok)
    }

    pub fn replacement(&self) -> Option<Arc<Module>> {
        let mut swapped = self.swapped.lock().unwrap();
        while let Some(module) = swapped.pop_if(|module| module.keeps_trapping()) {
            tracing::warn!("{module} keeps trapping, and is rolled back");
        }
        swapped.last().cloned()
    }

    /// An empty slot for modules of the same kind.
    pub(super) fn twin(&self) -> Self {
        Self::new(&self.engine, self.name, self.bytes, self.interfaces)
    }

    /// The modules that are tried before the built-in one: `chosen` unless it has been rolled back, then the
    /// replacement in force.
    pub fn replacements_from(&self, chosen: &Arc<Module>) -> Vec<Arc<Module>> {
        let is_usable = |module: &Arc<Module>| !module.is_built_in() && !module.keeps_trapping();
        let mut modules: Vec<_> = [chosen.clone()].into_iter().filter(is_usable).collect();
        // A job that began with the built-in module keeps it, even if a replacement has been loaded since.
        modules.extend(self.replacement().filter(|module| !chosen.is_built_in() && module.sha256 != chosen.sha256));
        modules
    }

    /// The first module that exports the interface.
    pub fn providing(&self, interface: &str, chosen: &Arc<Module>) -> GuestResult<Arc<Module>> {
        let found = self.replacements_from(chosen).into_iter().find(|module| module.exports(interface));
        found.map_or_else(|| self.built_in(), Ok)
    }

    /// The first module that exports the interface and does not decline the page, with what it made of it.
    pub(super) fn first_to_read<T>(
        &self,
        interface: &str,
        chosen: &Arc<Module>,
        read: impl Fn(&Module) -> GuestResult<Result<T, ReadError>>,
    ) -> GuestResult<(Arc<Module>, Result<T, String>)> {
        for module in self.replacements_from(chosen).into_iter().filter(|module| module.exports(interface)) {
            match read(&module)? {
                Ok(reading) => return Ok((module, Ok(reading))),
                Err(ReadError::Failed(reason)) => return Ok((module, Err(reason))),
                Err(ReadError::Declined) => {}
            }
        }
        let built_in = self.built_in()?;
        let reading = read(&built_in)?.map_err(|error| match error {
            ReadError::Failed(reason) => reason,
            ReadError::Declined => "no module reads it".into(),
        });
        Ok((built_in, reading))
    }

    /// Calls `module`, and the built-in module if that fails. It is for calls whose loss would cost a whole site.
    pub(super) fn with_fallback<T>(
        &self,
        module: Arc<Module>,
        call: impl Fn(&Arc<Module>) -> GuestResult<T>,
    ) -> GuestResult<T> {
        let error = match call(&module) {
            Ok(result) => return Ok(result),
            Err(error) => error,
        };
        if module.is_built_in() {
            return Err(error);
        }
        tracing::warn!("{error}; the built-in {} module steps in", self.name);
        call(&self.built_in()?)
    }

    /// Compiles and checks a replacement, without putting it in force.
    pub fn candidate(&self, file: &Path) -> Result<Arc<Module>> {
        let bytes = files::read(file, MAX_FILE_BYTES)?;
        let check = || {
            let module = Module::compile(&self.engine, self.name, file.display().to_string(), bytes.into())?;
            let wanted: Vec<_> = self.interfaces.iter().map(|name| wit::export_name(name)).collect();
            let fits = self.interfaces.iter().any(|interface| module.exports(interface));
            ensure!(fits, "it is no {} module: it exports none of {}", self.name, wanted.join(", "));
            module.check_types()?;
            module.version()?;
            Ok(Arc::new(module))
        };
        check().with_context(|| format!("{} is refused", file.display()))
    }

    pub(super) fn refusal(&self) -> Option<Refusal> {
        self.refusal.lock().unwrap().clone()
    }

    pub(super) fn refuse(&self, reason: String, is_at_start: bool) {
        let mut refusal = self.refusal.lock().unwrap();
        let was_at_start = is_at_start || refusal.as_ref().is_some_and(|earlier| earlier.was_at_start);
        *refusal = Some(Refusal { reason, was_at_start });
    }

    pub(super) fn swap(&self, module: Arc<Module>) {
        let mut swapped = self.swapped.lock().unwrap();
        let last_good = swapped.drain(..).rfind(|older| !older.keeps_trapping() && older.sha256 != module.sha256);
        swapped.extend(last_good.into_iter().chain([module]));
        *self.refusal.lock().unwrap() = None;
    }

    pub(super) fn restore(&self) {
        self.swapped.lock().unwrap().clear();
        *self.refusal.lock().unwrap() = None;
    }
}
