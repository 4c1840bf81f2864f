//! Turns games into positions with target values.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use damello::{GameKind, Position};
use rayon::prelude::*;

use crate::learner::{Learner, Sample};
use crate::shard::{self, Ply};

/// One file in so many is held out of the fitting.
const HOLD_OUT: usize = 50;

pub struct Samples<L: Learner> {
    pub training: Vec<Sample<L::Example>>,
    /// From the last directory alone, which has the best labels.
    pub held_out: Vec<Sample<Position>>,
    /// As many of its files that are not held out.
    pub seen: Vec<Sample<Position>>,
}

impl<L: Learner> Samples<L> {
    pub fn load(game: GameKind, directories: &[PathBuf], lambda: f32) -> Result<Self> {
        let (mut training, mut paths) = (Vec::new(), Vec::new());
        for directory in directories {
            paths = shard::list(directory)?;
            ensure!(paths.len() > 1, "{} holds too few games", directory.display());
            for files in paths.chunks(HOLD_OUT) {
                training.extend(of_files::<L, _>(game, &files[1..], lambda, L::example)?);
            }
        }
        let measured = |first: usize| {
            let files: Vec<_> = paths.iter().skip(first).step_by(HOLD_OUT).cloned().collect();
            of_files::<L, _>(game, &files, lambda, |position| {
                L::example(position).map(|_| *position)
            })
        };
        Ok(Self { training, held_out: measured(0)?, seen: measured(1)? })
    }
}

fn of_files<L: Learner, E: Send>(
    game: GameKind,
    paths: &[PathBuf],
    lambda: f32,
    example: fn(&Position) -> Option<E>,
) -> Result<Vec<Sample<E>>> {
    let of_file = |path: &Path| {
        let sample = |(position, target)| Some(Sample { example: example(position)?, target });
        let games = shard::read(path, game)?;
        let targets = games.iter().flat_map(|plies| targets(plies, lambda, L::worth));
        Ok(targets.filter_map(sample).collect())
    };
    let files = paths.par_iter().map(|path| of_file(path)).collect::<Result<Vec<Vec<_>>>>()?;
    Ok(files.into_iter().flatten().collect())
}

/// The scored positions of a game, last first, each with its TD(lambda) return: the worth of its
/// own score mixed with the target of the next position, as long as the best move led there.
fn targets(
    plies: &[(Position, Ply)],
    lambda: f32,
    worth: fn(f32) -> f32,
) -> impl Iterator<Item = (&Position, f32)> {
    let mut next: Option<f32> = None;
    plies.iter().rev().filter_map(move |(position, ply)| {
        let own = worth(ply.score.into());
        let later = next.filter(|_| ply.is(Ply::BEST) && !ply.is(Ply::EXACT)).map(|next| -next);
        next = match ply.is(Ply::SCORED) {
            true => Some(later.map_or(own, |later| own + lambda * (later - own))),
            false => later,
        };
        Some((position, next?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(plies: &[(i16, u8)]) -> Vec<f32> {
        let ply = |&(score, flags)| (GameKind::Othello.start(), Ply { score, choice: 0, flags });
        let plies: Vec<_> = plies.iter().map(ply).collect();
        targets(&plies, 0.5, |score| score).map(|(_, target)| target).collect()
    }

    #[test]
    fn a_target_looks_ahead_only_along_best_moves() {
        let (best, exact) = (Ply::SCORED | Ply::BEST, Ply::SCORED | Ply::BEST | Ply::EXACT);
        let plies = [(0, 0), (100, Ply::SCORED), (40, best), (0, best), (400, exact), (900, exact)];
        assert_eq!(found(&plies), [900.0, 400.0, -200.0, 120.0, 100.0]);
    }

    #[test]
    fn a_target_passes_through_a_forced_move() {
        let plies = [(20, Ply::SCORED | Ply::BEST), (0, Ply::BEST), (60, Ply::SCORED)];
        assert_eq!(found(&plies), [60.0, -60.0, 40.0]);
    }
}
