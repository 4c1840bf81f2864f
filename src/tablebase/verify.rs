//! Checks a table by looking forwards, where it was made by looking backwards.

use rayon::prelude::*;

use super::file::{Fault, Table};
use super::{Counts, Entry, Material, TablebaseError, Tablebases, ended};
use crate::game::Position;

/// The numbers between two reports of progress.
const STRETCH: usize = 1 << 16;

impl Tablebases {
    /// The numbers that [`Self::verify`] goes through for a table.
    pub fn size(&self, material: Material) -> u64 {
        self.table(material).map_or(0, |table| table.index.len() as u64)
    }

    /// Checks that each entry is that of its position's best move, and that the verdicts and the
    /// counts agree with the entries. It runs on the current rayon pool.
    pub fn verify(
        &self,
        material: Material,
        advance: &(dyn Fn(u64) + Sync),
    ) -> Result<(), TablebaseError> {
        let ((table, entries), opposite) =
            (self.unpacked(material)?, self.unpacked(material.turned())?);
        let check = |number: usize| {
            let Some(state) = table.index.position(number) else { return Ok(()) };
            let (position, stored) = (Position::from_men(self.game, state), Entry(entries[number]));
            if stored == self.best_entry(&position, opposite.0, &opposite.1)?
                && stored.verdict() == table.verdict(number)
            {
                return Ok(());
            }
            Err(TablebaseError::Wrong { material, fen: position.fen() })
        };
        (0..entries.len()).into_par_iter().step_by(STRETCH).try_for_each(|first| {
            let mut stretch = first..entries.len().min(first + STRETCH);
            advance(stretch.len() as u64);
            stretch.try_for_each(check)
        })?;

        let (mut counts, slice_len) = (Counts::default(), table.index.slice_len());
        for (slice, entries) in entries.chunks(slice_len).enumerate() {
            if table.index.position(slice * slice_len).is_some() {
                entries.iter().for_each(|&entry| counts.add(Entry(entry)));
            }
        }
        if counts == table.counts { Ok(()) } else { Err(self.damaged(material)) }
    }

    fn unpacked(&self, material: Material) -> Result<(&Table, Vec<u8>), TablebaseError> {
        let table = self.table(material).ok_or(TablebaseError::Missing(material))?;
        Ok((table, table.entries().ok_or_else(|| self.damaged(material))?))
    }

    fn damaged(&self, material: Material) -> TablebaseError {
        TablebaseError::Refused { path: self.path(material), fault: Fault::Damaged }
    }

    /// `opposite` is the table of the same pieces with the other side to move.
    fn best_entry(
        &self,
        position: &Position,
        opposite: &Table,
        entries: &[u8],
    ) -> Result<Entry, TablebaseError> {
        let moves = position.legal_moves();
        if let Some(entry) = ended(position, &moves) {
            return Ok(entry);
        }
        let mut best = Entry::new(super::Verdict::Loss, 0);
        for mv in moves {
            let next = position.after(mv).men();
            let entry = if position.converts(mv) {
                let missing = || TablebaseError::Missing(Material::of(&next));
                Entry::converting_to(self.verdict(&next).ok_or_else(missing)?)
            } else {
                Entry(entries[opposite.index.number(&next)]).one_ply_earlier()
            };
            best = std::cmp::max_by_key(best, entry, |entry| entry.merit());
        }
        Ok(best)
    }
}
