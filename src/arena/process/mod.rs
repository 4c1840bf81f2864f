//! An engine's process, spoken to in lines. No call waits for ever, whatever the engine does.

mod family;

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, select_biased};
use family::Family;
pub(super) use family::own_cpu_time;

use super::fault::Fault;
use super::{Entrant, Stop};
use crate::game::quote;
use crate::record::lines::Lines;

/// How many lines an engine may be ahead of the reader before it has to wait.
const LINES_AHEAD: usize = 256;
/// How long an engine may take to exit once it is leaving.
const GRACE: Duration = Duration::from_secs(1);
/// How many of its last lines on standard error explain a crash.
const LAST_WORDS: usize = 3;

pub(super) struct Process {
    name: String,
    child: Child,
    family: Family,
    /// A thread does the writing, since an engine that does not read would block it.
    input: Option<Sender<String>>,
    output: Receiver<(String, Instant)>,
    /// Gives the end of standard error when that closes.
    last_words: Receiver<VecDeque<String>>,
    stop: Stop,
    /// When the wait for an answer began, and how long it may last.
    wait: (Instant, Duration),
    /// When the latest line came in.
    heard: Instant,
    ended: bool,
}

impl Process {
    pub fn start(entrant: &Entrant, stop: &Stop) -> io::Result<Self> {
        let mut command = Command::new(entrant.program());
        command.args(&entrant.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(directory) = &entrant.directory {
            command.current_dir(directory);
        }
        family::isolate(&mut command);
        let mut child = command.spawn()?;

        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three are piped")
        };
        let (input, to_write) = crossbeam_channel::unbounded::<String>();
        let (read, output) = crossbeam_channel::bounded(LINES_AHEAD);
        let (spoken, last_words) = crossbeam_channel::bounded(1);
        // Made before the threads, so that the child is ended if they cannot be had.
        let process = Self {
            name: entrant.name.clone(),
            family: Family::new(child.id()),
            child,
            input: Some(input),
            output,
            last_words,
            stop: stop.clone(),
            wait: (Instant::now(), entrant.timeout),
            heard: Instant::now(),
            ended: false,
        };
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new()
            .spawn(move || lines(stdout).try_for_each(|line| read.send((line, Instant::now()))))?;
        thread::Builder::new().spawn(move || spoken.send(last_lines(stderr)))?;
        Ok(process)
    }

    /// A failure to write shows as a crash or a hang when the answer is awaited.
    pub fn send(&self, line: &str) {
        log::debug!("{} < {line}", self.name);
        if let Some(input) = &self.input {
            let _ = input.send(format!("{line}\n"));
        }
    }

    /// Gives the engine this long, from now, for all the lines that are awaited next.
    pub fn allow(&mut self, time: Duration) {
        self.wait = (Instant::now(), time);
    }

    /// The time from the last [`allow`](Self::allow) to the arrival of the latest line.
    pub fn time_taken(&self) -> Duration {
        self.heard.saturating_duration_since(self.wait.0)
    }

    pub fn line(&mut self) -> Result<String, Fault> {
        let (since, allowed) = self.wait;
        let left = allowed.saturating_sub(since.elapsed());
        let received = select_biased! {
            recv(self.stop.signal()) -> _ => return Err(Fault::Stopped),
            recv(self.output) -> received => received.ok(),
            default(left) => return Err(self.silence()),
        };
        let (line, heard) = received.ok_or_else(|| self.crash())?;
        log::debug!("{} > {line}", self.name);
        self.heard = heard;
        if self.time_taken() > allowed { Err(Fault::Hang(allowed)) } else { Ok(line) }
    }

    /// Counts from now on, and includes the processes that the engine has started so far.
    pub fn start_counting_cpu(&mut self) {
        self.family.discover();
        self.family.take_cpu_time();
    }

    /// The CPU time used since the last call.
    pub fn take_cpu_time(&mut self) -> Duration {
        self.family.take_cpu_time()
    }

    /// Asks the engine to leave, and lets it tidy up.
    pub fn quit(mut self) {
        self.send("quit");
        self.input = None;
        self.await_exit();
    }

    /// A process that the engine started may keep the pipe open after the engine's death.
    fn silence(&mut self) -> Fault {
        self.family.refresh();
        match self.child.try_wait() {
            Ok(Some(_)) => self.crash(),
            _ => Fault::Hang(self.wait.1),
        }
    }

    fn crash(&mut self) -> Fault {
        self.family.refresh();
        let mut cause = self.await_exit().unwrap_or_else(|| "it closed its output".to_owned());
        self.end();
        for line in self.last_words.recv_timeout(GRACE).unwrap_or_default() {
            cause = format!("{cause}, {line}");
        }
        Fault::Crash(cause)
    }

    /// The exit status, if the engine exits within the grace.
    fn await_exit(&mut self) -> Option<String> {
        let since = Instant::now();
        while since.elapsed() < GRACE {
            if let Some(status) = self.child.try_wait().ok()? {
                return Some(status.to_string());
            }
            thread::sleep(Duration::from_millis(1));
        }
        None
    }

    fn end(&mut self) {
        if !std::mem::replace(&mut self.ended, true) {
            self.family.kill(&self.child);
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// The lines of a pipe until it closes, without those that are too long to mean anything.
fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    Lines::new(BufReader::new(pipe)).map_while(Result::ok).flatten()
}

fn last_lines(pipe: impl Read) -> VecDeque<String> {
    let mut last = VecDeque::new();
    for line in lines(pipe).filter(|line| !line.trim().is_empty()) {
        if last.len() == LAST_WORDS {
            last.pop_front();
        }
        last.push_back(quote(line.trim()));
    }
    last
}
