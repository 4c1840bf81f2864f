//! GGF, SGF, WTHOR, transcripts and lists.

use serde_json::json;

use crate::{Folder, OPENINGS, QUARRY, SERVER, WHOLE_GAME, common, convert, games, moves, run};

#[test]
fn ggf_gives_players_results_and_small_boards() {
    let read = games(SERVER);
    assert_eq!(moves(&read[0]), "f5 d6 c3 d3 c4");
    assert_eq!(
        (&read[0]["tags"]["Black"], &read[0]["result"]),
        (&json!("Zoë Müller"), &json!("26-38"))
    );
    assert_eq!((&read[1]["game"], &read[1]["result"]), (&json!("othello-6x6"), &json!("*")));
}

#[test]
fn scores_times_and_resignation_survive_a_trip_through_pdn() {
    let direct = convert(SERVER, "ggf").ok();
    assert!(direct.contains("TI[05:00//02:00]RE[-12.00:r]"), "{direct}");
    assert!(direct.contains("B[F5//1.50]W[D6/-0.25/2.00]B[C3]"), "{direct}");
    assert_eq!(convert(convert(SERVER, "pdn").ok(), "ggf").ok(), direct);
}

#[test]
fn a_pass_is_implied_in_a_transcript_and_explicit_elsewhere() {
    let ggf = convert(WHOLE_GAME, "ggf").ok();
    assert!(ggf.contains("W[F2]B[PA]W[B1]"), "{ggf}");
    for text in [ggf.clone(), ggf.replace("B[PA]", ""), ggf.replace(";)", "W[pass]B[pass];)")] {
        assert!(moves(&games(&text)[0]).ends_with("f2 pass b1 a1"));
        assert_eq!(convert(text, "transcript").ok().trim_end(), WHOLE_GAME);
    }
    let last = convert(WHOLE_GAME, "positions").ok();
    let discs = |colour| last[..64].matches(colour).count();
    assert_eq!(games(WHOLE_GAME)[0]["result"], format!("{}-{}", discs('X'), discs('O')));
}

#[test]
fn the_three_dialects_of_sgf_agree() {
    let board = "AB[e4][d5]AW[d4][e5]PL[B]";
    let edax = format!("(;FF[4]GM[2]SZ[8]{board}\nB[f5];W[d6];B[c3];W[d3];)");
    let gogui = "(\n;FF[4]CA[UTF-8]SZ[8]KM[0]\n;B[fd];W[dc];B[cf];W[df])";
    for text in [QUARRY, &edax, gogui] {
        assert_eq!(moves(&games(text)[0]), "f5 d6 c3 d3", "{text}");
    }
    assert!(convert(QUARRY, "pdn").ok().contains("d6 {The perpendicular ] opening}"));
}

#[test]
fn a_bad_ggf_game_is_located_and_the_next_is_read() {
    for (text, message) in [
        ("(;GM[Othello]B[f5]\nW[a1];)", "line 2: game 1, move 2: illegal move 'a1'"),
        ("(;GM[Othello]B[f5]B[d6];)", "move 2: illegal move 'd6': White is to move"),
        ("(;GM[Othello]TY[10]B[f5];)", "board size '10' is not supported"),
        ("(;GM[Othello]TY[8a];)", "anti-Othello is not supported"),
        ("(;GM[Chess]B[e4];)", "the game is 'Chess', not Othello"),
        ("(;GM[1]SZ[19];B[pd])", "game type '1' is not Othello"),
        ("(;GM[Othello]BO[8 --- *];)", "bad board in BO"),
        ("(;GM[Othello]B[f5]", "line 1: game 1: the game is cut off"),
        ("(;GM[Othello]B[f", "line 1: game 1: the game is cut off"),
    ] {
        let read = convert(format!("{text}\n(;GM[Othello]B[d3];)"), "transcript");
        assert_eq!(read.failed(message), "d3\n", "{text}");
    }
}

#[test]
fn a_list_may_mix_transcripts_and_positions() {
    let position = &OPENINGS.lines().last().unwrap()[..66];
    let text = format!("{OPENINGS}F5 D6, C3  # spaced\nf5d6 33-31\n{position} moves g7\n");
    let expected = format!("f5d6c3d3c4\nf5f6e6f4\n{position}\nf5d6c3\nf5d6\n{position} moves g7\n");
    assert_eq!(convert(text, "transcript").ok(), expected);
    assert_eq!(
        convert("f5d6a1\nd3\n", "transcript").failed("line 1: move 3: illegal move 'a1'"),
        "d3\n"
    );
    assert_eq!(moves(&games("1. f5 d6\n2. c3 d3\n")[0]), "f5 d6 c3 d3");
}

fn wthor_header(games: u32, names: u16) -> Vec<u8> {
    [
        &[20, 24, 3, 9][..],
        &games.to_le_bytes(),
        &names.to_le_bytes(),
        &2023_u16.to_le_bytes(),
        &[8, 0, 22, 0],
    ]
    .concat()
}

/// Player 1 has 40 discs against player 0, in tournament 0.
fn wthor_game(transcript: &str) -> Vec<u8> {
    let code = |square: &[u8]| 10 * (square[1] - b'0') + square[0] - b'a' + 1;
    let mut game = vec![0, 0, 1, 0, 0, 0, 40, 36];
    game.extend(transcript.as_bytes().chunks(2).map(code));
    game.resize(68, 0);
    game
}

fn wthor_names(names: &[&[u8]], width: usize) -> Vec<u8> {
    let padded = names.iter().flat_map(|name| name.iter().copied().chain([0; 26]).take(width));
    wthor_header(0, names.len() as u16).into_iter().chain(padded).collect()
}

#[test]
fn wthor_takes_names_from_the_files_beside_it() {
    let folder = Folder::new();
    let base = folder.write("WTH_2023.wtb", [wthor_header(1, 0), wthor_game(WHOLE_GAME)].concat());
    let read = || common::json_lines(&run(&["convert", &base, "--json"], "").ok()).remove(0);
    assert_eq!(read()["tags"]["Black"], "#1");

    let players = folder.write("WTHOR.JOU", wthor_names(&[b"Ann", b"Lef\xe8vre Andr\xe9"], 20));
    folder.write("wthor.trn", wthor_names(&[b"Open de Paris"], 26));
    let game = read();
    let tags = ["Event", "Date", "Black", "White", "Result"].map(|tag| &game["tags"][tag]);
    assert_eq!(tags, ["Open de Paris", "2023", "Lefèvre André", "Ann", "40-24"]);
    assert_eq!(game["moves"], games(WHOLE_GAME)[0]["moves"]);
    run(&["convert", &players, "--json"], "").failed("holds names");
}

#[test]
fn a_damaged_wthor_file_gives_what_it_has() {
    let file = [wthor_header(3, 0), wthor_game("f5a1"), wthor_game("f5d6"), vec![0; 30]].concat();
    let read = convert(file, "transcript");
    assert!(read.err.contains("game 1, move 2: illegal move 'a1'"), "{}", read.err);
    assert_eq!(read.failed("game 3: the file is cut off"), "f5d6\n");
}
