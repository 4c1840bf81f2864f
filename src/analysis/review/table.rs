//! A review as a table for the terminal.

use std::fmt;

use super::Review;
use super::verdict::Mark;
use crate::search::Line;

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let accounts = self.accounts();
        let [first, second] = accounts.each_ref().map(|account| match account.name {
            Some(name) if name != account.side.to_string() => {
                format!("{} ({})", printable(name), account.side)
            }
            _ => account.side.to_string(),
        });
        write!(f, "{first} - {second}, {}", self.record.game())?;
        for value in ["Event", "Date", "Result"].iter().filter_map(|tag| self.record.tags.get(tag))
        {
            write!(f, ", {}", printable(value))?;
        }
        writeln!(f, "\nScores are in {}, for the player who moves.\n", self.unit())?;

        let width = self.moves.iter().map(|row| row.text.len() + 2).max().unwrap_or(0).max(6);
        writeln!(f, "  No.  Side   {:width$}    Score    Loss              Better", "Move")?;
        for (row, verdict) in self.moves.iter().zip(&self.verdicts) {
            let played = format!("{}{}", row.text, row.mark.map_or("", Mark::sign));
            write!(
                f,
                "{:>4}.  {}  {played:width$} {:>8}",
                row.number,
                row.side,
                score(&verdict.played)
            )?;
            if row.loss > 0.0 || row.mark.is_some() {
                let shown = if row.mark.is_some() { &row.pv[..] } else { &row.pv[..1] };
                let mark = row.mark.map_or("", Mark::name);
                write!(
                    f,
                    " {:>7.2}  {mark:10}  {} ({})",
                    row.loss,
                    shown.join(" "),
                    score(verdict.best())
                )?;
            }
            writeln!(f)?;
        }
        writeln!(f)?;
        for account in &accounts {
            writeln!(f, "{}.", account.sentence(self.unit()))?;
        }
        if let Some(row) = self.decisive() {
            let (side, number) = (row.side, row.number);
            writeln!(
                f,
                "{side} lost the game with {number}. {}; {} was better.",
                row.text, row.best
            )?;
        }
        Ok(())
    }
}

/// A forced end in draughts has no meaningful number of men.
fn score(line: &Line) -> String {
    match line.proven_result().filter(|_| line.score.plies_to_end().is_some()) {
        Some(result) => result.to_owned(),
        None => line.score.to_string(),
    }
}

/// Text from a file must not reach the terminal as escape codes.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
