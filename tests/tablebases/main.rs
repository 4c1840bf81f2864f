//! The endgame databases: what they hold, their files, play with them, and proofs above them.

#[path = "../common/mod.rs"]
mod common;

mod bounds;
mod contents;
mod drawless;
mod files;
mod play;

use std::path::PathBuf;

use damello::{Piece, Position, Side, Variant};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::Value;
use tempfile::TempDir;

/// A directory with the databases of one game.
struct Built {
    game: &'static str,
    directory: TempDir,
}

impl Built {
    fn new(game: &'static str, pieces: u8) -> Self {
        let built = Self { game, directory: TempDir::new().unwrap() };
        built.run(&["build", "--pieces", &pieces.to_string()]);
        built
    }

    fn path(&self) -> &str {
        self.directory.path().to_str().unwrap()
    }

    fn file(&self, material: &str) -> PathBuf {
        self.directory.path().join(self.game).join(format!("{material}.table"))
    }

    /// A `tablebase` subcommand, which may take long for the large tables.
    fn command(&self, arguments: &[&str]) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(common::PROGRAM);
        command.arg("tablebase").args(arguments).args(["--game", self.game, "--path", self.path()]);
        command
    }

    fn run(&self, arguments: &[&str]) -> Vec<Value> {
        let assert = self.command(arguments).arg("--json").assert().success();
        common::json_lines(&String::from_utf8_lossy(&assert.get_output().stdout))
    }

    /// `analyze` or `solve` with these databases.
    fn search(&self, arguments: &[&str]) -> std::process::Output {
        let rest = ["--game", self.game, "--tablebase-path", self.path(), "--json"];
        common::damello(arguments).args(rest).output().unwrap()
    }
}

/// The sides take turns to get a piece. `None` if a man has landed on its crowning row.
fn random_position(game: Variant, pieces: u8, rng: &mut StdRng) -> Option<Position> {
    let squares: Vec<_> = game.squares().sample(rng, pieces.into()).copied().collect();
    let mover = if rng.random() { Side::White } else { Side::Black };
    let sides = [Side::White, Side::Black].into_iter().cycle();
    let placed = squares.into_iter().zip(sides.map(|side| Piece { side, king: rng.random() }));
    game.compose(mover, placed).ok()
}
