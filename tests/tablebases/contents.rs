//! The values, against counts from other programs and against their own successors.

use std::collections::BTreeSet;

use damello::GameKind;

use crate::Built;

/// Counted from Scan 2.0's bitbases.
const INTERNATIONAL: &str = include_str!("../data/international-endgames.tsv");

fn international_counts_match(pieces: u8) {
    let mut lines = INTERNATIONAL.lines().map(|line| line.split('\t'));
    let columns: Vec<&str> = lines.next().unwrap().collect();
    let expected: BTreeSet<Vec<u64>> = lines
        .map(|cells| cells.map(|cell| cell.parse().unwrap()).collect::<Vec<_>>())
        .filter(|row| row[..4].iter().sum::<u64>() <= pieces.into())
        .collect();
    let rows = Built::new("international", pieces).run(&["stats"]);
    let cells =
        |row: &serde_json::Value| columns.iter().map(|&name| row[name].as_u64().unwrap()).collect();
    assert_eq!(rows.iter().map(cells).collect::<BTreeSet<Vec<u64>>>(), expected);
}

#[test]
fn international_counts_match_up_to_three_pieces() {
    international_counts_match(3);
}

#[test]
#[ignore = "builds tables of four pieces; use --release"]
fn international_counts_match_up_to_four_pieces() {
    international_counts_match(4);
}

#[test]
fn english_king_against_king_has_the_published_counts() {
    let rows = Built::new("english", 2).run(&["stats"]);
    let row = rows.iter().find(|row| row["white_kings"] == 1 && row["black_kings"] == 1).unwrap();
    assert_eq!(["win", "draw", "loss", "longest"].map(|name| &row[name]), [230, 654, 108, 11]);
}

fn verifies(game: &'static str, pieces: u8) {
    let summary = &Built::new(game, pieces).run(&["verify"])[0];
    assert_eq!(summary["sound"], summary["tables"], "{game}");
}

fn variants() -> impl Iterator<Item = &'static str> {
    GameKind::ALL.into_iter().filter(|game| !game.is_othello()).map(GameKind::name)
}

#[test]
fn every_variant_verifies() {
    let larger = ["breakthrough", "italian", "thai"];
    variants().for_each(|game| verifies(game, if larger.contains(&game) { 3 } else { 2 }));
}

#[test]
#[ignore = "builds tables of four pieces; use --release"]
fn every_variant_verifies_with_four_pieces() {
    variants().for_each(|game| verifies(game, 4));
}

#[test]
fn a_probe_ranks_the_moves_for_either_colour() {
    let built = Built::new("english", 2);
    // The second is the first turned round. The king takes the opposition and traps its rival.
    for (fen, best) in [("W:WK15:BK4", "15-11"), ("B:WK29:BK18", "18-22")] {
        let probe = &built.run(&["probe", "--fen", fen])[0];
        assert_eq!(probe["result"], "win", "{probe}");
        assert_eq!(probe["moves"][0]["move"], best);
        assert_eq!(probe["moves"][0]["plies"], probe["plies"]);
        assert_eq!(probe["moves"].as_array().unwrap().len(), 4);
    }
}
