//! The tags that name a game's rules.

use crate::game::GameKind::{self, *};
use crate::game::quote;
use crate::record::Tags;

/// The numbers of PDN 3.0, then those of lidraughts. A game without a number of its own borrows
/// one, and is named in a `Variant` tag.
const NUMBERS: [(u8, GameKind); 22] = [
    (20, International),
    (21, English),
    (22, Italian),
    (23, Pool),
    (24, Spanish),
    (25, Russian),
    (26, Brazilian),
    (27, Canadian),
    (28, Spanish),
    (29, Czech),
    (30, Turkish),
    (31, Thai),
    (40, Frisian),
    (41, Spantsiretti),
    (50, Othello),
    (96, Breakthrough),
    (97, Frysk),
    (98, Antidraughts),
    (99, International),
    (20, Killer),
    (50, Othello6x6),
    (50, Othello4x4),
];

/// The game that the tags name, if they name one.
pub(in crate::record) fn named(tags: &Tags) -> Result<Option<GameKind>, String> {
    if let Some(game) = tags.get("Variant").and_then(|name| name.parse().ok()) {
        return Ok(Some(game));
    }
    let Some(value) = tags.get("GameType") else { return Ok(None) };
    // Files often get the attributes after the number wrong.
    let number = value.split(',').next().unwrap_or_default().trim();
    let numbered = NUMBERS.iter().find(|entry| number.parse() == Ok(entry.0)).map(|entry| entry.1);
    let game = numbered.or_else(|| number.parse().ok());
    game.map(Some).ok_or_else(|| format!("unknown GameType {}", quote(value)))
}

/// Makes the tags name this game.
pub(super) fn name(tags: &mut Tags, game: GameKind) {
    let number = NUMBERS.iter().find(|entry| entry.1 == game).map(|entry| entry.0);
    if named(tags) != Ok(Some(game)) || tags.get("GameType").is_none() {
        tags.set("GameType", number.unwrap_or_default().to_string());
    }
    if named(tags) != Ok(Some(game)) {
        tags.set("Variant", game.name());
    }
}
