//! The cache folder of compiled modules. If it cannot be written, the modules are compiled at every start.

use std::path::PathBuf;
use std::sync::Once;

use wasmtime::{Cache, CacheConfig};

fn folder(name: &str) -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("mehman").join(name))
}

pub fn open() -> Option<Cache> {
    let mut config = CacheConfig::new();
    config.with_directory(folder("compiled")?);
    // Recompression of much-used entries is turned off, because it costs seconds of CPU in some later run.
    config.with_optimized_compression_usage_counter_threshold(u64::MAX);
    Cache::new(config).ok()
}

/// Tells the user why this start is slow. Wasmtime cannot be asked what its cache holds, so a marker file records each
/// module that has been compiled.
pub fn announce_first_compilation(sha256: &str) {
    static NOTICE: Once = Once::new();
    let Some(marks) = folder("started").filter(|marks| !marks.join(sha256).exists()) else { return };
    NOTICE
        .call_once(|| tracing::info!("Compiling the built-in modules. This takes some seconds, the first time only."));
    _ = std::fs::create_dir_all(&marks).and_then(|()| std::fs::write(marks.join(sha256), ""));
}
