//! Wasmtime, set up with the caps that every guest runs under.

use std::time::Duration;

use anyhow::Result;
use wasmtime::{Config, Enabled, PoolingAllocationConfig, ResourceLimiter, Store};

/// The limit on a guest's memory. It has room for a 64 MiB sitemap, its text and its entries.
const MEMORY_BYTES: usize = 256 << 20;
pub const RESULT_BYTES: usize = 64 << 20;
const TABLE_ELEMENTS: usize = 100_000;
const TICK: Duration = Duration::from_millis(100);
/// How much of a guest's memory stays resident between calls. Clearing this much is cheaper than faulting it in again,
/// and most pages need less.
const RESIDENT_BYTES: usize = 8 << 20;
/// The pool has two memories for each call, because a page goes through two modules in turn, and a memory that last
/// served the same module is much cheaper to set up.
const MEMORIES_PER_CALL: u32 = 2;

#[derive(Clone)]
pub struct Engine {
    pub wasmtime: wasmtime::Engine,
    pub time_limit: Duration,
}

impl Engine {
    /// `calls` is how many guests may run at once.
    pub fn new(calls: usize, time_limit: Duration) -> Result<Self> {
        // The pooling allocator reserves gigabytes of address space, which `ulimit -v` may deny, so there is a fallback
        // without it.
        let wasmtime = wasmtime::Engine::new(base().allocation_strategy(pool(calls as u32)))
            .or_else(|_| wasmtime::Engine::new(base().memory_reservation(MEMORY_BYTES as u64).memory_guard_size(0)))?;
        let weak = wasmtime.weak();
        std::thread::spawn(move || {
            while weak.upgrade().map(|engine| engine.increment_epoch()).is_some() {
                std::thread::sleep(TICK);
            }
        });
        Ok(Self { wasmtime, time_limit })
    }

    pub fn store(&self) -> Store<Limits> {
        let mut store = Store::new(&self.wasmtime, Limits);
        store.limiter(|limits| limits);
        store.set_epoch_deadline(self.time_limit.div_duration_f64(TICK) as u64 + 1);
        store.set_hostcall_fuel(RESULT_BYTES);
        store
    }
}

#[derive(Debug, thiserror::Error)]
#[error("it needs more than {} MiB of memory", MEMORY_BYTES >> 20)]
pub struct OutOfMemory;

/// The resource limits of a call. Passing the memory limit ends the call with an error, because a guest that was only
/// refused its memory would trap without saying why.
pub struct Limits;

impl ResourceLimiter for Limits {
    fn memory_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        if desired <= MEMORY_BYTES { Ok(true) } else { Err(OutOfMemory.into()) }
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        Ok(desired <= TABLE_ELEMENTS)
    }

    fn memories(&self) -> usize {
        1
    }

    fn tables(&self) -> usize {
        4
    }
}

fn base() -> Config {
    let mut config = Config::new();
    config
        .epoch_interruption(true)
        .wasm_backtrace_max_frames(None)
        .native_unwind_info(false)
        .generate_address_map(false)
        .cache(super::cache::open());
    config
}

fn pool(calls: u32) -> PoolingAllocationConfig {
    let mut pool = PoolingAllocationConfig::new();
    pool.total_component_instances(calls)
        .total_memories(MEMORIES_PER_CALL * calls)
        .total_tables(4 * calls)
        .total_core_instances(20 * calls);
    pool.max_memory_size(MEMORY_BYTES).table_elements(TABLE_ELEMENTS);
    pool.linear_memory_keep_resident(RESIDENT_BYTES).table_keep_resident(64 << 10).pagemap_scan(Enabled::Auto);
    pool
}
