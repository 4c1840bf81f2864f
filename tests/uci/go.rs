//! The clauses of `go`, and what a search reports.

use crate::common::{Session, stdout};
use crate::{after, number, run, search, set_game, starting};

/// Years of thought, so a search that ends has been ended by something else.
const AGES: &str = "99999999999";

/// The scores of these two were computed by Edax and by Zebra.
const WON_BY_32: &str =
    "position fen --OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
const MUST_PASS: &str =
    "position fen OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";

#[test]
fn a_search_needs_no_handshake_and_reports_each_depth() {
    let lines = run("position startpos moves f5\ngo depth 5");
    let infos = starting(&lines, "info depth ");
    let mut depths: Vec<i64> = infos.iter().map(|line| number(line, "depth")).collect();
    depths.dedup();
    assert_eq!(depths, [1, 2, 3, 4, 5]);
    for keyword in ["nodes", "nps", "time", "hashfull"] {
        assert!(infos.iter().all(|line| number(line, keyword) >= 0));
    }
    let last = infos[infos.len() - 1];
    assert!(!last.contains("bound") && !last.contains("proof"), "{last}");
    let pv = after(last, "pv");
    assert_eq!(lines[lines.len() - 1], format!("bestmove {} ponder {}", pv[0], pv[1]));
    assert_eq!(run(&format!("position startpos moves f5 {}", pv.join(" "))), [""; 0]);
}

#[test]
fn a_node_limit_is_kept() {
    let (info, _) = search("go nodes 50000");
    assert!((50_000..51_000).contains(&number(&info, "nodes")), "{info}");
}

#[test]
fn a_limit_on_the_command_line_serves_where_go_names_none() {
    let clock = format!("go btime {AGES} wtime {AGES}");
    for (go, depth) in [("go", 3), (&clock, 3), ("go depth 5", 5)] {
        let output = stdout(&["uci", crate::NO_BOOK, "--depth", "3"], go);
        assert_eq!(number(output.lines().nth_back(1).unwrap(), "depth"), depth, "{go}");
    }
}

/// The captures that follow any move here run to many millions of positions.
#[test]
fn a_melee_of_kings_keeps_to_its_limits() {
    let fen = "W:WK7,K8,K10,K13,14,K15,K17,19,K20,K21,K26,K30,35,K36,K37,K38,K42,K43,K48\
               :BK5,K9,K11,K12,K18,K22,24,25,K29,31,K33,K34,K39,K40,K41,K44,K46,K47,K49";
    let script = format!("{}\nposition fen {fen}\ngo nodes 3000", set_game("international"));
    let (info, best) = search(&script);
    assert!(number(&info, "nodes") < 200_000 && best != "none", "{info}");
}

#[test]
fn a_move_time_is_used() {
    let (info, _) = search("go movetime 200");
    assert!(number(&info, "time") >= 150, "{info}");
}

#[test]
fn the_movers_clock_counts_and_not_the_opponents() {
    let international = set_game("international");
    for script in [
        format!("go btime 100 wtime {AGES}"),
        format!("go wtime {AGES} btime 100 winc {AGES} binc 10"),
        format!("go btime 100 wtime {AGES} movestogo 1"),
        format!("go btime -20 wtime {AGES}"),
        format!("go btime 0 wtime 0 binc {AGES} winc {AGES}"),
        format!("position startpos moves f5\ngo wtime 100 btime {AGES}"),
        format!("go p1time 100 p2time {AGES} p1inc 0 p2inc {AGES}"),
        format!("{international}\ngo p1time 100 p2time {AGES}"),
        format!("{international}\nposition startpos moves 32-28\ngo p1time {AGES} p2time 100"),
    ] {
        assert_ne!(search(&script).1, "none");
    }
}

#[test]
fn a_forced_move_is_played_at_once_in_a_game() {
    let forced = format!("{}\nposition startpos moves 32-28 19-23", set_game("international"));
    for limit in [format!("movetime {AGES}"), format!("wtime {AGES} btime {AGES}")] {
        assert_eq!(search(&format!("{forced}\ngo {limit}")).1, "28x19");
    }
    assert_eq!(number(&search(&format!("{forced}\ngo depth 9")).0, "depth"), 9);
}

/// Each of these is lost, misread or fatal in `vampirc-uci` by itself.
#[test]
fn clauses_that_the_parser_crate_gets_wrong() {
    for clauses in ["depth 256", "depth 999", "mate 300", "movestogo 300", "nodes 1000000000000"] {
        let (info, _) = search(&format!("go {clauses} movetime 50"));
        assert!(number(&info, "time") >= 30, "{clauses}: {info}");
    }
    for clauses in ["depth 3 ", "depth 3 nodes 99999999999999999999999", "depth 0003"] {
        assert_eq!(number(&search(&format!("go {clauses}")).0, "depth"), 3, "{clauses}");
    }
    assert_ne!(search(&format!("go wtime {AGES} btime {AGES} movetime 20")).1, "none");
}

#[test]
fn the_smallest_limits_still_give_a_move() {
    for clause in ["depth 0", "nodes 0", "nodes 1", "movetime 0", "btime 0"] {
        let (_, best) = search(&format!("go {clause}"));
        assert!(["d3", "c4", "f5", "e6"].contains(&best.as_str()), "{clause}: {best}");
    }
}

#[test]
fn searchmoves_narrows_the_choice() {
    for clauses in ["searchmoves f6 depth 5", "depth 5 searchmoves F6 f6"] {
        assert_eq!(search(&format!("position startpos moves f5\ngo {clauses}")).1, "f6");
    }
    let script = "setoption name MultiPV value 9\ngo depth 3 searchmoves 31-26 35-30";
    let lines = run(&format!("{}\n{script}", set_game("international")));
    let mut firsts: Vec<&str> =
        starting(&lines, "info ").iter().map(|l| after(l, "pv")[0]).collect();
    firsts.sort();
    firsts.dedup();
    assert_eq!(firsts, ["31-26", "35-30"]);
}

#[test]
fn multipv_ranks_distinct_moves() {
    let lines = run("setoption name MultiPV value 3\nposition startpos moves f5 d6\ngo depth 6");
    let [.., first, second, third, best] = &lines[..] else { panic!("{lines:?}") };
    let ranked = [first, second, third];
    assert_eq!(ranked.map(|line| number(line, "multipv")), [1, 2, 3]);
    assert_eq!(ranked.map(|line| number(line, "depth")), [6; 3]);
    assert!(ranked.is_sorted_by_key(|line| -number(line, "cp")), "{ranked:#?}");
    let [a, b, c] = ranked.map(|line| after(line, "pv")[0]);
    assert!(a != b && b != c && a != c, "{ranked:#?}");
    assert_eq!(after(best, "bestmove")[0], a);
}

#[test]
fn an_exact_score_does_not_depend_on_earlier_searches() {
    for threads in [1, 2] {
        let earlier =
            format!("{WON_BY_32} moves g7\ngo depth 7\n{WON_BY_32}\ngo nodes 9000\ngo wld");
        let lines = run(&format!("setoption name Threads value {threads}\n{earlier}\ngo depth 60"));
        let [.., info, best] = &lines[..] else { panic!("{lines:?}") };
        assert!(info.contains(" score cp 3200 proof exact "), "{info}");
        assert_eq!(after(best, "bestmove")[0], "g7");
    }
}

#[test]
fn a_proof_of_the_result_alone_is_marked_as_a_bound() {
    let (info, _) = search(&format!("{WON_BY_32}\ngo wld"));
    assert!(info.contains(" lowerbound ") && info.contains(" proof bound "), "{info}");
    assert!((1..=3200).contains(&number(&info, "cp")), "{info}");
}

#[test]
fn a_forced_pass_is_a_move() {
    let (info, best) = search(&format!("{MUST_PASS}\ngo solve"));
    assert_eq!((number(&info, "cp"), best.as_str()), (-4800, "pass"));
}

#[test]
fn forced_draughts_results_are_mate_scores() {
    // The man on 36 has one square to go to, where the king takes it.
    for (fen, mate) in [("W:W28:B23", 1), ("B:WK47:B36", -1)] {
        let script = format!("{}\nposition fen {fen}\ngo mate 3", set_game("international"));
        let (info, _) = search(&script);
        assert_eq!(number(&info, "mate"), mate, "{info}");
    }
}

#[test]
fn a_finished_game_gets_its_score_and_no_move() {
    for (game, fen, score) in [
        ("othello", "XX6/8/8/8/8/8/8/7O O", "cp -6200"),
        ("othello", "X7/8/8/8/8/8/8/7O X", "cp 0"),
        ("international", "W:W:B1", "mate 0"),
        ("breakthrough", "B:WK1:B20", "mate 0"),
        ("antidraughts", "W:W:B1", "cp 10000"),
    ] {
        for limit in ["", "depth 5", "infinite", "wtime 100 btime 100"] {
            let (info, best) =
                search(&format!("{}\nposition fen {fen}\ngo {limit}", set_game(game)));
            assert!(info.contains(&format!(" score {score} proof exact ")), "{game}: {info}");
            assert_eq!(best, "none");
        }
    }
}

/// Front-ends differ on the draw rules, and one that asks needs a move.
#[test]
fn a_game_drawn_by_rule_still_gets_a_move() {
    let script = "position fen W:WK47,K48:BK2,K3:H50\nquery result\ngo depth 4";
    let lines = run(&format!("{}\n{script}", set_game("international")));
    assert_eq!(lines[0], "response draw");
    assert!(lines[lines.len() - 1].starts_with("bestmove 4"), "{lines:?}");
}

#[test]
fn the_losing_side_heads_for_a_repetition() {
    let position = "position fen W:WK29,K30,K31:BK4 moves 29-25 4-8 25-29 8-4 29-25 4-8 25-29";
    let (info, best) = search(&format!("{}\n{position}\ngo depth 6", set_game("english")));
    assert_eq!((number(&info, "cp"), best.as_str()), (0, "8-4"));
}

#[test]
fn ucinewgame_forgets_earlier_searches() {
    let mut engine = Session::start(&[]);
    let mut nodes = |commands: &str| {
        engine.send(&format!("{commands}position startpos moves f5 d6\ngo depth 8"));
        let lines = engine.until("bestmove");
        number(&lines[lines.len() - 2], "nodes")
    };
    let first = nodes("");
    assert_ne!(nodes(""), first);
    assert_eq!(nodes("ucinewgame\n"), first);
    assert_eq!(nodes("uginewgame\n"), first);
}

#[test]
fn a_probable_score_has_a_confidence_and_no_proof() {
    let moves = "f5f6e6d6e7g5c5c6e3d3c7f3f4g4h5h4d7g6f7e8h3f8g3h6d8c8h7b4b5b8c4b3a3a5a4a2d2";
    let mut engine = Session::start(&[]);
    engine.send(&format!("position startpos moves {moves}\ngo depth 60"));
    let probable = loop {
        let line = engine.line().unwrap();
        assert!(line.starts_with("info ") && !line.contains(" proof "), "{line}");
        if line.contains(" confidence ") {
            break line;
        }
    };
    assert!((1..100).contains(&number(&probable, "confidence")), "{probable}");
}
