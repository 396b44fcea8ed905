//! Guests run on their own pool of threads, so that they do not block the async ones.

use std::sync::LazyLock;

use tokio::runtime::{Builder, Runtime};
use tokio_util::task::AbortOnDropHandle;

/// A request takes many short steps in the network's and the store's threads. If each waited for a guest's time slice to
/// end, requests would be late while a core stood idle. So guests run at this lower priority.
const NICENESS: i32 = 10;

/// This runtime is used only for its blocking pool. The main runtime's pool would spread the calls over dozens of
/// threads, which makes poor use of the CPU's and the allocator's caches.
static POOL: LazyLock<Runtime> = LazyLock::new(|| {
    let mut pool = Builder::new_current_thread();
    // On Linux, `nice` affects only the calling thread.
    pool.max_blocking_threads(count()).thread_name("guest").on_thread_start(|| _ = rustix::process::nice(NICENESS));
    pool.build().expect("a runtime without drivers needs nothing that could fail")
});

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// There is one thread more than there are cores, so that a looping guest never stalls all the rest.
pub fn count() -> usize {
    cores() + 1
}

/// Runs `work` when a guest thread is free. Dropping the future cancels work that has not started.
pub async fn run<R: Send + 'static>(work: impl FnOnce() -> R + Send + 'static) -> R {
    let task = AbortOnDropHandle::new(POOL.spawn_blocking(work));
    task.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}
