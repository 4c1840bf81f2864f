//! Positions from the rulebooks, and inputs that other programs got wrong.

use damello::{Action, Duplicates, History, Move, MoveError, Side};

use crate::{perft, position};

/// Each legal move as it is written, and how many pieces it takes.
fn moves(game: &str, fen: &str) -> Vec<(String, usize)> {
    let position = position(game, fen);
    let describe = |mv| match position.action(mv) {
        Action::Shift { captured, .. } => (position.write_move(mv), captured.len()),
        _ => (position.write_move(mv), 0),
    };
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(describe).collect();
    moves.sort();
    moves
}

#[test]
fn positions_with_one_legal_capture() {
    for (game, fen, route, taken) in [
        // Jumped pieces stay on the board until the move ends.
        ("international", "W:WK31,K41,K49:BK11,12,21,K27", "31x18x7x16", 3),
        // All four tiers of priority.
        ("italian", "W:WK15,K17,K29:B9,10,K11,K18,K26,28,K30", "29x22x13x6", 3),
        // Crowned on the way, the man must go on as a king.
        ("russian", "W:Wh6:Bg7,c5,d2", "h6:f8:b4:e1", 3),
        // A king halts behind a king that it takes last.
        ("killer", "W:WK46:BK28", "46x23", 1),
    ] {
        let position = position(game, fen);
        assert_eq!(position.legal_moves(), [position.read_move(route).unwrap()], "{game} {fen}");
        assert_eq!(moves(game, fen)[0].1, taken, "{game} {fen}");
    }
}

#[test]
fn a_king_must_land_where_it_can_go_on() {
    let expected = [("b8:a1".to_owned(), 2), ("b8:b2".to_owned(), 2)];
    assert_eq!(moves("russian", "W:WKb8:BKd6,c3"), expected);
}

#[test]
fn a_thai_king_may_turn_straight_back() {
    assert!(position("thai", "B:WK7,K14,K26:BK10").read_move("10x3x17x31").is_ok());
}

#[test]
fn two_frisian_kings_outweigh_three_men_but_not_four() {
    // The man on 46 takes two kings up the a-file, and the one on 50 takes men up the i-file.
    assert_eq!(moves("frisian", "W:W46,50:BK36,K16,40,20,9"), [("46x6".to_owned(), 2)]);
    assert_eq!(moves("frisian", "W:W46,50:BK36,K16,40,20,9,18"), [("50x28".to_owned(), 4)]);
}

#[test]
fn a_frisian_king_rests_after_three_moves() {
    let mut game = History::new(position("frisian", "W:W45,K47:B3,4"));
    game.play_list("47-41 3-8 41-47 8-13 47-41 4-9").unwrap();
    assert_eq!(game.position().legal_moves(), [game.position().read_move("45-40").unwrap()]);
    game.play_list("45-40 13-18 41-47").unwrap();
}

#[test]
fn no_move_list_overflows() {
    let fen = "B:W6,K8,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46:BK17,K24";
    let position = position("international", fen);
    let routes = perft(&position, 1, Duplicates::Keep).by_move;
    assert_eq!(routes.len(), 530);
    for (mv, _) in routes {
        assert_eq!(position.read_move(&position.write_move(mv)), Ok(mv));
    }
}

#[test]
fn an_ambiguous_capture_names_its_readings() {
    let position = position("international", "W:WK4:B13,20,32,37");
    let candidates = vec!["4x27x38x15".to_owned(), "4x31x42x15".to_owned()];
    let [first, second] = [0, 1].map(|index| position.read_move(&candidates[index]).unwrap());
    assert_ne!(first, second);
    let error = MoveError::Ambiguous { text: "4x15".to_owned(), candidates };
    assert_eq!(position.read_move("4x15"), Err(error));
}

#[test]
fn a_list_with_an_illegal_move_is_not_half_played() {
    let start = History::new(position("international", "W:WK2,25:B14,15,16"));
    let mut game = start.clone();
    let error = game.play_list("25-20 25-20").unwrap_err();
    assert!(matches!(error, MoveError::InList { number: 2, .. }), "{error}");
    assert_eq!(game, start);
}

#[test]
fn an_othello_game_is_not_over_while_either_side_can_move() {
    let fen = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";
    let position = position("othello", fen);
    assert_eq!(position.outcome(), None);
    assert_eq!(position.legal_moves(), [Move::PASS]);
}

#[test]
fn a_forced_pass_may_be_written_or_left_out() {
    let moves = "F5 D6 C5 F4 D3 E3 F2 C6 G5 B5 A5 B4 B3 C4 C3 A6 A7 A3 F3 E6 C7 B6 D7 D8 B8 E7 \
                 F7 E8 C8 A8 A4 F8 A2 B7";
    let mut silent = History::new(position("othello", "start"));
    silent.play_list(moves).unwrap();
    let mut spoken = silent.clone();
    spoken.play_text("PA").unwrap();
    assert_eq!(spoken.position().side(), Side::White);
    assert_eq!(spoken.position().legal_moves().len(), 13);
    assert!(spoken.play_text("pass").is_err());

    let reply = spoken.position().write_move(spoken.position().legal_moves()[0]);
    spoken.play_text(&reply).unwrap();
    silent.play_text(&reply).unwrap();
    assert_eq!(silent, spoken);
}
