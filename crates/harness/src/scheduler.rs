//! Running tasks in parallel, and consuming their results in order.

use std::{
    collections::VecDeque,
    sync::{Mutex, MutexGuard, PoisonError, mpsc},
};

use crate::memory::BUDGET_BYTES;

/// How many tasks for each thread may be in flight, so that one slow task leaves no thread idle.
const TASKS_PER_THREAD: usize = 8;

/// Calls `work` on each task on a pool of threads, and `consume` on the results in the order of the
/// tasks, until it fails. Each task comes with the bytes that it may allocate, and those in flight
/// stay within the memory budget.
pub(crate) fn run_in_order<Task: Send, T: Send, E>(
    tasks: impl Iterator<Item = (Task, u64)>,
    thread_count: usize,
    work: impl Fn(Task) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    // If the system refuses that many threads, one does the same work.
    let build_pool = |count| rayon::ThreadPoolBuilder::new().num_threads(count).build();
    let pool =
        build_pool(thread_count.max(1)).or_else(|_| build_pool(1)).expect("one thread can start");
    let max_in_flight = TASKS_PER_THREAD * pool.current_num_threads();
    let work = &work;

    pool.in_place_scope_fifo(|scope| {
        let mut tasks = tasks.peekable();
        let mut in_flight = VecDeque::new();
        let mut free_bytes = BUDGET_BYTES;
        loop {
            while let Some((task, bytes)) =
                tasks.next_if(|&(_, bytes)| in_flight.len() < max_in_flight && bytes <= free_bytes)
            {
                let (sender, receiver) = mpsc::sync_channel(1);
                free_bytes -= bytes;
                in_flight.push_back((receiver, bytes));
                scope.spawn_fifo(move |_| drop(sender.send(work(task))));
            }
            let Some((oldest, bytes)) = in_flight.pop_front() else { return Ok(()) };
            consume(oldest.recv().expect("a task has no result only if its thread panicked"))?;
            free_bytes += bytes;
        }
    })
}

/// Calls `work` on each task, on `thread_count` threads.
pub(crate) fn run_all<Task: Send>(
    tasks: impl Iterator<Item = Task>,
    thread_count: usize,
    work: impl Fn(Task) + Sync,
) {
    let Ok(()) = run_in_order(tasks.map(|task| (task, 0)), thread_count, work, Ok::<(), !>);
}

/// Locks a mutex even after a panic on another thread, which ends the run by itself.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
