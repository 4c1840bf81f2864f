use damello::{GameKind, Move, Position, Side};

use crate::common::{damello, stdout};

const SMALL: &str = "------ ------ --WB-- --BW-- ------ ------";

/// Every move to a fixed depth, with the first of equal moves preferred.
fn minimax(position: &Position, depth: u8) -> (i32, Move) {
    let mut moves = position.legal_moves();
    if depth == 0 || moves.is_empty() {
        let count = |side| position.count(side) as i32;
        return (count(position.side()) - count(!position.side()), Move::PASS);
    }
    moves.sort_by_key(|&mv| position.write_move(mv).chars().rev().collect::<String>());
    let value = |mv| (-minimax(&position.play(mv).unwrap(), depth - 1).0, mv);
    moves.into_iter().map(value).min_by_key(|&(value, _)| -value).unwrap()
}

#[test]
fn material_and_a_depth_play_as_plain_minimax_does() {
    for depth in 1..=5 {
        let mut position = GameKind::Othello6x6.start();
        let (mut script, mut expected) = (format!("1 {SMALL} B"), String::new());
        while position.outcome().is_none() {
            position = position.play(minimax(&position, depth).1).unwrap();
            script.push_str(" A S");
            let [black, white] = [Side::Black, Side::White].map(|side| position.count(side));
            let fen = position.fen().replace('X', "B").replace('O', "W");
            expected += &format!("Black - {black:2} White - {white:2}\nCur - {}\n", &fen[37..]);
            expected.extend((0..6).map(|row| format!("{}\n", &fen[6 * row..][..6])));
        }
        let arguments = ["uva", "--eval", "material", "--depth", &depth.to_string()];
        assert_eq!(stdout(&arguments, &script), expected, "depth {depth}");
    }
}

#[test]
fn a_move_is_the_other_sides_if_the_mover_has_none() {
    let empty = "--------\n".repeat(7);
    let script = format!("2\r\nWB------\n{empty}B\nL\nM13\nL\nQ\n{SMALL}\tW L M24 Q");
    let expected = format!(
        "No legal move.\nBlack -  0 White -  3\nNo legal move.\nWWW-----\n{empty}\n\
         (2,4) (3,5) (4,2) (5,3)\nBlack -  1 White -  4\n\
         ------\n---W--\n--WW--\n--BW--\n------\n------\n"
    );
    assert_eq!(stdout(&["uva"], &script), expected);
}

#[test]
fn faults_go_to_standard_error_and_the_rest_is_run() {
    let script = format!("4\n------ Q\nBW?- ---- ---- ---- B L Q\n{SMALL} B\nM11 X L Q\n");
    let run = damello(&["uva"]).write_stdin(script).assert().code(1);
    let output = run.get_output();
    assert!(String::from_utf8_lossy(&output.stdout).contains("(2,3) (3,2) (4,5) (5,4)\n"));
    let errors = String::from_utf8_lossy(&output.stderr);
    for fault in [
        "line 2: bad board",
        "line 3: bad board",
        "line 5: M11: illegal",
        "'X' is not L",
        "3 of 4 games",
    ] {
        assert!(errors.contains(fault), "{fault}: {errors}");
    }
    damello(&["uva"]).write_stdin("many").assert().code(1).stdout("");
}
