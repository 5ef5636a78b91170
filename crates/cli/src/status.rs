//! What a command is doing, shown on stderr whenever a terminal would otherwise be silent.
//!
//! A command only sets its current activity. A thread of this module decides when that is worth showing,
//! and [`console`](crate::console) takes it away before anything is printed.

use std::{
    io::{self, IsTerminal},
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use waterjug_harness::lock;
use waterjug_model::{Progress, format_thousands};

/// Nothing is shown until the terminal has been quiet for this long.
const IDLE_DELAY: Duration = Duration::from_millis(600);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// It is `None` while there is nothing to show, and always if stderr is not a terminal.
static STATUS: Mutex<Option<Status>> = Mutex::new(None);

struct Status {
    activity: &'static str,
    start_time: Instant,
    /// The puzzles done and their total, for work that is counted.
    puzzles: Option<(u64, u64)>,
    /// What follows the activity. It may have several lines.
    detail: String,
    idle_since: Instant,
    /// What is on the screen. Dropping it clears that.
    drawn: Option<ProgressBar>,
}

/// Runs `command`, and shows its status meanwhile.
pub fn run_with_status<T>(command: impl FnOnce() -> T) -> T {
    if io::stderr().is_terminal() {
        *lock(&STATUS) = Some(Status::new("Working", Instant::now()));
        let redraw = || loop {
            thread::sleep(REDRAW_INTERVAL);
            update_status(Status::draw);
        };
        // If there is no thread to spare, the command does its work without a status.
        thread::Builder::new().spawn(redraw).ok();
    }
    let result = command();
    *lock(&STATUS) = None;
    result
}

/// Says what the command does from now on, such as "Timing".
pub fn begin(activity: &'static str) {
    update_status(|status| *status = Status::new(activity, status.idle_since));
}

/// As [`begin`], for work on `total` puzzles, of which some may be `done` already.
pub fn begin_counted(activity: &'static str, done: u64, total: u64) {
    begin(activity);
    update_status(|status| status.puzzles = Some((done, total)));
}

/// Counts more puzzles as done.
pub fn advance(puzzles: u64) {
    update_status(|status| {
        status.puzzles = status.puzzles.map(|(done, total)| (done + puzzles, total));
    });
}

/// Shows some lines under the activity. They are made only if there is a terminal to show them.
pub fn show_lines(lines: impl FnOnce() -> String) {
    update_status(|status| status.detail = format!("\n{}", lines().trim_end()));
}

/// Shows how far a search has come. It is for [`waterjug_model::Options::on_progress`].
pub fn show_search(progress: Progress) {
    update_status(|status| {
        status.detail = format!(
            ": {} of at most {} states, {} expanded",
            format_thousands(progress.stored),
            format_thousands(progress.max_states),
            format_thousands(progress.expanded)
        );
    });
}

/// Keeps the status off the screen while the terminal is used for something else.
pub fn suspend<T>(use_terminal: impl FnOnce() -> T) -> T {
    let mut status = lock(&STATUS);
    let Some(status) = status.as_mut() else { return use_terminal() };
    status.drawn = None;
    let result = use_terminal();
    status.idle_since = Instant::now();
    result
}

fn update_status(edit: impl FnOnce(&mut Status)) {
    lock(&STATUS).as_mut().map(edit);
}

impl Status {
    fn new(activity: &'static str, idle_since: Instant) -> Self {
        let start_time = Instant::now();
        Self { activity, start_time, puzzles: None, detail: String::new(), idle_since, drawn: None }
    }

    fn draw(&mut self) {
        if self.idle_since.elapsed() < IDLE_DELAY {
            return;
        }
        let bar = self.drawn.get_or_insert_with(|| {
            let template = match self.puzzles {
                Some(_) => "{msg} {bar:24} {human_pos}/{human_len} puzzles, ETA {eta}",
                None => "{msg}",
            };
            let style = ProgressStyle::with_template(template).expect("the template is a constant");
            let (done, total) = self.puzzles.unwrap_or_default();
            let bar = ProgressBar::new(total).with_style(style).with_position(done);
            // The puzzles that were done before it appeared must not count towards its speed.
            bar.reset_eta();
            bar.with_finish(ProgressFinish::AndClear)
        });
        bar.set_position(self.puzzles.unwrap_or_default().0);
        let seconds = self.start_time.elapsed().as_secs();
        bar.set_message(format!("{} ({seconds} s){}", self.activity, self.detail));
    }
}
