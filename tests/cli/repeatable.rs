//! One thread with a depth or a node limit gives one result, on every run and every CPU level.

use damello::GameKind;
use serde_json::Value;

use crate::common::{damello, json_lines};
use crate::words;

/// The output without its timings. `None` leaves the CPU level to the program.
fn output(line: &str, cpu: Option<&str>) -> Vec<Value> {
    let mut command = damello(&words(line));
    command.arg("--json").env_remove("DAMELLO_CPU").envs(cpu.map(|cpu| ("DAMELLO_CPU", cpu)));
    let run = command.assert().success();
    let mut objects = json_lines(&String::from_utf8_lossy(&run.get_output().stdout));
    for object in &mut objects {
        object.as_object_mut().unwrap().retain(|key, _| key != "seconds" && key != "nps");
    }
    objects
}

fn assert_repeatable(line: &str) {
    let first = output(line, None);
    assert!(first[0]["nodes"].as_u64() > Some(0), "{line}");
    for level in damello::cpu::level_names() {
        assert_eq!(output(line, Some(level)), first, "{line} with {level}");
    }
}

#[test]
fn searches_of_every_game() {
    for game in GameKind::ALL {
        assert_repeatable(&format!("analyze --game {game} --depth 8 --hash 1"));
        assert_repeatable(&format!("analyze --game {game} --nodes 30000 --multipv 2 --hash 1"));
    }
}

/// The fingerprint of the search. Only a change that is meant to alter its behaviour changes this.
#[test]
fn the_bench_has_its_count() {
    for level in damello::cpu::level_names() {
        assert_eq!(output("bench", Some(level)).pop().unwrap()["nodes"], 9_084_649, "{level}");
    }
}

#[test]
fn solves_counts_and_the_bench() {
    let fen = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
    assert_repeatable(&format!("solve --all-moves --fen|{fen}"));
    assert_repeatable("analyze --moves f5d6c3d3c4f4f6f3e6e7 --nodes 500000");
    assert_repeatable("perft --depth 8 --divide");
    assert_repeatable("bench --game othello-6x6");
}
