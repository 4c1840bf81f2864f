//! Growing books, and playing from them.

use std::collections::HashSet;
use std::fs;

use damello::arena::three_move_ballots;
use damello::{Book, GameKind, Goal, History, Limits, Options, Position, Report, Searcher, Side};
use tempfile::tempdir;

use crate::common::stdout;
use crate::{object, objects, refusal};

const EMBEDDED: [GameKind; 5] = [
    GameKind::Othello,
    GameKind::Othello6x6,
    GameKind::International,
    GameKind::English,
    GameKind::Russian,
];

fn search(position: &Position, goal: Goal, change: impl FnOnce(&mut Options)) -> Report {
    let (mut options, mut limits) = (Options::default(), Limits::depth(2));
    (options.hash, limits.goal) = (1, goal);
    change(&mut options);
    Searcher::new(options).unwrap().search(&(*position).into(), &limits, &mut ())
}

#[test]
fn only_a_move_in_a_game_at_full_strength_comes_from_the_book() {
    for start in EMBEDDED.map(GameKind::start) {
        assert_eq!(search(&start, Goal::Play, |_| {}).nodes, 0);
        assert_ne!(search(&start, Goal::Play, |options| options.own_book = false).nodes, 0);
        assert_ne!(search(&start, Goal::Play, |options| options.skill = 19).nodes, 0);
        assert_ne!(search(&start, Goal::Analyze, |_| {}).nodes, 0);
    }
    assert_ne!(object("analyze --own-book --movetime 1")["nodes"], 0);
}

#[test]
fn variety_widens_the_choice() {
    let choices = |variety| {
        let choose = |_| {
            search(&GameKind::English.start(), Goal::Play, |it| it.book_variety = variety)
                .best_move()
        };
        (0..40).map(choose).collect::<HashSet<_>>().len()
    };
    assert_eq!(choices(0), 1);
    assert!(choices(100) > 1);
}

/// It holds a move against every defence, down to where the solver needs a fraction of a second.
#[test]
fn the_6x6_book_answers_every_reply_down_to_22_empties() {
    fn walk(book: &Book, position: Position, side: Side) -> usize {
        let moves = match position.side() == side {
            _ if position.empties() <= 22 || position.outcome().is_some() => return 1,
            true => {
                let known = book.moves(&position)[0];
                assert!(
                    known.proven && known.value >= if side == Side::Black { -400 } else { 400 }
                );
                vec![known.mv]
            }
            false => position.legal_moves(),
        };
        moves.into_iter().map(|mv| walk(book, position.play(mv).unwrap(), side)).sum()
    }
    let game = GameKind::Othello6x6;
    for side in [Side::Black, Side::White] {
        assert!(walk(Book::embedded(game).unwrap(), game.start(), side) > 1000);
    }
}

/// With every line followed to its end, the values that are backed up are those of the game.
#[test]
fn a_whole_book_backs_up_exact_values_through_passes_and_transpositions() {
    let directory = tempdir().unwrap();
    let (path, position) = (directory.path().join("whole"), "--game othello-4x4 --moves b1a1");
    object(&format!(
        "book grow {position} --positions 99999 --depth 1 --hash 2|{}",
        path.display()
    ));
    let scores = |lines: &[serde_json::Value], name: &str| -> HashSet<_> {
        lines.iter().map(|line| format!("{} {}", line[name], line["score"])).collect()
    };
    let solved = object(&format!("solve {position} --all-moves"));
    let known = objects(&format!("book show {position}|{}", path.display()), "");
    assert_eq!(scores(&known, "move"), scores(solved["lines"].as_array().unwrap(), "best"));
}

#[test]
fn any_game_s_book_is_grown_resumed_and_played() {
    let directory = tempdir().unwrap();
    for game in [GameKind::Frysk, GameKind::Turkish, GameKind::Othello] {
        let path = directory.path().join(game.name());
        let best_move = |positions: usize| {
            let grow = format!(
                "book grow --game {game} --positions {positions} --depth 3|{}",
                path.display()
            );
            assert_eq!(object(&grow)["positions"], positions);
            objects(&format!("book show|{}", path.display()), "").remove(0)
        };
        // A best move that leaves the book is not played from it.
        let mut sizes = (10..100).step_by(10).map(best_move).skip(1);
        let best = sizes.find(|best| best["basis"] == "book").unwrap();
        let script = format!(
            "setoption name Game value {game}\nsetoption name BookFile value {}\ngo movetime 999\n",
            path.display()
        );
        let (answer, mut history) = (stdout(&[], &script), History::new(game.start()));
        history.play_text(best["move"].as_str().unwrap()).unwrap();
        let played = format!("bestmove {}", game.start().write_move(history.moves()[0]));
        assert!(answer.contains(" nodes 0 ") && answer.contains(&played), "{answer}");
    }
}

#[test]
fn a_book_grown_from_the_ballots_leads_to_each_of_them() {
    let directory = tempdir().unwrap();
    let path = directory.path().join("ballots");
    let grow = format!("book grow --ballots --positions 240 --depth 2|{}", path.display());
    assert!(refusal(&grow).contains("--ballots is for english, not othello"));
    assert!(!path.exists());
    object(&format!("{grow}|--game|english"));
    let book = Book::open(&path).unwrap();
    for ballot in three_move_ballots() {
        for (position, &mv) in ballot.positions().iter().zip(ballot.moves()) {
            let known = book.moves(position).into_iter().find(|known| known.mv == mv).unwrap();
            assert_eq!(known.value, -book.moves(&position.play(mv).unwrap())[0].value);
        }
    }
}

#[test]
fn the_english_book_has_a_move_after_every_ballot() {
    for ballot in three_move_ballots() {
        let position = ballot.position();
        assert_eq!(search(position, Goal::Play, |_| {}).nodes, 0, "{}", position.fen());
    }
}

/// A move that only holds the value of the game would let an opponent's mistake go unpunished.
#[test]
fn a_solved_book_has_the_best_move_after_a_mistake_too() {
    let directory = tempdir().unwrap();
    let path = directory.path().join("four");
    object(&format!("book solve --game othello-4x4 --empties 6|{}", path.display()));
    let (book, start) = (Book::open(&path).unwrap(), GameKind::Othello4x4.start());
    let first = book.moves(&start)[0];
    assert!(first.proven && first.value == -1000, "{first:?}");
    let next = start.play(first.mv).unwrap();
    let mut values = HashSet::new();
    for position in next.legal_moves().into_iter().map(|reply| next.play(reply).unwrap()) {
        let mut searcher = Searcher::new(Options::default()).unwrap();
        let mut exact = |position: Position| {
            searcher.search(&position.into(), &Limits::solve(), &mut ()).best().score.hundredths()
        };
        let known = book.moves(&position)[0];
        assert_eq!([exact(position), -exact(position.play(known.mv).unwrap())], [known.value; 2]);
        values.insert(known.value);
    }
    assert!(values.len() > 1);
    let draughts = format!("book solve --game english --empties 6|{}x", path.display());
    assert!(refusal(&draughts).contains("only Othello"));
}

#[test]
fn a_faulty_book_is_refused_for_its_fault_and_left_alone() {
    let directory = tempdir().unwrap();
    let path = directory.path().join("book");
    let grow = format!("book grow --positions 5 --depth 1|{}", path.display());
    object(&grow);
    assert!(refusal(&format!("{grow}|--game|english")).contains("is a book for othello"));
    let whole = fs::read(&path).unwrap();
    for (index, cause) in
        [(0, "not a Damello book"), (8, "version 3"), (whole.len() - 6, "damaged")]
    {
        let mut bytes = whole.clone();
        bytes[index] ^= 2;
        fs::write(&path, &bytes).unwrap();
        assert!(refusal(&grow).contains(cause));
        assert!(
            stdout(&[], &format!("setoption name BookFile value {}\n", path.display()))
                .contains(cause)
        );
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
