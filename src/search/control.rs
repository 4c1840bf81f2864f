//! Decides, for one thread, when its search has to end.

use std::io::Write;
use std::time::{Duration, Instant};

use super::team::Team;
use super::time::Budget;
use super::{Limits, Options, Report};
use crate::game::Position;

/// The nodes between two looks at the clock and the observer: a fraction of a millisecond.
const POLL_INTERVAL: u64 = 2048;
/// However tight the limits, the first iteration may take this many nodes. Outside composed melees
/// that is enough to finish it, so the move has been searched.
const FIRST_POLL: u64 = 16_384;

/// What an [`Observer`] wants of a running search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Go on.
    Continue,
    /// End now, with the best move so far.
    Stop,
    /// The move that was pondered on has been played, and the clock is running.
    PonderHit,
}

/// Follows a search, on the thread that called it. `()` is the observer that does nothing.
pub trait Observer {
    /// There is a new result.
    fn progress(&mut self, _report: &Report) {}

    /// A file was refused, and the search goes on without it. Unless this is overridden, the
    /// message goes to standard error.
    fn warn(&mut self, message: &str) {
        let _ = writeln!(std::io::stderr(), "warning: {message}");
    }

    /// Is asked several times a millisecond, so it must be quick.
    fn poll(&mut self) -> Signal {
        Signal::Continue
    }
}

impl Observer for () {}

pub(super) struct Control<'a> {
    pub nodes: u64,
    /// Values found once this is set mean nothing.
    pub stopped: bool,
    /// The search is over, and not merely giving up a subtree.
    ended: bool,
    next_poll: u64,
    /// How many of `nodes` the team's total includes.
    shared_nodes: u64,
    team: &'a Team,
    started: Instant,
    leader: Option<Leader<'a>>,
}

/// Only the calling thread keeps the limits. Helpers work until they are dismissed.
struct Leader<'a> {
    observer: &'a mut dyn Observer,
    node_limit: u64,
    budget: Option<Budget>,
    /// `None` while pondering.
    clock_started: Option<Instant>,
    /// The target was used up while pondering, so the move is due with the hit.
    due: bool,
}

impl<'a> Control<'a> {
    pub fn helper(team: &'a Team) -> Self {
        let started = Instant::now();
        Self {
            nodes: 0,
            stopped: false,
            ended: false,
            next_poll: 0,
            shared_nodes: 0,
            team,
            started,
            leader: None,
        }
    }

    pub fn leader(
        team: &'a Team,
        options: &Options,
        position: &Position,
        limits: &Limits,
        observer: &'a mut dyn Observer,
    ) -> Self {
        let control = Self::helper(team);
        let leader = Leader {
            observer,
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            budget: Budget::new(limits, options, position),
            clock_started: (!limits.ponder).then_some(control.started),
            due: false,
        };
        Self { leader: Some(leader), next_poll: FIRST_POLL, ..control }
    }

    pub fn is_leader(&self) -> bool {
        self.leader.is_some()
    }

    pub fn is_pondering(&self) -> bool {
        self.leader.as_ref().is_some_and(|leader| leader.clock_started.is_none())
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn total_nodes(&mut self) -> u64 {
        let unshared = self.nodes - std::mem::replace(&mut self.shared_nodes, self.nodes);
        self.team.add_nodes(unshared)
    }

    /// Counts a node, and tells whether the search has to unwind.
    #[inline(always)]
    pub fn visit(&mut self) -> bool {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.stopped
    }

    /// Gives up the current subtree, or goes on once that is done.
    pub fn set_unwinding(&mut self, unwinding: bool) {
        self.stopped = self.ended || unwinding;
    }

    #[cold]
    fn poll(&mut self) {
        self.check_limits();
        self.stopped |= self.ended;
    }

    fn check_limits(&mut self) {
        let nodes = self.total_nodes();
        self.next_poll = self.nodes + POLL_INTERVAL;
        let Some(leader) = &mut self.leader else {
            self.ended = self.team.is_dismissed();
            return;
        };
        self.next_poll = self.nodes + POLL_INTERVAL.min(leader.node_limit.saturating_sub(nodes));
        if self.ended {
            return;
        }
        match leader.observer.poll() {
            Signal::Stop => self.ended = true,
            Signal::PonderHit => _ = leader.clock_started.get_or_insert_with(Instant::now),
            Signal::Continue => {}
        }
        let out_of_time = (leader.clock_started.zip(leader.budget))
            .is_some_and(|(since, budget)| leader.due || since.elapsed() >= budget.limit);
        self.ended |= out_of_time || nodes >= leader.node_limit;
    }

    /// Ends the search if this `share` of the target time is gone. Pondering counts as time
    /// spent on the move, though not as time off the clock.
    pub fn stop_after(&mut self, share: f64) {
        let elapsed = self.elapsed();
        if let Some(leader) = &mut self.leader {
            let target = leader.budget.and_then(|budget| budget.target);
            leader.due = target.is_some_and(|target| elapsed >= target.mul_f64(share));
        }
        self.poll();
    }

    pub fn warn(&mut self, message: &str) {
        if let Some(leader) = &mut self.leader {
            leader.observer.warn(message);
        }
    }

    pub fn announce(&mut self, report: &Report) {
        if let Some(leader) = &mut self.leader {
            leader.observer.progress(report);
        }
    }
}
