//! Drives the built program as a user or a front-end does.
#![allow(dead_code, reason = "each test binary uses its own share of this module")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_damello");

/// Only a hang takes this long, however busy the machine is.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The program with these arguments, ready to be run to its end.
pub fn damello(arguments: &[&str]) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(PROGRAM);
    command.args(arguments).timeout(PATIENCE);
    command
}

/// What a run that has to succeed prints for this input.
pub fn stdout(arguments: &[&str], input: &str) -> String {
    let assert = damello(arguments).write_stdin(input).assert().success();
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

/// Each line of `text` as a JSON value.
pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A running program, spoken to line by line.
pub struct Session {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
}

impl Session {
    pub fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(PROGRAM);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, output) = channel();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|l| sender.send(l)));
        Self { input: child.stdin.take(), child, output }
    }

    pub fn send(&mut self, lines: &str) {
        self.input.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// The next line, or `None` at the end of the output.
    pub fn line(&mut self) -> Option<String> {
        match self.output.recv_timeout(PATIENCE) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the program hangs"),
        }
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = Vec::new();
        while let Some(line) = self.line() {
            lines.push(line);
            if lines[lines.len() - 1].starts_with(prefix) {
                return lines;
            }
        }
        panic!("the output ended without '{prefix}': {lines:#?}");
    }

    /// The first line that starts with `prefix`.
    pub fn expect(&mut self, prefix: &str) -> String {
        self.until(prefix).pop().unwrap()
    }

    /// Closes the input, and gives the rest of the output and the exit status.
    pub fn finish(mut self) -> (Vec<String>, ExitStatus) {
        self.input = None;
        let lines = std::iter::from_fn(|| self.line()).collect();
        (lines, self.child.wait().unwrap())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
