//! The result of one search, for `analyze` and `solve`.

use std::fmt;

use serde::Serialize;

use crate::game::{History, Position};
use crate::search::{Bound, Line, Report};

/// It serialises to one JSON object and displays as a few lines of text.
#[derive(Debug, Serialize)]
pub struct Summary {
    game: &'static str,
    /// The position searched.
    pub fen: String,
    #[serde(flatten)]
    best: Variation,
    nodes: u64,
    seconds: f64,
    /// Every line, the best included, where more than one was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Variation>,
    #[serde(flatten)]
    origin: Option<Origin>,
}

/// Where in a recorded game a position comes from.
#[derive(Debug, Serialize)]
pub struct Origin {
    file: String,
    /// The game's number in the file, from 1.
    record: usize,
    /// The moves played so far.
    ply: usize,
    /// The move that followed.
    played: Option<String>,
}

impl Origin {
    /// The position after `ply` moves of the game with this number.
    pub fn new(file: &str, record: usize, game: &History, ply: usize) -> Self {
        let played = game.moves().get(ply).map(|&mv| game.positions()[ply].write_move(mv));
        Self { file: file.to_owned(), record, ply, played }
    }
}

#[derive(Debug, Serialize)]
struct Variation {
    best: Option<String>,
    score: f64,
    exact: bool,
    /// `lower` or `upper`, where the score is only a bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<&'static str>,
    /// `win`, `draw` or `loss`, where that is proven.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'static str>,
    /// In percent, for an Othello endgame result that is probable but not proven.
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<u8>,
    depth: u8,
    pv: Vec<String>,
}

impl Summary {
    /// `all_lines` lists the lines even if there is only one.
    pub fn new(report: &Report, all_lines: bool, origin: Option<Origin>) -> Self {
        let variation = |line| Variation::new(&report.position, line);
        Self {
            game: report.position.game().name(),
            fen: report.position.fen(),
            best: variation(report.best()),
            nodes: report.nodes,
            seconds: report.elapsed.as_micros() as f64 / 1e6,
            lines: report.lines.iter().filter(|_| all_lines).map(variation).collect(),
            origin,
        }
    }
}

impl Variation {
    fn new(position: &Position, line: &Line) -> Self {
        let pv = position.write_line(&line.moves);
        Self {
            best: pv.first().cloned(),
            score: line.score.pieces(),
            exact: line.is_exact(),
            bound: match line.bound {
                Bound::Exact => None,
                Bound::Lower => Some("lower"),
                Bound::Upper => Some("upper"),
            },
            result: line.proven_result(),
            confidence: line.confidence,
            depth: line.depth,
            pv,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.fen)?;
        if let Some(Origin { record, ply, played, .. }) = &self.origin {
            write!(f, " ; game {record}, ply {ply}")?;
            played.iter().try_for_each(|played| write!(f, ", {played} was played"))?;
        }
        writeln!(f)?;
        let lines =
            if self.lines.is_empty() { std::slice::from_ref(&self.best) } else { &self.lines };
        for line in lines {
            writeln!(f, "  {line}")?;
        }
        write!(f, "  {} nodes in {:.3} s", self.nodes, self.seconds)
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relation = match self.bound {
            Some("lower") => ">=",
            Some(_) => "<=",
            None => "",
        };
        let score = format!("{relation}{:+.2}", self.score);
        let basis = match (self.result, self.confidence) {
            (Some(result), _) if self.exact => format!("exact {result}"),
            (Some(result), _) => format!("proven {result}"),
            (None, Some(percent)) => format!("{percent}% sure"),
            (None, None) => format!("depth {}", self.depth),
        };
        let best = self.best.as_deref().unwrap_or("none");
        let line =
            if self.pv.is_empty() { "the game is over".to_owned() } else { self.pv.join(" ") };
        write!(f, "{best:<6} {score:>8}  {basis:<11}  {line}")
    }
}
