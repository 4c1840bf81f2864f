//! Turns games into positions with target values.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use damello::training::{Compact, network_unit};
use damello::{GameKind, Position};
use rayon::prelude::*;

use crate::shard::{self, Ply};

/// One file in so many is held out of the fitting.
const HOLD_OUT: usize = 50;

#[derive(Clone, Copy)]
pub struct Sample {
    pub position: Compact,
    /// In the unit of the network's output.
    pub target: f32,
}

pub struct Samples {
    pub training: Vec<Sample>,
    /// From the last directory alone, which has the best labels.
    pub held_out: Vec<Sample>,
}

impl Samples {
    pub fn load(game: GameKind, directories: &[PathBuf], lambda: f32) -> Result<Self> {
        let mut samples = Self { training: Vec::new(), held_out: Vec::new() };
        for directory in directories {
            let paths = shard::list(directory)?;
            ensure!(paths.len() > 1, "{} holds too few games", directory.display());
            let files = paths.par_iter().map(|path| of_file(game, path, lambda));
            samples.held_out.clear();
            for (index, file) in files.collect::<Result<Vec<_>>>()?.into_iter().enumerate() {
                let held = index % HOLD_OUT == 0;
                if held { &mut samples.held_out } else { &mut samples.training }.extend(file);
            }
        }
        Ok(samples)
    }
}

fn of_file(game: GameKind, path: &Path, lambda: f32) -> Result<Vec<Sample>> {
    let unit = network_unit(game) as f32;
    let sample =
        |(position, target)| Sample { position: Compact::new(position), target: target / unit };
    Ok(shard::read(path, game)?
        .iter()
        .flat_map(|plies| targets(plies, lambda))
        .map(sample)
        .collect())
}

/// The scored positions of a game, last first, each with its TD(lambda) return: its own score
/// mixed with the target of the next position, as long as the best move led there.
fn targets(plies: &[(Position, Ply)], lambda: f32) -> impl Iterator<Item = (&Position, f32)> {
    let mut next: Option<f32> = None;
    plies.iter().rev().filter_map(move |(position, ply)| {
        let score = f32::from(ply.score);
        let target = match next.filter(|_| ply.is(Ply::BEST) && !ply.is(Ply::EXACT)) {
            Some(next) => score + lambda * (-next - score),
            None => score,
        };
        next = ply.is(Ply::SCORED).then_some(target);
        Some((position, next?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_looks_ahead_only_along_best_moves() {
        let (best, exact) = (Ply::SCORED | Ply::BEST, Ply::SCORED | Ply::BEST | Ply::EXACT);
        let plies = [(0, 0), (100, Ply::SCORED), (40, best), (0, best), (400, exact), (900, exact)]
            .map(|(score, flags)| (GameKind::Othello.start(), Ply { score, choice: 0, flags }));
        let found: Vec<f32> = targets(&plies, 0.5).map(|(_, target)| target).collect();
        assert_eq!(found, [900.0, 400.0, -200.0, 120.0, 100.0]);
    }
}
