//! What the least water costs in moves, on the puzzles where a verified plan shows it.

use std::collections::BTreeMap;

use waterjug_model::Accumulator;

use super::Findings;

/// Past this many points, they are rounded so that neighbours coincide.
const MAX_POINT_COUNT: usize = 1500;

#[derive(Default)]
pub(crate) struct TradeOff {
    /// By largest capacity, values whose mean is the percentage of puzzles that need extra moves.
    pub(crate) by_capacity: BTreeMap<u128, Accumulator>,
    pub(crate) puzzles: u64,
    /// The extra moves, where there are any.
    pub(crate) extra_moves: Accumulator,
    /// The water saved on those puzzles, against the shortest plan that draws the least.
    pub(crate) water_saved: Accumulator,
    /// The number of puzzles with each pair of extra moves and water saved, whose low bits are cleared.
    pub(crate) points: BTreeMap<[u128; 2], u64>,
    bits_cleared: [u32; 2],
}

impl TradeOff {
    pub(super) fn add(&mut self, capacity: u128, findings: &Findings) {
        let mut all = findings.iter().flatten();
        let Some(least_water) = all.find(|each| each.is_least_water_plan()) else { return };
        let Some(moves) = least_water.costs.moves else { return };
        let Some(fewest) = least_water.best.moves else { return };
        let extra_moves = moves.saturating_sub(fewest);
        self.puzzles += 1;
        self.by_capacity.entry(capacity).or_default().add(if extra_moves > 0 { 100 } else { 0 });
        if extra_moves == 0 {
            return;
        }
        self.extra_moves.add(extra_moves);

        if let Some((more, least)) = least_water.shortest_plan_water.zip(least_water.costs.water) {
            let saved = more.saturating_sub(least);
            self.water_saved.add(saved);
            self.add_point([extra_moves, saved]);
        }
    }

    fn add_point(&mut self, point: [u128; 2]) {
        *self.points.entry(self.round_point(point)).or_default() += 1;
        while self.points.len() > MAX_POINT_COUNT {
            let finer_axis = usize::from(self.count_steps(1) > self.count_steps(0));
            self.bits_cleared[finer_axis] += 1;
            for (point, count) in std::mem::take(&mut self.points) {
                *self.points.entry(self.round_point(point)).or_default() += count;
            }
        }
    }

    fn round_point(&self, point: [u128; 2]) -> [u128; 2] {
        [0, 1].map(|axis| point[axis] >> self.bits_cleared[axis] << self.bits_cleared[axis])
    }

    /// How many steps of the present rounding the points span along an axis.
    fn count_steps(&self, axis: usize) -> u128 {
        self.points.keys().map(|point| point[axis] >> self.bits_cleared[axis]).max().unwrap_or(0)
    }

    pub(crate) fn is_rounded(&self) -> bool {
        self.bits_cleared != [0, 0]
    }
}
