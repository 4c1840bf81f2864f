//! A folder in which matches are played.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use damello::{GameKind, History};
use serde_json::Value;
use sysinfo::{Pid, ProcessStatus, ProcessesToUpdate, System};
use tempfile::TempDir;

use crate::common::{PATIENCE, PROGRAM, json_lines};

pub struct Stage(TempDir);

/// What `--json` printed.
pub struct Match {
    pub games: Vec<Value>,
    pub summary: Value,
    pub stderr: String,
}

impl Stage {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// `damello match` with these words, of which `DAMELLO` stands for that engine and `PUPPET`
    /// for the puppet in front of it. A `~` is a space within a word.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(self.0.path()).arg("match");
        for word in words.split_whitespace() {
            match word {
                "DAMELLO" => command.args(["--engine", &format!("cmd={PROGRAM}")]),
                "PUPPET" => command
                    .args(["--engine", "name=puppet", &format!("cmd={}", puppet().display())])
                    .arg(format!("arg={PROGRAM}")),
                word => command.arg(word.replace('~', " ")),
            };
        }
        command
    }

    /// The standard output and error of a run that has to end with this status.
    pub fn run(&self, words: &str, status: i32) -> (String, String) {
        let mut command = assert_cmd::Command::from_std(self.command(words));
        let assert = command.timeout(PATIENCE).assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        (text(&assert.get_output().stdout), text(&assert.get_output().stderr))
    }

    pub fn play(&self, words: &str) -> Match {
        let (stdout, stderr) = self.run(&format!("{words} --json"), 0);
        let mut games = json_lines(&stdout);
        Match { summary: games.pop().unwrap(), games, stderr }
    }

    pub fn assert_fails(&self, words: &str, status: i32, message: &str) {
        let (stdout, stderr) = self.run(words, status);
        assert!(stdout.is_empty() && stderr.contains(message), "{words}: {stdout}{stderr}");
    }

    /// The processes that a puppet with `pids=pids` has noted: its own, then its child's.
    pub fn pids(&self) -> Vec<u32> {
        self.read("pids").split_whitespace().map(|pid| pid.parse().unwrap()).collect()
    }
}

impl Match {
    pub fn column(&self, key: &str) -> Vec<&str> {
        self.games.iter().map(|game| game[key].as_str().unwrap()).collect()
    }

    /// Each game, which has to have started from the usual position, played over.
    pub fn replay(&self) -> impl Iterator<Item = History> {
        let kind: GameKind = self.summary["game"].as_str().unwrap().parse().unwrap();
        self.games.iter().map(move |game| {
            let mut history = History::new(kind.start());
            let moves = game["moves"].as_array().unwrap();
            for text in [&game["opening"]].into_iter().chain(moves) {
                history.play_list(text.as_str().unwrap()).unwrap();
            }
            history
        })
    }
}

pub fn await_that(what: &str, mut holds: impl FnMut() -> bool) {
    let since = Instant::now();
    while !holds() {
        assert!(since.elapsed() < PATIENCE, "it never came true that {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn await_end_of(pids: &[u32]) {
    assert!(!pids.is_empty());
    for pid in pids.iter().copied().map(Pid::from_u32) {
        await_that("the process is gone", || {
            let mut system = System::new();
            system.refresh_processes(ProcessesToUpdate::Some(&[pid]), true);
            system.process(pid).is_none_or(|process| process.status() == ProcessStatus::Zombie)
        });
    }
}

/// Compiled under a name of its own and then moved, since test processes may run side by side.
fn puppet() -> &'static Path {
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    PATH.get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let version = crc32fast::hash(include_bytes!("puppet.rs"));
        let path = folder.join(format!("puppet-{version:08x}{EXE_SUFFIX}"));
        if !path.exists() {
            let scratch = TempDir::new_in(folder).unwrap();
            let built = scratch.path().join(format!("puppet{EXE_SUFFIX}"));
            let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
            rustc.current_dir(env!("CARGO_MANIFEST_DIR"));
            rustc.args(["--edition=2024", "-O", "tests/arena/puppet.rs", "-o"]).arg(&built);
            assert!(rustc.status().unwrap().success());
            assert!(std::fs::rename(built, &path).is_ok() || path.exists());
        }
        path
    })
}
