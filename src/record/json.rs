//! A game as one JSON object.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::draft::Draft;
use super::{Record, list};

/// The fields that `convert` and `review` share. It serialises without the moves.
#[derive(Serialize)]
pub(crate) struct Heading<'a> {
    /// `None` where the variant is in doubt.
    game: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    candidates: Vec<&'static str>,
    tags: Map<String, Value>,
    fen: String,
    result: &'a str,
}

impl<'a> Heading<'a> {
    pub fn new(record: &'a Record) -> Self {
        let mut tags = Map::new();
        for (name, value) in record.tags.descriptive() {
            match tags.get_mut(name) {
                Some(Value::String(earlier)) => earlier.extend(["; ", value]),
                _ => drop(tags.insert(name.to_owned(), value.into())),
            }
        }
        Self {
            game: record.candidates.is_empty().then(|| record.game().name()),
            candidates: record.candidates.iter().map(|game| game.name()).collect(),
            tags,
            fen: record.start.fen(),
            result: record.tags.get("Result").unwrap_or("*"),
        }
    }
}

pub(super) fn write(record: &Record) -> String {
    #[derive(Serialize)]
    struct Game<'a> {
        #[serde(flatten)]
        heading: Heading<'a>,
        moves: Vec<&'a str>,
    }
    let mut text = String::with_capacity(1024);
    for (position, ply) in record.steps() {
        position.append_move(ply.mv, &mut text);
        text.push(' ');
    }
    let game =
        Game { heading: Heading::new(record), moves: text.split_ascii_whitespace().collect() };
    serde_json::to_string(&game).expect("the keys are strings")
}

/// Reads what `convert`, `analyze` and `solve` write.
pub(super) fn read(text: &str, line: usize) -> Result<Draft, String> {
    #[derive(Deserialize)]
    struct Game {
        game: Option<String>,
        #[serde(default)]
        tags: Map<String, Value>,
        fen: Option<String>,
        moves: Option<Vec<String>>,
    }
    let game: Game = serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        format!("bad JSON at column {}: {cause}", error.column())
    })?;
    if game.fen.is_none() && game.moves.is_none() {
        return Err("the object has neither \"fen\" nor \"moves\"".to_owned());
    }
    let named =
        game.game.map(|name| name.parse()).transpose().map_err(|error| format!("{error}"))?;
    let mut draft = Draft { line, named, fen: game.fen.map(|fen| (fen, line)), ..Draft::default() };
    for (name, value) in game.tags {
        let name: String = name.chars().filter(|&c| c.is_alphanumeric() || c == '_').collect();
        if !name.is_empty() && !name.eq_ignore_ascii_case("FEN") {
            draft.tags.push(&name, value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        }
    }
    for text in game.moves.unwrap_or_default() {
        let start = draft.text.len();
        draft.text.push_str(if text.is_empty() { "?" } else { &text });
        list::add_move(&mut draft, start)?;
    }
    Ok(draft)
}
