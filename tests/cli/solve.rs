//! `solve`, against published results and a plain search.

use std::sync::LazyLock;

use damello::{GameKind, History, Position, Side};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::{object, objects};

/// The Othello score of a finished game, for the side to move.
fn final_score(position: &Position) -> i32 {
    let discs = |side: Side| position.count(side).cast_signed();
    let (own, other) = (discs(position.side()), discs(!position.side()));
    let empties = position.game().squares().len() as i32 - own - other;
    own - other + (own - other).signum() * empties
}

/// Alpha-beta, with no table, no ordering and no shortcut.
fn minimax(position: &Position, mut alpha: i32, beta: i32) -> i32 {
    let moves = position.legal_moves();
    if moves.is_empty() {
        return final_score(position);
    }
    for mv in moves {
        alpha = alpha.max(-minimax(&position.play(mv).unwrap(), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// An Othello position with the value of each of its moves.
struct Endgame {
    position: Position,
    values: Vec<(String, i32)>,
}

impl Endgame {
    /// Random play down to a few empty squares, or to the last position with a move.
    fn random(game: GameKind, random: &mut StdRng) -> Self {
        let discs = game.squares().len() as u32 - random.random_range(1..=11);
        let mut position = game.start();
        while position.count(Side::Black) + position.count(Side::White) < discs {
            match position.play(*position.legal_moves().choose(random).unwrap()).unwrap() {
                next if next.outcome().is_some() => break,
                next => position = next,
            }
        }
        let value = |mv| (position.write_move(mv), -minimax(&position.play(mv).unwrap(), -65, 65));
        Self { position, values: position.legal_moves().into_iter().map(value).collect() }
    }

    fn best(&self) -> i32 {
        self.values.iter().map(|&(_, value)| value).max().unwrap()
    }

    /// The true value of the move that a line starts with.
    fn value(&self, line: &Value) -> i32 {
        self.values.iter().find(|(text, _)| line["best"] == **text).unwrap().1
    }

    /// The line's score is its move's value, and its moves keep that value.
    fn assert_exact(&self, line: &Value) {
        let (fen, value) = (self.position.fen(), self.value(line));
        assert!(line["exact"] == true && line["score"] == f64::from(value), "{fen}: {line}");
        let mut game = History::new(self.position);
        for text in line["pv"].as_array().unwrap() {
            game.play_text(text.as_str().unwrap()).unwrap();
        }
        let sign = if game.position().side() == self.position.side() { 1 } else { -1 };
        assert_eq!(sign * minimax(game.position(), -65, 65), value, "{fen}: {line}");
    }
}

static ENDGAMES: LazyLock<[Vec<Endgame>; 3]> = LazyLock::new(|| {
    let random = &mut StdRng::seed_from_u64(0);
    [(GameKind::Othello, 80), (GameKind::Othello6x6, 40), (GameKind::Othello4x4, 30)]
        .map(|(game, count)| (0..count).map(|_| Endgame::random(game, random)).collect())
});

/// Runs a command on every endgame, with one thread and with two.
fn for_each_answer(command: &str, check: impl Fn(&Endgame, &Value)) {
    for endgames in &*ENDGAMES {
        let game = endgames[0].position.game();
        let list: String = endgames.iter().map(|endgame| endgame.position.fen() + "\n").collect();
        for threads in [1, 2] {
            let answers = objects(&format!("{command} --game {game} --threads {threads} -"), &list);
            assert_eq!(answers.len(), endgames.len());
            endgames.iter().zip(&answers).for_each(|(endgame, answer)| check(endgame, answer));
        }
    }
}

/// The line of each legal move.
fn all_lines<'a>(endgame: &Endgame, answer: &'a Value) -> &'a [Value] {
    let lines = answer["lines"].as_array().unwrap();
    assert_eq!(lines.len(), endgame.values.len(), "{answer}");
    for (text, _) in &endgame.values {
        assert!(lines.iter().any(|line| line["best"] == **text), "{answer}");
    }
    lines
}

fn result(value: i32) -> &'static str {
    ["loss", "draw", "win"][(value.signum() + 1) as usize]
}

#[test]
fn the_best_move_and_its_score_are_exact() {
    for command in ["solve", "analyze --depth 60"] {
        for_each_answer(command, |endgame, answer| {
            assert_eq!(endgame.value(answer), endgame.best(), "{answer}");
            endgame.assert_exact(answer);
        });
    }
}

#[test]
fn all_moves_get_exact_scores() {
    for_each_answer("solve --all-moves", |endgame, answer| {
        assert_eq!(endgame.value(answer), endgame.best(), "{answer}");
        all_lines(endgame, answer).iter().for_each(|line| endgame.assert_exact(line));
    });
}

#[test]
fn wld_proves_the_result() {
    for_each_answer("solve --wld", |endgame, answer| {
        assert_eq!(answer["result"], result(endgame.best()), "{answer}");
        assert_eq!(answer["result"], result(endgame.value(answer)), "{answer}");
    });
    for_each_answer("solve --wld --all-moves", |endgame, answer| {
        for line in all_lines(endgame, answer) {
            assert_eq!(line["result"], result(endgame.value(line)), "{answer}");
        }
    });
}

/// The second player wins 11 to 3, and takes the two empty squares.
#[test]
fn the_smallest_board_is_lost_by_ten() {
    let answer = object("solve --game othello-4x4");
    assert!(answer["score"] == -10.0 && answer["exact"] == true, "{answer}");
}

/// The scores are those of Edax and Zebra.
#[test]
fn positions_that_other_solvers_got_wrong() {
    let obf = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X; G7:+32;\n\
               OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X;\n";
    let answers = objects("solve -", obf);
    assert!(answers[0]["best"] == "g7" && answers[0]["score"] == 32.0, "{answers:?}");
    assert!(answers[1]["best"] == "pass" && answers[1]["score"] == -48.0, "{answers:?}");

    let moves = "F5f6E6d6E7g5C5c6E3d3C7f3F4g4H5h4D7g6F7e8H3f8G3h6D8c8H7b4B5b8C4b3A3a5A4a2D2";
    let answer = object(&format!("solve --moves {moves}"));
    assert!(answer["score"] == 0.0 && answer["exact"] == true, "{answer}");
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let answer = object("solve --game othello-4x4 --fen|XX-------------O X");
    assert!(answer["best"].is_null() && answer["score"] == 14.0, "{answer}");
}

#[test]
fn a_forced_draughts_result_is_proven() {
    for (position, expected) in [
        ("international --fen W:W28:B23", "win"),
        ("international --fen B:WK47:B36", "loss"),
        ("antidraughts --fen W:W28:B23", "loss"),
        ("breakthrough --fen W:W11:B15", "win"),
    ] {
        assert_eq!(object(&format!("solve --game {position}"))["result"], expected, "{position}");
    }
}

/// `Some(true)` if the side to move wins by force within `plies`, `Some(false)` if it loses.
fn decided(position: &Position, plies: u32) -> Option<bool> {
    if let Some(outcome) = position.outcome() {
        return Some(outcome.winner? == position.side());
    }
    let (left, mut loses) = (plies.checked_sub(1)?, true);
    for mv in position.legal_moves() {
        match decided(&position.play(mv).unwrap(), left) {
            Some(false) => return Some(true),
            reply => loses &= reply.is_some(),
        }
    }
    loses.then_some(false)
}

/// The last few positions of random games, of which many are decided within a few plies.
fn last_positions(game: GameKind, random: &mut StdRng) -> Vec<Position> {
    let mut history = History::new(game.start());
    while history.outcome().is_none() {
        history.play(*history.position().legal_moves().choose(random).unwrap()).unwrap();
    }
    let last = history.positions().iter().rev().skip(1).take(6);
    last.map(|position| Position::from_fen(game, &position.fen()).unwrap()).collect()
}

#[test]
fn short_draughts_wins_and_losses_have_their_true_length() {
    const PLIES: u32 = 4;
    let random = &mut StdRng::seed_from_u64(0);
    let mut proofs = 0;
    for game in GameKind::ALL.into_iter().filter(|game| !game.is_othello()) {
        let mut positions: Vec<_> = (0..8).flat_map(|_| last_positions(game, random)).collect();
        positions.retain(|position| position.outcome().is_none());
        let list: String = positions.iter().map(|position| position.fen() + "\n").collect();
        let answers = objects(&format!("analyze --game {game} --depth 9 -"), &list);
        assert_eq!(answers.len(), positions.len());
        for (position, answer) in positions.iter().zip(answers) {
            // A forced win counts 100 men, less a hundredth for each ply.
            let score = (answer["score"].as_f64().unwrap() * 100.0).round() as i32;
            let claimed = Some((10_000 - score.unsigned_abs(), score > 0));
            let expected = (1..=PLIES).find_map(|plies| Some((plies, decided(position, plies)?)));
            assert_eq!(claimed.filter(|&(plies, _)| plies <= PLIES), expected, "{answer}");
            assert!(expected.is_none() || answer["exact"] == true, "{answer}");
            proofs += usize::from(expected.is_some());
        }
    }
    assert!(proofs > 200, "only {proofs} positions were decided");
}
