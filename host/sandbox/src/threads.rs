//! The threads that run guests, apart from the async ones.

use std::sync::LazyLock;

use tokio::runtime::{Builder, Runtime};
use tokio_util::task::AbortOnDropHandle;

/// A request takes many short steps in the network's and the store's threads. If each waited for a guest's time slice to
/// end, requests would be late while a core stood idle. So guests run at this lower priority.
const NICENESS: i32 = 10;

/// A runtime that is used only for its pool of threads. The main runtime's pool would deal the calls round dozens of
/// threads, each with a cold stack and heap.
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

/// Runs `work` in its turn. If the future is dropped before then, the work is not begun.
pub async fn run<R: Send + 'static>(work: impl FnOnce() -> R + Send + 'static) -> R {
    let task = AbortOnDropHandle::new(POOL.spawn_blocking(work));
    task.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}
