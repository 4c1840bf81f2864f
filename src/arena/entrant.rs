//! An engine as the command line describes it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::clock::{LONGEST_SECONDS, TimeControl};
use super::keys::{BadKey, KeyValue};

const KEYS: &str =
    "cmd, proto, name, arg, dir, option.NAME, depth, nodes, movetime, tc, margin and timeout";
const LONGEST_MILLISECONDS: u64 = LONGEST_SECONDS as u64 * 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Proto {
    Uci,
    Ugi,
    Gtp,
    Hub,
    NBoard,
}

/// How to start an engine, and the limits under which it plays.
#[derive(Clone, Debug, Serialize)]
pub struct Entrant {
    pub name: String,
    pub(super) command: PathBuf,
    pub(super) arguments: Vec<String>,
    pub(super) directory: Option<PathBuf>,
    pub(super) proto: Proto,
    pub(super) options: Vec<(String, String)>,
    pub(super) depth: Option<u8>,
    pub(super) nodes: Option<u64>,
    pub(super) move_time: Option<Duration>,
    pub(super) control: Option<TimeControl>,
    /// How far a move may overrun its time.
    pub(super) margin: Duration,
    /// How long any answer may take that no move time or clock limits.
    pub(super) timeout: Duration,
}

impl Entrant {
    /// Reads every `--engine` on top of `--each`. Equal names get a number.
    pub fn list(engines: &[Vec<KeyValue>], each: &[KeyValue]) -> Result<Vec<Self>, BadKey> {
        if engines.len() < 2 {
            return Err(BadKey("a match needs at least two engines".to_owned()));
        }
        let mut entrants: Vec<Self> = Vec::new();
        for (number, own) in (1..).zip(engines) {
            let mut entrant = Self::new(each, own)
                .map_err(|error| BadKey(format!("engine {number}: {error}")))?;
            while entrants.iter().any(|earlier| earlier.name == entrant.name) {
                entrant.name = format!("{}-{number}", entrant.name);
            }
            entrants.push(entrant);
        }
        Ok(entrants)
    }

    fn new(each: &[KeyValue], own: &[KeyValue]) -> Result<Self, BadKey> {
        let mut entrant = Self {
            name: String::new(),
            command: PathBuf::new(),
            arguments: Vec::new(),
            directory: None,
            proto: Proto::Uci,
            options: Vec::new(),
            depth: None,
            nodes: None,
            move_time: None,
            control: None,
            margin: Duration::from_millis(100),
            timeout: Duration::from_secs(60),
        };
        each.iter().chain(own).try_for_each(|word| entrant.set(word))?;

        let stem = entrant.command.file_stem().ok_or(BadKey("cmd=PATH is missing".to_owned()))?;
        if entrant.name.is_empty() {
            entrant.name = stem.to_string_lossy().into_owned();
        }
        // Only a GTP engine is sure to have limits of its own.
        let is_limited = entrant.depth.is_some() || entrant.nodes.is_some() || entrant.is_timed();
        if !is_limited && entrant.proto != Proto::Gtp {
            return Err(BadKey("it needs a limit: depth, nodes, movetime or tc".to_owned()));
        }
        // The Hub specification starts engines as `engine hub`.
        if entrant.proto == Proto::Hub && entrant.arguments.is_empty() {
            entrant.arguments.push("hub".to_owned());
        }
        Ok(entrant)
    }

    fn set(&mut self, word: &KeyValue) -> Result<(), BadKey> {
        let value = word.value.clone();
        let milliseconds =
            |least| word.number(least..=LONGEST_MILLISECONDS).map(Duration::from_millis);
        match word.key.as_str() {
            "cmd" => self.command = value.into(),
            "name" => self.name = value,
            "arg" => self.arguments.push(value),
            "dir" => self.directory = Some(value.into()),
            "proto" => {
                self.proto = match value.to_lowercase().as_str() {
                    "uci" => Proto::Uci,
                    "ugi" => Proto::Ugi,
                    "gtp" => Proto::Gtp,
                    "hub" => Proto::Hub,
                    "nboard" => Proto::NBoard,
                    _ => return Err(word.bad("uci, ugi, gtp, hub or nboard")),
                }
            }
            "depth" => self.depth = Some(word.number(1..=u8::MAX)?),
            "nodes" => self.nodes = Some(word.number(1..=u64::MAX)?),
            "movetime" => self.move_time = Some(milliseconds(1)?),
            "tc" => {
                let refused = || word.bad("[MOVES/]SECONDS[+INCREMENT], such as 40/60+0.5");
                self.control = Some(TimeControl::parse(&value).ok_or_else(refused)?);
            }
            "margin" | "timemargin" => self.margin = milliseconds(0)?,
            "timeout" => self.timeout = milliseconds(1)?,
            key => {
                let name = key.strip_prefix("option.").filter(|name| !name.is_empty());
                let name = name.ok_or_else(|| word.unknown(KEYS))?;
                self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
                self.options.push((name.to_owned(), value));
            }
        }
        Ok(())
    }

    pub(super) fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.control.is_some()
    }

    /// The program to start. A relative path is looked for in the engine's directory and then in
    /// ours, and a bare name that is not in the engine's directory on the search path.
    pub(super) fn program(&self) -> PathBuf {
        let beside = self.directory.as_ref().map(|directory| directory.join(&self.command));
        let is_bare = self.command.parent() == Some(Path::new(""));
        let path = match beside.filter(|path| path.is_file()) {
            Some(path) => path,
            None if is_bare => return self.command.clone(),
            None => self.command.clone(),
        };
        std::path::absolute(&path).unwrap_or(path)
    }
}
