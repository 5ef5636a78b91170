//! A child's standard input, to which a checker can write without ever being blocked.

use std::{
    io::{self, Write},
    process::ChildStdin,
    sync::{
        Arc,
        mpsc::{self, Sender},
    },
    thread,
};

/// Dropping it closes the pipe, once all that was sent has been written.
pub(crate) struct Input {
    pipe: Arc<ChildStdin>,
    /// What a thread is to write. Each text holds the pipe open until it has been written.
    queue: Sender<(Arc<ChildStdin>, String)>,
}

impl Input {
    /// `writer` becomes the thread that waits for a program that is slow to read, or never does.
    pub(crate) fn new(pipe: ChildStdin, writer: thread::Builder) -> io::Result<Self> {
        let (queue, texts) = mpsc::channel::<(Arc<ChildStdin>, String)>();
        writer.spawn(move || texts.iter().for_each(|(pipe, text)| write(&pipe, &text)))?;
        Ok(Self { pipe: Arc::new(pipe), queue })
    }

    pub(crate) fn send(&self, text: &str) {
        // Waking the thread takes longer than a quick program's answer, so it is spared if it can be.
        let is_queue_empty = Arc::strong_count(&self.pipe) == 1;
        if is_queue_empty && is_writable(&self.pipe, text.len()) {
            write(&self.pipe, text);
        } else {
            self.queue.send((Arc::clone(&self.pipe), text.to_owned())).ok();
        }
    }
}

fn write(mut pipe: &ChildStdin, text: &str) {
    // A program that closes its input without reading it is not at fault for that.
    pipe.write_all(text.as_bytes()).ok();
}

#[cfg(unix)]
fn is_writable(pipe: &ChildStdin, bytes: usize) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    /// A pipe that is ready for writing takes `PIPE_BUF` bytes, which is at least this many.
    const MIN_PIPE_BUF: usize = 512;
    let no_wait = Timespec::default();
    bytes <= MIN_PIPE_BUF && poll(&mut [PollFd::new(pipe, PollFlags::OUT)], Some(&no_wait)) == Ok(1)
}

#[cfg(not(unix))]
fn is_writable(_: &ChildStdin, _: usize) -> bool {
    false
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    /// Nobody reads the output of `cat` at first, so both its pipes fill up.
    #[test]
    fn more_than_a_pipe_holds_is_sent_at_once_and_arrives_in_order() {
        let mut cat =
            Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let input = Input::new(cat.stdin.take().unwrap(), thread::Builder::new()).unwrap();
        let lines: Vec<String> = (0..100_000).map(|number| format!("{number}\n")).collect();
        for line in &lines {
            input.send(line);
        }
        drop(input);
        assert!(cat.wait_with_output().unwrap().stdout == lines.concat().as_bytes());
    }
}
