//! Whole games, played as a match runner plays them.

use damello::{GameKind, History};

use crate::common::Session;
use crate::{after, set_game, starting};

/// Kings that no rule stops could shuffle for thousands of plies.
const LONGEST_GAME: usize = 400;

fn ask(engine: &mut Session, query: &str) -> String {
    engine.send(&format!("query {query}"));
    after(&engine.line().unwrap(), "response").join(" ")
}

/// Plays until the engine says that the game is over, and checks each move and each line.
fn play(engine: &mut Session, kind: GameKind, go: &str) {
    engine.send(&format!("{}\nuginewgame", set_game(kind.name())));
    let (mut game, mut moves) = (History::new(kind.start()), String::new());
    while game.moves().len() < LONGEST_GAME {
        engine.send(&format!("position startpos moves{moves}"));
        assert_eq!(ask(engine, "gameover"), game.outcome().is_some().to_string(), "{kind}{moves}");
        if game.outcome().is_some() {
            return assert_ne!(ask(engine, "result"), "none");
        }
        engine.send(go);
        let lines = engine.until("bestmove");
        for info in starting(&lines, "info ") {
            let pv = after(info, "pv").join(" ");
            assert_eq!(game.clone().play_list(&pv), Ok(()), "{kind}{moves}: {info}");
        }
        let [best] = after(&lines[lines.len() - 1], "bestmove")[..] else {
            panic!("UGI's bestmove has two words: {lines:?}");
        };
        game.play(game.position().read_move(best).unwrap()).unwrap();
        moves += &format!(" {best}");
    }
}

fn play_every_game(threads: usize, go: &str) {
    let mut engine = Session::start(&[]);
    engine.send(&format!("ugi\nsetoption name threads value {threads}\nisready"));
    engine.expect("readyok");
    for kind in GameKind::ALL {
        play(&mut engine, kind, go);
    }
    assert!(engine.finish().1.success());
}

#[test]
fn every_game_is_played_out_on_one_thread() {
    play_every_game(1, "go nodes 3000");
}

#[test]
fn every_game_is_played_out_on_two_threads_and_a_clock() {
    play_every_game(2, "go p1time 130 p2time 130 p1inc 0 p2inc 0");
}
