//! One iterative-deepening alpha-beta search for every game.
//!
//! `root`, `deepening`, `distance` and `bounds` choose the searches and their windows, and are compiled once.
//! `tree` searches below the root, and is compiled per game and CPU level; each family supplies its
//! part through `Strategy`. `minimax` stands apart, and serves only [`Goal::Minimax`].

mod book;
pub(crate) mod bounds;
mod buckets;
mod confidence;
mod control;
mod deepening;
mod distance;
mod draughts;
mod limits;
mod minimax;
mod node;
mod options;
mod othello;
mod pace;
mod probe_cache;
mod repetition;
mod report;
mod root;
mod selectivity;
mod skill;
mod strategy;
mod table;
mod tablebases;
mod team;
mod time;
mod tree;
mod tunable;

use std::any::Any;
use std::thread;

pub use buckets::OutOfMemory;
pub use control::{Observer, Signal};
pub use limits::{Clock, Goal, Limits, MAX_DEPTH};
pub use options::Options;
pub use othello::probe_depth;
pub use report::{Bound, Line, Report, Score};
pub use skill::MAX_SKILL;
pub use tablebases::TablebasePath;

use crate::cpu::with_cpu;
use crate::eval::Eval;
use crate::game::{Game, GameKind, History, MAX_GAME_PLIES, Position, Variant, with_game};
use control::Control;
use repetition::Repetitions;
use strategy::Strategy;
use table::TranspositionTable;
use tablebases::{OpenTablebases, Prober};
use team::Team;
use time::Budget;
use tree::{Subtrees, Task, Tree};

/// One thread's [`Strategy::Memory`], of the game that it searched last.
type Memory = Option<Box<dyn Any + Send + Sync>>;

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
    table: TranspositionTable,
    tablebases: OpenTablebases,
    /// One for each thread.
    memories: Vec<Memory>,
    /// What the remembered values were computed for, and are good for.
    subject: Option<(Variant, Eval)>,
}

impl Searcher {
    /// A searcher with an empty table.
    pub fn new(options: Options) -> Result<Self, OutOfMemory> {
        let table = TranspositionTable::new(options.hash)?;
        Ok(Self {
            options,
            table,
            tablebases: OpenTablebases::default(),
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
            self.table = TranspositionTable::new(options.hash)?;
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

    /// Unpacks the weights and the book of a game, opens its databases and claims the memory of the
    /// table, all of which its first search would otherwise spend time on.
    pub fn warm_up(&mut self, game: GameKind) {
        self.warm_up_variant(game.into());
    }

    /// As [`Self::warm_up`], for any variant.
    pub fn warm_up_variant(&mut self, game: Variant) {
        self.table.make_resident();
        self.load(game);
    }

    /// The part of [`Self::warm_up`] that no search can do without.
    pub(crate) fn load(&mut self, game: Variant) {
        self.options.evaluator(game);
        self.options.book_for(game);
        self.tablebases.open(game, &self.options);
    }

    /// The static evaluation of a position.
    pub fn evaluate(&self, position: &Position) -> Score {
        let eval = self.options.evaluator(position.variant());
        Score(with_game!(position.variant(), G => G::unpack(position).static_eval(eval)))
    }

    /// Searches the current position of `game` until a limit is reached, the result is proven
    /// or the observer says stop. The report has a move unless there is no legal one.
    pub fn search(
        &mut self,
        game: &History,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Report {
        let team =
            Team::new(if cfg!(feature = "native") { self.options.threads.max(1) } else { 1 });
        let mut control = Control::leader(&team, &self.options, game.position(), limits, observer);
        if self.prepare(game.variant(), team.size()) {
            self.options.refused_weights(game.variant()).inspect(|warning| control.warn(warning));
        }

        self.tablebases.warnings.drain(..).for_each(|warning| control.warn(&warning));
        if let Some(line) = book::line(&self.options, limits, game.position()) {
            let (position, elapsed) = (*game.position(), control.elapsed());
            let report = Report { position, lines: vec![line], nodes: 0, elapsed, hash_full: 0 };
            control.announce(&report);
            return report;
        }

        let Self { options, table, tablebases, memories, .. } = self;
        // A front-end that asks for a move after a draw by rule has other rules than ours. Every
        // line would score as a draw, so the counts start afresh, and no win is proven.
        let (root, repetitions, plies_left) = match game.outcome() {
            Some(_) => (game.position().with_counts_restarted(), Repetitions::default(), 0),
            None => (*game.position(), Repetitions::of(game), MAX_GAME_PLIES - game.moves().len()),
        };
        let budget = Budget::new(limits, options, &root);
        let prober = tablebases
            .opened
            .as_ref()
            .map(|(it, cache)| Prober::new(it, cache, root, &repetitions, plies_left, budget));
        let eval = options.evaluator(game.variant());
        let task = Task {
            root,
            reported: *game.position(),
            repetitions: &repetitions,
            plies_left: plies_left as u32,
            options,
            limits,
            eval,
            prober: prober.as_ref(),
            table,
            team: &team,
        };
        if limits.goal == Goal::Minimax && game.variant().is_othello() {
            return minimax::search(&task, control);
        }
        let (memory, helpers) = memories.split_first_mut().expect("there is one for each thread");
        thread::scope(|scope| {
            for memory in helpers {
                let help =
                    || root::search(&task, &mut *new_tree(&task, memory, Control::helper(&team)));
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, help) {
                    log::warn!("searching with fewer threads: {error}");
                    break;
                }
            }
            let mut tree = new_tree(&task, memory, control);
            let report = root::search(&task, &mut *tree);
            team.dismiss();
            for damage in tablebases.opened.iter().flat_map(|(it, _)| it.new_damage()) {
                tree.control().warn(&damage.to_string());
            }
            report
        })
    }

    /// Tells whether this search starts afresh.
    fn prepare(&mut self, game: Variant, threads: usize) -> bool {
        self.load(game);
        let subject = Some((game, self.options.eval));
        let is_new = self.subject != subject;
        if is_new {
            self.subject = subject;
            self.table.clear();
            self.memories.clear();
        }
        self.table.begin_search();
        self.memories.resize_with(threads, Memory::default);
        is_new
    }
}

/// Chooses the game and the CPU level. Everything below this call is compiled for both.
fn new_tree<'a>(
    task: &'a Task<'a>,
    memory: &'a mut Memory,
    control: Control<'a>,
) -> Box<dyn Subtrees<'a> + 'a> {
    with_game!(task.root.variant(), G => {
        let memory = memory.get_or_insert_with(|| Box::new(<G as Strategy>::Memory::default()));
        let memory = memory.downcast_mut().expect("it is dropped when the game changes");
        with_cpu!(cpu for G => Box::new(Tree::<G, _>::new(cpu, task, memory, control)))
    })
}
