//! A program together with every process that it starts, so that all can be killed at once.
//!
//! It is a process group on Unix, and a job object on Windows.

use std::{io, process::Command, sync::Mutex};

use process_wrap::std::{ChildWrapper, CommandWrap};
use waterjug_harness::lock;

/// The process id of each live group's leader.
static LEADER_IDS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// Dropping it kills every process in the group.
pub(crate) struct ProcessGroup {
    child: Box<dyn ChildWrapper>,
    is_killed: bool,
}

impl ProcessGroup {
    /// Starts `command` as the leader of a new group.
    pub(crate) fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::KillOnDrop).wrap(process_wrap::std::JobObject);
        // The lock is held during the spawn, so that a signal cannot miss the new group.
        let mut leader_ids = lock(&LEADER_IDS);
        let child = command.spawn()?;
        leader_ids.push(child.id());
        Ok(Self { child, is_killed: false })
    }

    /// The program itself, without the processes that it has started.
    pub(crate) fn get_leader(&mut self) -> &mut dyn ChildWrapper {
        self.child.inner_mut()
    }

    /// Kills the group, only once, since the system may then reuse its id.
    pub(crate) fn kill(&mut self) {
        if !std::mem::replace(&mut self.is_killed, true) {
            // It fails only if the group has already ended.
            self.child.start_kill().ok();
            lock(&LEADER_IDS).retain(|&id| id != self.child.id());
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        // The leader may have left its group. These fail only if it has already been reaped.
        self.get_leader().start_kill().ok();
        self.get_leader().wait().ok();
    }
}

/// Makes SIGINT, SIGTERM and SIGHUP kill every program being checked, and then end this process.
/// The terminal does not signal those programs itself, since they are in groups of their own. An
/// ignored SIGHUP, as under `nohup`, stays ignored.
#[cfg(unix)]
pub fn kill_programs_on_signal() -> io::Result<()> {
    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Reading a signal's disposition takes unsafe code, but a child inherits it.
    let shell = Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    let is_hangup_ignored = shell.is_ok_and(|status| status.success());
    let handled = [SIGINT, SIGTERM].into_iter().chain((!is_hangup_ignored).then_some(SIGHUP));
    let mut signals = signal_hook::iterator::Signals::new(handled)?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // The lock is held until the exit, so that no other program starts.
            let leader_ids = lock(&LEADER_IDS);
            for leader in leader_ids.iter().filter_map(|id| Pid::from_raw(id.cast_signed())) {
                kill_process_group(leader, Signal::KILL).ok();
            }
            // A shell reports a process that a signal ended with this code.
            std::process::exit(128 + signal);
        }
    })?;
    Ok(())
}

/// Makes the programs being checked end with this process. Windows needs no handler for that, since
/// it closes a process's job objects however the process ends.
#[cfg(windows)]
pub fn kill_programs_on_signal() -> io::Result<()> {
    Ok(())
}
