//! Positions, moves and records. What is read has to be written, and read back as the same.

use damello::record::{Format, Item, Reader, Record};
use damello::{GameKind, History, Position};

/// The first byte picks the game.
fn game_and_text(input: &[u8]) -> Option<(GameKind, String)> {
    let (&first, rest) = input.split_first()?;
    Some((
        GameKind::ALL[usize::from(first) % GameKind::ALL.len()],
        String::from_utf8_lossy(rest).into(),
    ))
}

/// For each game, a text about its first 40 plies when the first legal move is always played.
fn for_each_game(text: fn(&History) -> String) -> Vec<Vec<u8>> {
    let seed = |(number, kind): (u8, GameKind)| {
        let mut game = History::new(kind.start());
        while let Some(&mv) =
            game.position().legal_moves().first().filter(|_| game.moves().len() < 40)
        {
            game.play(mv).unwrap();
        }
        [&[number], text(&game).as_bytes()].concat()
    };
    (0..).zip(GameKind::ALL).map(seed).collect()
}

pub fn fens() -> Vec<Vec<u8>> {
    for_each_game(|game| game.position().fen())
}

pub fn fen(input: &[u8]) -> bool {
    let Some((game, text)) = game_and_text(input) else { return false };
    let Ok(position) = Position::from_fen(game, &text) else { return false };
    let again = Position::from_fen(game, &position.fen()).unwrap();
    assert_eq!(again.fen(), position.fen());
    // The count of king moves is read, but not printed.
    let has_count = text.split(':').any(|field| field.trim_start().starts_with(['H', 'h']));
    assert!(again == position || has_count, "{again:?} is not {position:?}");
    for mv in position.legal_moves().into_iter().take(20) {
        assert_eq!(position.read_move(&position.write_move(mv)), Ok(mv));
    }
    true
}

pub fn move_lists() -> Vec<Vec<u8>> {
    for_each_game(|game| game.positions()[0].write_line(game.moves()).join(" "))
}

pub fn moves(input: &[u8]) -> bool {
    let Some((kind, text)) = game_and_text(input) else { return false };
    let (mut game, mut again) = (History::new(kind.start()), History::new(kind.start()));
    let played = game.play_list(&text).is_ok();
    assert!(played || game.moves().is_empty(), "a refused list was half played");
    again.play_list(&kind.start().write_line(game.moves()).join(" ")).unwrap();
    assert_eq!(again, game);
    played
}

/// One game of 2024 with the moves f5 d6 c3.
pub fn wthor() -> Vec<Vec<u8>> {
    let header = [20, 24, 1, 1, 1, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 22, 0];
    vec![[&header[..], &[1, 0, 2, 0, 3, 0, 32, 32, 56, 64, 33], &[0; 57]].concat()]
}

fn games(input: &[u8], game: Option<GameKind>) -> Vec<Record> {
    let items = Reader::new(input, game).into_iter().flatten();
    items
        .filter_map(|item| if let Item::Game(entry) = item { Some(entry.record) } else { None })
        .collect()
}

pub fn records(input: &[u8]) -> bool {
    let records = games(input, None);
    let play =
        |record: &Record| (record.game(), record.start.fen(), record.history().moves().to_vec());
    for record in &records {
        assert!(Format::Json.write(record).is_ok() && Format::Transcript.write(record).is_ok());
        for text in [Format::Pdn, Format::Ggf].into_iter().flat_map(|format| format.write(record)) {
            // A variant that is in doubt is not written.
            let game = record.doubt().map(|_| record.game());
            let again: Vec<_> = games(text.as_bytes(), game).iter().map(play).collect();
            assert_eq!(again, [play(record)], "{text}");
        }
    }
    !records.is_empty()
}
