//! The transposition table, shared between threads without locks.
//!
//! An entry is two words: the data, and the data XORed with the position's check. If two threads
//! write at once and the words come from different entries, the check fails and the entry is
//! ignored (Hyatt and Mann).

use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, Zeroable};

use super::buckets::{Bucket, Buckets, OutOfMemory, Slot};
use super::confidence::Confidence;
use super::node::Node;
use super::report::{DISTANT_WIN, INFINITY};
use crate::cpu::prefetch;
use crate::eval::Value;
use crate::game::Key;

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TtEntry {
    lower: i16,
    upper: i16,
    /// The game's code for the best move, or 0. It is only compared with legal moves.
    pub best: u16,
    depth: u8,
    /// The age, and in the low bits the level of confidence.
    marks: u8,
}

const LEVEL_MASK: u8 = (1 << Confidence::BITS) - 1;

impl TtEntry {
    /// Records that the search of `node` returned `value`.
    #[inline(always)]
    pub fn new(node: Node, value: Value, best: u16) -> Self {
        let lower = if value > node.alpha { value } else { -INFINITY } as i16;
        let upper = if value < node.beta { value } else { INFINITY } as i16;
        Self { lower, upper, best, depth: node.depth as u8, marks: node.confidence.level() }
    }

    /// Whether its search was as deep and as thorough as `node` asks.
    #[inline(always)]
    pub fn covers(self, node: Node) -> bool {
        let deep_enough = self.depth() >= node.depth || self.is_exhaustive();
        deep_enough && self.marks & LEVEL_MASK >= node.confidence.level()
    }

    #[inline(always)]
    fn is_exhaustive(self) -> bool {
        self.marks & LEVEL_MASK == Confidence::EXHAUSTIVE.level()
    }

    #[inline(always)]
    fn effort(self) -> (u8, u8) {
        (self.depth, self.marks & LEVEL_MASK)
    }

    #[inline(always)]
    fn age(self) -> u8 {
        self.marks & !LEVEL_MASK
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
    fn merged(mut self, mut old: Self) -> Self {
        if self.is_exhaustive() && old.is_exhaustive() {
            // Facts add up, whatever their depths.
            self.depth = self.depth.max(old.depth);
            old.depth = self.depth;
        }
        if self.effort() < old.effort() {
            let contradicts = self.lower > old.upper || self.upper < old.lower;
            return if contradicts && self.is_proof() { self } else { old.with_proof_of(self) };
        }
        if self.best == 0 {
            self.best = old.best;
        }
        let (lower, upper) = (self.lower.max(old.lower), self.upper.min(old.upper));
        if self.effort() == old.effort() && lower <= upper {
            (self.lower, self.upper) = (lower, upper);
        }
        self.with_proof_of(old)
    }

    /// Whether it holds a forced draughts win or loss.
    #[inline(always)]
    fn is_proof(self) -> bool {
        let (lower, upper) = self.bounds();
        lower >= DISTANT_WIN || upper <= -DISTANT_WIN
    }

    /// A proof holds at any depth, so it tightens the bounds of any entry that it agrees with.
    #[inline(always)]
    fn with_proof_of(mut self, other: Self) -> Self {
        let (lower, upper) = other.bounds();
        if lower >= DISTANT_WIN && (self.lower + 1..=self.upper).contains(&other.lower) {
            (self.lower, self.best) = (other.lower, other.best);
        } else if upper <= -DISTANT_WIN && (self.lower..self.upper).contains(&other.upper) {
            self.upper = other.upper;
        }
        self
    }
}

impl Slot {
    /// The tag and the entry.
    #[inline(always)]
    fn load(&self) -> (u64, TtEntry) {
        let data = self.data.load(Relaxed);
        (self.guard.load(Relaxed) ^ data, bytemuck::cast(data))
    }
}

/// The bits of a tag that hold the epoch. The other 52 recognise the position.
const EPOCH_MASK: u64 = (1 << 12) - 1;

/// No system hands out memory in smaller pieces.
const PAGE: usize = 4096;

pub(super) struct TranspositionTable {
    buckets: Buckets,
    /// Whether the system has supplied all their pages.
    resident: bool,
    /// Entries of another epoch count as empty, so that clearing the table is a matter of changing
    /// it. Never 0, which zeroed memory has.
    epoch: u64,
    /// Counts searches, so that entries of earlier ones give way first. It steps over the bits
    /// of the level.
    age: u8,
}

impl TranspositionTable {
    pub fn new(mebibytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { buckets: Buckets::new(mebibytes)?, resident: false, epoch: 1, age: 0 })
    }

    /// Has the system supply every page now. That takes a fraction of a second for each GiB, which
    /// would otherwise slow the first searches down.
    pub fn make_resident(&mut self) {
        if !std::mem::replace(&mut self.resident, true) {
            for bucket in self.buckets.iter().step_by(PAGE / size_of::<Bucket>()) {
                // An addition of 0 could be compiled to a mere read.
                bucket.0[0].data.fetch_add(std::hint::black_box(0), Relaxed);
            }
        }
    }

    /// Each epoch wipes a slice of the memory, so that none of its entries is left by the time that
    /// it comes round again.
    pub fn clear(&mut self) {
        (self.age, self.epoch) = (0, self.epoch % EPOCH_MASK + 1);
        let slice = self.buckets.len().div_ceil(EPOCH_MASK as usize);
        if let Some(buckets) = self.buckets.chunks_mut(slice).nth(self.epoch as usize - 1) {
            buckets.fill_with(Bucket::default);
        }
    }

    pub fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(LEVEL_MASK + 1);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: Key) -> Option<TtEntry> {
        let wanted = self.tag(key);
        for slot in &self.bucket(key).0 {
            let (tag, entry) = slot.load();
            if tag == wanted {
                return Some(entry);
            }
        }
        None
    }

    #[inline]
    pub fn store(&self, key: Key, entry: TtEntry) {
        self.put(key, entry, TtEntry::merged);
    }

    /// What [`Self::store_numbers`] was given.
    #[inline(always)]
    pub fn probe_numbers(&self, key: Key) -> Option<[u16; 2]> {
        self.probe(key).map(|entry| [entry.lower, entry.upper].map(i16::cast_unsigned))
    }

    /// Keeps the packed numbers of a proof-number search in the place of the bounds, so `key` must be one
    /// that no other search uses. Each doubling of its `nodes` counts as a ply of depth.
    #[inline(always)]
    pub fn store_numbers(&self, key: Key, numbers: [u16; 2], nodes: u64) {
        let [lower, upper] = numbers.map(u16::cast_signed);
        let entry = TtEntry { lower, upper, best: 0, depth: (nodes + 1).ilog2() as u8, marks: 0 };
        self.put(key, entry, |new, old| {
            let is_settled = old.lower == 0 || old.upper == 0;
            TtEntry { depth: new.depth.max(old.depth), ..if is_settled { old } else { new } }
        });
    }

    /// Merges with the position's own entry, or else replaces the shallowest and oldest of its bucket.
    #[inline(always)]
    fn put(&self, key: Key, mut entry: TtEntry, merge: impl Fn(TtEntry, TtEntry) -> TtEntry) {
        let (wanted, slots) = (self.tag(key), &self.bucket(key).0);
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let (tag, old) = slot.load();
            if tag == wanted {
                (victim, entry) = (slot, merge(entry, old));
                break;
            }
            let staleness = i32::from(self.age.wrapping_sub(old.age()) >> Confidence::BITS);
            let worth =
                if tag & EPOCH_MASK == self.epoch { old.depth() - 4 * staleness } else { i32::MIN };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data: u64 =
            bytemuck::cast(TtEntry { marks: self.age | entry.marks & LEVEL_MASK, ..entry });
        victim.data.store(data, Relaxed);
        victim.guard.store(wanted ^ data, Relaxed);
    }

    /// The thousandths that this search has written, judged from the first buckets.
    pub fn fullness(&self) -> u16 {
        let sample = self.buckets[..250].iter().flat_map(|bucket| &bucket.0).map(Slot::load);
        sample
            .filter(|&(tag, entry)| tag & EPOCH_MASK == self.epoch && entry.age() == self.age)
            .count() as u16
    }

    #[inline(always)]
    fn tag(&self, key: Key) -> u64 {
        key.check & !EPOCH_MASK | self.epoch
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        let buckets = &*self.buckets;
        &buckets[((u128::from(key.slot) * buckets.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn null_window(depth: i32, alpha: Value) -> Node {
        Node { alpha, beta: alpha + 1, depth, ply: 0, confidence: Confidence::CERTAIN }
    }

    #[test]
    fn a_probable_bound_neither_answers_nor_joins_a_certain_search() {
        let (table, key) = (TranspositionTable::new(1).unwrap(), Key::EMPTY.with(1));
        let probable = Node { confidence: Confidence::PROBABLE, ..null_window(20, 0) };
        table.store(key, TtEntry::new(probable, 400, 7));
        assert!(!table.probe(key).unwrap().covers(null_window(20, 0)));
        table.store(key, TtEntry::new(null_window(20, 600), 600, 0));
        table.store(key, TtEntry::new(probable, 200, 7));
        let entry = table.probe(key).unwrap();
        assert!(entry.covers(null_window(20, 0)) && entry.covers(probable));
        assert_eq!(entry.bounds(), (-INFINITY, 600));
    }

    #[test]
    fn bounds_of_one_depth_combine_and_deeper_ones_prevail() {
        let (table, key) = (TranspositionTable::new(1).unwrap(), Key::EMPTY.with(1));
        table.store(key, TtEntry::new(null_window(5, 0), 30, 7));
        table.store(key, TtEntry::new(null_window(5, 60), 50, 0));
        table.store(key, TtEntry::new(null_window(4, 0), 0, 9));
        let entry = table.probe(key).unwrap();
        assert_eq!((entry.depth(), entry.bounds(), entry.best), (5, (30, 50), 7));
        assert_eq!(table.probe(Key::EMPTY.with(2)), None);
    }

    #[test]
    fn a_forced_win_outlasts_deeper_entries_that_agree_with_it() {
        let (table, key) = (TranspositionTable::new(1).unwrap(), Key::EMPTY.with(1));
        table.store(key, TtEntry::new(null_window(20, 0), 30, 7));
        table.store(key, TtEntry::new(null_window(2, 100), 9950, 8));
        table.store(key, TtEntry::new(null_window(30, 9990), 9980, 0));
        let entry = table.probe(key).unwrap();
        assert_eq!((entry.depth(), entry.bounds(), entry.best), (30, (9950, 9980), 8));
    }

    #[test]
    fn a_cleared_entry_never_returns() {
        let (mut table, key) = (TranspositionTable::new(1).unwrap(), Key::EMPTY.with(1));
        table.store(key, TtEntry::new(null_window(5, 0), 30, 7));
        for _ in 0..3 * EPOCH_MASK {
            table.clear();
            assert_eq!(table.probe(key), None);
        }
    }
}
