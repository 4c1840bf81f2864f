//! `prove` and its steps, on positions whose values are published.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::common::{damello, stdout};
use crate::{object, refusal, words};

/// Twelve plies of Feinstein's perfect game, in which Black stays 4 discs behind.
const SIX: &str = "--game othello-6x6 --moves c2b4c5d2e4e3d1c1b1d5d6f4 --empties 14 --depth 4";
const FOUR: &str = "--game othello-4x4 --empties 7 --depth 1";

fn state(directory: &Path) -> String {
    format!("|--state|{}", directory.display())
}

fn proven(position: &str, value: i32) -> TempDir {
    let directory = tempdir().unwrap();
    let result = object(&format!("prove {position}{}", state(directory.path())));
    assert_eq!(result["score"], value, "{result}");
    directory
}

#[test]
fn the_published_values_are_proven_and_verified() {
    for (position, value) in [(FOUR, -10), (SIX, -4), ("--game othello-4x4 --empties 0", -10)] {
        let directory = proven(position, value);
        let result = object(&format!("prove verify|{}", directory.path().display()));
        assert!(result["score"] == value && result["solved"] == result["leaves"], "{result}");
    }
}

#[test]
fn a_finished_game_and_a_position_below_the_frontier_are_proven() {
    for (position, value) in
        [("--moves d3c3b3d2e1d6d7e3f4", -64), ("--game othello-4x4 --empties 20", -10)]
    {
        let directory = proven(position, value);
        assert_eq!(object(&format!("prove verify|{}", directory.path().display()))["score"], value);
    }
}

#[test]
fn a_proof_with_any_claim_altered_or_removed_is_refused_for_its_flaw() {
    let directory = proven(FOUR, -10);
    let (path, text) = (
        directory.path().join("altered"),
        fs::read_to_string(directory.path().join("proof.txt")).unwrap(),
    );
    let lines: Vec<_> = text.lines().collect();
    let verdict = |index: usize, replacement: &str| {
        let mut lines = lines.clone();
        lines[index] = replacement;
        fs::write(&path, lines.join("\n")).unwrap();
        refusal(&format!("prove verify --threads 1 --hash 1|{}", path.display()))
    };
    let only_leaf = |line: &str| line.ends_with("solved") && text.matches(&line[..16]).count() == 1;
    let leaves: Vec<_> = (0..lines.len()).filter(|&index| only_leaf(lines[index])).collect();
    assert!(leaves.len() >= 4, "{text}");
    for index in leaves {
        let [board, side, relation, ..] = words(lines[index])[..] else { unreachable!() };
        let with_bound = |strong: i32| {
            let bound = if relation == ">=" { strong } else { -strong };
            format!("{board} {side} {relation} {bound} solved")
        };
        assert!(verdict(index, &with_bound(18)).contains("is false"));
        assert!(verdict(index, &with_bound(-16)).contains("no claim covers the move"));
        assert!(verdict(index, "").contains("no claim covers the move"));
    }
    assert!(verdict(0, &lines[0].replace("-10", "-8")).contains("exactly -8"));
    assert!(verdict(0, &lines[0].replace("proof 1", "proof 2")).contains("version '2'"));
    assert!(verdict(1, "nonsense").contains("line 2"));
    assert!(verdict(lines.len() - 1, "").contains("checksum"));
}

/// A kill leaves each log cut off at some byte.
#[test]
fn a_proof_resumes_from_logs_that_were_cut_anywhere() {
    let directory = proven(SIX, -4);
    let logs = ["answers.jsonl", "predictions.jsonl"].map(|name| directory.path().join(name));
    for (answers, predictions) in [(9, 10), (5, 3), (0, 7)] {
        for (log, tenths) in logs.iter().zip([answers, predictions]) {
            let bytes = fs::read(log).unwrap();
            fs::write(log, &bytes[..bytes.len() * tenths / 10]).unwrap();
        }
        fs::remove_file(directory.path().join("proof.txt")).unwrap();
        assert_eq!(object(&format!("prove{}", state(directory.path())))["score"], -4);
        object(&format!("prove verify --sample 20|{}", directory.path().display()));
    }
    let before = fs::read(&logs[0]).unwrap();
    object(&format!("prove{}", state(directory.path())));
    assert_eq!(fs::read(&logs[0]).unwrap(), before, "a finished proof was worked on again");
}

#[test]
fn the_steps_of_a_proof_can_be_run_apart() {
    let directory = tempdir().unwrap();
    let run = |step: &str, input: &str| {
        stdout(&words(&format!("prove {step}{}", state(directory.path()))), input)
    };
    let mut answers = String::new();
    while let Some(jobs) = Some(run(&format!("jobs {FOUR}"), "")).filter(|jobs| !jobs.is_empty()) {
        answers = stdout(&["prove", "work"], &jobs);
        run("record", &answers);
    }
    assert_eq!(object(&format!("prove verify|{}", directory.path().display()))["score"], -10);

    let mut answer: serde_json::Value =
        serde_json::from_str(answers.lines().next().unwrap()).unwrap();
    let was_yes = answer["bound"].as_i64() >= answer["at_least"].as_i64();
    answer["bound"] = if was_yes { -64 } else { 64 }.into();
    for (input, cause) in [(answer.to_string(), "contradicts"), ("{}".to_owned(), "line 1 is not")]
    {
        let arguments = format!("prove record{}", state(directory.path()));
        let assert = damello(&words(&arguments)).write_stdin(input).assert().code(1);
        assert!(String::from_utf8_lossy(&assert.get_output().stderr).contains(cause));
    }
}

#[test]
fn a_directory_serves_one_question() {
    let directory = proven(FOUR, -10);
    let state = state(directory.path());
    assert!(refusal(&format!("prove --game othello-6x6{state}")).contains("is for othello-4x4"));
    assert!(refusal(&format!("prove --game english{state}")).contains("only Othello"));
    fs::write(directory.path().join("answers.jsonl"), "damaged\n").unwrap();
    assert!(refusal(&format!("prove{state}")).contains("line 1 of"));
}
