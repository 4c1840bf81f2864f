//! What engines are told in each protocol.

use damello::{GameKind, Move, Side};

use crate::stage::{Match, Stage};

/// Black has to pass after these moves.
const PASSING_OPENING: &str = "d3c3b3b2f5a3a1c1";

fn assert_played_out(played: &Match) {
    assert!(!played.games.is_empty() && played.stderr.is_empty(), "{}", played.stderr);
    for (game, history) in played.games.iter().zip(played.replay()) {
        assert_eq!(game["ending"], "rules", "{game}");
        let winner = history.outcome().unwrap().winner.map(|side| side.to_string().to_lowercase());
        assert_eq!(game["winner"].as_str(), winner.as_deref(), "{game}");
    }
}

/// What the puppet is told in one game from this opening, in which it moves first.
fn transcript(opening: &str, words: &str) -> Vec<String> {
    let stage = Stage::new();
    stage.write("openings", opening);
    let played = stage.play(&format!(
        "--games 1 --max-moves 2 --openings openings PUPPET arg=log=log margin=100000 {words} \
         DAMELLO depth=1"
    ));
    assert_eq!(played.column("ending"), ["adjudication"], "{}", played.games[0]);
    let log = stage.read("log");
    log.lines().skip_while(|&line| line != "quit").skip(1).map(str::to_owned).collect()
}

fn assert_told(transcript: &[String], lines: &[&str]) {
    let mut told = transcript.iter();
    for line in lines {
        assert!(told.any(|told| told == line), "{line} is not in its place in {transcript:#?}");
    }
}

#[test]
fn every_game_is_played_out_in_each_of_its_dialects() {
    for game in GameKind::ALL {
        let native = if game.is_othello() { "nboard" } else { "hub" };
        for [first, second] in [["uci", native], ["gtp", "ugi"]] {
            assert_played_out(&Stage::new().play(&format!(
                "-g {game} --games 1 --each depth=2 option.Hash=1 \
                 DAMELLO proto={first} DAMELLO proto={second}"
            )));
        }
    }
}

#[test]
fn limits_and_options_mean_the_same_in_every_dialect() {
    let dialects = [("ugi", "pool"), ("gtp", "english"), ("hub", "russian"), ("nboard", "othello")];
    for (proto, game) in dialects {
        for limits in ["depth=4 option.Eval=material", "nodes=500"] {
            let [own, over_uci] = [proto, "uci"].map(|proto| {
                let engines = format!("DAMELLO proto={proto} {limits} DAMELLO depth=1");
                let played =
                    Stage::new().play(&format!("-g {game} --games 1 --max-moves 8 {engines}"));
                played.games[0]["moves"].clone()
            });
            assert_eq!(own, over_uci, "{proto} {limits}");
        }
    }
}

#[test]
fn games_start_from_positions_in_every_dialect() {
    let othello = "8/8/2XO4/2OXO3/3OX3/8/8/8 O\n8/8/8/3XO3/3OX3/8/8/8 X moves e3";
    let english = "W:WK10,29,30:B1,2,K27\nB:W21,22,23:B9,10,11 moves 9-13";
    for (game, openings, native) in [("othello", othello, "nboard"), ("english", english, "hub")] {
        let stage = Stage::new();
        stage.write("openings", openings);
        let played = stage.play(&format!(
            "-g {game} --games 4 --openings openings --each depth=1 \
             DAMELLO proto=uci DAMELLO proto=gtp DAMELLO proto={native}"
        ));
        assert_eq!(played.column("ending"), ["rules"; 12]);
    }
}

#[test]
fn uci_and_ugi_name_the_clocks_by_colour_and_by_player() {
    let clocks = "option.hash=2 depth=1 tc=40/60+0.5";
    assert_told(
        &transcript("f5 d6", clocks),
        &[
            "setoption name Game value othello",
            "setoption name Hash value 2",
            "ucinewgame",
            "position startpos moves f5 d6",
            "go wtime 60000 winc 500 btime 60000 binc 500 movestogo 40 depth 1",
        ],
    );
    let stage = Stage::new();
    stage.play(
        "-g english --games 1 --max-moves 1 --plies 0 --each depth=1 \
         PUPPET arg=log=log proto=ugi tc=70+1 DAMELLO tc=90",
    );
    assert!(stage.read("log").contains("go p1time 70000 p1inc 1000 p2time 90000 p2inc 0 depth 1"));
}

#[test]
fn hub_lists_captured_squares_and_credits_the_increment_first() {
    let told = transcript("32-28 19-23 28x19 14x23", "proto=hub depth=1 tc=60+2 -g frisian");
    let start = format!("W{}{}{}", "b".repeat(20), "e".repeat(10), "w".repeat(20));
    assert_told(
        &told,
        &[
            "set-param name=variant value=frisian",
            "init",
            &format!("pos pos={start} moves=\"32-28 19-23 28x19x23 14x23x19\""),
            "level time=58.000 inc=2.000 depth=1",
            "go think",
        ],
    );
}

#[test]
fn a_plain_gtp_engine_gets_whole_seconds() {
    let plain = "proto=gtp arg=on=list_commands arg=do==~time_settings|time_left|";
    let stage = Stage::new();
    stage.play(&format!(
        "--games 1 --max-moves 1 PUPPET arg=log=log {plain} tc=1.9 margin=100000 DAMELLO depth=1"
    ));
    let told: Vec<_> = stage.read("log").lines().map(str::to_owned).collect();
    assert_told(&told, &["boardsize 8", "time_settings 1 0 0", "time_left black 1 0"]);

    let warnings = stage.play(&format!(
        "--games 1 --max-moves 1 DAMELLO depth=1 PUPPET {plain} tc=1 margin=100000 depth=1 option.Hash=1"
    ));
    assert!(warnings.stderr.contains("puppet cannot be told a depth"), "{}", warnings.stderr);
    assert!(warnings.stderr.contains("puppet cannot be told the option 'Hash'"));

    stage.write("openings", "8/8/8/3XO3/3OX3/8/8/8 X");
    let words = format!("--openings openings DAMELLO depth=1 PUPPET {plain}");
    stage.assert_fails(&words, 1, "puppet cannot be given a position over GTP");
}

#[test]
fn gtp_takes_an_increment_as_a_period() {
    let told = transcript("f5 d6", "proto=gtp depth=1 movetime=70 tc=60+0.25");
    let limits = "damello-set_limits depth 1 movetime 70";
    assert_told(&told, &[limits, "time_settings 59.75 0.25 1", "time_left black 59.75 0"]);
}

#[test]
fn a_gtp_engine_may_refuse_a_pass_as_rhino_does() {
    let stage = Stage::new();
    stage.write("openings", PASSING_OPENING);
    let played = stage.play(
        "--games 2 --openings openings --each depth=1 DAMELLO \
         PUPPET proto=gtp arg=log=log arg=on=pass arg=do=?~syntax~error|",
    );
    assert_played_out(&played);
    assert!(stage.read("log").contains("play black pass"));
    let game = played.replay().next().unwrap();
    assert_eq!((game.positions()[8].side(), game.moves()[8]), (Side::Black, Move::PASS));
}

#[test]
fn nboard_moves_carry_the_times_that_set_the_clock() {
    let told = transcript("f5 d6", "proto=nboard depth=1 tc=90.25+2");
    let game = told.iter().find(|line| line.starts_with("set game (;")).unwrap();
    assert!(game.contains("TI[1:31/0:02]") && game.ends_with("B[F5//2.75]W[D6//2.75];)"), "{game}");
    assert_eq!(told.iter().filter(|line| line.starts_with("move ")).count(), 2);
}

#[test]
fn a_move_time_over_nboard_is_half_of_a_standing_clock() {
    let told =
        transcript("f5 d6", "proto=nboard movetime=100 arg=as=nboard arg=on=nboard arg=do=hello");
    let game = told.iter().find(|line| line.starts_with("set game (;")).unwrap();
    assert!(game.contains("TI[0:01/0:00]") && game.ends_with("B[F5//0.80]W[D6//0.80];)"), "{game}");
    let moves: Vec<_> = told.iter().filter(|line| line.starts_with("move ")).collect();
    assert!(moves.len() == 2 && moves.iter().all(|line| line.ends_with("//0.000")), "{moves:?}");
}
