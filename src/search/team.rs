//! What the threads of one search share, beside the table.
//!
//! All threads search the same tree. Each marks the subtrees that it is in, and puts off a move
//! that another has marked until its other moves are done, by when the table usually has the
//! answer. This is Weill's ABDADA, in Kerrigan's simplified form.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::game::Key;

const MARKS: usize = 1 << 12;

pub(super) struct Team {
    size: usize,
    dismissed: AtomicBool,
    nodes: AtomicU64,
    /// Empty for a team of one. A mark that is lost to a collision costs only some double work.
    marks: Vec<AtomicU64>,
}

impl Team {
    pub fn new(size: usize) -> Self {
        let marks = (0..if size > 1 { MARKS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        Self { size, dismissed: AtomicBool::new(false), nodes: AtomicU64::new(0), marks }
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn dismiss(&self) {
        self.dismissed.store(true, Relaxed);
    }

    pub fn is_dismissed(&self) -> bool {
        self.dismissed.load(Relaxed)
    }

    /// Adds to the count of all threads, and returns it.
    pub fn add_nodes(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub fn is_marked(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.check
    }

    pub fn mark(&self, key: Key) {
        self.slot(key).store(key.check, Relaxed);
    }

    pub fn unmark(&self, key: Key) {
        let _ = self.slot(key).compare_exchange(key.check, 0, Relaxed, Relaxed);
    }

    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.marks[key.slot as usize % MARKS]
    }
}
