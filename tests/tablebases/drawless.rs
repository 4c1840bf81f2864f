//! Proofs in breakthrough, which are made by proof numbers, against a plain minimax and the tables.

use damello::proof::{Answer, Job};
use damello::{Goal, History, Limits, Options, Position, Searcher, TablebasePath, Variant};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::Built;
use crate::bounds::Minimax;

/// Each with the men that are left in its positions. The last has words of 128 bits.
const GAMES: [(&str, u32); 7] = [
    ("breakthrough:board=6x6:rows=2", 9),
    ("english:board=6x6:rows=2:goal=breakthrough", 9),
    ("russian:board=7x5:rows=2:goal=breakthrough", 8),
    ("frisian:board=6x6:rows=2:goal=breakthrough", 7),
    ("italian:board=6x6:rows=2:goal=breakthrough", 9),
    ("breakthrough:board=8x8:rows=3", 6),
    ("breakthrough:board=12x12:rows=1", 3),
];

fn searcher(tablebases: TablebasePath, threads: usize) -> Searcher {
    let mut options = Options::default();
    (options.hash, options.tablebases, options.threads) = (1, tablebases, threads);
    Searcher::new(options).unwrap()
}

/// Only proof numbers work on a job.
fn answer(searcher: &mut Searcher, position: Position, at_least: i32, budget: u64) -> Answer {
    let (game, fen) = (position.variant().to_string(), position.fen());
    let job = json!({ "game": game, "fen": fen, "at_least": at_least, "budget": budget });
    serde_json::from_value::<Job>(job).unwrap().solve(searcher, &mut ()).unwrap()
}

/// Some of the men of a position that a few random moves have led to.
fn random_position(game: Variant, men: u32, rng: &mut StdRng) -> Option<Position> {
    let mut position = game.start();
    for _ in 0..*[4, 7, 12].choose(rng)? {
        position = position.play(*position.legal_moves().choose(rng)?).ok()?;
    }
    let placed = |square| Some((square, position.piece_at(square)?));
    let all: Vec<_> = game.squares().into_iter().filter_map(placed).collect();
    let kept = game.compose(position.side(), all.sample(rng, men as usize).copied()).ok()?;
    kept.outcome().is_none().then_some(kept)
}

#[test]
fn every_job_is_settled_rightly_and_a_stopped_one_leaves_nothing_false_behind() {
    let (mut results, mut stopped) = ([0; 2], 0);
    for (name, men) in GAMES {
        let (game, built) = (name.parse::<Variant>().unwrap(), Built::new(name, 3));
        let (mut rng, mut minimax) = (StdRng::seed_from_u64(22), Minimax::of(&game.start().into()));
        let tables = TablebasePath::Directory(built.path().into());
        for mut searcher in [searcher(TablebasePath::Off, 1), searcher(tables, 3)] {
            let positions = std::iter::repeat_with(|| random_position(game, men, &mut rng));
            for (position, at_least) in positions.flatten().take(16).zip([0, 1].repeat(8)) {
                let (value, place) =
                    (minimax.value(position), format!("{game} {}", position.fen()));
                for budget in [1, 30, 500, u64::MAX] {
                    let found = answer(&mut searcher, position, at_least, budget);
                    if found.estimate.is_some() && budget < u64::MAX {
                        stopped += 1;
                        continue;
                    }
                    assert_eq!((found.estimate, found.is_yes()), (None, value > 0), "{place}");
                    let after = position.play(found.best.unwrap()).unwrap();
                    assert_eq!(minimax.after(after), value, "{place}");
                }
                results[usize::from(value > 0)] += 1;
            }
        }
    }
    assert!(results.iter().all(|&count| count > 50) && stopped > 200, "{results:?} {stopped}");
}

#[test]
fn solve_proves_each_first_move_on_any_number_of_threads() {
    let start = GAMES[0].0.parse::<Variant>().unwrap().start();
    let (history, mut limits) = (History::new(start), Limits::nodes(50_000_000));
    (limits.goal, limits.multi_pv) = (Goal::SolveWinDrawLoss, Some(99));
    let mut minimax = Minimax::of(&history);
    for threads in [1, 3] {
        let lines = searcher(TablebasePath::Off, threads).search(&history, &limits, &mut ()).lines;
        assert_eq!(lines.len(), start.legal_moves().len());
        for line in lines {
            let is_won = minimax.after(start.play(line.moves[0]).unwrap()) > 0;
            assert_eq!(line.proven_result(), Some(if is_won { "win" } else { "loss" }));
        }
    }
}

#[test]
fn a_proof_of_breakthrough_never_expects_a_draw_and_agrees_with_the_tables() {
    let built = Built::new("breakthrough:board=6x6:rows=1", 6);
    let state = format!("--state={}/proof", built.path());
    let flags = ["--game", built.game, "--nodes=20", "--tablebase-path=none", "--json", &state];
    let output = crate::common::damello(&["prove"]).args(flags).output().unwrap();
    let notes = String::from_utf8_lossy(&output.stderr);
    assert!(notes.contains("expecting a") && !notes.contains("draw"), "{notes}");
    let proven = crate::common::json_lines(&String::from_utf8_lossy(&output.stdout));
    assert_eq!(proven[0]["result"], built.run(&["probe"])[0]["result"]);
}
