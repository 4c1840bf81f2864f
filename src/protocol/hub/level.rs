//! The limits that `level` lines set.

use std::str::FromStr;

use super::line::Fields;
use crate::game::quote;
use crate::protocol::duration;
use crate::search::{Clock, Limits, MAX_DEPTH};

#[derive(Clone, Default)]
pub(super) struct Level {
    pub limits: Limits,
    pub infinite: bool,
}

impl Level {
    /// This level with the fields of another line added.
    pub fn with(mut self, fields: &Fields) -> Result<Self, String> {
        if fields.get("infinite").is_some() {
            return Ok(Self { limits: Limits::default(), infinite: true });
        }
        self.infinite = false;
        let limits = &mut self.limits;
        let depth = number::<u64>(fields, "depth")?.map(|depth| depth.min(MAX_DEPTH.into()) as u8);
        limits.depth = depth.or(limits.depth);
        limits.nodes = number(fields, "nodes")?.or(limits.nodes);
        limits.move_time = seconds(fields, "move-time")?.map(duration).or(limits.move_time);

        let increment = seconds(fields, "inc")?.unwrap_or_default();
        let moves_to_go = number(fields, "moves")?.filter(|&moves| moves > 0);
        if let Some(time) = seconds(fields, "time")? {
            // Hub credits the increment before the move, so the time alone may be negative.
            let remaining = duration(time + increment);
            limits.clock = Some(Clock { remaining, increment: duration(increment), moves_to_go });
        }
        Ok(self)
    }
}

fn number<T: FromStr>(fields: &Fields, key: &str) -> Result<Option<T>, String> {
    let read = |text: &str| {
        text.parse()
            .map_err(|_| format!("level {key} takes a number in range, not {}", quote(text)))
    };
    fields.get(key).map(read).transpose()
}

fn seconds(fields: &Fields, key: &str) -> Result<Option<f64>, String> {
    match number::<f64>(fields, key)? {
        Some(time) if !time.is_finite() => Err(format!("level {key} takes seconds, not '{time}'")),
        time => Ok(time),
    }
}
