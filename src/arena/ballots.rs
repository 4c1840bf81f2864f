//! The three-move ballots of English draughts, worked out from the rules.

use std::collections::HashSet;

use crate::game::{GameKind, History, Position};

/// A man that is lost within so many quiet moves, and any captures, is lost at once.
const LOOK_AHEAD: u8 = 2;

/// Each position after three plies in which no man is lost at once, by its first sequence in the
/// order of the square numbers.
pub fn three_move_ballots() -> Vec<History> {
    let mut games = vec![History::new(GameKind::English.start())];
    for _ in 0..3 {
        games = games.iter().flat_map(continuations).collect();
    }
    let mut seen = HashSet::new();
    games.retain(|game| seen.insert(*game.position()) && lead(game.position(), LOOK_AHEAD) == 0);
    games
}

fn continuations(game: &History) -> Vec<History> {
    let position = game.position();
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&mv| {
        position.write_move(mv).split(['-', 'x']).flat_map(str::parse::<u8>).collect::<Vec<_>>()
    });
    let after = |mv| {
        History::of_legal_moves(game.positions()[0], [game.moves(), &[mv]].concat().into_iter())
    };
    moves.into_iter().map(after).collect()
}

/// The mover's lead in men, by plain minimax, so that the ballots do not change with the engine.
fn lead(position: &Position, quiet_moves: u8) -> i32 {
    let (moves, side) = (position.legal_moves(), position.side());
    let left = quiet_moves.checked_sub(u8::from(!moves.iter().any(|mv| mv.is_capture())));
    let best = left.and_then(|left| moves.iter().map(|&mv| -lead(&position.after(mv), left)).max());
    best.unwrap_or_else(|| position.count(side).cast_signed() - position.count(!side).cast_signed())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number and the examples are those of CheckerBoard's list of the ACF's ballots.
    #[test]
    fn there_are_174_ballots() {
        let ballots = three_move_ballots();
        let has = |moves| {
            let mut game = History::new(GameKind::English.start());
            game.play_list(moves).unwrap();
            ballots.iter().any(|ballot| ballot.position() == game.position())
        };
        assert_eq!(ballots.len(), 174);
        // An exchange is no loss, and a barred opening is still a ballot.
        assert!(has("9-13 22-17 13x22") && has("9-13 21-17 10-14") && has("11-15 23-19 9-14"));
        assert!(!has("9-13 22-18 5-9") && !has("12-16 22-18 10-15"));
    }
}
