//! A table that is hashed while it is nearly empty, and an array afterwards.

use rustc_hash::FxHashMap;

/// An array this small is used from the first cell.
const EAGER_BYTES: u64 = 8 << 10;
/// An array this small stays in the cache, where it is quick to zero.
const CACHED_BYTES: u64 = 4 << 20;
/// Zeroing this many bytes takes about as long as a search spends hashing one cell, which it looks
/// up many times. The first is for an array in the cache, and the second for any other.
const CACHED_BYTES_PER_CELL: u64 = 4096;
const BYTES_PER_CELL: u64 = 192;
/// A larger array is never made.
pub(crate) const MAX_BYTES: u64 = 256 << 20;

/// An array of zeros, which is a hash table until the cost of a real array is amortised.
///
/// A search is about twice as fast with an array, but zeroing it would dominate a shallow search of
/// a huge space. So the array is allocated once the work done is in proportion to its size.
#[derive(Clone, Debug, Default)]
pub struct SparseArray<V> {
    /// The first cells, or all of them. The rest are hashed.
    array: Vec<V>,
    hashed: FxHashMap<u64, V>,
    length: u64,
    /// The number of hashed cells at which the array replaces the table.
    max_hashed_count: u64,
}

#[expect(clippy::cast_possible_truncation, reason = "only an index within the array is cast")]
impl<V: Copy + Default> SparseArray<V> {
    /// Makes it `length` zeros.
    #[inline]
    pub fn reset(&mut self, length: u64) {
        self.array.clear();
        // Clearing takes time in proportion to a table's capacity, so unused capacity is freed.
        if let hashed_count @ 1.. = self.hashed.len() {
            self.hashed.clear();
            self.hashed.shrink_to(2 * hashed_count + 64);
        }
        self.length = length;
        self.max_hashed_count = match length.saturating_mul(size_of::<V>() as u64) {
            bytes if bytes <= EAGER_BYTES => 0,
            bytes if bytes <= CACHED_BYTES => bytes / CACHED_BYTES_PER_CELL,
            bytes if bytes <= MAX_BYTES => bytes / BYTES_PER_CELL,
            _ => u64::MAX,
        };
        if self.max_hashed_count == 0 {
            self.array.resize(length as usize, V::default());
        }
    }

    /// Makes every cell zero again, keeping the array if it has one.
    pub(crate) fn clear(&mut self) {
        self.array.fill(V::default());
        self.hashed.clear();
    }

    /// The cell at `index`.
    #[inline(always)]
    pub fn get(&self, index: u64) -> V {
        if index < self.array.len() as u64 {
            self.array[index as usize]
        } else {
            self.get_hashed(index)
        }
    }

    #[cold]
    #[inline(never)]
    fn get_hashed(&self, index: u64) -> V {
        self.hashed.get(&index).copied().unwrap_or_default()
    }

    /// Every cell that has been set, and some that are still zero.
    pub(crate) fn values(&self) -> impl Iterator<Item = V> {
        self.array.iter().chain(self.hashed.values()).copied()
    }

    /// The cells that are not hashed.
    #[inline]
    pub(crate) fn as_array(&self) -> &[V] {
        &self.array
    }

    /// The cell at `index`, to read or to set.
    #[inline(always)]
    pub fn get_mut(&mut self, index: u64) -> &mut V {
        if index < self.array.len() as u64 {
            &mut self.array[index as usize]
        } else {
            self.get_mut_hashed(index)
        }
    }

    #[cold]
    #[inline(never)]
    fn get_mut_hashed(&mut self, index: u64) -> &mut V {
        if self.hashed.is_empty() && index == self.array.len() as u64 {
            // Cells that are used in order, as those of interned states are, need no hashing.
            self.array.push(V::default());
        } else if (self.hashed.len() as u64) < self.max_hashed_count {
            return self.hashed.entry(index).or_default();
        } else {
            self.array.resize(self.length as usize, V::default());
            for (index, value) in self.hashed.drain() {
                self.array[index as usize] = value;
            }
        }
        &mut self.array[index as usize]
    }
}
