//! The trained evaluation, ProbCut and `Skill`.

use damello::{Eval, GameKind, History, Limits, Options, Searcher};

use crate::common::{damello, stdout};
use crate::object;

/// Takizawa's perfect game, in which every position is a draw, up to 20 empties.
const DRAWN: &str =
    "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1f7e2g3h4f1e1f2g1b1f8";

/// A longer game counts as a draw.
const MOST_PLIES: usize = 300;

/// The first `count` lines of so many `plies`.
fn openings(kind: GameKind, plies: usize, count: usize) -> Vec<History> {
    let longer = |game: &History| {
        let after = |mv| {
            let mut next = game.clone();
            next.play(mv).unwrap();
            next
        };
        game.position().legal_moves().into_iter().map(after).collect::<Vec<_>>()
    };
    let start = vec![History::new(kind.start())];
    (0..plies).fold(start, |games, _| games.iter().flat_map(longer).take(count).collect())
}

/// The points of `first` in 16 games at a fixed depth, which is enough to show a large lead.
fn share(kind: GameKind, depth: u8, first: Options, second: Options) -> f64 {
    share_from(&openings(kind, 2, 8), depth, first, second)
}

/// The points of `first` in games at a fixed depth from each opening, with both colours.
fn share_from(openings: &[History], depth: u8, first: Options, second: Options) -> f64 {
    let mut players = [first, second].map(|options| Searcher::new(options).unwrap());
    let (mut points, mut games) = (0.0, 0.0);
    for opening in openings {
        for side in [opening.position().side(), !opening.position().side()] {
            let mut game = opening.clone();
            while game.outcome().is_none() && game.moves().len() < MOST_PLIES {
                let player = &mut players[usize::from(game.position().side() != side)];
                game.play(
                    player.search(&game, &Limits::depth(depth), &mut ()).best_move().unwrap(),
                )
                .unwrap();
            }
            points += game
                .outcome()
                .and_then(|outcome| outcome.winner)
                .map_or(0.5, |winner| f64::from(winner == side));
            games += 1.0;
        }
    }
    points / games
}

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

#[test]
fn trained_is_the_default_and_beats_classic() {
    for game in [GameKind::Othello, GameKind::Othello6x6] {
        let share =
            share(game, 2, Options::default(), with(|options| options.eval = Eval::Classic));
        assert!(share > 0.7, "{game}: {share}");
    }
}

#[test]
fn trained_beats_classic_in_draughts() {
    let variants = GameKind::ALL.into_iter().filter(|game| !game.is_othello());
    let classic = || with(|options| options.eval = Eval::Classic);
    let shares: Vec<_> =
        variants.map(|game| share(game, 3, Options::default(), classic())).collect();
    assert!(shares.iter().all(|&share| share > 0.5), "{shares:?}");
}

#[test]
fn a_higher_skill_beats_a_lower() {
    for game in [GameKind::Othello, GameKind::English] {
        let share =
            share(game, 6, with(|options| options.skill = 10), with(|options| options.skill = 0));
        assert!(share > 0.8, "{game}: {share}");
    }
}

#[test]
fn the_lowest_skill_does_not_outplay_a_greedy_player() {
    for game in [GameKind::Othello, GameKind::English] {
        let greedy = with(|options| options.eval = Eval::Material);
        let share =
            share_from(&openings(game, 4, 100), 1, with(|options| options.skill = 0), greedy);
        assert!(share < 0.65, "{game}: {share}");
    }
}

#[test]
fn a_solve_is_exact_at_any_skill_and_on_any_threads() {
    for extra in ["--skill=0", "--threads=2", "--threads=5"] {
        let answer = object(&format!("solve --moves {DRAWN} {extra}"));
        assert_eq!(
            (answer["score"].as_f64(), answer["exact"].as_bool()),
            (Some(0.0), Some(true)),
            "{extra}"
        );
        assert!(answer.get("confidence").is_none());
    }
}

#[test]
fn a_probable_result_is_never_given_as_exact() {
    let whole = object(&format!("solve --moves {DRAWN}"))["nodes"].as_u64().unwrap();
    let nodes = (whole * 3 / 4).to_string();
    let assert =
        damello(&["solve", "--json", "--moves", DRAWN, "--nodes", &nodes]).assert().code(1);
    let answer: serde_json::Value = serde_json::from_slice(&assert.get_output().stdout).unwrap();
    assert!(answer["exact"] == false, "{answer}");

    let game = "set game (;GM[Othello]BO[8 ---------------------------O*------*O--------------------------- *];)";
    let moves: String =
        (0..DRAWN.len()).step_by(2).map(|at| format!("move {}\n", &DRAWN[at..at + 2])).collect();
    let hints = stdout(&["nboard"], &format!("{game}\n{moves}set depth 30\nhint 1\n"));
    assert!(hints.find(" 90%").unwrap() < hints.find(" 100%").unwrap(), "{hints}");
}

#[test]
fn weights_are_read_from_a_file_or_refused_by_name() {
    let evaluate =
        |path: &str| stdout(&[], &format!("setoption name EvalFile value {path}\neval\n"));
    let weights = concat!(env!("CARGO_MANIFEST_DIR"), "/weights/othello.weights");
    assert_eq!(evaluate(weights), evaluate("<empty>"));
    let refusal = evaluate("Cargo.toml");
    assert!(refusal.contains("'Cargo.toml': it is not a Damello weight file"), "{refusal}");
    assert!(refusal.ends_with(&evaluate("<empty>")));
}
