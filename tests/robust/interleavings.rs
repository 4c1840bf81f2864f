//! Commands in random order and at random moments: each search gives one legal move, and all ends.

use std::ops::Range;
use std::thread;
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;
use damello::{
    Clock, Command, Engine, Event, GameKind, Goal, History, Limits, Position, Setting, Settings,
    TablebasePath,
};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::common::PATIENCE;

fn random_game(rng: &mut StdRng) -> History {
    let mut game = History::new(GameKind::ALL.choose(rng).unwrap().start());
    for _ in 0..rng.random_range(0..70) {
        if let Some(&mv) = game.position().legal_moves().choose(rng) {
            game.play(mv).unwrap();
        }
    }
    game
}

fn random_search(rng: &mut StdRng) -> Command {
    let (mut limits, millisecond) = (Limits::default(), Duration::from_millis(1));
    limits.goal = *[Goal::Play, Goal::Analyze].choose(rng).unwrap();
    limits.ponder = rng.random_bool(0.3);
    match rng.random_range(0..6) {
        0 => limits.depth = Some(rng.random_range(1..4)),
        1 => limits.nodes = Some(rng.random_range(0..500)),
        2 => limits.move_time = Some(millisecond),
        3 => limits.clock = Some(Clock { remaining: 40 * millisecond, ..Clock::default() }),
        4 => return Command::GoUntilStopped(limits),
        _ => {}
    }
    Command::Go(limits)
}

fn random_command(rng: &mut StdRng) -> Command {
    match rng.random_range(0..13) {
        0..3 => random_search(rng),
        3 | 4 => Command::Stop,
        5 => Command::PonderHit,
        6 => Command::Ping,
        7 => Command::Set(Setting::Game(*GameKind::ALL.choose(rng).unwrap())),
        8 => Command::Set(Setting::Hash(rng.random_range(1..3))),
        9 => Command::Set(Setting::Threads(rng.random_range(1..3))),
        10 => Command::NewGame,
        _ => Command::SetPosition(random_game(rng)),
    }
}

/// The position of each search in a script, and its number of pings.
fn expectation(script: &[Command]) -> (Vec<Position>, usize) {
    let (mut position, mut searched) = (GameKind::default().start(), Vec::new());
    for command in script {
        match command {
            Command::Set(Setting::Game(game)) => position = game.start(),
            Command::SetPosition(game) => position = *game.position(),
            Command::Go(_) | Command::GoUntilStopped(_) => searched.push(position),
            _ => {}
        }
    }
    (searched, script.iter().filter(|&command| *command == Command::Ping).count())
}

fn interleave(seed: u64) {
    let (mut rng, mut settings) = (StdRng::seed_from_u64(seed), Settings::default());
    let script: Vec<_> = (0..rng.random_range(1..12)).map(|_| random_command(&mut rng)).collect();
    let expected = expectation(&script);
    (settings.options.hash, settings.options.threads) = (1, 1 + seed as usize % 2);
    settings.options.tablebases = TablebasePath::Off;
    let Engine { commands, events } = Engine::start(settings).unwrap();
    let sender = thread::spawn(move || {
        for command in script {
            commands.send(command).unwrap();
            if rng.random_bool(0.3) {
                thread::sleep(Duration::from_micros(rng.random_range(0..300)));
            }
        }
    });

    let (mut searched, mut pongs) = (Vec::new(), 0);
    loop {
        match events.recv_timeout(PATIENCE) {
            Ok(Event::Done(report)) => {
                let legal = report.position.legal_moves();
                let is_legal =
                    report.best_move().map_or(legal.is_empty(), |mv| legal.contains(&mv));
                assert!(is_legal, "seed {seed}: {report:?}");
                searched.push(report.position);
            }
            Ok(Event::Pong) => pongs += 1,
            Ok(event) => assert!(matches!(event, Event::Progress(_)), "seed {seed}: {event:?}"),
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => panic!("seed {seed}: the engine hangs"),
        }
    }
    sender.join().unwrap();
    assert_eq!((searched, pongs), expected, "seed {seed}");
}

fn interleave_all(seeds: Range<u64>) {
    seeds.for_each(interleave);
}

#[test]
fn each_search_of_a_random_script_gives_one_legal_move() {
    interleave_all(0..600);
}

#[test]
#[ignore = "takes minutes; use --release"]
fn each_search_of_thirty_thousand_scripts_gives_one_legal_move() {
    interleave_all(600..30_600);
}
