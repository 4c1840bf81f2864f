//! A played game as a record.

use crate::arena::referee::Played;
use crate::arena::{Ending, Plan};
use crate::game::Side;
use crate::record::{self, Record, Termination};

pub(super) fn record(plan: &Plan, played: &Played) -> Record {
    let Played { result, game, scores, times } = played;
    let mut record = Record::from(game);
    record.tags.set("Event", "Damello match");
    record.tags.set("Round", result.number.to_string());
    record.tags.set("Black", &result.black);
    record.tags.set("White", &result.white);
    let [black, white] = plan.fixture(result.number).players.map(|n| plan.entrants[n].control);
    if let Some(control) = black.filter(|_| black == white) {
        record.tags.set("TimeControl", control.to_string());
    }

    let opening = game.moves().len() - times.len();
    for ((ply, &score), &time) in record.main.plies[opening..].iter_mut().zip(scores).zip(times) {
        (ply.score, ply.time) = (score, Some(time));
    }
    if result.ending != Ending::Rules {
        let winner = [Side::Black, Side::White].into_iter().find(|&s| result.half_points(s) == 2);
        let termination = match result.ending {
            Ending::Resignation => Termination::Resignation,
            Ending::Time | Ending::Hang => Termination::Time,
            _ => Termination::Normal,
        };
        record.set_result(record::GameResult { winner, margin: None, termination });
        if termination == Termination::Normal {
            let forfeit = result.ending.is_forfeit();
            record.tags.set("Termination", if forfeit { "forfeit" } else { "adjudication" });
        }
        record.main.add_comment(&result.reason);
    }
    record
}
