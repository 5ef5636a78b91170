//! The time and memory to judge an output near the limit on its size. Each kind of output is judged
//! in a process of its own, so that its peak memory is its own.

use std::{env, fs, process::Command, time::Instant};

use waterjug_answers::{Dialect, Expect, read_answer};
use waterjug_model::{Cost, Puzzle, format_thousands};
use waterjug_verify::{Case, Reference, verify_claim};

/// `check` refuses a longer output.
const MAX_OUTPUT_BYTES: usize = 8 << 20;

/// A description, and the function from an index to that line.
type OutputKind = (&'static str, fn(usize) -> String);

const KINDS: [OutputKind; 5] = [
    ("states", |index| ["0 0", "7 0"][index % 2].to_owned()),
    ("moves", |index| ["fill A", "empty A"][index % 2].to_owned()),
    ("one word, repeated", |_| "try".to_owned()),
    ("numbered moves", |index| format!("{}. {}", index + 1, ["fill A", "empty A"][index % 2])),
    ("states that all differ", |index| format!("{} {}", index / 1000, index % 1000)),
];

fn measure(&(description, create_line): &OutputKind) {
    let mut output = String::new();
    for line in (0..).map(create_line) {
        if output.len() + line.len() >= MAX_OUTPUT_BYTES {
            break;
        }
        output.extend([&line, "\n"]);
    }
    let case = Case::new(Puzzle::classic(&[7, 5], 2).expect("a valid puzzle"), None);

    let start_time = Instant::now();
    let claim = read_answer(&output, &case, &Dialect::default(), Expect::AnyAnswer).claim;
    let mut reference = Reference::new(case.puzzle.setup());
    let finding = claim.map(|claim| verify_claim(&case, Some(Cost::Moves), claim, &mut reference));
    let seconds = start_time.elapsed().as_secs_f64();

    let verdict = finding.map_or("unreadable", |finding| finding.verdict.name());
    let memory = read_peak_megabytes().map_or_default(|megabytes| format!("{megabytes} MB"));
    let line_count = format_thousands(output.lines().count());
    println!("| {description} | {line_count} | `{verdict}` | {seconds:.1} s | {memory} |");
}

/// Only Linux reports it.
fn read_peak_megabytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024 / 1_000_000)
}

fn main() -> std::io::Result<()> {
    if let Some(index) = env::args().find_map(|argument| argument.parse::<usize>().ok()) {
        measure(&KINDS[index]);
        return Ok(());
    }
    println!("| Output | Lines | Verdict | Time | Memory |\n| --- | ---: | --- | ---: | ---: |");
    for index in 0..KINDS.len() {
        assert!(Command::new(env::current_exe()?).arg(index.to_string()).status()?.success());
    }
    Ok(())
}
