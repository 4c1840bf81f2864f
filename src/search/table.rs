//! The transposition table, shared between threads without locks.
//!
//! An entry is two words: the data, and the data XORed with the position's check. If two threads
//! write at once and the words come from different entries, the check fails and the entry is
//! ignored (Hyatt and Mann).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use super::report::INFINITY;
use crate::cpu::prefetch;
use crate::eval::Value;
use crate::game::Key;

/// The table could not be given the memory asked for.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate {mebibytes} MB for Hash: {cause}")]
pub struct OutOfMemory {
    mebibytes: usize,
    cause: std::io::Error,
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    lower: i16,
    upper: i16,
    /// The game's code for the best move, or 0. It is only compared with legal moves.
    pub best: u16,
    depth: u8,
    age: u8,
}

impl Entry {
    /// Records that a search with the window `alpha` to `beta` returned `value`.
    #[inline(always)]
    pub fn new(depth: i32, (alpha, beta): (Value, Value), value: Value, best: u16) -> Self {
        let lower = if value > alpha { value } else { -INFINITY } as i16;
        let upper = if value < beta { value } else { INFINITY } as i16;
        Self { lower, upper, best, depth: depth as u8, age: 0 }
    }

    #[inline(always)]
    pub fn depth(self) -> i32 {
        self.depth.into()
    }

    #[inline(always)]
    pub fn bounds(self) -> (Value, Value) {
        (self.lower.into(), self.upper.into())
    }

    /// What to keep when `self` is found for a position that `old` describes.
    #[inline(always)]
    fn merged(mut self, old: Self) -> Self {
        if self.depth < old.depth {
            return old;
        }
        if self.best == 0 {
            self.best = old.best;
        }
        let (lower, upper) = (self.lower.max(old.lower), self.upper.min(old.upper));
        if self.depth == old.depth && lower <= upper {
            (self.lower, self.upper) = (lower, upper);
        }
        self
    }
}

#[repr(C)]
struct Slot {
    guard: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The tag and the entry.
    #[inline(always)]
    fn load(&self) -> (u64, Entry) {
        let data = self.data.load(Relaxed);
        (self.guard.load(Relaxed) ^ data, bytemuck::cast(data))
    }
}

#[repr(C, align(64))]
struct Bucket([Slot; 4]);

const _: () = assert!(size_of::<Bucket>() == 64);

pub(super) struct Table {
    /// Mapped, not allocated, so that the system supplies zeroed pages as they are first used.
    memory: MmapMut,
    /// The low byte of each tag. Entries of another epoch count as empty, so that clearing the
    /// table is a matter of changing it. Never 0, which zeroed memory has.
    epoch: u8,
    /// Counts searches, so that entries of earlier ones give way first.
    age: u8,
}

impl Table {
    pub fn new(mebibytes: usize) -> Result<Self, OutOfMemory> {
        let memory = MmapMut::map_anon(mebibytes.max(1).saturating_mul(1 << 20))
            .map_err(|cause| OutOfMemory { mebibytes, cause })?;
        #[cfg(target_os = "linux")]
        if let Err(error) = memory.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages for the table: {error}");
        }
        Ok(Self { memory, epoch: 1, age: 0 })
    }

    pub fn clear(&mut self) {
        self.age = 0;
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.memory.fill(0);
            1
        });
    }

    pub fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: Key) -> Option<Entry> {
        let wanted = self.tag(key);
        for slot in &self.bucket(key).0 {
            let (tag, entry) = slot.load();
            if tag == wanted {
                return Some(entry);
            }
        }
        None
    }

    /// Replaces the position's own entry, or else the shallowest and oldest of its bucket.
    #[inline]
    pub fn store(&self, key: Key, mut entry: Entry) {
        let (wanted, slots) = (self.tag(key), &self.bucket(key).0);
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let (tag, old) = slot.load();
            if tag == wanted {
                (victim, entry) = (slot, entry.merged(old));
                break;
            }
            let staleness = i32::from(self.age.wrapping_sub(old.age));
            let worth =
                if tag as u8 == self.epoch { old.depth() - 4 * staleness } else { i32::MIN };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data: u64 = bytemuck::cast(Entry { age: self.age, ..entry });
        victim.data.store(data, Relaxed);
        victim.guard.store(wanted ^ data, Relaxed);
    }

    /// The thousandths that this search has written, judged from the first buckets.
    pub fn fullness(&self) -> u16 {
        let sample = self.buckets()[..250].iter().flat_map(|bucket| &bucket.0).map(Slot::load);
        sample.filter(|&(tag, entry)| tag as u8 == self.epoch && entry.age == self.age).count()
            as u16
    }

    #[inline(always)]
    fn tag(&self, key: Key) -> u64 {
        key.check & !0xff | u64::from(self.epoch)
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        let buckets = self.buckets();
        &buckets[((u128::from(key.slot) * buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn buckets(&self) -> &[Bucket] {
        let count = self.memory.len() / size_of::<Bucket>();
        // SAFETY: the mapping is page-aligned, writable, private to this table and alive for as
        // long as `self`. Any bytes are valid atomics, and the only access that is not through
        // them, in `clear`, holds `&mut self`.
        unsafe { std::slice::from_raw_parts(self.memory.as_ptr().cast(), count) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_of_one_depth_combine_and_deeper_ones_prevail() {
        let (table, key) = (Table::new(1).unwrap(), Key::EMPTY.with(1));
        table.store(key, Entry::new(5, (0, 1), 30, 7));
        table.store(key, Entry::new(5, (60, 61), 50, 0));
        table.store(key, Entry::new(4, (-10, 10), 0, 9));
        let entry = table.probe(key).unwrap();
        assert_eq!((entry.depth(), entry.bounds(), entry.best), (5, (30, 50), 7));
        assert_eq!(table.probe(Key::EMPTY.with(2)), None);
    }

    #[test]
    fn a_cleared_entry_never_returns() {
        let (mut table, key) = (Table::new(1).unwrap(), Key::EMPTY.with(1));
        table.store(key, Entry::new(5, (0, 1), 30, 7));
        for _ in 0..600 {
            table.clear();
            assert_eq!(table.probe(key), None);
        }
    }
}
