//! Lets the first line pick the dialect.

use super::{Dialect, Flow, Protocol, Setup, gtp};
use crate::engine::{Command, Event};

/// Speaks UCI until a line says otherwise.
pub(super) struct Undecided {
    dialect: Box<dyn Dialect>,
    /// Taken when the choice is made.
    setup: Option<Setup>,
}

impl Undecided {
    pub fn new(setup: Setup) -> Self {
        Self { dialect: Protocol::Uci.dialect(setup.clone()), setup: Some(setup) }
    }
}

/// `None` for a line that says nothing.
fn recognise(line: &str) -> Option<Protocol> {
    let word = line.split_whitespace().next().filter(|word| !word.starts_with('#'))?;
    Some(match word.to_lowercase().as_str() {
        "quit" => Protocol::Uci,
        "hub" => Protocol::Hub,
        "nboard" => Protocol::NBoard,
        word if gtp::starts_request(word) => Protocol::Gtp,
        _ => Protocol::Uci,
    })
}

impl Dialect for Undecided {
    fn read(&mut self, line: &str, commands: &mut Vec<Command>) -> Flow {
        if self.setup.is_some() {
            let Some(protocol) = recognise(line) else { return Flow::Continue };
            log::debug!("the first line picks {protocol:?}");
            self.dialect = protocol.dialect(self.setup.take().unwrap_or_default());
        }
        self.dialect.read(line, commands)
    }

    fn write(&mut self, event: Event, output: &mut String) {
        self.dialect.write(event, output);
    }

    fn refusal(&self, message: &str) -> String {
        self.dialect.refusal(message)
    }

    fn is_waiting(&self) -> bool {
        self.dialect.is_waiting()
    }
}
