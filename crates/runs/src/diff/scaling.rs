//! What changed between the scaling benchmarks of two runs.

use super::Diff;
use crate::{Run, RunError, Slowdown, Timing};

impl Diff {
    pub(super) fn add_scaling(&mut self, old: &Run, new: &Run) -> Result<(), RunError> {
        let manifest = new.manifest();
        self.scaling_failure_count = manifest.scaling.map_or(0, |scaling| scaling.failed);
        if manifest.programs.is_empty() {
            return Ok(());
        }
        let (old_timings, new_timings) = (old.read_scaling_timings()?, new.read_scaling_timings()?);
        let mut has_smaller_limit = false;
        for name in manifest.programs.keys() {
            let all = Slowdown::list((name, &old_timings), (name, &new_timings));
            let by_jugs = all.chunk_by(|smaller, larger| smaller.jugs == larger.jugs);
            self.slowdowns.extend(by_jugs.filter_map(<[Slowdown]>::last).cloned());
            if let Some(limit) = self.tolerances.max_slowdown
                && !all.last().is_some_and(|slowdown| slowdown.is_evidence(Some(limit)))
            {
                self.uncompared_programs.push(name.clone());
            }
            let find_max_size = |timings: &[Timing]| {
                timings.iter().filter(|it| it.algorithm == *name).filter_map(|it| it.rung).max()
            };
            has_smaller_limit |= find_max_size(&new_timings) < find_max_size(&old_timings);
        }
        // A program may have a limit on size, which is a regression only if it has fallen.
        if !has_smaller_limit {
            self.scaling_failure_count = 0;
        }
        Ok(())
    }
}
