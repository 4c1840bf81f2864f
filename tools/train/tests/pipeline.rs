//! The whole pipeline, at the smallest size that learns something.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use damello::{Eval, GameKind, History, Limits, Options, Searcher, Weights};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

fn train(directory: &Path) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_damello-train"));
    command
        .args("run --game othello-6x6 --generations 1 --games 6000 --depth 1 --solve 6".split(' '));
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
    let (path, whole) = (directory.path(), train(directory.path()));

    let (mut classic, mut trained) = (Options::default(), Options::default());
    classic.eval = Eval::Classic;
    trained.weights = Some(Arc::new(Weights::open(&path.join("generation-1.weights")).unwrap()));
    let (classic, trained) = (error(classic), error(trained));
    assert!(trained < classic, "{trained} against {classic}");

    for file in ["generation-1.weights", "fitted-1.weights", "games-1/1001-000003.games"] {
        fs::remove_file(path.join(file)).unwrap();
    }
    assert!(train(path) == whole, "the resumed run gave other weights");
}
