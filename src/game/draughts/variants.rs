//! Each variant, as its differences from international draughts.
//!
//! `docs/rules.md` gives the sources, and the choices made where they disagree.

use super::draw::{Draws, Ending};
use super::geometry::{Directions, Geometry, Pattern};
use super::spec::{Goal, Kings, Notation, Priority, Removal, Rules, Spec};
use super::{Board, Variant};
use crate::game::Side;

const EIGHT: Geometry = Geometry::new(8, 8, Pattern::Chequered);
const EIGHT_MIRRORED: Geometry = Geometry::new(8, 8, Pattern::Mirrored);

const NUMERIC: Notation = Notation { algebraic: false, from_black: false, capture_mark: 'x' };
const ALGEBRAIC: Notation = Notation { algebraic: true, ..NUMERIC };

const REPETITION: Draws =
    Draws { repetition: true, king_moves: None, endings: &[], one_piece_each: false };

/// FMJD Annex 1.
const INTERNATIONAL: Spec = Spec {
    geometry: Geometry::new(10, 10, Pattern::Chequered),
    rules: Rules {
        moves: Directions::DIAGONAL,
        captures: Directions::DIAGONAL,
        men_capture_backward: true,
        men_capture_kings: true,
        kings: Kings::Flying,
        priority: Priority::MostPieces,
        removal: Removal::AfterMove,
        crown_in_passing: false,
        king_run_limit: None,
        goal: Goal::LastMove,
    },
    draws: Draws {
        king_moves: Some(25),
        endings: &[
            Ending::within(5, |f| f.lone_king() && f.strong.pieces <= 2),
            Ending::within(16, |f| f.lone_king() && f.strong.pieces == 3),
        ],
        ..REPETITION
    },
    first_mover: Side::White,
    home_ranks: (0, 3),
    notation: NUMERIC,
};

const KILLER: Spec = Spec {
    rules: Rules { kings: Kings::HaltingBehindKing, ..INTERNATIONAL.rules },
    ..INTERNATIONAL
};

const BREAKTHROUGH: Spec = Spec {
    rules: Rules { goal: Goal::FirstKing, ..INTERNATIONAL.rules },
    draws: Draws { repetition: false, ..REPETITION },
    ..INTERNATIONAL
};

const ANTIDRAUGHTS: Spec = Spec {
    rules: Rules { goal: Goal::NoMove, ..INTERNATIONAL.rules },
    draws: REPETITION,
    ..INTERNATIONAL
};

const FRISIAN: Spec = Spec {
    rules: Rules {
        captures: Directions::ALL,
        priority: Priority::Frisian,
        king_run_limit: Some(3),
        ..INTERNATIONAL.rules
    },
    draws: Draws {
        endings: &[
            Ending::within(2, |f| f.lone_king() && f.strong.only_kings(1)),
            Ending::within(7, |f| f.lone_king() && f.strong.only_kings(2)),
        ],
        ..REPETITION
    },
    ..INTERNATIONAL
};

const FRYSK: Spec = Spec { home_ranks: (0, 0), ..FRISIAN };

const CANADIAN: Spec = Spec {
    geometry: Geometry::new(12, 12, Pattern::Chequered),
    home_ranks: (0, 4),
    ..INTERNATIONAL
};

const BRAZILIAN: Spec = Spec {
    geometry: EIGHT,
    draws: RUSSIAN.draws,
    home_ranks: (0, 2),
    notation: ALGEBRAIC,
    ..INTERNATIONAL
};

/// FMJD Section 64; the draws are those of its article 7.2.
const RUSSIAN: Spec = Spec {
    geometry: EIGHT,
    rules: Rules { priority: Priority::Free, crown_in_passing: true, ..INTERNATIONAL.rules },
    draws: Draws {
        king_moves: Some(15),
        endings: &[
            Ending::within(5, |f| f.lone_king() && f.strong.pieces <= 2),
            Ending::within(5, |f| {
                f.lone_king() && f.strong.pieces == 3 && f.weak.alone_on_long_diagonal
            }),
            Ending::within(15, |f| f.lone_king() && f.strong.kings >= 3),
            Ending::unchanged_for(30, |f| matches!(f.pieces(), 4 | 5)),
            Ending::unchanged_for(60, |f| matches!(f.pieces(), 6 | 7)),
        ],
        ..REPETITION
    },
    home_ranks: (0, 2),
    notation: Notation { capture_mark: ':', ..ALGEBRAIC },
    ..INTERNATIONAL
};

const SPANTSIRETTI: Spec = Spec { geometry: Geometry::new(10, 8, Pattern::Chequered), ..RUSSIAN };

const POOL: Spec = Spec {
    rules: Rules { priority: Priority::Free, ..INTERNATIONAL.rules },
    draws: Draws {
        king_moves: Some(30),
        endings: &[Ending::within(13, |f| f.lone_king() && f.strong.only_kings(3))],
        ..REPETITION
    },
    ..ENGLISH
};

/// WCDF rules; the draws are those of its rule 1.32.
const ENGLISH: Spec = Spec {
    geometry: EIGHT,
    rules: Rules {
        men_capture_backward: false,
        kings: Kings::Short,
        priority: Priority::Free,
        ..INTERNATIONAL.rules
    },
    draws: Draws { king_moves: Some(40), ..REPETITION },
    first_mover: Side::Black,
    home_ranks: (0, 2),
    notation: NUMERIC,
};

const CZECH: Spec = Spec {
    rules: Rules {
        men_capture_backward: false,
        priority: Priority::KingFirst,
        ..INTERNATIONAL.rules
    },
    draws: Draws { king_moves: Some(15), ..REPETITION },
    ..BRAZILIAN
};

const SPANISH: Spec = Spec {
    geometry: EIGHT_MIRRORED,
    rules: Rules { priority: Priority::MostPiecesThenKings, ..CZECH.rules },
    draws: Draws {
        king_moves: Some(20),
        endings: &[Ending::within(12, |f| {
            f.lone_king()
                && f.strong.only_kings(3)
                && (f.strong.alone_on_long_diagonal || f.counting)
        })],
        ..REPETITION
    },
    notation: Notation { from_black: true, ..NUMERIC },
    ..CZECH
};

const ITALIAN: Spec = Spec {
    geometry: EIGHT_MIRRORED,
    rules: Rules { men_capture_kings: false, priority: Priority::Italian, ..ENGLISH.rules },
    first_mover: Side::White,
    ..ENGLISH
};

const THAI: Spec = Spec {
    rules: Rules {
        kings: Kings::LandingShort,
        removal: Removal::AtOnce { may_reverse: true },
        ..ENGLISH.rules
    },
    home_ranks: (0, 1),
    notation: Notation { from_black: true, capture_mark: '-', ..NUMERIC },
    ..ENGLISH
};

const TURKISH: Spec = Spec {
    geometry: Geometry::new(8, 8, Pattern::Full),
    rules: Rules {
        moves: Directions::ORTHOGONAL,
        captures: Directions::ORTHOGONAL,
        men_capture_backward: false,
        removal: Removal::AtOnce { may_reverse: false },
        ..INTERNATIONAL.rules
    },
    draws: Draws { one_piece_each: true, ..REPETITION },
    home_ranks: (1, 2),
    ..BRAZILIAN
};

/// Gives each [`Spec`] a marker type, and its board a name.
macro_rules! variants {
    ($($name:ident: $bits:ty = $spec:expr;)*) => {
        mod marker {
            $(
                #[derive(Clone, Copy, Debug, PartialEq, Eq)]
                pub(crate) struct $name;
            )*
        }
        $(
            impl Variant for marker::$name {
                type Bits = $bits;
                const SPEC: Spec = $spec;
            }
            const _: () = assert!($spec.geometry.all() <= <$bits>::MAX as u128);
            pub(crate) type $name = Board<marker::$name>;
        )*
    };
}

variants! {
    International: u64 = INTERNATIONAL;
    Killer: u64 = KILLER;
    Breakthrough: u64 = BREAKTHROUGH;
    Antidraughts: u64 = ANTIDRAUGHTS;
    Frisian: u64 = FRISIAN;
    Frysk: u64 = FRYSK;
    Canadian: u128 = CANADIAN;
    Brazilian: u64 = BRAZILIAN;
    Russian: u64 = RUSSIAN;
    Spantsiretti: u64 = SPANTSIRETTI;
    Pool: u64 = POOL;
    English: u64 = ENGLISH;
    Czech: u64 = CZECH;
    Spanish: u64 = SPANISH;
    Italian: u64 = ITALIAN;
    Thai: u64 = THAI;
    Turkish: u64 = TURKISH;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;
    use crate::game::draughts::State;
    use crate::game::{Duplicates, perft};

    variants! {
        Wide: u64 = Spec { rules: INTERNATIONAL.rules, ..SPANTSIRETTI };
    }

    /// The counts are DCTL's, for international rules on a board of 10 files and 8 ranks.
    #[test]
    fn any_rules_combine_with_any_board() {
        let board: Wide = Board(State::start(&marker::Wide::SPEC).convert());
        let expected = [9, 81, 658, 4265, 27_117, 167_140, 1_029_319, 6_127_190, 36_751_086];
        for (depth, nodes) in (1..).zip(expected) {
            let count = perft::divide(Portable, &board, depth, Duplicates::Merge, &mut || false);
            assert_eq!(count.map(|count| count.total), Some(nodes));
        }
    }
}
