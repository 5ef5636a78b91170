//! Confining processes to one core, so that their times can be compared.
//!
//! A process tends to stay on its core, and one core can be half as fast as another for seconds,
//! when its sibling is busy. Only Linux is supported; elsewhere, these calls do nothing. A call that
//! fails only leaves the times noisier, so its error is ignored.

#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// The cores that a thread may run on. A new process inherits them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Affinity(#[cfg(target_os = "linux")] Option<CpuSet>);

#[cfg(target_os = "linux")]
impl Affinity {
    /// That of the calling thread.
    pub fn get_current() -> Self {
        Self(sched_getaffinity(None).ok())
    }

    fn from_current_core() -> Self {
        let (mut cores, core) = (CpuSet::new(), sched_getcpu());
        Self((core < CpuSet::MAX_CPU).then(|| cores.set(core)).map(|()| cores))
    }

    /// Gives it to each thread of a process.
    pub fn apply_to_process(&self, process_id: u32) {
        let Some(cores) = &self.0 else { return };
        let threads = std::fs::read_dir(format!("/proc/{process_id}/task")).into_iter().flatten();
        let ids = threads.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        for id in ids.filter_map(Pid::from_raw) {
            _ = sched_setaffinity(Some(id), cores);
        }
    }
}

#[cfg(not(target_os = "linux"))]
#[expect(missing_docs, reason = "these stand for the Linux methods")]
impl Affinity {
    pub fn get_current() -> Self {
        Self()
    }

    fn from_current_core() -> Self {
        Self()
    }

    pub fn apply_to_process(&self, _process_id: u32) {}
}

/// Calls `work` with this process confined to one core.
pub(crate) fn run_on_one_core<T>(work: impl FnOnce() -> T) -> T {
    let original = Affinity::get_current();
    Affinity::from_current_core().apply_to_process(std::process::id());
    let result = work();
    original.apply_to_process(std::process::id());
    result
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn affinity_is_one_core_and_then_restored() {
        let original = Affinity::get_current();
        assert_eq!(run_on_one_core(Affinity::get_current).0.unwrap().count(), 1);
        assert_eq!(Affinity::get_current(), original);
    }
}
