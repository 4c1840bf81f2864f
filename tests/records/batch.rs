//! `analyze` and `solve` on files: threads, order and resuming.

use serde_json::Value;

use crate::common::{Session, json_lines};
use crate::{CLUB, Folder, OPENINGS, SERVER, WHOLE_GAME, convert, run};

/// The results without what differs from run to run.
fn results(text: &str) -> Vec<Value> {
    let mut results = json_lines(text);
    for result in &mut results {
        result.as_object_mut().unwrap().retain(|key, _| key != "seconds" && key != "search");
    }
    results
}

fn positions() -> String {
    run(&["convert", "-", "--to", "positions", "--positions", "all"], WHOLE_GAME).ok()
}

#[test]
fn threads_and_neighbours_change_neither_order_nor_results() {
    let list = positions();
    let analyze = |list: &str, flags: &[&str]| {
        results(&run(&[&["analyze", "-", "--json", "--depth", "4"], flags].concat(), list).ok())
    };
    let alone = analyze(&list, &["--hash", "2"]);
    assert!(alone.iter().map(|result| &result["fen"]).eq(&list.lines().collect::<Vec<_>>()));
    assert_eq!(analyze(&list, &["--hash", "8", "--threads", "4"]), alone);

    let backward: String = list.split_inclusive('\n').rev().collect();
    assert!(analyze(&backward, &["--hash", "2"]).iter().rev().eq(&alone));
}

#[test]
fn all_threads_may_go_to_each_position_in_turn() {
    let problem = OPENINGS.lines().last().unwrap();
    let flags = ["solve", "-", "--json", "--threads", "2", "--one-at-a-time"];
    let solved = json_lines(&run(&flags, format!("{problem}\n{problem}\n")).ok());
    assert!(solved.iter().map(|result| result["score"].as_f64()).eq([Some(32.0); 2]));
}

#[test]
fn a_game_gives_every_position_and_a_transcript_its_last() {
    let analyze = |text| json_lines(&run(&["analyze", "-", "--json", "--depth", "1"], text).ok());
    let places: Vec<_> = analyze(SERVER)
        .iter()
        .map(|it| format!("{} {} {}", it["record"], it["ply"], it["played"]))
        .collect();
    assert_eq!(places[4..7], ["1 4 \"c4\"", "1 5 null", "2 0 \"c2\""]);
    assert_eq!(analyze(CLUB).len(), 25 + 3);
    let last = convert(OPENINGS, "positions").ok();
    assert!(analyze(OPENINGS).iter().map(|it| &it["fen"]).eq(&last.lines().collect::<Vec<_>>()));
}

#[test]
fn a_script_gets_each_answer_before_it_sends_the_next_line() {
    let mut session = Session::start(&["analyze", "-", "--json", "--depth", "2", "--threads", "2"]);
    for line in positions().lines().take(3) {
        session.send(line);
        assert!(session.line().unwrap().contains(line));
    }
    assert!(session.finish().1.success());
}

#[test]
fn an_interrupted_run_goes_on_where_it_stopped() {
    let folder = Folder::new();
    let (list, output) = (folder.write("list", positions()), folder.path("out"));
    let analyze = || run(&["analyze", &list, "--depth", "3", "--threads", "2", "-o", &output], "");
    assert_eq!(analyze().ok(), "");
    let whole = folder.read("out");
    let ten_lines: String = whole.split_inclusive('\n').take(10).collect();
    for torn in [0, 5, 90] {
        folder.write("out", &whole[..ten_lines.len() + torn]);
        assert!(analyze().err.contains("has 10 results already"));
        let resumed = folder.read("out");
        assert!(resumed.starts_with(&ten_lines));
        assert_eq!(results(&resumed), results(&whole));
    }
}

#[test]
fn a_file_of_other_results_is_left_alone() {
    let folder = Folder::new();
    let output = folder.path("out");
    let analyze = |list, depth| run(&["analyze", "-", "--depth", depth, "-o", &output], list);
    analyze("f5\nd3\n", "2").ok();
    let before = folder.read("out");
    analyze("f5\nd3\nc4\n", "3").failed("its results are of 'analyze --depth 2");
    analyze("f5\ne6\nc4\n", "2").failed("its line 2 is for another position");
    assert_eq!(folder.read("out"), before);
    for foreign in ["my notes\n", "my notes", convert("f5", "json").ok().trim_end()] {
        folder.write("out", foreign);
        analyze("f5\n", "2").failed("its line 1 is not a result");
        assert_eq!(folder.read("out"), foreign);
    }
}

#[test]
fn a_missing_proof_still_fails_a_resumed_run() {
    let folder = Folder::new();
    for _ in 0..2 {
        run(&["solve", "-", "--depth", "2", "-o", &folder.path("out")], "f5\n").failed("no proof");
    }
    assert_eq!(folder.read("out").lines().count(), 1);
}
