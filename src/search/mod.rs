//! One iterative-deepening alpha-beta search for every game.
//!
//! `root` deepens and manages the window, and is compiled once. `tree` searches below the root,
//! and is compiled per game and CPU level; each family supplies its part through `Strategy`.

mod confidence;
mod control;
mod draughts;
mod endings;
mod limits;
mod opening;
mod options;
mod othello;
mod report;
mod root;
mod skill;
mod strategy;
mod table;
mod team;
mod time;
mod tree;

use std::thread;

pub use control::{Observer, Signal};
pub use endings::TablebasePath;
pub use limits::{Clock, Goal, Limits, MAX_DEPTH};
pub use options::Options;
pub use othello::probe_depth;
pub use report::{Bound, Line, Report, Score};
pub use skill::MAX_SKILL;
pub use table::OutOfMemory;

use crate::cpu::with_cpu;
use crate::eval::Eval;
use crate::game::{Game, GameKind, History, Position, with_game};
use control::Control;
use endings::{Endings, Library};
use strategy::Strategy;
use table::Table;
use team::Team;
use tree::{Memory, Subtrees, Task, Tree};

/// Searches positions on the calling thread and its helpers, and remembers what it found.
///
/// ```
/// use damello::{GameKind, Limits, Options, Searcher};
///
/// let mut searcher = Searcher::new(Options::default())?;
/// let start = GameKind::English.start();
/// let report = searcher.search(&start.into(), &Limits::depth(8), &mut ());
/// assert!(start.legal_moves().contains(&report.best_move().unwrap()));
/// # Ok::<(), damello::OutOfMemory>(())
/// ```
pub struct Searcher {
    options: Options,
    table: Table,
    library: Library,
    /// One for each thread.
    memories: Vec<Memory>,
    /// What the remembered values were computed for, and are good for.
    subject: Option<(GameKind, Eval, bool)>,
}

impl Searcher {
    /// A searcher with an empty table.
    pub fn new(options: Options) -> Result<Self, OutOfMemory> {
        let table = Table::new(options.hash)?;
        Ok(Self {
            options,
            table,
            library: Library::default(),
            memories: Vec::new(),
            subject: None,
        })
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options, or none of them if a table of the new size cannot be had.
    pub fn configure(&mut self, options: Options) -> Result<(), OutOfMemory> {
        if options.hash != self.options.hash {
            self.table = Table::new(options.hash)?;
        }
        if options.weights != self.options.weights || options.tablebases != self.options.tablebases
        {
            self.clear();
        }
        self.options = options;
        Ok(())
    }

    /// Forgets every earlier search, so that the next one runs as on a new searcher. It takes
    /// next to no time, whatever the size of the table.
    pub fn clear(&mut self) {
        self.subject = None;
    }

    /// Unpacks the weights and the book of a game and checks its databases, which its first search
    /// would otherwise spend time on.
    pub fn warm_up(&mut self, game: GameKind) {
        self.options.evaluator(game);
        self.options.book_for(game);
        self.library.open(game, &self.options);
    }

    /// The static evaluation of a position.
    pub fn evaluate(&self, position: &Position) -> Score {
        let eval = self.options.evaluator(position.game());
        Score(with_game!(position.game(), G => G::unpack(position).static_value(eval)))
    }

    /// Searches the current position of `game` until a limit is reached, the result is proven
    /// or the observer says stop. The report has a move unless there is no legal one.
    pub fn search(
        &mut self,
        game: &History,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Report {
        let positions = positions_to_search(game);
        let team = Team::new(self.options.threads.max(1));
        let mut control = Control::leader(&team, &self.options, game.position(), limits, observer);
        self.prepare(game.game(), limits.goal, team.size());

        self.library.warnings.drain(..).for_each(|warning| control.warn(&warning));
        if let Some(line) = opening::line(&self.options, limits, game.position()) {
            let (position, elapsed) = (*game.position(), control.elapsed());
            let report = Report { position, lines: vec![line], nodes: 0, elapsed, hash_full: 0 };
            control.announce(&report);
            return report;
        }

        let Self { options, table, library, memories, .. } = self;
        let tablebases = library.tablebases.as_ref();
        let endings =
            tablebases.map(|tablebases| Endings::new(tablebases, game.position(), limits.goal));
        let eval = options.evaluator(game.game());
        let task = Task {
            positions: &positions,
            options,
            limits,
            eval,
            endings: endings.as_ref(),
            table,
            team: &team,
        };
        let (memory, helpers) = memories.split_first_mut().expect("there is one for each thread");
        thread::scope(|scope| {
            for memory in helpers {
                let help =
                    || root::search(&task, &mut *plant(&task, memory, Control::helper(&team)));
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, help) {
                    log::warn!("searching with fewer threads: {error}");
                    break;
                }
            }
            let report = root::search(&task, &mut *plant(&task, memory, control));
            team.dismiss();
            Report { position: *game.position(), ..report }
        })
    }

    fn prepare(&mut self, game: GameKind, goal: Goal, threads: usize) {
        self.warm_up(game);
        let subject = Some((game, self.options.eval, goal == Goal::Minimax));
        if self.subject != subject {
            self.subject = subject;
            self.table.clear();
            self.memories.clear();
        }
        self.table.begin_search();
        self.memories.resize_with(threads, Memory::default);
    }
}

/// The positions that a search could repeat, ending with its root.
///
/// A front-end that asks for a move after a draw by rule has other rules than ours. Every line
/// would score as a draw, so the counts and the history start afresh.
fn positions_to_search(game: &History) -> Vec<Position> {
    if game.outcome().is_some() {
        return vec![game.position().with_counts_restarted()];
    }
    let reach = with_game!(game.game(), G => G::unpack(game.position()).reversible_plies());
    game.positions()[game.moves().len().saturating_sub(reach)..].to_vec()
}

/// Chooses the game and the CPU level. Everything below this call is compiled for both.
fn plant<'a>(
    task: &'a Task<'a>,
    memory: &'a mut Memory,
    control: Control<'a>,
) -> Box<dyn Subtrees<'a> + 'a> {
    with_game!(task.root().game(), G => with_cpu!(cpu => {
        Box::new(Tree::<G, _>::new(cpu, task, memory, control))
    }))
}
