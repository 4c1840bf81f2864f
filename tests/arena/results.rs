//! Schedules, openings and the figures that a match reports.

use std::collections::HashSet;

use serde_json::json;

use crate::stage::Stage;

/// A puppet that loses every game at its first move.
const LOSER: &str = "PUPPET proto=gtp arg=on=genmove arg=do==~resign|";

#[test]
fn the_summary_adds_up_the_games() {
    let played = Stage::new()
        .play("--games 12 --concurrency 3 DAMELLO name=a depth=2 DAMELLO name=b depth=1");
    let (mut leads, mut openings) = ([0; 12], [""; 12]);
    for (game, history) in played.games.iter().zip(played.replay()) {
        let index = game["number"].as_u64().unwrap() as usize - 1;
        assert_eq!(game["black"], ["a", "b"][index % 2]);
        let margin = history.position().disc_margin().unwrap();
        assert_eq!(game["discs"], margin);
        leads[index] = if index.is_multiple_of(2) { margin } else { -margin };
        openings[index] = game["opening"].as_str().unwrap();
    }
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1] && pair[0].len() == 23));
    assert_eq!(HashSet::from(openings).len(), 6);

    let summary = &played.summary;
    for (key, sign) in [("wins", 1), ("draws", 0), ("losses", -1)] {
        assert_eq!(summary[key], leads.iter().filter(|lead| lead.signum() == sign).count());
    }
    let mut pairs = [0; 5];
    leads.chunks(2).for_each(|two| pairs[(two[0].signum() + two[1].signum() + 2) as usize] += 1);
    assert_eq!(summary["pairs"], json!(pairs));
    pairs.reverse();
    assert_eq!(summary["engines"][1]["pairs"], json!(pairs));
    let mean = f64::from(leads.iter().sum::<i32>()) / 12.0;
    assert!((summary["mean_discs"].as_f64().unwrap() - mean).abs() < 1e-3);
}

/// One forfeit and three draws are 62.5%, which the usual tables give as 89 Elo. The pairs score
/// 0.75 and 0.5, so the interval is 0.625 +/- 1.96 * 0.125 / sqrt(2), or -33.6 to 238.9 Elo.
#[test]
fn elo_is_printed_with_its_interval() {
    let words =
        format!("--games 4 --max-moves 1 --each depth=1 DAMELLO name=new {LOSER} arg=nth=1");
    let stage = Stage::new();
    let summary = stage.play(&words).summary;
    assert_eq!(summary["elo"].as_f64().unwrap().round(), 89.0);
    assert_eq!(summary["elo_error"].as_f64().unwrap().round(), 136.0);
    let (text, _) = stage.run(&words, 0);
    assert!(text.starts_with("Game 1: new (Black) beats puppet: puppet resigned\n"), "{text}");
    assert!(text.contains("\nnew against puppet: +1 =3 -0, Elo +88.7 +/- 136."), "{text}");
}

/// After n pairs that were all won the ratio is n * ln(0.7597 / 0.5), and passes 2.94 at 8.
/// After n that were all lost it is n * ln(0.2403 / 0.5), and passes -2.94 at 5.
#[test]
fn a_sequential_test_stops_at_its_bound() {
    let test = "--sprt elo0=0 elo1=200 --each depth=1";
    for (engines, accepted, games) in
        [(format!("DAMELLO {LOSER}"), "H1", 16), (format!("{LOSER} DAMELLO"), "H0", 10)]
    {
        let summary = Stage::new().play(&format!("{test} {engines}")).summary;
        assert_eq!(
            (&summary["sprt"]["accepted"], &summary["games"]),
            (&json!(accepted), &json!(games))
        );
        assert_eq!(summary["complete"], true);
    }
}

#[test]
fn a_round_robin_has_every_meeting_and_a_gauntlet_those_of_the_first() {
    let words =
        "--games 2 --max-moves 1 --each depth=1 DAMELLO name=a DAMELLO name=b DAMELLO name=c";
    for (flag, black, white) in [("", "aabbcc", "bccaab"), ("--gauntlet", "aabc", "bcaa")] {
        let played = Stage::new().play(&format!("{words} {flag}"));
        assert_eq!(
            [played.column("black").concat(), played.column("white").concat()],
            [black, white]
        );
        assert_eq!(played.summary["draws"], 4);
        assert_eq!(played.summary["meetings"].as_array().unwrap().len(), black.len() / 2);
    }
}

#[test]
fn a_file_of_openings_is_used_in_order_or_shuffled() {
    let stage = Stage::new();
    stage.write("openings", "# six\r\nf5d6\r\nf5f6 ; parallel\n\nf5 f4\n1. d3 c3\nc4c3\ne6f6");
    let words = "--games 14 --max-moves 1 --openings openings --each depth=1 DAMELLO DAMELLO";
    let played = stage.play(words);
    let mut used: Vec<_> = played.column("opening").into_iter().step_by(2).collect();
    assert_eq!(used, ["f5 d6", "f5 f6", "f5 f4", "d3 c3", "c4 c3", "e6 f6", "f5 d6"]);
    assert!(played.stderr.contains("the openings start over after 12 games"));

    let shuffled = stage.play(&format!("{words} --seed 5"));
    let other: Vec<_> = shuffled.column("opening").into_iter().step_by(2).collect();
    assert_ne!(other, used);
    used.retain(|opening| !other.contains(opening));
    assert!(used.is_empty());
}

#[test]
fn saved_games_can_be_read_back_and_cut_down_to_openings() {
    for (game, file) in [("othello", "games.ggf"), ("frisian", "games.pdn")] {
        let stage = Stage::new();
        let words = format!("-g {game} --games 1 --each depth=1 DAMELLO DAMELLO");
        let first = stage.play(&format!("{words} --plies 4 --save {file}"));
        stage.assert_fails(&format!("{words} --openings {file}"), 1, "the game is already over");
        let second = stage.play(&format!("{words} --plies 4 --openings {file}"));
        assert_eq!(second.column("opening"), first.column("opening"));
    }
}

#[test]
fn agreed_scores_end_a_game_early() {
    let stage = Stage::new();
    let words = "-g international --games 2 --openings openings --each depth=2 option.Eval=material \
                 DAMELLO proto=uci DAMELLO proto=hub --resign score=3 moves=2 --draw after=3 moves=2";
    for (opening, winner, plies) in
        [("W:W41-50:B1,2", json!("white"), 4), ("W:W46-50:B1-5", json!(null), 6)]
    {
        stage.write("openings", opening);
        for game in stage.play(words).games {
            assert_eq!((&game["ending"], &game["winner"]), (&json!("adjudication"), &winner));
            assert_eq!(game["moves"].as_array().unwrap().len(), plies);
        }
    }
}

#[test]
fn cpu_time_tells_work_from_waiting() {
    let summary = Stage::new()
        .play("--games 1 --max-moves 2 --each depth=1 PUPPET arg=on=go arg=do=toil PUPPET arg=on=go arg=do=dawdle")
        .summary;
    let figure = |engine: usize, key| summary["engines"][engine][key].as_f64().unwrap();
    assert!(figure(0, "cpu_seconds") > 0.0);
    assert!(figure(1, "seconds") >= 1.4 && figure(1, "cpu_seconds") < figure(1, "seconds") / 2.0);
}

#[test]
fn cpu_time_includes_the_engine_behind_a_wrapper() {
    let played = Stage::new().play("--games 1 --max-moves 1 PUPPET nodes=500000 DAMELLO depth=1");
    assert!(played.games[0]["black_used"]["cpu_seconds"].as_f64().unwrap() > 0.0);
}
