//! What `solve` proves above the databases, against a plain minimax under the full rules.

use std::collections::HashMap;

use damello::{
    GameKind, Goal, History, Limits, Options, Position, Searcher, TablebasePath, Variant,
};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::{Built, random_position};

/// The move counts are short, so that they decide many games, and end every line.
const GAMES: [&str; 4] = [
    "english:board=4x4:rows=1:king-moves=4",
    "english:board=5x4:rows=1:king-moves=12",
    "russian:board=4x5:rows=1:king-moves=5",
    "frisian:board=5x5:rows=1:king-moves=3",
];

/// The value of each position, given those whose next occurrence would be their third. A shortest win
/// repeats no other.
pub struct Minimax {
    repeated: Vec<String>,
    values: HashMap<Position, i32>,
}

impl Minimax {
    pub fn of(game: &History) -> Self {
        let fens: Vec<_> = game.positions().iter().map(Position::fen).collect();
        let counts = game.variant().base() != GameKind::Frisian;
        let is_repeated =
            |fen: &&String| counts && fens.iter().filter(|other| other == fen).count() > 1;
        Self {
            repeated: fens.iter().filter(is_repeated).cloned().collect(),
            values: HashMap::new(),
        }
    }

    pub fn after(&mut self, next: Position) -> i32 {
        if !self.repeated.is_empty() && self.repeated.contains(&next.fen()) {
            0
        } else {
            -self.value(next)
        }
    }

    pub fn value(&mut self, position: Position) -> i32 {
        if let Some(&value) = self.values.get(&position) {
            return value;
        } else if let Some(outcome) = position.outcome() {
            return outcome
                .winner
                .map_or(0, |winner| if winner == position.side() { 1 } else { -1 });
        }
        let mut best = -1;
        for mv in position.legal_moves() {
            if best < 1 {
                best = best.max(self.after(position.play(mv).unwrap()));
            }
        }
        self.values.insert(position, best);
        best
    }
}

/// Some moves from a random position. They are often taken back, so that positions repeat.
fn random_game(game: Variant, rng: &mut StdRng) -> Option<History> {
    let mut history = History::new(random_position(game, 4, rng)?);
    for _ in 0..*[0, 1, 5, 7].choose(rng)? {
        let (position, moves) = (*history.position(), history.position().legal_moves());
        let seen: Vec<_> = history.positions().iter().map(Position::fen).collect();
        let is_quiet = |mv: &&_| {
            position.play(**mv).unwrap().legal_moves().first().is_some_and(|it| !it.is_capture())
        };
        let returns = |mv: &&_| seen.contains(&position.play(**mv).unwrap().fen());
        let quiet: Vec<_> = moves.iter().filter(is_quiet).copied().collect();
        history.play(*quiet.iter().find(returns).or(quiet.choose(rng))?).ok()?;
    }
    history.outcome().is_none().then_some(history)
}

#[test]
fn every_result_and_every_move_that_is_proven_is_right() {
    let (mut proven, mut open, mut repeated) = ([0; 3], 0, 0);
    for name in GAMES {
        let (game, built) = (name.parse::<Variant>().unwrap(), Built::new(name, 3));
        let mut rng = StdRng::seed_from_u64(22);
        for (path, lines) in [
            (TablebasePath::Off, 1),
            (TablebasePath::Directory(built.path().into()), 1),
            (TablebasePath::Off, 99),
        ] {
            let (mut options, mut limits) = (Options::default(), Limits::nodes(300_000));
            (options.hash, options.tablebases, options.multi_pv) = (4, path, lines);
            limits.goal = Goal::SolveWinDrawLoss;
            // It is not cleared, so that a false entry would reach a later search.
            let mut searcher = Searcher::new(options).unwrap();
            for history in std::iter::repeat_with(|| random_game(game, &mut rng)).flatten().take(25)
            {
                let (position, mut minimax) = (*history.position(), Minimax::of(&history));
                let report = searcher.search(&history, &limits, &mut ());
                let place = format!(
                    "{game} {} {:?}",
                    history.positions()[0].fen(),
                    history.positions()[0].write_line(history.moves())
                );
                for line in &report.lines {
                    let value = minimax.after(position.play(line.moves[0]).unwrap());
                    let Some(result) = line.proven_result() else {
                        open += 1;
                        continue;
                    };
                    assert_eq!(result, ["loss", "draw", "win"][(value + 1) as usize], "{place}");
                    proven[(value + 1) as usize] += 1;
                }
                if report.lines.iter().all(|line| line.proven_result().is_some()) {
                    let best = minimax.after(position.play(report.best().moves[0]).unwrap());
                    assert_eq!(best, minimax.value(position), "{place}");
                }
                repeated += usize::from(!minimax.repeated.is_empty());
            }
        }
    }
    assert!(
        proven.iter().all(|&count| count > 30)
            && open < proven.iter().sum::<usize>() / 3
            && repeated > 10,
        "{proven:?} {open} {repeated}"
    );
}

#[test]
fn king_against_king_is_proven_drawn_without_any_tables() {
    let mut command = crate::common::damello(&[
        "solve",
        "--wld",
        "--json",
        "--tablebase-path=none",
        "--nodes=5000000",
    ]);
    let run = command.args(["--game=international", "--fen=W:WK1:BK50"]).assert().success();
    let result: serde_json::Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(result["result"], "draw");
}
