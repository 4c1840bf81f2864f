//! What the search makes of the databases.

use damello::tablebase::{Tablebases, Verdict};
use damello::{GameKind, History, Limits, Options, Piece, Position, Searcher, Side, TablebasePath};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::Built;

fn solve(built: &Built, fen: &str, depth: &str) -> Value {
    serde_json::from_slice(&built.search(&["solve", "--fen", fen, "--depth", depth]).stdout)
        .unwrap()
}

#[test]
fn a_database_draw_is_proven_and_a_database_win_only_once_it_is_followed_to_its_end() {
    let built = Built::new("english", 3);
    let drawn = solve(&built, "W:WK1:BK32", "2");
    assert_eq!((&drawn["exact"], &drawn["result"]), (&true.into(), &"draw".into()));

    let known = solve(&built, "W:WK29,K30:BK1", "2");
    assert!(known["exact"] == false && known["score"].as_f64().unwrap() > 80.0, "{known}");
    assert_eq!(solve(&built, "W:WK29,K30:BK1", "60")["result"], "win");
}

#[test]
fn a_draw_that_the_frisian_king_limit_could_undo_is_not_proven() {
    let built = Built::new("frisian", 3);
    let fen = "B:WK46,50:BK1";
    assert_eq!(built.run(&["probe", "--fen", fen])[0]["result"], "draw");
    let result = solve(&built, fen, "4");
    assert_eq!((&result["exact"], result["score"].as_f64()), (&false.into(), Some(0.0)));
}

fn random_position(rng: &mut StdRng, pieces: usize) -> Option<Position> {
    let squares: Vec<_> = GameKind::English.squares().sample(rng, pieces).copied().collect();
    let mut side = || if rng.random() { Side::White } else { Side::Black };
    let pieces: Vec<_> = squares
        .into_iter()
        .map(|square| (square, Piece { side: side(), king: side() == Side::White }))
        .collect();
    Position::compose(GameKind::English, side(), pieces).ok()
}

/// The winner searches two plies, and the loser holds out as long as the databases allow.
fn wins_random_english_endings(pieces: u8, endings: usize) {
    let built = Built::new("english", pieces);
    let (tablebases, _) = Tablebases::open(GameKind::English, built.directory.path()).unwrap();
    let mut options = Options::default();
    options.tablebases = TablebasePath::Directory(built.path().into());
    let mut searcher = Searcher::new(options).unwrap();
    let mut rng = StdRng::seed_from_u64(6);
    let won = std::iter::repeat_with(|| random_position(&mut rng, pieces.into())).flatten().filter(
        |start| {
            tablebases
                .entry(start)
                .is_some_and(|entry| entry.verdict() == Verdict::Win && entry.plies() > 0)
        },
    );
    for start in won.take(endings) {
        let mut game = History::new(start);
        while game.outcome().is_none() {
            let mv = match game.position().side() == start.side() {
                true => searcher.search(&game, &Limits::depth(2), &mut ()).best_move().unwrap(),
                false => tablebases.ranked_moves(game.position()).unwrap()[0].0,
            };
            game.play(mv).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(start.side()), "{}", start.fen());
    }
}

#[test]
fn won_endings_of_three_pieces_are_won() {
    wins_random_english_endings(3, 50);
}

#[test]
#[ignore = "builds tables of four pieces; use --release"]
fn won_endings_of_four_pieces_are_won() {
    wins_random_english_endings(4, 200);
}
