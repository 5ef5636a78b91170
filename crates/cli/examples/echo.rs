//! Prints its arguments. The manual uses `echo` as the simplest solver, but on Windows that is no
//! program, so the tests use this one there.

fn main() {
    println!("{}", std::env::args().skip(1).collect::<Vec<_>>().join(" "));
}
