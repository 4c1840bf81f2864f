//! A small misbehaving engine, which the tests compile as a program of its own.
//!
//! `puppet ENGINE [KEY=VALUE]...` starts a real engine, with the argument `as=WORD` if there is
//! one, and hands it every line, except that
//! - `on=TEXT do=DEED` does something else with each line that contains the text,
//! - `nth=N` only with the Nth such line, and `once=FILE` only while that file does not exist;
//! - `log=FILE` notes the lines, and `pids=FILE` the numbers of this process and of a child that
//!   never leaves by itself.

use std::fs::File;
use std::io::{BufRead, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

fn value(key: &str) -> Option<String> {
    std::env::args().find_map(|word| Some(word.strip_prefix(key)?.strip_prefix('=')?.to_owned()))
}

fn append(key: &str, line: &str) {
    if let Some(path) = value(key) {
        let mut file = File::options().create(true).append(true).open(path).unwrap();
        file.write_all(format!("{line}\n").as_bytes()).unwrap();
    }
}

/// Long enough for any test, and short enough not to litter a machine if a test fails.
fn hang() -> ! {
    std::thread::sleep(Duration::from_secs(300));
    std::process::exit(0)
}

/// Whether the engine is to get the line after all.
fn misbehave(deed: &str) -> bool {
    match deed {
        "crash" => {
            eprintln!("out of cheese");
            std::process::exit(3)
        }
        "hang" => hang(),
        "babble" => loop {
            println!("info string thinking");
            std::thread::yield_now();
        },
        "dawdle" => std::thread::sleep(Duration::from_millis(700)),
        "toil" => (0..100_000_000_u32).for_each(|n| _ = std::hint::black_box(n)),
        answer => {
            println!("{}", answer.replace('|', "\n"));
            return false;
        }
    }
    true
}

#[allow(clippy::zombie_processes, reason = "the runner is to clean up after this program")]
fn main() {
    let Some(program) = std::env::args().nth(1) else { hang() };
    let mut engine = Command::new(program).args(value("as")).stdin(Stdio::piped()).spawn().unwrap();
    if value("pids").is_some() {
        let mut idler = Command::new(std::env::current_exe().unwrap());
        let idler = idler.stdin(Stdio::null()).spawn().unwrap();
        append("pids", &format!("{} {}", std::process::id(), idler.id()));
    }
    let mut seen = 0;
    for line in std::io::stdin().lock().lines().map_while(Result::ok) {
        append("log", &line);
        if value("on").is_some_and(|text| line.contains(&text)) {
            seen += 1;
            let is_due = value("nth").is_none_or(|nth| nth == seen.to_string())
                && value("once").is_none_or(|path| File::create_new(path).is_ok());
            if is_due && !misbehave(&value("do").unwrap()) {
                continue;
            }
        }
        writeln!(engine.stdin.as_mut().unwrap(), "{line}").unwrap();
    }
    engine.wait().unwrap();
}
