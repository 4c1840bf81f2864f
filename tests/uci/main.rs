//! The program over UCI and UGI, driven as front-ends and scripts drive it.

#[path = "../common/mod.rs"]
mod common;
mod errors;
mod games;
mod go;
mod lifetime;
mod setup;

/// A search of the Othello start that no machine finishes.
const ENDLESS: &str = "go depth 58";

/// A move from the book would be there before any limit is tried.
const NO_BOOK: &str = "--own-book=false";

/// What the program prints for a script whose input then ends.
fn run(script: &str) -> Vec<String> {
    common::stdout(&[NO_BOOK], &format!("{script}\n")).lines().map(str::to_owned).collect()
}

fn set_game(game: &str) -> String {
    format!("setoption name Game value {game}")
}

/// The words of a line that follow a keyword.
fn after<'a>(line: &'a str, keyword: &str) -> Vec<&'a str> {
    assert!(line.split(' ').any(|word| word == keyword), "no {keyword} in {line}");
    line.split(' ').skip_while(|&word| word != keyword).skip(1).collect()
}

fn number(line: &str, keyword: &str) -> i64 {
    after(line, keyword)[0].parse().unwrap()
}

/// The lines that start with `prefix`.
fn starting<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(prefix)).collect()
}

/// The last `info` line and the move of a script that ends with its only search.
fn search(script: &str) -> (String, String) {
    let lines = run(script);
    assert_eq!(starting(&lines, "info string"), [""; 0], "{script}");
    assert_eq!(starting(&lines, "bestmove").len(), 1, "{script}");
    let [.., info, best] = &lines[..] else { panic!("{script}: {lines:?}") };
    (info.clone(), after(best, "bestmove")[0].to_owned())
}
