//! Which rules a file is read under.

use damello::{GameKind, History};
use serde_json::json;

use crate::{common, convert, games, moves, run};

const INTERNATIONAL: &str = "33-28 17-22 28x17 11x22 32-28 22x33 38x29 19-23 35-30 20-25 31-27 \
    16-21 27x16 14-19 16-11 6x17 40-35 17-21 39-33 10-14 44-39 23-28 33x22 18x27";
const ENGLISH: &str = "10-15 22-18 15x22 25x18 9-14 18x9 6x13 24-20 7-10 23-18 10-15 26-23 15x22 \
    30-26 11-15 26x17 13x22 29-25 22x29 27-24 5-9 31-27 15-19 24x15 9-14 28-24 1-5 15-10 2-6 10x1";
const ITALIAN: &str = "22-18 10-13 18-14 11x18 21x14 12-16 23-20 16x23 27x20 7-11 14x7 3x12 20-16 \
    13-18 16x7 4x11 30-27 18-22 26x19 5-10 19-14 10x19 24-20 19-23 28x19 9-13 19-15 13-18";
const CZECH: &str = "e3-d4 d6-c5 d4-e5 f6xd4 c3xe5 c7-d6 e5xc7 b8xd6 b2-c3 g7-f6 g3-f4 d6-e5 f4xd6 \
    c5-d4 c3xg7 h8xf6 c1-b2 e7xc5 h2-g3 f8-g7 f2-e3 f6-e5 g1-f2 c5-d4 e3xc5 b6xd4 b2-c3 d4xb2";
const RUSSIAN: &str = "e3-d4 d6-c5 a3-b4 c5:e3 d2:f4 f6-e5 f4:d6 c7:e5 e1-d2 e7-d6 d2-e3 g7-f6 \
    b4-a5 b8-c7 g3-h4 f8-e7 e3-f4 e5:b4 a5:c3 f6-g5 h4:f6 e7:g5 c1-d2 d6-c5 c3-d4 c5:a3 a1-b2 a3:c1";
const PROBLEM: &str = "[FEN \"W:W22,K14:B12,K29\"] *\n";

fn file(games: &[&str]) -> String {
    games.iter().map(|moves| format!("[Event \"?\"]\n{moves} *\n")).collect()
}

fn names(text: &str) -> Vec<String> {
    games(text).iter().map(|game| game["game"].as_str().unwrap_or("?").to_owned()).collect()
}

#[test]
fn the_moves_show_the_variant_and_the_user_is_told() {
    for (moves, name) in [
        (INTERNATIONAL, "international"),
        (ENGLISH, "english"),
        (ITALIAN, "italian"),
        (CZECH, "czech"),
        (RUSSIAN, "russian"),
    ] {
        let read = convert(file(&[moves]), "json");
        assert!(read.err.contains(&format!("read as {name}")), "{}", read.err);
        assert_eq!(common::json_lines(&read.ok())[0]["game"], name);
    }
}

#[test]
fn a_later_game_settles_the_earlier_ones() {
    assert_eq!(names(&file(&["11-15"])), ["?"]);
    assert_eq!(names(&format!("{PROBLEM}{}", file(&["11-15", ENGLISH]))), ["english"; 3]);
}

#[test]
fn a_file_may_mix_boards() {
    let mixed = file(&[ENGLISH, ENGLISH, ENGLISH, ENGLISH, INTERNATIONAL]);
    assert_eq!(names(&mixed)[3..], ["english", "international"]);
}

#[test]
fn a_misprint_does_not_pass_as_another_variant() {
    // The last capture is backward, as pool allows.
    let pool = "11-16 22-18 7-11 25-22 11-15 18x20";
    assert_eq!(names(&file(&[pool])), ["pool"]);
    let read = convert(file(&[pool, ENGLISH, ENGLISH]), "transcript");
    assert_eq!(read.failed("line 2: game 1, move 6: illegal move '18x20'").lines().count(), 2);
}

#[test]
fn moves_in_the_symbols_of_an_othello_board_are_not_taken_for_one() {
    assert_eq!(moves(&games("1. 33-28 17-22 2. 28x17 *")[0]), "33-28 17-22 28x17");
}

#[test]
fn squares_are_not_renumbered_by_a_guess() {
    let asked = convert("h3g4", "pdn").failed("spanish or italian; choose one with --game");
    assert_eq!(asked, "");
    let told = run(&["convert", "-", "--to", "transcript", "--game", "spanish"], "h3g4");
    assert_eq!(told.ok(), "9-13\n");
}

#[test]
fn where_several_fit_convert_goes_on_and_the_others_ask() {
    let game = &games(PROBLEM)[0];
    assert_eq!((&game["game"], &game["fen"]), (&json!(null), &json!("W:WK14,22:B12,K29")));
    assert!(game["candidates"].as_array().unwrap().contains(&json!("italian")));
    assert!(!convert(PROBLEM, "pdn").ok().contains("GameType"));

    let text = file(&["11-15 23-19", "9-13"]);
    for command in ["analyze", "solve", "review"] {
        let asked = run(&[command, "-", "--depth", "1"], &text);
        assert_eq!(asked.err.lines().count(), 1, "{}", asked.err);
        assert_eq!(
            asked.failed("the variant may be pool, english or spanish; choose one with --game"),
            ""
        );
    }
    let told = run(&["review", "-", "--depth", "1", "--game", "pool", "--json"], &text).ok();
    assert_eq!(common::json_lines(&told)[1]["game"], "pool");
}

#[test]
fn the_flag_overrules_a_tag_only_on_the_same_board() {
    let text = "[GameType \"20\"] 32-28 *\n[GameType \"21\"] 11-15 *";
    let read = common::json_lines(&run(&["convert", "-", "--json", "-g", "killer"], text).ok());
    assert_eq!([&read[0]["game"], &read[1]["game"]], ["killer", "english"]);
}

#[test]
fn every_game_survives_every_format_that_holds_it() {
    for kind in GameKind::ALL {
        let mut game = History::new(kind.start());
        while game.outcome().is_none() && game.moves().len() < 150 {
            let legal = game.position().legal_moves();
            game.play(legal[game.moves().len() * 7 % legal.len()]).unwrap();
        }
        let moves = kind.start().write_line(game.moves());
        let json = json!({ "game": kind.name(), "moves": moves }).to_string();
        for format in ["pdn", "json", "ggf"].into_iter().take(if kind.is_othello() { 3 } else { 2 })
        {
            let read = &games(convert(&json, format).ok())[0];
            assert_eq!(
                (&read["game"], &read["moves"]),
                (&json!(kind.name()), &json!(moves)),
                "{format}"
            );
        }
        let transcript = convert(&json, "transcript").ok();
        let last = run(&["convert", "-", "--to", "positions", "-g", kind.name()], transcript).ok();
        assert_eq!(last.trim_end(), game.position().fen());
    }
}
