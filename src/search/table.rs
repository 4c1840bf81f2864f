//! The transposition table, shared between threads without locks.
//!
//! An entry is two words: the data, and the data XORed with the position's check. If two threads
//! write at once and the words come from different entries, the check fails and the entry is
//! ignored (Hyatt and Mann).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use super::confidence::Confidence;
use super::report::INFINITY;
use super::tree::Node;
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
    /// The age, and in the low bits the level of confidence.
    marks: u8,
}

const LEVEL_MASK: u8 = (1 << Confidence::BITS) - 1;

impl Entry {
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
        self.depth() >= node.depth && self.marks & LEVEL_MASK >= node.confidence.level()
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
    fn merged(mut self, old: Self) -> Self {
        if self.effort() < old.effort() {
            return old;
        }
        if self.best == 0 {
            self.best = old.best;
        }
        let (lower, upper) = (self.lower.max(old.lower), self.upper.min(old.upper));
        if self.effort() == old.effort() && lower <= upper {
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
    /// Counts searches, so that entries of earlier ones give way first. It steps over the bits
    /// of the level.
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
        self.age = self.age.wrapping_add(LEVEL_MASK + 1);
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
            let staleness = i32::from(self.age.wrapping_sub(old.age()) >> Confidence::BITS);
            let worth =
                if tag as u8 == self.epoch { old.depth() - 4 * staleness } else { i32::MIN };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data: u64 =
            bytemuck::cast(Entry { marks: self.age | entry.marks & LEVEL_MASK, ..entry });
        victim.data.store(data, Relaxed);
        victim.guard.store(wanted ^ data, Relaxed);
    }

    /// The thousandths that this search has written, judged from the first buckets.
    pub fn fullness(&self) -> u16 {
        let sample = self.buckets()[..250].iter().flat_map(|bucket| &bucket.0).map(Slot::load);
        sample.filter(|&(tag, entry)| tag as u8 == self.epoch && entry.age() == self.age).count()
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

    fn scout(depth: i32, alpha: Value) -> Node {
        Node { alpha, beta: alpha + 1, depth, ply: 0, confidence: Confidence::CERTAIN }
    }

    #[test]
    fn a_probable_bound_neither_answers_nor_joins_a_certain_search() {
        let (table, key) = (Table::new(1).unwrap(), Key::EMPTY.with(1));
        let probable = Node { confidence: Confidence::LOWEST, ..scout(20, 0) };
        table.store(key, Entry::new(probable, 400, 7));
        assert!(!table.probe(key).unwrap().covers(scout(20, 0)));
        table.store(key, Entry::new(scout(20, 600), 600, 0));
        table.store(key, Entry::new(probable, 200, 7));
        let entry = table.probe(key).unwrap();
        assert!(entry.covers(scout(20, 0)) && entry.covers(probable));
        assert_eq!(entry.bounds(), (-INFINITY, 600));
    }

    #[test]
    fn bounds_of_one_depth_combine_and_deeper_ones_prevail() {
        let (table, key) = (Table::new(1).unwrap(), Key::EMPTY.with(1));
        table.store(key, Entry::new(scout(5, 0), 30, 7));
        table.store(key, Entry::new(scout(5, 60), 50, 0));
        table.store(key, Entry::new(scout(4, 0), 0, 9));
        let entry = table.probe(key).unwrap();
        assert_eq!((entry.depth(), entry.bounds(), entry.best), (5, (30, 50), 7));
        assert_eq!(table.probe(Key::EMPTY.with(2)), None);
    }

    #[test]
    fn a_cleared_entry_never_returns() {
        let (mut table, key) = (Table::new(1).unwrap(), Key::EMPTY.with(1));
        table.store(key, Entry::new(scout(5, 0), 30, 7));
        for _ in 0..600 {
            table.clear();
            assert_eq!(table.probe(key), None);
        }
    }
}
