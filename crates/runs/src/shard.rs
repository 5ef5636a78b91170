//! Dividing a sweep's puzzles among several runs.

use serde::{Deserialize, Serialize};

/// One of several parts of a sweep. The puzzles are assigned in blocks, one to each shard in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Which shard, from 1.
    pub index: u64,
    pub count: u64,
    /// The puzzles in a block.
    pub block: u64,
}

impl Shard {
    /// Shard `index` of `count`, for a sweep of `puzzles`. Blocks are small enough that each shard
    /// gets many, and otherwise large, since a block's targets share one reference.
    pub fn new(index: u64, count: u64, puzzles: u64) -> Self {
        Self { index, count, block: (puzzles / count.saturating_mul(64)).clamp(1, 1024) }
    }

    /// The index of the shard that gets the sweep's puzzle number `puzzle`, counted from 0.
    pub fn get_owner(self, puzzle: u64) -> u64 {
        puzzle / self.block % self.count + 1
    }

    /// How many of the sweep's `puzzles` this shard gets.
    pub fn count_share(self, puzzles: u64) -> u64 {
        let round = self.block.saturating_mul(self.count);
        let last_round =
            (puzzles % round).saturating_sub(self.block.saturating_mul(self.index - 1));
        puzzles / round * self.block + last_round.min(self.block)
    }
}
