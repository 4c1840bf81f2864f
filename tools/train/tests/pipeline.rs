//! The whole pipeline, at the smallest size that learns something.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use damello::{Eval, GameKind, History, Limits, Options, Position, Searcher, Weights};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

const OTHELLO: &str = "--game othello-6x6 --games 6000 --solve 6";

/// The weights of one generation at depth 1.
fn train(flags: &str, directory: &Path) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_damello-train"));
    command.args("run --generations 1 --depth 1".split(' ').chain(flags.split(' ')));
    let output = command.arg("--out").arg(directory).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(directory.join("generation-1.weights")).unwrap()
}

/// The mean square of what the evaluation misses the exact score by, late in random games.
fn error(options: Options) -> f64 {
    let (mut searcher, mut rng) = (Searcher::new(options).unwrap(), StdRng::seed_from_u64(1));
    let miss = |_| {
        let mut game = History::new(GameKind::Othello6x6.start());
        for _ in 0..22 {
            if let Some(&mv) = game.position().legal_moves().choose(&mut rng) {
                game.play(mv).unwrap();
            }
        }
        let exact = searcher.search(&game, &Limits::solve(), &mut ()).best().score;
        (searcher.evaluate(game.position()).pieces() - exact.pieces()).powi(2)
    };
    (0..200).map(miss).sum::<f64>() / 200.0
}

#[test]
fn a_run_beats_the_classic_evaluation_and_resumes_to_the_same_weights() {
    let directory = tempfile::tempdir().unwrap();
    let (path, whole) = (directory.path(), train(OTHELLO, directory.path()));

    let (mut classic, mut trained) = (Options::default(), Options::default());
    classic.eval = Eval::Classic;
    trained.weights = Some(Arc::new(Weights::open(&path.join("generation-1.weights")).unwrap()));
    let (classic, trained) = (error(classic), error(trained));
    assert!(trained < classic, "{trained} against {classic}");

    for file in ["generation-1.weights", "fitted-1.weights", "games-1/1001-000003.games"] {
        fs::remove_file(path.join(file)).unwrap();
    }
    assert!(train(OTHELLO, path) == whole, "the resumed run gave other weights");
}

/// The same command learns that a man is worth having in one variant, and a burden in another.
#[test]
fn a_draughts_network_learns_the_goal_of_its_variant() {
    for (game, sign) in [(GameKind::International, 1.0), (GameKind::Antidraughts, -1.0)] {
        let directory = tempfile::tempdir().unwrap();
        let file = train(&format!("--game {game} --games 2000"), directory.path());
        let mut options = Options::default();
        options.weights = Some(Arc::new(Weights::read(&file[..]).unwrap()));
        let searcher = Searcher::new(options).unwrap();
        let value = |fen| searcher.evaluate(&Position::from_fen(game, fen).unwrap()).pieces();
        let (ahead, behind) = (value("W:W41-50:B1-8"), value("W:W43-50:B1-10"));
        assert!(sign * (ahead - behind) > 0.1, "{game}: {ahead} ahead, {behind} behind");
    }
}
