//! What the network sees of a position. All of it follows from the variant's geometry and rules.

use super::network::{Network, Row, WIDTH};
use crate::game::draughts::{Board, Spec, State, Variant};
use crate::game::{Bits, Side};

/// Each square has a row for a man and a king of the side whose view it is, then for the enemy's.
pub const KINDS: usize = 4;

/// Three stages of the game without kings, then with kings on one side, and on both.
pub const HEADS: usize = 5;

/// Larger numbers count as these.
const MOST_PIECES: usize = 31;
const MOST_LEAD: usize = 3;
const MOST_MEN: usize = 5;
const MOST_KINGS: usize = 3;
const MOST_MOVES: usize = 15;

const FORCES: usize = (MOST_MEN + 1) * (MOST_KINGS + 1);
const MOVES: usize = MOST_MOVES + 1;

/// The number of cases of each trait, in the order in which [`cases`] lists them.
const CASES: [usize; 7] = [
    HEADS,
    (MOST_PIECES + 1) * (2 * MOST_LEAD + 1),
    FORCES * FORCES,
    MOVES,
    2 * MOVES,
    MOVES,
    MOVES,
];

/// The traits of a position that the network is told, and would find hard to work out.
pub const TRAITS: usize = CASES.len();

/// Where the cases of each trait start, and where the last ends.
const FIRST_CASES: [usize; TRAITS + 1] = {
    let (mut firsts, mut index) = ([0; TRAITS + 1], 0);
    while index < TRAITS {
        firsts[index + 1] = firsts[index] + CASES[index];
        index += 1;
    }
    firsts
};

/// The cases of all traits together.
pub const ALL_CASES: usize = FIRST_CASES[TRAITS];

/// The case of each trait, as an index into all cases. The first is also the number of the head.
pub type Cases = [usize; TRAITS];

#[inline(always)]
pub(crate) fn cases<V: Variant>(board: &Board<V>) -> Cases {
    // Most positions have no king, and the code for those is far shorter once that is a constant.
    match board.kings.none() {
        true => judge::<V>(&Board(State { kings: V::Bits::NONE, ..board.0 })),
        false => judge(board),
    }
}

#[inline(always)]
fn judge<V: Variant>(board: &Board<V>) -> Cases {
    let count = |pieces: V::Bits| pieces.count() as usize;
    let force = |pieces: V::Bits| {
        count(pieces & !board.kings).min(MOST_MEN) * (MOST_KINGS + 1)
            + count(pieces & board.kings).min(MOST_KINGS)
    };
    let moves = |moves: u32| (moves as usize).min(MOST_MOVES);
    let (own, other) = (count(board.own), count(board.other));
    let (white, black) = (board.mobility::<true>(), board.mobility::<false>());
    let (mover, waiter) = if board.side == Side::White { (white, black) } else { (black, white) };

    let at_start = const { V::SPEC.men_at_start() as usize };
    let head = match board.kings.none() {
        true => ((own + other) * 3 / (2 * at_start + 1)).min(2),
        false => 3 + usize::from(board.both_have_kings()),
    };
    let lead = (own + MOST_LEAD).saturating_sub(other).min(2 * MOST_LEAD);
    let mut cases = [
        head,
        own.min(MOST_PIECES) * (2 * MOST_LEAD + 1) + lead,
        force(board.own) * FORCES + force(board.other),
        moves(mover.men),
        2 * moves(waiter.men) + usize::from(board.is_threatened()),
        moves(mover.kings),
        moves(waiter.kings),
    ];
    for (case, first) in cases.iter_mut().zip(FIRST_CASES) {
        *case += first;
    }
    cases
}

/// The place of each bit's square as White sees the board, and as Black does. Places are counted
/// from the player's own playing corner, so weights carry over to a mirrored board. Every other
/// index has the place after the last, whose rows are zero.
pub(crate) const fn places(spec: &Spec) -> [[u8; 2]; 129] {
    let (geometry, all) = (&spec.geometry, spec.geometry.all());
    let squares = all.count_ones() as u8;
    let (mut places, mut bit) = ([[squares; 2]; 129], 0);
    while bit < u128::BITS as u8 {
        if all >> bit & 1 != 0 {
            let place = geometry.place(bit);
            places[bit as usize] = [place, squares - 1 - place];
        }
        bit += 1;
    }
    places
}

/// The pieces of a position by colour.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Pieces<B> {
    white: B,
    black: B,
    kings: B,
}

impl<B: Bits> Pieces<B> {
    #[inline(always)]
    fn convert<T: Bits>(self) -> Pieces<T> {
        let convert = |pieces: B| T::narrow(pieces.wide());
        Pieces {
            white: convert(self.white),
            black: convert(self.black),
            kings: convert(self.kings),
        }
    }

    /// The rows of the piece on the first of `squares`, in White's view and in Black's.
    #[inline(always)]
    fn rows<V: Variant>(self, network: &Network, squares: B) -> [&Row; 2] {
        let places: &'static [[u8; 2]; 129] = &const { places(&V::SPEC) };
        let [white, black] = places[usize::from(squares.first())].map(usize::from);
        let square = squares ^ squares.without_first();
        let kind =
            2 * usize::from((self.black & square).any()) + usize::from((self.kings & square).any());
        [network.row(white, kind), network.row(black, kind ^ 2)]
    }
}

/// The sums of the rows of the position that was last evaluated. In a search the next one differs
/// from it by a few pieces. It serves one network.
#[derive(Clone)]
pub(crate) struct Accumulator {
    sums: [Row; 2],
    pieces: Pieces<u128>,
}

impl Default for Accumulator {
    fn default() -> Self {
        Self { sums: [Row([0; WIDTH]); 2], pieces: Pieces::default() }
    }
}

impl Accumulator {
    /// The sums for `board`, in the mover's view and in the opponent's.
    #[inline(always)]
    pub fn moved_to<V: Variant>(&mut self, network: &Network, board: &Board<V>) -> [&Row; 2] {
        let (white, black) = (board.of(Side::White), board.of(Side::Black));
        let (old, new) =
            (self.pieces.convert::<V::Bits>(), Pieces { white, black, kings: board.kings });
        let changed = (old.white ^ white) | (old.black ^ black) | (old.kings ^ new.kings);
        let (mut gone, mut come) = (changed & (old.white | old.black), changed & (white | black));
        if (old.white | old.black).none() {
            self.sums = [*network.bias(); 2];
        }
        let mut sums = self.sums;
        while (gone | come).any() {
            let (lost, gained) = (old.rows::<V>(network, gone), new.rows::<V>(network, come));
            exchange(&mut sums[0], lost[0], gained[0]);
            exchange(&mut sums[1], lost[1], gained[1]);
            (gone, come) = (gone.without_first(), come.without_first());
        }
        (self.sums, self.pieces) = (sums, new.convert());
        let mover = usize::from(board.side == Side::Black);
        [&self.sums[mover], &self.sums[1 - mover]]
    }
}

#[inline(always)]
fn exchange(sum: &mut Row, lost: &Row, gained: &Row) {
    for lane in 0..WIDTH {
        sum.0[lane] = sum.0[lane].wrapping_sub(lost.0[lane]).wrapping_add(gained.0[lane]);
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::game::draughts::{Canadian, Italian, Turkish};
    use crate::game::{Game, GameKind, Position};

    /// The sum in one side's view, from nothing but the squares and what stands on them.
    fn spelt_out(network: &Network, position: &Position, view: Side) -> Row {
        let game = position.game();
        let mut squares = game.squares();
        let mirrored = !squares.iter().any(|square| (square.file, square.rank) == (0, 0));
        squares
            .sort_by_key(|square| (square.rank, if mirrored { !square.file } else { square.file }));
        if view == Side::Black {
            squares.reverse();
        }
        let mut sum = *network.bias();
        for (place, &square) in squares.iter().enumerate() {
            if let Some(piece) = position.piece_at(square) {
                let kind = 2 * usize::from(piece.side != view) + usize::from(piece.king);
                exchange(&mut sum, &Row([0; WIDTH]), network.row(place, kind));
            }
        }
        sum
    }

    fn follow_random_games<V: Variant>(game: GameKind, unpack: fn(&Position) -> Board<V>) {
        let mut rng = StdRng::seed_from_u64(5);
        let network = Network::random(game.squares().len(), &mut rng);
        let (mut accumulator, mut position) = (Accumulator::default(), game.start());
        for _ in 0..600 {
            position = match position.legal_moves().choose(&mut rng) {
                Some(&mv) => position.after(mv),
                None => game.start(),
            };
            let views = [position.side(), !position.side()];
            let expected = views.map(|view| spelt_out(&network, &position, view));
            assert!(accumulator.moved_to(&network, &unpack(&position)) == expected.each_ref());
        }
    }

    #[test]
    fn updated_sums_equal_those_spelt_out_square_by_square() {
        follow_random_games(GameKind::Canadian, Canadian::unpack);
        follow_random_games(GameKind::Italian, Italian::unpack);
        follow_random_games(GameKind::Turkish, Turkish::unpack);
    }
}
