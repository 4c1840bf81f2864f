//! A game as text, before the rules of a variant are applied to it.

use std::ops::Range;

use super::game::{read_score, read_time};
use super::{Fault, GameResult, Item, Ply, Record, Tags, Variation};
use crate::game::{GameKind, MoveError, Position, Side};

/// How many further ambiguous captures are followed to settle one.
const MOST_FORKS: u32 = 2;

#[derive(Default)]
pub(super) struct Draft {
    /// Where the game starts.
    pub line: usize,
    pub tags: Tags,
    /// The game that the file names.
    pub named: Option<GameKind>,
    /// The starting position and its line, unless it is the usual one.
    pub fen: Option<(String, usize)>,
    pub main: Variation<Token>,
    /// The text of all the moves, end to end.
    pub text: String,
    /// The format has no results, so that of a finished game is worked out.
    pub bare: bool,
}

/// A move as the file has it.
pub(super) struct Token {
    /// Its place in [`Draft::text`].
    pub span: Range<usize>,
    pub line: usize,
    /// Its move number, if the file has any.
    pub number: Option<usize>,
}

/// Why a draft is not a game of some variant.
pub(super) struct Refusal {
    /// How many moves were legal, or `None` if even the position is not.
    pub progress: Option<usize>,
    pub fault: Fault,
}

impl Draft {
    /// The position if there is one, or else the first move: enough to tell the notation.
    fn specimen(&self) -> &str {
        let first = self.main.plies.first().map(|ply| &self.text[ply.mv.span.clone()]);
        self.fen.as_ref().map(|fen| fen.0.as_str()).or(first).unwrap_or_default()
    }

    /// Whether the notation leaves this game's family open.
    pub fn could_be(&self, game: GameKind) -> bool {
        let specimen = self.specimen();
        match self.fen {
            Some(_) => specimen.contains(':') != game.is_othello(),
            None => !(game.is_othello() && specimen.contains(['-', 'x', ':'])),
        }
    }

    pub fn is_algebraic(&self) -> bool {
        let is_square = |pair: &[u8]| {
            matches!(pair[0], b'a'..=b'j' | b'A' | b'C'..=b'E') && pair[1].is_ascii_digit()
        };
        self.specimen().as_bytes().windows(2).any(is_square)
    }

    /// Whether the main line is legal in this game.
    pub fn check(&self, game: GameKind) -> Result<(), Refusal> {
        let (mut position, mut played) = (self.start(game)?, Variation::default());
        let plies = &self.main.plies;
        (0..plies.len())
            .try_for_each(|index| self.play(&plies[index..], &mut position, &mut played).map(drop))
    }

    /// The record of the game. What the user should know about it is added to `flaws`.
    pub fn replay(&self, game: GameKind, flaws: &mut Vec<Item>) -> Result<Record, Refusal> {
        let mut record = Record::new(self.start(game)?);
        let mut position = record.start;
        record.main = self.variation(&self.main, &mut position, flaws)?;
        record.tags = self.tags.clone();
        record.first_number = self.main.plies.first().and_then(|ply| ply.mv.number).unwrap_or(1);
        if self.bare
            && !record.main.plies.is_empty()
            && let Some(result) = position.outcome().map(|it| GameResult::of(it, &position))
        {
            record.set_result(result);
        }
        Ok(record)
    }

    fn start(&self, game: GameKind) -> Result<Position, Refusal> {
        let Some((fen, line)) = &self.fen else { return Ok(game.start()) };
        Position::from_fen(game, fen).map_err(|error| Refusal {
            progress: None,
            fault: Fault::at(*line, format!("bad {game} position: {error}")),
        })
    }

    fn variation(
        &self,
        written: &Variation<Token>,
        position: &mut Position,
        flaws: &mut Vec<Item>,
    ) -> Result<Variation, Refusal> {
        let plies = Vec::with_capacity(written.plies.len());
        let mut played = Variation { comment: written.comment.clone(), plies };
        for (next, ply) in written.plies.iter().enumerate() {
            let (before, index) = (*position, played.plies.len());
            if let Some(guess) = self.play(&written.plies[next..], position, &mut played)? {
                flaws.push(Item::Note(guess.to_string()));
            }
            if let Some(last) = played.plies.last_mut()
                && !(ply.comment.is_empty() && ply.glyphs.is_empty())
            {
                last.glyphs.clone_from(&ply.glyphs);
                take_remarks(&ply.comment, !position.side(), last);
            }
            for alternative in &ply.variations {
                match self.variation(alternative, &mut before.clone(), flaws) {
                    Ok(alternative) => played.plies[index].variations.push(alternative),
                    Err(Refusal { fault, .. }) => {
                        played.add_comment(&self.as_comment(alternative));
                        let cause = format!("{}; its variation becomes a comment", fault.cause);
                        flaws.push(Item::Fault(Fault { cause, ..fault }));
                    }
                }
            }
        }
        Ok(played)
    }

    /// Plays the first of `plies`, which in Othello may hold several moves.
    ///
    /// Files often have the short form of a capture that has two routes. The moves that follow
    /// tell which was taken. Where they do not, one is picked and the doubt is given.
    fn play(
        &self,
        plies: &[Ply<Token>],
        position: &mut Position,
        played: &mut Variation,
    ) -> Result<Option<Fault>, Refusal> {
        let (game, token) = (position.game(), &plies[0].mv);
        let text = &self.text[token.span.clone()];
        let Err(error) = game.split_moves(text).try_for_each(|text| played.play(position, text))
        else {
            return Ok(None);
        };
        let progress = played.plies.iter().filter(|ply| !ply.mv.is_pass()).count();
        let number = token.number.unwrap_or(progress + 1);
        let fault = |cause: String| Fault::at(token.line, format!("move {number}: {cause}"));
        let refusal = |error: MoveError| Refusal {
            progress: Some(progress),
            fault: fault(error.to_string()),
        };
        let MoveError::Ambiguous { candidates, .. } = &error else { return Err(refusal(error)) };

        let reach = |route: &String| self.reach(*position, route, &plies[1..], MOST_FORKS);
        let reaches: Vec<_> = candidates.iter().map(reach).collect();
        let furthest = reaches.iter().max();
        let routes: Vec<_> =
            candidates.iter().zip(&reaches).filter(|it| Some(it.1) == furthest).collect();
        played.play(position, routes[0].0).map_err(refusal)?;
        Ok((routes.len() > 1).then(|| fault(format!("{error}; read as {}", routes[0].0))))
    }

    /// How many moves are legal in turn, of `first` and then `rest`.
    fn reach(&self, mut position: Position, first: &str, rest: &[Ply<Token>], forks: u32) -> usize {
        let texts = rest.iter().map(|ply| &self.text[ply.mv.span.clone()]);
        for (index, text) in std::iter::once(first).chain(texts).enumerate() {
            match position.read_move(text) {
                Ok(mv) => position = position.after(mv),
                Err(MoveError::Ambiguous { candidates, .. }) if forks > 0 => {
                    let reach =
                        |route: &String| self.reach(position, route, &rest[index..], forks - 1);
                    return index + candidates.iter().map(reach).max().unwrap_or_default();
                }
                Err(_) => return index,
            }
        }
        rest.len() + 1
    }

    /// A variation in words, for where it cannot stand as one.
    pub fn as_comment(&self, variation: &Variation<Token>) -> String {
        let mut words = vec![variation.comment.clone()];
        for ply in &variation.plies {
            words.extend([self.text[ply.mv.span.clone()].to_owned(), ply.comment.clone()]);
            words.extend(ply.variations.iter().map(|inner| self.as_comment(inner)));
        }
        format!("({})", words.join(" ").trim())
    }
}

/// Takes the score and the time from the start of a comment, where the PDN writer puts them.
fn take_remarks(mut comment: &str, mover: Side, ply: &mut Ply) {
    fn take<T>(comment: &mut &str, command: &str, read: fn(&str) -> Option<T>) -> Option<T> {
        let (value, rest) = comment.strip_prefix(command)?.split_once(']')?;
        read(value).inspect(|_| *comment = rest.trim_start())
    }
    let for_white = take(&mut comment, "[%eval ", read_score);
    ply.score = for_white.map(|score| if mover == Side::White { score } else { -score });
    ply.time = take(&mut comment, "[%emt ", read_time);
    comment.clone_into(&mut ply.comment);
}
