//! Endgame databases for every draughts variant, made by retrograde analysis.
//!
//! They know only the position. `docs/tablebases.md` says what their values mean under the rules
//! that depend on earlier moves.

mod build;
mod file;
mod index;
mod material;
mod retrograde;
mod value;
mod verify;

use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub use build::Plan;
use file::Table;
pub use file::{Counts, Fault};
use index::Index;
pub use material::{MAX_PIECES, Material};
pub use value::{Entry, Verdict};

use crate::game::draughts::{Goal, Spec, State};
use crate::game::{GameKind, Move, Position};

/// What went wrong with a database.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TablebaseError {
    #[error("{0} has no endgame databases; they are for draughts")]
    Game(GameKind),
    #[error("cannot use {}: {fault}", .path.display())]
    Refused { path: PathBuf, fault: Fault },
    #[error("cannot write {}: {cause}", .path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot allocate {} MB to build {material}", .bytes >> 20)]
    Memory { material: Material, bytes: usize },
    #[error("the table {0} is missing")]
    Missing(Material),
    #[error("the table {material} is wrong for {fen}")]
    Wrong { material: Material, fen: String },
}

/// Where the databases are kept unless the user names a place.
pub fn default_directory() -> Option<PathBuf> {
    let base = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(base.data_dir().join("damello").join("tablebases"))
}

/// The tables of one game that a directory holds.
pub struct Tablebases {
    game: GameKind,
    spec: &'static Spec,
    directory: PathBuf,
    /// By [`Material::slot`].
    tables: Vec<Option<Box<Table>>>,
    most_pieces: u8,
}

impl Tablebases {
    /// Opens all that are sound, and gives an error for each of the others.
    pub fn open(
        game: GameKind,
        directory: &Path,
    ) -> Result<(Self, Vec<TablebaseError>), TablebaseError> {
        let spec = game.draughts().ok_or(TablebaseError::Game(game))?;
        let tables = std::iter::repeat_with(|| None).take(Material::SLOTS).collect();
        let mut opened =
            Self { game, spec, directory: directory.join(game.name()), tables, most_pieces: 0 };
        let mut refusals = Vec::new();
        if opened.directory.is_dir() {
            for material in opened.materials(MAX_PIECES) {
                if opened.path(material).exists() {
                    refusals.extend(opened.add(material).err());
                }
            }
        }
        Ok((opened, refusals))
    }

    /// The folder of this game's files.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// The pieces of the largest table; 0 if there is none.
    #[inline(always)]
    pub fn most_pieces(&self) -> u8 {
        self.most_pieces
    }

    /// The materials of this game with up to so many pieces, the smallest first.
    pub fn materials(&self, pieces: u8) -> Vec<Material> {
        Material::all(self.spec, pieces.min(MAX_PIECES))
    }

    /// Each table, the smallest first, with its counts and the bytes of its file.
    pub fn contents(&self) -> impl Iterator<Item = (Material, Counts, u64)> {
        self.materials(MAX_PIECES).into_iter().filter_map(|material| {
            self.table(material).map(|table| (material, table.counts, table.bytes()))
        })
    }

    /// The entry of a position, if its table is there or the game is decided.
    pub fn entry(&self, position: &Position) -> Option<Entry> {
        let state = position.men();
        if let Some(verdict) = self.decided(&state) {
            return Some(Entry::new(verdict, 0));
        }
        let table = self.table(Material::of(&state))?;
        table.entry(table.index.number(&state))
    }

    /// Each legal move with what it is worth to its player, the best first.
    pub fn ranked_moves(&self, position: &Position) -> Option<Vec<(Move, Entry)>> {
        self.verdict(&position.men())?;
        let with_entry = |mv| {
            let next = position.after(mv);
            let entry = match position.converts(mv) {
                true => Entry::converting_to(self.verdict(&next.men())?),
                false => self.entry(&next)?.one_ply_earlier(),
            };
            Some((mv, entry))
        };
        let mut moves =
            position.legal_moves().into_iter().map(with_entry).collect::<Option<Vec<_>>>()?;
        moves.sort_by_key(|(_, entry)| std::cmp::Reverse(entry.merit()));
        Some(moves)
    }

    /// Whether a draw in this position's table is a draw under every rule. Move counts and
    /// repetition only add draws, but a limit on king moves can turn one into a loss.
    pub fn proves_draws(&self, position: &Position) -> bool {
        self.spec.rules.king_run_limit.is_none()
            || !Material::of(&position.men()).can_mix_men_and_kings()
    }

    pub(crate) fn verdict(&self, state: &State<u128>) -> Option<Verdict> {
        self.decided(state).or_else(|| {
            let table = self.table(Material::of(state))?;
            Some(table.verdict(table.index.number(state)))
        })
    }

    /// The verdict of a game that has ended with material for which there is no table.
    fn decided(&self, state: &State<u128>) -> Option<Verdict> {
        match self.spec.rules.goal {
            Goal::FirstKing if state.other & state.kings != 0 => Some(Verdict::Loss),
            Goal::FirstKing if state.kings != 0 => Some(Verdict::Win),
            _ if state.own != 0 => None,
            Goal::NoMove => Some(Verdict::Win),
            Goal::FirstKing | Goal::LastMove => Some(Verdict::Loss),
        }
    }

    fn table(&self, material: Material) -> Option<&Table> {
        self.tables[material.slot()?].as_deref()
    }

    fn path(&self, material: Material) -> PathBuf {
        self.directory.join(format!("{material}.table"))
    }

    fn add(&mut self, material: Material) -> Result<(), TablebaseError> {
        let path = self.path(material);
        let table = Table::open(&path, self.game, material, Index::new(self.spec, material))
            .map_err(|fault| TablebaseError::Refused { path, fault })?;
        self.tables[material.slot().ok_or(TablebaseError::Missing(material))?] =
            Some(Box::new(table));
        self.most_pieces = self.most_pieces.max(material.pieces());
        Ok(())
    }
}

/// The entry of a position that the rules decide before any move is made in it.
fn ended(position: &Position, moves: &[Move]) -> Option<Entry> {
    // One piece against one is the only draw that needs no move count.
    let may_have_ended = moves.is_empty() || Material::of(&position.men()).pieces() == 2;
    let verdict = match may_have_ended.then(|| position.outcome())??.winner {
        None => Verdict::Draw,
        Some(winner) if winner == position.side() => Verdict::Win,
        Some(_) => Verdict::Loss,
    };
    Some(Entry::new(verdict, 0))
}
