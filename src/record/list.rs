//! Files with one position or game to a line: OBF, FENs, transcripts and JSON lines.

use super::draft::{Draft, Token};
use super::pdn::tokens::{read_move, read_number};
use super::scanner::{MAX_TOKEN, Scanner};
use super::{Fault, Ply, Record, json};
use crate::game::{MAX_GAME_PLIES, MoveError};

/// What one line holds.
pub(super) enum Line {
    Game(Result<Box<Draft>, Fault>),
    /// Words above the first game.
    Title(usize),
}

/// Reads the next line that is not empty or a comment. Titles may stand before `first_game`.
pub(super) fn next(scanner: &mut Scanner, first_game: usize) -> Option<Line> {
    loop {
        scanner.skip_space();
        scanner.peek()?;
        let (number, Ok(end) | Err(end)) = (scanner.line(), scanner.find(0, '\n'));
        if end > MAX_TOKEN {
            scanner.skip_while(|c| c != '\n');
            let cause = "the line is longer than the limit of 1 MiB";
            return Some(Line::Game(Err(Fault::at(number, cause))));
        }
        let text = &scanner.rest()[..end];
        let draft = match content(text) {
            _ if text.starts_with('{') && number >= first_game => Some(json::read(text, number)),
            "" => None,
            title if number < first_game && is_title(title) => {
                scanner.advance(end);
                return Some(Line::Title(number));
            }
            text => Some(read(text, number)),
        };
        scanner.advance(end);
        if let Some(draft) = draft {
            return Some(Line::Game(draft.map(Box::new).map_err(|cause| Fault::at(number, cause))));
        }
    }
}

/// A line without its comment, the scores of OBF, or the quotes that a spreadsheet adds.
pub(super) fn content(line: &str) -> &str {
    let text = line.split([';', '%', '#']).next().unwrap_or_default();
    text.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == ',')
}

pub(super) fn is_json(line: &str) -> bool {
    line.strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"') && rest.contains("\":"))
}

/// Whether the line starts with something meant as a position, be it valid or not.
pub(super) fn is_position(line: &str) -> bool {
    let (fen, _) = split_moves(content(line));
    let mut symbols = fen.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase());
    let board = symbols.clone().take_while(|&c| "XOBW*-./12345678".contains(c));
    let width = |c: char| c.to_digit(10).filter(|_| fen.contains('/')).unwrap_or(1);
    let is_board = board.clone().map(width).sum::<u32>() >= 16
        && board.clone().any(|c| c.is_ascii_alphabetic())
        && !fen.contains(':');
    is_board && read_move(unnumbered(fen), &mut String::new()).is_none_or(|length| length < 4)
        || matches!(
            [(); 3].map(|()| symbols.next()),
            [Some('W' | 'B' | '?'), Some(':'), Some('W' | 'B')]
        )
}

/// The text after its move number, if it opens with one.
fn unnumbered(text: &str) -> &str {
    read_number(text).map_or(text, |(_, length)| text[length..].trim_start())
}

/// A title has a real word, or is a rule.
fn is_title(text: &str) -> bool {
    let is_word =
        |word: &str| word.chars().count() >= 3 && word.contains(|c| !"XOBWxobw".contains(c));
    text.split(|c: char| !c.is_alphabetic()).any(is_word) || !text.contains(char::is_alphanumeric)
}

fn split_moves(text: &str) -> (&str, &str) {
    let is_keyword =
        |at: &usize| text.get(at + 1..at + 6).is_some_and(|it| it.eq_ignore_ascii_case("moves"));
    let keyword = text.match_indices([' ', '\t']).map(|(at, _)| at).find(is_keyword);
    keyword.map_or((text, ""), |at| (&text[..at], &text[at + 6..]))
}

/// Reads a position, a transcript, or `POSITION moves TRANSCRIPT`.
fn read(text: &str, line: usize) -> Result<Draft, String> {
    let mut draft = Draft { line, bare: true, ..Draft::default() };
    let mut moves = text;
    if read_move(unnumbered(text), &mut String::new()).is_none() || is_position(text) {
        let fen;
        (fen, moves) = split_moves(text);
        draft.fen = (!fen.eq_ignore_ascii_case("startpos")).then(|| (fen.to_owned(), line));
    }
    loop {
        moves = moves.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        // Othello databases put the final score after the moves.
        let is_score = !moves.contains(|c: char| !c.is_ascii_digit() && !"+-: ".contains(c));
        if moves.is_empty() || is_score && draft.text.starts_with(char::is_alphabetic) {
            return Ok(draft);
        }
        let start = draft.text.len();
        let length = match read_number(moves) {
            Some((_, length)) => length,
            None => {
                let length = read_move(moves, &mut draft.text).unwrap_or_else(|| {
                    let word = moves.split(char::is_whitespace).next().unwrap_or_default();
                    draft.text.push_str(word);
                    word.len()
                });
                add_move(&mut draft, start)?;
                length
            }
        };
        moves = &moves[length..];
    }
}

/// Adds the move that is at the end of the draft's text from `start` on.
pub(super) fn add_move(draft: &mut Draft, start: usize) -> Result<(), String> {
    if draft.main.plies.len() == MAX_GAME_PLIES {
        return Err(MoveError::TooLong.to_string());
    }
    let token = Token { span: start..draft.text.len(), line: draft.line, number: None };
    draft.main.plies.push(Ply::new(token));
    Ok(())
}

/// The moves on one line, after the position unless that is the usual start. Othello moves have
/// no spaces between them, and no passes.
pub(super) fn write_transcript(record: &Record) -> String {
    let othello = record.game().is_othello();
    let mut moves = String::with_capacity(128);
    for (position, ply) in record.steps().filter(|(_, ply)| !ply.mv.is_pass()) {
        moves.extend((!othello && !moves.is_empty()).then_some(' '));
        position.append_move(ply.mv, &mut moves);
    }
    match record.start {
        start if moves.is_empty() => start.fen(),
        start if start == record.game().start() => moves,
        start => format!("{} moves {moves}", start.fen()),
    }
}
