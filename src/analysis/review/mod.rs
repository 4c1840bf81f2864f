//! A game with every move scored against the best one.

pub mod html;
mod table;
mod verdict;

use serde::Serialize;

use verdict::Mark;
pub use verdict::Verdict;

use crate::game::{Position, Side};
use crate::record::json::Heading;
use crate::record::{Ply, Record, Variation};

/// How much of the better line is shown, in plies.
const LINE_LENGTH: usize = 8;

/// It serialises to one JSON object and displays as a table.
pub struct Review {
    record: Record,
    verdicts: Vec<Verdict>,
    moves: Vec<Row>,
}

/// One move. Scores are for the player who made it.
#[derive(Serialize)]
struct Row {
    /// Counted from 1, passes included.
    ply: usize,
    /// The move number that players use: of discs placed in Othello, and of pairs in draughts.
    number: usize,
    #[serde(serialize_with = "lower_case")]
    side: Side,
    #[serde(rename = "move")]
    text: String,
    score: f64,
    best: String,
    best_score: f64,
    loss: f64,
    mark: Option<Mark>,
    /// Both scores are proven.
    exact: bool,
    forced: bool,
    depth: u8,
    /// The line that starts with the best move.
    pv: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
}

/// One player's losses.
#[derive(Serialize)]
struct Account<'a> {
    #[serde(serialize_with = "lower_case")]
    side: Side,
    name: Option<&'a str>,
    /// The moves in which there was a choice.
    moves: usize,
    loss: f64,
    average_loss: f64,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
}

fn lower_case<S: serde::Serializer>(side: &Side, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&side.to_string().to_lowercase())
}

impl Review {
    /// There is one verdict for each move of the record.
    pub fn new(record: Record, mut verdicts: Vec<Verdict>) -> Self {
        for next in (1..verdicts.len()).rev() {
            let (earlier, later) = verdicts.split_at_mut(next);
            earlier[next - 1].learn_from(&later[0]);
        }
        let game = record.game();
        let mut number = if game.is_othello() { 1 } else { record.first_number };
        let mut moves = Vec::new();
        for ((position, ply), verdict) in record.steps().zip(&verdicts) {
            moves.push(Row::new(moves.len() + 1, number, &position, ply, verdict));
            number += usize::from(match game.is_othello() {
                true => !ply.mv.is_pass(),
                false => position.side() != game.first_mover(),
            });
        }
        Self { record, verdicts, moves }
    }

    /// The record with each move's score, and a mark, a comment and the better line for each bad
    /// one. What the file said is kept.
    pub fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        let engine = concat!("Damello ", env!("CARGO_PKG_VERSION"));
        if record.tags.get("Annotator").is_none() {
            record.tags.set("Annotator", engine);
        }
        for ((ply, row), verdict) in
            record.main.plies.iter_mut().zip(&self.moves).zip(&self.verdicts)
        {
            ply.score = Some(row.score);
            let Some(mark) = row.mark else { continue };
            if !ply.glyphs.iter().any(|glyph| (1..=6).contains(glyph)) {
                ply.glyphs.insert(0, mark.glyph());
            }
            let remark = format!(
                "This {} loses {:.2} {}. Better is {}.",
                mark.name(),
                row.loss,
                self.unit(),
                row.pv.join(" ")
            );
            if !ply.comment.contains(&remark) {
                ply.comment = format!("{} {remark}", ply.comment).trim().to_owned();
                let moves = verdict.best().moves.iter().take(row.pv.len());
                let mut plies: Vec<_> = moves.copied().map(Ply::new).collect();
                plies[0].score = Some(row.best_score);
                ply.variations.push(Variation { comment: String::new(), plies });
            }
        }
        for account in self.accounts() {
            record.main.add_comment(&format!("{}.", account.sentence(self.unit())));
        }
        record
    }

    fn unit(&self) -> &'static str {
        if self.record.game().is_othello() { "discs" } else { "men" }
    }

    /// The first mover's, then the other's.
    fn accounts(&self) -> [Account<'_>; 2] {
        let first = self.record.game().first_mover();
        [first, !first].map(|side| {
            let choices = self.moves.iter().filter(|row| row.side == side && !row.forced);
            let count = |mark| choices.clone().filter(|row| row.mark == Some(mark)).count();
            let moves = choices.clone().count();
            let loss = choices.clone().fold(0.0, |sum, row| sum + row.loss);
            let rounded = |value: f64| (value * 100.0).round() / 100.0;
            Account {
                side,
                name: self.record.player(side),
                moves,
                loss: rounded(loss),
                average_loss: rounded(loss / moves.max(1) as f64),
                inaccuracies: count(Mark::Inaccuracy),
                mistakes: count(Mark::Mistake),
                blunders: count(Mark::Blunder),
            }
        })
    }

    /// The move with which the game was lost: the loser's last marked one that turned a position
    /// that could be held into a losing one, or else the loser's worst.
    fn decisive(&self) -> Option<&Row> {
        let (last, verdict) = self.moves.last().zip(self.verdicts.last())?;
        let loser = match self.record.result() {
            Some(result) => !result.winner?,
            None if verdict.played.proven_result()? == "draw" => return None,
            None if last.score < 0.0 => last.side,
            None => !last.side,
        };
        let rows = self.moves.iter().zip(&self.verdicts);
        let marked = rows.filter(|(row, _)| row.side == loser && row.mark.is_some());
        let worst = || marked.clone().max_by(|a, b| a.1.damage().total_cmp(&b.1.damage()));
        let serious = |(row, _): &(&Row, &Verdict)| row.mark >= Some(Mark::Mistake);
        let losing = marked.clone().rfind(|(_, verdict)| verdict.loses());
        losing.or_else(|| worst().filter(serious)).map(|(row, _)| row)
    }
}

impl Row {
    fn new(
        ply: usize,
        number: usize,
        position: &Position,
        played: &Ply,
        verdict: &Verdict,
    ) -> Self {
        let best = verdict.best();
        let pv = position.write_line(&best.moves[..best.moves.len().min(LINE_LENGTH)]);
        Self {
            ply,
            number,
            side: position.side(),
            text: position.write_move(played.mv),
            score: verdict.played.score.pieces(),
            best: pv.first().cloned().unwrap_or_default(),
            best_score: best.score.pieces(),
            loss: verdict.loss(),
            mark: verdict.mark(),
            exact: verdict.is_exact(),
            forced: verdict.is_forced(),
            depth: best.depth,
            pv,
            comment: played.comment.clone(),
        }
    }
}

impl Account<'_> {
    fn sentence(&self, unit: &str) -> String {
        let counted = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        format!(
            "{} gave away {:.2} {unit}, {:.2} a move: {}, {}, {}",
            self.side,
            self.loss,
            self.average_loss,
            counted(self.inaccuracies, "inaccuracy", "inaccuracies"),
            counted(self.mistakes, "mistake", "mistakes"),
            counted(self.blunders, "blunder", "blunders"),
        )
    }
}

impl Serialize for Review {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            heading: Heading<'a>,
            players: [Account<'a>; 2],
            decisive_ply: Option<usize>,
            moves: &'a [Row],
        }
        let (heading, players) = (Heading::new(&self.record), self.accounts());
        let decisive_ply = self.decisive().map(|row| row.ply);
        Fields { heading, players, decisive_ply, moves: &self.moves }.serialize(serializer)
    }
}
