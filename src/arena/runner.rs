//! Plays the games of a plan on several threads.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::anyhow;
use crossbeam_channel::{Receiver, Sender, TryRecvError};

use super::fault::Fault;
use super::openings::Opening;
use super::player::Player;
use super::referee::{Played, Referee};
use super::{Archive, GameResult, Openings, Plan};

/// Ends a match from any thread. Games in progress are dropped.
#[derive(Clone)]
pub struct Stop {
    /// Nothing is ever sent. Closing the channel wakes everyone who waits on it.
    open: Arc<Mutex<Option<Sender<()>>>>,
    signal: Receiver<()>,
}

impl Default for Stop {
    fn default() -> Self {
        let (open, signal) = crossbeam_channel::bounded(0);
        Self { open: Arc::new(Mutex::new(Some(open))), signal }
    }
}

impl Stop {
    pub fn set(&self) {
        self.open.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    pub fn is_set(&self) -> bool {
        self.signal.try_recv() == Err(TryRecvError::Disconnected)
    }

    pub(super) fn signal(&self) -> &Receiver<()> {
        &self.signal
    }
}

/// A match that is ready to be played.
pub struct Runner<'a> {
    pub plan: &'a Plan,
    pub openings: Openings,
    /// How many games are played at a time.
    pub concurrency: usize,
    pub stop: &'a Stop,
}

impl Runner<'_> {
    /// Starts each engine once, so that a mistake in its description is an error and not a row
    /// of forfeits. Gives the settings that engines cannot be told.
    pub fn check_engines(&self) -> anyhow::Result<Vec<String>> {
        let game = self.plan.game;
        let start = self.openings.first_setup(game).unwrap_or(game.start());
        let mut warnings = Vec::new();
        for entrant in &self.plan.entrants {
            let blame = |fault| match fault {
                Fault::Hang(_) => anyhow!("{} {fault}; check its proto= and arg=", entrant.name),
                _ => anyhow!("{} {fault}", entrant.name),
            };
            let mut player = Player::start(entrant, game, self.stop).map_err(blame)?;
            player.new_game(&start).map_err(blame)?;
            warnings.extend(player.warnings.iter().map(|text| format!("{} {text}", entrant.name)));
            player.quit();
        }
        Ok(warnings)
    }

    /// Plays every game that is not among the `earlier` ones. Each is saved as it finishes and
    /// then handed to `finished`, on this thread.
    pub fn run(
        self,
        earlier: &[GameResult],
        mut archive: Option<Archive>,
        mut finished: impl FnMut(&GameResult) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let Self { plan, mut openings, concurrency, stop } = self;
        let done: HashSet<_> = earlier.iter().map(|result| result.number).collect();
        // A round that was begun keeps its opening, even if this build would generate another.
        let begun: HashMap<_, _> = earlier
            .iter()
            .map(|result| (plan.fixture(result.number).round, &result.opening))
            .collect();
        let jobs = (1..=plan.games()).filter(|number| !done.contains(number)).map(|number| {
            let round = plan.fixture(number).round;
            (number, begun.get(&round).map_or_else(|| openings.get(round), |&used| used.clone()))
        });
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().ok().filter(|_| !stop.is_set())?.next();

        thread::scope(|scope| {
            let (sender, games) = crossbeam_channel::unbounded();
            let hire = |sender: Sender<_>| {
                thread::Builder::new().spawn_scoped(scope, move || work(plan, stop, next, &sender))
            };
            let hired =
                std::iter::repeat_n(sender, concurrency).try_for_each(|s| hire(s).map(drop));
            let outcome = hired.map_err(Into::into).and_then(|()| {
                games.iter().take_while(|_| !stop.is_set()).try_for_each(|played| {
                    let played = played?;
                    archive.as_mut().map_or(Ok(()), |archive| archive.save(plan, &played))?;
                    finished(&played.result)
                })
            });
            if outcome.is_err() {
                stop.set();
            }
            outcome
        })
    }

    /// The CPU time of this program so far, without that of the engines.
    pub fn own_cpu_time() -> Duration {
        super::process::own_cpu_time()
    }
}

fn work(
    plan: &Plan,
    stop: &Stop,
    next: impl Fn() -> Option<(usize, Opening)>,
    games: &Sender<anyhow::Result<Played>>,
) {
    let mut referee = Referee::new(plan, stop);
    while let Some((number, opening)) = next() {
        let played = opening.play(plan.game).map(|game| referee.play(number, opening, game));
        if played.transpose().is_none_or(|played| games.send(played).is_err()) {
            break;
        }
    }
    referee.dismiss();
}
