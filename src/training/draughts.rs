//! The draughts network, and positions as it sees them.

pub use crate::eval::draughts::inputs::{Cases, HEADS, KINDS};
use crate::eval::draughts::inputs::{TRAITS, cases, places};
pub use crate::eval::draughts::network::{
    CASE_SCALE, Case, HEAD_SCALE, Head, NEURONS, Network, QUAD, ROW_SCALE, Row, WIDTH,
};
use crate::eval::draughts::surplus;
use crate::game::draughts::{Board, Variant};
use crate::game::{Bits, Game, Position, Side, othello, with_game};

/// As much of a position as the network sees, small enough to hold many millions.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// The mover's pieces, the opponent's and all kings, each a set of places in the mover's view.
    pieces: [[u32; 3]; 3],
    cases: [u16; TRAITS],
    /// What the evaluation adds to the network's output, in hundredths of a man.
    pub surplus: i16,
}

impl Example {
    /// `None` where a capture is due, since no such position is ever evaluated.
    pub fn new(position: &Position) -> Option<Self> {
        with_game!(position.game(), G => G::unpack(position).example())
    }

    /// The case of each trait. The first is also the number of the head.
    #[inline(always)]
    pub fn cases(&self) -> Cases {
        self.cases.map(usize::from)
    }

    /// Calls `visit` with the rows of each piece, in the mover's view and in the opponent's. The
    /// bias is row 0.
    #[inline(always)]
    pub fn for_each_piece(&self, squares: usize, mut visit: impl FnMut([usize; 2])) {
        let [own, other, kings] = self.pieces;
        for word in 0..own.len() {
            for bit in u64::from(own[word] | other[word]).indices() {
                let place = 32 * word + usize::from(bit);
                let kind = (2 * (other[word] >> bit & 1) + (kings[word] >> bit & 1)) as usize;
                visit([1 + KINDS * place + kind, 1 + KINDS * (squares - 1 - place) + (kind ^ 2)]);
            }
        }
    }
}

/// The plies since a man advanced or a piece was captured; 0 in Othello.
pub fn idle_plies(position: &Position) -> usize {
    with_game!(position.game(), G => G::unpack(position).reversible_plies())
}

trait Exemplary {
    fn example(&self) -> Option<Example> {
        None
    }
}

impl<const N: u8> Exemplary for othello::Board<N> {}

impl<V: Variant> Exemplary for Board<V> {
    fn example(&self) -> Option<Example> {
        if self.can_capture() {
            return None;
        }
        let (places, view) = (&const { places(&V::SPEC) }, usize::from(self.side == Side::Black));
        let pieces = [self.own, self.other, self.kings].map(|pieces| {
            let mut words = [0; 3];
            for place in pieces.indices().map(|bit| places[usize::from(bit)][view]) {
                words[usize::from(place / 32)] |= 1 << (place % 32);
            }
            words
        });
        let cases = cases(self).map(|case| case as u16);
        Some(Example { pieces, cases, surplus: surplus(self) as i16 })
    }
}
