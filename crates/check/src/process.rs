//! A child process with a timeout and a limit on its output, which is killed when dropped.

use std::{
    io::{self, Read},
    process::{Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex, Weak,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use waterjug_formats::decode;
use waterjug_harness::{Affinity, lock};

use crate::{input::Input, process_group::ProcessGroup};

/// The maximum output that is read for one puzzle.
pub(crate) const MAX_OUTPUT_BYTES: usize = 8 << 20;
/// Java prints 1,024 stack frames after the line that names the error.
const STDERR_BYTES_KEPT: usize = 256 << 10;
const PIPE_THREAD_STACK_BYTES: usize = 128 << 10;
/// The first wait for a process that has closed its output to end. Each is twice the one before.
const INITIAL_BACKOFF: Duration = Duration::from_micros(50);
/// The interval at which to check whether a process has ended while something still holds its output open.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How long to wait for the pipes of a process that has been killed.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(500);

/// Why reading stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopReason {
    Timeout,
    OutputLimitExceeded,
    /// The process ended. All its output has been read.
    Ended(ExitStatus),
}

pub(crate) struct Process {
    group: ProcessGroup,
    /// The affinity that it inherited or was last given.
    affinity: Affinity,
    /// Its input, until that is closed.
    input: Option<Input>,
    chunks: Receiver<Vec<u8>>,
    /// Output that has arrived and not been taken.
    output: Vec<u8>,
    pub(crate) max_output_bytes: usize,
    /// The end of what it has written to standard error.
    stderr: Arc<Mutex<Vec<u8>>>,
    /// Disconnects once all of that has been read.
    stderr_closed: Receiver<()>,
}

impl Process {
    pub(crate) fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(command)?;
        let stdin = group.get_leader().stdin().take().expect("stdin is piped");
        let stdout = group.get_leader().stdout().take().expect("stdout is piped");
        let errors = group.get_leader().stderr().take().expect("stderr is piped");
        let (chunk_sender, chunks) = mpsc::sync_channel(4);
        let (closed_sender, stderr_closed) = mpsc::channel();
        let stderr = Arc::<Mutex<Vec<u8>>>::default();
        let tail = Arc::downgrade(&stderr);

        // Each pipe has a thread, since a program that does not use it can block it indefinitely.
        let spawn = || thread::Builder::new().stack_size(PIPE_THREAD_STACK_BYTES);
        let input = Some(Input::new(stdin, spawn())?);
        spawn()
            .spawn(move || iter_chunks(stdout).try_for_each(|chunk| chunk_sender.send(chunk)))?;
        spawn().spawn(move || {
            keep_tail(errors, &tail);
            drop(closed_sender);
        })?;
        let (output, max_output_bytes) = (Vec::new(), MAX_OUTPUT_BYTES);
        let affinity = Affinity::get_current();
        Ok(Self { group, affinity, input, chunks, output, max_output_bytes, stderr, stderr_closed })
    }

    /// Moves it to the caller's cores if those have changed, as if it were started now.
    pub(crate) fn inherit_affinity(&mut self) {
        let affinity = Affinity::get_current();
        if std::mem::replace(&mut self.affinity, affinity) != affinity {
            affinity.apply_to_process(self.group.get_leader().id());
        }
    }

    /// Writes to its input, without waiting for it to read.
    pub(crate) fn send(&self, text: &str) {
        if let Some(input) = &self.input {
            input.send(text);
        }
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// Collects output until `is_complete` accepts the newest part, or reading stops early.
    pub(crate) fn read_until(
        &mut self,
        timeout: Duration,
        is_complete: impl Fn(&[u8]) -> bool,
    ) -> Result<(), StopReason> {
        let deadline = Instant::now() + timeout;
        let mut checked = 0;
        let mut backoff = INITIAL_BACKOFF;
        let mut stop = None;
        loop {
            if self.output.len() > self.max_output_bytes {
                return Err(StopReason::OutputLimitExceeded);
            }
            if is_complete(&self.output[checked..]) {
                return Ok(());
            }
            // Output that came with the end, or at the last moment, has now been tested.
            if let Some(stop) = stop {
                return Err(stop);
            }
            checked = self.output.len();

            let left = deadline.saturating_duration_since(Instant::now());
            stop = left.is_zero().then_some(StopReason::Timeout);
            let received = self.chunks.recv_timeout(left.min(POLL_INTERVAL));
            if let Ok(chunk) = &received {
                self.output.extend(chunk);
            } else if let Ok(Some(status)) = self.group.get_leader().try_wait() {
                self.drain();
                stop = Some(StopReason::Ended(status));
            } else if received == Err(RecvTimeoutError::Disconnected) {
                // Its output is closed, so it is probably about to end.
                thread::sleep(backoff.min(left));
                backoff = POLL_INTERVAL.min(backoff * 2);
            }
        }
    }

    pub(crate) fn take_output(&mut self) -> String {
        decode(&std::mem::take(&mut self.output))
    }

    /// Takes in whatever output has arrived, without waiting.
    pub(crate) fn poll(&mut self) {
        self.output.extend(self.chunks.try_recv().unwrap_or_default());
    }

    /// Kills the children that an ended process left behind, and reads what is still in its pipes.
    fn drain(&mut self) {
        self.group.kill();
        let deadline = Instant::now() + DRAIN_TIMEOUT;
        let left = || deadline.saturating_duration_since(Instant::now());
        while self.output.len() <= self.max_output_bytes && !left().is_zero() {
            let Ok(chunk) = self.chunks.recv_timeout(left()) else { break };
            self.output.extend(chunk);
        }
        self.stderr_closed.recv_timeout(left()).ok();
    }

    /// The end of what it wrote to standard error.
    pub(crate) fn stderr(&self) -> String {
        String::from_utf8_lossy(&lock(&self.stderr)).into_owned()
    }
}

pub(crate) fn has_line(output: &[u8]) -> bool {
    output.contains(&b'\n')
}

/// Keeps the last bytes of a pipe in `tail`, while that has an owner.
fn keep_tail(pipe: impl Read, tail: &Weak<Mutex<Vec<u8>>>) {
    for chunk in iter_chunks(pipe) {
        let Some(tail) = tail.upgrade() else { return };
        let mut tail = lock(&tail);
        tail.extend(chunk);
        let excess = tail.len().saturating_sub(STDERR_BYTES_KEPT);
        tail.drain(..excess);
    }
}

/// The chunks of bytes that a pipe yields until it closes.
fn iter_chunks(mut pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut buffer = vec![0; 1 << 14];
    std::iter::from_fn(move || {
        let length = pipe.read(&mut buffer).ok()?;
        (length > 0).then(|| buffer[..length].to_vec())
    })
}
