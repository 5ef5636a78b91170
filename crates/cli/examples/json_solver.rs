//! A two-jug solver for `--batch --protocol json`. It reports a time that it does not take, so that
//! tests of timing are deterministic.
//!
//! Usage: `json_solver FACTOR EXPONENT [MAX_CAPACITY]`. Its `elapsed_ns` is FACTOR times the total
//! capacity to the power EXPONENT. Above `MAX_CAPACITY`, it answers that every puzzle is impossible.

use std::{env, error::Error, io};

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The integers that follow `key` in a line of JSON.
fn parse_integers(line: &str, key: &str) -> impl Iterator<Item = u64> {
    let value = line.split_once(key).unwrap_or_default().1;
    value.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<u32> = env::args().flat_map(|argument| argument.parse()).collect();
    let [factor, exponent, ref max_capacity @ ..] = arguments[..] else {
        return Err("expected FACTOR and EXPONENT".into());
    };
    for line in io::stdin().lines() {
        let line = line?;
        let [a, b, ..] = Vec::from_iter(parse_integers(&line, "capacities"))[..] else {
            return Err("expected two capacities".into());
        };
        let target = parse_integers(&line, "target").next().ok_or("expected a target")?;
        let size = a.max(b);
        let is_supported = max_capacity.iter().all(|&max| size <= max.into());
        let is_possible = is_supported && target <= size && target.is_multiple_of(gcd(a, b));
        let status = if is_possible { "solved" } else { "impossible" };
        let elapsed_ns = u64::from(factor) * (a + b).pow(exponent);
        println!(r#"{{"status": "{status}", "expanded": {size}, "elapsed_ns": {elapsed_ns}}}"#);
    }
    Ok(())
}
