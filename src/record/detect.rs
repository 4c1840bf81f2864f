//! The format of a text, from its first line that is more than a title.

use super::ggf::opens_game;
use super::list;
use super::pdn::tokens::{opens_moves, opens_tag, read_move, read_number};
use super::scanner::Scanner;
use crate::game::{GameKind, History};

/// How much text may stand before the first game, in bytes.
const MOST_PREAMBLE: usize = 1 << 18;
/// A longer text without any game gets one message, not one for each line.
const FEW_LINES: usize = 20;

pub(super) enum Syntax {
    Pdn,
    Ggf,
    /// One position or game to a line, from this line on.
    List(usize),
    Binary,
    Unknown,
}

/// Reads no further than it must, since a script may be waiting for the answer to its first line.
pub(super) fn detect(scanner: &mut Scanner) -> Syntax {
    let (mut start, mut lines, mut in_comment) = (0, 0, false);
    while start < MOST_PREAMBLE {
        let found = scanner.find(start, '\n');
        let (Ok(end) | Err(end)) = found;
        lines += 1;
        let mut line = scanner.rest()[start..end].trim();
        if line.contains('\0') {
            return Syntax::Binary;
        }
        if list::is_json(line) {
            return Syntax::List(lines);
        }
        let commented = in_comment || line.starts_with('{');
        if commented {
            in_comment = !line.contains('}');
            line = line.split_once('}').map_or("", |(_, after)| after.trim_start());
        }
        let bracket = line.find("(;").or((line == "(").then_some(0));
        if opens_tag(line) || line.starts_with("/FEN") {
            return Syntax::Pdn;
        } else if list::is_position(line) {
            return Syntax::List(lines);
        } else if opens_moves(list::content(line)) {
            let is_list = !commented
                && is_transcript(line)
                && (is_othello(line) || is_followed(scanner, end));
            return if is_list { Syntax::List(lines) } else { Syntax::Pdn };
        } else if bracket.is_some() {
            let text = &scanner.ahead(end + 64)[start..];
            if text.match_indices('(').take(8).any(|(at, _)| opens_game(&text[at..])) {
                return Syntax::Ggf;
            }
        }
        if found.is_err() {
            break;
        }
        start = end + 1;
    }
    if lines > FEW_LINES && scanner.rest().lines().any(|line| !list::content(line).is_empty()) {
        Syntax::Unknown
    } else {
        Syntax::List(0)
    }
}

/// Whether the line has none of the numbers, brackets and results of PDN.
fn is_transcript(line: &str) -> bool {
    let line = list::content(line);
    let is_result = |word| ["1-0", "0-1", "2-0", "0-2", "1-1", "1/2-1/2"].contains(&word);
    read_number(line).is_none()
        && !line.contains(['(', '{', '$', '*', '!', '?'])
        && !line.split_whitespace().any(|word| is_result(word) || word.ends_with('.'))
}

fn is_othello(line: &str) -> bool {
    let mut first = String::new();
    read_move(list::content(line), &mut first);
    !first.contains(['-', 'x', ':'])
}

/// Whether the line after the one that ends here starts afresh, and does not go on with its game.
fn is_followed(scanner: &mut Scanner, end: usize) -> bool {
    let mut lines = scanner.ahead(end + 1024)[end..].lines().map(list::content);
    let Some(line) = lines.find(|line| !line.is_empty()) else { return true };
    let opening = line.split_whitespace().take(4).collect::<Vec<_>>().join(" ");
    let opens = |game: GameKind| History::new(game.start()).play_list(&opening).is_ok();
    list::is_position(line) || GameKind::ALL.into_iter().any(opens)
}
