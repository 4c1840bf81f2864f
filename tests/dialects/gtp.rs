use damello::{GameKind, History, Move, Side};

use crate::common::{Session, stdout};
use crate::{BEFORE_A_PASS, WIPE_OUT, othello_after};

struct Gtp(Session);

impl Gtp {
    fn start() -> Self {
        Self(Session::start(&["gtp", "--depth", "2"]))
    }

    /// After these moves, with the colours alternating.
    fn after(moves: &str) -> Self {
        let mut gtp = Self::start();
        for (mv, colour) in moves.split_whitespace().zip(["b", "w"].iter().cycle()) {
            assert_eq!(gtp.ask(&format!("play {colour} {mv}")), "");
        }
        gtp
    }

    fn reply(&mut self, request: &str) -> String {
        self.0.send(request);
        let lines = std::iter::from_fn(|| self.0.line().filter(|line| !line.is_empty()));
        lines.collect::<Vec<_>>().join("\n")
    }

    fn ask(&mut self, request: &str) -> String {
        let reply = self.reply(request);
        reply.strip_prefix("= ").unwrap_or_else(|| panic!("{request}: {reply}")).to_owned()
    }
}

#[test]
fn requests_are_framed_as_the_standard_says() {
    let input = "# hello\r\n\n7 protocol_version\r\n\tna\x01me # which?\n8 frob\n9 quit\nname\n";
    assert_eq!(stdout(&[], input), "=7 2\n\n= Damello\n\n?8 unknown command 'frob'\n\n=9 \n\n");
    let long = format!("{}\nname\n", "x".repeat(2 << 20));
    assert_eq!(
        stdout(&["gtp"], &long),
        "? the line is longer than the limit of 1 MiB\n\n= Damello\n\n"
    );
}

#[test]
fn a_move_that_is_piped_in_for_is_given() {
    let output = stdout(&[], "time_settings 0 0 0\ngenmove b\n");
    assert!(["D3", "C4", "F5", "E6"].iter().any(|mv| output == format!("= \n\n= {mv}\n\n")));
}

/// Quarry never sends a pass, and asks the same colour again.
#[test]
fn quarry_implies_its_passes() {
    let mut gtp = Gtp::start();
    assert!(gtp.ask("list_commands").lines().any(|name| name == "list_games"));
    assert!(gtp.ask("list_games").lines().any(|name| name == "Othello"));
    for request in ["set_game Othello", "boardsize 8", "clear_board"] {
        assert_eq!(gtp.ask(request), "");
    }

    let mut gtp = Gtp::after(BEFORE_A_PASS);
    let before = gtp.ask("damello-fen");
    let mv = gtp.ask("genmove white");
    let expected = othello_after(&format!("{BEFORE_A_PASS} {mv}")).position().fen();
    assert_eq!(gtp.ask("damello-fen"), expected);
    gtp.ask("undo");
    assert_eq!(gtp.ask("damello-fen"), before);
    gtp.ask(&format!("play white {mv}"));
    assert_eq!(gtp.ask("damello-fen"), expected);
}

/// gogui-twogtp alternates strictly, and ends a game only after two passes.
#[test]
fn twogtp_passes_before_and_after_the_end() {
    let mut gtp = Gtp::after(BEFORE_A_PASS);
    assert_eq!(gtp.ask("genmove b"), "pass");
    assert_eq!(gtp.ask("gogui-rules_side_to_move"), "white");
    gtp.ask("undo");
    gtp.ask("play B PASS");
    assert_eq!(gtp.ask("gogui-rules_legal_moves").split(' ').count(), 13);

    let mut gtp = Gtp::after(WIPE_OUT);
    gtp.ask("komi 6.5");
    assert_eq!(gtp.ask("genmove w"), "pass");
    gtp.ask("play B PASS");
    assert_eq!(gtp.ask("final_score"), "B+64");
    assert_eq!(gtp.ask("gogui-rules_legal_moves"), "");
    assert!(gtp.ask("gogui-rules_final_result").starts_with("Black 13, White 0: Black wins"));
}

#[test]
fn every_game_is_played_to_its_end() {
    let mut gtp = Gtp::start();
    for kind in GameKind::ALL {
        gtp.ask(&format!("set_game {kind}"));
        let mut game = History::new(kind.start());
        while game.outcome().is_none() {
            let position = *game.position();
            let mv = gtp.ask(&format!("genmove {}", position.side()));
            game.play(position.read_move(&mv).unwrap()).unwrap();
        }
        let winner = game.outcome().unwrap().winner;
        let expected = winner.map_or("0", |side| if side == Side::Black { "B+" } else { "W+" });
        assert!(gtp.ask("final_score").starts_with(expected), "{kind}");
        assert!(kind.is_othello() || !game.moves().contains(&Move::PASS));
    }
}

#[test]
fn a_failure_names_its_cause_and_changes_nothing() {
    let mut gtp = Gtp::after("F5");
    let before = gtp.ask("damello-fen");
    for (request, start) in [
        ("play w F5", "illegal move 'F5': the square is taken"),
        ("play w pass", "illegal move 'pass': White has a move"),
        ("play b pass", "illegal move"),
        ("play b D6", "illegal move 'D6': White is to move"),
        ("play w", "syntax error"),
        ("play red D6", "syntax error: 'red'"),
        ("play w 66", "syntax error: '66'"),
        ("genmove b", "wrong colour"),
        ("boardsize 19", "unacceptable size"),
        ("set_game Go", "unsupported game"),
        ("final_score", "cannot score"),
        ("time_settings 1 nan 0", "syntax error: 'nan'"),
        ("damello-set_position XO", "bad othello position"),
        ("damello-set_option Hash 0", "Hash cannot be '0'"),
        ("damello-set_limits depth", "syntax error"),
    ] {
        let reply = gtp.reply(request);
        assert!(reply.starts_with(&format!("? {start}")), "{request}: {reply}");
        assert_eq!(gtp.ask("damello-fen"), before);
    }
    gtp.ask("undo");
    assert!(gtp.reply("undo").starts_with("? cannot undo"));

    let mut gtp = Gtp::after(BEFORE_A_PASS);
    let before = gtp.ask("damello-fen");
    for request in ["play w pass", "play b H5", "play w A8"] {
        assert!(gtp.reply(request).starts_with("? illegal move"), "{request}");
        assert_eq!(gtp.ask("damello-fen"), before);
    }
}

#[test]
fn gogui_gets_the_board_upside_down() {
    let mut gtp = Gtp::after("F5");
    assert_eq!(gtp.ask("gogui-rules_game_id"), "Othello");
    assert_eq!(gtp.ask("gogui-rules_board_size"), "8");
    let board = gtp.ask("gogui-rules_board");
    assert_eq!(board.lines().collect::<Vec<_>>()[3..5], ["...XXX..", "...OX..."]);
    assert_eq!(gtp.ask("gogui-rules_legal_moves"), "F4 D6 F6");
    assert_eq!(Gtp::after(BEFORE_A_PASS).ask("gogui-rules_legal_moves"), "pass");
}

#[test]
fn goguis_analyze_commands_work() {
    let mut gtp = Gtp::after(&format!("{BEFORE_A_PASS} pass"));
    for line in gtp.ask("gogui-analyze_commands").lines() {
        assert_ne!(gtp.ask(line.rsplit('/').next().unwrap()), "");
    }
    let scores = gtp.ask("damello-scores");
    let mut squares: Vec<_> = scores.lines().map(|pair| &pair[..2]).collect();
    squares.sort_by_key(|square| (&square[1..], *square));
    assert_eq!(squares.join(" "), gtp.ask("gogui-rules_legal_moves"));

    gtp.ask(
        "damello-set_position --OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X",
    );
    gtp.ask("damello-set_limits depth 60");
    assert!(gtp.ask("damello-scores").starts_with("G7 +32\n"));

    gtp.ask("damello-options Ponder 1");
    assert!(gtp.ask("damello-options").lines().any(|line| line == "[bool] Ponder 1"));
}

/// A share of a day would not end within the patience of a test.
#[test]
fn time_left_overrides_the_engines_own_count() {
    let input = "time_settings 86400 0 0\ntime_left b 1 0\ngenmove b\n";
    assert_eq!(stdout(&["gtp", "--own-book=false"], input).split_whitespace().count(), 4);
}
