//! Exit statuses: 0 done, 1 bad input or failed work, 2 wrong usage.

use std::process::Command;

use crate::common::{PROGRAM, damello};
use crate::{lines, words};

/// The command ends with this status, and names the cause on standard error.
fn assert_fails(command: &mut assert_cmd::Command, status: i32, cause: &str) {
    let run = command.assert().code(status);
    let message = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(message.starts_with("error: ") && message.contains(cause), "{message}");
}

#[test]
fn bad_input_is_status_one() {
    for (line, cause) in [
        ("moves --moves|f5 a1", "'a1'"),
        ("moves --game international --fen W:W4:B49", "crowning row"),
        ("moves --game international --fen W:WK4:B13,20,32,37 --moves 4x15", "4x27x38x15"),
        ("perft --depth 1 --fen|XO- X", "3 squares"),
        ("analyze --depth 1 --game english --fen B:W33:B1", "'33'"),
        ("solve no-such-file.obf", "no-such-file.obf"),
        ("solve --nodes 1000", "no proof"),
    ] {
        assert_fails(&mut damello(&words(line)), 1, cause);
    }
}

#[test]
fn wrong_usage_is_status_two() {
    for (line, cause) in [
        ("dance", "'dance'"),
        ("games --all", "'--all'"),
        ("moves --game chess", "unknown game 'chess'"),
        ("perft", "--depth"),
        ("perft --depth 500", "'500'"),
        ("analyze --threads 0", "'0'"),
        ("solve list.obf --moves f5", "--moves"),
        ("bench --hash lots", "'lots'"),
    ] {
        assert_fails(&mut damello(&words(line)), 2, cause);
    }
    assert_fails(damello(&["games"]).env("DAMELLO_CPU", "quantum"), 2, "quantum");
}

/// Checks the help of a command and of all below it, and counts them.
fn helps_with_an_example(command: &str) -> usize {
    let help = lines(&format!("{command} --help"));
    let mut example = help.iter().skip_while(|line| !line.starts_with("Example"));
    assert!(example.any(|line| line.contains("damello")), "{command}");
    let listed = help.iter().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.take_while(|line| !line.is_empty()).filter_map(|line| {
        line.strip_prefix("  ")?.split(' ').next().filter(|name| !matches!(*name, "" | "help"))
    });
    1 + names.map(|name| helps_with_an_example(&format!("{command} {name}"))).sum::<usize>()
}

#[test]
fn every_subcommand_has_help_with_an_example() {
    assert!(helps_with_an_example("") > 30);
}

#[test]
fn completions_name_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(lines(&format!("completions {shell}")).concat().contains("tablebase"), "{shell}");
    }
}

#[test]
fn a_closed_output_is_no_error() {
    for line in ["games", "moves --json", "perft --depth 3", "analyze --depth 2", "bench -g thai"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(PROGRAM);
        let output =
            command.args(words(line)).env_remove("RUST_LOG").stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}
