//! The position of one draughts variant, and what a move does to it.

use std::ops::Deref;

use super::draw::{Change, DrawCounts};
use super::state::KingRun;
use super::{Goal, Spec, State, Variant};
use crate::cpu::Cpu;
use crate::game::position::MoveLayout;
use crate::game::{
    self, Action, Bits, Duplicates, Family, Game, Key, Layout, Outcome, Position, Reason, Side,
};

/// Captures with equal fields are the same move, whatever their route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Move<B> {
    pub captured: B,
    pub from: u8,
    pub to: u8,
    pub crowns: bool,
}

impl<B: Bits> Move<B> {
    /// Whether it could be undone: it takes nothing and advances no man.
    #[inline(always)]
    pub fn is_reversible(self, by_king: bool, spec: &Spec) -> bool {
        // Squares side by side are neighbouring bits. Only men that move along ranks get there.
        let sideways = spec.rules.moves.includes_sideways() && self.from.abs_diff(self.to) == 1;
        self.captured.none() & (by_king | sideways)
    }

    pub(super) fn convert<T: Bits>(self) -> Move<T> {
        let Self { captured, from, to, crowns } = self;
        Move { captured: T::narrow(captured.wide()), from, to, crowns }
    }
}

impl Move<u128> {
    pub fn action(self, spec: &Spec) -> Action {
        let geometry = &spec.geometry;
        let mut captured: Vec<_> =
            self.captured.indices().map(|bit| geometry.square(bit)).collect();
        captured.sort_by_key(|&square| spec.number(square));
        Action::Shift { from: geometry.square(self.from), to: geometry.square(self.to), captured }
    }
}

/// A position of the variant `V`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board<V: Variant>(pub State<V::Bits>);

impl<V: Variant> Deref for Board<V> {
    type Target = State<V::Bits>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<V: Variant> Board<V> {
    pub(super) const SPEC: &'static Spec = &V::SPEC;

    #[inline(always)]
    pub fn empty(&self) -> V::Bits {
        V::Bits::narrow(const { V::SPEC.geometry.all() }) ^ (self.own | self.other)
    }

    #[inline(always)]
    pub(super) fn crowning_row(side: Side) -> V::Bits {
        V::Bits::narrow(match side {
            Side::White => const { V::SPEC.geometry.crowning_row(Side::White) },
            Side::Black => const { V::SPEC.geometry.crowning_row(Side::Black) },
        })
    }

    /// The mover's run of king moves after `mv`. Without a man there is nothing to count.
    #[inline(always)]
    fn extended_run(&self, mv: Move<V::Bits>, by_king: bool) -> KingRun {
        if !by_king || mv.captured.any() || (self.own & !self.kings).none() {
            return KingRun::default();
        }
        let before = if self.own_run.square == mv.from { self.own_run.moves } else { 0 };
        KingRun { square: mv.to, moves: before + 1 }
    }
}

impl<V: Variant> Game for Board<V> {
    type Move = Move<V::Bits>;

    const FAMILY: Family = Family::Draughts(Self::SPEC);

    fn unpack(position: &Position) -> Self {
        Self(position.men().convert())
    }

    fn pack(&self) -> Layout {
        Layout::Draughts(self.convert())
    }

    fn unpack_move(mv: game::Move) -> Self::Move {
        mv.draughts().convert()
    }

    fn pack_move(mv: Self::Move) -> game::Move {
        game::Move(MoveLayout::Draughts(mv.convert()))
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn generate(&self, _: impl Cpu, duplicates: Duplicates, moves: &mut Vec<Self::Move>) {
        self.append_moves(duplicates, moves);
    }

    #[inline(always)]
    fn count_moves(
        &self,
        _: impl Cpu,
        duplicates: Duplicates,
        scratch: &mut Vec<Self::Move>,
    ) -> usize {
        self.number_of_moves(duplicates, scratch)
    }

    #[inline(always)]
    fn count_at_once(
        &self,
        _: impl Cpu,
        plies: u8,
        duplicates: Duplicates,
        scratch: &mut Vec<Self::Move>,
    ) -> Option<u64> {
        match self.side {
            _ if plies != 2 || self.kings.any() => None,
            Side::White => self.count_quiet_pairs::<true>(duplicates, scratch),
            Side::Black => self.count_quiet_pairs::<false>(duplicates, scratch),
        }
    }

    #[inline(always)]
    fn play(&self, _: impl Cpu, mv: Self::Move) -> Self {
        let (from, to) = (V::Bits::bit(mv.from), V::Bits::bit(mv.to));
        let by_king = (self.kings & from).any();
        let arriving_king = if by_king | mv.crowns { to } else { V::Bits::NONE };
        let reversible_plies = match mv.is_reversible(by_king, Self::SPEC) {
            true => self.counts.reversible_plies.saturating_add(1),
            false => 0,
        };
        let mut next = State {
            own: self.other ^ mv.captured,
            other: self.own ^ from ^ to,
            kings: (self.kings & !(from | mv.captured)) | arriving_king,
            side: !self.side,
            counts: DrawCounts { reversible_plies, ending: 0, ending_plies: 0 },
            own_run: KingRun::default(),
            other_run: KingRun::default(),
        };
        if const { V::SPEC.rules.king_run_limit.is_some() } {
            next.other_run = self.extended_run(mv, by_king);
            let survives = (next.own & V::Bits::bit(self.other_run.square)).any();
            if survives && (next.own & !next.kings).any() {
                next.own_run = self.other_run;
            }
        }
        if const { !V::SPEC.draws.endings.is_empty() } && next.both_have_kings() {
            let diagonal = V::Bits::narrow(const { V::SPEC.geometry.long_diagonal() });
            let change = Change { captured: mv.captured.any(), crowned: mv.crowns };
            let before = State { counts: DrawCounts { reversible_plies, ..self.counts }, ..next };
            next.counts = before.count_ending(&Self::SPEC.draws, diagonal, change);
        }
        Self(next)
    }

    /// The count of an ending is hashed, since it is short enough to decide the value. The count
    /// of king moves is not: that would rob long endings of nearly all their transpositions.
    #[inline(always)]
    fn key(&self) -> Key {
        let rest = [
            self.side as u8,
            self.counts.ending,
            self.counts.ending_plies,
            self.own_run.square,
            self.own_run.moves,
            self.other_run.square,
            self.other_run.moves,
            0,
        ];
        let mut key = Key::EMPTY.with(u64::from_le_bytes(rest));
        for pieces in [self.kings, self.other, self.own] {
            key = key.with(pieces.wide() as u64);
            if V::Bits::WIDTH > 64 {
                key = key.with((pieces.wide() >> 64) as u64);
            }
        }
        key
    }

    #[inline(always)]
    fn final_outcome(&self) -> Outcome {
        let (winner, reason) = match Self::SPEC.rules.goal {
            Goal::FirstKing if (self.other & self.kings).any() => {
                (!self.side, Reason::Breakthrough)
            }
            Goal::FirstKing if self.kings.any() => (self.side, Reason::Breakthrough),
            Goal::FirstKing | Goal::LastMove => (!self.side, Reason::NoMove),
            Goal::NoMove => (self.side, Reason::NoMove),
        };
        Outcome { winner: Some(winner), reason }
    }

    #[inline(always)]
    fn draw(&self) -> Option<Reason> {
        if const { V::SPEC.draws.one_piece_each }
            && self.own.count() == 1
            && self.other.count() == 1
            && !self.can_capture()
        {
            return Some(Reason::Ending);
        }
        let (plies, reason) = self.counts.remaining(&Self::SPEC.draws);
        (plies == 0).then_some(reason)
    }

    #[inline(always)]
    fn plies_until_draw(&self) -> u32 {
        self.counts.remaining(&Self::SPEC.draws).0
    }

    #[inline(always)]
    fn reversible_plies(&self) -> usize {
        if const { V::SPEC.draws.repetition } { self.counts.reversible_plies.into() } else { 0 }
    }

    #[inline(always)]
    fn repeats(&self, earlier: &Self) -> bool {
        self.own == earlier.own
            && self.other == earlier.other
            && self.kings == earlier.kings
            && self.side == earlier.side
    }
}
