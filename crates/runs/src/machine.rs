//! Describing the machine, for a run's record.

use std::{
    env::{self, consts},
    fs,
    process::Command,
};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    /// The operating system and architecture.
    pub system: String,
    /// The processor's model, or its architecture if the system does not name the model.
    pub cpu: String,
    pub threads: usize,
}

impl Machine {
    pub fn current(threads: usize) -> Self {
        let model = read_cpu_model().unwrap_or_default();
        let cpu = if model.trim().is_empty() { consts::ARCH } else { model.trim() };
        Self { system: format!("{} {}", consts::OS, consts::ARCH), cpu: cpu.to_owned(), threads }
    }
}

fn read_cpu_model() -> Option<String> {
    match consts::OS {
        "macos" => {
            let mut sysctl = Command::new("/usr/sbin/sysctl");
            let output = sysctl.args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
            String::from_utf8(output.stdout).ok()
        }
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        _ => {
            let cpu_info = fs::read_to_string("/proc/cpuinfo").ok()?;
            let line = cpu_info.lines().find(|line| line.starts_with("model name"))?;
            Some(line.split_once(':')?.1.to_owned())
        }
    }
}
