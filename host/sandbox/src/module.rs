//! One compiled component. Every call runs in a fresh instance.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result, anyhow, bail, ensure};
use sha2::{Digest, Sha256};
use wasmtime::component::{Component, ComponentNamedList, InstancePre, Lift, Linker, Lower, TypedFunc};
use wasmtime::{Store, Trap};

use super::engine::{Engine, Limits, OutOfMemory, RESULT_BYTES};
use super::error::{GuestError, GuestResult};

pub(super) const BUILT_IN: &str = "built-in";
/// Each trap adds this to a module's trap score, and each good call takes 1 off.
const TRAP_POINTS: u32 = 10;
/// A module is rolled back at this score: after three traps in a row, or when more than one call in ten traps.
const ROLLBACK_SCORE: u32 = 25;

type Instance<P, R> = (Store<Limits>, TypedFunc<P, (R,)>);

/// An interface of the package `mehman:guest`. Wasmtime also finds it under any compatible version.
#[derive(Clone, Copy)]
pub struct Interface {
    pub name: &'static str,
    pub version: &'static str,
}

impl std::fmt::Display for Interface {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "mehman:guest/{}@{}", self.name, self.version)
    }
}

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
        let prepared = Linker::new(&engine.wasmtime).instantiate_pre(&component).map_err(|error| {
            anyhow!("a module may import nothing; build it for wasm32-unknown-unknown, without WASI: {error}")
        })?;
        Ok(Self { name, sha256, origin, bytes, engine: engine.clone(), prepared, trap_score: AtomicU32::new(0) })
    }

    pub fn is_built_in(&self) -> bool {
        self.origin == BUILT_IN
    }

    pub fn exports(&self, interface: Interface) -> bool {
        self.prepared.component().get_export_index(None, &*interface.to_string()).is_some()
    }

    pub fn keeps_trapping(&self) -> bool {
        self.trap_score.load(Ordering::Relaxed) >= ROLLBACK_SCORE
    }

    pub fn forget_traps(&self) {
        self.trap_score.store(0, Ordering::Relaxed);
    }

    pub(super) fn call<P, R>(&self, interface: Interface, function: &str, parameters: P) -> GuestResult<R>
    where
        P: ComponentNamedList + Lower,
        (R,): ComponentNamedList + Lift + 'static,
    {
        let result = self.instantiate::<P, R>(interface, function).and_then(|(mut store, function)| {
            function.call(&mut store, parameters).map_err(|error| self.explain(&error))
        });
        let rescore = |score: u32| match result {
            _ if score >= ROLLBACK_SCORE => None,
            Ok(_) => score.checked_sub(1),
            Err(_) => Some(score + TRAP_POINTS),
        };
        _ = self.trap_score.fetch_update(Ordering::Relaxed, Ordering::Relaxed, rescore);
        Ok(result.map_err(|error| GuestError::Failed(format!("{self} failed in {function}: {error}")))?.0)
    }

    /// Also proves that the function is there, with the types of `wit/`.
    pub(super) fn instantiate<P, R>(&self, interface: Interface, function: &str) -> Result<Instance<P, R>>
    where
        P: ComponentNamedList + Lower,
        (R,): ComponentNamedList + Lift,
    {
        let (component, interface) = (self.prepared.component(), interface.to_string());
        let instance_index = component.get_export_index(None, &*interface);
        ensure!(instance_index.is_some(), "it does not export {interface}");
        let index = component.get_export_index(instance_index.as_ref(), function);
        let index = index.with_context(|| format!("its {interface} lacks the function {function}"))?;
        let mut store = self.engine.store();
        let instance = self.prepared.instantiate(&mut store).map_err(|error| self.explain(&error))?;
        let typed = instance.get_typed_func(&mut store, index);
        Ok((store, typed.map_err(|error| anyhow!("its {function} has other types than in {interface}: {error:#}"))?))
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

/// A compiler's core module carries its WIT in a custom section, which is all that a component needs.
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
