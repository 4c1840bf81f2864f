//! Follows every route of every capture, and keeps those that the variant's priority allows.

use std::collections::BTreeSet;

use super::geometry::{Direction, Directions, each_direction, opposite, slide, step};
use super::spec::{Kings, Priority, Removal};
use super::{Board, Move, Variant};
use crate::game::{Bits, Duplicates};

/// From this many victims on, routes that meet again are followed only once. In composed
/// positions the number of routes grows with the factorial of the victims.
const LONG_CAPTURE: u32 = 8;

/// Receives the captures of the highest priority found so far.
pub(super) trait Sink<B> {
    /// Whether every route is wanted, or only one to each move.
    fn wants_every_route(&self) -> bool {
        false
    }
    /// The current route touches down on `stop` after taking `victims` pieces.
    #[inline(always)]
    fn touch(&mut self, _victims: u32, _stop: B) {}
    /// Everything received so far has been outranked.
    fn discard(&mut self);
    fn add(&mut self, mv: Move<B>, victims: u32);
}

/// Appends the captures to a move list.
pub(super) struct Collect<'a, B> {
    moves: &'a mut Vec<Move<B>>,
    start: usize,
    duplicates: Duplicates,
}

impl<'a, B> Collect<'a, B> {
    #[inline(always)]
    pub fn new(moves: &'a mut Vec<Move<B>>, duplicates: Duplicates) -> Self {
        Self { start: moves.len(), moves, duplicates }
    }
}

impl<B: Bits> Sink<B> for Collect<'_, B> {
    fn wants_every_route(&self) -> bool {
        self.duplicates == Duplicates::Keep
    }

    #[inline(always)]
    fn discard(&mut self) {
        self.moves.truncate(self.start);
    }

    #[inline(always)]
    fn add(&mut self, mv: Move<B>, victims: u32) {
        if victims < 2 || self.wants_every_route() || !self.moves[self.start..].contains(&mv) {
            self.moves.push(mv);
        }
    }
}

/// Finds the stops of one route of a given capture.
struct Trace<'a, B> {
    wanted: Move<B>,
    current: Vec<u8>,
    found: &'a mut Vec<u8>,
}

impl<B: Bits> Sink<B> for Trace<'_, B> {
    fn touch(&mut self, victims: u32, stop: B) {
        self.current.truncate(victims as usize - 1);
        self.current.push(stop.first());
    }

    fn discard(&mut self) {
        self.found.clear();
    }

    fn add(&mut self, mv: Move<B>, victims: u32) {
        if mv == self.wanted && self.found.is_empty() {
            self.found.push(mv.from);
            self.found.extend(&self.current[..victims as usize - 1]);
            self.found.push(mv.to);
        }
    }
}

impl<V: Variant> Board<V> {
    /// The squares of a legal capture from first to last. Between two victims that is the turning
    /// square, or the square just behind the first if the piece goes straight on.
    pub fn route(&self, wanted: Move<V::Bits>) -> Vec<u8> {
        let mut found = Vec::new();
        walk(
            self,
            self.own & !self.kings,
            Trace { wanted, current: Vec::new(), found: &mut found },
        );
        found
    }
}

/// Sends the legal captures of the kings and of `men` to `sink`.
#[inline(never)]
pub(super) fn walk<V: Variant>(board: &Board<V>, men: V::Bits, sink: impl Sink<V::Bits>) {
    let mut walker = Walker { board, sink, from: 0, best_rank: 0, seen: None };
    let start = |piece: V::Bits, rank| Trail {
        captured: V::Bits::NONE,
        empty: board.empty() | piece,
        victims: 0,
        rank,
    };
    for from in (board.own & board.kings).indices() {
        walker.from = from;
        let (king, rank) = (V::Bits::bit(from), const { king_bonus(V::SPEC.rules.priority) });
        walker.king(king, Directions::ALL, &start(king, rank));
    }
    for from in men.indices() {
        walker.from = from;
        let man = V::Bits::bit(from);
        walker.man(man, start(man, 0));
    }
}

/// A capture's priority is one number, to which the capturing piece and each victim add. Each
/// tier has its own range of bits.
const fn king_bonus(priority: Priority) -> u64 {
    match priority {
        Priority::KingFirst | Priority::Frisian => 1,
        Priority::Italian => 1 << 56,
        Priority::Free | Priority::MostPieces | Priority::MostPiecesThenKings => 0,
    }
}

#[inline(always)]
fn victim_bonus(priority: Priority, king: bool, earlier_victims: u32) -> u64 {
    let king = u64::from(king);
    match priority {
        Priority::Free | Priority::KingFirst => 0,
        Priority::MostPieces => 1,
        Priority::MostPiecesThenKings => 1 << 8 | king,
        Priority::Italian => 1 << 57 | king << 50 | (king << 49) >> earlier_victims,
        Priority::Frisian => (100 + 99 * king) << 1,
    }
}

/// A capture under way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Trail<B> {
    captured: B,
    /// Includes the square that the capturing piece left.
    empty: B,
    victims: u32,
    rank: u64,
}

/// A piece's origin, its square, the direction of its last jump if it flies, and its trail.
type Visit<B> = (u8, B, Option<Direction>, Trail<B>);

struct Walker<'a, V: Variant, S> {
    board: &'a Board<V>,
    sink: S,
    from: u8,
    best_rank: u64,
    seen: Option<BTreeSet<Visit<V::Bits>>>,
}

impl<V: Variant, S: Sink<V::Bits>> Walker<'_, V, S> {
    /// Goes on with a man's capture from `at`, or ends it there.
    fn man(&mut self, mut at: V::Bits, mut trail: Trail<V::Bits>) {
        let side = self.board.side;
        while !self.been_here(at, None, &trail) {
            let crowns = (at & Board::<V>::crowning_row(side)).any();
            let prey = self.board.prey_of_men() ^ trail.captured;
            let mut landings = Board::<V>::jumps(side, at, prey, trail.empty);
            if const { V::SPEC.rules.crown_in_passing } && crowns {
                if self.king(at, Directions::ALL, &trail) {
                    return;
                }
                landings = V::Bits::NONE;
            }
            if landings.none() {
                if trail.victims > 0 {
                    self.finish(at, crowns, &trail);
                }
                return;
            }
            // Only a fork needs a call. The last way on, mostly the only one, is followed here.
            while landings.without_first().any() {
                let (at, trail) = self.jump(at, landings.first(), &trail);
                self.man(at, trail);
                landings = landings.without_first();
            }
            (at, trail) = self.jump(at, landings.first(), &trail);
        }
    }

    #[inline(always)]
    fn jump(&mut self, from: V::Bits, to: u8, trail: &Trail<V::Bits>) -> (V::Bits, Trail<V::Bits>) {
        // Steps are equal shifts, so the victim's bit is halfway.
        let trail = self.take(trail, V::Bits::bit(from.first().midpoint(to)));
        self.sink.touch(trail.victims, V::Bits::bit(to));
        (V::Bits::bit(to), trail)
    }

    /// Tries a king's jumps from `at` in the `allowed` directions, and tells if there was one.
    fn king(&mut self, at: V::Bits, allowed: Directions, trail: &Trail<V::Bits>) -> bool {
        let prey = self.board.other ^ trail.captured;
        let mut jumped = false;
        each_direction!(D in V::SPEC.rules.captures => {
            if allowed.contains(D) {
                let reach = match const { V::SPEC.rules.kings_fly() } {
                    true => slide::<V, D>(at, trail.empty),
                    false => at,
                };
                let victim = step::<V, D>(reach) & prey;
                let behind = step::<V, D>(victim) & trail.empty;
                if behind.any() {
                    jumped = true;
                    let landings = match const { V::SPEC.rules.kings } {
                        Kings::Short | Kings::LandingShort => behind,
                        Kings::Flying | Kings::HaltingBehindKing => slide::<V, D>(behind, trail.empty),
                    };
                    self.land(D, victim, behind, landings, trail);
                }
            }
        });
        jumped
    }

    /// A king has jumped `victim` and may land on any of `landings`, of which `behind` is the
    /// nearest. It must go on if it can from any of them.
    fn land(
        &mut self,
        direction: Direction,
        victim: V::Bits,
        behind: V::Bits,
        mut landings: V::Bits,
        trail: &Trail<V::Bits>,
    ) {
        let trail = &self.take(trail, victim);
        if self.been_here(behind, Some(direction), trail) {
            return;
        }
        let onward = match const { V::SPEC.rules.removal } {
            Removal::AtOnce { may_reverse: true } => Directions::ALL,
            _ => Directions::ALL.without(opposite(direction)),
        };
        let mut went_on = false;
        for stop in landings.indices().map(V::Bits::bit) {
            // Going straight on is one route, wherever the king might touch down on the way.
            let allowed = if stop == behind { onward } else { onward.without(direction) };
            self.sink.touch(trail.victims, stop);
            went_on |= self.king(stop, allowed, trail);
        }
        if went_on {
            return;
        }
        let halts = const { matches!(V::SPEC.rules.kings, Kings::HaltingBehindKing) };
        if halts && (victim & self.board.kings).any() {
            landings = behind;
        }
        let was_man = (V::Bits::bit(self.from) & self.board.kings).none();
        for stop in landings.indices().map(V::Bits::bit) {
            self.finish(stop, was_man, trail);
        }
    }

    #[inline(always)]
    fn take(&self, trail: &Trail<V::Bits>, victim: V::Bits) -> Trail<V::Bits> {
        let king = (victim & self.board.kings).any();
        Trail {
            captured: trail.captured | victim,
            empty: match const { V::SPEC.rules.removal } {
                Removal::AfterMove => trail.empty,
                Removal::AtOnce { .. } => trail.empty | victim,
            },
            victims: trail.victims + 1,
            rank: trail.rank + victim_bonus(const { V::SPEC.rules.priority }, king, trail.victims),
        }
    }

    #[inline(always)]
    fn finish(&mut self, at: V::Bits, crowns: bool, trail: &Trail<V::Bits>) {
        if trail.rank > self.best_rank {
            self.best_rank = trail.rank;
            self.sink.discard();
        }
        if trail.rank == self.best_rank {
            let mv = Move { captured: trail.captured, from: self.from, to: at.first(), crowns };
            self.sink.add(mv, trail.victims);
        }
    }

    #[inline(always)]
    fn been_here(
        &mut self,
        at: V::Bits,
        flight: Option<Direction>,
        trail: &Trail<V::Bits>,
    ) -> bool {
        #[cold]
        fn is_new<B: Bits>(seen: &mut Option<BTreeSet<Visit<B>>>, visit: Visit<B>) -> bool {
            seen.get_or_insert_default().insert(visit)
        }
        trail.victims >= LONG_CAPTURE
            && !self.sink.wants_every_route()
            && !is_new(&mut self.seen, (self.from, at, flight, *trail))
    }
}
