//! Each way to lose a game by failing as a program.

use serde_json::json;

use crate::stage::{Stage, await_end_of};

/// The puppet misbehaves once, in the first of two games. It has to lose that one, be started
/// again for the second, and leave nothing behind.
fn assert_forfeit(puppet: &str, ending: &str, reason: &str) {
    let stage = Stage::new();
    let played = stage.play(&format!(
        "--games 2 --max-moves 4 --each depth=1 DAMELLO PUPPET arg=once=done arg=pids=pids {puppet}"
    ));
    assert_eq!(played.column("ending"), [ending, "adjudication"], "{puppet}");
    assert!(played.column("reason")[0].starts_with(reason), "{}", played.games[0]);
    assert_eq!([&played.summary["wins"], &played.summary["draws"]], [1, 1]);
    assert_eq!(played.summary["engines"][0]["forfeits"], json!({}));
    assert_eq!(played.summary["engines"][1]["forfeits"], json!({ ending: 1 }));
    assert_eq!(stage.pids().len(), 2 * 3, "one start to check it, and one for each game");
    await_end_of(&stage.pids());
}

#[test]
fn a_crash_is_recorded_with_its_status_and_last_words() {
    let stage = Stage::new();
    let played =
        stage.play("--games 2 --each depth=1 DAMELLO PUPPET arg=on=go arg=nth=3 arg=do=crash");
    assert_eq!(played.column("ending"), ["crash"; 2]);
    assert_eq!(played.column("winner"), ["black", "white"]);
    assert!(played.column("reason")[0].ends_with(": 3, 'out of cheese'"), "{}", played.games[0]);
    assert_eq!(played.summary["engines"][1]["moves"], 4);
}

#[test]
fn a_crash_is_seen_even_if_a_child_keeps_the_pipe_open() {
    assert_forfeit("timeout=4000 arg=on=go arg=do=crash", "crash", "puppet crashed: exit");
}

#[test]
fn silence_and_endless_talk_are_hangs() {
    let reason = "puppet gave no answer within 4.000 s";
    std::thread::scope(|scope| {
        scope.spawn(|| assert_forfeit("timeout=4000 arg=on=go arg=do=babble", "hang", reason));
        assert_forfeit("timeout=4000 arg=on=position arg=do=hang", "hang", reason);
    });
}

#[test]
fn a_move_may_overrun_by_the_margin_and_no_more() {
    for (limit, ending) in [
        ("movetime=100 margin=100", "time"),
        ("tc=0.2+5 margin=0", "time"),
        ("tc=0.2 margin=100000", "adjudication"),
    ] {
        let played = Stage::new().play(&format!(
            "--games 1 --max-moves 1 --each depth=1 DAMELLO PUPPET arg=on=go arg=do=dawdle {limit}"
        ));
        assert_eq!(played.column("ending"), [ending], "{limit}");
    }
}

#[test]
fn the_clock_runs_down_over_the_moves() {
    let played = Stage::new()
        .play("--games 1 --each depth=1 DAMELLO PUPPET arg=on=go arg=do=dawdle tc=2 margin=0");
    assert_eq!(played.column("ending"), ["time"]);
    assert!(played.games[0]["white_used"]["moves"].as_u64().unwrap() <= 2);
}

#[test]
fn an_illegal_or_unreadable_move_loses_in_every_dialect() {
    for (puppet, cause) in [
        ("proto=uci arg=on=go arg=do=bestmove~d4", "illegal move 'd4'"),
        ("proto=ugi arg=on=go arg=do=bestmove", "'' is not a move"),
        ("proto=gtp arg=on=genmove arg=do==~pass|", "illegal move 'pass'"),
        ("proto=nboard arg=on=go arg=do====~E5/0/0", "illegal move 'E5'"),
        ("proto=hub arg=on=go arg=do=done~move=1-50 -g international", "illegal move '1-50'"),
    ] {
        assert_forfeit(puppet, "illegal", &format!("puppet played no legal move: {cause}"));
    }
}

#[test]
fn refusing_a_valid_command_loses() {
    assert_forfeit("proto=gtp arg=on=play arg=do=?~no|", "refusal", "puppet refused 'play black");
    let hub = "proto=hub arg=on=go arg=do=error~message=no -g english";
    assert_forfeit(hub, "refusal", "puppet refused to think: no");
}

#[test]
fn resigning_loses_but_is_no_forfeit() {
    let played = Stage::new()
        .play("--games 1 --each depth=1 DAMELLO PUPPET proto=gtp arg=on=genmove arg=do==~resign|");
    assert_eq!(played.column("ending"), ["resignation"]);
    assert_eq!(played.summary["wins"], 1);
    assert_eq!(played.summary["engines"][1]["forfeits"], json!({}));
}

#[test]
fn an_engine_that_will_not_quit_is_ended() {
    let stage = Stage::new();
    stage.play("--games 1 --each depth=1 DAMELLO PUPPET arg=on=quit arg=do=hang arg=pids=pids");
    await_end_of(&stage.pids());
}
